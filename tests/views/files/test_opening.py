import re
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLabel

from slt_gui.controllers.scheduler import Scheduler
from slt_gui.controllers.waiting import Cancelled
from slt_gui.files.tables.reading import read_data
from slt_gui.model import edits
from slt_gui.views.files.menu import FileMenu
from tests.views.driver import LEFT, PLAIN, SHIFT
from tests.views.files.dialogs import answering, choose, columns, file, open_button, problem, run

FAULTS = Path(__file__).parents[2] / "faults"
PETS = "mass,length,kind\n1,2,cat\n2,1,cat\n5,6,dog\n6,NA,dog\n7,5,dog\n9,1,fox\n9,2,fox\n"


@pytest.fixture
def table(tmp_path):
    def write(text, name="data.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


def assert_in_view(app):
    projection = app.canvas.projection
    pixels = projection.to_pixels(app.document.sample.points)
    assert projection.shows(pixels).all()
    spans = (pixels.max(axis=0) - pixels.min(axis=0)) / [projection.rect.width(), projection.rect.height()]
    assert spans.max() > 0.5 and spans.min() > 0.25


@pytest.mark.parametrize(
    ("name", "choices", "n", "errors"),
    [
        ("synth.tr", None, 250, (37, 31, 31, 28)),
        ("synth.te", None, 1000, ()),
        ("in.dta", None, 35, (13, 9, 9, 1)),
        ("out.dta", None, 250, ()),
        ("features.train", {"positive": "1", "negative": "5"}, 1561, (5,)),
        ("iris.2D.arff", {"positive": "Iris-virginica"}, 150, (6, 3, 6, 3)),
        ("iris.tab", {"positive": "Iris-virginica"}, 150, ()),
        ("penguins.csv", {"outcome": "species", "positive": "Chinstrap"}, 342, (59, 36, 15, 17)),
        ("mcycle.csv", {}, 133, ()),
    ],
)
def test_real_files(app, data_dir, name, choices, n, errors):
    app.services.answers.verdict.asked.disconnect()  # counting labelings would take most of the time
    app.panel("calculator")
    run(app, "open", file(data_dir / name), *([] if choices is None else [columns(**choices)]))
    assert len(app.points) == n and app.document.regression == (name == "mcycle.csv")
    app.wait()
    assert_in_view(app)
    for each, count in zip(("stumps", "halfplanes", "rectangles", "trees"), errors):
        app.pick_class(each)
        assert f". {count} of {n:,} wrong" in app.erm


def test_a_file_named_at_launch_opens_in_a_worker(open_window, table):
    app = open_window(table("0 0 1\n1 0 -1\n2 0 1\n"), Scheduler())
    app.wait(lambda: app.documents.data_file)
    assert "6 of 8" in app.verdict and app.window.windowTitle() == "data.csv[*] — SLT Explorer"
    assert not app.window.isWindowModified()


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # older Qt has no other constructor
def test_a_dropped_file_opens_and_is_undone(app, table):
    before, data = app.points, QMimeData()
    data.setUrls([QUrl.fromLocalFile(table("x,y,label\n1,2,1\n3,4,0\n"))])
    rest = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, LEFT, PLAIN
    for event in (QDragEnterEvent(QPoint(300, 300), *rest), QDropEvent(QPointF(300, 300), *rest)):
        QApplication.sendEvent(app.window.windowHandle(), event)
        assert event.isAccepted()
    app.wait(lambda: app.documents.data_file)
    assert app.points == [[1, 2], [3, 4]]
    app.run("undo")
    assert app.points == before and app.window.windowTitle() == "SLT Explorer"


def test_the_dialog_previews_each_choice_and_rows_left_out_are_explained(app, table):
    def try_choices(dialog):
        said = dialog.findChild(QLabel, "columns-outcome").text
        choose(dialog, positive="dog", negative="cat")
        assert "4 points, 2 of them positive" in said() and "2 rows left out: kind is neither" in said()
        choose(dialog, y="mass")
        assert "different columns" in said() and not open_button(dialog).isEnabled()
        columns(y="length", negative=None)(dialog)

    run(app, "open", file(table(PETS)), try_choices)
    assert app.labels == [-1, -1, 1, 1, -1, -1]
    assert "1 row left out: no value for length" in app.text_of(app.find("reading-notes"))
    run(app, "choose-columns", columns(task=True, outcome="length"))
    assert app.document.regression and app.document.sample.axis_names == ("mass", "length")


def test_cancelling_the_dialog_changes_nothing(app, table):
    before = app.document
    run(app, "open", file(table(PETS)), lambda dialog: dialog.reject())
    assert app.document is before and app.documents.data_file is None


@pytest.mark.parametrize(("answer", "first"), [("Decimals", 1.234), ("Thousands", 1234)])
def test_a_doubtful_comma_is_asked_about(app, table, answer, first):
    def reply(box):
        QTest.mouseClick(next(each for each in box.buttons() if each.text() == answer), LEFT)

    run(app, "open", file(table("a\tb\tlabel\n1,234\t1\t1\n2,500\t2\t0\n3,750\t4\t0\n")), reply)
    assert app.points[0] == [first, 1]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("empty.csv", "", "empty"),
        ("paper.csv", "%PDF-1.4", "PDF"),
        ("cut.slt", '{"format": "slt-sc', "damaged"),
        ("new.slt", '{"format": "slt-scene", "version": 99}', "newer"),
        ("gone.slt", None, "No such file|not f[io]u?nd"),
        ("gone.csv", None, "No such file"),
    ],
)
def test_a_broken_file_is_named_and_leaves_the_scene_alone(app, table, tmp_path, name, text, cause):
    app.click((0.1, 0.1))
    before = app.document
    app.window.part(FileMenu).opening.opener.open(tmp_path / name if text is None else table(text, name))
    said = problem(app)
    assert name in said and re.search(cause, said) and app.document is before


