"""The best convex set for many points: good ones at once, then the best or else a proved ceiling.

The exact answer for a random part of the points is a candidate for the whole, so the parts double in size
while effort lasts. If the whole is out of reach, the points are dealt into parts that are each solved
exactly: no set scores more on the whole than the best scores on the parts add up to.
"""

import math
from collections.abc import Iterator

import numpy as np

from slt_gui.core.budget import AT_ONCE, Budget
from slt_gui.core.geometry.convex_subsets import heaviest_polygon, polygon_cost
from slt_gui.core.geometry.margins import widened
from slt_gui.core.geometry.polygon import ConvexPolygon, as_corners
from slt_gui.core.hypotheses import Classifier, Constant
from slt_gui.core.hypothesis_class import Attempt, score_of

_SMALLEST_PART = 250
_MOST_EFFORT_IN_PARTS = 60.0


def containment_cost(n: int) -> float:
    return 1e-4 + 2e-7 * n


def with_margin(corners: np.ndarray, points: np.ndarray, inside: np.ndarray) -> Classifier:
    """Return a member that holds the same points as the polygon on some corners, and runs clear of them."""
    return widened(corners, points, inside) if len(corners) else Constant(False)


def best_convex_set(points: np.ndarray, weights: np.ndarray) -> Classifier:
    _, corners, inside = heaviest_polygon(points, weights)
    return with_margin(points[corners], points, inside)


def improving_polygons(points: np.ndarray, weights: np.ndarray, effort: float) -> Iterator[Attempt]:
    """Yield better and better convex sets. The last is the best, where effort and memory allow."""
    n, corners = len(points), int(np.count_nonzero(weights > 0))
    whole_cost = polygon_cost(n, corners)
    if n > _SMALLEST_PART and whole_cost > AT_ONCE:
        is_affordable = whole_cost <= effort and whole_cost < math.inf
        parts = _Parts(points, weights, whole_cost if is_affordable else min(effort, _MOST_EFFORT_IN_PARTS))
        yield parts.try_one(_SMALLEST_PART)
        hull = ConvexPolygon.around(points[weights > 0])
        inside = hull.contains(points)
        if not inside[weights < 0].any():
            yield Attempt(with_margin(hull.ring, points, inside))
            return
        yield from parts.try_larger(1 / 20 if is_affordable else 1 / 3)
        if not is_affordable:
            yield from parts.prove_ceiling()
            return
    yield Attempt(best_convex_set(points, weights))


class _Parts:
    """The best set found from random parts of the points, and the ceiling proved from them."""

    def __init__(self, points: np.ndarray, weights: np.ndarray, effort: float) -> None:
        self._points, self._weights, self._budget = points, weights, Budget(effort)
        self._shuffled = np.random.default_rng(0).permutation(len(points))
        self._positive_share = float(np.mean(weights > 0)) + 0.01  # a part may get more than its share
        self._best: Classifier = Constant(bool(weights.sum() > 0))
        self._score, self._ceiling = abs(int(weights.sum())), int(np.abs(weights).sum())

    def try_one(self, size: int) -> Attempt:
        rows = self._shuffled[:size]
        corners = rows[heaviest_polygon(self._points[rows], self._weights[rows]).corners]
        polygon = ConvexPolygon(as_corners(self._points[corners]))
        self._budget.spend(self._cost(size) + containment_cost(len(self._points)))
        if (score := score_of(polygon, self._points, self._weights)) > self._score:
            self._best, self._score = polygon, score
        return self._attempt(self._budget.share_spent)

    def try_larger(self, share_of_effort: float) -> Iterator[Attempt]:
        for size in self._sizes():
            if self._budget.spent + self._cost(size) <= share_of_effort * self._budget.effort:
                yield self.try_one(size)

    def prove_ceiling(self) -> Iterator[Attempt]:
        """Use the largest parts that the effort allows. Any that it leaves unsolved count as perfect."""
        n = len(self._points)
        affordable = (
            size for size in self._sizes() if self._cost(size) * math.ceil(n / size) <= self._budget.left
        )
        size = max(affordable, default=_SMALLEST_PART)
        for rows in np.array_split(self._shuffled, math.ceil(n / size)):
            if self._cost(size) > self._budget.left:
                break
            weights = self._weights[rows]
            self._ceiling -= 2 * (
                int(weights[weights > 0].sum()) - heaviest_polygon(self._points[rows], weights)[0]
            )
            self._budget.spend(self._cost(size))
            if self._budget.is_report_due():
                yield self._attempt(self._budget.share_spent)
        yield self._attempt(1.0)

    def _sizes(self) -> Iterator[int]:
        size = 2 * _SMALLEST_PART
        while size < len(self._points) and self._cost(math.ceil(1.1 * size)) < math.inf:
            yield size
            size *= 2

    def _cost(self, size: int) -> float:
        return polygon_cost(size, size * self._positive_share)

    def _attempt(self, progress: float) -> Attempt:
        return Attempt(self._best, self._ceiling, progress)
