"""The Proofs workspace, used with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import slt_gui as slt
from slt_gui.core.proofs.base import PointsProof
from slt_gui.core.proofs.catalogue import PROOFS
from slt_gui.files.course import proofs_by_part
from slt_gui.model import edits
from slt_gui.views.glossary.browser import GlossaryBrowser
from slt_gui.views.proofs.why_link import WhyLink
from tests.views.cut_off import SMALL, settle
from tests.views.driver import LEFT, PLAIN, RIGHT
from tests.views.teaching.student import Student

Key = Qt.Key
SQUARE = [(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)]


def opened(app, name):
    app.run("proofs")
    workspace = app.find("proofs")
    QTest.mouseClick(workspace.gallery.tiles[name], LEFT)
    app.wait()
    workspace.view.repaint()
    return workspace.view


def press(app, *keys, modifier=PLAIN):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key, modifier)
        app.wait()


def undo(app):
    press(app, Key.Key_Z, modifier=Qt.KeyboardModifier.ControlModifier)


def drag(app, view, grip, *places, release=True):
    QTest.mousePress(view.picture, LEFT, PLAIN, grip.pixel.toPoint())
    for place in places:
        QTest.mouseMove(view.picture, pixel := grip.frame.to_pixels(*place).toPoint())
        app.wait()
    if release:
        QTest.mouseRelease(view.picture, LEFT, PLAIN, pixel)
    app.wait()


def test_keys_and_buttons_turn_the_stages_and_stop_at_the_ends(app):
    view = opened(app, "excess-risk")
    press(app, Key.Key_Left, Key.Key_Right, Key.Key_PageDown)
    assert (view.stage, view.is_finished) == (3, False)
    assert view.sentence.text() == slt.proof("excess-risk").stage(3).sentence
    assert view.sentence.text() in view.picture.accessibleDescription()
    for _ in range(4):
        QTest.mouseClick(view.next, LEFT)
    assert (view.stage, view.is_finished) == (5, True)
    press(app, Key.Key_PageUp)
    assert view.stage == 4


def test_a_drag_of_a_handle_or_a_slider_is_one_undo_step_and_esc_cancels(app):
    view = opened(app, "excess-risk")
    drag(app, view, view.picture.grips[0], (0.5, 0.5), (0.7, 0.5))
    assert view.proof.threshold == pytest.approx(0.7, abs=0.003)
    track = view.controls.fields["n"][0].track
    track.setSliderDown(True)
    for place in (0, track.maximum()):
        track.setValue(place)
    track.setSliderDown(False)
    assert "of 500 wrong" in view.sentence.text()
    undo(app)
    assert (view.proof.n, round(view.proof.threshold, 1)) == (20, 0.7)
    drag(app, view, view.picture.grips[0], (0.1, 0.5), release=False)
    press(app, Key.Key_Escape)
    assert round(view.proof.threshold, 1) == 0.7
    undo(app)
    assert view.proof == slt.proof("excess-risk") and not view.undo.isEnabled()


def test_the_users_points_are_dragged_added_and_deleted_in_the_picture(app):
    app.place(SQUARE)
    view = opened(app, "sauer")
    assert "14" in view.sentence.text()
    grip = view.picture.grips[-1]
    drag(app, view, grip, (0.3, 0.6), (0.6, 0.4))
    assert app.points[3] == pytest.approx([0.6, 0.4], abs=0.01)
    QTest.mouseClick(view.picture, LEFT, PLAIN, grip.frame.to_pixels(0.3, 0.9).toPoint())
    app.wait()
    QTest.mouseClick(view.picture, RIGHT, PLAIN, view.picture.grips[0].pixel.toPoint() + QPoint(2, 2))
    assert np.round(app.points, 1).tolist() == [[0.8, 0.2], [0.8, 0.8], [0.6, 0.4], [0.3, 0.9]]
    for _ in range(4):  # one more than were made here
        undo(app)
    assert app.points == [list(each) for each in SQUARE] and not view.undo.isEnabled()


def test_the_keys_choose_move_add_and_delete_points(app):
    app.place(SQUARE)
    view = opened(app, "sauer")
    press(app, Key.Key_N, Key.Key_N, Key.Key_Right)
    assert app.points[1][0] > 0.8 and app.points[1][1] == pytest.approx(0.2, abs=0.003) and view.stage == 1
    press(app, Key.Key_Delete, Key.Key_Return)
    assert np.round(app.points, 1).tolist() == [[0.2, 0.2], [0.8, 0.8], [0.2, 0.8], [0.5, 0.5]]
    press(app, Key.Key_Escape, Key.Key_Right)
    assert view.stage == 2


def test_too_many_points_get_a_reason_and_an_example_that_leaves_them_alone(app):
    app.editor.apply(edits.load_sample, slt.distribution("diagonal").draw(300))
    before, view = app.document, opened(app, "sauer")
    assert "too many" in view.sentence.text() and view.figure() is None
    QTest.mouseClick(view.example, LEFT)
    app.wait()
    drag(app, view, view.picture.grips[-1], (0.5, 0.5))
    picker = view.controls.fields["class"][0]
    picker.setCurrentIndex(picker.findText("Discs"))
    app.wait()
    assert view.figure() and view.proof.hypothesis_class.name == "discs" and app.document is before
    QTest.mouseClick(view.whose, LEFT)
    assert "too many" in view.sentence.text()


@pytest.mark.parametrize(
    ("panel", "proof"),
    [
        ("labelings", "radon"),
        ("capacity", "sauer"),
        ("rademacher", "massart"),
        ("bounds", "compression"),
        ("calculator", "symmetrisation"),
    ],
)
def test_why_opens_a_panels_proof_on_the_users_points_and_back_returns(app, panel, proof):
    app.place(SQUARE)
    link = app.panel(panel).why
    assert link.isVisible()
    QTest.mouseClick(link, LEFT)
    app.wait()
    workspace = app.find("proofs")
    assert workspace.view.isVisible() and workspace.view.proof.name == proof and workspace.view.figure()
    assert workspace.way_back.text().endswith("Explore")
    QTest.mouseClick(workspace.way_back, LEFT)
    assert link.isVisible()


def test_the_gallery_groups_the_proofs_by_the_part_of_the_course_that_first_opens_each():
    parts = proofs_by_part([*PROOFS, "markov"])
    assert sorted(name for names in parts.values() for name in names) == sorted([*PROOFS, "markov"])
    assert parts["Counting labelings"] == ["radon", "cover", "sauer"]
    assert "excess-risk" in parts["Learning from a sample"] and list(parts.values())[-1][-1] == "markov"


def test_the_gallery_scrolls_to_the_proof_that_was_left(app):
    app.window.resize(SMALL)
    app.editor.set_view_state(workspace="proofs", opened_proof="halving")
    workspace = app.find("proofs")
    workspace.all.click()
    settle(app)
    tile = workspace.gallery.tiles["halving"]
    assert tile.hasFocus() and tile.visibleRegion().boundingRect() == tile.rect()


def test_the_glossary_links_only_the_terms_that_have_a_proof(app):
    app.run("glossary")
    browser = app.window.findChild(GlossaryBrowser)
    browser.search.setText("seed")
    assert not browser.entry.why.isVisible()
    browser.search.setText("Hoeffding's inequality")
    QTest.mouseClick(browser.entry.why, LEFT)
    assert app.find("proofs").view.proof.name == "hoeffding"


def test_the_export_offers_the_stage_in_sight_and_the_whole_proof(app, monkeypatch):
    offered = {}
    monkeypatch.setattr(
        "slt_gui.views.files.exports.export_one_of", lambda _, sources, *__: offered.update(sources)
    )
    view = opened(app, "hoeffding")
    press(app, Key.Key_Right)
    QTest.mouseClick(view.controls.fields["seed"][0], LEFT)
    app.run("export-figure")
    assert offered["This stage"]().sentence == slt.proof("hoeffding", seed=1).stage(2).sentence
    assert offered["Whole proof"]().layers[-1] == "6. The tail drains exponentially"


def test_a_lessons_proof_offers_only_its_controls_and_reports_each_move(app):
    lesson = {"workspace": "course", "exhibit": "proof", "parts": ("proof",), "controls": ("n",)}
    app.editor.set_view_state(**lesson, proof=slt.proof("hoeffding"), proof_stage=2)
    view = app.window.workspaces.named("proof")
    app.wait()
    assert (list(view.controls.fields), view.stage) == (["n"], 2)
    view.controls.fields["n"][0].track.setValue(0)
    QTest.mouseClick(view.next, LEFT)
    assert (app.editor.view_state.proof.n, app.editor.view_state.proof_stage) == (1, 3)
    app.editor.set_view_state(proof=slt.proof("hoeffding"), proof_stage=1)
    assert (view.proof.n, view.stage) == (20, 1)


def test_a_lessons_theorem_opens_the_proof_that_it_names_and_back_keeps_the_step(app, tmp_path):
    path = tmp_path / "coins.toml"
    steps = 'setup.proof = "hoeffding"\nshow = ["proof"]', 'why = "hoeffding"\nshow = []'
    path.write_text('title = "Coins"\n' + "".join(f'[[step]]\ntext = "See."\n{each}\n' for each in steps))
    student = Student(app)
    student.open(path)
    assert not [each for each in app.window.findChildren(WhyLink) if each.isVisible()]
    student.tutor.go_to(1)
    app.wait()
    (link,) = (each for each in app.window.findChildren(WhyLink) if each.isVisible())
    QTest.mouseClick(link, LEFT)
    workspace = app.find("proofs")
    assert (workspace.view.proof.name, workspace.way_back.text()) == ("hoeffding", "‹ Back to Course")
    QTest.mouseClick(workspace.way_back, LEFT)
    app.wait()
    assert link.isVisible() and student.tutor.index == 1


@pytest.mark.parametrize("name", ["cover", "hexagon"])
def test_a_proof_on_the_user_s_points_is_never_computed_in_the_window(app, monkeypatch, name):
    view, asked = opened(app, name), []
    before = view.session.shown
    monkeypatch.setattr(view.session.channel, "ask", asked.append)
    app.place([*SQUARE, (0.5, 0.1), (0.5, 0.9)])
    assert asked and view.session.shown is before


def test_it_says_when_the_points_are_the_user_s_own(app):
    view = opened(app, "cover")
    assert "your points in Explore" in view.hint.text()
    QTest.mouseClick(view.whose, LEFT)
    app.wait()
    assert "Explore" not in view.hint.text() and "Drag a point" in view.hint.text()


def test_in_regression_a_proof_about_labels_opens_on_its_example(app):
    app.editor.update(regression=True)
    app.services.show_proof("adaboost")
    app.wait()
    session = app.find("proofs").view.session
    assert session.is_on_example and session.shown.stage and app.document.regression


def test_every_proof_on_points_has_a_plane_to_click_on_when_there_are_none(app):
    app.run("clear")
    names = [name for name in PROOFS if issubclass(PROOFS.type_of(name), PointsProof)]
    for name in names:
        box = PROOFS.create(name).on(app.document.sample, app.document.hypothesis_class).box
        assert 0 < box.width < 100, name
    assert len(names) > 5
