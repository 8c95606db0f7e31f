"""Convex polygons with corners among the points: the heaviest, and how many there are.

A polygon is a bottom chain whose slopes rise and a top chain whose slopes fall, from its leftmost corner to its
rightmost. It holds the weight on or under the top less the weight strictly under the bottom. So one pass over
all segments in order of slope extends every chain from every start, and that order is all the geometry needed.
With m candidate corners it takes O(m³ + mn log n) time and O(m²) memory.

Reference: Eppstein, Overmars, Rote and Woeginger, "Finding minimum area k-gons" (1992).
"""

import numpy as np

from slt_gui.core.geometry.hull import left_to_right
from slt_gui.core.geometry.pencils import ENDS_TIE, NONE, ORDER, new_workspace, sweep
from slt_gui.core.geometry.sorting import sort_by_slope
from slt_gui.core.kernels import kernel, subroutine

MOST_CORNERS = 3000  # the tables for this many take about 500 MB
_UNREACHED = -(2**61)


def polygon_cost(n: int, corners: float) -> float:
    """Return the effort of `heaviest_polygon` on n points, of which some have positive weight."""
    return 1e-4 + 4e-8 * corners * n + 2e-10 * corners**3


def heaviest_polygon(points: np.ndarray, weights: np.ndarray) -> tuple[int, np.ndarray]:
    """Return the most weight that a convex set holds, and rows whose hull holds it."""
    order = left_to_right(points)
    points, weights = points.take(order, axis=0), weights[order]
    corners = np.flatnonzero(weights > 0)
    if len(corners) == 0:
        return 0, corners
    if len(corners) > MOST_CORNERS:
        raise ValueError(
            f"the exact best convex set takes at most {MOST_CORNERS:,} positive points; use fewer"
        )
    tails, heads, _ = _segments_by_slope(points[corners])
    weight, chosen = _heaviest(points, weights, corners, tails, heads)
    return int(weight), order[corners[chosen]]


def count_convex_subsets(points: np.ndarray) -> int:
    """Count the subsets in strictly convex position, with the empty one: one for each labeling."""
    n = len(points)
    tails, heads, ends_tie = _segments_by_slope(points[left_to_right(points)])
    slopes = np.cumsum(ends_tie) - ends_tie
    # Of parallel segments the rightmost goes first, so that no chain takes two of them.
    orders = [np.lexsort((-tails, sign * slopes)) for sign in (1, -1)]

    def count(number: type) -> int:
        extend = _count_chains if number is float else _count_chains.interpreted
        bottoms, tops = (extend(tails[order], heads[order], np.eye(n, dtype=number)) for order in orders)
        with np.errstate(all="ignore"):
            return (bottoms * tops).sum()

    rough = count(float)
    return 1 + int(rough if rough < 2**53 else count(object))


