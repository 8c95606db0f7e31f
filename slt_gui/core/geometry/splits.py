"""Every way in which lines or circles split distinct points: counted, listed, or scored for many weights.

A region can shrink, keeping what it holds, until one of its points (two, for a disc) is on its boundary. So
the pencils reach every split, in O(n² log n) for lines and O(n³ log n) for circles.

Counting is by deletion and restriction: a new point doubles just the labelings of earlier points that some
boundary through it gives. That needs only the number of distinct crossings, so it holds in any position.

Reference: Zaslavsky, "Facing up to arrangements" (1975).
"""

from collections.abc import Iterator

import numpy as np

from slt_gui.core.geometry.pencils import (
    CHANGE,
    ENDS_TIE,
    NONE,
    ORDER,
    STARTS_INSIDE,
    STEP_EFFORT,
    new_workspace,
    steps_of_sweep,
    sweep,
)
from slt_gui.core.kernels import inlined, kernel

_LANES = 1024  # rows of weights that are scored together


def count_splits(points: np.ndarray, circles: bool, effort: float) -> tuple[int, int] | None:
    """Return the number of labelings by halfplanes or discs, and the number with their complements added.

    Return None if the effort runs out.
    """
    n = len(points)
    moments, with_line = map(int, _count_moments(points, circles, max(effort, 0.1) / STEP_EFFORT))
    if moments < 0:
        return None
    if not circles:
        return (2 + 2 * moments,) * 2 if n else (1, 1)
    return 1 + n + n * (n - 1) // 2 + moments, 1 + n + max(0, n - 1) + 2 * (moments + with_line)


@kernel(interpret_below=25)
def _count_moments(points: np.ndarray, circles: bool, steps_left: float) -> tuple[int, int]:
    """Count the moments at which earlier points cross each pencil, and the pencils that some never cross."""
    space, rows = new_workspace(len(points)), np.arange(len(points))
    moments = with_line = 0
    for first in range(len(points)):
        for second in range(0 if circles else NONE, first if circles else 0):
            earlier = second if circles else first
            count, was_hard = sweep(points, first, second, rows[:earlier], space)
            steps_left -= steps_of_sweep(count, second, was_hard)
            if steps_left < 0:
                return -1, -1
            with_line += count < earlier
            for index in range(count):
                moments += space[ENDS_TIE, index]
    return moments, with_line


def pencil_splits(
    points: np.ndarray, first: int, second: int = NONE
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield what a pencil holds at first and after each moment, and the rows that have just crossed."""
    space, count = _one_sweep(points, first, second)
    inside = space[STARTS_INSIDE, : len(points)] > 0
    start = 0
    for end in (0, *(np.flatnonzero(space[ENDS_TIE, :count]) + 1)):
        rows, start = space[ORDER, start:end], end
        inside[rows] ^= True
        yield inside.copy(), rows


@kernel(interpret_below=300)
def _one_sweep(points: np.ndarray, first: int, second: int) -> tuple[np.ndarray, int]:
    space = new_workspace(len(points))
    return space, sweep(points, first, second, np.arange(len(points)), space)[0]


def fits_lanes(weight_rows: np.ndarray) -> bool:
    """Whether `heaviest_splits` can add these weights up in 16 bits."""
    largest = max(int(weight_rows.max(initial=0)), -int(weight_rows.min(initial=0)))
    return largest * weight_rows.shape[1] < 2**15 or bool(np.abs(weight_rows).sum(axis=1).max() < 2**15)


def heaviest_splits(points: np.ndarray, weight_rows: np.ndarray, circles: bool) -> np.ndarray:
    """Return, for each row of weights, the largest weight that a halfplane or a disc holds."""
    best = np.zeros(len(weight_rows), dtype=np.int64)
    for start in range(0, len(weight_rows) if len(points) else 0, _LANES):
        rows = weight_rows[start : start + _LANES]
        lanes = np.zeros((len(points), -(-len(rows) // 64) * 64), np.int16)  # whole vector registers
        lanes[:, : len(rows)] = rows.astype(np.int16).T
        highest, lowest = np.zeros((2, lanes.shape[1]), np.int16)
        _sweep_lanes(points, circles, lanes, highest, lowest)
        # No pair of points gives the disc round a single one; half a turn leaves out the complements.
        others = lanes.max(axis=0) if circles else lanes.sum(axis=0, dtype=np.int16) - lowest
        best[start : start + _LANES] = np.maximum(highest, others)[: len(rows)]
    return best


@kernel(interpret_below=0)
def _sweep_lanes(
    points: np.ndarray, circles: bool, lanes: np.ndarray, highest: np.ndarray, lowest: np.ndarray
) -> None:
    """Sweep each pencil once for all weights, and record the most and the least that it ever holds.

    Every split by a line appears as some point leaves, so lines need no record as points enter.
    """
    space, rows = new_workspace(len(points)), np.arange(len(points))
    held = np.empty(len(highest), np.int16)
    for first in range(len(points)):
        for second in range(0 if circles else NONE, first if circles else 0):
            count, _ = sweep(points, first, second, rows, space)
            held[:] = 0
            for row in range(len(points)):
                if space[STARTS_INSIDE, row] and row != first:
                    _add(held, lanes, row, np.int16(1))
            _add_and_record(held, lanes, first, np.int16(1), highest, lowest)
            is_due = circles
            for index in range(count):
                row = space[ORDER, index]
                change = np.int16(space[CHANGE, row])
                is_due |= space[CHANGE, row] < 0
                if is_due and space[ENDS_TIE, index]:
                    _add_and_record(held, lanes, row, change, highest, lowest)
                    is_due = circles
                else:
                    _add(held, lanes, row, change)


@inlined
def _add(held: np.ndarray, lanes: np.ndarray, row: int, change: np.int16) -> None:
    for lane in range(len(held)):
        held[lane] += change * lanes[row, lane]


@inlined
def _add_and_record(
    held: np.ndarray, lanes: np.ndarray, row: int, change: np.int16, highest: np.ndarray, lowest: np.ndarray
) -> None:
    for lane in range(len(held)):
        weight = np.int16(held[lane] + change * lanes[row, lane])
        held[lane], highest[lane], lowest[lane] = (
            weight,
            max(highest[lane], weight),
            min(lowest[lane], weight),
        )
