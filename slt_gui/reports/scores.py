"""The errors of a few fits side by side: on the training points, on the test set and on the distribution."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from slt_gui.core.certainty import Estimate
from slt_gui.core.report import Axis, Chart, Table
from slt_gui.core.sample import Sample
from slt_gui.core.tasks import CLASSIFICATION, Task
from slt_gui.reports.bar_charts import SHARE_WRONG, Bar, bar_chart
from slt_gui.reports.fits import best_member
from slt_gui.reports.side_by_side import written
from slt_gui.reports.solutions import Solution


class Score(NamedTuple):
    name: str
    training: float
    test: float | None
    true_risk: Estimate | None

    @staticmethod
    def of_erm(solution: Solution, true_risk: Estimate | None) -> Score:
        test = solution.test[1] / solution.test[0] if solution.test else None
        name = best_member(solution.hypothesis_class, solution.exact)
        return Score(name, solution.errors / max(solution.n, 1), test, true_risk)

    def cells(self, task: Task) -> tuple[str, str, str, str]:
        risks = self.training, self.test, self.true_risk
        training, test, true_risk = ("—" if each is None else written(each, task) for each in risks)
        return self.name, training, test, true_risk

    def bars(self) -> Iterator[Bar]:
        """Yield a bar for each error that is known. The first has the fit's name."""
        name, training, test, true_risk = self.cells(CLASSIFICATION)
        yield Bar(name, self.training, f"training error {training}", "training-error")
        if self.test is not None:
            yield Bar("", self.test, f"test error {test}", "test-error")
        if self.true_risk is not None:
            yield Bar("", self.true_risk.value, f"true risk {true_risk}", "true-risk")


def score_chart(scores: Sequence[Score], task: Task) -> Chart | None:
    if not scores or task is not CLASSIFICATION:
        return None
    return bar_chart("The errors of each fit", SHARE_WRONG, [bar for each in scores for bar in each.bars()])


def mistakes_chart(sample: Sample, mistakes: np.ndarray) -> Chart:
    """Return how many points of each label a fit gets right, and how many wrong."""
    bars = []
    for name, label in zip(sample.label_names[::-1], (1, -1)):
        errors = int((sample.labels[mistakes] == label).sum())
        right = int((sample.labels == label).sum()) - errors
        bars.append(Bar(f"“{name}” right", right, f"{right:,}", "sample", faint=True))
        bars.append(Bar(f"“{name}” missed", errors, f"{errors:,}", "training-error"))
    axis = Axis("points of each label", low=0, high=1.25 * max(each.value for each in bars), integer=True)
    return bar_chart("The mistakes of the fit", axis, bars)


def scores_in_numbers(scores: Sequence[Score]) -> Table:
    rows = (
        (name, training, test, *((risk.value, risk.standard_error) if risk else (None, None)))
        for name, training, test, risk in scores
    )
    return Table("Learners", ("learner", "training", "test", "true risk", "its standard error"), tuple(rows))
