"""The decision tree of depth at most 3 with the largest score.

Depth 1 is a running sum along each axis. Depth 2 sweeps the root's cut along each axis, from each end, while
a segment tree keeps the best cut across it among the points passed: O(n log n). Depth 3 is branch and bound
on the root's cut, with depth 2 on each side: a side's errors never fall as it gains points, and fall by at
most their weight as it loses them (Briţa, van der Linden and Demirović, "Optimal classification trees for
continuous feature data using dynamic programming with branch-and-bound", 2025). All of it adds integers and
compares ranks, so it is exact.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from slt_gui.core.classes.ranking import Ranking
from slt_gui.core.kernels import kernel, subroutine

_TOTAL, _HIGHEST, _LOWEST = range(3)
_NO_CUT = -(1 << 62)

Cell = tuple[int, int, int, int]  # the points whose ranks are in a half-open range for x, and one for y


@dataclass(frozen=True)
class Root:
    """A tree's score, and its first cut: before a rank on an axis. At rank 0 a shallower tree does as well."""

    score: int
    axis: int
    rank: int


def divided(cell: Cell, axis: int, rank: int) -> tuple[Cell, Cell]:
    left, right, bottom, top = cell
    if axis == 0:
        return (left, rank, bottom, top), (rank, right, bottom, top)
    return (left, right, bottom, rank), (left, right, rank, top)


class TreeSearch:
    """The search on one set of points, for any weights."""

    def __init__(self, points: np.ndarray) -> None:
        self.rankings = Ranking.of(points[:, 0]), Ranking.of(points[:, 1])
        self.whole: Cell = (0, len(self.rankings[0]), 0, len(self.rankings[1]))
        self.ranks = np.array([ranking.ranks for ranking in self.rankings])
        self._orders = np.array([ranking.order for ranking in self.rankings])
        self.steps = 0

    def root(self, weights: np.ndarray, cell: Cell, depth: int) -> Root:
        """Return the best tree of depth 1 or 2 on a cell."""
        score, axis, rank, size = _best_root(weights, self._orders, self.ranks, cell, depth)
        self.steps += len(weights) + 2 * size * int(size).bit_length() + 1000
        return Root(int(score), int(axis), int(rank))

    def deep_roots(self, weights: np.ndarray) -> Iterator[tuple[Root, int]]:
        """Yield the best root of depth 3 so far and a ceiling on the score, until they meet."""
        perfect = int(np.abs(weights).sum())
        best = Root(self.root(weights, self.whole, 2).score, 0, 0)
        sides = [
            _Sides(ranking.sums_before(np.abs(weights)), perfect - best.score) for ranking in self.rankings
        ]
        while True:
            axis = int(sides[1].floor < sides[0].floor)
            cuts = sides[axis]
            yield best, perfect - cuts.floor
            if cuts.floor >= perfect - best.score:
                return
            rank = cuts.most_promising()
            side = cuts.side_to_solve(rank)
            score = self.root(weights, divided(self.whole, axis, rank)[side], 2).score
            cuts.learn(rank, side, score)
            if cuts.is_solved[:, rank].all() and perfect - cuts.losses[rank] > best.score:
                best = Root(perfect - int(cuts.losses[rank]), axis, rank)


