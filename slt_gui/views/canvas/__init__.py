"""The canvas: a pyqtgraph view that takes the mouse, and the layers painted on it."""
