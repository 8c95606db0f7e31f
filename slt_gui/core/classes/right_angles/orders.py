"""The points in order along a direction, sorted exactly as integers. Recent orders are remembered."""

from collections import OrderedDict
from typing import NamedTuple

import numpy as np

from slt_gui.core.classes.enclosing.piercing import Vector
from slt_gui.core.classes.right_angles.layout import folded, turned
from slt_gui.core.decimals import as_integers
from slt_gui.core.search.progress import end_if_unwanted

_MOST_POINTS_REMEMBERED = 4_000_000  # over all the orders: about 100 MB
_OVERHEAD = 30  # of one order, in points
_SURE_GAP = 1e-14  # between heights of at most 1, each of which has been rounded five times


class Order(NamedTuple):
    rows: np.ndarray
    ranks: np.ndarray
    before: np.ndarray  # the number of positive points before each


class Orders:
    """Sorts along a direction and, with two axes, across it. No two points may tie."""

    def __init__(self, points: np.ndarray, is_positive: np.ndarray, axes: int) -> None:
        integers = as_integers(points)[0]
        self.reach = sum(map(int, np.ptp(integers, axis=0))) + 1
        self.comparisons = 0  # about how many it has made
        self._xs, self._ys = integers.T.tolist()
        shifted = ((column - column.min()).tolist() for column in integers.T)
        self._in_unit_square = np.array([[each / self.reach for each in column] for column in shifted])
        self._is_positive, self._axes = is_positive, axes
        self._recent: OrderedDict[Vector, list[Order]] = OrderedDict()
        self._most_recent = max(2, _MOST_POINTS_REMEMBERED // (axes * (len(points) + _OVERHEAD)))

    def at(self, direction: Vector) -> list[Order]:
        if direction not in self._recent:
            self._recent[direction] = [self._sorted(direction, axis) for axis in range(self._axes)]
            if len(self._recent) > self._most_recent:
                self._recent.popitem(last=False)
        self._recent.move_to_end(direction)
        return self._recent[direction]

    def crossing(self, first: Order, last: Order, row: int) -> Vector:
        """Return a direction, about midway between two orders, at which a point passes another."""
        behind, ahead = first.ranks[row] - first.ranks, last.ranks - last.ranks[row]
        others = np.flatnonzero(behind * ahead > 0)
        other = others[np.abs(behind[others] / (behind + ahead)[others] - 0.5).argmin()]
        return folded((self._xs[row] - self._xs[other], self._ys[row] - self._ys[other]))

    def _sorted(self, direction: Vector, axis: int) -> Order:
        """Sort in floats, and then in integers the few points whose places that leaves in doubt."""
        end_if_unwanted()
        (a, b), xs, ys, n = turned(direction, axis), self._xs, self._ys, len(self._xs)
        longer = max(abs(a), abs(b))
        heights = np.dot((a / longer, b / longer), self._in_unit_square)
        rows, ranks = heights.argsort(), np.empty(n, np.int64)
        heights = heights[rows]
        if close := (heights[1:] - heights[:-1] < _SURE_GAP).nonzero()[0].tolist():
            places = sorted({*close, *(place + 1 for place in close)})
            rows[places] = sorted(rows[places].tolist(), key=lambda row: a * xs[row] + b * ys[row])
        ranks[rows] = np.arange(n)
        self.comparisons += n * n.bit_length()
        return Order(rows, ranks, self._is_positive[rows].cumsum()[ranks] - self._is_positive)
