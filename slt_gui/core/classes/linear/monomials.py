"""The monomials up to some degree, as features.

They may be taken about any centre without changing their span, and one near the points keeps floats useful
on data that lies far from the origin.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement

import numpy as np

from slt_gui.core.certainty import superscript
from slt_gui.core.classes.linear.member import TINY, sum_error
from slt_gui.core.decimals import as_fraction, as_text
from slt_gui.core.expressions.reals import Signs
from slt_gui.core.geometry.predicates import ROUNDOFF
from slt_gui.core.sample import plain_axis_names

_FAR = 100  # lines and conics stay centred at the origin while the data is within this many spreads of it


@dataclass(frozen=True)
class Monomials:
    degree: int
    centre: tuple[float, ...]

    is_rational = True

    @staticmethod
    def suiting(points: np.ndarray, degree: int) -> "Monomials":
        """Return the monomials about a centre near the points that has few digits."""
        centre = []
        for column in points.T:
            low, high = (float(column.min()), float(column.max())) if len(column) else (0.0, 0.0)
            middle, spread = (low + high) / 2, high - low
            if degree <= 2 and abs(middle) <= _FAR * (spread or 1):
                middle = 0.0
            elif spread:
                middle = round(middle, 1 - math.floor(math.log10(spread)))
            centre.append(float(as_text(middle)))
        return Monomials(degree, tuple(centre))

    @property
    def coordinates(self) -> int:
        return len(self.centre)

    @property
    def precise_cost(self) -> float:
        return 4e-6 * (self.coordinates + len(self.names))

    @cached_property
    def names(self) -> tuple[str, ...]:
        axes = plain_axis_names(self.coordinates)
        factors = [
            f"({axis} {'−' if at > 0 else '+'} {as_text(abs(at))})" if at else axis
            for axis, at in zip(axes, self.centre)
        ]

        return tuple(product_name(factors, term) or "1" for term in _terms(self.coordinates, self.degree))

    def evaluate(self, points: np.ndarray) -> np.ndarray:
        return self._products(points - self.centre)

    def with_error(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        offsets = points - self.centre
        values = self._products(offsets)
        widened = np.abs(offsets) + 4 * ROUNDOFF * (np.abs(points) + np.abs(self.centre)) + TINY
        return values, self._products(widened) * (1 + sum_error(self.degree)) - np.abs(values) + TINY

    def precisely(self, points: np.ndarray, signs: Signs) -> list[list[Fraction]]:
        centre = [as_fraction(each) for each in self.centre]
        offsets = [[as_fraction(value) - at for value, at in zip(point, centre)] for point in points.tolist()]
        return list(self._products(np.array(offsets, dtype=object).reshape(points.shape)).tolist())

    @np.errstate(all="ignore")
    def _products(self, offsets: np.ndarray) -> np.ndarray:
        terms, columns = _terms(self.coordinates, self.degree), np.ascontiguousarray(offsets.T)
        products = np.ones((len(terms), len(offsets)), dtype=offsets.dtype)
        for term, row in terms.items():
            if term:
                np.multiply(products[terms[term[:-1]]], columns[term[-1]], out=products[row])
        return products.T


@lru_cache
def _terms(coordinates: int, degree: int) -> dict[tuple[int, ...], int]:
    """Number the monomials, each written as the axes that it multiplies."""
    by_degree = (combinations_with_replacement(range(coordinates), size) for size in range(degree + 1))
    return {term: row for row, term in enumerate(term for terms in by_degree for term in terms)}


def product_name(factors: Sequence[str], term: tuple[int, ...], joint: str = "") -> str:
    """Write a product of the factors at some places, with a power for each that repeats."""
    powers = Counter(factors[place] for place in term)
    return joint.join(factor + superscript(power) * (power > 1) for factor, power in powers.items())
