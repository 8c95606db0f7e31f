"""The bars, the legend and the messages round the canvas say what is true now, and cover no control."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLabel, QToolButton, QWidget

import slt_gui as slt
from slt_gui.core.tasks import REGRESSION
from slt_gui.model import edits


@pytest.mark.parametrize(
    ("name", "settings", "is_of_class"),
    [("knn", {}, False), ("svm", {"kernel": "rbf"}, False), ("svm", {"kernel": "linear"}, True)],
)
def test_the_class_and_its_dimension_do_not_pass_for_another_model_s(app, name, settings, is_of_class):
    caption, dimension = app.find("class-caption"), app.find("class-dimension")
    app.editor.update(learner=slt.learner(name, **settings))
    app.panel("learners")
    assert caption.text() == ("Rule class" if is_of_class else "Not in use")
    assert dimension.isVisible() == is_of_class
    app.panel("labelings")
    assert caption.text() == "Rule class" and dimension.isVisible()


def test_the_whole_legend_is_painted_again_when_an_axis_grows(app):
    app.editor.apply(edits.set_task, REGRESSION, reframe=True)  # unequal units: a new size keeps the range
    app.wait()
    QTest.qWait(20)

    class Watcher(QObject):
        painted = QRegion()

        def eventFilter(self, _, event):
            if event.type() == QEvent.Type.Paint:
                self.painted |= event.region()
            return False

    watcher, before = Watcher(), app.canvas.strip.left()
    app.canvas.viewport().installEventFilter(watcher)
    app.canvas.getAxis("left").setWidth(before + 20)
    app.wait(lambda: app.canvas.strip.left() > before)
    QTest.qWait(20)
    assert (QRegion(app.canvas.strip.toRect()) - watcher.painted).isEmpty()


def test_a_menu_s_button_is_not_left_lit(app):
    presets = next(each for each in app.window.findChildren(QToolButton) if each.text() == "Presets ▾")
    presets.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    presets.menu().popup(QPoint(600, 300))
    presets.menu().close()
    assert not presets.underMouse()


@pytest.mark.parametrize("text", ["Saved it.", "A long message takes more than one line. " * 3])
def test_a_message_covers_no_control_and_goes_with_its_file(app, text):
    app.panel("bounds")
    app.services.notify(text)
    app.wait()
    notice = app.find("notice")
    assert notice.isVisible() and app.window.rect().contains(notice.geometry())
    texts = [each for each in app.window.findChildren(QLabel) if each.text() and each is not notice]
    for widgets in (*map(app.window.findChildren, (QAbstractButton, QAbstractSlider, QComboBox)), texts):
        for each in filter(QWidget.isVisible, widgets):
            assert not notice.geometry().intersects(QRect(each.mapTo(app.window, QPoint()), each.size()))
    app.run("new")
    assert not notice.isVisible()


def test_a_label_that_is_a_number_does_not_count_regions(app):
    sample = slt.Sample(np.array([[0, 0], [1, 1]]), [-1, 1], label_names=("2", "1"))
    app.editor.apply(edits.load_sample, sample)
    app.wait()
    assert app.find("erm-rule").text().startswith("“1” region: ")
