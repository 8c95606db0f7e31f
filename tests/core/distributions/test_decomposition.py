import math

import pytest

from slt_gui.core.certainty import Estimate
from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.distributions.catalogue import distribution
from slt_gui.core.distributions.decomposition import best_risk, decompose, split_risk
from slt_gui.core.erm import erm
from slt_gui.core.learners.catalogue import learner


def test_the_parts_add_up():
    law, grid = distribution("diagonal", noise=0.1), hypothesis_class("grid", m=8)
    parts = decompose(law, erm(grid, law.draw(60)).hypothesis, grid)
    assert (parts.bayes.value, parts.approximation.value) == pytest.approx((0.1, 0.05))
    assert parts.estimation.exact and parts.estimation.value > 0
    assert parts.risk.value == pytest.approx(0.15 + parts.estimation.value)
    assert "approximation 0.05 + estimation" in repr(parts)


def test_a_learner_with_no_class_has_only_an_excess():
    law, neighbours = distribution("diagonal"), learner("knn")
    parts = decompose(law, neighbours.fit(law.draw(60)), neighbours)
    assert parts.approximation is None and parts.estimation is None
    assert not parts.excess.exact and parts.excess.value == pytest.approx(parts.risk.value - 0.1)


def test_an_estimation_error_is_never_below_zero():
    parts = split_risk(distribution("diagonal"), Estimate(0.2), Estimate(0.21, 0.01, exact=False))
    assert parts.estimation.value == 0 and not parts.estimation.exact
    assert parts.approximation.value == pytest.approx(0.1)


def test_the_best_polynomials():
    sine = distribution("sine-curve", noise=0)
    assert best_risk(sine, learner("least-squares", degree=0)).value == pytest.approx(0.5)
    assert best_risk(sine, learner("least-squares", ridge=5)).value == pytest.approx(0.5 - 3 / math.pi**2)
    assert best_risk(distribution("polynomial"), learner("least-squares", degree=3)).value == pytest.approx(
        0.09
    )
    assert best_risk(distribution("linear", dimension=3), learner("least-squares")).exact
    typed = best_risk(sine, learner("least-squares", features="1, x"))
    assert not typed.exact and typed.value == pytest.approx(0.5 - 3 / math.pi**2, abs=1e-3)
