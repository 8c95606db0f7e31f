"""Cutting outlines down to a box. This is drawing, not deciding, so floats serve."""

import numpy as np

from slt_gui.core.picture import Box, Picture


def cut_ring(ring: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """Return the part of a convex ring where a linear function, given at its corners, is at least 0."""
    kept = heights >= 0
    if kept.all():
        return ring
    pieces, start = [], 0
    for end in np.flatnonzero(kept != kept[np.arange(-1, len(ring) - 1)]).tolist():
        rise = heights[end] - heights[end - 1]
        crossing = ring[end - 1] * (heights[end] / rise) - ring[end] * (heights[end - 1] / rise)
        pieces += [ring[start:end][kept[start:end]], crossing[None]]
        start = end
    return np.concatenate([*pieces, ring[start:][kept[start:]]])


def picture_within(ring: np.ndarray, box: Box) -> Picture:
    """Return the part of a convex region that lies in a box."""
    for axis, wall, inward in ((0, box.left, 1), (0, box.right, -1), (1, box.bottom, 1), (1, box.top, -1)):
        ring = cut_ring(ring, inward * (ring[:, axis] - wall))
    return Picture((ring,) if len(ring) else ())
