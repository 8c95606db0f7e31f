"""The features of some points as vectors, and the exact test of whether a hyperplane gives a labeling.

The vectors are first whitened, so that neither units nor offsets matter. Non-negative least squares then
finds the point of the signed vectors' hull that is nearest to the origin. Either that is the normal of the
widest margin, or it is the origin, and the few vectors that give it are an obstruction. Floats only propose:
a witness is accepted by an error bound, an obstruction by a bound on the inverse of its matrix, and whatever
is left in doubt goes to the simplex method in integers. A decision takes about 0.1 ms on a dozen points.

Reference: Lawson and Hanson, *Solving Least Squares Problems*, chapter 23.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from slt_gui.core.classes.linear.integers import reduced_echelon, solve_inequalities
from slt_gui.core.classes.linear.member import TINY, FeatureMap, LinearSign, sum_error, whole_rows
from slt_gui.core.hypotheses import Classifier, Constant

_RIDGE = 1e-9
_MOST_WHITENED = 4000
_MOST_AT_ONCE = 1500  # more rows than this are solved through a working set
_MOST_EXACT_STEPS = 2e6  # in finding which features are redundant


class Vectors:
    """`directions` holds a unit vector for each point, and `slack` bounds the error of each entry.

    Their basis spans the chosen `columns` of the features. A *void* point has the zero vector, and is always −1.
    """

    @np.errstate(all="ignore")
    def __init__(
        self, features: FeatureMap, points: np.ndarray, columns: Sequence[int] | None = None
    ) -> None:
        self.features, self.points = features, points
        self.columns = list(range(len(features.names)) if columns is None else columns)
        self._whole: dict[int, list[int]] = {}
        values, errors = self._floats()
        self._basis = _whitening(values)
        directions = values @ self._basis
        slack = (2 * errors + sum_error(self.dimension) * np.abs(values)) @ np.abs(self._basis)
        lengths = np.sqrt(np.einsum("ij,ij->i", directions, directions))[:, None] + 1e-150
        self.directions, self.slack = directions / lengths, slack / lengths + 1e-100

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
    def independent(self) -> "Vectors":
        """The same points, without the features that others determine on them, where that is cheap to prove."""
        n = len(self.points)
        if n >= self.dimension:
            least = np.linalg.eigvalsh(self.directions.T @ self.directions)[0]
            if least > 1e-9 * n + 4 * np.square(self.slack).sum():
                return self
        if n * self.dimension * min(n, self.dimension) > _MOST_EXACT_STEPS:
            return self
        kept = reduced_echelon(self.whole(np.arange(n)))[1]
        return Vectors(self.features, self.points, [self.columns[each] for each in kept or [0]])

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
        normal, support = _widest_margin(signed)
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
    return 6e-5 + 4e-7 * dimension**2 + 4e-9 * dimension * (dimension * min(n, _MOST_AT_ONCE) + 6 * n)


def _whitening(values: np.ndarray) -> np.ndarray:
    """Return a basis in which the columns are about orthonormal. It is triangular, so surely invertible."""
    scales = np.abs(values).max(axis=0, initial=1e-150)
    thinned = values[:: 1 + len(values) // _MOST_WHITENED] / scales
    triangle = np.linalg.qr(np.concatenate([thinned, _RIDGE * np.eye(len(scales))]), mode="r")
    return np.triu(np.linalg.inv(triangle)) / scales[:, None]


def _widest_margin(signed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return, in floats, the point of the rows' hull that is nearest to the origin, and the rows that give it."""
    if len(signed) <= _MOST_AT_ONCE:
        return _nearest_to_origin(signed)
    working = np.arange(0, len(signed), len(signed) // 300)
    for _ in range(50):
        normal, support = _nearest_to_origin(signed[working])
        support, margins = working[support], signed @ normal
        inside = np.flatnonzero(margins < 0.999 * (normal @ normal))
        if len(inside) == 0 or len(support) > len(normal) or normal @ normal < 1e-24:
            break
        if len(inside) > 200:
            inside = inside[np.argpartition(margins[inside], 200)[:200]]
        working = np.union1d(working, inside)
    return normal, support


def _nearest_to_origin(signed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    from scipy.optimize import nnls

    count, dimension = signed.shape
    system, wanted = np.ones((dimension + 1, count)), np.zeros(dimension + 1)
    system[:-1], wanted[-1] = signed.T, 1
    try:
        shares, distance = nnls(system, wanted, maxiter=100 * (dimension + 2))
    except (RuntimeError, np.linalg.LinAlgError):
        return np.zeros(dimension), np.arange(1)
    support = np.flatnonzero(shares)
    normal = shares @ signed / shares.sum()
    if distance < 1e-5 and len(support) <= dimension:  # so short a sum has lost its digits: solve for it
        normal = np.linalg.lstsq(signed[support], np.ones(len(support)))[0]
        normal /= normal @ normal + 1e-100
    return normal, support


@np.errstate(all="ignore")
def _surround_origin(signed: np.ndarray, slack: np.ndarray) -> bool:
    """Prove that the origin is strictly inside a simplex, however its corners move within their slack.

    With X the computed inverse of the true M and ‖I − XM‖ ≤ g < 1/2, a solution of Mλ = e is within 2g‖Xe‖ of Xe.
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
    doubt = np.abs(inverse).sum(axis=1).max() * count * (slack.max() + sum_error(count))
    gap = np.abs(inverse @ system - np.eye(count)).sum(axis=1).max() + doubt
    shares = inverse[:, -1]
    return bool(gap < 0.25 and shares.min() > 4 * gap * np.abs(shares).max())
