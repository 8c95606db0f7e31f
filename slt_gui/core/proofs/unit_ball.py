"""The linear functions with ‖w‖ ≤ 1 have Rademacher complexity at most B/√n, in any dimension.

The best w for signs σ points along Σ σᵢxᵢ, a random walk whose mean squared length is Σ ‖xᵢ‖². All 2ⁿ
walks are computed, so the means are exact.

Reference: Mohri, Rostamizadeh and Talwalkar, Foundations of Machine Learning, 2nd edition, chapter 5.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slt_gui.core.bounds.rounding import rounded_up
from slt_gui.core.capacity.listing import from_codes
from slt_gui.core.diagram import Annotation, Arrow, Ink, Note, Plane, Points, Segments, Shape, Side, Stage
from slt_gui.core.picture import Box
from slt_gui.core.proofs.base import PointsProof, Steps, a_seed
from slt_gui.core.proofs.wording import three_digits
from slt_gui.core.sample import Sample

_EXAMPLE = Sample(
    np.array([(91, 23), (42, 78), (-31, 87), (-83, 36), (-68, -52), (-9, -81), (57, -64), (34, 19)]) / 100,
    [1] * 8,
)
_TURNS = np.linspace(0, math.tau, 72, endpoint=False)


@dataclass(frozen=True)
class UnitBall(PointsProof):
    name = "unit-ball"
    title = "Capacity without dimension"
    claim = "On n points within B of the origin, the scores w·x with ‖w‖ ≤ 1 have complexity at most B/√n."
    formula = r"\mathrm{Rad} = \mathrm{E}\,\|\sigma_1 x_1 + \cdots + \sigma_n x_n\| / n \le B/\sqrt{n}"
    conditions = "The dimension may be any, even infinite, as for a kernel's features."
    explains = ("support vector machine",)
    again = "Toss again"
    thumbnail = (3, 1)
    most_points = 10

    sample: Sample = _EXAMPLE
    seed: int = a_seed(3)

    def steps(self) -> Steps:
        return self._walk, self._best, self._cancel, self._conclude

    def controls_at(self, number: int) -> tuple[str, ...]:
        return ("seed",) if number <= 3 else ()

    @property
    def box(self) -> Box:
        return _square(1.2 * self._radius or 1)

    @property
    def _radius(self) -> float:
        return float(np.hypot(*self.places.T).max(initial=0))

    @property
    def _root_mean_square(self) -> float:
        return math.sqrt((self.places**2).sum())

    @cached_property
    def _signs(self) -> np.ndarray:
        return np.random.default_rng(self.seed).choice((-1, 1), len(self.places))

    @cached_property
    def _path(self) -> np.ndarray:
        return np.vstack([(0, 0), (self._signs[:, None] * self.places).cumsum(axis=0)])

    @cached_property
    def _ends(self) -> np.ndarray:
        n = len(self.places)
        return from_codes(np.arange(2**n), n) @ self.places

    def _walk(self) -> Stage:
        sentence = (
            "Toss a sign σ for each point. A rule w scores Σ σ·(w·x), which is w times one vector: Σ σx. "
            "To find that vector, lay the arrows end to end, and reverse those whose sign is −1."
        )
        return Stage("Signs make a walk", sentence, (self._points(), self._walks(*self._arrows())))

    def _best(self) -> Stage:
        (x, y), n = self._path[-1].tolist(), len(self.places)
        length = math.hypot(x, y)
        sentence = (
            "Among the w of length 1, the best one aims straight at the end of the walk, and scores its "
            f"distance from 0: here {three_digits(length)}. Divide by n, for {three_digits(length / n)}. Rad "
            "is the mean of that over all tosses."
        )
        marks = *self._arrows(), Arrow((0, 0), (x, y), three_digits(length), "accent")
        return Stage(
            "The best w follows it", sentence, (self._points(), self._walks(*marks)), {"length": length}
        )

    def _cancel(self) -> Stage:
        root, n = self._root_mean_square, len(self.places)
        sentence = (
            f"Here are the ends of all {2**n:,} walks. Square a distance: each cross term is as often "
            "negative as positive. So the mean square is Σ ‖x‖² ≤ nB², and the mean distance is at most its "
            f"root, {rounded_up(root)}."
        )
        marks = self._cloud(), *_circle(root, "√Σ‖x‖²", "upper-bound"), *self._arrows()
        return Stage("Cross terms cancel", sentence, (self._points(), self._walks(*marks)), {"root": root})

    def _conclude(self) -> Stage:
        n, distances = len(self.places), np.hypot(*self._ends.T)
        mean, bound = float(distances.mean()), self._radius / math.sqrt(n)
        sentence = (
            f"Divide by n: Rad = {three_digits(mean / n)} ≤ B/√n = {rounded_up(bound)}. No step counted "
            "coordinates. And if lines through 0 gave every labeling a margin γ, every walk would end nγ or "
            "more from 0. So nγ ≤ B√n: such lines shatter at most B²/γ² points with that margin."
        )
        inner = _circle(mean, "n·Rad", "rademacher-complexity", "below")
        circles = *_circle(n * bound, "B√n", "upper-bound"), *inner
        panes = self._points(signed=False), self._walks(self._cloud(), *circles)
        return Stage("No dimension appears", sentence, panes, {"rademacher": mean / n, "bound": bound})

    def _points(self, signed: bool = True) -> Plane:
        spokes = Segments(np.stack([np.zeros_like(self.places), self.places], axis=1))
        marks = (
            *_circle(self._radius, "B", "muted"),
            spokes,
            Points(self.places, self._signs if signed else None),
        )
        notes = ["A disc has σ = +1, and a triangle −1."] * signed
        notes += ["Only the two coordinates drawn are used."] * (self.sample.points.shape[1] > 2)
        return Plane(
            self.box, marks, "Your points, as arrows from 0", " ".join(notes), editable=True, weight=0.8
        )

    def _walks(self, *marks: Annotation) -> Plane:
        shown = self._ends if any(isinstance(each, Points) for each in marks) else self._path
        reach = max(float(np.abs(shown).max()), self._radius * math.sqrt(len(self.places)))
        origin = Points([(0, 0)]), Note((0, 0), "0", side="below")
        return Plane(_square(1.1 * reach or 1), (*marks, *origin), "Σ σx")

    def _arrows(self) -> list[Annotation]:
        places = [(x, y) for x, y in self._path.tolist()]
        legs = zip(places, places[1:], self._signs)
        return [Arrow(start, end, ink="positive" if sign > 0 else "negative") for start, end, sign in legs]

    def _cloud(self) -> Points:
        return Points(np.unique(self._ends.round(9), axis=0), ink="muted", size=0.45)


def _square(reach: float) -> Box:
    return Box(-reach, reach, -reach, reach)


def _circle(radius: float, name: str, ink: Ink, side: Side = "above") -> tuple[Annotation, ...]:
    ring = radius * np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
    return Shape(ring, ink, fill=0, stroke="dashed"), Note((0, radius), name, ink, side)
