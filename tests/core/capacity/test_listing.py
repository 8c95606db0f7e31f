from itertools import islice

import numpy as np
import pytest

from slt_gui.core.capacity.listing import as_codes, from_codes, labelings, packed, unpacked
from tests.core.own_classes import BlindIntervals, OwnIntervals, OwnRectangles, all_labelings, boxed_labelings


@pytest.mark.parametrize("subject", [OwnIntervals(), OwnRectangles(), BlindIntervals()])
@pytest.mark.parametrize("n", [0, 1, 2, 5, 8])
def test_each_achievable_labeling_is_listed_once(subject, n):
    points = np.random.default_rng(n).integers(0, 4, (n, 2)) / 10
    listed = sorted(each.tolist() for each in labelings(subject, points))
    assert listed == boxed_labelings(points[:, : subject.coordinates]).tolist()


def test_the_list_is_lazy():
    first = list(islice(labelings(OwnIntervals(), np.arange(50_000)), 20))
    assert len({packed(each) for each in first}) == 20


def test_bad_points_are_refused_before_the_first_labeling_is_asked_for():
    with pytest.raises(ValueError, match="needs 2 coordinates"):
        labelings(OwnRectangles(), [1, 2, 3])


def test_compact_forms_read_back():
    table = all_labelings(9)
    assert as_codes(table).tolist() == list(range(512))
    assert np.array_equal(from_codes(np.arange(512), 9), table)
    assert all(np.array_equal(unpacked(packed(row), 9), row) for row in table[::37])
