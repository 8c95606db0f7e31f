import numpy as np

from slt_gui.core.capacity.realization import realize
from slt_gui.core.capacity.shattering import count_labelings
from slt_gui.core.classes.planar.origin_halfplanes import OriginHalfplanes
from slt_gui.core.erm import erm, improving_fits
from slt_gui.core.sample import Sample

H = OriginHalfplanes()


def test_the_boundary_is_positive():
    assert realize(H, Sample([(0.1, 0.3), (-0.2, -0.6), (0, 1)], [1, 1, -1])).hypothesis is not None
    assert realize(H, Sample([(0.1, 0.3), (-0.2, -0.6)], [-1, -1])).hypothesis is None
    assert erm(H, Sample([(0, 0)], [-1])).errors == 1


def test_counts():
    assert count_labelings(H, [(1, 0), (-1, 0)]).value == 3
    assert count_labelings(H, [(1, 0), (-1, 0), (0, 1)]).value == 6
    assert count_labelings(H, np.random.default_rng(0).normal(size=(2000, 2))).value == 4000


def test_many_points_get_a_rough_fit_first():
    points = np.random.default_rng(1).normal(size=(210_000, 2)).round(6)
    sample = Sample(points, points @ (0.6, -0.81) > 0)
    rough, best = improving_fits(H, sample)
    assert rough.errors < 100 and not rough.exact
    assert best.errors == 0
