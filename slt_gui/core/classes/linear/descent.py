"""A local search for good hyperplanes, in floats. It proves nothing: each is checked exactly later.

Newton's method fits the logistic loss, and then a sigmoid that sharpens towards the count of errors. From
there a walk moves along the edges of the arrangement, each time to the best place on any of several lines.

Reference: Nguyen and Sanner, "Algorithms for direct 0-1 loss optimization in binary classification" (2013).
"""

import numpy as np

from slt_gui.core.classes.linear.vectors import Vectors
from slt_gui.core.classes.linear.work import Undecided
from slt_gui.core.classes.solving.obstruction_search import ObstructionState
from slt_gui.core.kernels import kernel
from slt_gui.core.kernels.arrays import Floats, Floats2D, Ints2D
from slt_gui.core.search.driver import Steps

_FIRST_SAMPLE = 2000
_LARGEST_SAMPLE = 200_000
_LOGISTIC_STEPS, _SIGMOID_STEPS = 6, 20
_NEAREST = 600  # the points that a walk looks at
_LINES = 24
_PATIENCE = 8
_CLEAR = 1e-9  # a smaller margin is not trusted
_EFFORT_TO_WIDEN = 0.05


def descent(state: ObstructionState, vectors: Vectors, restarts: int) -> Steps:
    """Offer a first hyperplane at once, and then better ones, until so many restarts in a row bring none."""
    rng = np.random.default_rng(0)
    signed = vectors.directions * np.sign(state.weights)[:, None]
    n, dimension = signed.shape
    costs = state.costs.astype(float)
    emphasis, size, fruitless = costs, _FIRST_SAMPLE, 0
    while fruitless <= restarts:
        before = state.loss
        rows = slice(None) if n <= size else rng.integers(n, size=size)
        normal = _annealed(signed[rows], emphasis[rows])
        effort = 1e-3 + min(n, size) * (6e-7 + 4e-8 * dimension + 2e-9 * dimension**2)
        if before == state.costs[state.positive].sum():
            yield effort + _offer(state, vectors, signed, normal)
        for _ in range(4 if n > _NEAREST else 1):
            normal, rounds = _walked(signed, costs, normal, rng)
            effort += rounds * (1e-4 + 1e-6 * min(n, _NEAREST) + 2e-7 * dimension**2) + 2e-8 * n
        yield effort + _offer(state, vectors, signed, normal)
        fruitless = 0 if state.loss < before else fruitless + 1
        if size >= min(n, _LARGEST_SAMPLE):
            emphasis = costs * rng.exponential(size=n) ** rng.uniform(0.5, 2)
        size = min(10 * size, _LARGEST_SAMPLE)


def _offer(state: ObstructionState, vectors: Vectors, signed: np.ndarray, normal: np.ndarray) -> float:
    """Offer the widest margin with a hyperplane's labels or, where that is slow to prove, the hyperplane."""
    try:
        with vectors.work.at_most(_EFFORT_TO_WIDEN):
            return state.offer(signed @ normal > _CLEAR)
    except Undecided:
        member = vectors.member_along(normal)
        vectors.work.spend(member.labelling_cost(state.points))
        state.consider(member)
        return 2 * state.separation_cost(len(signed))


def _annealed(signed: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Return the best normal on Newton's path through the logistic loss and then the sigmoid."""
    shares = costs / costs.sum()
    normal = best = np.zeros(signed.shape[1])
    least, margins = np.inf, np.zeros(len(signed))
    ridge = 1e-9 * np.eye(len(normal))
    for step in range(_LOGISTIC_STEPS + _SIGMOID_STEPS):
        wrongness = 0.5 - 0.5 * np.tanh(margins / 2)
        slopes = shares * wrongness * (1 - wrongness)
        pull = shares * wrongness if step < _LOGISTIC_STEPS else slopes
        normal = normal + np.linalg.solve((signed.T * slopes) @ signed + ridge, pull @ signed)
        margins = signed @ normal
        loss = shares @ (margins <= 0)
        if loss < least:
            best, least = normal, loss
        if loss == 0:
            break
    return _unit(best)


def _walked(
    signed: np.ndarray, costs: np.ndarray, start: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, int]:
    """Return a normal that is no worse, and the number of rounds taken."""
    near, near_costs = signed, costs
    if len(signed) > _NEAREST:
        rows = _least(np.abs(signed @ start), _NEAREST)
        near, near_costs = signed[rows], costs[rows]
    # Beyond this reach, points that the walk does not see would begin to change sides.
    reach = np.abs(near @ start).max() if len(signed) > _NEAREST else np.inf
    normal, loss, rounds, idle = start, near_costs @ (near @ start <= _CLEAR), 0, 0
    while idle < _PATIENCE and loss > 0:
        moved = _best_on_lines(near, near_costs, normal, _edges(near, normal, rng), reach)
        moved_loss = near_costs @ (near @ moved <= _CLEAR)
        rounds, idle = rounds + 1, 0 if moved_loss < loss else idle + 1
        if moved_loss <= loss:
            normal, loss = moved, moved_loss
    return min(normal, start, key=lambda each: costs @ (signed @ each <= _CLEAR)), rounds


def _edges(signed: np.ndarray, normal: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return unit directions, each of which keeps the margins of some points near the boundary."""
    dimension = len(normal)
    groups = -(-_LINES // dimension)
    keys = (np.abs(signed @ normal) + 1e-4) * rng.exponential(size=(groups, len(signed)))
    held = signed[_least(keys, min(dimension, len(signed)))]
    gram = held @ held.transpose(0, 2, 1) + 1e-9 * np.eye(held.shape[1])
    directions = np.linalg.solve(gram, held).reshape(-1, dimension)
    return _unit(directions - np.outer(directions @ normal, normal))


@np.errstate(all="ignore")
def _best_on_lines(
    signed: np.ndarray, costs: np.ndarray, normal: np.ndarray, directions: np.ndarray, reach: float
) -> np.ndarray:
    """Return the best normal + t·direction, by sorting the values of t at which points change sides."""
    rates = directions @ signed.T + 1e-30
    crossings = -(signed @ normal) / rates
    line, step = _best_step(costs, rates, crossings, crossings.argsort(), reach)
    return _unit(normal + step[0] * directions[line])


@kernel(interpret_below=30)
def _best_step(
    costs: Floats, rates: Floats2D, crossings: Floats2D, order: Ints2D, reach: float
) -> tuple[int, np.ndarray]:
    """Return the line and the t with the least loss, among the middles of the gaps between crossings."""
    best_line, step, least, n = 0, np.zeros(1), np.inf, len(costs)
    for line in range(len(rates)):
        loss = 0.0
        for row in range(n):
            loss += costs[row] * (rates[line, row] > 0)
        for place in range(n):
            row = order[line, place]
            loss -= costs[row] * (2 * (rates[line, row] > 0) - 1)
            if loss < least:
                start = crossings[line, row]
                width = crossings[line, order[line, place + 1]] - start if place + 1 < n else 1.0
                middle = start + min(width, 1.0) / 2
                staying = 0.5 * (start < 0 < start + width)  # among equals, move on
                if width > 100 * _CLEAR and abs(middle) < 2 * reach and loss + staying < least:
                    best_line, step[0], least = line, middle, loss + staying
    return best_line, step


def _least(keys: np.ndarray, count: int) -> np.ndarray:
    """Return the places of the least keys, sorted: the order of a partition depends on the processor."""
    return np.sort(np.argpartition(keys, count - 1)[..., :count])


def _unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / (np.sqrt(np.square(vectors).sum(axis=-1, keepdims=True)) + 1e-150))
