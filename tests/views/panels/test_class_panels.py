"""SRM and Compare: the panels in which a class is chosen."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QToolButton

import slt_gui as slt
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.core.selection import comparison
from slt_gui.core.selection.srm import select_level
from slt_gui.reports.srm import selection_report
from tests.controllers.jobs import LateRunner
from tests.views.driver import LEFT, PLAIN, Driver
from tests.views.filling import slide
from tests.views.panels.reading import (
    click_chart,
    click_heading,
    click_row,
    column_of,
    open_more,
    press,
    type_into,
)


@pytest.fixture
def srm(app):
    """Points whose +1 labels are two intervals."""
    xs = np.arange(200) / 200
    app.place(np.c_[xs, xs], (xs * 5).astype(int) % 2)
    return app.panel("srm")


def test_a_class_without_levels_is_offered_the_families(app, srm):
    assert "Halfplanes have no levels" in srm.answer.text() and srm.figure() is None
    families = {each.text(): each for each in srm.families.findChildren(QPushButton)}
    assert {"Interval unions", "Grids", "Decision trees", "Polygons"} <= set(families)
    press(families["Interval unions"])
    assert "SRM picks Interval unions (k = 2)" in srm.answer.text() and not srm.families.isVisible()


def test_a_level_is_adopted_by_mouse_or_by_keyboard(app, srm):
    app.pick_class("interval-unions")
    chart = srm.figure()
    click_chart(srm.chart, 3.2, 0.2)
    assert app.document.hypothesis_class.k == 4 and srm.figure().marks[0].y == chart.marks[0].y
    press(srm.picture.buttons["table"])
    srm.rows.setFocus()
    QTest.keyClick(srm.rows, Qt.Key.Key_Home, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(srm.rows, Qt.Key.Key_Return)
    assert app.document.hypothesis_class.k == 1
    app.run("undo")
    assert app.document.hypothesis_class.k == 4


def test_the_penalty_the_levels_and_the_division_of_delta_are_chosen(app, srm):
    app.pick_class("interval-unions")
    assert "δ = 0.00833" in srm.note.text()
    open_more(srm)
    press(srm.penalty.buttons["textbook"])
    press(srm.divides)
    type_into(srm.levels, "3")
    document = app.document
    expected = select_level(
        document.hypothesis_class, document.sample, levels=3, penalty="textbook", divide_delta=False
    )
    objection = "Not proved: the class was chosen among 3, with δ undivided"
    assert [row[-3:] for row in srm.table().rows] == [
        (level.bound.gap, level.bound.value, objection) for level in expected.levels
    ]
    assert srm.answer.text() == selection_report(expected).answer
    assert objection in srm.note.text() and objection in srm.figure().caption


def test_a_short_family_lowers_the_levels_only_for_itself(app, srm):
    app.place([(0, 0), (1, 1)])
    for name, levels in (("trees", 3), ("interval-unions", 6)):
        app.pick_class(name)
        assert srm.levels.value == len(srm.table().rows) == levels


def test_the_comparison_sorts_by_the_numbers_and_a_click_adopts_the_class(app, monkeypatch):
    few = tuple(map(slt.hypothesis_class, ("interval-unions", "thresholds", "halfplanes", "intervals")))
    monkeypatch.setattr(comparison, "usual_classes", lambda columns: few)
    app.place([(x, 0) for x in range(14)])
    panel = app.panel("compare")
    press(panel.picture.buttons["table"])
    click_heading(panel.rows, 3)
    assert column_of(panel.rows, 3) == ["15", "28", "106", "1,471"]
    click_heading(panel.rows, 3)
    assert column_of(panel.rows, 3)[0] == "1,471" and "the 4 classes were listed" in panel.note.text()
    click_row(panel.rows, 1)
    assert app.document.hypothesis_class.name == "intervals" and "106 of" in app.verdict
    app.editor.update(hypothesis_class=slt.hypothesis_class("interval-unions", k=3))
    assert column_of(panel.rows, 0)[0] == "Interval unions (k = 3)"
    assert [index.row() for index in panel.rows.selectionModel().selectedRows()] == [0]


@pytest.fixture
def two_classes(monkeypatch):
    few = tuple(map(slt.hypothesis_class, ("grid", "intervals")))
    monkeypatch.setattr(comparison, "usual_classes", lambda columns: few)
    monkeypatch.setattr("slt_gui.views.panels.compare.usual_classes", lambda columns: few)
    return few


@pytest.mark.parametrize("name", ["srm", "compare"])
def test_on_three_points_no_bound_can_choose(app, two_classes, name):
    app.pick_class("grid")
    assert app.panel(name).answer.text().startswith("No bound can choose yet")
    sample = app.document.sample
    assert not slt.compare_classes(sample).decisive and not select_level(two_classes[0], sample).decisive


@pytest.mark.parametrize("name", ["srm", "compare"])
def test_delta_prices_the_same_fits_again(app, srm, two_classes, monkeypatch, name):
    app.pick_class("interval-unions")
    panel, document = app.panel(name), app.document
    with monkeypatch.context() as patch:
        patch.setattr("slt_gui.core.selection.srm.improving_fits", None)
        patch.setattr(comparison, "erm", None)
        slide(panel.delta, 0.5, 0)
    if name == "srm":
        rows = select_level(document.hypothesis_class, document.sample, 0.001).levels
    else:
        rows = slt.compare_classes(document.sample, 0.001, including=document.hypothesis_class).rows
    assert [row[-2] for row in panel.table().rows] == [row.bound.value for row in rows]


@pytest.mark.parametrize("view", ["chart", "table"])
def test_two_workers_share_the_rows_and_give_the_table_that_python_gives(open_window, monkeypatch, view):
    few = tuple(map(slt.hypothesis_class, ("thresholds", "intervals", "halfplanes", "stumps", "discs")))
    for module in ("core.selection.comparison", "views.panels.compare"):
        monkeypatch.setattr(f"slt_gui.{module}.usual_classes", lambda columns: few)
    app, rng = open_window(), np.random.default_rng(0)
    panel = app.panel("compare")
    press(panel.picture.buttons[view])
    app.place(rng.random((30, 2)).round(3), rng.choice([-1, 1], 30))
    app.wait()
    assert all(row.rademacher for row in panel.shown.rows) == (view == "table")
    table, expected = panel.table(), slt.compare_classes(app.document.sample, folds=app.document.folds).rows
    exported = dict(zip(table.columns, zip(*table.rows)))
    assert exported["Rademacher"] == tuple(row.rademacher.value for row in expected)
    assert [(row.bound.value, row.cross_validation) for row in panel.shown.rows] == [
        (row.bound.value, row.cross_validation.error) for row in expected
    ]


def test_rows_about_earlier_points_never_join_those_about_the_present_ones(
    open_window, two_classes, monkeypatch
):
    monkeypatch.setattr(Driver, "wait", lambda self: None)
    scheduler, rng, seen = Scheduler(LateRunner), random.Random(0), set()
    app = open_window(scheduler=scheduler)
    panel = app.panel("compare")
    for n in range(5, 25):
        app.place([(x / n, 0.5) for x in range(n)])
        for _ in range(rng.randrange(80)):
            rng.choice(scheduler.runners).say_one()
            sizes = [row.bound.evidence.n for row in panel.shown.rows if row.bound] if panel.shown else []
            assert len(set(sizes)) <= 1 and (panel.progress.is_stale or set(sizes) <= {n})
            seen.add(len(sizes))
    assert seen == {0, 1, 2, 3}


def test_a_click_on_a_bar_adopts_its_class(app, srm, two_classes):
    panel = app.panel("compare")
    click_chart(panel.chart, 0.05, panel.figure().y.categories.index("Intervals"))
    assert app.document.hypothesis_class.name == "intervals" and app.document.adoption.among == 3


def test_the_second_click_of_a_double_click_on_use_does_not_spend_the_test_set(app, two_classes):
    app.place([(x / 100, 0) for x in range(100)], [1] * 40 + [-1] * 60)
    app.run("hold-out-random")
    testing = app.panel("compare").testing.button
    middle = QPointF(testing.rect().center())

    def send(kind):
        event = QMouseEvent(kind, middle, testing.mapToGlobal(middle), LEFT, LEFT, PLAIN)
        event.setTimestamp(5_000)
        QApplication.sendEvent(testing, event)

    for kind in (QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease):
        send(kind)
    assert testing.isVisible()
    for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
        send(kind)
    assert not testing.isVisible()


def test_both_clicks_of_a_double_click_on_one_button_count(app):
    app.click((0.1, 0.1))
    app.click((0.9, 0.1))
    (undo,) = (
        each for each in app.window.findChildren(QToolButton) if each.text() == "Undo" and each.isVisible()
    )
    QTest.mouseDClick(app.window.windowHandle(), LEFT, PLAIN, undo.mapTo(app.window, undo.rect().center()))
    assert len(app.points) == 3
