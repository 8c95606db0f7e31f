"""A first answer for searches that take a while: the best member on a thinned sample."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from slt_gui.core.hypothesis_class import Attempt, HypothesisClass, score_of


def after_preview(
    hypothesis_class: HypothesisClass,
    points: np.ndarray,
    weights: np.ndarray,
    attempts: Iterator[Attempt],
    preview_size: int,
) -> Iterator[Attempt]:
    """Yield the best member on `preview_size` of the points, then the attempts, none worse than the last."""
    rows = np.random.default_rng(0).choice(len(points), min(preview_size, len(points)), replace=False)
    best = hypothesis_class.maximize(points[rows], weights[rows])
    best_score = score_of(best, points, weights)
    yield Attempt(best, int(np.abs(weights).sum()), 0.0)
    for attempt in attempts:
        if attempt.ceiling is None:
            yield attempt
            return
        attempt_score = score_of(attempt.hypothesis, points, weights)
        if attempt_score > best_score:
            best, best_score = attempt.hypothesis, attempt_score
        yield replace(attempt, hypothesis=best)
