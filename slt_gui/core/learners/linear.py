"""Weighted sums of features, and the classifier that takes a real prediction's sign."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Protocol, cast

import numpy as np

from slt_gui.core.certainty import counted
from slt_gui.core.classes.linear.member import MOST_TERMS_WRITTEN, FeatureMap, LinearSign
from slt_gui.core.classes.linear.monomials import Monomials, product_name
from slt_gui.core.geometry.clipping import cut_ring
from slt_gui.core.hypotheses import Classifier, Predictor, Regressor
from slt_gui.core.numerals import Numeral, Rounding, numeral, weighted_sum
from slt_gui.core.picture import Box, Picture
from slt_gui.core.printed_rules import PrintedRule
from slt_gui.core.sample import plain_axis_names
from slt_gui.core.tasks import Task

_MOST_POWERS_WRITTEN = 5


class Basis(Protocol):
    @property
    def coordinates(self) -> int: ...

    @property
    def names(self) -> Sequence[str]: ...

    def evaluate(self, points: np.ndarray) -> np.ndarray: ...


@dataclass(frozen=True, eq=False)
class ScaledMonomials:
    """The products of 1 to `degree` coordinates, each taken as (x − centre) / scale."""

    coordinates: int
    degree: int = 1
    centre: float | np.ndarray = 0.0
    scale: float | np.ndarray = 1.0

    @property
    def names(self) -> list[str]:
        centres, scales = self.shifts
        axes = [
            axis
            if (centre, scale) == (0, 1)
            else f"(({weighted_sum([(Fraction(1), axis), (-centre, '1')])})/{scale})"
            for axis, centre, scale in zip(plain_axis_names(self.coordinates), centres, scales)
        ]
        return [product_name(axes, term, "·") for term in monomial_terms(self.coordinates, self.degree)]

    @property
    def shifts(self) -> tuple[list[Numeral], list[Numeral]]:
        """The centre and the scale of each coordinate."""
        centres, scales = (np.resize(each, self.coordinates).tolist() for each in (self.centre, self.scale))
        return list(map(numeral, centres)), list(map(numeral, scales))

    @property
    def is_safe_to_expand(self) -> bool:
        """Far from 0, or at a high degree, plain powers have huge coefficients that nearly cancel."""
        is_near = np.abs(self.centre) <= 2 * np.abs(self.scale)
        is_moderate = np.abs(np.log10(np.abs(self.scale))) < 6
        is_short = len(monomial_terms(self.coordinates, self.degree)) <= _MOST_POWERS_WRITTEN
        return self.degree <= 1 or bool(is_short and np.all(is_near & is_moderate))

    def expanded(self, coefficients: Sequence[Fraction]) -> list[Fraction]:
        """Return the same polynomial's coefficients in the unscaled coordinates. The constant comes first."""
        centres, scales = self.shifts
        terms = ((), *monomial_terms(self.coordinates, self.degree))
        plain = dict.fromkeys(terms, Fraction(0))
        for coefficient, term in zip(coefficients, terms):
            for are_kept in itertools.product((True, False), repeat=len(term)):  # x or −centre, from each
                factors = (
                    (1 if kept else -centres[axis]) / scales[axis] for axis, kept in zip(term, are_kept)
                )
                plain[tuple(itertools.compress(term, are_kept))] += coefficient * math.prod(factors)
        return list(plain.values())

    def evaluate(self, points: np.ndarray) -> np.ndarray:
        scaled = (points - self.centre) / self.scale
        if self.degree == 1:
            return scaled
        if self.coordinates == 1:
            return np.multiply.accumulate(scaled.repeat(self.degree, axis=1), axis=1)
        columns: dict[tuple[int, ...], np.ndarray] = {(): np.ones(len(points))}
        for term in monomial_terms(self.coordinates, self.degree):
            columns[term] = columns[term[:-1]] * scaled[:, term[-1]]
        return np.column_stack(list(columns.values()))[:, 1:]


@cache
def monomial_terms(coordinates: int, degree: int) -> tuple[tuple[int, ...], ...]:
    by_degree = (itertools.combinations_with_replacement(range(coordinates), d + 1) for d in range(degree))
    return tuple(itertools.chain.from_iterable(by_degree))


