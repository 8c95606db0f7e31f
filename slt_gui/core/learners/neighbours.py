"""k nearest neighbours, for odd k; equal distances go by row order.

With m = (k + 1)/2, the vote is +1 exactly when the m-th nearest positive point comes before the m-th nearest
negative one. The difference of those two distances is continuous, so it also draws a smooth boundary. Two
k-d trees give it in O(k log n) a point; where rounding could have changed its sign, the vote is taken again
on exact squared distances. Reference: Cover and Hart, Nearest neighbor pattern classification (1967).
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from slt_gui.core.decimals import as_integers
from slt_gui.core.hypotheses import Classifier, Constant
from slt_gui.core.learners.base import Learner
from slt_gui.core.learners.voronoi import voronoi_walls
from slt_gui.core.parameters import Integer, ParameterError, parameter
from slt_gui.core.picture import Box, Picture
from slt_gui.core.sample import Sample

_RELATIVE_ERROR = 2.0**-46  # of a float distance, for each coordinate, with room to spare
_UNDERFLOW = 1e-150  # the squares of smaller distances lose digits
_MOST_POINTS_WITH_WALLS = 400


@dataclass(frozen=True, repr=False)
class NeighbourVote(Classifier):
    sample: Sample
    k: int

    @property
    def coordinates(self) -> int:
        return self.sample.points.shape[1]

    @cached_property
    def _trees(self) -> tuple[Any, ...]:
        from scipy.spatial import cKDTree

        return tuple(cKDTree(self.sample.points[self.sample.labels == label]) for label in (1, -1))

    def _lead(self, points: np.ndarray) -> np.ndarray:
        """Return how much nearer the positive majority is; infinite where one label has too few points."""
        positive, negative = (tree.query(points, [(self.k + 1) // 2])[0][:, 0] for tree in self._trees)
        return negative - positive

    def _slack(self, points: np.ndarray) -> np.ndarray:
        size = np.abs(points).sum(axis=1) + np.abs(self.sample.points).max() * self.coordinates
        return _RELATIVE_ERROR * self.coordinates * size + _UNDERFLOW

    def score(self, points: np.ndarray) -> np.ndarray:
        lead, slack = self._lead(points), self._slack(points)
        for row in np.flatnonzero(np.abs(lead) <= slack):
            lead[row] = slack[row] * self._exact_vote(points[row], slack[row])
        return lead

    def contains(self, points: np.ndarray) -> np.ndarray:
        return self.score(points) > 0

    def _exact_vote(self, point: np.ndarray, slack: float) -> int:
        distances = np.sqrt(((self.sample.points - point) ** 2).sum(axis=1))
        beyond_kth = distances - np.partition(distances, self.k - 1)[self.k - 1]
        sure, close = np.flatnonzero(beyond_kth < -slack), np.flatnonzero(np.abs(beyond_kth) <= slack)
        rivals = self.sample.points[close]
        if (rivals != rivals[0]).any():
            integers = as_integers(np.vstack([point, rivals]))[0].astype(object)
            close = close[np.argsort(((integers[1:] - integers[0]) ** 2).sum(axis=1), kind="stable")]
        return int(np.sign(self.sample.labels[np.concatenate([sure, close])[: self.k]].sum()))

    def picture(self, box: Box) -> Picture:
        traced = super().picture(box)
        if self.coordinates != 2 or len(self.sample) > _MOST_POINTS_WITH_WALLS:
            return traced
        return replace(traced, guides=voronoi_walls(self.sample.points, self.k, box))

    def describe(self) -> str:
        return "the nearest point's label" if self.k == 1 else f"the vote of the {self.k} nearest points"


@dataclass(frozen=True)
class NearestNeighbours(Learner):
    name = "knn"
    title = "Nearest neighbours"
    definition = "the majority label of the k nearest points"
    level_parameter = "k"

    k: int = parameter(1, Integer(1, 999), "the neighbours that vote; odd")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.k % 2 == 0:
            raise ParameterError(f"k must be odd, so that no vote is tied; try {self.k - 1} or {self.k + 1}")

    def _fit(self, sample: Sample, seed: int) -> Classifier:
        """With fewer than k points, the largest odd number of them vote."""
        n = len(sample)
        return NeighbourVote(sample, min(self.k, n - 1 + n % 2)) if n else Constant(True)

    def describe(self) -> str:
        return f"{self.k}-NN"
