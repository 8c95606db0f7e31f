"""The Experiments workspace, and the processes behind it."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

import slt_gui as slt
from slt_gui.controllers.runners import InlineRunner
from slt_gui.core.experiments import EXPERIMENTS, experiment, trial_sample
from slt_gui.views.slider import Slider
from tests.views.driver import LEFT, PLAIN
from tests.views.filling import enter, pick, slide, type_into


def show(app, name, **settings):
    app.editor.set_view_state(workspace="experiments", experiment=experiment(name, **settings))
    app.finish_turning()
    return app.find("experiments").page


def show_advanced(app, name, **settings):
    page = show(app, name, **settings)
    page.advanced.set_open(True)
    return page


def test_every_experiment_opens_on_one_chart_a_sentence_and_its_sliders(app):
    for name in EXPERIMENTS:
        page = show(app, name, trials=2)
        app.wait(lambda page=page: not page.view.is_behind)
        report, chosen = page.report, app.editor.view_state.experiment
        assert page.question.text() == chosen.question and app.editor.view_state.finished_experiment == chosen
        assert page.answer.text() == report.answer and page.view.chart is report.charts[0]
        assert tuple(tile.sketch.subject for tile in page.view.tiles if tile.isVisible()) == report.charts
        assert 2 <= sum(each.isVisible() for each in page.findChildren(Slider)) <= 3
        assert page.open_trial.isVisible() == chosen.has_samples
        assert not page.form.isVisible() and page.form.value is not chosen
        page.advanced.set_open(True)
        app.wait()
        assert page.form.value is chosen
        assert not any(each.horizontalScrollBar().maximum() for each in page.findChildren(QScrollArea)), name
    assert app.window.width() == 1280


def test_the_gallery_shows_each_experiments_own_chart_and_works_by_keyboard(app):
    app.run("experiments")
    workspace = app.find("experiments")
    tiles = workspace.gallery.tiles
    assert set(tiles) == set(EXPERIMENTS) and app.editor.view_state.experiment is None
    app.wait(lambda: all(tile.sketch.subject for tile in tiles.values()))
    assert all(tile.isVisible() and tile.accessibleName() for tile in tiles.values())
    drawn, true = tiles["coins"].sketch.subject, slt.run_experiment("coins", trials=300).charts[0]
    assert drawn.marks[1].lengths.tolist() == true.marks[1].lengths.tolist()
    app.window.activateWindow()
    tiles["consistency"].setFocus()
    app.wait(tiles["consistency"].hasFocus)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.focusWidget(), key)
    assert workspace.page.question.text() == "How complex should the class be?"
    app.finish_turning()
    type_into(workspace.page.sliders.sliders["n"], "40")
    workspace.page.back.setFocus()
    QTest.keyClick(workspace.page.back, Qt.Key.Key_Space)
    assert tiles["excess-risk"].hasFocus() and workspace.figure() is None
    QTest.mouseClick(tiles["excess-risk"], LEFT)
    assert app.editor.view_state.experiment.n == 40


def test_a_thumbnail_follows_its_chart_and_the_theme(app):
    page = show(app, "excess-risk", trials=2)
    app.wait(lambda: not page.view.is_behind)
    sketch = page.view.tiles[0].sketch
    pictures = [sketch.grab().toImage()]
    type_into(page.sliders.sliders["n"], "10")
    app.wait(lambda: not page.view.is_behind)
    pictures.append(sketch.grab().toImage())
    assert pictures[0] != pictures[1]
    light = sketch.image._image.copy()
    app.run("theme-dark")
    sketch.grab()
    assert sketch.image._image != light


def test_settings_and_seed_give_the_report_that_python_gives(app):
    page, workspace = show_advanced(app, "excess-risk", trials=3), app.find("experiments")
    type_into(page.sliders.sliders["n"], "40")
    page.seed.setValue(7)
    assert page.report.values == slt.run_experiment("excess-risk", seed=7, trials=3, n=40).values
    assert "m" not in page.form.fields["learner"][0].form.fields["hypothesis_class"][0].form.fields
    QTest.mouseClick(page.view.tiles[1], LEFT)
    assert workspace.figure() is page.report.charts[1]
    QTest.mouseClick(page.view.details, LEFT)
    assert page.view.tables[0][1].isVisible() and page.view.tables[0][1].table is workspace.table()
    assert "3 trials, seed 7" in page.view.notes.text() and workspace.figure() is page.report
    app.editor.toggle_answers()
    assert workspace.figure() is None and "hidden" in page.answer.text()


@pytest.mark.parametrize(
    ("name", "setting"),
    [("excess-risk", "distribution.noise"), ("coins", "flips"), ("grid-histogram", "cells")],
)
def test_a_drag_reruns_on_still_axes_with_a_ghost(app, name, setting):
    page = show(app, name, trials=2)
    view, before = page.view.chart_view, page.report
    view.grab()
    ends = view.frame.y.low, view.frame.y.high
    slide(page.sliders.sliders[setting], 0.5, 0.9, release=False)
    view.grab()
    assert page.current_report.values != before.values and (view.frame.y.low, view.frame.y.high) == ends
    assert len(view.ghost.behind(view.chart, may_grow=False).marks) > len(view.chart.marks)
    QTest.mouseRelease(page.sliders.sliders[setting].track, LEFT)


def test_another_distribution_or_learner_keeps_the_settings_that_it_shares(app):
    page = show_advanced(app, "sgd", trials=1, distribution="threshold", **{"learner.max_steps": 30})
    noise = page.form.fields["distribution"][0].form
    enter(noise, "noise", "0.3")
    pick(page.form.fields["distribution"][0].picker, "random-line")
    pick(page.form.fields["learner"][0].picker, "perceptron")
    chosen = app.editor.view_state.finished_experiment
    assert (chosen.distribution.name, chosen.distribution.noise) == ("random-line", 0.3)
    assert (chosen.learner.name, chosen.learner.max_steps) == ("perceptron", 30)
    assert noise.fields["noise"][0].value == 0.3
    enter(noise, "noise", "0")
    assert app.editor.view_state.finished_experiment.distribution.noise == 0


def test_present_keeps_one_chart_its_sentence_and_its_sliders(app):
    page = show(app, "excess-risk", trials=2)
    app.run("present")
    app.wait(lambda: page.view.chart_view.width() > 0.9 * app.window.width())
    assert page.answer.isVisible() and page.sliders.sliders["n"].isVisible() and page.view.picker.isVisible()
    assert not page.advanced.isVisible() and not page.view.strip.isVisible()
    app.run("leave-present")
    assert page.advanced.isVisible() and page.sliders.sliders["n"].isVisible()


def test_a_refusal_shows_before_anything_runs_and_two_changes_can_mend_it(app):
    page = show_advanced(app, "excess-risk", trials=2, levels=(1, 2))
    asked = page.run.query
    enter(page.form, "levels", "one")
    assert page.answer.text().startswith("Not run: levels must be") and page.run.query == asked
    enter(page.form, "levels", "1, 2")
    pick(page.form.fields["distribution"][0].picker, "sine-curve")
    assert "does not suit" in page.answer.text() and page.run.query == asked
    pick(page.form.fields["learner"][0].picker, "least-squares")
    assert app.editor.view_state.finished_experiment.distribution.name == "sine-curve"
    assert page.answer.text() == page.report.answer


@pytest.mark.parametrize("name", ["excess-risk", "bias-variance", "bias-variance-binary", "double-descent"])
def test_a_trial_opens_in_explore_as_one_undo_step(app, name):
    own, page = app.document, show(app, name, trials=3)
    page.trial.setValue(3)
    QTest.mouseClick(page.open_trial, LEFT)
    chosen = app.editor.view_state.experiment
    assert app.document.training_sample == trial_sample(chosen, 2) and app.document.drawn_iid
    assert app.document.hypothesis_class.name == "grid" or app.document.learner == chosen.learner
    assert app.canvas.isVisible() and not app.window.grab().isNull()
    app.run("undo")
    assert app.document is own


def test_the_drawing_serves_as_the_distribution_or_as_the_points(app):
    page = show_advanced(app, "bias-variance-binary", trials=2)
    pick(page.form.fields["distribution"][0].picker, "drawing")
    assert app.editor.view_state.finished_experiment.distribution.points == app.document.sample
    points = show_advanced(app, "sgd", trials=1).form.fields["points"][0]
    QTest.mouseClick(points.take, LEFT)
    assert app.editor.view_state.finished_experiment.points == app.document.sample
    QTest.mouseClick(points.drop, LEFT)
    assert app.editor.view_state.finished_experiment.points is None
    QTest.mouseClick(show_advanced(app, "least-squares", trials=2).form.fields["points"][0].take, LEFT)
    assert "needs points with real values" in page.answer.text()


def test_a_run_goes_on_behind_the_canvas_and_gives_way_to_a_slider(live_app):
    app = live_app
    page = show(app, "bias-variance", trials=1_000_000)
    app.wait(lambda: page.current_report)
    app.editor.set_view_state(workspace="explore")
    done = page.report.progress
    app.click((0.5, 0.9))
    app.wait(lambda: app.services.answers.solution.current and page.report.progress > done)
    app.editor.set_view_state(workspace="experiments")
    type_into(page.sliders.sliders["n"], "50")
    app.wait(lambda: page.current_report)
    QTest.mouseClick(page.stop, LEFT)
    assert page.status.text().startswith("Stopped after") and page.view.chart is page.report.charts[0]
    assert app.editor.view_state.finished_experiment is None
    done = page.report.progress
    QTest.mouseClick(page.stop, LEFT)
    app.wait(lambda: page.report.progress > done)


def test_the_wheel_passes_over_a_field_that_has_no_focus(app):
    field = show(app, "coins", trials=2).sliders.sliders["flips"].track
    before, at = app.editor.view_state.experiment.flips, QPointF(5, 5)
    turn = QWheelEvent(
        at, at, QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(field, turn)
    assert app.editor.view_state.experiment.flips == before
    field.setFocus()
    QApplication.sendEvent(field, turn)
    assert app.editor.view_state.experiment.flips > before


def test_the_report_on_earlier_settings_is_not_exported(app, monkeypatch):
    page, workspace = show(app, "excess-risk", trials=2), app.find("experiments")
    assert workspace.figure() and workspace.table()
    monkeypatch.setattr(InlineRunner, "run", lambda *_: None)
    page.seed.setValue(7)
    page.run.stop()
    assert page.report is not None
    assert workspace.figure() is None and workspace.table() is None
