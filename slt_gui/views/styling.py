"""Gives the window its style sheet, one part at a time.

A new sheet restyles every widget beneath it, hidden ones too, and an hour's use leaves thousands. So the
containers that hold hidden pages have no sheet, and each of their children has its own copy. They get a new
one in turns, with those in sight first.
"""

from __future__ import annotations

import time
from dataclasses import asdict
from string import Template
from typing import TypeVar

from PySide6.QtCore import QChildEvent, QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QColor, QPalette, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from slt_gui.figures.theme import Theme
from slt_gui.files.resources import RESOURCES
from slt_gui.views.look import Look, mixed, tint

_SIZES = {"small": 12, "body": 13, "title": 15, "heading": 18, "button": 18, "arrow": 10}
_IN_ANY_LOOK = """
QSplitter::handle { background: transparent; }
QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; border: none; }
"""
_SECONDS_IN_A_TURN = 0.003  # after which no further part is begun
_MILLISECONDS_BETWEEN_HIDDEN_PARTS = 40  # so that the repaint has a turn to itself
_BY_PARTS = "styledByParts"
Container = TypeVar("Container", bound=QWidget)


def styled_by_parts(container: Container) -> Container:
    """Mark a container that paints nothing of its own. All those above it must be marked too."""
    container.setProperty(_BY_PARTS, True)
    return container


class Styling(QObject):
    finished = Signal()  # all in sight have the new look

    def __init__(self, window: QWidget, look: Look) -> None:
        super().__init__(window)
        self._window, self._look, self._sheet = window, look, ""
        self.is_finished = True
        self._containers: list[QWidget] = []
        self._parts: list[QWidget] = []  # all with a sheet of their own, wherever they have moved since
        self._in_sight: list[QWidget] = []
        self._hidden: list[QWidget] = []
        self._put_off: list[QWidget] = []
        self._turns = QTimer(self, singleShot=True)
        self._turns.timeout.connect(self._take_turn)

    def start(self) -> None:
        """Call it once the window has its parts."""
        self._take_look()
        self._window.setStyleSheet(_IN_ANY_LOOK)
        self.style(styled_by_parts(self._window))
        self._look.changed.connect(self._follow_look)

    def style(self, widget: QObject) -> None:
        """A part is styled as it is first shown. Doing so as soon as it is added takes half as long."""
        if not (self._sheet and isinstance(widget, QWidget)) or widget in self._containers:
            return
        if _is_container(widget):
            self._containers.append(widget)
            widget.installEventFilter(self)
            for child in widget.children():
                self.style(child)
        elif widget.styleSheet() != self._sheet:
            if not widget.styleSheet():
                self._parts = [*filter(isValid, self._parts), widget]
            widget.removeEventFilter(self)
            widget.setStyleSheet(self._sheet)

    def put_off(self, widget: QWidget) -> None:
        """Leave a new, hidden part unstyled until it is shown, or until `style` is called for it."""
        self._put_off.append(widget)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QChildEvent) and event.polished() and watched in self._containers:
            if event.child() not in self._put_off:
                self.style(event.child())
        elif isinstance(event, QShowEvent):
            self.style(watched)
        return False

    def _take_look(self) -> None:
        self._sheet = _sheet(self._look)
        QApplication.setPalette(_palette(self._look.theme))

    def _follow_look(self) -> None:
        self._take_look()
        self.is_finished, parts = False, list(filter(isValid, self._parts))
        self._in_sight = [part for part in parts if part.isVisibleTo(self._window)]
        self._hidden = [part for part in parts if part not in self._in_sight]
        for part in self._hidden:
            part.installEventFilter(self)  # in case it is shown before its turn
        self._turns.start(0)

    def _take_turn(self) -> None:
        if not (self._in_sight or self.is_finished):
            self.is_finished = True
            self.finished.emit()
        else:
            waiting, end = self._in_sight or self._hidden, time.perf_counter() + _SECONDS_IN_A_TURN
            while waiting and time.perf_counter() < end:
                if isValid(part := waiting.pop()):
                    self.style(part)
        if self._hidden or not self.is_finished:
            self._turns.start(_MILLISECONDS_BETWEEN_HIDDEN_PARTS if self.is_finished else 0)


def _is_container(widget: QWidget) -> bool:
    return bool(widget.property(_BY_PARTS))


def _sheet(look: Look) -> str:
    values = asdict(look.theme) | {name: f"{look.px(size)}px" for name, size in _SIZES.items()}
    values |= {
        "controls": (RESOURCES / "controls").as_posix(),
        "prose": f"{look.prose_pixels}px",
        "tint": tint(look.theme),
        "disabled": _disabled(look.theme),
    }
    return Template((RESOURCES / "style.qss").read_text("utf-8")).safe_substitute(values)


def _disabled(theme: Theme) -> str:
    return mixed(theme.paper, theme.muted, 0.6)


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(QColor(theme.raised if theme.is_dark else theme.paper), QColor(theme.window))
    role = QPalette.ColorRole
    colours = {
        theme.paper: (role.Base, role.ToolTipBase, role.HighlightedText),
        theme.window: (role.AlternateBase,),
        theme.ink: (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Highlight, role.Accent, role.Link),
    }
    for colour, roles in colours.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in colours[theme.ink]:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(_disabled(theme)))
    return palette
