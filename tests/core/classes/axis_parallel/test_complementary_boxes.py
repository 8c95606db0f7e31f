import numpy as np
import pytest

from slt_gui.core.capacity.listing import labelings
from slt_gui.core.capacity.shattering import count_labelings
from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.sample import as_points
from tests.core.classes.enumeration import random_points

CROSS = as_points([(x, y) for step in (-3, -2, 2, 3) for x, y in ((step, step / 10), (-step / 10, step))])
FALLING = as_points([(step, -step) for step in range(9)])
LATTICES = [random_points(seed, *size) for seed in range(6) for size in ((1, 2), (3, 2), (7, 4), (12, 40))]


@pytest.mark.parametrize("name", ["quadrants", "rectangles", "squares"])
def test_the_count_with_either_sign_matches_the_list(name):
    for points in [CROSS, FALLING, FALLING * (0, 1) + 0.0, *LATTICES]:
        plain = np.array(list(labelings(hypothesis_class(name), points)))
        both = np.unique(np.r_[plain, -plain], axis=0)
        assert hypothesis_class(name, either_sign=True).count(points, 1.0) == len(both)


def test_hundreds_of_points_in_line_are_counted_exactly():
    n = 300
    count = count_labelings(hypothesis_class("rectangles", either_sign=True), [(i, i) for i in range(n)])
    assert (count.value, count.exact) == (n * n - n + 2, True)