class _Sides:
    """For each cut on one axis, lower bounds on what its two sides lose: Σ|w| less the score."""

    def __init__(self, weight_before: np.ndarray, loss_uncut: int) -> None:
        self._weights = np.array([weight_before, weight_before[-1] - weight_before])
        self._bounds = np.maximum(loss_uncut - 2 * self._weights[::-1], 0)
        self.is_solved = np.zeros(self._bounds.shape, dtype=bool)
        self._add_up()

    def most_promising(self) -> int:
        lowest = (self.losses == self.floor).nonzero()[0]
        return int(lowest[len(lowest) // 2])

    def side_to_solve(self, rank: int) -> int:
        """One side may be enough to rule a cut out, so they are solved one at a time."""
        below, above = self.is_solved[:, rank]
        return int(below or (not above and self._weights[1, rank] > self._weights[0, rank]))

    def learn(self, rank: int, side: int, score: int) -> None:
        weights = self._weights[side]
        loss = weights[rank] - score
        np.maximum(
            self._bounds[side], loss - 2 * np.maximum(weights[rank] - weights, 0), out=self._bounds[side]
        )
        self.is_solved[side, rank] = True
        self._add_up()

    def _add_up(self) -> None:
        self.losses = self._bounds[0] + self._bounds[1]
        self.floor = int(self.losses.min())


@kernel(interpret_below=20)
def _best_root(
    weights: np.ndarray, orders: np.ndarray, ranks: np.ndarray, cell: Cell, depth: int
) -> tuple[int, int, int, int]:
    """Return the score, the first cut's axis and rank, and the number of points in the cell."""
    members = _members(orders[0], ranks, cell), _members(orders[1], ranks, cell)
    size = len(members[0])
    best, best_axis, best_rank = _NO_CUT, 0, 0
    for axis in range(2):
        rows, along = members[axis], ranks[axis]
        scores = np.zeros((2, size + 1), np.int64)  # for the first k points from each end
        leaf_of, leaves = _leaves(members[1 - axis], ranks[1 - axis], weights) if depth > 1 else (rows, 0)
        for end in range(2):
            _sweep(rows[:: 1 - 2 * end], along, weights, leaf_of, leaves, scores[end])
        if scores[0, size] >= best:
            best, best_rank = scores[0, size], 0
        for below in range(1, size):
            score = scores[0, below] + scores[1, size - below]
            if score > best and along[rows[below]] != along[rows[below - 1]]:
                best, best_axis, best_rank = score, axis, along[rows[below]]
    return best, best_axis, best_rank, size


@subroutine
def _members(order: np.ndarray, ranks: np.ndarray, cell: Cell) -> np.ndarray:
    rows, size = np.empty(len(order), np.int64), 0
    for row in order:
        x, y = ranks[0, row], ranks[1, row]
        rows[size] = row
        size += (cell[0] <= x) & (x < cell[1]) & (cell[2] <= y) & (y < cell[3])
    return rows[:size]


@subroutine
def _leaves(rows: np.ndarray, across: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, int]:
    """Give each point a leaf of the segment tree. Neighbours of one sign share it: no best cut parts them."""
    leaf_of = np.empty(len(weights), np.int64)
    leaf = leaf_signs = start = 0
    while start < len(rows):
        stop, signs = start, 0
        while stop < len(rows) and across[rows[stop]] == across[rows[start]]:
            signs |= 1 if weights[rows[stop]] > 0 else 2
            stop += 1
        leaf += leaf_signs | signs == 3
        leaf_signs = signs
        for index in range(start, stop):
            leaf_of[rows[index]] = leaf
        start = stop
    leaves = 1
    while leaves <= leaf:
        leaves *= 2
    return leaf_of, leaves


@subroutine
def _sweep(
    rows: np.ndarray,
    along: np.ndarray,
    weights: np.ndarray,
    leaf_of: np.ndarray,
    leaves: int,
    scores: np.ndarray,
) -> None:
    """Score the first k rows for each k: by the best stump or, with no leaves, by the best constant."""
    tree = np.zeros((2 * leaves, 3), np.int64)
    total = highest = lowest = 0
    for index in range(len(rows)):
        row = rows[index]
        total += weights[row]
        scores[index + 1] = abs(total)
        if leaves:
            if index + 1 == len(rows) or along[rows[index + 1]] != along[row]:
                highest, lowest = max(highest, total), min(lowest, total)
            high, low = _add(tree, leaves + leaf_of[row], weights[row])
            scores[index + 1] = max(2 * max(high, highest) - total, total - 2 * min(low, lowest))


@subroutine
def _add(tree: np.ndarray, node: int, weight: int) -> tuple[int, int]:
    """Add weight at a leaf, and return the highest and lowest sums of the leaves before any cut."""
    total = tree[node, _TOTAL] + weight
    highest, lowest = max(total, 0), min(total, 0)
    while node > 1:
        tree[node, _TOTAL], tree[node, _HIGHEST], tree[node, _LOWEST] = total, highest, lowest
        sibling, is_second = node ^ 1, node & 1
        own_offset, sibling_offset = tree[sibling, _TOTAL] & -is_second, total & (is_second - 1)
        highest = max(highest + own_offset, tree[sibling, _HIGHEST] + sibling_offset)
        lowest = min(lowest + own_offset, tree[sibling, _LOWEST] + sibling_offset)
        total += tree[sibling, _TOTAL]
        node >>= 1
    return highest, lowest
