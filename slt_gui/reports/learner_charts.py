"""Charts of a learner on the user's points: its errors against its level, and its residuals."""

from dataclasses import replace

import numpy as np

from slt_gui.core.distributions.base import Distribution
from slt_gui.core.learners.base import Learner
from slt_gui.core.report import Axis, Chart, Concept, Dots, Line, Rule
from slt_gui.core.risk import empirical_risk
from slt_gui.core.sample import Sample

_CHARTED_TEST_POINTS = 4000
_COIN_AND_MARGIN = 0.6
_MOST_RESIDUALS = 1000


def level_chart(learner: Learner, sample: Sample, distribution: Distribution | None, seed: int) -> Chart:
    """Chart each error that can be known against the learner's level."""
    name = next(each.label for each in learner.parameters if each.name == learner.level_parameter)
    levels = [level for level in learner.charted_levels if level <= len(sample)]
    fits = [learner.at_level(level).fit(sample, seed) for level in levels]

    def line(words: str, concept: Concept, errors: list[float]) -> Line:
        return Line(words, levels, errors, markers=True, concept=concept)

    lines = [line("training", "training-error", [empirical_risk(fit, sample) for fit in fits])]
    if distribution and distribution.coordinates >= sample.points.shape[1]:
        risks = [distribution.risk(fit, _CHARTED_TEST_POINTS).value for fit in fits]
        lines.append(line("true risk", "true-risk", risks))
    highest = max(np.max(each.y, initial=0) for each in lines)
    return Chart(
        f"{learner.title}: the errors at each setting",
        Axis(name, log=True, integer=True),
        Axis(
            "error",
            low=0,
            high=_COIN_AND_MARGIN if highest <= _COIN_AND_MARGIN and not sample.is_regression else None,
        ),
        tuple(lines),
        "The setting with the least training error is seldom the best on new points.",
    )


def with_own_level(chart: Chart, learner: Learner) -> Chart:
    """Mark the learner's own level. The lines do not depend on it, so they stay while it moves."""
    level = getattr(learner, learner.level_parameter or "")
    return replace(chart, marks=(*chart.marks, Rule("", level, vertical=True)))


def residual_chart(sample: Sample, predictions: np.ndarray, model: str) -> Chart:
    rows = slice(None, None, 1 + len(sample) // _MOST_RESIDUALS)
    dots = Dots("", sample.points[rows, 0], (sample.targets - predictions)[rows], "residual")
    caption = f"{model}. A pattern in the residuals is something that the fit has missed."
    return Chart(
        "The residuals", Axis(sample.axis_names[0]), Axis("residual"), (dots, Rule("", 0.0)), caption
    )
