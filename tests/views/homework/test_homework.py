import csv
import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QMessageBox

from slt_gui import prepare_homework
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.distributions.catalogue import DISTRIBUTIONS
from slt_gui.core.experiments.catalogue import EXPERIMENTS
from slt_gui.core.learners.catalogue import LEARNERS
from slt_gui.core.proofs.catalogue import PROOFS
from slt_gui.files.home import home_folder
from slt_gui.files.homework import folder as marking
from slt_gui.files.homework.copies import read_homework
from slt_gui.files.homework.hand_ins import write_hand_in
from slt_gui.model.homework.responses import Response
from slt_gui.views.files.menu import FileMenu
from slt_gui.views.homework.menu import HomeworkMenu
from slt_gui.views.panels.catalogue import PANELS
from slt_gui.views.teaching.templates import HOMEWORK_TEMPLATE, LESSON_TEMPLATE
from tests.files.homework.students import RISK, SHATTERING, handed_in, slow_hand_in
from tests.views.cut_off import cut_off
from tests.views.driver import LEFT, PLAIN
from tests.views.files.dialogs import answering, file, press, problem, run


def named(name):
    def answer(dialog):
        dialog.findChild(QLineEdit, "student-name").setText(name)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    return answer


def choosing(word):
    return lambda box: next(each for each in box.buttons() if word in each.text()).click()


class Student:
    def __init__(self, app, path, *answers):
        self.app = app
        with answering(*answers):
            app.window.part(FileMenu).opening.open(path)
        app.wait()
        self.sitting = app.window.part(HomeworkMenu).tasks.sitting

    def press(self, name):
        widget = self.app.find(f"homework-{name}")
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT)
        self.app.wait()

    def go_to(self, number):
        while self.sitting.index + 1 != number:
            self.press("next" if self.sitting.index + 1 < number else "back")

    def type(self, number, text):
        self.go_to(number)
        field = self.app.find("homework-reply")
        field.selectAll()
        QTest.keyClicks(field, text)

    def read(self, name):
        self.app.wait()
        widget = self.app.find(f"homework-{name}")
        return widget.accessibleName() or widget.text() if widget.isVisible() else ""

    def shatter(self):
        self.go_to(2)
        for start, end in zip(self.app.points, [(0.2, 0.5), (0.5, 0.2), (0.5, 0.8), (0.8, 0.5)]):
            self.app.drag(start, end)
            self.app.wait()

    def hand_in(self, path):
        asked = [index for index, each in enumerate(self.sitting.problems) if each.step.goal]
        warning = [] if all(map(self.sitting.is_answered, asked)) else [choosing("Anyway")]
        with answering(*warning, file(path)):
            self.press("hand-in")


def rectangle_labelings(points):
    """Count by hand: a subset is picked out if the box round it holds no other point."""
    subsets = ([p for bit, p in enumerate(points) if mask >> bit & 1] for mask in range(1, 2 ** len(points)))
    return 1 + sum(sum(is_boxed(p, subset) for p in points) == len(subset) for subset in subsets)


def is_boxed(point, others):
    return all(min(axis) <= value <= max(axis) for value, axis in zip(point, zip(*others)))


def marked(app, lesson, folder):
    run(app, "mark-homework", file(lesson), file(folder))
    app.wait(app.find("marks-save").isEnabled)
    return app.find("marks-table")


@pytest.fixture
def copy(tmp_path):
    prepare_homework(SHATTERING, tmp_path / "students.toml")
    return tmp_path / "students.toml"


