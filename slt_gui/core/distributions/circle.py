"""Inputs on a circle, where convex sets shatter every sample."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slt_gui.core.certainty import Estimate
from slt_gui.core.distributions.base import Distribution, label_noise
from slt_gui.core.picture import CENTRED_SQUARE


@dataclass(frozen=True)
class Circle(Distribution):
    name = "circle"
    title = "Circle"
    definition = "uniform on the unit circle; +1 on its upper half"
    home = CENTRED_SQUARE.padded(0.05)
    is_bounded = True
    decimals = 14  # coarser rounding would push close neighbours out of convex position

    noise: float = label_noise()

    def inputs(self, rng: np.random.Generator, n: int) -> np.ndarray:
        return _at_turns(rng.random(n))

    def spread_inputs(self, rng: np.random.Generator, n: int) -> np.ndarray:
        return _at_turns((np.arange(n) + rng.random(n)) / n)

    def mean_at(self, points: np.ndarray) -> np.ndarray:
        return np.where(points[:, 1] >= 0, 1, -1) * (1 - 2 * self.noise)

    @cached_property
    def bayes_estimate(self) -> Estimate:
        return Estimate(self.noise)


def _at_turns(turns: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(math.tau * turns), np.sin(math.tau * turns)])
