"""Coincident points share a label under every hypothesis, so they are merged before any class sees them."""

from dataclasses import dataclass

import numpy as np

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF_WORD = np.uint64(32)


@dataclass(frozen=True, eq=False)
class Merged:
    """The distinct places among some points, in order of first appearance.

    `points` is always a fresh, writable, C-ordered array, so a kernel is compiled for one type only.
    """

    points: np.ndarray
    first_row: np.ndarray  # for each place, the first row that lies there
    place_of_row: np.ndarray

    def weights(self, row_weights: np.ndarray) -> np.ndarray:
        """Add up the rows' integer weights at each place, along the last axis."""
        if len(self.points) == len(self.place_of_row):
            return np.array(row_weights, dtype=np.int64, order="C")
        order = np.argsort(self.place_of_row, kind="stable")
        starts = np.searchsorted(self.place_of_row[order], np.arange(len(self.points)))
        return np.ascontiguousarray(np.add.reduceat(row_weights[..., order], starts, axis=-1, dtype=np.int64))


def merge(points: np.ndarray) -> Merged:
    """Merge the coincident rows of canonical points."""
    points = np.array(points, dtype=float, order="C")
    rows = np.arange(len(points))
    if _surely_distinct(points):
        return Merged(points, rows, rows)
    order = np.lexsort(points.T)
    starts_place = np.r_[True, (np.diff(points[order], axis=0) != 0).any(axis=1)]
    first_at_same_place = np.empty_like(rows)
    first_at_same_place[order] = order[starts_place][np.cumsum(starts_place) - 1]
    is_first = first_at_same_place == rows
    return Merged(points[is_first], rows[is_first], (np.cumsum(is_first) - 1)[first_at_same_place])


def _surely_distinct(points: np.ndarray) -> bool:
    """Rows with different hashes differ, and sorting hashes is some twenty times faster than sorting rows."""
    first, *others = points.view(np.uint64).T
    hashes = first.copy()
    for column in others:
        hashes = (hashes ^ (hashes >> _HALF_WORD)) * _MIXER + column
    hashes.sort()
    return not (hashes[1:] == hashes[:-1]).any()