def test_a_set_goes_the_whole_way_round(app, tmp_path):
    copy, folder = tmp_path / "students.toml", tmp_path / "in"
    folder.mkdir()
    run(app, "prepare-homework", file(SHATTERING), file(copy))

    ada = Student(app, copy, named("Ada Lovelace"))
    adas_points = app.points
    ada.type(1, str(rectangle_labelings(app.points)))
    ada.shatter()
    assert ada.read("verdict") == "✓ Met  ·  2 marks"
    ada.go_to(3)
    points, labels = app.points, app.labels
    inner = next(p for p in points if is_boxed(p, [q for q in points if q != p]))
    for point, label in zip(points, labels):
        if (label == 1) == (point == inner):
            app.click(point)
            app.wait()
    for number, reply in {4: "4", 6: "7*8/2+1", 7: "4", 9: "176", 10: "4"}.items():
        ada.type(number, reply)
    ada.go_to(5)
    ada.press("choice-2")
    ada.go_to(8)
    app.drag((0.7, 0.7), (0.6, 0.6))
    assert ada.read("byline") == "Ada Lovelace  ·  10 of 10 answered"
    ada.hand_in(folder / "ada.handin")

    bo = Student(app, copy, named("李波"))
    assert app.points != adas_points
    bo.shatter()
    bo.type(4, "3")
    bo.type(9, "176")
    bo.hand_in(folder / "bo.handin")

    eve = Student(app, copy, named("=Eve"))
    eve.type(4, "4")
    eve.hand_in(folder / "eve.handin")
    eve.press("close")
    claims = json.loads((folder / "eve.handin").read_text())
    easy = {"class": "convex-sets", "sample": {"points": [[0, 0], [1, 0], [1, 1], [0, 1]], "labels": [1] * 4}}
    claims["steps"] = [easy | entry | {"met": True, "marks": 2} for entry in claims["steps"]]
    (folder / "eve.handin").write_text(json.dumps(claims | {"total": 16}))

    table = marked(app, SHATTERING, folder)
    with answering(file(tmp_path / "marks.csv")):
        QTest.mouseClick(app.find("marks-save"), LEFT)
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [",".join(row[:14]) for row in rows[1:]] == [
        "Ada Lovelace,16,16,marked,2,2,2,1,1,2,2,1,1,2",
        "李波,3,16,marked,0,2,0,0,0,0,0,0,1,0",
        "'=Eve,1,16,check,0,0,0,1,0,0,0,0,0,0",
    ]

    cell = table.visualRect(table.model().index(1, table.table.columns.index("4 (of 1)")))
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, cell.center())
    app.wait()
    assert [app.find(f"review-{name}").text() for name in ("verdict", "reply")] == [
        "0 of 1 mark",
        "Their answer: 3",
    ]
    for _ in range(2):
        QTest.mouseClick(app.find("review-back"), LEFT)
    app.wait()
    assert app.verdict.count("16 of 16") and app.find("review-verdict").text() == "2 of 2 marks"


def test_a_reply_is_only_recorded_and_the_answers_stay_hidden(app, copy):
    student = Student(app, copy, named("Ada"))
    app.run("hide-answers")
    assert app.editor.hides_answers
    right, seen = rectangle_labelings(app.points), []
    for reply in (right, right - 1):
        student.type(1, str(reply))
        seen.append(app.text_of(app.find("homework-column")).replace(f"as {reply}.", ""))
        assert student.read("receipt") == f"Recorded as {reply}. Enter goes to the next step."
    assert seen[0] == seen[1]
    app.click((0.5, 0.5))
    assert "as it opened" in student.read("remark")


def test_a_crash_loses_no_answer(open_window, copy):
    first = Student(open_window(), copy, named("Žofie"))
    first.shatter()
    first.type(4, "4")  # and this window is never closed, nor given another event
    again = Student(open_window(), copy, named(" ŽOFIE"))
    assert again.read("byline") == "ŽOFIE  ·  2 of 10 answered"
    again.go_to(2)
    assert "16 of 16" in again.app.verdict
    again.type(7, "5")
    first.type(9, "176")
    assert Student(first.app, copy, named("žofie")).read("byline").endswith("4 of 10 answered")


def test_work_goes_on_from_a_hand_in_or_a_corrected_copy(app, copy, tmp_path):
    Student(app, copy, named("Ada")).type(4, "3")
    write_hand_in(tmp_path / "a.handin", handed_in(SHATTERING, "Ada", {4: Response("4"), 9: Response("176")}))

    def take_the_files(box):
        next(each for each in box.buttons() if box.buttonRole(each) == QMessageBox.ButtonRole.YesRole).click()

    Student(app, tmp_path / "a.handin", file(copy), take_the_files)
    copy.write_text(copy.read_text("utf-8").replace("By Sauer's lemma, at most", "At most"), "utf-8")
    entries = Student(app, copy, named("Ada")).sitting.hand_in.entries
    assert {number: each["reply"] for number, each in enumerate(entries, 1) if each} == {4: "4"}


