import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAccessible, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QScrollArea

from slt_gui.files.scenes import write_scene
from slt_gui.views.panels.catalogue import PANELS
from slt_gui.views.teaching.lessons import Lessons, course_files
from slt_gui.views.teaching.present import magnification_for
from tests.views.cut_off import faults_at, settle
from tests.views.driver import LEFT
from tests.views.teaching.student import released


def test_f5_magnifies_and_hides_the_chrome_and_escape_undoes_it(app):
    QTest.keyClick(app.canvas, Qt.Key.Key_F5)
    app.wait(app.window.isFullScreen, seconds=5)
    app.window.resize(1920, 1080)
    app.wait(lambda: app.services.look.scale == 1.7, seconds=5)
    assert not app.window.menuBar().isVisible()
    buttons = {each.text() for each in app.window.findChildren(QAbstractButton) if each.isVisible()}
    assert {"Presets ▾", "Place a shattered set", "Either sign"} <= buttons
    QTest.keyClick(app.canvas, Qt.Key.Key_Escape)
    assert app.services.look.scale == 1
    assert app.window.menuBar().isVisible()
    assert not app.window.isFullScreen()


def test_the_canvas_gets_its_width_back_after_a_second_panel_that_was_closed_while_presenting(app):
    settle(app)
    width = app.canvas.width()
    app.editor.set_view_state(panels=("bounds", "calculator"))
    settle(app)
    app.run("present")
    settle(app)
    app.editor.set_view_state(panels=("labelings",))
    app.run("leave-present")
    app.window.resize(1280, 800)
    settle(app)
    assert app.canvas.width() == pytest.approx(width, abs=10)


def test_a_projected_lesson_keeps_the_tools_that_its_steps_name(app):
    buttons = app.find("tool-bar").findChildren(QAbstractButton)
    [eraser] = (each for each in buttons if each.defaultAction() is app.services.commands["eraser"])
    app.run("present")
    assert eraser.isHidden()
    app.window.part(Lessons).open(course_files()[0])
    assert not eraser.isHidden()


def test_a_small_projector_gets_less_magnification():
    assert [magnification_for(QSize(*size)) for size in ((1024, 768), (1920, 1080))] == [1.2, 1.7]


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_every_panel_stays_on_the_projector(app, size):
    app.run("present")
    app.wait(app.window.isFullScreen, seconds=5)
    app.window.resize(*size)
    app.wait(lambda: app.services.look.scale == magnification_for(QSize(*size)), seconds=5)
    for name in PANELS:
        panel = app.panel(name)
        assert app.window.size() == QSize(*size)
        assert app.window.rect().contains(QRect(panel.mapTo(app.window, QPoint()), panel.size())), name
        assert panel.width() >= panel.minimumSizeHint().width(), name


def test_h_hides_the_answers_and_shows_them_again(app):
    QTest.keyClick(app.canvas, Qt.Key.Key_H)
    assert "8 of 8" not in app.verdict
    assert "0 of 3" not in app.erm
    QTest.keyClick(app.canvas, Qt.Key.Key_H)
    assert "8 of 8" in app.verdict


def test_a_hand_out_opens_with_its_note_and_without_what_it_hides(open_window, tmp_path):
    lecturer = open_window()
    lecturer.run("hand-out")
    lecturer.find("note-text").setPlainText("Is <b>this</b> shattered?")
    lecturer.find("hide-answers").click()
    lecturer.find("offer-labelings").click()
    QTest.mouseClick(lecturer.find("apply-hand-out"), LEFT)
    write_scene(tmp_path / "task.slt", lecturer.document)
    student = open_window(tmp_path / "task.slt")
    student.wait(lambda: student.document.note, seconds=20)
    assert student.text_of(student.find("scene-note")) == "Is <b>this</b> shattered?"
    student.wait()
    note = student.find("scene-note")
    assert note.rect().contains(note.findChild(QScrollArea).geometry())
    assert student.tabs("panel-tabs") == ["Growth", "Noise", "Game"]
    assert "8 of 8" not in student.verdict
    lecturer.run("undo")
    assert not lecturer.find("scene-note").isVisible()
    assert lecturer.tabs("panel-tabs") == ["Labelings", "Growth", "Noise", "Game"]


def test_escape_returns_the_window_to_its_place(app):
    app.window.setMinimumSize(1, 1)
    app.window.setGeometry(7, 60, 785, 560)
    app.wait()
    before = app.window.geometry()
    app.run("present")
    app.wait(app.window.isFullScreen, seconds=5)
    app.run("leave-present")
    app.wait()
    before.setWidth(max(before.width(), app.window.minimumWidth()))  # it has its least size again
    assert app.window.geometry() == before


def test_hidden_answers_hide_the_vc_dimensions_in_the_picker_too(app, monkeypatch):
    def written():
        texts = []
        with monkeypatch.context() as patch:
            patch.setattr(QPainter, "drawText", lambda *arguments: texts.append(arguments[-1]))
            picker = app.find("class-picker")
            picker.showPopup()
            picker.view().grab()
            picker.hidePopup()
        dimension = app.find("class-dimension")
        return " ".join((*texts, dimension.text(), dimension.toolTip()))

    assert "VC dimension 1" in written() and "shatter 3 points" in written()
    app.run("hide-answers")
    assert "Thresholds" in written() and "VC dimension" not in written() and "3 points" not in written()


def test_a_screen_reader_gets_the_lesson_without_markup(app):
    app.window.part(Lessons).open(released("vc-dimension"))
    app.wait()
    said = QAccessible.queryAccessibleInterface(app.find("lesson-text")).text(QAccessible.Text.Name)
    assert said.startswith("The VC dimension d is the size")


def test_presenting_keeps_the_workspaces_and_drops_the_lesser_tools(app):
    def in_sight():
        return {each.text() for each in app.window.findChildren(QAbstractButton) if each.isVisible()}

    lesser = {"Snap", "Show all", "Export ▾", "Keep lines clear"} & in_sight()
    app.run("present")
    app.wait(lambda: not lesser & in_sight(), seconds=5)
    assert len(lesser) > 2 and app.find("workspace-tabs").isVisible()
    app.run("leave-present")
    app.wait(lambda: lesser <= in_sight(), seconds=5)


def test_two_panels_fit_a_small_projector(app):
    app.run("present")
    app.wait(app.window.isFullScreen, seconds=5)
    app.window.resize(size := QSize(1366, 768))
    names, faults = [name for name in PANELS if name not in ("data", "compare")], {}
    for pair in zip(names[::2], (*names[1::2], "labelings")):
        app.editor.set_view_state(panels=pair)
        faults |= dict.fromkeys(faults_at(app, size), pair)
    assert not faults


def test_a_field_does_not_keep_the_key_that_hides_the_answers(app):
    field = next(each for each in app.panel("bounds").findChildren(QLineEdit) if each.isVisible())
    field.setFocus()
    app.run("present")
    app.wait()
    QTest.keyClick(app.window.focusWidget() or app.window, Qt.Key.Key_H)
    assert app.editor.hides_answers
