"""Empirical Rademacher complexity: E max_h (1/n) Σ σᵢ·h(xᵢ), over uniform random signs σ.

Each maximum is the class's required method with the signs as weights. Where 2ⁿ ≤ draws the mean is over all
signs, and exact. Otherwise it is over seeded draws, which depend on the seed and n alone and so stay fixed
while points move. Short of effort, it takes fewer draws, each still exact; only where even a few cost too
much is the solver cut short, which can only lower the mean (Bartlett and Mendelson 2002).
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from slt_gui.core.budget import AT_ONCE, BETWEEN_REPORTS, Budget, pass_cost, search_effort
from slt_gui.core.certainty import Estimate
from slt_gui.core.erm import DEFAULT_EFFORT, Fit, erm
from slt_gui.core.hypothesis_class import HypothesisClass, check_hypothesis_class, score_of
from slt_gui.core.listing import from_codes
from slt_gui.core.parameters import Integer
from slt_gui.core.progress import final
from slt_gui.core.sample import Sample, as_points

_DRAWS, _SEEDS = Integer(1, 10**7), Integer(0, 2**64 - 1)
_FEWEST_DRAWS = 5
_MOST_WEIGHTS_AT_ONCE = 4_000_000
_COST_OF_A_SIGN = 4e-9
_BLIND_SEARCH = 0.01  # the least effort worth giving to a class with no exact solver


@dataclass(frozen=True, eq=False, repr=False)
class Rademacher(Estimate):
    """The mean of `maxima`. It is `exact` over all 2ⁿ signs with every maximum proved."""

    underestimate: bool = False  # a solver was cut short, so the true complexity may be higher
    maxima: np.ndarray = field(default_factory=lambda: np.zeros(1))  # max_h (1/n) Σ σᵢ·h(xᵢ), for each σ
    progress: float = 1.0

    @property
    def draws(self) -> int:
        """How many sign vectors were used: fewer than were asked for where effort ran out."""
        return len(self.maxima)

    def __str__(self) -> str:
        if self.underestimate:
            return f"at least {super().__str__() if self.standard_error else format(self.value, '.4g')}"
        return super().__str__()


def rademacher(
    hypothesis_class: HypothesisClass,
    points: ArrayLike | Sample,
    draws: int = 1000,
    seed: int = 0,
    effort: float = DEFAULT_EFFORT,
) -> Rademacher:
    """Return the empirical Rademacher complexity of a class on some points.

    Parameters
    ----------
    draws : the most sign vectors to use; all 2ⁿ are used where that is no more.
    effort : the limit, in counted steps worth about a second each; `math.inf` for none.
    """
    return final(improving_rademacher(hypothesis_class, points, draws, seed, effort))


def improving_rademacher(
    hypothesis_class: HypothesisClass,
    points: ArrayLike | Sample,
    draws: int = 1000,
    seed: int = 0,
    effort: float = DEFAULT_EFFORT,
) -> Iterator[Rademacher]:
    """Yield estimates from more and more sign vectors; the last is what `rademacher` returns."""
    places = check_hypothesis_class(hypothesis_class).places(as_points(points))
    draws, seed, budget = _DRAWS.checked("draws", draws), _SEEDS.checked("seed", seed), Budget(effort)
    n = len(places.place_of_row)
    if n == 0:
        yield Rademacher(0.0)
        return
    # All signs are taken in random order, so that the mean of the first few is already unbiased.
    codes = np.random.default_rng(seed).permutation(1 << n) if n < draws.bit_length() else None
    draws = draws if codes is None else len(codes)

    def weight_rows(start: int, stop: int) -> np.ndarray:
        signs = random_signs(n, seed, start, stop) if codes is None else from_codes(codes[start:stop], n)
        return places.weights(signs)

    def price(rows: int) -> float:
        return hypothesis_class.batch_cost(len(places.points), rows) + _COST_OF_A_SIGN * n * rows

    batches = _batches(price, draws, max(1, _MOST_WEIGHTS_AT_ONCE // n), budget.effort)
    scores = np.empty(draws, dtype=np.int64)
    if sum(batches) >= min(draws, _FEWEST_DRAWS):
        if price(batches[0]) > BETWEEN_REPORTS:
            weights = weight_rows(0, 1)[0]
            quick = next(hypothesis_class.search(places.points, weights, AT_ONCE)).hypothesis
            yield _summary(np.array([score_of(quick, places.points, weights)]), n, False, 0.0)
        done = 0
        for rows in batches:
            scores[done : done + rows] = hypothesis_class.maxima(
                places.points, weight_rows(done, done + rows)
            )
            done += rows
            yield _summary(scores[:done], n, True, done / sum(batches))
        return

    if budget.effort < math.inf:
        is_blind = hypothesis_class.cost(len(places.points)) == math.inf
        affordable = int(budget.effort / (_BLIND_SEARCH + 100 * pass_cost(n))) if is_blind else 0
        draws = min(draws, max(affordable, _FEWEST_DRAWS))
    each, are_proved = search_effort(hypothesis_class, n, budget.effort / draws), True
    for index in range(draws):
        weights = weight_rows(index, index + 1)[0]
        for turn, attempt in enumerate(hypothesis_class.search(places.points, weights, each)):
            scores[index] = score_of(attempt.hypothesis, places.points, weights)
            is_proved = attempt.ceiling is None or attempt.ceiling <= scores[index]
            if is_proved:
                break
            if index == turn == 0 or (turn and each > BETWEEN_REPORTS):
                yield _summary(scores[: index + 1], n, False, min((index + attempt.progress) / draws, 0.99))
        are_proved = are_proved and bool(is_proved)
        budget.spend(each)
        if budget.is_report_due() or index + 1 == draws:
            yield _summary(scores[: index + 1], n, are_proved, (index + 1) / draws)


def random_labeling_fit(
    hypothesis_class: HypothesisClass,
    points: ArrayLike | Sample,
    index: int,
    seed: int = 0,
    effort: float = 1.0,
) -> Fit:
    """Return the best fit to one random labeling: the same that `rademacher` draws at this index."""
    rows, index = as_points(points), Integer(0, _DRAWS.high).checked("index", index)
    signs = random_signs(len(rows), _SEEDS.checked("seed", seed), index, index + 1)[0]
    return erm(hypothesis_class, Sample(rows, signs), effort=effort)


def random_signs(n: int, seed: int, start: int, stop: int) -> np.ndarray:
    """Return rows `start` to `stop` of an endless table of random signs, without making those before."""
    words = -(-n // 64)
    generator = np.random.PCG64([seed, n])
    generator.advance(start * words)
    raw = generator.random_raw((stop - start, words)).astype("<u8", copy=False)
    return np.unpackbits(raw.view(np.uint8), axis=1, count=n).view(np.int8) * 2 - 1


def _batches(price: Callable[[int], float], draws: int, most_rows: int, effort: float) -> list[int]:
    """Split as many draws as effort allows into batches that are short, yet worth their fixed cost."""
    batches: list[int] = []
    stretch, single = 2 * AT_ONCE, price(1)
    while draws and single <= effort and single < math.inf:
        rows, limit = min(draws, most_rows), min(effort, max(stretch, 3 * single))
        while price(rows) > limit:
            rows = max(1, rows * 3 // 4)
        batches.append(rows)
        draws, effort, stretch = draws - rows, effort - price(rows), BETWEEN_REPORTS
    return batches


def _summary(scores: np.ndarray, n: int, are_proved: bool, progress: float) -> Rademacher:
    draws, maxima = len(scores), scores / n
    covers_all_signs = draws.bit_length() > n
    # One sign moves a maximum by at most 2/n, so its variance is at most 1/n (Efron–Stein).
    variance = float(maxima.var(ddof=1)) if draws > 1 else 1 / n
    error = 0.0 if covers_all_signs else math.sqrt(variance / draws)
    value = int(scores.sum()) / (n * draws)
    return Rademacher(value, error, covers_all_signs and are_proved, not are_proved, maxima, progress)
