"""Compiles the chosen class's solvers while the drawing is small, so that a large one need not wait."""

from __future__ import annotations

from PySide6.QtCore import QObject, QTimer

from slt_gui.controllers.editor import Editor
from slt_gui.controllers.queries import Query
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.model.solutions import solve_a_practice_sample

_MOST_POINTS = 12  # with more, the real queries compile what they need


class WarmUp(QObject):
    def __init__(self, editor: Editor, scheduler: Scheduler, rest_milliseconds: int = 2000) -> None:
        super().__init__(scheduler)
        self._editor = editor
        self.channel = scheduler.channel()
        self._rest = QTimer(self, singleShot=True, interval=rest_milliseconds)
        self._rest.timeout.connect(self._ask)
        for source in (editor, self.channel):
            source.changed.connect(self._rest.start)
        self._rest.start()

    def _ask(self) -> None:
        document = self._editor.document
        if len(document.sample) <= _MOST_POINTS and not self.channel.is_busy:
            self.channel.ask(Query(solve_a_practice_sample, document.hypothesis_class))
