"""Lets the window hear its events while it sets up another page, and paints the page once it is whole.

Setting up, laying out and painting each take about a frame. Together they would keep the window from the
keyboard and from its workers for too long. Most of a first paint goes on setting text and filling caches, so
a widget may have a method `rehearse` that does this ahead, out of sight.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QAbstractScrollArea, QLabel, QWidget
from shiboken6 import isValid

from slt_gui.controllers.editor import Editor
from slt_gui.views.look import Look
from slt_gui.views.styling import Styling

_SECONDS_IN_A_TURN = 0.002  # after which no further widget rehearses

Task = Callable[[], object]


class PageTurns(QObject):
    def __init__(self, window: QWidget, editor: Editor, look: Look, styling: Styling) -> None:
        super().__init__(window)
        self._window, self._editor, self._look, self._styling = window, editor, look, styling
        self._page: object = None
        self._tasks: list[Task] = []
        self._last_tasks: list[Task] = []
        self._rehearsals: Iterator[Task] = iter(())
        self._has_rehearsed = False
        self._next_turn = QTimer(self, singleShot=True)
        self._next_turn.timeout.connect(self._take_turn)
        editor.changed_at_once.connect(self._follow_editor)
        look.changed.connect(self.turn_page)

    @property
    def is_over(self) -> bool:
        return not self._next_turn.isActive()

    def before_repaint(self, *tasks: Task, last: bool = False) -> None:
        """Run each task in a turn of its own, in this order. One that was waiting already runs only once."""
        waiting = self._last_tasks if last else self._tasks
        waiting[:] = [*(task for task in waiting if task not in tasks), *tasks]
        self._put_off_repaint()

    def now_or_in_turn(self, task: Task) -> None:
        """Give a task a turn of its own if a page is being turned, and otherwise run it at once."""
        if self.is_over:
            task()
        else:
            self.before_repaint(task)

    def after_each_look(self, task: Task) -> None:
        """For a slow part of following another theme or magnification, in a widget that is never deleted."""
        self._look.changed.connect(lambda: self.before_repaint(task))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            self._hurry()
        return event.type() == QEvent.Type.UpdateRequest

    def turn_page(self) -> None:
        """Have all that is in sight rehearse. To start afresh at each change could take for ever."""
        if not (self._has_rehearsed or self._editor.is_mid_step):  # a drag has no time for it
            self._rehearsals = _rehearsals_of(self._window)
        self._put_off_repaint()

    def _put_off_repaint(self) -> None:
        self._window.installEventFilter(self)
        if self.is_over:
            self._next_turn.start(1)  # after the events that this turn has held up

    def _take_turn(self) -> None:
        is_ready = False
        try:
            is_ready = not self._do_task() and self._styling.is_finished and self._rehearse()
        finally:  # the repaint must come even if a task fails
            if is_ready and self.is_over:
                self._repaint()
            else:
                self._next_turn.start(1)

    def _hurry(self) -> None:
        """A key is meant for the new page. And a key that is held down must not keep every page unseen."""
        while self._do_task():
            pass
        if self._styling.is_finished:
            self._repaint()

    def _repaint(self) -> None:
        """Do it at once, or the next move of a drag could put it off again."""
        self._next_turn.stop()
        self._window.removeEventFilter(self)
        self._rehearsals, self._has_rehearsed = iter(()), False
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QCoreApplication.sendEvent(self._window, QEvent(QEvent.Type.UpdateRequest))

    def _do_task(self) -> bool:
        """Return whether one was waiting."""
        if not (waiting := self._tasks or self._last_tasks):
            return False
        task = waiting.pop(0)
        if isValid(getattr(task, "__self__", None)):  # its widget may have gone meanwhile
            task()
        return True

    def _rehearse(self) -> bool:
        """Return whether all have rehearsed, with time to spare."""
        end = time.perf_counter() + _SECONDS_IN_A_TURN
        for rehearse in self._rehearsals:
            self._has_rehearsed = True
            rehearse()
            if time.perf_counter() > end:
                return False
        return True

    def _follow_editor(self) -> None:
        state, document = self._editor.view_state, self._editor.document
        subjects = state.opened_proof, state.experiment and state.experiment.name, state.framing
        model = type(document.learner), document.test_sample is None
        before, self._page = self._page, (state.workspace, state.in_view, state.panels, subjects, model)
        if before != self._page:
            self.turn_page()


@contextmanager
def painter_out_of_sight(widget: QWidget) -> Iterator[QPainter]:
    """Paint on one pixel of the widget's density. `grab` would first lay out every hidden page."""
    pixel = QImage(1, 1, QImage.Format.Format_RGB32)
    pixel.setDevicePixelRatio(widget.devicePixelRatioF())
    with QPainter(pixel) as painter:
        yield painter


def _rehearsals_of(window: QWidget) -> Iterator[Task]:
    """The pictures go twice, since answers come in meanwhile. One that is unchanged takes no time."""
    pictures = []
    for widget in _rehearsing_in(window):
        yield widget.rehearse
        if not isinstance(widget, QLabel):
            pictures.append(widget)
    yield from (each.rehearse for each in pictures if isValid(each) and each.isVisible())


def _rehearsing_in(widget: QObject) -> Iterator[Any]:
    if isValid(widget) and isinstance(widget, QWidget) and widget.isVisible():
        if not hasattr(widget, "rehearse"):
            for child in widget.children():
                yield from _rehearsing_in(child)
        elif _is_in_view(widget):
            yield widget


def _is_in_view(widget: QWidget) -> bool:
    """The visible region of a widget leaves out its opaque children, such as a viewport."""
    surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    return not surface.visibleRegion().isEmpty()
