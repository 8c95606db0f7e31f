"""Hoeffding's inequality, by Chernoff's method: P(R − r > ε) ≤ exp(−2nε²).

A fixed rule's mistakes are n coins, each of chance R. The step "R − r > ε" lies under exp(λn(R − r − ε)),
whose mean is a product over the coins. Each factor is at most exp(λ²/8 − λε), which is least at λ = 4ε.
The tail is the binomial's own, summed in O(n), with its threshold decided in fractions.
Reference: Hoeffding 1963, Theorems 1 and 2.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from slt_gui.core.bounds.rounding import rounded_up
from slt_gui.core.certainty import counted
from slt_gui.core.decimals import as_fraction
from slt_gui.core.diagram import (
    Annotation,
    Arrow,
    Cell,
    Cells,
    Handle,
    Plot,
    Points,
    Stage,
)
from slt_gui.core.parameters import Integer, Real, Span, parameter
from slt_gui.core.proofs.base import Proof, Steps, a_seed
from slt_gui.core.proofs.wording import three_digits
from slt_gui.core.report import Axis, Bars, Chart, Line, Mark, Rule

MOST_COINS = 200
_RUNS, _RUNS_SHOWN = 1000, 12
_MOST_STEEPNESS = 2.0
_LOG_FACTORIALS = np.r_[0, np.cumsum(np.log(np.arange(1, MOST_COINS + 1)))]


def binomial(n: ArrayLike, mistakes: ArrayLike, risk: float) -> np.ndarray:
    """Return the chance of just so many mistakes in n tosses, for 0 < risk < 1."""
    n, k = np.asarray(n), np.asarray(mistakes)
    ways = _LOG_FACTORIALS[n] - _LOG_FACTORIALS[k] - _LOG_FACTORIALS[n - k]
    return np.exp(ways + k * math.log(risk) + (n - k) * math.log1p(-risk))


def fewest_fair(n: int, risk: float, epsilon: float) -> int:
    """Return the fewest mistakes at which R − r ≤ ε. Any fewer are in the tail."""
    return max(math.ceil(n * (as_fraction(risk) - as_fraction(epsilon))), 0)


@lru_cache(maxsize=8)
def tails(risk: float, epsilon: float) -> np.ndarray:
    """Return P(R − r > ε) for each n from 0 to `MOST_COINS`."""
    above, below = (as_fraction(risk) - as_fraction(epsilon)).as_integer_ratio()
    limits = np.array([-(-n * above // below) for n in range(MOST_COINS + 1)])
    ns, mistakes = np.nonzero(np.arange(MOST_COINS + 1) < limits[:, None])
    return np.bincount(ns, binomial(ns, mistakes, risk), MOST_COINS + 1).astype(float)


def log_factor(steepness: ArrayLike, risk: float) -> np.ndarray:
    """Return ln E exp(λ(R − Z)) for one coin Z. Hoeffding's lemma says that it is at most λ²/8."""
    steepness = np.asarray(steepness)
    return steepness * risk + np.log1p(risk * np.expm1(-steepness))


def bar_width(n: int) -> float:
    """Return the width for bars 1/n apart. A few wide ones would hide where they stand."""
    return 0.86 / max(n, 12)


def tail_bars(heights: np.ndarray, fair: int) -> tuple[Bars, Bars]:
    """Return a bar over each training error from 0 to 1. Those of fewer than `fair` mistakes are lit."""
    n = len(heights) - 1
    errors, width = np.arange(n + 1) / n, bar_width(n)
    return (
        Bars("", errors[fair:], heights[fair:], width, concept="sample", faint=True),
        Bars("", errors[:fair], heights[:fair], width, concept="selected"),
    )


