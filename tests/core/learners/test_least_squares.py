import numpy as np
import pytest

from slt_gui.core.learners.catalogue import learner
from slt_gui.core.risk import empirical_risk
from slt_gui.core.sample import Sample


def test_three_points():
    sample = Sample([0, 1, 2], targets=[0, 1, 1])
    line = learner("least-squares").fit(sample)
    assert (*line.affine()[0], line.affine()[1], empirical_risk(line, sample)) == pytest.approx(
        (1 / 2, 1 / 6, 1 / 18)
    )
    assert line.describe() == "0.5·x + 0.167"


@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (1e6, 1), (0, 1e-9), (50, 1000)])
def test_high_degrees_stay_accurate_in_any_units(offset, scale):
    rng = np.random.default_rng(0)
    sample = Sample(rng.random(80) * scale + offset, targets=rng.normal(size=80))
    xs = sample.points[:, 0]
    expected = np.polynomial.Chebyshev.fit(xs, sample.targets, 15)(xs)
    assert learner("least-squares", degree=15).fit(sample).predict(xs) == pytest.approx(expected, abs=1e-6)


def test_ridge_and_least_norm_against_their_formulas():
    rng = np.random.default_rng(1)
    sample = Sample(rng.normal(size=(6, 10)), targets=rng.normal(size=6))
    inputs, targets = sample.points, sample.targets
    least_norm = learner("least-squares", intercept=False).fit(sample)
    assert least_norm.weights == pytest.approx(inputs.T @ np.linalg.solve(inputs @ inputs.T, targets))
    centred = inputs - inputs.mean(axis=0)
    ridge = np.linalg.solve(centred.T @ centred + 2 * np.eye(10), centred.T @ targets)
    assert learner("least-squares", ridge=2).fit(sample).weights == pytest.approx(ridge)
    assert learner("least-squares").fit(sample).weights == pytest.approx(
        np.linalg.pinv(centred, 1e-10) @ targets
    )


def test_points_above_one_another_give_their_mean():
    sample = Sample([0.1, 0.1, 0.1], targets=[1, 2, 6])
    for degree in (0, 1, 4):
        assert learner("least-squares", degree=degree).fit(sample).predict([0.1, 5]) == pytest.approx([3, 3])


def test_a_polynomial_in_two_coordinates_is_recovered():
    points = np.random.default_rng(2).normal(size=(30, 2)).round(3)
    values = 1 + points[:, 0] * points[:, 1] ** 2 - points[:, 1]
    surface = learner("least-squares", degree=3).fit(Sample(points, targets=values))
    assert surface.predict([(2, 3)]) == pytest.approx([16])


def test_typed_features_classify_by_sign(data_dir):
    tables = (np.loadtxt(data_dir / name) for name in ("in.dta", "out.dta"))
    training, test = (Sample(table[:, :2], table[:, 2]) for table in tables)
    predictor = learner("least-squares", features="1, x, y, x^2, y^2, x*y, abs(x-y), abs(x+y)").fit(training)
    assert (empirical_risk(predictor, training), empirical_risk(predictor, test)) == (1 / 35, 0.084)