def _segments_by_slope(points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the tails and heads of all segments between ordered points, and which are last at a slope."""
    rows = np.arange(len(points))
    heads = rows.repeat(rows)
    tails = np.arange(len(heads)) - (rows * (rows - 1) // 2).repeat(rows)
    order, ends_tie = sort_by_slope(points, tails, heads)
    return tails[order], heads[order], ends_tie


@kernel(interpret_below=1000)
def _count_chains(tails: np.ndarray, heads: np.ndarray, chains: np.ndarray) -> np.ndarray:
    """chains[end, start] counts the chains that take their segments in the order given."""
    for segment in range(len(tails)):
        starts = tails[segment] + 1
        longer = chains[heads[segment], :starts]
        np.add(longer, chains[tails[segment], :starts], longer)
    return chains


@kernel(interpret_below=30)
def _heaviest(
    points: np.ndarray, weights: np.ndarray, corners: np.ndarray, tails: np.ndarray, heads: np.ndarray
) -> tuple[int, np.ndarray]:
    gains = _segment_gains(points, weights, corners)
    bottoms, tops = _best_chains(tails, heads, gains, False), _best_chains(tails, heads, gains, True)
    best = left = right = 0
    for end in range(len(corners)):
        for start in range(end + 1):
            weight = weights[corners[start]] + bottoms[end, start] + tops[end, start]
            if weight > best:
                best, left, right = weight, start, end
    chosen = np.zeros(len(corners), np.bool_)
    for is_top in (False, True):
        _mark_chain(tails, heads, gains, is_top, left, right, chosen)
    return best, chosen


@subroutine
def _segment_gains(points: np.ndarray, weights: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Return what each segment adds: [tail, head, 0] to a bottom chain, and [tail, head, 1] to a top one."""
    gains = np.empty((len(corners), len(corners), 2), np.int64)
    space, rows = new_workspace(len(points)), np.arange(corners[-1] + 1)
    strip_of = np.zeros(len(rows), np.int64)  # the first corner that is not left of a row
    for corner in range(1, len(corners)):
        strip_of[corners[corner - 1] + 1 : corners[corner] + 1] = corner
    strips = np.empty(len(corners), np.int64)  # the weight in each strip that the turning line has passed
    for tail in range(len(corners)):
        count, _ = sweep(points, corners[tail], NONE, rows[corners[tail] + 1 :], space)
        strips[:] = 0
        start = 0
        for end in range(1, count + 1):
            if space[ENDS_TIE, end - 1]:
                _pass_tie(space[ORDER, start:end], weights, strip_of, strips, tail, gains)
                start = end
    return gains


@subroutine
def _pass_tie(
    rows: np.ndarray,
    weights: np.ndarray,
    strip_of: np.ndarray,
    strips: np.ndarray,
    tail: int,
    gains: np.ndarray,
) -> None:
    """Turn the line about a corner past some collinear rows, and weigh the segments to the corners among them."""
    for row in rows:
        if weights[row] > 0:
            gains[tail, strip_of[row], 0] = -strips[tail + 1 : strip_of[row] + 1].sum()
    for row in rows:
        strips[strip_of[row]] += weights[row]
    for row in rows:
        if weights[row] > 0:
            head = strip_of[row]
            alone = len(rows) == 1
            gains[tail, head, 1] = (
                weights[row] - gains[tail, head, 0] if alone else strips[tail + 1 : head + 1].sum()
            )


@subroutine
def _best_chains(tails: np.ndarray, heads: np.ndarray, gains: np.ndarray, is_top: bool) -> np.ndarray:
    """Return the best gain of a chain, at [end, start]."""
    best = np.full((len(gains), len(gains)), _UNREACHED)
    for corner in range(len(gains)):
        best[corner, corner] = 0
    for step in range(len(tails)):
        segment = len(tails) - 1 - step if is_top else step
        tail, head = tails[segment], heads[segment]
        gain, shorter, longer = gains[tail, head, int(is_top)], best[tail], best[head]
        for start in range(tail + 1):
            longer[start] = max(longer[start], shorter[start] + gain)
    return best


@subroutine
def _mark_chain(
    tails: np.ndarray,
    heads: np.ndarray,
    gains: np.ndarray,
    is_top: bool,
    left: int,
    right: int,
    chosen: np.ndarray,
) -> None:
    """Find again the best chain between two corners, this time noting the way, and mark its corners."""
    best, last = np.full(len(gains), _UNREACHED), np.full(len(gains), NONE)
    previous = np.empty(len(tails), np.int64)
    best[left], chosen[left] = 0, True
    for step in range(len(tails)):
        segment = len(tails) - 1 - step if is_top else step
        tail, head = tails[segment], heads[segment]
        if best[tail] > _UNREACHED and best[tail] + gains[tail, head, int(is_top)] > best[head]:
            best[head] = best[tail] + gains[tail, head, int(is_top)]
            previous[segment], last[head] = last[tail], segment
    segment = last[right]
    while segment != NONE:
        chosen[heads[segment]] = True
        segment = previous[segment]