@dataclass(frozen=True, eq=False, repr=False)
class LinearModel(Regressor):
    basis: Basis
    weights: np.ndarray
    intercept: float = 0.0

    @property
    def coordinates(self) -> int:
        return self.basis.coordinates

    def _predict(self, points: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):  # far outside the data, high powers overflow
            return self.basis.evaluate(points) @ self.weights + self.intercept

    def outline(self, box: Box) -> Picture | None:
        return self._traced(box) if isinstance(self.basis, ScaledMonomials) else None

    def affine(self) -> tuple[np.ndarray, float] | None:
        """Return the slopes and the intercept in the points' own coordinates, for a line or a plane."""
        if not isinstance(self.basis, ScaledMonomials) or self.basis.degree > 1:
            return None
        slopes = self.weights / self.basis.scale if self.basis.degree else np.zeros(self.coordinates)
        return slopes, self.intercept - float((slopes * self.basis.centre).sum())

    def write_rule(self, rounded: Rounding) -> PrintedRule:
        if not self._is_finite:
            return super().write_rule(rounded)
        weights, intercept = list(map(numeral, self.weights.tolist())), Fraction(numeral(self.intercept))
        basis = self.basis
        if isinstance(basis, ScaledMonomials) and basis.is_safe_to_expand:
            intercept, *weights = map(Numeral, basis.expanded([intercept, *weights]))
            basis = ScaledMonomials(basis.coordinates, basis.degree)
        # The model is in floats, so 17 digits are all that it has.
        *weights, intercept = map(Rounding(17) if rounded.is_exact else rounded, [*weights, intercept])
        text = weighted_sum([*zip(weights, basis.names), (intercept, "1")])
        return PrintedRule(text, LinearModel(basis, np.array(weights, dtype=float), float(intercept)))

    def words_for_rule(self) -> str | None:
        if isinstance(self.basis, ScaledMonomials) and self.basis.degree > 1:
            is_short = len(self.weights) <= _MOST_POWERS_WRITTEN and self._is_finite
            return None if is_short else f"a polynomial of degree {self.basis.degree}"
        count = len(self.weights)
        is_written = count <= MOST_TERMS_WRITTEN and self._is_finite
        return None if is_written else f"a weighted sum of {counted(count, 'feature')}"

    @property
    def _is_finite(self) -> bool:
        return bool(np.isfinite([*self.weights, self.intercept]).all())

    def to_json(self) -> dict[str, object]:
        return super().to_json() | {"basis": list(self.basis.names)}

    def exact_sign(self) -> LinearSign | None:
        """Return its sign as a classifier in exact arithmetic, if it is affine or has typed features."""
        if not self._is_finite:
            return None
        coefficients = list(map(numeral, self.weights.tolist()))
        features = cast(FeatureMap, self.basis)
        if isinstance(self.basis, ScaledMonomials):
            if self.basis.degree > 1:
                return None
            features = Monomials(self.basis.degree, (0.0,) * self.coordinates)
            coefficients.insert(0, numeral(self.intercept))
        largest = max(map(abs, coefficients)) or 1
        return LinearSign(features, tuple(each / largest for each in coefficients))


@dataclass(frozen=True, eq=False, repr=False)
class SignOf(Classifier):
    """+1 where a real prediction is above 0."""

    model: Regressor

    @property
    def coordinates(self) -> int:
        return self.model.coordinates

    def score(self, points: np.ndarray) -> np.ndarray:
        return self.model.predict_canonical(points)

    def contains(self, points: np.ndarray) -> np.ndarray:
        return self.score(points) > 0

    def outline(self, box: Box) -> Picture | None:
        is_line = isinstance(self.model, LinearModel) and self.model.affine() is not None
        if not is_line or self.coordinates > 2 or box.log_x:
            return None
        if not np.isfinite(scores := self.score(box.ring)).all():  # a descent may diverge
            return None
        return Picture((cut_ring(box.ring, scores),) if (scores > 0).any() else ())

    def write_rule(self, rounded: Rounding) -> PrintedRule:
        value = self.model.write_rule(rounded)
        exact = value.stated.exact_sign() if isinstance(value.stated, LinearModel) else None
        return PrintedRule(f"{value.text} > 0", exact or SignOf(value.stated))

    def words_for_rule(self) -> str | None:
        return self.model.words_for_rule() and f"{self.model.describe()} > 0"


def predictor_for(task: Task, model: Regressor) -> Predictor:
    """Return a real-valued model as it is for regression, and its sign for classification."""
    return model if task is model.task else SignOf(model)
