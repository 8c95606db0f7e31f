"""What each panel on capacity and bounds must withstand."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox

from slt_gui.controllers.channel import Status
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.selection import comparison
from slt_gui.figures.export import save_figure

PANELS = ("bounds", "capacity", "rademacher", "srm", "compare", "calculator")
AWKWARD = [
    ([], []),
    ([(0.5, 0.5)], [-1]),
    ([(0.2, 0.3), (0.6, 0.7)], [1, 1]),
    ([(0.5, 0.5), (0.5, 0.5)], [1, -1]),
]


def assert_answered(app, panel):
    text = app.text_of(panel)
    assert panel.progress.status is Status.CURRENT and not panel.grab().isNull()
    assert len(text) > len(panel.question) + 20 and not {"nan", "inf", "None"} & set(text.split())
    assert not any(word in text for word in ("must be", "could not"))


@pytest.fixture
def few_classes(monkeypatch):
    monkeypatch.setattr(comparison, "usual_classes", lambda columns: (CLASSES.create("thresholds"),))


@pytest.mark.parametrize("name", PANELS[:-1])
def test_awkward_points(app, name):
    app.pick_class("interval-unions")
    panel = app.panel(name)
    for points, labels in AWKWARD:
        app.place(points, labels)
        assert_answered(app, panel)


@pytest.mark.parametrize("name", PANELS[:4])
def test_every_class(app, name):
    app.place(*AWKWARD[-1])
    panel = app.panel(name)
    for each in CLASSES:
        app.editor.update(hypothesis_class=CLASSES.create(each))
        assert_answered(app, panel)


def test_each_fits_a_small_screen_names_its_controls_exports_and_hides_its_answer(app, few_classes, tmp_path):
    app.pick_class("interval-unions")
    app.window.resize(1024, 768)
    for name in PANELS:
        panel = app.panel(name)
        assert app.window.width() == 1024 and panel.page.horizontalScrollBar().maximum() == 0, name
        assert panel.title.fontMetrics().horizontalAdvance(panel.question) <= panel.title.width(), name
        assert all(
            each.accessibleName()
            for kind in (QComboBox, QAbstractSpinBox)
            for each in panel.findChildren(kind)
        )
        assert all(each.text() for each in panel.findChildren(QAbstractButton) if each.isVisible())
        save_figure(tmp_path / f"{name}.svg", panel.figure())
        assert panel.table().rows
        app.editor.toggle_answers()
        assert panel.answer.isVisible() == (name == "calculator")
        app.editor.toggle_answers()


@pytest.mark.parametrize("name", PANELS[:3])
def test_a_panel_follows_a_drag_and_holds_still(app, name):
    app.place([(0, 0), (1, 0), (2, 1), (0, 2)], [1, -1, 1, 1])
    app.run("snap")
    panel = app.panel(name)
    before, place = panel.answer.text(), panel.page.geometry()
    app.press((2, 1))
    app.move((2, 0))
    app.wait(until=lambda: panel.answer.text() != before, seconds=5)
    QApplication.processEvents()
    assert panel.page.y() >= place.y()
    app.release((2, 0))
    app.run("undo")
    assert panel.answer.text() == before
