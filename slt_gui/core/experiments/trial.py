"""One trial: draw, fit, score. Its random numbers depend only on the seed and on its own index."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from slt_gui.core.distributions.base import Distribution
from slt_gui.core.erm import Fit
from slt_gui.core.hypotheses import Predictor
from slt_gui.core.learners.base import Learner
from slt_gui.core.learners.erm import Erm
from slt_gui.core.learners.srm import Srm
from slt_gui.core.risk import empirical_risk
from slt_gui.core.sample import Sample
from slt_gui.core.selection.srm import Selection

TEST_POINTS = 4_000  # where a risk has no closed form; its error is then far below that between trials


class Score(NamedTuple):
    training: float
    true: float


class Trial:
    """A trial's distribution and sample are drawn first; `rng` serves whatever else it needs."""

    distribution: Distribution
    sample: Sample
    cut_short = False  # whether some ERM was not proved to have the fewest errors

    def __init__(self, seed: int, index: int, distribution: Distribution | None = None, n: int = 0) -> None:
        self.rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(0, index)))
        if distribution is not None:
            self.distribution = distribution.for_trial(self.rng)
            self.sample = self.distribution.draw(n, self.rng)

    @cached_property
    def learner_seed(self) -> int:
        return int(self.rng.integers(2**32))

    def first(self, n: int) -> Sample:
        return self.sample if n == len(self.sample) else self.sample.subset(slice(n))

    def fit(self, learner: Learner, sample: Sample | None = None) -> Predictor:
        sample = self.sample if sample is None else sample
        if isinstance(learner, Erm):
            return self.solve(learner, sample).hypothesis
        if isinstance(learner, Srm):
            return self.select(learner, sample).chosen.fit.hypothesis
        return learner.fit(sample, self.learner_seed)

    def solve(self, learner: Erm, sample: Sample) -> Fit:
        fit = learner.solve(sample)
        self.cut_short |= not fit.exact
        return fit

    def select(self, learner: Srm, sample: Sample, folds: int = 0) -> Selection:
        selection = learner.select(sample, folds, self.learner_seed)
        self.cut_short |= not selection.exact
        return selection

    def risk(self, predictor: Predictor, test_points: int = TEST_POINTS) -> float:
        return self.distribution.risk(predictor, test_points).value

    def score(self, learner: Learner, sample: Sample | None = None, test_points: int = TEST_POINTS) -> Score:
        sample = self.sample if sample is None else sample
        predictor = self.fit(learner, sample)
        return Score(empirical_risk(predictor, sample), self.risk(predictor, test_points))
