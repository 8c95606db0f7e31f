"""The sets of points on which a class is checked, each with the table of its achievable labelings."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from slt_gui.core.classes.combinators.either_sign import with_either_sign
from slt_gui.core.hypotheses import Classifier
from slt_gui.core.hypothesis_class import Decision, HypothesisClass, distinct_points
from slt_gui.core.sample import as_points
from slt_gui.core.search.progress import final

Oracle = Callable[[np.ndarray, np.ndarray], bool | None]

_ON_A_CIRCLE = [(3, 4), (-5, 0), (4, -3), (0, 5), (-3, -4), (5, 0), (-4, 3), (0, -5), (4, 3), (-3, 4)]


class ContractError(AssertionError):
    """A class broke a law; the message names the law, the points and what went wrong."""


def require(condition: object, complaint: str, *details: object) -> None:
    """The details fill the complaint's braces. Writing an array or a rule takes longer than most checks."""
    if not condition:
        raise ContractError(complaint.format(*details))


def point_sets(coordinates: int, n: int, seed: int) -> dict[str, np.ndarray]:
    """Return named sets of at most n canonical points. Floats get most of them wrong."""
    rng = np.random.default_rng(seed)
    width = max(coordinates, 2)
    steps = rng.permutation(n)[:, None] - 1
    line = (steps * np.resize([1, 2, 3], width) + np.resize([0, 1, 0], width)) / 10
    near_line = line[:5].copy()
    near_line[:2, 1] += (1e-12, -1e-12)
    circle = np.pad(np.array(_ON_A_CIRCLE[:n]), ((0, 0), (0, width - 2))) / 10

    def lattice(low: int, side: int) -> np.ndarray:
        cells = rng.permutation(side * side)[:n]
        plane = np.column_stack([cells // side, cells % side])
        return (np.column_stack([plane, rng.integers(side, size=(len(cells), width - 2))]) + low) / 10

    scattered = rng.integers(-99, 100, (n, width)) / 100
    sets = {
        "empty": scattered[:0],
        "single": np.zeros((1, width)),
        "pair": scattered[:2],
        "scattered": scattered,
        "collinear": line,
        "cocircular": circle,
        "shifted cocircular": circle[:5] + 0.3,
        "repeated": scattered[[0, 1, 0, 2, 1, 0]],
        "lattice": lattice(-1, 3),
        "wide lattice": lattice(1, 4) * 2.5,
        "nearly collinear": near_line,
        "far": lattice(0, 3)[:5] + 1e6,
    }
    return {name: as_points(points) for name, points in sets.items()}


def _effort_to_check(hypothesis_class: HypothesisClass, n: int) -> float:
    """Return the effort for one search, which a class with no exact solver spends whenever it fails."""
    return 0.002 if hypothesis_class.cost(n) == math.inf else 0.05


@dataclass(frozen=True, eq=False)
class Case:
    """A class on distinct points, with what is known of each of their labelings."""

    hypothesis_class: HypothesisClass
    points: np.ndarray
    labelings: np.ndarray  # all 2ⁿ, with the negation of row i in row −1 − i
    is_achievable: np.ndarray
    is_impossible: np.ndarray  # a labeling that is neither is unknown
    seed: int

    @staticmethod
    def tabulated(
        hypothesis_class: HypothesisClass, rows: np.ndarray, oracle: Oracle | None, seed: int
    ) -> Case:
        points = distinct_points(hypothesis_class, rows).points
        labelings = np.array(list(product((-1, 1), repeat=len(points))), dtype=np.int64)

        def answer(labeling: np.ndarray) -> bool | None:
            said = oracle(points.copy(), labeling.copy()) if oracle and len(points) else None
            if said is not None:
                return bool(said)
            decision = hypothesis_class.decide(
                points, labeling, _effort_to_check(hypothesis_class, len(points))
            )
            return decision.hypothesis is not None if decision.exact else None

        answers = [answer(labeling) for labeling in labelings]
        achievable, impossible = (np.array([each is value for each in answers]) for value in (True, False))
        return Case(hypothesis_class, points, labelings, achievable, impossible, seed)

    def with_complements(self) -> Case:
        return replace(
            self,
            hypothesis_class=with_either_sign(self.hypothesis_class),
            is_achievable=self.is_achievable | self.is_achievable[::-1],
            is_impossible=self.is_impossible & self.is_impossible[::-1],
        )

    @property
    def n(self) -> int:
        return len(self.points)

    @property
    def effort(self) -> float:
        return _effort_to_check(self.hypothesis_class, self.n)

    @cached_property
    def weight_rows(self) -> np.ndarray:
        """Single labels, no labels, signs, weights with zeros, and weights too large for narrow integers."""
        rng = np.random.default_rng([self.seed, self.n])
        constant = np.outer([1, -1, 0], np.ones(self.n, dtype=np.int64))
        signs, small = rng.choice([-1, 1], (3, self.n)), rng.integers(-3, 4, (5, self.n))
        return np.concatenate([constant, signs, small, rng.integers(-100_000, 100_000, (1, self.n))])

    @cached_property
    def decisions(self) -> list[Decision]:
        return [self.hypothesis_class.decide(self.points, each, self.effort) for each in self.labelings]

    @cached_property
    def members(self) -> list[Classifier]:
        """The best member found for each row of weights."""
        search = self.hypothesis_class.search
        return [final(search(self.points, weights, self.effort)).hypothesis for weights in self.weight_rows]

    @cached_property
    def is_solvable(self) -> bool:
        """Whether the exact routes can be expected to end here."""
        return self.hypothesis_class.cost(self.n) < math.inf and all(each.exact for each in self.decisions)

    def best_known(self, weights: np.ndarray) -> int:
        """Return the largest score of a labeling that is known to be achievable."""
        scores = self.labelings[self.is_achievable] @ weights
        return int(scores.max(initial=-np.abs(weights).sum()))

    def require_member(self, hypothesis: object) -> np.ndarray:
        """Require a classifier whose labeling is not an impossible one, and return that labeling."""
        if not isinstance(hypothesis, Classifier):
            raise ContractError(f"{hypothesis!r} is not a Classifier")
        labeling = hypothesis.predict_canonical(self.points)
        is_outside = self.is_impossible[(self.labelings == labeling).all(axis=1)].any()
        require(not is_outside, "{!r} gives {}, which should be impossible", hypothesis, labeling)
        return labeling
