"""Enclosing the positive points in a bounded convex polygon with few sides."""
