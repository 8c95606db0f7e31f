"""The File menu: opening, saving, export, and keeping unsaved work."""
