from itertools import combinations

import numpy as np
import pytest

from slt_gui.core.capacity.shattering import count_labelings
from slt_gui.core.classes.planar.discs import Discs
from slt_gui.core.erm import erm
from slt_gui.core.geometry.disc import Disc
from slt_gui.core.sample import Sample
from tests.core.geometry.oracles import AWKWARD, area, awkward_sets, exact

H = Discs()


@pytest.mark.parametrize(
    ("points", "count"),
    [
        ([(0.1, 0.1), (0.3, 0.1), (0.3, 0.3), (0.1, 0.3)], 14),
        ([(2, 0), (-2, 0), (0, 1), (0, -1)], 15),
        ([(0.1, 0.2), (0.2, 0.4), (0.3, 0.6), (0.4, 0.8)], 11),
        (np.random.default_rng(0).random((40, 2)), 1 + 40 + 780 + 9880),
    ],
)
def test_counts(points, count):
    assert count_labelings(H, points).value == count


@pytest.mark.parametrize("seed", range(4))
def test_the_fit_equals_the_best_circle_through_three_points(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.integers(20_000, size=(45, 2)), rng.choice([-1, 1], 45)
    lifted = np.column_stack([points, (points**2).sum(axis=1)])
    a, b, c = lifted[np.array(list(combinations(range(45), 3))).T]
    normals = np.cross(b - a, c - a)
    sides = np.sign(((a[:, None] - lifted) * normals[:, None]).sum(axis=2)) * np.sign(normals[:, 2:])
    assert ((sides == 0).sum(axis=1) == 3).all()
    assert erm(H, Sample(points / 100, labels)).errors == (sides == -labels).sum(axis=1).min()


def test_many_points_on_one_line():
    rng = np.random.default_rng(1)
    along = np.arange(3000)
    labels = np.where(abs(along - 1200) + rng.normal(0, 400, len(along)) < 500, 1, -1)
    totals = labels.cumsum()
    fit = erm(H, Sample(np.column_stack([along / 10, along * 0.3]).round(1), labels), effort=2)
    assert fit.exact
    assert fit.errors == (labels > 0).sum() - (totals - np.minimum.accumulate(totals)).max()


def test_the_tightest_disc_is_the_smallest_round_the_positive_points():
    points = np.random.default_rng(2).random((10, 2)).round(2)
    rims = [rim for size in (2, 3) for rim in combinations(exact(points), size) if size == 2 or area(*rim)]
    holding = [disc for disc in (Disc.through(*rim) for rim in rims) if disc.contains(points).all()]
    tightest = erm(H, Sample([*points, (3, 3)], [1] * 10 + [-1]), tightest=True).hypothesis
    assert tightest == min(holding, key=lambda disc: disc.radius_squared)


def test_the_tightest_disc_gives_way_to_a_negative_point():
    fit = erm(H, Sample([(-2, 0), (2, 0), (0, 1)], [1, 1, -1]), tightest=True)
    assert fit.errors == 0
    assert 2.5**2 < fit.hypothesis.radius_squared < 2.51**2


@pytest.mark.parametrize("kind", AWKWARD)
def test_the_tightest_disc_touches_a_positive_point_and_loses_nothing(kind):
    points = awkward_sets(14, seed=3)[kind]
    sample = Sample(points, np.random.default_rng(3).choice([-1, 1], len(points)))
    tight = erm(H, sample, tightest=True)
    assert tight.errors == erm(H, sample).errors
    assert (tight.hypothesis.sides(points[sample.labels > 0]) == 0).any()


def test_a_count_gives_up_where_floats_cannot_order_nearly_cocircular_points():
    points = awkward_sets(150, seed=0)["rounded circle"]
    assert H.count(points, effort=0.1) is None
    assert H.count(points.round(3), effort=0.1) is not None
