from fractions import Fraction

import numpy as np
import pytest

from slt_gui.core.distributions.catalogue import distribution
from slt_gui.core.learners.catalogue import learner
from slt_gui.core.learners.voronoi import voronoi_walls
from slt_gui.core.picture import UNIT_SQUARE
from slt_gui.core.risk import empirical_risk
from slt_gui.core.sample import Sample


def slow_vote(sample, k, point):
    def distance(row):
        return sum(
            (Fraction(f"{a:.15g}") - Fraction(f"{b:.15g}")) ** 2 for a, b in zip(sample.points[row], point)
        )

    return np.sign(sample.labels[sorted(range(len(sample)), key=distance)[:k]].sum())


@pytest.mark.parametrize("k", [1, 3, 5])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_equal_distances_go_by_row_order(k, offset):
    rng = np.random.default_rng(k)
    for columns in (1, 2, 3):
        sample = Sample(rng.integers(5, size=(14, columns)) / 10 + offset, rng.choice([-1, 1], 14))
        probes = rng.integers(9, size=(40, columns)) / 20 + offset
        expected = [slow_vote(sample, k, point) for point in probes]
        assert learner("knn", k=k).fit(sample).predict(probes).tolist() == expected


@pytest.mark.parametrize(("k", "limit"), [(1, 0.18), (3, 0.1224), (5, 0.106848)])
def test_the_limit_under_noise(k, limit):
    law = distribution("threshold", noise=0.1)
    sample = law.draw(100_000)
    predictor = learner("knn", k=k).fit(sample)
    assert law.risk(predictor).value == pytest.approx(limit, abs=0.005)
    assert (empirical_risk(predictor, sample.subset(slice(500))) == 0) == (k == 1)


def test_ripleys_data(data_dir):
    tables = (np.loadtxt(data_dir / name, skiprows=1) for name in ("synth.tr", "synth.te"))
    training, test = (Sample(table[:, :2], table[:, 2]) for table in tables)
    predictor = learner("knn").fit(training)
    assert (empirical_risk(predictor, training), empirical_risk(predictor, test)) == (0, 0.150)


@pytest.mark.parametrize("k", [1, 3, 7])
def test_walls_are_exactly_where_the_k_nearest_change(k):
    rng = np.random.default_rng(k)
    points = rng.random((15, 2))
    points = np.concatenate([points, points[:2]])
    walls = np.array(voronoi_walls(points, k, UNIT_SQUARE))

    def nearest(place):
        return sorted(np.argsort(np.hypot(*(points - place).T))[:k] % 15)

    def turn(a, b, c):
        return np.sign((b - a)[..., 0] * (c - a)[..., 1] - (b - a)[..., 1] * (c - a)[..., 0])

    for start in rng.uniform(0.02, 0.98, (400, 2)):
        end, tails, heads = start + rng.uniform(-0.02, 0.02, 2), walls[:, 0], walls[:, 1]
        crossed = (turn(start, end, tails) != turn(start, end, heads)) & (
            turn(tails, heads, start) != turn(tails, heads, end)
        )
        assert crossed.any() == (nearest(start) != nearest(end))


def test_the_picture_has_the_walls_as_guides():
    picture = learner("knn").fit(Sample([(0.2, 0.5), (0.8, 0.5)], [1, -1])).picture(UNIT_SQUARE)
    assert np.sort(picture.guides[0], axis=0) == pytest.approx(np.array([[0.5, 0], [0.5, 1]]))
    assert picture.region[0][:, 0].max() == pytest.approx(0.5, abs=1e-3)
