"""Uses the window as a person does: with real mouse events, reading what is on the screen."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QWidget

from slt_gui.model import edits
from slt_gui.views.panels.catalogue import DRAWER, PANELS
from slt_gui.views.panels.column import PanelColumn

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Driver:
    def __init__(self, window):
        self.window, self.services, self.editor = window, window.services, window.services.editor
        self.documents = window.services.documents
        self.canvas = self.find("canvas")

    @property
    def document(self):
        return self.editor.document

    @property
    def points(self):
        return self.document.sample.points.tolist()

    @property
    def labels(self):
        return self.document.sample.labels.tolist()

    @property
    def verdict(self):
        self.wait()
        return self.text_of(self.find("verdict"))

    @property
    def erm(self):
        self.wait()
        return self.find("erm-summary").text()

    def find(self, name):
        widget = self.window.findChild(QWidget, name)
        assert widget is not None, f"there is no widget named {name}"
        return widget

    @staticmethod
    def text_of(widget):
        return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())

    def wait(self, until=None, seconds=120):
        """Run the window until no answer is outstanding, or until a condition holds."""
        for _ in range(seconds * 1000):
            QApplication.processEvents()
            if until() if until else self.services.scheduler.is_idle and self.services.page_turns.is_over:
                return
            QTest.qWait(1)
        raise TimeoutError("the window did not get there")

    def finish_turning(self):
        """Run the window until the new page is painted, whatever is still being computed."""
        self.wait(lambda: self.services.page_turns.is_over)

    def run(self, command):
        action = self.services.commands[command]
        assert action.isEnabled(), f"{command} is disabled"
        action.trigger()

    def panel(self, name):
        """Open a panel by its card and its tabs, or the drawer by its button."""
        entry = PANELS[name]
        if name == DRAWER and DRAWER not in self.editor.view_state.panels:
            self.run("points")
        if name in ("srm", "validate"):  # their tab may open on Compare, which takes seconds
            self.window.findChild(PanelColumn)._choose_first(name)
        for bar, title in (("cards", entry.card), ("panel-tabs", entry.tab), ("panel-views", entry.view)):
            if title and name != DRAWER:
                self.click_tab(bar, title)
        self.wait()
        return self.find(f"panel-{name}")

    def tabs(self, bar):
        return [self.find(bar).tabText(place) for place in range(self.find(bar).count())]

    def click_tab(self, bar, title):
        tabs = self.find(bar)
        QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(self.tabs(bar).index(title)).center())

    def pick_class(self, name):
        picker = self.window.findChild(QComboBox, "class-picker")
        assert picker.findData(name) >= 0
        picker.setCurrentIndex(picker.findData(name))

    def place(self, points, labels=None):
        self.editor.apply(edits.place_points, points, labels, reframe=True)

    def pixel(self, point):
        return QPointF(*self.canvas.projection.to_pixels(np.array([point], dtype=float))[0]).toPoint()

    def click(self, point, button=LEFT, modifier=PLAIN):
        QTest.mouseClick(self.canvas.viewport(), button, modifier, self.pixel(point))

    def press(self, point, modifier=PLAIN):
        QTest.mousePress(self.canvas.viewport(), LEFT, modifier, self.pixel(point))

    def move(self, target):
        """Move with the button down, to a point or a pixel."""
        at, viewport = QPointF(self._as_pixel(target)), self.canvas.viewport()
        move = QMouseEvent(
            QEvent.Type.MouseMove, at, viewport.mapToGlobal(at), Qt.MouseButton.NoButton, LEFT, PLAIN
        )
        QApplication.sendEvent(viewport, move)

    def release(self, target):
        QTest.mouseRelease(self.canvas.viewport(), LEFT, PLAIN, self._as_pixel(target))

    def drag(self, start, end, modifier=PLAIN, steps=4):
        first, last = self.pixel(start), self.pixel(end)
        self.press(start, modifier)
        for step in range(1, steps + 1):
            self.move(first + (last - first) * (step / steps))
        self.release(last)

    def colour_at(self, point):
        self.wait()
        return self.canvas.viewport().grab().toImage().pixelColor(self.pixel(point))

    def _as_pixel(self, target):
        return target if isinstance(target, QPoint) else self.pixel(target)