@dataclass(frozen=True)
class Hoeffding(Proof):
    name = "hoeffding"
    title = "Hoeffding's inequality"
    claim = "The chance that one rule looks better than it is, by more than ε, falls exponentially with n."
    formula = r"P\left(R(h) - r(h) > \varepsilon\right) \le e^{-2n\varepsilon^2}"
    conditions = "The rule is fixed before the n points are drawn, and they are i.i.d."
    explains = ("hoeffding", "Hoeffding's inequality")
    thumbnail = (2, 0)
    again = "Toss again"

    n: int = parameter(20, Integer(1, MOST_COINS), "the coins in a sample", "Coins n", Span(1, MOST_COINS))
    epsilon: float = parameter(
        0.15, Real(0.01, 0.5), "the gap that counts as misleading", "Gap ε", Span(0.01, 0.5, step=0.01)
    )
    risk: float = parameter(0.5, Real(0.01, 0.99), "the chance of a mistake on each point", "True risk R")
    steepness: float = parameter(1.0, Real(0, _MOST_STEEPNESS), "the exponential's rate", "Steepness λ")
    seed: int = a_seed()

    def steps(self) -> Steps:
        return self._toss, self._pile, self._cover, self._factor, self._choose, self._against_n

    def controls_at(self, number: int) -> tuple[str, ...]:
        tossing, bending = ("n", "epsilon", "risk", "seed"), ("n", "epsilon", "steepness")
        return {1: tossing, 2: tossing, 3: bending, 4: ("risk", "steepness"), 5: bending}.get(
            number, tossing[:3]
        )

    @cached_property
    def _tosses(self) -> np.ndarray:
        """A row for each sample. More coins lengthen the rows, and change none that is there."""
        return (np.random.default_rng(self.seed).random((self.n, _RUNS)) < self.risk).T

    @property
    def _limit(self) -> int:
        return fewest_fair(self.n, self.risk, self.epsilon)

    @property
    def _tail(self) -> float:
        return float(tails(self.risk, self.epsilon)[self.n])

    @property
    def _bound(self) -> float:
        return math.exp(-2 * self.n * self.epsilon**2)

    def _stage(self, title: str, sentence: str, *panes: Plot | Cells, **values: float) -> Stage:
        sentence += " Here ε ≥ R, and r is never below 0, so the tail is empty." * (not self._limit)
        return Stage(title, sentence, panes, {"tail": self._tail, "bound": self._bound, **values})

    def _toss(self) -> Stage:
        tosses = self._tosses[:_RUNS_SHOWN]
        mistakes = tosses.sum(axis=1)
        misleading = mistakes < self._limit
        table = Cells(
            np.column_stack([tosses, 2 + misleading]),
            {
                0: Cell(name="right"),
                1: Cell("training-error", opacity=0.7, name="a mistake"),
                2: Cell("accent", opacity=0),
                3: Cell("selected", name="R − r > ε"),
            },
            row_notes=tuple(f"r = {count / self.n:.2f}" for count in mistakes),
            rows_name="samples",
            columns_name="one coin for each point",
        )
        return self._stage(
            "A rule's mistakes are coin tosses",
            f"On each new point the rule errs with chance R = {self.risk:g}, whatever happened before. So a "
            f"sample is {counted(self.n, 'toss', 'tosses')} of a coin, and the training error r is the "
            "share of mistakes. A sample misleads us if r is more than ε below R.",
            table,
            self._histogram(_RUNS_SHOWN),
        )

    def _pile(self) -> Stage:
        count = int(np.count_nonzero(self._tosses.sum(axis=1) < self._limit))
        return self._stage(
            "Many samples pile up round the true risk",
            f"Of {_RUNS:,} samples, {count:,} fell in the misleading tail, whose exact chance is "
            f"{three_digits(self._tail)}. Slide n: as n grows, the pile narrows and the tail drains. "
            "The proof says how fast.",
            self._histogram(_RUNS),
            misleading=count,
        )

    def _histogram(self, runs: int) -> Plot:
        counts = np.bincount(self._tosses[:runs].sum(axis=1), minlength=self.n + 1)
        top = 1.2 * max(counts.max(), runs * self._chances.max())
        return self._over_errors(counts, Axis("samples", low=0, high=top, integer=True))

    @property
    def _chances(self) -> np.ndarray:
        return binomial(self.n, np.arange(self.n + 1), self.risk)

    def _over_errors(self, heights: np.ndarray, axis: Axis, *marks: Mark) -> Plot:
        """Return bars over the training errors, with those of the tail lit."""
        half, edge, top = bar_width(self.n) / 2, self.risk - self.epsilon, axis.high or 1
        bars = tail_bars(heights, self._limit)
        rules = Rule("R", self.risk, True, "true-risk"), Rule("", edge, True, "selected")
        grip: tuple[Annotation, ...] = (
            Arrow((self.risk, 0.88 * top), (max(edge, 0), 0.88 * top), "ε", "muted", 0, side="above"),
            Handle((max(edge, 0), 0.88 * top), "The edge of the tail", "epsilon", ink="selected"),
        )
        across = Axis("training error r", low=-half, high=1 + half)
        return Plot(Chart("", across, axis, (*bars, *rules, *marks)), grip)

    def dragged(self, handle: Handle, x: float, y: float) -> Self:
        is_edge = handle.x_setting == "epsilon"
        return super().dragged(handle, round(self.risk - x, 3) if is_edge else x, y)

    def _cover(self) -> Stage:
        n, steepness, edge = self.n, self.steepness, self.risk - self.epsilon
        errors, chances = np.linspace(0, 1, 201), self._chances
        curve = np.exp(np.minimum(steepness * n * (edge - errors), 2))
        mean = math.exp(n * (float(log_factor(steepness, self.risk)) - steepness * self.epsilon))
        step = [-1, edge, edge, 2], [1, 1, 0, 0]
        lines = (
            Line("exp(λn(R − r − ε))", errors, curve, concept="upper-bound"),
            Line("the step", *step, stroke="dotted", concept="exact"),
        )
        axis = Axis("height (bars: chances, enlarged)", low=0, high=2)
        return self._stage(
            "Lay an exponential over the step",
            f"The tail's chance, {three_digits(self._tail)}, is the mean height of a step that is 1 in the "
            "tail and 0 elsewhere. The exponential is nowhere below the step, so its mean, "
            f"{three_digits(mean)}, is at least as large. Any steepness λ ≥ 0 will do.",
            self._over_errors(0.8 * chances / chances.max(), axis, *lines),
            mean=mean,
        )

    def _factor(self) -> Stage:
        rates, steepness = np.linspace(0, _MOST_STEEPNESS, 81), self.steepness
        factor, limit = math.exp(float(log_factor(steepness, self.risk))), math.exp(steepness**2 / 8)
        lines = (
            Line("exp(λ²/8)", rates, np.exp(rates**2 / 8), stroke="dashed", concept="upper-bound"),
            Line("this coin", rates, np.exp(log_factor(rates, self.risk)), concept="true-risk"),
        )
        axes = self._steepness_axis, Axis("mean of exp(λ(R − Z))", low=0.95, high=1.7)
        marks = Points([(steepness, limit)], ink="upper-bound"), self._steepness_grip(factor)
        return self._stage(
            "The mean splits into one factor for each coin",
            "Let Zᵢ be 1 if point i is a mistake, and 0 if not. Then n(R − r) = Σ(R − Zᵢ). The Zᵢ are "
            "independent, so that mean is a product of n factors, each exp(−λε) times the mean of "
            f"exp(λ(R − Z)). Hoeffding's lemma, which we take on trust, puts this mean at most exp(λ²/8): "
            f"here {factor:.4f} ≤ {limit:.4f}. Near λ = 0 it is about 1 + λ²R(1 − R)/2, and "
            "R(1 − R) ≤ ¼: hence the 8.",
            Plot(Chart("", *axes, lines), marks),
            factor=factor,
        )

    def _choose(self) -> Stage:
        rates, best = np.linspace(0, _MOST_STEEPNESS, 161), 4 * self.epsilon

        def bound_at(steepness: ArrayLike) -> np.ndarray:
            return np.exp(self.n * np.asarray(steepness) * (np.asarray(steepness) / 8 - self.epsilon))

        here, low, top = float(bound_at(self.steepness)), min(self._bound / 30, 0.01), 3.0
        marks: list[Mark] = [
            Line("exp(n(λ²/8 − λε))", rates, np.minimum(bound_at(rates), 2 * top), concept="upper-bound"),
            Rule("λ = 4ε", best, True),
        ]
        if self._tail > low:
            marks.append(Rule("the tail's exact chance", self._tail, concept="selected"))
        chart = Chart("", self._steepness_axis, Axis("bound on the tail", True, low, top), tuple(marks))
        return self._stage(
            "Choose the best steepness",
            f"So the tail is at most exp(n(λ²/8 − λε)) for every λ ≥ 0. Yours gives {rounded_up(here)}. "
            f"Drag it to the bottom: the exponent is a parabola, least at λ = 4ε = {best:.3g}, which gives "
            f"exp(−2nε²) = {rounded_up(self._bound)}.",
            Plot(chart, (self._steepness_grip(min(here, top)),)),
            chosen_bound=here,
        )

    @property
    def _steepness_axis(self) -> Axis:
        return Axis("steepness λ", low=0, high=_MOST_STEEPNESS)

    def _steepness_grip(self, height: float) -> Handle:
        return Handle((self.steepness, height), "Steepness λ", "steepness")

    def _against_n(self) -> Stage:
        ns, exact = np.arange(1, MOST_COINS + 1), tails(self.risk, self.epsilon)[1:]
        bounds = np.exp(-2 * ns * self.epsilon**2)
        lines = (
            Line("exp(−2nε²)", ns, bounds, concept="upper-bound"),
            Line("exact tail", ns, np.where(exact > 0, exact, np.nan), concept="selected"),
        )
        axes = Axis("coins n", low=0, high=MOST_COINS), Axis("chance", True, min(bounds[-1] / 30, 0.01), 1.5)
        marks = (
            Points([(self.n, self._tail)], ink="selected"),
            Handle((self.n, self._bound), "Coins n", "n", ink="upper-bound"),
        )
        return self._stage(
            "The tail drains exponentially",
            f"At n = {self.n} the tail's chance is {three_digits(self._tail)}, and the bound is "
            f"{rounded_up(self._bound)}. On this scale the bound is a straight line: each coin multiplies "
            "it by exp(−2ε²). It does not depend on R, which in practice we do not know.",
            self._histogram(_RUNS),
            Plot(Chart("", *axes, lines), marks, weight=1.3),
        )
