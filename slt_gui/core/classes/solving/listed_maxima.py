"""The best scores for many rows of weights, from one list of all the labelings."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

_AT_A_TIME = 2000


def maxima_over(labelings: Iterable[np.ndarray], weight_rows: np.ndarray) -> np.ndarray:
    """The sums are whole numbers far below 2⁵³, so floats hold them exactly."""
    listed, weights = iter(labelings), weight_rows.T.astype(float)
    best = np.full(len(weight_rows), -np.inf)
    while block := list(islice(listed, _AT_A_TIME)):
        best = np.maximum(best, (np.array(block, dtype=float) @ weights).max(axis=0))
    return best.astype(np.int64)
