import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from slt_gui.files.course import course_files
from slt_gui.files.progress import progress_file
from slt_gui.model import edits
from slt_gui.model.lessons.progress import Outcome
from slt_gui.views.keyboard.hints import KeyHints
from slt_gui.views.slider import Slider
from tests.views.driver import LEFT
from tests.views.teaching.student import Student, released

LESSON = Path(__file__).with_name("lesson.toml")
DONE, SHOWN = Outcome.DONE, Outcome.SHOWN

pytestmark = pytest.mark.usefixtures("few_trials")


def at_step(app, index):
    student = Student(app)
    student.open(LESSON)
    student.tutor.go_to(index)
    app.wait()
    return student


def in_sight(app):
    names = "canvas", "class-picker", "tool-bar", "erm-summary", "verdict", "bound-summary", "panel-tabs"
    return [name for name in names if app.find(name).isVisible()]


def test_a_guess_is_made_beside_empty_axes_and_any_answer_moves_on(app):
    student = at_step(app, 0)
    page = app.find("experiments").page
    chart = page.view.chart_view.chart
    assert page.view.chart_view.isVisible() and chart.x.label and (chart.marks, chart.caption) == ((), "")
    assert list(page.sliders.sliders) == ["coins"]
    student.press("choice-2")
    assert student.remark == "It was chosen after looking."
    assert app.find("lesson-answer").source == "*Answer:* None"
    assert page.view.chart_view.chart.marks and student.tutor.outcomes[0] is DONE


def test_a_step_shows_only_its_parts_and_explore_gets_them_all_back(app):
    everything, split = in_sight(app), app.window.explore.splitter.sizes()
    student = at_step(app, 1)
    assert in_sight(app) == ["canvas", "verdict"]
    student.press("skip")
    sliders = [each for each in app.find("panel-bounds").findChildren(Slider) if each.isVisible()]
    assert in_sight(app) == ["canvas"] and len(sliders) > 1
    assert [each.caption.text() for each in sliders if each.track.isVisible()] == ["Points n"]
    student.tutor.go_to(4)
    app.wait()
    assert in_sight(app) == [] and not app.services.commands["clear"].isEnabled()
    app.services.show_proof("sauer")
    assert app.find("proofs").way_back.isVisible() and not app.find("lesson-reminder").isVisible()
    app.run("explore")
    assert in_sight(app) == everything and app.find("lesson-reminder").isVisible()
    assert all(each.track.isEnabled() for each in sliders)
    QTest.mouseClick(app.find("bring-back"), LEFT)
    app.wait()
    assert len(app.points) == 3 and app.window.explore.splitter.sizes() == split
    app.run("undo")
    assert app.window.statusBar().currentMessage().startswith("These are the points of the lesson")
    app.run("redo")
    assert len(app.points) == 3


def test_wrong_answers_get_reasons_and_back_keeps_the_step_solved(app):
    student = at_step(app, 1)
    for typed, remark in (("2^4", "Two alternate."), ("13", "Count again."), ("2*", "That is not a number")):
        student.type_answer(typed)
        assert student.remark.startswith(remark) and not student.done
    student.type_answer("2^4 - 2")
    student.press("next")
    student.press("back")
    assert (student.done, app.find("lesson-reply").text()) == ("All but two.", "2^4 - 2")
    assert student.tutor.outcomes[:3] == [None, DONE, None] and not app.editor.hides_answers


def test_hints_come_before_the_solution_which_does_not_count_as_solving(app):
    student = at_step(app, 1)
    for number in (1, 2):
        assert not app.find("lesson-solve").isVisible()
        student.press("hint")
        assert app.find(f"lesson-hint-{number}").isVisible()
    student.press("solve")
    assert app.find("lesson-reply").text() == "14"
    student.press("restart")
    student.type_answer("14")
    assert student.done and student.tutor.outcomes[1] is SHOWN


def test_looking_at_the_hidden_answer_does_not_count_as_solving(app):
    student = at_step(app, 1)
    app.run("hide-answers")
    assert "14 of 16" in app.verdict
    student.type_answer("14")
    assert student.done and student.tutor.outcomes[1] is SHOWN


def test_h_works_for_a_lecturer_who_presents_a_question(app):
    at_step(app, 1)
    app.run("present")
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_H)
    assert "14 of 16" in app.verdict and app.find("lesson-reply").text() == ""


def test_a_wrecked_step_is_not_met_and_can_be_started_again(app):
    student = at_step(app, 1)
    opening = app.document
    app.run("clear")
    student.type_answer("1")
    assert "the 4 points that it began with" in student.remark and not student.done
    student.press("restart")
    assert app.document is opening and app.find("lesson-reply").text() == ""
    student.type_answer("14")
    app.run("clear")
    student.press("next")
    assert app.points == opening.sample.points.tolist() and not student.done


def test_a_proof_is_stepped_through_to_its_end(app):
    student = at_step(app, 3)
    view = app.window.workspaces.named("proof")
    assert view.isVisible() and view.proof.n == 10
    while view.session.can_turn(1):
        assert not student.done
        view.session.turn(1)
        app.wait()
    assert student.done
    student.press("restart")
    assert view.session.number == 1 and not student.done
    student.press("solve")
    assert student.done and not view.session.can_turn(1)


def test_progress_outlives_a_window_that_was_never_closed(open_window):
    first = at_step(open_window(), 1)
    first.type_answer("14")
    first.press("next")
    second = Student(open_window())
    second.open(LESSON)
    assert second.text.startswith("Flip labels") and len(second.app.points) == 4
    second.press("back")
    assert second.done == "All but two."


