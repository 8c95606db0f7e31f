"""Convex polygons with corners among the points: the heaviest, and how many there are.

A polygon is a bottom chain whose slopes rise and a top chain whose slopes fall, from its leftmost corner to its
rightmost. It holds the weight on or under the top less the weight strictly under the bottom. So one pass over
all segments in order of slope extends every chain from every start, and that order is all the geometry needed.
With m candidate corners it takes O(m³ + mn log n) time and O(m²) memory.

Reference: Eppstein, Overmars, Rote and Woeginger, "Finding minimum area k-gons" (1992).
"""

from typing import NamedTuple

import numpy as np

from slt_gui.core.geometry.hull import left_to_right, monotone_chain
from slt_gui.core.geometry.pencils import ENDS_TIE, NONE, ORDER, new_workspace, sweep
from slt_gui.core.geometry.predicates import orientation, point_at
from slt_gui.core.geometry.sorting import sort_by_slope
from slt_gui.core.kernels import inlined, kernel, lean_subroutine, subroutine

MOST_CORNERS = 3000  # the tables for this many take about 500 MB
_UNREACHED = -(2**61)


class Heaviest(NamedTuple):
    weight: int
    corners: np.ndarray  # rows, as `convex_hull` orders them
    inside: np.ndarray


def polygon_cost(n: int, corners: float) -> float:
    """Return the effort of `heaviest_polygon` on n points, of which some have positive weight."""
    return 1e-4 + 4e-8 * corners * n + 2e-10 * corners**3


def heaviest_polygon(points: np.ndarray, weights: np.ndarray) -> Heaviest:
    """Return the convex polygon that holds the most weight."""
    order = left_to_right(points)
    points, weights = points.take(order, axis=0), weights[order]
    corners = np.flatnonzero(weights > 0)
    if len(corners) == 0:
        return Heaviest(0, corners, np.zeros(len(points), bool))
    if len(corners) > MOST_CORNERS:
        raise ValueError(
            f"the exact best convex set takes at most {MOST_CORNERS:,} positive points; use fewer"
        )
    tails, heads, _ = _segments_by_slope(points[corners])
    weight, hull, inside = _heaviest(points, weights, corners, tails, heads)
    inside[order] = inside.copy()
    return Heaviest(int(weight), order[hull], inside)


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
) -> tuple[int, np.ndarray, np.ndarray]:
    gains = _segment_gains(points, weights, corners)
    chains = np.empty((2, len(corners), len(corners)), np.int64)
    for side in range(2):
        _find_best_chains(tails, heads, gains, side, chains[side])
    best = left = right = 0
    for end in range(len(corners)):
        for start in range(end + 1):
            weight = weights[corners[start]] + chains[0, end, start] + chains[1, end, start]
            if weight > best:
                best, left, right = weight, start, end
    chosen = np.zeros(len(corners), np.bool_)
    for side in range(2):
        _mark_chain(tails, heads, gains, side, left, right, chosen)
    hull = corners[chosen]
    if len(hull) > 2:
        hull = hull[monotone_chain(points[hull])]
    inside = np.zeros(len(points), np.bool_)
    for row in range(corners[left], corners[right] + 1):
        inside[row] = _is_left_of_edges(points, hull, row)
    return best, hull, inside


@lean_subroutine
def _is_left_of_edges(points: np.ndarray, hull: np.ndarray, row: int) -> bool:
    for edge in range(len(hull) if len(hull) > 1 else 0):
        if (
            orientation(point_at(points, hull[edge - 1]), point_at(points, hull[edge]), point_at(points, row))
            < 0
        ):
            return False
    return True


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


@inlined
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
            gains[tail, strip_of[row], 0] = -_total(strips, tail + 1, strip_of[row] + 1)
    for row in rows:
        strips[strip_of[row]] += weights[row]
    for row in rows:
        if weights[row] > 0:
            head = strip_of[row]
            alone = len(rows) == 1
            gains[tail, head, 1] = (
                weights[row] - gains[tail, head, 0] if alone else _total(strips, tail + 1, head + 1)
            )


@inlined
def _total(values: np.ndarray, start: int, stop: int) -> int:
    some, total = values[start:stop], 0
    for index in range(len(some)):
        total += some[index]
    return total


@lean_subroutine
def _find_best_chains(
    tails: np.ndarray, heads: np.ndarray, gains: np.ndarray, side: int, best: np.ndarray
) -> None:
    """Write the best gain of a bottom chain (side 0) or a top one (side 1) at [end, start]."""
    for end in range(len(best)):
        for start in range(end + 1):
            best[end, start] = 0 if start == end else _UNREACHED
    for step in range(len(tails)):
        segment = len(tails) - 1 - step if side else step
        tail, head = tails[segment], heads[segment]
        gain, shorter, longer = gains[tail, head, side], best[tail], best[head]
        for start in range(tail + 1):
            longer[start] = max(longer[start], shorter[start] + gain)


@subroutine
def _mark_chain(
    tails: np.ndarray,
    heads: np.ndarray,
    gains: np.ndarray,
    side: int,
    left: int,
    right: int,
    chosen: np.ndarray,
) -> None:
    """Find again the best chain between two corners, this time noting the way, and mark its corners."""
    best, last = np.full(len(gains), _UNREACHED), np.full(len(gains), NONE)
    previous = np.empty(len(tails), np.int64)
    best[left], chosen[left] = 0, True
    for step in range(len(tails)):
        segment = len(tails) - 1 - step if side else step
        tail, head = tails[segment], heads[segment]
        if best[tail] > _UNREACHED and best[tail] + gains[tail, head, side] > best[head]:
            best[head] = best[tail] + gains[tail, head, side]
            previous[segment], last[head] = last[tail], segment
    segment = last[right]
    while segment != NONE:
        chosen[heads[segment]] = True
        segment = previous[segment]
