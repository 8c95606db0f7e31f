"""The labelings that decision trees give, as sets of points held in the bits of an integer.

A tree's +1 points are those of a shallower tree on each side of its first cut. Different trees give the same
set a bounded number of times at depth 2, so listing costs about as much as there are labelings: O(n³).
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from operator import or_

import numpy as np

from slt_gui.core.classes.solving.ranking import Ranking


def tree_subsets(points: np.ndarray, depth: int) -> Iterator[int]:
    """Yield each set once. As big-endian bytes, its bits are the rows in order."""
    bits = [1 << (-(-len(points) // 8) * 8 - 1 - row) for row in range(len(points))]
    halves: list[int] = []
    for values in points.T:
        ranking = Ranking.of(values)
        before = list(accumulate((bits[row] for row in ranking.order), or_, initial=0))
        halves += [before[start] for start in ranking.starts[1:-1]]

    def subsets(cell: int, depth: int) -> Iterator[int]:
        seen = {0, cell}
        yield from seen
        for below in dict.fromkeys(cell & half for half in halves) if depth else ():
            if below not in (0, cell):
                aboves = listed(cell ^ below, depth - 1)
                for part in listed(below, depth - 1):
                    new = {part | other for other in aboves} - seen
                    seen |= new
                    yield from new

    @cache
    def listed(cell: int, depth: int) -> list[int]:
        return list(subsets(cell, depth))

    return subsets(sum(bits), depth)


def count_stumps(points: np.ndarray) -> int:
    """Count the cuts on both axes, less those on x that part the points just as one on y does."""
    n = len(points)
    if n == 0:
        return 1
    by_x, by_y = Ranking.of(points[:, 0]), Ranking.of(points[:, 1])
    rows = by_y.ranks[by_x.order]
    cuts = by_x.starts[1:-1]
    repeats = 0
    for heights in (rows, -rows):
        highest_before, lowest_after = (
            np.maximum.accumulate(heights),
            np.minimum.accumulate(heights[::-1])[::-1],
        )
        repeats += int(np.count_nonzero(highest_before[cuts - 1] < lowest_after[cuts]))
    return 2 * (len(by_x) + len(by_y) - 1 - repeats)
