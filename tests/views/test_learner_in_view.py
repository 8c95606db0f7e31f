"""While a learner is in view, nothing of the class gets in its way."""

import pytest
from PySide6.QtWidgets import QApplication

import slt_gui as slt
from slt_gui.controllers.channel import Status
from slt_gui.controllers.runners import InlineRunner
from slt_gui.core.tasks import REGRESSION
from slt_gui.model import edits
from tests.views.panels.reading import pick, press


def fit_card(app):
    app.wait()
    return app.find("erm-summary").answer


def test_a_search_that_is_out_of_view_does_not_mark_the_cards(app, monkeypatch):
    app.editor.update(learner=slt.learner("knn"))
    app.panel("learners")
    monkeypatch.setattr(InlineRunner, "run", lambda *_: None)
    app.pick_class("rectangles")
    QApplication.processEvents()
    assert app.services.answers.solution.is_busy
    assert {app.find(name).progress.status for name in ("erm-summary", "bound-summary")} == {Status.CURRENT}


@pytest.mark.parametrize(("n", "k", "has_cells"), [(200, 1, True), (20, 3, True), (200, 3, False)])
def test_the_cells_of_nearest_neighbours_are_drawn_only_where_they_can_be_read(n, k, has_cells):
    vote = slt.learner("knn", k=k).fit(slt.distribution("diagonal").draw(n))
    assert bool(len(vote.picture(slt.Box(0, 1, 0, 1)).guides)) == has_cells


def test_learners_and_margins_show_one_svm(app):
    press(app.panel("margins").controls.kernel.buttons["polynomial"])
    learners = app.panel("learners")
    pick(learners.source.picker, "svm")
    app.finish_turning()
    assert app.document.learner == learners.source.value == slt.learner("svm", kernel="polynomial", C=10)
    learners.source.edited.emit(app.document.learner.with_settings(C=3))
    press(app.panel("margins").controls.kernel.buttons["rbf"])
    assert app.document.learner == app.document.svm == slt.learner("svm", kernel="rbf", C=3)


def test_next_round_steps_the_vote(app):
    app.editor.apply(edits.load_sample, slt.distribution("diagonal").draw(40))
    app.editor.update(learner=slt.learner("adaboost", rounds=5))
    rounds = app.panel("learners").rounds
    for button in (rounds.first, rounds.next, rounds.next):
        press(button)
    assert app.document.learner.rounds == 3 and "rounds = 3" in fit_card(app).detail


def test_regression_hides_the_words_of_the_class(app):
    app.panel("learners")
    app.editor.apply(edits.set_task, REGRESSION)
    fit, explore = fit_card(app), app.window.explore
    assert fit.headline == f"Misses by {app.services.model.learned.training**0.5:.3g}"
    assert not explore.class_bar.isVisible() and not app.find("class-dimension").isVisible()
    app.run("undo")
    assert explore.class_bar.isVisible() and app.find("class-dimension").text() == "VC dimension: 3"