def test_a_test_set_takes_the_training_columns_even_after_saving_or_swapping(app, table, tmp_path):
    test = table("kind,length,mass\nfox,1,8\ndog,7,6\ncat,3,2\n", "test.csv")
    run(app, "open", file(table(PETS)), columns(positive="dog"))
    app.editor.apply(edits.show_column, 0, 1)
    run(app, "save", file(tmp_path / "pets.slt"))
    for _ in range(2):
        run(app, "open-test-set", file(test))
        assert app.document.test_sample.points.tolist() == [[1, 8], [7, 6], [3, 2]]
        assert app.document.test_sample.labels.tolist() == [-1, 1, -1]
        app.run("undo")
        run(app, "open", file(tmp_path / "pets.slt"))


def test_a_test_set_that_does_not_match_is_refused(app, table):
    run(app, "open", file(table(PETS)), columns(positive="dog"))
    run(app, "open-test-set", file(table("a,b,c\n1,2,1\n", "other.csv")))
    assert "does not match" in problem(app) and app.document.test_sample is None


def test_points_are_copied_and_pasted_as_cells(app):
    app.place([(0.1, 0.2), (0.7, 0.9), (0.4, 0.3)], [1, -1, 1])
    app.click((0.7, 0.9), modifier=SHIFT)
    QTest.keyClick(app.canvas, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text().split() == ["x", "y", "label", "0.7", "0.9", "-1"]
    QTest.keyClick(app.canvas, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert app.points[3:] == [[0.7, 0.9]] and app.labels == [1, -1, 1, -1]
    QApplication.clipboard().setText("mm\tg\tok\n10\t3000\tyes\n20\t5000\tno\n")
    app.run("paste")
    assert app.points == [[10, 3000], [20, 5000]] and app.document.sample.axis_names == ("mm", "g")
    app.run("copy")
    app.run("paste")
    assert app.labels == [1, -1, 1, -1] and app.document.sample.label_names == ("no", "yes")
    QApplication.clipboard().setText("")
    app.run("paste")
    assert "clipboard" in problem(app)


def test_a_slow_read_can_be_cancelled(live_app):
    timer = QTimer(interval=20)
    timer.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    timer.start()
    with pytest.raises(Cancelled):
        live_app.services.wait("Reading…", time.sleep, 600)
    timer.stop()
    assert "8 of 8" in live_app.verdict


def test_a_workbook_with_several_tables_asks_for_the_sheet(app, tmp_path):
    from tests.files.tables.test_workbook import save

    longest = [["x", "y", "label"], [0.5, 1, 1], [2, 3, -1], [4, 2, -1]]
    pets = [["mass", "length", "kind"], [1.5, 2, "cat"], [5, 6, "dog"]]
    path = save(tmp_path / "a.xlsx", about=[["read me"]], pets=pets, longest=longest)
    run(app, "open", file(path), columns())
    assert app.document.sample.points.tolist() == [[0.5, 1], [2, 3], [4, 2]]
    run(app, "open", file(path), columns(sheet="pets", positive="cat"))
    sample = app.document.sample
    assert (sample.axis_names, sample.labels.tolist()) == (("mass", "length"), [1, -1])
    run(app, "open-test-set", file(path), columns(sheet="pets"))
    assert app.document.test_sample == sample
    assert any("prove nothing" in each.text() for each in app.window.findChildren(QLabel))


def chosen(dialog, *names):
    return tuple(dialog.findChild(QComboBox, f"choose-{name}").currentData() for name in names)


def test_the_dialog_presets_the_positive_class_that_the_command_takes(app):
    run(app, "open", file(FAULTS / "positive-default.csv"), columns(outcome="Renewed"))
    assert app.document.sample == read_data(FAULTS / "positive-default.csv", label="Renewed").sample
    app.pick_class("rectangles")
    assert ". 0 of 10 wrong" in app.erm


def test_more_columns_than_the_class_reads_are_asked_about(app, table):
    run(app, "open", file(FAULTS / "id-column.data"), columns())
    assert app.document.sample == read_data(FAULTS / "id-column.data").sample and len(app.points) == 10
    run(app, "open", file(FAULTS / "id-column.csv"))
    assert app.document.sample.axis_names == ("dose", "weight")
    run(app, "open", file(table("z,y,x,label\n1,2,3,1\n4,5,6,0\n")))
    assert app.points[0] == [3, 2, 1]
    wide = table("a,b,c,label\n1,2,3,1\n4,5,6,0\n", "wide.csv")
    run(app, "open", file(wide), columns(x="c"))
    assert app.points[0] == [3, 2]
    run(app, "choose-columns", lambda dialog: (dialog.findChild(QCheckBox).click(), columns()(dialog)))
    assert app.points[0] == [3, 2, 1]
    run(app, "choose-columns", columns())
    assert app.points[0] == [3, 2, 1]
    app.pick_class("halfspaces")
    run(app, "open", file(wide))
    assert app.points[0] == [1, 2, 3]


def test_a_doubtful_point_is_asked_about(app):
    def reply(box):
        assert "What does the point mark?" in box.text()
        QTest.mouseClick(next(each for each in box.buttons() if each.text() == "Thousands"), LEFT)

    run(app, "open", file(FAULTS / "thousands.csv"), reply)
    run(app, "choose-columns", columns())
    assert app.points[1] == [21500, 1150]


def test_the_labels_beside_the_points_are_offered_and_remembered(app, table):
    run(app, "open", file(FAULTS / "split_x.txt"), columns())
    assert app.labels == [1, 1, -1, -1, 1, -1]
    run(app, "choose-columns", columns(positive="-1"))
    assert app.labels == [-1, -1, 1, 1, -1, 1]
    table("1\n-1\n", "y_test.txt")
    run(app, "open-test-set", file(table("1 2\n3 4\n", "x_test.txt")))
    assert app.document.test_sample.labels.tolist() == [-1, 1]


def test_labels_from_any_file_are_chosen_in_the_dialog(app, table):
    def take_labels(dialog):
        for name, text, fits in (("few.txt", "1\n0\n", False), ("marks.txt", "1\n0\n0\n", True)):
            with answering(file(table(text, name))):
                choose(dialog, **{"labels-file": "another"})
            assert open_button(dialog).isEnabled() == fits
        columns()(dialog)

    run(app, "open", file(table("0.5 1.5\n2.5 3.5\n4.5 0.5\n")), take_labels)
    assert (app.points[2], app.labels) == ([4.5, 0.5], [1, -1, -1])


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")
def test_points_and_labels_are_dropped_together(app, table):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(each) for each in (table("1\n0\n", "b.txt"), table("1 2\n3 4\n"))])
    rest = Qt.DropAction.CopyAction, data, LEFT, PLAIN
    for event in (QDragEnterEvent(QPoint(300, 300), *rest), QDropEvent(QPointF(300, 300), *rest)):
        QApplication.sendEvent(app.window.windowHandle(), event)
    app.wait(lambda: len(app.points) == 2)
    assert (app.points, app.labels) == ([[1, 2], [3, 4]], [1, -1])