def test_the_students_own_scene_is_kept_apart(app, copy):
    app.click((0.5, 0.9))
    own = app.points
    student = Student(app, copy, named("Ada"))
    student.go_to(2)
    opening = app.points
    app.drag((0.2, 0.2), (0.3, 0.6))
    for _ in range(3):
        app.editor.undo()
    assert app.points == opening
    app.drag((0.2, 0.2), (0.3, 0.6))
    moved = app.points
    app.run("explore")
    assert (app.points, app.editor.hides_answers) == (own, False)
    app.run("course")
    app.wait()
    assert app.points == moved
    student.press("close")
    assert (app.points, len(app.documents.unsaved)) == (own, 1)
    app.editor.undo()
    app.click((0.9, 0.1))
    assert len(app.documents.unsaved) == 2


def test_answers_that_cannot_be_saved_are_not_lost_in_silence(app, copy, tmp_path):
    home_folder().mkdir(parents=True, exist_ok=True)
    (home_folder() / "homework").write_text("in the way")
    student = Student(app, copy, named("Ada"))
    student.type(4, "4")
    assert "could not be saved" in student.read("keeping")
    with answering(
        lambda box: box.button(QMessageBox.StandardButton.Save).click(), file(tmp_path / "a.handin")
    ):
        student.press("close")
    assert json.loads((tmp_path / "a.handin").read_text())["steps"][3]["reply"] == "4"


def test_a_slow_file_stops_neither_the_window_nor_the_rest(app, tmp_path, monkeypatch):
    lesson, folder = slow_hand_in(tmp_path)
    monkeypatch.setattr(marking, "SECONDS_A_STEP", 0.5)
    assert [row[:3] for row in marked(app, lesson, folder).table.rows] == [
        ("Slow", None, "slow"),
        ("Blank", 0, "marked"),
    ]


def test_a_hand_in_of_other_homework_is_refused(app, tmp_path):
    write_hand_in(tmp_path / "a.handin", handed_in(RISK, "Ada", {}))
    run(app, "open-homework", file(tmp_path / "a.handin"), file(SHATTERING))
    assert "other homework, “Risk, the ERM and bounds”" in problem(app)


def test_an_example_opens_from_the_menu_and_a_draw_in_the_window_counts(app):
    menu = app.services.commands.menu("Teach/Home&work/&Examples")
    menu.aboutToShow.emit()
    with answering(named("Ada")):
        next(each for each in menu.actions() if "Try “Risk" in each.text()).trigger()
    sitting = app.window.part(HomeworkMenu).tasks.sitting
    sitting.go_to(9)
    app.wait()
    (size,) = (each for each in app.find("panel-truth").findChildren(QLineEdit) if each.text() == "30")
    size.selectAll()
    QTest.keyClicks(size, "900\r")
    app.wait()
    assert (len(app.points), sitting.is_met) == (900, True)


def test_a_question_on_a_scene_of_the_students_making_needs_both(app, tmp_path):
    lesson, copy = tmp_path / "set.toml", tmp_path / "copy.toml"
    lesson.write_text('title = "S"\n[[step]]\ntext = "Add one."\ngoal = { points = 4, guess = "labelings" }')
    prepare_homework(lesson, copy)
    student = Student(app, copy, named("Ada"))
    student.type(1, "14")
    assert "0 of 1" in student.read("byline") and "needs 4" in student.read("remark")
    app.click((0.4, 0.5))
    assert "1 of 1" in student.read("byline")
    app.pick_class("thresholds")
    assert "as it opened" in student.read("remark")
    student.hand_in(tmp_path / "a.handin")
    assert marking.mark_file(read_homework(lesson), tmp_path, "a.handin", 600).total == 1


