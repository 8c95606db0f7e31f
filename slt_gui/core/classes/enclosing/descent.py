"""A local search for good polygons, in floats. It proves nothing: each polygon is checked exactly later.

It is coordinate descent. With the other sides fixed, one sort gives a side's best offset for a direction.
Sides are improved in turn, starting from random polygons and from random changes to the best so far.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from slt_gui.core.classes.enclosing.member import Enclosure
from slt_gui.core.classes.enclosing.witness import are_bounding
from slt_gui.core.classes.solving.obstruction_search import ObstructionState
from slt_gui.core.geometry.halfplane import Halfplane
from slt_gui.core.search.driver import Steps
from slt_gui.core.search.progress import end_if_unwanted

_SAMPLE = 1000
_SKETCH_SAMPLE = 250
_LARGEST_SAMPLE = 100_000
_WIDE_TRIES, _NEAR_TRIES = 16, 12
_SHORT_OF_HALF_TURN = math.pi - 1e-3


@dataclass(frozen=True, eq=False)
class _Polygon:
    """The points p with normal·p ≤ offset for each side, where the normals are given by their angles."""

    angles: np.ndarray
    offsets: np.ndarray

    def beyond(self, points: np.ndarray) -> np.ndarray:
        """Return whether each side cuts off each point."""
        return _normals(self.angles) @ points.T > self.offsets[:, None]

    def weight(self, points: np.ndarray, weights: np.ndarray) -> float:
        return float(weights @ ~self.beyond(points).any(axis=0))


def sketch(points: np.ndarray, weights: np.ndarray, sides: int) -> Enclosure | None:
    """Return a fair polygon in about a millisecond: a short descent on a few points, with no margin."""
    rng = np.random.default_rng(0)
    rows = rng.choice(len(points), min(len(points), _SKETCH_SAMPLE), replace=False)
    centre, spread = points[rows].mean(axis=0), points[rows].std(axis=0)
    spread[spread == 0] = 1
    sample = (points[rows] - centre) / spread, weights[rows].astype(float)
    polygon, _ = _improved(_random_polygon(*sample, sides, rng), *sample, _WIDE_TRIES, rng, sweeps=2)
    inward = -_normals(polygon.angles) / spread
    lines = map(Halfplane.of_floats, *inward.T.tolist(), (inward @ centre - polygon.offsets).tolist())
    member = Enclosure(tuple(lines))
    return member if are_bounding([(side.a, side.b) for side in member.sides]) else None


def descent(state: ObstructionState, sides: int, restarts: int) -> Steps:
    """Offer a first polygon at once, and then better ones, until so many restarts in a row bring none."""
    rng = np.random.default_rng(0)
    n = len(state.points)
    centred = state.points - state.points.mean(axis=0)
    points = centred / (centred.std(axis=0) + 1e-300)
    weights = state.weights.astype(float)
    order = rng.permutation(n)
    sample = points[order[:_SAMPLE]], weights[order[:_SAMPLE]]
    best, best_weight, fruitless = None, -math.inf, 0
    while fruitless <= restarts:
        start = (
            _random_polygon(*sample, sides, rng) if best is None or fruitless % 2 else _perturbed(best, rng)
        )
        polygon, effort = _improved(start, *sample, _WIDE_TRIES, rng)
        weight, fruitless = polygon.weight(*sample), fruitless + 1
        if weight > best_weight:
            fruitless = 0
        if weight >= best_weight:
            best, best_weight = polygon, weight
        if fruitless == 0:
            effort += state.offer(polygon.beyond(points).any(axis=0) != state.positive)
        yield effort
        if best is not None and fruitless in (restarts // 8, restarts):
            polygon, size = best, _SAMPLE
            while size < min(n, _LARGEST_SAMPLE):
                size *= 10
                for _ in range(3):
                    polygon, effort = _improved(
                        polygon, points[order[:size]], weights[order[:size]], 0, rng, sweeps=1
                    )
                    yield effort
                yield state.offer(polygon.beyond(points).any(axis=0) != state.positive)


def _random_polygon(
    points: np.ndarray, weights: np.ndarray, sides: int, rng: np.random.Generator
) -> _Polygon:
    angles = rng.uniform(0, math.tau) + np.arange(sides) * math.tau / sides
    centre = points[(weights * rng.random(len(points))).argmax()]
    return _Polygon(angles, _normals(angles) @ centre + rng.uniform(0.2, 1.5))


def _perturbed(polygon: _Polygon, rng: np.random.Generator) -> _Polygon:
    sides = len(polygon.angles)
    nudges = rng.normal(0, 0.5, sides) * (rng.random(sides) < 2 / sides)
    return _Polygon(polygon.angles + rng.normal(0, 0.15), polygon.offsets + nudges)


def _improved(
    start: _Polygon,
    points: np.ndarray,
    weights: np.ndarray,
    wide_tries: int,
    rng: np.random.Generator,
    sweeps: int = 8,
) -> tuple[_Polygon, float]:
    """Move each side in turn to its best place among some directions. Also return the effort."""
    angles, offsets, beyond = start.angles.copy(), start.offsets.copy(), start.beyond(points)
    near_tries = _NEAR_TRIES if wide_tries else _NEAR_TRIES // 2
    best, effort, spreads = -math.inf, 0.0, np.geomspace(0.01, 0.3, near_tries)
    for _ in range(sweeps):
        before = best
        for side in rng.permutation(len(angles)):
            end_if_unwanted()
            beyond[side] = False
            held = np.flatnonzero(~beyond.any(axis=0))
            low, width = _allowed(angles.tolist(), side)
            current = (angles[side] - low) % math.tau
            near = current + rng.normal(size=near_tries) * spreads
            tried = low + np.concatenate([near, rng.uniform(0, width, wide_tries), [current]]).clip(0, width)
            angles[side], offsets[side], best = _best_side(points.take(held, axis=0), weights[held], tried)
            beyond[side] = points @ _normals(angles[side]) > offsets[side]
            effort += 1.2e-4 + 2e-8 * len(tried) * len(points)
        if best <= before:
            break
    return _Polygon(angles, offsets), effort


def _allowed(angles: list[float], side: int) -> tuple[float, float]:
    """Return the start and the width of the range of a side's angles that keep the polygon bounded."""
    around = sorted(angle % math.tau for other, angle in enumerate(angles) if other != side)
    gap, end = max((end - start, end) for start, end in pairwise([*around, around[0] + math.tau]))
    if gap < _SHORT_OF_HALF_TURN:
        return 0.0, math.tau
    return end - _SHORT_OF_HALF_TURN, max(0.0, 2 * _SHORT_OF_HALF_TURN - gap)


def _best_side(points: np.ndarray, weights: np.ndarray, angles: np.ndarray) -> tuple[float, float, float]:
    """Return the angle and offset that keep the most weight, and that weight."""
    if len(points) == 0:
        return angles[-1], 10.0, 0.0
    heights = _normals(angles) @ points.T
    order = heights.argsort()
    kept = weights.take(order).cumsum(axis=1)
    line, last = divmod(int(kept.argmax()), len(points))
    inner, *outer = heights[line, order[line, last : last + 2]]
    return angles[line], (inner + outer[0]) / 2 if outer else inner + 0.1, kept[line, last]


def _normals(angles: np.ndarray) -> np.ndarray:
    return np.array([np.cos(angles), np.sin(angles)]).T
