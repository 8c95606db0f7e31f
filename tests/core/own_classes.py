"""Classes as a user would write them: the one required method, by brute force, and little else."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from slt_gui.core.hypotheses import Classifier, Constant
from slt_gui.core.hypothesis_class import Attempt, Decision, HypothesisClass


@dataclass(frozen=True, repr=False)
class Window(Classifier):
    low: tuple
    high: tuple

    @property
    def coordinates(self):
        return len(self.low)

    def contains(self, points):
        return ((points >= self.low) & (points <= self.high)).all(axis=1)

    def describe(self):
        return f"{self.low} to {self.high}"


@dataclass(frozen=True)
class OwnIntervals(HypothesisClass):
    coordinates = 1

    def maximize(self, points, weights):
        order = np.argsort(points[:, 0])
        sums = np.r_[0, np.cumsum(weights[order])]
        stop = np.argmax(sums - np.minimum.accumulate(sums))
        start = np.argmin(sums[: stop + 1])
        return (
            Window(tuple(points[order[start]]), tuple(points[order[stop - 1]])) if stop else Constant(False)
        )


@dataclass(frozen=True)
class QuickIntervals(OwnIntervals):
    def cost(self, n):
        return 1e-4


@dataclass(frozen=True)
class OwnRectangles(HypothesisClass):
    def maximize(self, points, weights):
        best, top = Constant(False), -weights.sum()
        for low, high in product(np.unique(points[weights > 0, 1]), repeat=2):
            strip = (low <= points[:, 1]) & (points[:, 1] <= high)
            xs, column = np.unique(points[strip, 0], return_inverse=True)
            side = OwnIntervals().maximize(xs[:, None], np.bincount(column, weights[strip]).astype(int))
            if isinstance(side, Window):
                window = Window((*side.low, low), (*side.high, high))
                if (score := weights @ window.predict_canonical(points)) > top:
                    best, top = window, score
        return best


@dataclass(frozen=True)
class BlindIntervals(OwnIntervals):
    """Intervals whose search can never prove that it has failed."""

    def cost(self, n):
        return math.inf

    def search(self, points, weights, effort):
        yield Attempt(self.maximize(points, weights), ceiling=int(np.abs(weights).sum()))

    def decide(self, points, labeling, effort):
        witness = super().decide(points, labeling, effort).hypothesis
        return Decision(witness, exact=witness is not None)


def box_is_clear(points, labeling):
    """Whether the box round the positive points holds no negative one: the oracle for both shapes."""
    positive, negative = points[labeling > 0], points[labeling < 0]
    if len(positive) == 0:
        return True
    return not ((negative >= positive.min(axis=0)) & (negative <= positive.max(axis=0))).all(axis=1).any()


def all_labelings(n):
    return np.array(list(product((-1, 1), repeat=n)), dtype=np.int64)


def boxed_labelings(points):
    """Every labeling that intervals, on one coordinate, or rectangles, on two, can give."""
    table = all_labelings(len(points))
    return table[[box_is_clear(points, labeling) for labeling in table]]