def test_the_encoding_is_chosen_in_the_dialog(app):
    def overrule(dialog):
        assert chosen(dialog, "x", "y") == ("výška", "šířka")
        columns(encoding="cp1252")(dialog)

    run(app, "open", file(FAULTS / "czech.csv"), overrule)
    assert app.document.sample.axis_names == ("výška", "šíøka")


@pytest.mark.parametrize(
    "text",
    [
        "0 0\n1 0\n2 0\n1 1",
        "x\ty\n0\t0\n1\t0\n2\t0\n1\t1\n",
        "(0,0),(1,0),(2,0),(1,1)",
        "S = {(0, 0), (1, 0), (2, 0), (1, 1)}",
        "[[0. 0.]\n [1. 0.]\n [2. 0.]\n [1. 1.]]",
        "(0; 0), (1,0; 0), (2; 0), (1; 1)",
        "[0 0; 1 0; 2 0; 1 1]",
        "[0, 0; 1, 0; 2, 0; 1, 1]",
    ],
)
def test_pasted_pairs_are_points_with_the_current_label(app, text):
    app.editor.set_view_state(label=-1)
    QApplication.clipboard().setText(text)
    app.run("paste")
    assert (app.points, app.labels) == ([[0, 0], [1, 0], [2, 0], [1, 1]], [-1] * 4)


def test_pasted_pairs_join_named_columns(app, table):
    run(app, "open", file(table("mm,g,ok\n10,3000,yes\n20,5000,no\n")))
    QApplication.clipboard().setText("(15, 4000)")
    app.run("paste")
    assert (app.points[2], app.labels) == ([15, 4000], [1, -1, 1])
