"""The features of some points as vectors, and the exact test of whether a hyperplane gives a labeling.

Floats propose either the normal of a widest margin or a few vectors whose hull holds the origin, which are an
obstruction. A witness is accepted by an error bound, an obstruction by a bound on the inverse of its matrix,
and whatever is left in doubt goes to the simplex method in integers. So every answer is exact, and on a dozen
points one takes about 0.1 ms.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from slt_gui.core.classes.linear.integers import reduced_echelon, solve_inequalities, solving_cost
from slt_gui.core.classes.linear.margins import MOST_AT_ONCE, even_basis, lengths, smooth_basis, widest_margin
from slt_gui.core.classes.linear.member import TINY, FeatureMap, LinearSign, sum_error, whole_rows
from slt_gui.core.classes.solving.obstruction_search import Standing
from slt_gui.core.hypotheses import Classifier, Constant

_MOST_POOLED = 5000
_MOST_SMOOTHED = 3000  # among more points no margin can be seen
_MOST_EXACT_STEPS = 4e5  # in finding which features are redundant


class Vectors:
    """`directions` holds a unit vector for each point, and `slack` bounds the error of each entry.

    Their basis spans the chosen `columns` of the features. A *void* point has the zero vector: it is −1.
    """

    @np.errstate(all="ignore")
    def __init__(
        self, features: FeatureMap, points: np.ndarray, columns: Sequence[int] | None = None
    ) -> None:
        self.features, self.points = features, points
        self.columns = list(range(len(features.names)) if columns is None else columns)
        self._whole: dict[int, list[int]] = {}
        self._exact_effort = 0.0
        values, errors = self._floats()
        self._basis = even_basis(values)
        errors = 2 * errors + sum_error(self.dimension) * np.abs(values)
        directions, slack = values @ self._basis, errors @ np.abs(self._basis)
        self._originals = (values, errors) if len(points) <= _MOST_SMOOTHED else None
        sizes = lengths(directions) + 1e-150
        self.directions, self.slack = directions / sizes, slack / sizes + 1e-100

    @property
    def dimension(self) -> int:
        return len(self.columns)

    def _floats(self) -> tuple[np.ndarray, np.ndarray]:
        """Return values and errors, with exact ones in any row where floats say too little."""
        values, errors = (each[:, self.columns] for each in self.features.with_error(self.points))
        sizes, doubts = np.abs(values) @ np.ones(self.dimension), errors @ np.ones(self.dimension)
        self.void = doubts == 0
        vague = np.flatnonzero(~(doubts < 1e-6 * sizes) & ~self.void)
        for row, whole in zip(vague, self.whole(vague)):
            largest = max(map(abs, whole))
            self.void[row] = largest == 0
            values[row] = [each / (largest or 1) for each in whole]
            errors[row] = sum_error(0) * np.abs(values[row]) + TINY
        return values, errors

    def whole(self, rows: np.ndarray) -> list[list[int]]:
        """Return the exact vectors of some rows."""
        missing = [row for row in rows.tolist() if row not in self._whole]
        if missing:
            for row, whole in zip(missing, whole_rows(self.features, self.points[missing])):
                self._whole[row] = [whole[column] for column in self.columns]
        return [self._whole[row] for row in rows.tolist()]

    @cached_property
    @np.errstate(over="ignore")
    def has_full_rank(self) -> bool:
        """Whether floats prove the features independent, or the points where those are fewer."""
        rows = self.directions if len(self.points) >= self.dimension else self.directions.T
        least = np.linalg.eigvalsh(rows.T @ rows).min(initial=np.inf)
        return bool(least > 1e-9 * len(self.points) + 4 * np.square(self.slack).sum())

    @cached_property
    def independent(self) -> "Vectors":
        """The same points without the features that others determine on them, if that is cheap to prove."""
        n = len(self.points)
        if n >= self.dimension and self.has_full_rank:
            return self
        if n * self.dimension * min(n, self.dimension) > _MOST_EXACT_STEPS:
            return self
        kept = reduced_echelon(self.whole(np.arange(n)))[1]
        return Vectors(self.features, self.points, [self.columns[each] for each in kept or [0]])

    def pooled(self, weights: np.ndarray) -> np.ndarray:
        """Return weights with none on void points, and pooled on one point where several are parallel."""
        pooled = np.where(self.void, 0, weights)
        if len(weights) <= _MOST_POOLED:
            fingerprints = self.directions @ np.sqrt(np.arange(2, self.dimension + 2))
            _, groups, sizes = np.unique(fingerprints.round(12), return_inverse=True, return_counts=True)
            suspects, first_rows = (
                np.flatnonzero((sizes[groups] > 1) & ~self.void),
                dict[tuple[int, ...], int](),
            )
            for row, whole in zip(suspects.tolist(), self.whole(suspects)):
                divisor = math.gcd(*whole)
                first = first_rows.setdefault(tuple(each // divisor for each in whole), row)
                pooled[row] -= weights[row]
                pooled[first] += weights[row]
        return pooled

    def standing(self, weights: np.ndarray) -> Standing:
        """Begin a search, in which work in integers is charged on top of the usual effort."""
        self._exact_effort = 0.0

        def effort(n: int) -> float:
            extra, self._exact_effort = self._exact_effort, 0.0
            return separation_cost(self.dimension, n) + extra

        labels = np.sign(weights)
        return Standing(
            self.points, weights, partial(self.separate, labels), effort, partial(self.present, labels)
        )

    @np.errstate(all="ignore")
    def present(self, labels: np.ndarray, rows: np.ndarray) -> Classifier | np.ndarray:
        """`separate`, with the gentlest member in place of any, where floats can prove that one right."""
        found = self.separate(labels, rows)
        if not isinstance(found, LinearSign) or self._originals is None:
            return found
        values, errors = self._originals
        rows = rows[~self.void[rows]]
        signed = values[rows] * labels[rows, None]
        smooth = signed @ self._smooth_basis
        if not np.isfinite(smooth).all():
            return found
        coefficients = self._smooth_basis @ widest_margin(smooth / (lengths(smooth).max() + 1e-150))[0]
        coefficients /= np.abs(coefficients).max()
        is_right = signed @ coefficients > errors[rows] @ np.abs(coefficients) + TINY
        return self._member(coefficients.tolist()) if is_right.all() else found

    @cached_property
    def _smooth_basis(self) -> np.ndarray:
        return smooth_basis(self.features, self.columns, self.points)

    def separate(self, labels: np.ndarray, rows: np.ndarray) -> Classifier | np.ndarray:
        """Return a member that gives some rows their labels of ±1, or else an obstruction among them."""
        void = self.void[rows]
        if void.any():
            if (labels[rows[void]] > 0).any():
                return rows[void & (labels[rows] > 0)][:1]
            rows = rows[~void]
        signs = labels[rows]
        if signs.max(initial=-1) < 0:
            return Constant(False)
        signed, slack = self.directions[rows] * signs[:, None], self.slack[rows]
        normal, support = widest_margin(signed)
        if (signed @ normal > slack @ np.abs(normal)).all():
            coefficients = self._basis @ normal
            return self._member((coefficients / np.abs(coefficients).max()).tolist())
        if (signs[support] > 0).any() and _surround_origin(signed[support], slack[support]):
            return rows[support]
        return self._separate_exactly(labels, rows, np.union1d(rows[support], rows[signs.argmax()]))

    def _separate_exactly(
        self, labels: np.ndarray, rows: np.ndarray, working: np.ndarray
    ) -> Classifier | np.ndarray:
        """Solve a few rows in integers, add some that the answer gets wrong, and repeat."""
        while True:
            signs = labels[working].tolist()
            signed = [[sign * each for each in whole] for sign, whole in zip(signs, self.whole(working))]
            normal, conflict = solve_inequalities(signed, [sign > 0 for sign in signs])
            self._exact_effort += solving_cost(signed) + 3e-8 * len(rows) * self.dimension
            if normal is None:
                return np.sort(working[conflict])
            largest = max(map(abs, normal))
            member = self._member([Fraction(each, largest) for each in normal])
            wrong = rows[member.contains(self.points[rows]) != (labels[rows] > 0)]
            if len(wrong) == 0:
                return member
            working = np.concatenate([working, wrong[:: 1 + len(wrong) // (2 * self.dimension + 2)]])

    def _member(self, coefficients: Sequence[float | Fraction]) -> LinearSign:
        chosen = dict(zip(self.columns, coefficients))
        return LinearSign(
            self.features, tuple(chosen.get(each, 0.0) for each in range(len(self.features.names)))
        )


def separation_cost(dimension: int, n: int) -> float:
    return 6e-5 + 4e-7 * dimension**2 + 4e-9 * dimension * (dimension * min(n, MOST_AT_ONCE) + 6 * n)


@np.errstate(all="ignore")
def _surround_origin(signed: np.ndarray, slack: np.ndarray) -> bool:
    """Prove that the origin is strictly inside a simplex, however its corners move within their slack.

    Let X be the computed inverse of the true M, and let the rows of |I − XM| add up to gᵢ < 1/2. Then the
    solution of Mλ = e differs from Xe by at most 2gᵢ‖Xe‖ in each entry.
    """
    count, dimension = signed.shape
    if count != dimension + 1:
        return False
    system = np.ones((count, count))
    system[:-1] = signed.T
    try:
        inverse = np.linalg.inv(system)
    except np.linalg.LinAlgError:
        return False
    doubts = np.append(slack.sum(axis=0), 0) + count * sum_error(count)  # in each row of the system
    gap = np.abs(inverse @ system - np.eye(count)).sum(axis=1) + np.abs(inverse) @ doubts
    shares = inverse[:, -1]
    return bool(gap.max() < 0.25 and (shares > 4 * gap * np.abs(shares).max()).all())
