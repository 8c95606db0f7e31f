"""The best scores for many rows of weights, from one list of all the labelings."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

_LABELINGS_AT_A_TIME, _ROWS_AT_A_TIME = 2000, 1024  # their scores take 16 MB


def maxima_over(labelings: Iterable[np.ndarray], weight_rows: np.ndarray) -> np.ndarray:
    """The sums are whole numbers far below 2⁵³, so floats hold them exactly."""
    listed, weights = iter(labelings), weight_rows.T.astype(float)
    best = np.full(len(weight_rows), -np.inf)
    while block := list(islice(listed, _LABELINGS_AT_A_TIME)):
        table = np.array(block, dtype=float)
        for start in range(0, len(best), _ROWS_AT_A_TIME):
            rows = slice(start, start + _ROWS_AT_A_TIME)
            best[rows] = np.maximum(best[rows], (table @ weights[:, rows]).max(axis=0))
    return best.astype(np.int64)
