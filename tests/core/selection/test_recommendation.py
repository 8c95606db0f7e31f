"""The class that a comparison recommends is better than a rule that ignores the coordinates."""

from dataclasses import replace

import numpy as np

import slt_gui as slt
from slt_gui.reports.baseline import baseline_rule
from slt_gui.reports.comparison import classes_report, improving_comparison_tables
from slt_gui.reports.recommendation import recommend


def compared(sample, *names):
    classes = [slt.hypothesis_class(name) for name in names]
    *_, table = improving_comparison_tables(sample, None, classes=classes, folds=5)
    return table, recommend(table, baseline_rule(sample))


def test_bounds_that_lose_to_the_commoner_label_give_way_to_cross_validation():
    x = np.arange(60.0)
    sample = slt.Sample(np.c_[x, x], np.where((x >= 25) & (x < 30), 1, -1))
    table, (row, reason) = compared(sample, "thresholds", "interval-unions")
    assert table.rows[0].bound.value < min(table.rows[1].bound.value, 0.5)
    assert row is table.rows[1] and reason.startswith("No bound beats always answering “−1” (0.083")
    assert table.adoption(1).among == 2 and table.adoption(1).divides_delta
    (chart,) = classes_report(table, row.hypothesis_class, baseline_rule(sample)).charts
    assert chart.caption.startswith("In use: Interval unions (k = 2), with training error 0")
    assert compared(sample, "thresholds")[1].row is None


def test_a_grid_whose_frame_misses_the_points_is_not_recommended():
    points = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    sample = slt.Sample(points, np.where((points > 0.25).any(axis=1), 1, -1))
    table, (row, _) = compared(sample, "grid", "halfplanes")
    assert table.rows[0].errors == 0 and row is table.rows[1]


def test_the_baseline_is_chosen_on_the_training_points_and_scored_on_the_test_points():
    points = [(0, 0), (1, 1), (2, 2), (3, 3)]
    rule = baseline_rule(slt.Sample(points, [1, 1, 1, -1]), test=slt.Sample(points, [1, -1, -1, -1]))
    assert rule.value == 0.75 and rule.name.startswith("always “+1”: 0.75")


def test_a_gain_in_cross_validation_within_one_standard_error_is_called_luck():
    x = np.arange(100.0)
    sample = slt.Sample(np.c_[x, x], np.where(x < 30, 1, -1))
    table, baseline = compared(sample, "origin-discs")[0], baseline_rule(sample)
    for error, is_luck in ((0.29, True), (0.26, True), (0.25, False)):  # the standard error is 0.046
        row = replace(table.rows[0], cross_validation=error, bound=replace(table.rows[0].bound, value=0.9))
        assert ("mere luck" in recommend(replace(table, rows=(row,)), baseline).reason) == is_luck
