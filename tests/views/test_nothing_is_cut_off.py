"""Walks every panel, experiment, proof and lesson step on a small screen, a large one and a projector."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLabel

import slt_gui as slt
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.experiments.catalogue import EXPERIMENTS
from slt_gui.core.proofs.base import PointsProof
from slt_gui.core.proofs.catalogue import PROOFS
from slt_gui.core.report import Axis
from slt_gui.core.tasks import REGRESSION
from slt_gui.files.home import home_folder
from slt_gui.model import edits
from slt_gui.model.holding_out import hold_out
from slt_gui.views.chart_view import ChartView
from slt_gui.views.keyboard.hints import KeyHints
from slt_gui.views.panels.catalogue import PANELS
from slt_gui.views.teaching.lessons import Lessons, course_files
from slt_gui.views.widgets import ElidedLabel
from tests.views.cut_off import SMALL, cut_off, faults_at, settle

LARGE = QSize(1920, 1044)  # inside the frame of a 1920 × 1080 screen
SCREENS = {"small": SMALL, "large": LARGE, "projector": QSize(1920, 1080)}
DIAGONAL = slt.distribution("diagonal", noise=0.1)

pytestmark = pytest.mark.usefixtures("few_trials")


@pytest.fixture(autouse=True)
def few_classes(monkeypatch):
    """Comparing every class would take most of the time. These have the longest names."""
    few = tuple(sorted(map(CLASSES.create, CLASSES), key=lambda each: -len(each.title))[:3])
    for module in ("core.selection.comparison", "views.panels.compare"):
        monkeypatch.setattr(f"slt_gui.{module}.usual_classes", lambda columns: few)


def faults_on_each_screen(app, walk):
    faults = {}
    for screen, size in SCREENS.items():
        if screen == "projector":
            app.run("present")
            app.wait(app.window.isFullScreen, seconds=5)
        app.window.resize(size)
        for place in walk(app):
            for fault in faults_at(app, size):
                faults.setdefault(fault, []).append(f"{screen} {place}")
    assert app.services.look.scale == (1.5 if app.editor.view_state.is_in_lesson else 1.7)
    return "\n".join(f"{fault} ({', '.join(places[:3])})" for fault, places in faults.items())


def panels(app):
    def each_panel(points):
        for name in PANELS:
            app.panel(name)
            yield f"{name} {points}"
        app.run("points")

    first = app.document
    yield from each_panel("at first")
    lessons = app.window.part(Lessons)
    (home_folder() / "all.toml").write_text('title = "All of Explore"\n[[step]]\ntext = "Look."')
    lessons.open(home_folder() / "all.toml")
    app.editor.apply(edits.load_sample, DIAGONAL.draw(40), DIAGONAL, reframe=True)
    app.pick_class("interval-unions")
    yield from each_panel("on drawn points, in a lesson")
    app.panel("bounds")
    app.editor.apply(hold_out)
    yield "a test set"
    app.pick_class("stumps")
    yield "a spent test set"
    app.editor.apply(edits.set_task, REGRESSION)
    app.panel("learners")
    yield "regression"
    lessons.close()
    app.editor.set_view_state(panels=("bounds", "calculator"))
    yield "two panels"
    app.editor.set_view_state(panels=("labelings",))
    app.run("hide-answers")
    yield "hidden answers"
    app.run("hide-answers")
    for name in (*CLASSES, "two-unit-networks"):
        app.pick_class(name)
        yield name
    app.editor.apply(lambda _: first, reframe=True)


def experiments(app):
    app.editor.set_view_state(workspace="experiments", experiment=None)
    yield "the gallery"
    for name in EXPERIMENTS:
        app.editor.set_view_state(experiment=EXPERIMENTS.create(name))
        yield name


def proofs(app):
    if app.window.size() == LARGE:  # a picture is enlarged there as on the projector, and has more room
        return
    app.editor.set_view_state(workspace="proofs", opened_proof="")
    yield "the gallery"
    view = app.find("proofs").view
    for name in PROOFS:
        app.editor.set_view_state(opened_proof=name, asked_from="experiments")
        if isinstance(view.proof, PointsProof):
            yield f"{name} on the first points"
            view.session.use_example()
        for number in range(1, view.proof.stage_count + 1):
            view.session.go_to(number)
            yield f"{name} stage {number}"


def lesson_steps(app):
    lessons = app.window.part(Lessons)
    lessons.close()
    app.run("course")
    yield "the map"
    if app.window.size() == SMALL:  # the test that solves the course looks at every step there
        return
    seen = set()
    for path in course_files():
        lessons.open(path)
        tutor = lessons.tutor
        tutor.go_to(0)
        for index, step in enumerate(tutor.lesson.steps):
            assert tutor.index == index
            if (
                app.window.size() == LARGE
            ):  # it has more room than the projector, so only a new layout is news
                state = app.editor.view_state
                layout = step.show, step.controls, state.panels if state.shows("panels") else ()
                if layout not in seen:
                    seen.add(layout)
                    yield f"{path.stem[:2]} step {index + 1}"
                tutor.go_to(min(index + 1, len(tutor.steps) - 1))
                continue
            yield f"{path.stem[:2]} step {index + 1}"
            if step.goal:
                for _ in step.hints:
                    tutor.give_hint()
                tutor.forward()
                settle(app)
                if tutor.index == index:
                    yield f"{path.stem[:2]} step {index + 1} done"
            if tutor.index == index < len(tutor.lesson.steps) - 1:
                tutor.forward()


@pytest.mark.parametrize("walk", [panels, experiments, proofs, lesson_steps])
def test_nothing_is_cut_off(app, walk):
    faults = faults_on_each_screen(app, walk)
    assert not faults, faults


@pytest.mark.parametrize(
    ("kind", "spoil", "fault"),
    [
        (ElidedLabel, lambda line: line.setText("wide " * 99), "elided"),
        (ChartView, lambda view: view.show_chart(replace(view.chart, x=Axis("wide " * 99))), "elided"),
        (QLabel, lambda line: line.setFixedSize(30, 8), "clipped"),
        (QLabel, lambda line: line.move(line.parentWidget().width() - 9, 0), "partly out of view"),
        (ChartView, lambda chart: chart.setFixedHeight(900), "a chart is partly out of view"),
    ],
)
def test_the_walk_sees_each_kind_of_fault(app, kind, spoil, fault):
    app.window.setFixedSize(SMALL)
    app.editor.update(learner=slt.learner("logistic"))
    app.panel("capacity")
    settle(app)
    assert cut_off(app.window) == []
    shown = (each for each in app.window.explore.findChildren(kind) if each.isVisible())
    spoil(next(each for each in shown if kind is not QLabel or each.objectName() == "class-dimension"))
    if kind is ChartView:
        settle(app)
    assert any(each.startswith(fault) for each in cut_off(app.window))


def test_the_first_offer_and_the_key_hints_fit_beside_each_panel(app):
    app.window.resize(SMALL)
    app.window.findChild(KeyHints).show()
    assert app.find("lesson-offer").isVisible()
    for name in PANELS:
        app.panel(name)
        settle(app)
        assert app.window.size() == SMALL, name


def test_a_lesson_has_room_for_all_of_true_risk_and_leaves_a_message_with_its_step(app, tmp_path):
    setup = 'setup = { distribution = "diagonal", draw = 20, panels = ["truth"] }'
    step = f'[[step]]\ntext = "Look."\nshow = ["canvas", "panels"]\n{setup}\n'
    (tmp_path / "risk.toml").write_text(f'title = "Risk"\n{step}{step}')
    app.window.resize(SMALL)
    (lessons := app.window.part(Lessons)).open(tmp_path / "risk.toml")
    app.services.notify("About this step.")
    assert not faults_at(app, SMALL) and app.find("notice").isVisible()
    lessons.tutor.advance()
    assert not app.find("notice").isVisible()
