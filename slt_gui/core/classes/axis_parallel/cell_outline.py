"""The outline of a union of cells in an axis-parallel lattice, with no lines between cells of one label.

The boundary turns at a vertex when an odd number of the four cells round it are inside. Along each lattice
line those vertices pair off in order, and following the pairs across and up in turn closes each ring.
"""

import numpy as np

from slt_gui.core.picture import Box


def cell_rings(
    x_walls: np.ndarray, y_walls: np.ndarray, inside: np.ndarray, box: Box
) -> tuple[np.ndarray, ...]:
    """Return rings, for the even-odd rule, round the cells `inside[row, column]`; outer cells are endless."""
    xs, columns = _visible(x_walls, box.left, box.right)
    ys, rows = _visible(y_walls, box.bottom, box.top)
    framed = np.pad(inside[rows, columns], 1)
    row, column = np.nonzero(framed[1:, 1:] ^ framed[1:, :-1] ^ framed[:-1, 1:] ^ framed[:-1, :-1])
    corners = np.column_stack([xs[column], ys[row]])
    pairs = np.argsort(column, kind="stable").reshape(-1, 2)
    partner = np.empty_like(row)
    partner[pairs] = pairs[:, ::-1]
    above_or_below = partner.tolist()
    is_used = [False] * len(corners)
    rings = []
    for corner in range(0, len(corners), 2):
        ring = []
        while not is_used[corner]:
            beside = corner ^ 1
            is_used[corner] = is_used[beside] = True
            ring += [corner, beside]
            corner = above_or_below[beside]
        if ring:
            rings.append(corners[ring])
    return tuple(rings)


def _visible(walls: np.ndarray, low: float, high: float) -> tuple[np.ndarray, slice]:
    first, last = int(walls.searchsorted(low, side="right")), int(walls.searchsorted(high))
    return np.concatenate([[low], walls[first:last], [high]]), slice(first, last + 1)