def test_the_map_starts_the_course_and_continues_it(app):
    app.click_tab("workspace-tabs", "Course")
    app.finish_turning()
    go_on, student = app.find("course-continue"), Student(app)
    assert go_on.text() == "Start: The first minute" and go_on.hasFocus()
    tile = app.find(f"chapter-{course_files()[2].stem}")
    tile.setFocus()
    QTest.keyClick(tile, Qt.Key.Key_Return)
    student.tutor.go_to(1)
    text = student.text
    student.open(LESSON)
    student.press("map")
    assert go_on.text() == f"Continue: {tile.title}" and len(app.points) == 3
    QTest.mouseClick(go_on, LEFT)
    assert student.text == text


def test_the_keyboard_is_led_through_a_step_and_a_screen_reader_hears_it(app, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    at_step(app, 1)
    app.wait(lambda: "How many labelings?" in heard, seconds=5)
    QTest.keyClicks(QApplication.focusWidget(), "14\r")
    app.wait(lambda: any("All but two." in each for each in heard), seconds=5)
    assert app.find("lesson-next").hasFocus()


def test_the_earlier_steps_stay_above_the_present_one_which_is_in_sight(app):
    app.window.resize(1276, 450)
    at_step(app, 3)
    column = app.find("lesson-column")
    app.wait(lambda: column.scroller.verticalScrollBar().value() > 0, seconds=5)
    assert "How many labelings?" in app.text_of(column)
    assert column.present.visibleRegion().boundingRect() == column.present.rect()


def test_progress_that_cannot_be_read_or_saved_does_not_stop_the_lesson(app):
    progress_file().parent.mkdir(exist_ok=True)
    progress_file().write_text('{"version": 1, "lessons": [')
    student = at_step(app, 1)
    assert json.loads(progress_file().read_text())["lessons"]
    assert progress_file().with_suffix(".unread.json").read_text().endswith("[")
    progress_file().unlink()
    progress_file().mkdir()
    student.type_answer("14")
    assert student.done and "could not be saved" in app.window.statusBar().currentMessage()


@pytest.mark.parametrize("name", ["shattering", "structural-risk-minimisation"])
def test_a_released_lesson_shows_all_of_explore_and_plays_by_the_clicker(app, name):
    everything, student = in_sight(app), Student(app)
    student.open(released(name))
    assert in_sight(app) == everything
    steps = student.tutor.steps
    app.run("present")
    for _ in range(2 * len(steps)):
        if student.tutor.lesson is not None:
            app.run("next-step")
            app.wait()
    assert student.tutor.outcomes == [SHOWN if step.goal else DONE for step in steps]


def own_lesson(app, tmp_path, *steps):
    (path := tmp_path / "own.toml").write_text(
        'title = "Own"\n' + "".join(f"[[step]]\n{each}\n" for each in steps)
    )
    student = Student(app)
    student.open(path)
    return student


def test_after_a_hint_or_a_check_the_next_keys_are_an_answer(app, tmp_path):
    question = 'text = "How many?"\ngoal = { answer = 3 }\nhints = ["Few.", "Odd."]'
    student, field = own_lesson(app, tmp_path, question), app.find("lesson-reply")
    student.type_answer(5)
    (check,) = field.parentWidget().findChildren(QPushButton)
    QTest.mouseClick(check, LEFT)
    assert field.hasFocus()
    student.press("hint")
    assert field.hasFocus()
    app.find("lesson-hint").setFocus()
    QTest.keyClick(app.find("lesson-hint"), Qt.Key.Key_Return)  # the last hint, whose button then goes
    assert field.hasFocus() and field.text() == "5"


def test_enter_after_a_click_on_the_canvas_adds_no_point_and_moves_no_button(app, tmp_path):
    task = 'text = "Flip."\nsetup = { points = [[0.2, 0.2]], labels = [1] }\ngoal = { labelings_tried = 2 }'
    student = own_lesson(app, tmp_path, f'{task}\ndone = "Good."\nsolution.labels = [-1]', 'text = "End."')
    app.canvas.setFocus()
    QTest.keyClick(app.canvas, Qt.Key.Key_Return)
    app.click((0.2, 0.2))
    assert student.done == "Good." and app.canvas.hasFocus()
    QTest.keyClick(app.canvas, Qt.Key.Key_Return)
    assert (student.text, len(app.points)) == ("End.", 1)
    assert app.window.findChild(KeyHints).isHidden()


@pytest.mark.parametrize("way", ["back", "skip", "close"])
def test_a_step_that_was_left_half_done_is_found_so_until_it_is_started_again(app, way):
    student, path = Student(app), next(each for each in course_files() if each.stem.startswith("31"))
    student.open(path)
    index = next(at for at, step in enumerate(student.tutor.steps) if step.goal and step.goal.labelings_tried)
    student.tutor.go_to(index)
    app.wait()
    opening = app.labels
    for row in (0, 1):
        app.editor.apply(edits.flip_labels, [row])
    left = app.labels, student.remark
    student.press(way)
    student.open(path) if way == "close" else student.tutor.go_to(index)
    assert (app.labels, student.remark) == left and "3 of 5" in student.remark
    student.press("restart")
    assert app.labels == opening and "3 of 5" not in student.remark


def test_a_proof_that_was_left_half_way_is_found_at_that_stage(app):
    student, path = Student(app), next(each for each in course_files() if each.stem.startswith("32"))
    student.open(path)
    index = next(at for at, step in enumerate(student.tutor.steps) if step.goal and step.goal.proof)
    student.tutor.go_to(index)
    app.wait()
    app.find("proof-view").session.turn(1)
    app.wait()
    stage = app.find("proof-view").stage
    student.open(course_files()[0])
    student.open(path)
    assert student.tutor.index == index and app.find("proof-view").stage == stage > 1
