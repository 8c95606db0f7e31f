import numpy as np

import slt_gui as slt
from slt_gui.core.report import Line
from slt_gui.model import edits
from slt_gui.model.evidence import provenance_of_test_set
from tests.views.panels.reading import click_chart, column_of, pick, press, type_into

SAMPLE = slt.distribution("diagonal", noise=0.2).draw(60, 1)
_X = np.random.default_rng(0).random(40)
CURVE = slt.Sample(_X, targets=np.sin(6 * _X) + np.random.default_rng(1).normal(0, 0.2, 40))


def lines(panel):
    return {mark.name: list(mark.y) for mark in panel.chart.chart.marks if isinstance(mark, Line)}


def test_a_regression_is_validated_from_choose_and_its_pick_is_one_click_and_one_undo(app):
    app.editor.apply(edits.load_sample, CURVE)
    app.click_tab("cards", "Fit")
    app.click_tab("panel-tabs", "Choose")
    app.wait()
    panel, expected = app.find("panel-validate"), slt.validate("least-squares", CURVE)
    assert panel.isVisible() and f"picks degree = {expected.chosen.value}," in panel.answer.text()
    press(panel.use)
    assert app.document.learner == expected.chosen.model and not panel.use.isVisible()
    app.run("undo")
    assert app.document.learner is None
    type_into(panel.folds, "40")
    app.wait()
    assert app.document.folds == 40 and panel.answer.text().startswith("Leave-one-out picks")
    app.run("hold-out-random")
    app.wait()
    assert "test error" not in lines(panel)
    press(panel.testing.button)
    training, test = slt.split(CURVE)
    assert lines(panel)["test error"] == [
        row.test for row in slt.validate("least-squares", training, test=test).rows
    ]
    pick(panel.setting, "ridge")
    app.wait()
    assert app.document.varied == "ridge" and "picks λ = " in panel.answer.text()


def test_a_click_takes_the_nearest_value_and_the_canvas_shows_its_fit(app):
    app.editor.apply(edits.load_sample, SAMPLE)
    panel = app.panel("validate")
    assert f"error {slt.cross_validate('halfplanes', SAMPLE).error:.3f}" in panel.answer.text()
    pick(panel.source.picker, "knn")
    app.wait()
    click_chart(panel.chart, 16, 0.1)
    assert app.document.learner.k == 15 and "learner" in app.services.stage.shown


def test_test_errors_are_shown_on_request_and_undo_does_not_unsee_them(app):
    app.editor.apply(edits.load_sample, SAMPLE)
    app.pick_class("interval-unions")
    app.run("hold-out-random")
    srm = app.panel("srm")
    assert "test error" not in lines(srm) and "test set" not in srm.answer.text()
    press(srm.testing.button)
    app.wait()
    document = app.document
    levels = slt.select_level(document.hypothesis_class, document.sample, test=document.test_sample).levels
    assert lines(srm)["test error"] == [level.test_error for level in levels]
    assert provenance_of_test_set(document).shares == 6 and not srm.testing.isVisible()
    app.run("undo")
    app.run("test-fit")
    assert provenance_of_test_set(app.document).candidates == 6


def test_a_learners_test_errors_are_not_shown_at_every_setting_unasked(app):
    app.editor.apply(edits.load_sample, SAMPLE)
    app.editor.update(learner=slt.learner("knn"))
    app.run("hold-out-random")
    app.panel("validate")
    app.run("test-fit")
    assert "test error" not in lines(app.panel("validate")) and "test" not in lines(app.panel("learners"))


def test_a_setting_that_the_kernel_ignores_is_not_varied(app):
    app.editor.apply(edits.load_sample, CURVE)
    app.editor.update(learner=slt.learner("kernel-ridge"))
    panel = app.panel("validate")
    assert panel.setting.findData("degree") < 0
    app.editor.update(learner=slt.learner("kernel-ridge", kernel="polynomial"))
    assert panel.setting.findData("degree") >= 0


def test_the_comparison_has_each_classs_cross_validation(app):
    app.editor.apply(edits.load_sample, SAMPLE.subset(slice(6)))
    panel = app.panel("compare")
    press(panel.picture.buttons["table"])
    shown = dict(zip(column_of(panel.rows, 0), column_of(panel.rows, 6)))
    assert shown["Stumps"] == f"{slt.cross_validate('stumps', app.document.sample).error:.3f}"


def test_a_learner_is_warned_of_a_coordinate_that_swamps_the_others(app):
    app.editor.apply(edits.load_sample, slt.Sample(SAMPLE.points * [1, 1000], SAMPLE.labels))
    panel = app.panel("validate")
    assert "varies far the most" not in panel.note.text()
    pick(panel.source.picker, "knn")
    app.wait()
    assert "y varies far the most" in panel.note.text()


def test_an_error_that_leaves_the_chart_is_marked_at_its_top():
    validation = slt.validate("least-squares", CURVE)
    (chart,) = slt.validation_report(validation).charts
    above = [row.value for row in validation.rows if row.cross_validation.error > chart.y.high]
    (dots,) = (each for each in chart.marks if each.name == "cross-validation, where too high to show")
    assert above and list(dots.x) == above
