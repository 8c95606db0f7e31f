"""Symmetrisation: a ghost sample stands in for the true risk, and then only coins are left to be random."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from slt_gui.core import diagram
from slt_gui.core.bounds.rounding import rounded_up
from slt_gui.core.diagram import Annotation, Cell, Cells, Handle, Note, Outline, Plane, Plot, Stage
from slt_gui.core.parameters import Integer, Real, Span, parameter
from slt_gui.core.picture import Box
from slt_gui.core.proofs import ghost_samples as model
from slt_gui.core.proofs.base import Proof, Steps, a_seed
from slt_gui.core.proofs.hoeffding import bar_width, binomial
from slt_gui.core.proofs.wording import DELTA, crossing, signed, three_digits
from slt_gui.core.report import Axis, Bars, BoundName, Chart, Line, Rule

_TOSSES = 24
_VC = BoundName("vc")
_STRIPS = (1.3, 1.13)  # the heights of the sample and the ghost, above the curves of their errors
_INKS: tuple[diagram.Ink, diagram.Ink] = ("training-error", "test-error")


@dataclass(frozen=True)
class Symmetrisation(Proof):
    name = "symmetrisation"
    title = "Symmetrisation"
    claim = "An infinite class needs a union bound only over its labelings of 2n points."
    formula = r"P\left(\sup_h |R(h) - r(h)| > \varepsilon\right) \le 4\,\Pi(2n)\,e^{-n\varepsilon^2/8}"
    conditions = (
        "A class that is fixed before the n i.i.d. points are drawn. If nε² < 2, the bound exceeds 1."
    )
    # Each of these bounds starts from a ghost sample, and differs in how it bounds the swaps.
    explains = (
        *("ghost sample", "textbook VC bound", "hypergeometric bound", "vc", "vc-dimension", "vc-annealed"),
        *("relative-deviation", "parrondo", "devroye", "realizable", "hypergeometric"),
        *("pac-vc", "pac-vc-sum"),
    )

    n: int = parameter(16, Integer(2, 30), "the points in the sample, and in its ghost", "Points n")
    epsilon: float = parameter(
        0.36, Real(0.05, 0.8), "the gap above which a sample is bad", "Gap ε", Span(0.05, 0.8, step=0.01)
    )
    toss: int = parameter(1, Integer(1, _TOSSES), "which toss of the n coins swaps the pairs", "Toss")
    offset: float = parameter(0.0, Real(-1, 1), "how far the threshold is from the one with the widest gap")
    seed: int = a_seed()

    def steps(self) -> Steps:
        return self._unlucky, self._ghost, self._twice, self._collapse, self._swap, self._union

    def controls_at(self, number: int) -> tuple[str, ...]:
        special = {4: ("n", "seed"), 5: ("n", "epsilon", "toss")}
        return special.get(number, ("n", "epsilon", "seed"))

    def dragged(self, handle: Handle, x: float, y: float) -> Self:
        return super().dragged(handle, min(max(x, 0), 1) - model.unlucky_pairs(self.n, self.seed)[1], y)

    @property
    def _pairs(self) -> model.Pairs:
        return model.unlucky_pairs(self.n, self.seed)[0]

    @property
    def _threshold(self) -> float:
        return min(max(model.unlucky_pairs(self.n, self.seed)[1] + self.offset, 0), 1)

    @property
    def _heads(self) -> np.ndarray:
        """Whether each toss swaps each pair."""
        return np.random.default_rng([self.seed, 1]).random((self.n, _TOSSES)).T < 0.5

    @property
    def _values(self) -> dict[str, float]:
        training, ghost = self._pairs.mistakes(self._threshold).mean(axis=1).tolist()
        return {
            "true_risk": float(model.true_risk(np.array(self._threshold))),
            "training_error": training,
            "ghost_error": ghost,
            "labelings": len(self._pairs.thresholds),
            "far": model.chance_of_far(self._pairs.leans(self._threshold), self.epsilon),
            "bound": float(model.failure_bound(self.n, self.epsilon)),
        }

    def _unlucky(self) -> Stage:
        values = self._values
        gap = abs(values["true_risk"] - values["training_error"])
        sentence = (
            f"This is the unluckiest of {model.TRIED:,} samples. At the marked threshold, R and r are "
            f"{gap:.3f} apart, which is {'more' if gap > self.epsilon else 'no more'} than ε. How rarely "
            "does some threshold have a gap above ε? There are infinitely many thresholds, so a union bound "
            "over them says nothing."
        )
        return Stage("Infinitely many hypotheses", sentence, (self._thresholds(ghost=False),), values)

    def _ghost(self) -> Stage:
        values, half = self._values, self.epsilon / 2
        risk, shares = values["true_risk"], np.arange(self.n + 1) / self.n
        chances = binomial(self.n, np.arange(self.n + 1), risk)
        is_near = model.is_near(risk, self.n, self.epsilon)
        sentence = (
            "Draw n more points: a ghost sample, on which this threshold has the error r′. The mean of "
            "(r′ − R)² is R(1 − R)/n ≤ 1/(4n). So r′ misses R by over ε/2 with chance at most 1/(nε²), or "
            "that mean would be larger. If nε² ≥ 2, then r′ is within ε/2 of R at least half the time."
        )
        top, width, near = 1.3 * chances.max(), bar_width(self.n), float(chances[is_near].sum())
        chart = Chart(
            "Where the ghost's error falls",
            Axis("ghost error r′", low=-width, high=1 + width),
            Axis("chance", low=0, high=top),
            (
                Bars("", shares[~is_near], chances[~is_near], width, concept="test-error", faint=True),
                Bars("", shares[is_near], chances[is_near], width, concept="test-error"),
                Rule("R", risk, vertical=True, concept="true-risk"),
                Rule("r", values["training_error"], vertical=True, concept="training-error"),
            ),
            f"It is within ε/2 of R with chance {three_digits(near)}. The argument is called Chebyshev's "
            f"inequality. Here nε² is {self.n * self.epsilon**2:.4g}.",
        )
        band = diagram.Shape(Box(risk - half, risk + half, 0, top).ring, "true-risk", fill=0.1, stroke=None)
        is_bad = abs(risk - values["training_error"]) > self.epsilon
        remark = f"The arrow runs from r to r′. The gap |R − r| is {'above' if is_bad else 'not above'} ε."
        panes = (replace(self._thresholds(), caption=remark), Plot(chart, (band,), weight=0.7))
        return Stage("A ghost stands in for R", sentence, panes, values | {"near": near})

    def _twice(self) -> Stage:
        sentence = (
            "Call a sample bad if some gap is above ε. If that threshold's r′ then falls within ε/2 of R, "
            "it is over ε/2 from r: the ghost exposes it. If nε² ≥ 2, at least half of the ghosts do. "
            "Then P(bad) ≤ 2·P(r and r′ are over ε/2 apart somewhere)."
        )
        panes = (self._thresholds(), _exposed_half())
        return Stage("The ghost exposes half", sentence, panes, self._values)

    def _collapse(self) -> Stage:
        pairs, count = self._pairs, len(self._pairs.thresholds)
        sentence = (
            f"R is gone, and r and r′ depend only on the labels that a hypothesis gives these {2 * self.n} "
            "points. Thresholds in one stripe give the same labels. So infinitely many hypotheses collapse "
            f"to {count} labelings: for any class, to at most Π(2n)."
        )
        ascending = np.sort(pairs.x, axis=None)
        row = int(np.searchsorted(ascending, self._threshold))
        table = Cells(
            ascending >= pairs.thresholds[:, None],
            {0: Cell("negative", opacity=0.45, name="−1"), 1: Cell("positive", opacity=0.6, name="+1")},
            f"{count} labelings",
            rows_name="stripes, from the left",
            columns_name=f"the {2 * self.n} points, from the left",
            outlines=(Outline(range(row, row + 1), range(2 * self.n), "ink"),),
            weight=0.7,
        )
        return Stage(
            "Only the labelings matter", sentence, (self._thresholds(stripes=True), table), self._values
        )

    def _swap(self) -> Stage:
        pairs, heads, values = self._pairs, self._heads[self.toss - 1], self._values
        sentence = (
            "Pair each point with a ghost, and swap a pair on heads. The two were drawn alike and "
            "independently, so either order is as likely: no chance changes. Hold the points and one "
            "labeling still. Then r′ − r is a mean of n independent terms, each 0 or a fair ±1."
        )
        totals, chances = np.arange(-self.n, self.n + 1), model.swap_chances(pairs.leans(self._threshold))
        is_far = model.is_far(totals, self.n, self.epsilon)
        width, top = 1.75 * bar_width(self.n), 1.25 * chances.max()
        chart = Chart(
            "Over all tosses",
            Axis("r′ − r", low=-1 - width / 2, high=1 + width / 2),
            Axis("chance", low=0, high=top),
            (
                Bars("", totals[~is_far] / self.n, chances[~is_far], width, concept="exact", faint=True),
                Bars("", totals[is_far] / self.n, chances[is_far], width, concept="selected"),
                *(Rule("", side * self.epsilon / 2, vertical=True, concept="selected") for side in (-1, 1)),
            ),
            f"It is more than ε/2 from 0 with chance {three_digits(values['far'])}.",
        )
        swapped = pairs.swapped(heads)
        drawn, tossed = (int(each.leans(self._threshold).sum()) for each in (pairs, swapped))
        places = [(total / self.n, chances[self.n + total]) for total in (drawn, tossed)]
        marks = (
            *self._rows(pairs, np.zeros(self.n, bool), 7.5, "As drawn"),
            *(
                Note((at, 4.7), "TH"[head], "accent" if head else "muted", "on", head)
                for at, head in enumerate(heads.tolist())
            ),
            Note((-0.5, 4.7), "coin", "accent", "left"),
            *self._rows(swapped, heads, 2.5, "Swapped"),
        )
        caption = "Mistakes are shaded. A term is + if only the ghost is wrong, − if only the sample."
        box = Box(-0.5 - 0.2 * self.n, self.n - 0.4, 0.1, 9.1)
        plane = Plane(box, marks, caption=caption, keeps_shape=False, border=None)
        plot = Plot(chart, (diagram.Points(places, names=("as drawn", f"toss {self.toss}")),), weight=0.7)
        return Stage("Swap pairs by coin", sentence, (plane, plot), values)

    def _union(self) -> Stage:
        sizes = np.arange(1, int(200 / self.epsilon**2))
        enough = int(sizes[np.argmax(model.failure_bound(sizes, self.epsilon) <= DELTA)])
        sentence = (
            "By Hoeffding, the coins put one labeling's r′ − r beyond ±ε/2 with chance at most "
            "2·exp(−nε²/8), whatever the points are. The union bound multiplies that by Π(2n), and the ghost "
            f"costs a factor 2. For thresholds, the result is below δ = {DELTA} from n = {enough:,}."
        )
        totals = np.where(self._heads, -1, 1) @ self._pairs.leans(self._pairs.thresholds).T
        is_far = model.is_far(totals, self.n, self.epsilon)
        table = Cells(
            np.column_stack([is_far, 2 * is_far.any(axis=1)]),
            {0: Cell(), 1: Cell("selected", name="|r′ − r| > ε/2"), 2: Cell("exact", name="for any")},
            column_heads=("",) * is_far.shape[1] + ("any",),
            rows_name="tosses",
            columns_name=f"{is_far.shape[1]} labelings",
            gaps=(is_far.shape[1],),
            caption=f"At n = {self.n} the bound is {rounded_up(self._values['bound'])}.",
        )
        shown = np.linspace(1, 1.3 * enough, 200)
        bounds = model.failure_bound(shown, self.epsilon)
        chart = Chart(
            "The exponential beats Π(2n) = 2n + 1",
            Axis("sample size n", low=0, high=shown[-1]),
            Axis("bound on the chance", log=True, low=0.001, high=3 * bounds.max()),
            (Line("", shown, bounds, concept=_VC), Rule("above 1 says nothing", 1)),
        )
        values = self._values | {"enough": enough}
        return Stage(
            "A union over the labelings", sentence, (table, Plot(chart, crossing(enough, _VC))), values
        )

    def _rows(self, pairs: model.Pairs, heads: np.ndarray, top: float, title: str) -> list[Annotation]:
        """Return the pairs in a row, over their terms. A point that was drawn as a ghost stays hollow."""
        places = np.stack(np.meshgrid(np.arange(self.n), (top, top - 1)), axis=-1)
        leans, was_ghost = pairs.leans(self._threshold), np.array([heads, ~heads])
        title = f"{title}: r′ − r = {signed(leans.sum())}/{self.n}"
        return [
            *(
                diagram.Shape(Box(x - 0.46, x + 0.46, y - 0.46, y + 0.46).ring, "bad", fill=0.25, stroke=None)
                for x, y in places[pairs.mistakes(self._threshold)]
            ),
            *(
                diagram.Segments([((at, top), (at, top - 1))], "accent", width=2)
                for at in np.flatnonzero(heads).tolist()
            ),
            *(
                diagram.Points(places[among], pairs.labels[among], hollow=hollow, size=min(1, 20 / self.n))
                for among, hollow in ((~was_ghost, False), (was_ghost, True))
            ),
            Note(((self.n - 1) / 2, top + 1.1), title, side="on", bold=True),
            *(
                Note((at, top - 1.9), "−0+"[lean + 1], "ink" if lean else "muted", "on")
                for at, lean in enumerate(leans)
            ),
            Note((-0.5, top), "sample", _INKS[0], "left"),
            Note((-0.5, top - 1), "ghost", _INKS[1], "left"),
            Note((-0.5, top - 1.9), "term", "muted", "left"),
        ]

    def _thresholds(self, ghost: bool = True, stripes: bool = False) -> Plane:
        """Return the points on a line, above their errors against the threshold, on one axis."""
        pairs, threshold, top = self._pairs, self._threshold, _STRIPS[0] + 0.1
        edges, marks = pairs.edges, list[Annotation]()
        if stripes:
            boxes = (Box(left, right, 0, top) for left, right in zip(edges[::2], edges[1::2]))
            marks += [diagram.Shape(box.ring, "muted", fill=0.13, stroke=None) for box in boxes]
        marks += [*_axes(), diagram.Segments([((threshold, 0), (threshold, top))], "accent", "dashed")]
        if not stripes:
            corners = np.array([0, model.CUT, 1])
            marks += _curve(corners, model.true_risk(corners), "R", "true-risk")
        errors, mistakes = pairs.mistakes(pairs.thresholds).mean(axis=2), pairs.mistakes(threshold)
        for row in range(1 + ghost):
            places = np.column_stack([pairs.x[row], np.full(self.n, _STRIPS[row])])
            marks += [
                *_curve(edges.repeat(2)[1:-1], errors[:, row].repeat(2), ("r", "r′")[row], _INKS[row]),
                diagram.Points(places, pairs.labels[row], hollow=bool(row), size=0.85),
                Note((0, _STRIPS[row]), ("sample", "ghost")[row], _INKS[row], "left"),
            ]
        other = mistakes[1].mean() if ghost else self._values["true_risk"]
        marks += [
            diagram.Arrow((threshold, mistakes[0].mean()), (threshold, other), ink="selected", heads=2),
            Handle((threshold, 0), "the threshold", x_setting="offset"),
        ]
        return Plane(Box(-0.17, 1.09, -0.16, top), tuple(marks), keeps_shape=False, border=None)


def _exposed_half() -> Plane:
    marks = (
        diagram.Shape(Box(0, 0.5, 0, 1).ring, "bad", fill=0.1),
        diagram.Shape(Box(0, 0.7, 0, 0.6).ring, "test-error", fill=0.2),
        Note((0.25, 0.8), "bad", "bad", "on", bold=True),
        Note((0.35, 0.3), "r and r′ apart", side="on", bold=True),
        Note((0.5, 0), "samples →", "muted", "below"),
        Note((0, 0.5), "ghosts", "muted", "left"),
        diagram.Shape(Box(0, 1, 0, 1).ring, "muted", fill=0),
    )
    caption = "A sketch, with area for chance. The lower block covers at least half of the bad column."
    return Plane(Box(-0.25, 1.02, -0.12, 1.02), marks, "All draws of both", caption, border=None, weight=0.7)


def _axes() -> list[Annotation]:
    return [
        diagram.Segments([((0, 0), (1, 0)), ((0, 0), (0, 1))]),
        diagram.Segments([((0, level), (1, level)) for level in (0.5, 1)], opacity=0.2),
        *(Note((0, level), f"{level:g}", "muted", "left") for level in (0, 0.5, 1)),
        Note((0.5, 0), "threshold: +1 to its right", "muted", "below"),
    ]


def _curve(xs: np.ndarray, ys: np.ndarray, name: str, ink: diagram.Ink) -> list[Annotation]:
    corners = np.column_stack([xs, ys])
    line = diagram.Segments(np.stack([corners[:-1], corners[1:]], axis=1), ink, width=2)
    return [line, Note((xs[-1], ys[-1]), name, ink, "right", bold=True)]
