"""Weighted sums of features, and the classifier that takes a real prediction's sign."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from slt_gui.core.hypotheses import Classifier, Regressor
from slt_gui.core.picture import Box, Picture
from slt_gui.core.sample import plain_axis_names

_MOST_TERMS_WRITTEN = 6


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
        axes = plain_axis_names(self.coordinates)
        return ["·".join(axes[axis] for axis in term) for term in _terms(self.coordinates, self.degree)]

    def evaluate(self, points: np.ndarray) -> np.ndarray:
        scaled = (points - self.centre) / self.scale
        if self.degree == 1:
            return scaled
        if self.coordinates == 1:
            return np.multiply.accumulate(scaled.repeat(self.degree, axis=1), axis=1)
        columns: dict[tuple[int, ...], np.ndarray] = {(): np.ones(len(points))}
        for term in _terms(self.coordinates, self.degree):
            columns[term] = columns[term[:-1]] * scaled[:, term[-1]]
        return np.column_stack(list(columns.values()))[:, 1:]


@cache
def _terms(coordinates: int, degree: int) -> tuple[tuple[int, ...], ...]:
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

    def describe(self) -> str:
        if isinstance(self.basis, ScaledMonomials) and self.basis.degree > 1:
            return f"a polynomial of degree {self.basis.degree}"
        if len(self.weights) > _MOST_TERMS_WRITTEN:
            return f"a weighted sum of {len(self.weights)} features"
        weights, intercept = self.affine() or (self.weights, self.intercept)
        terms = [f"{weight:.3g}·{_factor(name)}" for weight, name in zip(weights, self.basis.names)]
        if intercept or not terms:
            terms.append(f"{intercept:.3g}")
        return " + ".join(terms).replace("+ -", "− ").replace("-", "−")


def _factor(name: str) -> str:
    return name if name.isalnum() else f"({name})"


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

    def describe(self) -> str:
        return f"{self.model.describe()} > 0"
