"""Logistic regression by SGD, with no penalty.

Each step moves against the gradient of ln(1 + exp(−y·w·x)) at one random example, at a cost that does not
depend on n. Steps shrink as 1/√t, so the loss tends to its least value (Shalev-Shwartz and Ben-David,
Understanding Machine Learning, ch. 14). That need not be where the errors are fewest.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from slt_gui.core.learners.descent import Descent, Update, step_size


@dataclass(frozen=True)
class Logistic(Descent):
    name = "logistic"
    title = "Logistic regression"
    definition = "a line that descends the logistic loss, one random example at each step"

    rate: float = step_size(0.5)

    def updates(
        self, weights: np.ndarray, design: np.ndarray, labels: np.ndarray, rng: np.random.Generator
    ) -> Iterator[Update]:
        signed = design * labels[:, None]
        for step, rows in enumerate(rng.integers(len(labels), size=(self.max_steps, 1)), 1):
            example = signed[rows[0]]
            chance_of_error = (1 - math.tanh(example @ weights / 2)) / 2
            weights = weights + (self.rate / math.sqrt(step) * chance_of_error) * example
            yield weights, rows
