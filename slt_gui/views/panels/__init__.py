"""The side panels: each is a query and a display."""