def test_a_hint_does_not_hide_that_the_points_were_changed(app, tmp_path):
    prepare_homework(RISK, tmp_path / "copy.toml")
    student = Student(app, tmp_path / "copy.toml", named("Ada"))
    student.go_to(3)
    assert "still makes fewer errors" in student.read("remark")
    app.place(app.points[1:], app.labels[1:])
    assert "20 points that it began with" in student.read("remark")


def test_nothing_is_cut_off_on_a_small_screen(app, copy):
    app.window.resize(1280, 672)
    student = Student(app, copy, named("Maria de los Ángeles Fernández-Villaverde y Sotomayor"))
    for number in (1, 2, 5):
        student.go_to(number)
        assert not cut_off(app.window)


def test_enter_stays_on_an_unread_answer_and_hand_in_names_the_unanswered_steps(app, tmp_path):
    prepare_homework(HOMEWORK_TEMPLATE, tmp_path / "set.toml")
    student = Student(app, tmp_path / "set.toml", named("Ada"))
    for text, index in (("two", 0), ("d=2", 1)):
        student.type(1, text)
        QTest.keyClick(app.find("homework-reply"), Qt.Key.Key_Return)
        assert student.sitting.index == index
    student.go_to(5)
    said = []
    with answering(lambda box: (said.append(box.text()), choosing("Keep")(box))):
        student.press("hand-in")
    assert said == ["Steps 2, 3, 4, 5 have no answer yet."] and student.sitting.index == 1


def test_a_new_homework_is_saved_and_says_what_to_do_next(app, tmp_path):
    run(app, "new-homework", file(tmp_path / "week1.toml"))
    assert "Prepare a Students' Copy" in problem(app)
    assert read_homework(tmp_path / "week1.toml").title == "Homework 1"


def test_one_sheet_from_the_name_to_an_overruled_mark(app, tmp_path):
    sheet, folder = tmp_path / "sheet.toml", tmp_path / "in"
    goals = ('{ guess = "labelings" }', "{ answer = 0.693 }\nmarks = 2")
    sheet.write_text('title = "S"\n' + "".join(f'[[step]]\ntext = "Say."\ngoal = {each}\n' for each in goals))
    folder.mkdir()
    prepare_homework(sheet, tmp_path / "students.toml")

    def give_name(dialog):
        assert not any("own points" in each.text() for each in dialog.findChildren(QLabel))
        named("Ada")(dialog)

    ada = Student(app, tmp_path / "students.toml", give_name)
    buttons = {each.text() for each in app.window.findChildren(QAbstractButton) if each.isVisible()}
    assert app.editor.hides_answers and "Show the answers" not in buttons
    assert app.find("homework-hand-in").property("role") != "primary"
    ada.type(1, "8")
    ada.type(2, "0.69")
    assert app.find("homework-hand-in").property("role") == "primary"
    ada.hand_in(folder / "ada.handin")
    assert "ada.handin, which is in the folder in" in ada.read("keeping")
    ada.press("close")

    table = marked(app, sheet, folder)
    flagged = table.model().index(0, 4)
    assert table.table.rows[0][:5] == ("Ada", 1, "to check", 1, 0)
    assert flagged.data(Qt.ItemDataRole.BackgroundRole) is not None
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, table.visualRect(flagged).center())
    app.wait()
    QTest.mouseClick(app.find("review-accept"), LEFT)
    assert app.find("review-verdict").text() == "2 of 2 marks"
    QTest.mouseClick(app.find("review-marks"), LEFT)
    with answering(press(QMessageBox.StandardButton.Save), file(tmp_path / "marks.csv")):
        app.find("marks-dialog").reject()
    assert "Ada,3,3,marked,1,2," in (tmp_path / "marks.csv").read_text("utf-8-sig")


def test_the_lesson_template_lists_every_name():
    text = LESSON_TEMPLATE.read_text()
    names = [f'"{name}"' for each in (CLASSES, DISTRIBUTIONS, LEARNERS, EXPERIMENTS, PROOFS) for name in each]
    names += [f'"{name}" ({entry.title})' for name, entry in PANELS.items()]
    assert [name for name in names if name not in text] == []
