"""The polygon of at most k sides with the least loss, as a shortest cycle in a graph of candidate sides.

Idea. By `piercing`, each side may be taken to touch a positive point, its *anchor*, and either just to cut
off a negative point or to lie opposite the side before it. If neighbouring sides hold each other's anchors,
the polygon is convex, and so the sides that cut off any one point are consecutive. Charge each point to the
first of them. The loss is then a sum over pairs of neighbouring sides, and the best polygon is a shortest
cycle of at most k steps that turns once round. A side is a candidate only if the positive weight that it cuts
off, its *harm*, is below the loss to beat.

Exactness. Which side of a line a point is on is decided exactly, and the sums are of small integers.

Cost. O(kM³) at worst, for M candidate sides.

Reference: Fischer, "More or less efficient agnostic learning of convex polygons" (1995), for the problem.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from slt_gui.core.classes.enclosing.witness import IntegerPoints
from slt_gui.core.classes.solving.convex_subsets import heaviest_polygon, polygon_cost
from slt_gui.core.classes.solving.obstruction_search import ObstructionState
from slt_gui.core.geometry.hull import left_to_right
from slt_gui.core.geometry.predicates import orientations
from slt_gui.core.search.driver import Steps

MOST_POINTS = 700
_FEW_SIDES = 1500  # with more, anchors that no good convex set holds are first ruled out
_MOST_SIDES = 12_000  # their graph takes about 600 MB
_ROWS_AT_A_TIME = 500


def side_search(state: ObstructionState, lattice: IntegerPoints, most: int, effort: float) -> Steps:
    """Find the optimum or, with too many candidate sides, the lower bound that the least harmful prove."""
    points, negatives = state.points, np.flatnonzero(~state.positive)
    anchors, kept = np.flatnonzero(state.positive), np.zeros(len(points), dtype=bool)
    if len(anchors) * len(negatives) > _FEW_SIDES:
        held, left = np.zeros((2, len(points)), dtype=bool)  # by some convex set that beats the best so far
        for row, (label, known) in product(anchors.tolist(), ((+1, held), (-1, left))):
            if not known[row] and (label > 0 or held[row]):
                inside = _best_convex_set(state, row, label)
                if state.costs @ (inside != state.positive) < state.loss:
                    held |= inside
                    left |= ~inside
                yield polygon_cost(len(points), len(anchors))
        anchors, kept = anchors[held[anchors]], held & ~left & state.positive
    rank = np.argsort(left_to_right(points))
    positive_costs = state.costs * state.positive
    pairs, cuts, harms = [], [np.empty((0, len(points)), dtype=bool)], []
    for anchor in anchors:
        turns = orientations(points[negatives, None], points[anchor], points)
        is_behind = np.sign(rank - rank[anchor]) == np.sign(rank[negatives] - rank[anchor])[:, None]
        cut = (turns < 0) | ((turns == 0) & is_behind)
        harm = cut @ positive_costs
        useful = (harm < state.loss) & ~cut[:, kept].any(axis=1)
        pairs += [(int(anchor), int(row)) for row in negatives[useful]]
        cuts.append(cut[useful])
        harms += harm[useful].tolist()
        yield 3e-4 + 4e-8 * turns.size
    affordable = int(min(_MOST_SIDES, 2500 * effort ** (1 / 3)))
    target = min([state.loss, *sorted(harms)[affordable:]])
    if target > state.lower_bound:
        chosen = np.flatnonzero(np.array(harms) < target)
        graph = _SideGraph(
            state, lattice, most, [pairs[each] for each in chosen], np.concatenate(cuts)[chosen]
        )
        yield from graph.search(target)
        state.raise_lower_bound(target)


def _best_convex_set(state: ObstructionState, row: int, label: int) -> np.ndarray:
    """Return what the convex set holds that has the least loss, of those that give one point this label."""
    weights = state.weights.copy()
    weights[row] += label * (int(state.costs.sum()) + 1)
    return heaviest_polygon(state.points, weights).inside


class _SideGraph:
    """Candidate sides in order of direction, with what each cuts off."""

    def __init__(
        self,
        state: ObstructionState,
        lattice: IntegerPoints,
        most: int,
        pairs: Sequence[tuple[int, int]],
        cut: np.ndarray,
    ) -> None:
        self._state, self._lattice, self._most = state, lattice, most
        directions = [(lattice[p][0] - lattice[q][0], lattice[p][1] - lattice[q][1]) for p, q in pairs]
        compass = lattice.compass
        keys = [compass.key(*direction) for direction in directions]
        opposites = [(key + compass.half_turn) % compass.turn for key in keys]
        ranks = {key: rank for rank, key in enumerate(sorted({*keys, *opposites}))}
        # The ranks include each direction's opposite, so adding half their number makes half a turn.
        self._half = len(ranks) // 2
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._bearings = np.array([ranks[keys[each]] for each in order], dtype=np.int32)
        self._directions = [directions[each] for each in order]
        self._anchors = np.array([pairs[each][0] for each in order], dtype=np.intp)
        exact_type = np.float32 if state.costs.sum() < 2**23 else np.float64
        self._cut: np.ndarray = cut[order].astype(exact_type)
        self._weights: np.ndarray = state.weights.astype(exact_type)
        self._harms = np.maximum(self._weights, 0)
        self._all_negatives = int(state.costs[~state.positive].sum())
        self._links = np.empty((len(order), len(order)), exact_type)

    def search(self, target: int) -> Steps:
        count, n = self._cut.shape
        for start in range(0, count, _ROWS_AT_A_TIME):
            rows = slice(start, start + _ROWS_AT_A_TIME)
            links = self._charges(self._cut[rows], self._anchors[rows], self._cut, self._anchors)
            turned = self._turned(self._bearings[rows, None])
            self._links[rows] = np.where((turned > 0) & (turned <= self._half), links, np.inf)
            yield 1e-4 + links.size * (2e-8 + 1e-10 * n)
        for first in range(count):
            self._effort = 2e-4 + 1e-9 * count * n
            goal = min(target, self._state.loss)
            harm = self._cut @ (self._harms * (1 - self._cut[first])) + self._cut[first] @ self._harms
            partners = (harm < goal) & (self._cut[:, self._anchors[first]] == 0)
            partners &= self._cut[first, self._anchors] == 0
            if partners[first]:
                self._try_cycles_from(first, partners)
                self._try_opposites_of(first, partners, goal)
            yield self._effort

    def _turned(self, bearings: np.ndarray) -> np.ndarray:
        return (self._bearings - bearings) % (2 * self._half)

    def _charges(
        self, cut: np.ndarray, anchors: np.ndarray, next_cut: np.ndarray, next_anchors: np.ndarray
    ) -> np.ndarray:
        """Return the weight that each next side newly cuts off; ∞ where two cannot be neighbours."""
        charges = ((1 - cut) * self._weights) @ next_cut.T
        return np.where(cut[:, next_anchors] + next_cut[:, anchors].T > 0, np.inf, charges)

    def _try_cycles_from(self, first: int, partners: np.ndarray) -> None:
        """Try the polygons in which this side has the lowest direction, and no side is made opposite."""
        later = np.flatnonzero(partners & (self._bearings > self._bearings[first]))
        path = self._close(first, later, self._links[first, later], self._most - 2)
        if path:
            self._offer(self._cut[[first, *path]])

    def _try_opposites_of(self, first: int, partners: np.ndarray, goal: int) -> None:
        """Try the polygons in which the next side lies opposite this one, through any positive point."""
        dx, dy = self._directions[first]
        outermost = sorted(
            self._vectors, key=lambda each: (dy * each[0] - dx * each[1], -dx * each[0] - dy * each[1])
        )
        order = np.array([each[2] for each in outermost])
        own, own_anchor = self._cut[first : first + 1], self._anchors[first : first + 1]
        harms = self._harms[order]
        depths = np.flatnonzero((harms > 0) & (np.cumsum(harms) - harms + own @ self._harms < goal))
        cut, anchors = (np.argsort(order) < depths[:, None]).astype(own.dtype), order[depths]
        opening = self._charges(own, own_anchor, cut, anchors)[0]
        self._effort += 1e-4 + 1e-6 * len(order)
        # Two opposite sides alone make a strip, which a long thin triangle follows as closely as is needed.
        strips = opening + own @ self._weights
        if self._beats_the_best(strips):
            self._offer(np.array([own[0], cut[strips.argmin()]]))
        turned = self._turned(self._bearings[first])
        rest = np.flatnonzero(partners & (turned > self._half))
        if len(rest) and len(anchors):
            rest = rest[np.argsort(turned[rest], kind="stable")]
            arrivals = opening[:, None] + self._charges(cut, anchors, self._cut[rest], self._anchors[rest])
            self._effort += 2e-9 * len(rest) * len(order)
            path = self._close(first, rest, arrivals.min(axis=0), self._most - 3)
            if path:
                opposite = cut[arrivals[:, rest == path[-1]].argmin()]
                self._offer(np.array([opposite, *self._cut[[first, *path]]]))

    def _close(self, first: int, sides: np.ndarray, charges: np.ndarray, steps: int) -> list[int]:
        """Find the cheapest way through `sides` back to the first. Return it reversed, if it is the best."""
        closing, history = self._links[sides, first], [charges]
        changed = np.flatnonzero(np.isfinite(charges))
        for step in range(steps):
            ahead = np.flatnonzero(np.isfinite(closing)) if step == steps - 1 else np.arange(len(sides))
            if len(changed) == 0 or len(ahead) == 0:
                break
            onward = self._links[np.ix_(sides[changed], sides[ahead])] + charges[changed, None]
            cheapest = onward.min(axis=0, where=changed[:, None] < ahead, initial=np.inf)
            self._effort += 4e-5 + 8e-9 * onward.size
            changed = ahead[cheapest < charges[ahead]]
            charges = charges.copy()
            charges[ahead] = np.minimum(charges[ahead], cheapest)
            history.append(charges)
        if not self._beats_the_best(charges + closing):
            return []
        path = [int((charges + closing).argmin())]
        for after, before in zip(history[::-1], history[-2::-1]):
            at = path[-1]
            if after[at] < before[at]:
                path.append(int((before[:at] + self._links[sides[:at], sides[at]]).argmin()))
        return list(sides[path])

    def _beats_the_best(self, charges: np.ndarray) -> bool:
        return bool(self._all_negatives + charges.min(initial=np.inf) < self._state.loss)

    def _offer(self, cuts: np.ndarray) -> None:
        self._effort += self._state.offer(cuts.any(axis=0) != self._state.positive)

    @cached_property
    def _vectors(self) -> list[tuple[int, int, int]]:
        return [(*self._lattice[row], row) for row in range(len(self._weights))]
