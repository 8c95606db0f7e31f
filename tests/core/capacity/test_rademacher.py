import math
import pickle

import numpy as np
import pytest

from slt_gui.core.capacity.rademacher import improving_rademacher, rademacher, random_signs
from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.erm import erm
from slt_gui.core.sample import Sample
from tests.core.own_classes import (
    BlindIntervals,
    OwnIntervals,
    OwnRectangles,
    QuickIntervals,
    all_labelings,
    boxed_labelings,
)

SQUARE = [(0, 0), (1, 0.1), (1.1, 1), (0.2, 0.9)]


@pytest.mark.parametrize(
    ("name", "three", "four"),
    [("thresholds", 2 / 3, 19 / 32), ("intervals", 11 / 12, 27 / 32), ("halfplanes", 1, 15 / 16)],
)
def test_known_values(name, three, four):
    for n, value in ((3, three), (4, four)):
        result = rademacher(hypothesis_class(name), SQUARE[:n])
        assert (result.value, result.exact, result.standard_error, result.draws) == (value, True, 0, 2**n)


def test_all_signs_match_brute_force_on_repeated_points():
    points = np.array([(0, 0), (1, 2), (0, 0), (2, 1), (1, 1), (1, 2)])
    maxima = (all_labelings(6) @ boxed_labelings(points).T).max(axis=1) / 6
    result = pickle.loads(pickle.dumps(rademacher(OwnRectangles(), points, draws=64)))
    assert result.exact
    assert sorted(result.maxima) == sorted(maxima)
    assert not rademacher(OwnRectangles(), points, draws=63).exact


def test_the_estimate_is_within_its_standard_error_of_the_truth():
    truth = rademacher(OwnIntervals(), np.arange(11), draws=2048)
    estimates = [rademacher(OwnIntervals(), np.arange(11), draws=100, seed=seed) for seed in range(30)]
    z_scores = np.array([(each.value - truth.value) / each.standard_error for each in estimates])
    assert abs(z_scores.mean()) < 0.6
    assert 0.6 < z_scores.std() < 1.5


def test_signs_depend_on_the_seed_and_n_alone():
    table = random_signs(70, 3, 0, 50)
    assert np.array_equal(random_signs(70, 3, 20, 30), table[20:30])
    assert not np.array_equal(random_signs(70, 4, 0, 50), table)
    assert abs(table.mean()) < 0.06
    here, there = (rademacher(OwnIntervals(), np.arange(70) * scale, draws=50, seed=3) for scale in (1, 0.3))
    assert np.array_equal(here.maxima, there.maxima)
    for index in (0, 17, 49):
        fit = erm(OwnIntervals(), Sample(np.arange(70), table[index]))
        assert here.maxima[index] == pytest.approx(1 - 2 * fit.risk)


def test_short_of_effort_it_takes_fewer_exact_draws():
    results = list(improving_rademacher(OwnIntervals(), np.arange(100), effort=0.5))
    full = rademacher(OwnIntervals(), np.arange(100), draws=100, effort=math.inf)
    assert 5 <= results[-1].draws < 100
    assert np.array_equal(results[-1].maxima, full.maxima[: results[-1].draws])
    assert not results[-1].underestimate
    assert [each.progress == 1 for each in results] == [False] * (len(results) - 1) + [True]


def test_a_solver_that_is_cut_short_gives_an_underestimate():
    points = np.arange(20_000)
    cut, full = rademacher(OwnIntervals(), points), rademacher(QuickIntervals(), points, draws=5)
    assert (cut.underestimate, full.underestimate) == (True, False)
    assert (cut.maxima <= full.maxima).all()
    assert str(cut).startswith("at least")


@pytest.mark.parametrize("effort", [10, math.inf])
def test_a_class_with_no_exact_solver_is_exact_only_where_every_fit_is_perfect(effort):
    assert rademacher(BlindIntervals(), [1, 2], effort=effort).exact
    result = rademacher(BlindIntervals(), [1, 2, 3], effort=effort)
    assert (result.value, result.exact, result.underestimate) == (11 / 12, False, True)


def test_no_points():
    assert (rademacher(OwnIntervals(), []).value, rademacher(OwnIntervals(), []).exact) == (0, True)


@pytest.mark.parametrize("bad", [{"draws": 0}, {"draws": 10**9}, {"seed": -1}, {"effort": 0}])
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        rademacher(OwnIntervals(), [1, 2], **bad)


@pytest.mark.parametrize(("name", "effort"), [("rectangles", 0.01), ("convex-sets", 0.02), ("sine", 0.1)])
def test_the_number_of_draws_depends_on_n_alone(name, effort):
    spread = np.random.default_rng(0).random((200, 2))
    results = [rademacher(hypothesis_class(name), each, effort=effort) for each in (spread, spread.round())]
    assert results[0].draws == results[1].draws < 1000


def test_a_search_that_runs_far_over_its_usual_cost_is_cut_short():
    nearly_in_line = np.column_stack([np.linspace(0, 1, 150), np.linspace(1, 3, 150)])
    result = rademacher(hypothesis_class("features"), nearly_in_line, draws=5, effort=0.2)
    assert result.underestimate and result.draws == 5
