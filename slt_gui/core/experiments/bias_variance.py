"""Squared error = Bayes risk + bias² + variance: at each x, and against complexity."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slt_gui.core.distributions.base import Distribution
from slt_gui.core.distributions.regression import Regression
from slt_gui.core.experiments import base, marks, sliders
from slt_gui.core.experiments.tally import Tally
from slt_gui.core.experiments.trial import Trial
from slt_gui.core.experiments.wording import figure, points
from slt_gui.core.learners.base import Learner
from slt_gui.core.learners.least_squares import LeastSquares
from slt_gui.core.report import Area, Axis, Chart, Concept, Line, Report, Stack

_CAVEAT = (
    "That bias falls and variance rises with complexity is a tendency, not a theorem; "
    "their match with approximation and estimation error is an analogy."
)
_FEWEST_TRIALS_TO_JUDGE = 30


def has_infinite_variance(distribution: Distribution, learner: Learner, n: int) -> bool:
    """Return True where a polynomial fit to noisy values is known to have infinite variance.

    With m points, not counting one for the intercept, the chance that they all lie within ε is about εᵐ.
    The noise then moves a fit of degree d by ε⁻ᵈ, so its square has a finite mean only if m > 2d. A ridge
    tames a line, but not higher degrees, whose coordinates are rescaled. With D normal inputs, the mean of
    the inverse Wishart matrix is infinite for |m − D| ≤ 1.
    """
    if not (isinstance(learner, LeastSquares) and learner.level_parameter and distribution.bayes_risk):
        return False
    m, inputs = n - learner.intercept, distribution.coordinates
    if m < 1 or (learner.ridge and learner.degree == 1):
        return False
    return m <= 2 * learner.degree if inputs == 1 else learner.degree == 1 and abs(m - inputs) <= 1


_CAPTIONS = (
    "Bias is how far their mean is from the truth; variance is their spread, and the band is one standard "
    "deviation.",
    "At each x, the three parts add up to the mean squared error of a fit on a new point.",
)
_CAPTIONS_OF_INFINITE_VARIANCE = (
    "The wildest would swamp their mean and spread, so those are not drawn.",
    "These are this run's means, which do not settle as trials are added.",
)
_PLACE_OF_LEGS = 0.64  # as a share of the way across; a line and a cubic both miss the sine there
_LEGS: tuple[tuple[str, Concept], ...] = (
    ("typical noise", "bayes-risk"),
    ("bias", "bias"),
    ("one fit's stray", "variance"),
)


@dataclass(frozen=True)
class BiasVariance(base.SamplingExperiment):
    name = "bias-variance"
    question = "Is the error due to bias or to variance?"
    topic = base.COMPLEXITY
    main_settings = (*sliders.complexity("learner"), sliders.points(2, 500), *sliders.NOISE)
    summed = ("fits",)

    trials: int = base.trial_count(1000)
    distribution: Distribution = base.a_distribution("sine-curve", noise=0.25)
    learner: Learner = base.a_learner("least-squares", degree=3)
    n: int = base.a_size(20)
    levels: tuple[int, ...] = base.some_levels(*range(6))

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_targets()
        self.require_suited(self.learner)
        self.require_suited(*self._learners)

    @property
    def sample_size(self) -> int:
        return self.n

    @cached_property
    def _learners(self) -> tuple[Learner, ...]:
        """One for each level, and then the learner as given unless it is among them."""
        levels = base.at_levels(self.learner, self.levels) if self.learner.level_parameter else ()
        return levels if self.learner in levels else (*levels, self.learner)

    @cached_property
    def _quadrature(self) -> tuple[np.ndarray, np.ndarray]:
        assert isinstance(self.distribution, Regression)
        return self.distribution.quadrature()

    def measure(self, trial: Trial) -> base.Numbers:
        nodes, weights = self._quadrature
        fits = np.array([trial.fit(each).predict_canonical(nodes) for each in self._learners])
        return {
            "fits": fits,
            "regret": ((fits - self.distribution.mean_at(nodes)) ** 2 * weights).sum(axis=1),
        }

    def report(self, tally: Tally) -> Report:
        (nodes, weights), noise = self._quadrature, self.distribution.bayes_risk
        bias_at, variance_at = (
            (tally.mean("fits") - self.distribution.mean_at(nodes)) ** 2,
            tally.variance("fits"),
        )
        bias, variance = (bias_at * weights).sum(axis=1), (variance_at * weights).sum(axis=1)
        shown, total_error = self._learners.index(self.learner), tally.standard_error("regret")
        variance[[has_infinite_variance(self.distribution, each, self.n) for each in self._learners]] = np.inf
        total = noise + bias + variance
        charts = []
        if self.distribution.coordinates == 1:
            charts += self._pointwise_charts(tally, shown, bias_at[shown], variance_at[shown])
        if self.learner.level_parameter:
            levels = slice(len(self.levels))
            charts.append(self._complexity_chart(bias[levels], variance[levels], total_error[levels]))
        else:
            names = marks.category_axis(["Bayes risk", "bias²", "variance"])
            bars = marks.ranked_bars([noise, bias[0], variance[0]], ("bayes-risk", "bias", "variance"))
            caption = "The three parts add up to the mean squared error."
            charts.append(
                Chart("The parts of the error", Axis("mean squared error", low=0), names, bars, caption)
            )
        columns = {
            "learner": [each.describe() for each in self._learners],
            "bias²": bias,
            "variance": variance,
        }
        columns |= {"total": total, "standard error": np.where(np.isinf(total), np.nan, total_error)}
        answer = self._answer(bias[shown], variance[shown], tally.rows("regret")[:, shown])
        values = {"unavoidable": noise, "bias_squared": bias[shown], "variance": variance[shown]}
        if self.learner.level_parameter:
            values |= {
                "levels": self.levels,
                "bias_squared_by_level": bias[levels],
                "variance_by_level": variance[levels],
            }
        notes = (f"{self.distribution.describe()}.", _CAVEAT, marks.BANDS)
        tables = (marks.table("Averaged over x", columns),)
        return Report(self.question, answer, tuple(charts), tables, values, notes)

    def _answer(self, bias: float, variance: float, regrets: np.ndarray) -> str:
        if np.isinf(variance):
            return (
                f"The variance is infinite: now and then the {points(self.n)} fall so that a little noise "
                "throws the fit arbitrarily far."
            )
        if len(regrets) == 1:
            return f"One fit cannot tell bias from variance: together they make {figure(bias)}."
        if len(regrets) >= _FEWEST_TRIALS_TO_JUDGE and regrets.max() > regrets.sum() / 2 + 1e-9:
            return (
                f"One wild fit makes most of the error, so the variance, {figure(variance)} in this run, "
                "changes greatly with the seed."
            )
        verdict = "Variance outweighs bias" if variance > bias else "Bias outweighs variance"
        if figure(bias) == figure(variance):
            verdict = "Neither outweighs the other"
        return (
            f"{verdict}: in squared error, the fits stray from their average by {figure(variance)} "
            f"(variance), and that misses the truth by {figure(bias)} (bias²)."
        )

    def _pointwise_charts(
        self, tally: Tally, shown: int, bias: np.ndarray, variance: np.ndarray
    ) -> list[Chart]:
        nodes = self._quadrature[0]
        order = nodes[:, 0].argsort()
        xs, truth = nodes[order, 0], self.distribution.mean_at(nodes)[order]
        mean, deviation = tally.mean("fits")[shown, order], np.sqrt(variance[order])
        fits = [Line("", xs, fit[shown, order], faint=True) for fit in tally.rows("fits")]
        named = (
            Line("mean fit", xs, mean, (mean - deviation, mean + deviation), concept="simulated"),
            Line("truth", xs, truth, stroke="dashed", concept="target"),
        )
        at = int(xs.searchsorted(xs[0] + _PLACE_OF_LEGS * np.ptp(xs)))
        heights = (
            truth[at] + np.sqrt(self.distribution.bayes_risk),
            truth[at],
            mean[at],
            np.asarray(fits[0].y)[at],
        )
        legs = (  # side by side, so that none hides another
            Line(
                name,
                np.full(2, xs[at] + 0.012 * leg * np.ptp(xs)),
                heights[leg : leg + 2],
                markers=True,
                concept=concept,
            )
            for leg, (name, concept) in enumerate(_LEGS)
        )
        areas = (
            Area("Bayes risk", np.full(len(xs), self.distribution.bayes_risk), "bayes-risk"),
            Area("bias²", bias[order], "bias"),
            Area("variance", variance[order], "variance"),
        )
        x, y = marks.input_axes(self.distribution)
        layers, captions = (*fits, *named, *legs), _CAPTIONS
        if has_infinite_variance(self.distribution, self.learner, self.n):
            layers, captions = (*fits, named[1]), _CAPTIONS_OF_INFINITE_VARIANCE
        return [
            Chart(
                f"{self.learner.describe()}, on many samples",
                x,
                y,
                layers,
                f"Each faint curve is fitted to one sample. {captions[0]}",
            ),
            Chart(
                "The error at each x",
                x,
                Axis("mean squared error", low=0),
                (Stack(xs, areas),),
                captions[1],
            ),
        ]

    def _complexity_chart(self, bias: np.ndarray, variance: np.ndarray, total_error: np.ndarray) -> Chart:
        noise = self.distribution.bayes_risk
        is_infinite = np.isinf(variance)
        bias, variance = np.where(is_infinite, np.nan, [bias, variance])
        total = noise + bias + variance
        finite = total[~is_infinite] if not is_infinite.all() else np.ones(1)
        caption = "The variance is infinite at every level."
        if not is_infinite.all():
            caption = (
                f"The total is least at {self.learner.level_parameter} = {self.levels[np.nanargmin(total)]}."
            )
            caption += " Levels of infinite variance are left out." * bool(is_infinite.any())
        if len(self._learners) > len(self.levels):
            caption += f" {self.learner.describe()} is not among the levels that are drawn."
        lines = (
            marks.banded("total", self.levels, total, total_error, markers=True, concept="true-risk"),
            Line("bias²", self.levels, bias, markers=True, concept="bias"),
            Line("variance", self.levels, variance, markers=True, concept="variance"),
            Line(
                "Bayes risk", self.levels, np.full(len(total), noise), stroke="dotted", concept="bayes-risk"
            ),
        )
        return Chart(
            "Against complexity",
            Axis(sliders.label_of(self.learner, str(self.learner.level_parameter)), integer=True),
            Axis("mean squared error", low=0, high=1.15 * min(finite.max(), 3 * finite[0]) or 1),
            lines,
            caption,
        )
