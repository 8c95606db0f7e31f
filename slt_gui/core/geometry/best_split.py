"""The heaviest set of points that a halfplane or a disc holds, as a search that improves until it is proved.

Branch and bound is close to linear in n where the labels carry a signal, and slower on noise. A long search
is first run with a tolerance, which finds a good labeling and proves a ceiling soon. Should it ever cost more
than sweeping every pencil would, as on points too close for floats to tell apart, it turns into that sweep.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from slt_gui.core.geometry.boxes import BOX_SIZE, frame_of
from slt_gui.core.geometry.branching import (
    BEST,
    BOUND,
    COUNT,
    DEPTH,
    MOST_NODES,
    STEPS,
    TOLERANCE,
    UNSTARTED,
    advance,
)
from slt_gui.core.geometry.pencils import STEP_EFFORT, SWEEP_STEPS

_FEWEST_STEPS, _FIRST_STEPS, _STEPS_PER_REPORT = 10_000, 10_000_000, 50_000_000
_SWEEP_ALL_BELOW = 8_000  # steps
_STEADY_UP_TO = 500
_TIE_BREAKS = 1 + (np.arange(1, _STEADY_UP_TO + 1) ** 3 * 2654435761 >> 9) % 1024


class Split(NamedTuple):
    labeling: np.ndarray  # ±1, or 0 for a point that may fall on either side without loss
    ceiling: int | None  # no member holds more weight; None where this one is the best
    progress: float


def usual_steps(n: int, circles: bool) -> float:
    """Return the usual steps of a search on random weights."""
    return 25 * n**1.8 if circles else 12 * n**1.45


def improving_splits(
    points: np.ndarray, weights: np.ndarray, circles: bool, effort: float
) -> Iterator[Split]:
    """Yield better and better labelings, until one is proved the best or the effort is spent."""
    search = _Search(points, weights, circles)
    slowdown = 1 + min(2, len(points) / 500_000)  # many points outgrow the processor's caches
    most_steps = max(effort / STEP_EFFORT / slowdown, _FEWEST_STEPS)
    expected, pause = usual_steps(len(points), circles), min(_FIRST_STEPS, most_steps)
    for tolerance, patience in _passes(weights, expected):
        search.restart(tolerance)
        while search.steps < patience and not search.run(math.ceil(pause)):
            spent = search.steps >= most_steps
            progress = max(search.steps / most_steps, search.steps / (search.steps + expected))
            yield Split(search.labeling.copy(), search.ceiling, 1.0 if spent else progress)
            if spent:
                return
            pause = min(search.steps + _STEPS_PER_REPORT / slowdown, most_steps)
        if search.is_proved:
            break
    yield Split(search.labeling, None, 1.0)


def _passes(weights: np.ndarray, expected_steps: float) -> Iterator[tuple[int, float]]:
    """Yield each pass's tolerance, and the steps at which to give it up.

    Try the exact search first, only briefly where noise would take long. Then shrink a tolerance down to the
    size of the noise in the weights, and at last drop it.
    """
    yield (
        0,
        max(_FIRST_STEPS, 50 * len(weights))
        if expected_steps > 10 * _FIRST_STEPS
        else 3 * expected_steps + _FIRST_STEPS,
    )
    sizes = np.abs(weights).astype(float)
    tolerance, noise = sizes.sum() / 32, math.sqrt(sizes @ sizes)
    while tolerance > noise / 4:
        yield int(tolerance), math.inf
        tolerance /= 3
    yield 0, math.inf


def _without_ties(weights: np.ndarray) -> tuple[np.ndarray, int]:
    """Scale the weights, and charge each row a small fee of its own. Return them and the scale.

    Which of several best labelings wins then depends on the labelings alone, so it holds still under a drag.
    """
    n = len(weights)
    if n > _STEADY_UP_TO or np.abs(weights).max(initial=0) > 2**30:
        return weights, 1
    scale = 1024 * n + 1
    return weights * scale - _TIE_BREAKS[:n], scale


class _Search:
    """The arrays of one branch and bound, between calls of its kernel."""

    def __init__(self, points: np.ndarray, weights: np.ndarray, circles: bool) -> None:
        n = len(points)
        weights, self._scale = _without_ties(weights)
        positive = weights[weights > 0]
        self._ceiling = int(positive.sum())
        self._sweep_steps = SWEEP_STEPS * n * len(positive) * (len(positive) / 2 if circles else 1)
        self._nodes, self._state = np.empty((MOST_NODES, 5), np.int64), np.zeros(4, np.int64)
        self.labeling = np.full(n, -1, np.int8)
        if len(positive) and circles:  # no pencil gives the disc round a single point
            self.labeling[weights.argmax()], self._state[BEST] = 1, positive.max()
        self._is_sweeping = False
        if self._sweep_steps < _SWEEP_ALL_BELOW:
            self._sweep_all()
        frame = np.ones((2, 2)) if self._is_sweeping else frame_of(points)
        scratch = np.empty((n, 4)), np.arange(n)
        self._arguments = (
            points,
            weights,
            frame,
            circles,
            *scratch,
            self.labeling,
            np.empty((MOST_NODES, BOX_SIZE)),
        )

    @property
    def steps(self) -> int:
        return int(self._state[STEPS])

    @property
    def ceiling(self) -> int:
        return -(-self._ceiling // self._scale)

    @property
    def is_proved(self) -> bool:
        return bool(self._ceiling <= self._state[BEST])

    def restart(self, tolerance: int) -> None:
        if not self._is_sweeping:
            self._state[DEPTH], self._state[TOLERANCE] = UNSTARTED, tolerance * self._scale

    def run(self, most_steps: int) -> bool:
        """Go on until this many steps have been taken in all, and return whether the pass is over."""
        patience = most_steps if self._is_sweeping else min(most_steps, int(self._sweep_steps) + 100_000)
        advance(*self._arguments, self._nodes, self._state, patience)
        depth, best, _, tolerance = self._state.tolist()
        if depth != UNSTARTED:
            self._ceiling = min(self._ceiling, max([best + tolerance, *self._nodes[:depth, BOUND].tolist()]))
        if depth == 0 or self.is_proved:
            return True
        if patience < most_steps:
            self._sweep_all()
            return self.run(most_steps)
        return False

    def _sweep_all(self) -> None:
        """Replace the tree by one leaf in which every point is open."""
        self._nodes[0] = 0
        self._nodes[0, COUNT], self._nodes[0, BOUND] = len(self.labeling), self._ceiling
        self._state[DEPTH], self._state[TOLERANCE], self._is_sweeping = 1, 0, True
