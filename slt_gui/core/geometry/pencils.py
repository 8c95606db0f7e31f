"""Pencils: the lines through one point, or the circles through two.

As a pencil is swept, each other point crosses its boundary once. Sorting the crossings lists every way in
which the pencil splits the points, in O(n log n). Floats propose the order, and exact signs check and mend it.

A line starts just past pointing down, turns half a turn anticlockwise, and holds what is on its left. A circle
starts as the halfplane right of first→second, and ends as the one on the left. `second` is NONE for lines.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from slt_gui.core.geometry.predicates import in_circle, orientation, point_at, turn
from slt_gui.core.kernels import kernel, subroutine

NONE = -1
# A sweep's workspace has these rows: the crossings in order; whether each is the last at its moment; and, by
# point, what its crossing adds to the inside (+1 or −1, and 0 for a point that never crosses).
ORDER, ENDS_TIE, CHANGE, _BUCKET_ENDS, _BUCKET = range(5)


@subroutine
def new_workspace(n: int) -> tuple[np.ndarray, np.ndarray]:
    return np.empty((5, n + 1), np.int64), np.empty(n)


@subroutine
def crossing(points: np.ndarray, first: int, second: int, row: int) -> tuple[bool, int]:
    """Return whether a point starts inside, and what its crossing adds to the inside."""
    if row in (first, second):
        return True, 0
    point, pivot = point_at(points, row), point_at(points, first)
    if second == NONE:
        ahead = _is_before(pivot, point)
        return ahead, 1 - 2 * ahead
    other = point_at(points, second)
    side = orientation(pivot, other, point)
    return side < 0 or (side == 0 and _is_before(pivot, point) != _is_before(other, point)), side


@subroutine
def _is_before(a: tuple[float, float], b: tuple[float, float]) -> bool:
    return (a[0] < b[0]) | ((a[0] == b[0]) & (a[1] < b[1]))


@subroutine
def crosses_later(points: np.ndarray, first: int, second: int, row: int, other: int, changes: int) -> int:
    """Return +1, 0 or −1 as `other` crosses after, with or before `row`. `changes` is the product of theirs."""
    pivot, a, b = point_at(points, first), point_at(points, row), point_at(points, other)
    if second == NONE:
        return changes * orientation(pivot, a, b)
    return -changes * in_circle(pivot, point_at(points, second), a, b)


@subroutine
def sweep(
    points: np.ndarray, first: int, second: int, rows: np.ndarray, space: np.ndarray, keys: np.ndarray
) -> int:
    """Sort the crossings of some rows into a workspace, and return how many there are."""
    count = 0
    for row in rows:
        change = crossing(points, first, second, row)[1]
        space[CHANGE, row] = change
        if change != 0:
            keys[row] = _rough_moment(points, first, second, row, change)
            space[ENDS_TIE, count] = row
            count += 1
    _sort_roughly(space[ENDS_TIE], count, space, keys)
    _sort_exactly(space[ORDER], space[ENDS_TIE], count, _compare_crossings, (points, first, second, space))
    return count


@subroutine
def _rough_moment(points: np.ndarray, first: int, second: int, row: int, change: int) -> float:
    """Return a number from −1 to 1 that grows with the moment of a crossing, but for rounding."""
    x, y = points[row, 0] - points[first, 0], points[row, 1] - points[first, 1]
    if second != NONE:  # the cotangent of the angle at the point plays the part of the slope
        other_x, other_y = points[row, 0] - points[second, 0], points[row, 1] - points[second, 1]
        x, y = x * other_y - y * other_x, -x * other_x - y * other_y
    return -y * change / (abs(x) + abs(y) + 1e-300)


@subroutine
def _sort_roughly(rows: np.ndarray, count: int, space: np.ndarray, keys: np.ndarray) -> None:
    """Deal rows into as many buckets by key, and then move each a few places towards where it belongs."""
    for bucket in range(count + 1):
        space[_BUCKET_ENDS, bucket] = 0
    for index in range(count):
        space[_BUCKET, index] = int((keys[rows[index]] + 1) * 0.4999 * count)
        space[_BUCKET_ENDS, space[_BUCKET, index] + 1] += 1
    for bucket in range(count):
        space[_BUCKET_ENDS, bucket + 1] += space[_BUCKET_ENDS, bucket]
    for index in range(count):
        bucket = space[_BUCKET, index]
        space[ORDER, space[_BUCKET_ENDS, bucket]] = rows[index]
        space[_BUCKET_ENDS, bucket] += 1
    for index in range(1, count):
        row, place = space[ORDER, index], index
        while place > max(0, index - 64) and keys[space[ORDER, place - 1]] > keys[row]:
            space[ORDER, place] = space[ORDER, place - 1]
            place -= 1
        space[ORDER, place] = row


@subroutine
def _compare_crossings(pencil: Any, row: int, other: int) -> int:
    points, first, second, space = pencil
    return crosses_later(points, first, second, row, other, space[CHANGE, row] * space[CHANGE, other])


@subroutine
def _sort_exactly(
    order: np.ndarray, ends_tie: np.ndarray, count: int, later: Callable[..., int], context: Any
) -> None:
    """Mend a nearly right order by binary insertion, and mark the last of each run of ties."""
    for index in range(count):
        item, place = order[index], index
        comparison = later(context, order[index - 1], item) if index else 1
        if comparison < 0:
            place, high, comparison = 0, index - 1, 1
            while place < high:
                middle = (place + high) // 2
                found = later(context, order[middle], item)
                if found < 0:
                    high = middle
                else:
                    place, comparison = middle + 1, found
            for moved in range(index, place, -1):
                order[moved], ends_tie[moved] = order[moved - 1], ends_tie[moved - 1]
        order[place], ends_tie[place] = item, 1
        if place:
            ends_tie[place - 1] = comparison


def sort_by_slope(points: np.ndarray, tails: np.ndarray, heads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the order of segments by slope, and whether each in turn is the last with its slope.

    Each segment runs from left to right, or else straight up.
    """
    xs, ys = points.T
    run, rise = xs[heads] - xs[tails], ys[heads] - ys[tails]
    order = np.argsort(rise / (run + np.abs(rise)))
    ends_tie = np.empty_like(order)
    _mend_slopes(order, ends_tie, points, tails, heads)
    return order, ends_tie > 0


@kernel(interpret_below=1000)
def _mend_slopes(
    order: np.ndarray, ends_tie: np.ndarray, points: np.ndarray, tails: np.ndarray, heads: np.ndarray
) -> None:
    _sort_exactly(order, ends_tie, len(order), _compare_slopes, (points, tails, heads))


@subroutine
def _compare_slopes(segments: Any, one: int, other: int) -> int:
    points, tails, heads = segments
    tail, head = point_at(points, tails[one]), point_at(points, heads[one])
    return turn(tail, head, point_at(points, tails[other]), point_at(points, heads[other]))
