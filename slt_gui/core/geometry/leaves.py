"""The exact search within a box that has few open points: a sweep of each pencil through them.

The best labeling is given by a pencil through points of positive weight, just after some moment. The boundary
at that moment lies in some box, where the points on it are open. A sweep of the open points alone also meets
members outside the box, so a find counts only if it puts every settled point on the side that the box gives
it.
"""

from typing import Any

import numpy as np

from slt_gui.core.geometry.boxes import is_settled_inside
from slt_gui.core.geometry.pencils import (
    CHANGE,
    ENDS_TIE,
    NONE,
    ORDER,
    STARTS_INSIDE,
    is_inside_after,
    steps_of_sweep,
    sweep,
)
from slt_gui.core.geometry.predicates import orientation, point_at
from slt_gui.core.geometry.sorting import sort_left_to_right
from slt_gui.core.kernels import lean_subroutine


@lean_subroutine
def sweep_leaf(
    problem: Any,
    box: np.ndarray,
    first: int,
    second: int,
    count: int,
    held: int,
    best: int,
    space: np.ndarray,
) -> tuple[int, int]:
    """Sweep a pencil over the first `count` rows, beside which `held` is settled inside.

    Return the best weight so far, whose labeling is written down, and the steps taken.
    """
    points, weights, _, rows, _, _ = problem
    crossings, was_hard = sweep(points, first, second, rows[:count], space)
    inside = total = 0
    for row in rows[:count]:
        inside += weights[row] * space[STARTS_INSIDE, row]
        total += weights[row]
    for index in range(-1, crossings):
        moment = space[ORDER, index] if index >= 0 else NONE
        if index >= 0:
            inside += weights[moment] * space[CHANGE, moment]
            if not space[ENDS_TIE, index]:
                continue
        for flipped in range(2 if second == NONE else 1):  # a line's other half turn
            weight = held + (total - inside + weights[first] if flipped else inside)
            if weight > best and _accept(problem, box, first, second, moment, flipped == 1, count):
                best = weight
    return best, steps_of_sweep(count, second, was_hard)


@lean_subroutine
def _accept(
    problem: Any, box: np.ndarray, first: int, second: int, moment: int, flipped: bool, count: int
) -> bool:
    """Write down a member's labeling if it agrees with the settled points. The latest fail soonest."""
    points, _, features, rows, sides, labeling = problem
    for step in range(len(rows)):
        row = rows[(count + step) % len(rows)]
        inside = row == first or is_inside_after(points, first, second, moment, row) != flipped
        if step < len(rows) - count and inside != is_settled_inside(box, features, row):
            return False
        sides[row] = inside
    for row in range(len(rows)):
        labeling[row] = 1 if sides[row] else -1
    return True


@lean_subroutine
def are_collinear(points: np.ndarray, rows: np.ndarray) -> bool:
    for index in range(2, len(rows)):
        if orientation(point_at(points, rows[0]), point_at(points, rows[1]), point_at(points, rows[index])):
            return False
    return True


@lean_subroutine
def ends_of_best_run(
    points: np.ndarray, weights: np.ndarray, rows: np.ndarray, circles: bool
) -> tuple[int, int]:
    """Return the only two of some collinear rows through which a pencil need pass.

    For circles these end the heaviest run along the line; for lines, the heaviest prefix and suffix.
    """
    sort_left_to_right(points, rows)
    total = lightest = run = 0
    heaviest = -(2**62)
    start = suffix = first = second = rows[0]
    for row in rows:
        if total < lightest:
            suffix, lightest = row, total
        if circles and run <= 0:
            start, run = row, 0
        total, run = total + weights[row], run + weights[row]
        if run > heaviest:
            heaviest, first, second = run, start, row
    return first if circles else suffix, second
