"""Cutting outlines down to a box. This is drawing, not deciding, so floats serve."""

import numpy as np

from slt_gui.core.picture import Box, Picture


def cut_ring(ring: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """Return the part of a convex ring where a linear function, given at its corners, is at least 0."""
    if (heights >= 0).all():
        return ring
    corners, levels = ring.tolist(), heights.tolist()
    kept = []
    for index, (corner, level) in enumerate(zip(corners, levels)):
        previous, previous_level = corners[index - 1], levels[index - 1]
        if min(level, previous_level) < 0 < max(level, previous_level):
            gap = level - previous_level
            kept.append(
                [old * (level / gap) - new * (previous_level / gap) for old, new in zip(previous, corner)]
            )
        if level >= 0:
            kept.append(corner)
    return np.array(kept, dtype=float).reshape(-1, 2)


def picture_within(ring: np.ndarray, box: Box) -> Picture:
    """Return the part of a convex region that lies in a box."""
    for axis, wall, inward in ((0, box.left, 1), (0, box.right, -1), (1, box.bottom, 1), (1, box.top, -1)):
        ring = cut_ring(ring, inward * (ring[:, axis] - wall))
    return Picture((ring,) if len(ring) else ())
