from itertools import combinations

import numpy as np
import pytest

from slt_gui.core.capacity import subsets
from slt_gui.core.capacity.shattering import count_labelings
from slt_gui.core.capacity.subsets import count_shattered_subsets, largest_shattered_subset
from slt_gui.core.certainty import Count
from slt_gui.core.classes.catalogue import hypothesis_class
from tests.core.own_classes import BlindIntervals, OwnIntervals, OwnRectangles, boxed_labelings


def shattered_by_rectangles(points):
    table, rows = boxed_labelings(points).tolist(), range(len(points))
    candidates = (subset for size in range(6) for subset in combinations(rows, size))
    return [
        subset
        for subset in candidates
        if len({tuple(labeling[row] for row in subset) for labeling in table}) == 2 ** len(subset)
    ]


@pytest.mark.parametrize("tabulated", [250, -1], ids=["from the table", "from the class"])
@pytest.mark.parametrize("seed", range(10))
def test_subsets_match_brute_force(seed, tabulated, monkeypatch):
    monkeypatch.setattr(subsets, "_MOST_POINTS_TABULATED", tabulated)
    points = np.random.default_rng(seed).integers(0, 5, (min(seed, 7), 2)) / 10
    expected = shattered_by_rectangles(points)
    largest = largest_shattered_subset(OwnRectangles(), points)
    assert largest.exact
    assert tuple(largest.indices) in expected
    assert len(largest.indices) == len(expected[-1])
    assert count_shattered_subsets(OwnRectangles(), points) == Count(len(expected))


def test_labelings_are_at_most_shattered_subsets():
    square, halfplanes = [(0, 0), (0, 1), (1, 0), (1, 1)], hypothesis_class("halfplanes")
    assert (count_labelings(halfplanes, square).value, count_shattered_subsets(halfplanes, square).value) == (
        14,
        15,
    )
    assert count_shattered_subsets(OwnIntervals(), [1, 2, 3, 4]) == Count(11)


def test_reaching_the_vc_dimension_ends_the_search():
    points = np.random.default_rng(0).random((5000, 2)).round(6)
    largest = largest_shattered_subset(hypothesis_class("rectangles"), points)
    assert (len(largest.indices), largest.exact) == (4, True)


def test_large_subsets_are_found_by_counting():
    unions = hypothesis_class("interval-unions", k=20)
    assert str(largest_shattered_subset(unions, np.arange(100))) == "40 points"
    lattice = np.random.default_rng(0).integers(0, 5, (300, 2)) / 8 + 0.01
    assert str(largest_shattered_subset(hypothesis_class("grid", m=8), lattice)) == "25 points"


def test_what_is_cut_short_or_unproved_says_at_least():
    assert str(largest_shattered_subset(OwnIntervals(), np.arange(500), effort=0.1)) == "at least 2 points"
    assert str(largest_shattered_subset(BlindIntervals(), [1, 2, 3, 4])) == "at least 2 points"
    assert str(count_shattered_subsets(BlindIntervals(), [1, 2, 3, 4])) == "at least 11"
    count = count_shattered_subsets(OwnIntervals(), np.arange(100), effort=0.1)
    assert not count.exact
    assert 1 < count.value <= 5051


def test_a_set_that_is_counted_as_shattered_is_its_own_largest_subset():
    polygons = hypothesis_class("polygons", sides=8)
    largest = largest_shattered_subset(polygons, polygons.shattered_set())
    assert (len(largest.indices), largest.exact) == (17, True)
