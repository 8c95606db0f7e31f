"""The ERM as the window shows it: the fit, its sentence and rule, and why no member is perfect."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from slt_gui.core.capacity.realization import Realization, realize
from slt_gui.core.erm import DEFAULT_EFFORT, improving_fits
from slt_gui.core.hypotheses import Classifier
from slt_gui.core.hypothesis_class import Attempt, HypothesisClass
from slt_gui.core.risk import mistakes_on
from slt_gui.core.sample import Sample
from slt_gui.reports.fits import fit_sentence

_EFFORT_TO_EXPLAIN = 0.3


@dataclass(frozen=True, eq=False)
class Solution:
    """A fit without its sample, which the window already has."""

    hypothesis_class: HypothesisClass
    hypothesis: Classifier
    n: int
    mistakes: np.ndarray
    lower_bound: int
    exact: bool
    can_go_on: bool  # whether a longer search could improve it
    sentence: str
    rule: str
    progress: float
    test: tuple[int, int] | None  # the size of the test set, and the errors on it
    test_mistakes: np.ndarray | None  # the places of those errors
    impossibility: Realization | None  # why the labels cannot all be met, where that was asked
    checkpoint: Attempt | None  # from which its search can resume
    kept: np.ndarray | None  # the rows that it is rebuilt from, where the class has a scheme
    most_kept: int | None

    @property
    def errors(self) -> int:
        return len(self.mistakes)


def improving_solutions(
    hypothesis_class: HypothesisClass,
    sample: Sample,
    test_sample: Sample | None,
    tightest: bool,
    explain: bool,
    effort: float = DEFAULT_EFFORT,
    start: Solution | None = None,
) -> Iterator[Solution]:
    """Yield better and better solutions, beginning with any earlier one for this class and sample."""
    realization = None
    for fit in improving_fits(
        hypothesis_class, sample, tightest, effort, start.checkpoint if start else None
    ):
        if explain and fit.errors and realization is None:
            realization = realize(hypothesis_class, sample, effort=_EFFORT_TO_EXPLAIN)
        wrong = test_sample.points[mistakes_on(fit.hypothesis, test_sample)] if test_sample else None
        yield Solution(
            hypothesis_class,
            fit.hypothesis,
            len(sample),
            fit.mistakes,
            fit.lower_bound,
            fit.exact,
            fit.can_go_on,
            fit_sentence(hypothesis_class, fit, briefly=True),
            fit.hypothesis.describe(),
            fit.progress,
            (len(test_sample), len(wrong)) if test_sample and wrong is not None else None,
            wrong,
            realization if realization and realization.obstruction is not None else None,
            fit.checkpoint,
            fit.kept,
            fit.most_kept,
        )


def restated_solution(
    hypothesis_class: HypothesisClass,
    sample: Sample,
    test_sample: Sample | None,
    tightest: bool,
    explain: bool,
    effort: float,
    finished: Solution,
) -> Solution:
    """Return what a finished search found, for another test set or other options. Nothing is searched."""
    solutions = improving_solutions(
        hypothesis_class, sample, test_sample, tightest, explain, effort, finished
    )
    return replace(next(solutions), progress=1.0)
