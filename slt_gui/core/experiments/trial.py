"""One trial: draw, fit, score. Its random numbers depend only on the seed and on its own index."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from slt_gui.core.distributions.base import Distribution
from slt_gui.core.hypotheses import Predictor
from slt_gui.core.learners.base import Learner
from slt_gui.core.sample import Sample

TEST_POINTS = 4_000  # where a risk has no closed form; its error is then far below that between trials


class Score(NamedTuple):
    training: float
    true: float


class Trial:
    """A trial's distribution and sample are drawn first; `rng` serves whatever else it needs."""

    distribution: Distribution
    sample: Sample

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
        return learner.fit(self.sample if sample is None else sample, self.learner_seed)

    def risk(self, predictor: Predictor, test_points: int = TEST_POINTS) -> float:
        return self.distribution.risk(predictor, test_points).value

    def score(self, learner: Learner, sample: Sample | None = None, test_points: int = TEST_POINTS) -> Score:
        sample = self.sample if sample is None else sample
        predictor, training = learner.fit_and_score(sample, self.learner_seed)
        return Score(training, self.risk(predictor, test_points))
