"""The convex hull, by Andrew's monotone chain with exact turns, in O(n log n)."""

import numpy as np

from slt_gui.core.geometry.predicates import orientation, point_at
from slt_gui.core.kernels import kernel, subroutine


def left_to_right(points: np.ndarray) -> np.ndarray:
    """Return the rows in order of x and then of y: the order of x after an infinitesimal shear."""
    return np.lexsort((points[:, 1], points[:, 0]))


def convex_hull(points: np.ndarray) -> np.ndarray:
    """Return the rows of the corners of distinct canonical points, anticlockwise from the leftmost.

    A point within an edge is no corner, so collinear points have two.
    """
    order = left_to_right(points)
    return order if len(order) < 3 else order[_corners(points[order])]


@subroutine
def monotone_chain(points: np.ndarray) -> np.ndarray:
    """`convex_hull`, for two or more points that are in order from left to right."""
    last = len(points) - 1
    corners = np.empty(2 * len(points), np.int64)
    count, settled = 0, 1
    for step in range(2 * last + 1):  # along the bottom, then back along the top
        row = min(step, 2 * last - step)
        point = point_at(points, row)
        while count > settled:
            if (
                orientation(point_at(points, corners[count - 2]), point_at(points, corners[count - 1]), point)
                > 0
            ):
                break
            count -= 1
        corners[count] = row
        count += 1
        if step == last:
            settled = count
    return corners[: count - 1]


@kernel(interpret_below=400)
def _corners(points: np.ndarray) -> np.ndarray:
    return monotone_chain(points)
