"""Present: the same window on the whole screen, magnified, without its menus and its lesser tools."""

from __future__ import annotations

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, QTimer
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit

from slt_gui.views.bars import Bars
from slt_gui.views.commands import Command
from slt_gui.views.explore import Explore
from slt_gui.views.services import Services
from slt_gui.views.widgets import having, tool_button

MAGNIFICATION = 1.7
_LEAST_MAGNIFICATION = 1.1
_LEAST_ROOM = QSize(850, 630)  # what the layout needs, before it is magnified
_LEAST_ROOM_FOR_THREE_COLUMNS = QSize(1276, 630)  # a lesson's text, or a second panel, is the third
_HINT = "Page Down goes on, H hides the answers, Esc leaves"
_HINT_MILLISECONDS = 4000


def magnification_for(size: QSize, has_three_columns: bool = False) -> float:
    """Return the largest magnification, within the limits, at which the layout fits the screen."""
    room = _LEAST_ROOM_FOR_THREE_COLUMNS if has_three_columns else _LEAST_ROOM
    fitting = min(size.width() / room.width(), size.height() / room.height())
    return min(max(int(fitting * 10) / 10, _LEAST_MAGNIFICATION), MAGNIFICATION)


class Present(QObject):
    def __init__(self, services: Services, bars: Bars, explore: Explore) -> None:
        super().__init__(services.window)
        self._window, self._look, self._editor = services.window, services.look, services.editor
        self._explore, self._styling = explore, services.styling
        self.is_on = False
        self._geometry_before = QByteArray()
        self._restore_width = explore.saved_width()
        self._is_settling = False
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._refit.timeout.connect(self._fit)
        self._editor.changed.connect(self._follow_columns)
        self._styling.finished.connect(self._settle)
        commands = services.commands
        commands.add(
            "Teach",
            Command(
                "present",
                "&Present",
                lambda: self._leave() if self.is_on else self._enter(),
                "F5",
                checked=lambda: self.is_on,
                tip="Fill the screen, magnified for a projector",
            ),
            Command("leave-present", "&Stop Presenting", self._leave, "Esc", lambda: self.is_on),
            Command(
                "hide-answers",
                "&Hide the Answers",
                self._editor.toggle_answers,
                "H",
                checked=lambda: self._editor.hides_answers,
            ),
        )
        bars.add_button(having(tool_button(commands["present"]), objectName="present-button"))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._refit.start()
        return False

    def _enter(self) -> None:
        window = self._window
        self.is_on, self._geometry_before = True, window.saveGeometry()
        self._restore_width = self._explore.saved_width()
        if isinstance(field := window.focusWidget(), QLineEdit | QAbstractSpinBox):
            field.clearFocus()  # or it would take the H that hides the answers
        window.setMinimumSize(1, 1)  # or the magnified layout could push it past the screen's edge
        window.showFullScreen()
        window.installEventFilter(self)
        self._editor.set_view_state(is_presenting=True)
        self._fit()
        window.statusBar().showMessage(_HINT, _HINT_MILLISECONDS)

    def _leave(self) -> None:
        window = self._window
        self.is_on = False
        window.removeEventFilter(self)
        window.statusBar().clearMessage()
        self._fit()
        window.restoreGeometry(self._geometry_before)
        self._editor.set_view_state(is_presenting=False)

    def _fit(self) -> None:
        scale = self._fitting_scale if self.is_on else 1.0
        if scale != self._look.scale:
            self._look.magnify(scale)
        self._is_settling = True
        self._settle()

    def _settle(self) -> None:
        """Divide the width once the text has its new size, and frame the points once the canvas has."""
        if self._is_settling and self._styling.is_finished:
            self._is_settling = False
            QTimer.singleShot(0, self, self._divide_width)

    def _divide_width(self) -> None:
        if self.is_on:
            self._explore.share_width()
        else:  # by now the layout has shrunk, and may set the window's least size again
            self._window.setMinimumSize(0, 0)
            self._restore_width()
        QTimer.singleShot(0, self, self._editor.reframe)

    @property
    def _fitting_scale(self) -> float:
        state = self._editor.view_state
        has_two_panels = state.in_view == "explore" and len(self._explore.panels.shown) > 1
        return magnification_for(self._window.size(), state.has_text_column or has_two_panels)

    def _follow_columns(self) -> None:
        if self.is_on and self._fitting_scale != self._look.scale:
            self._refit.start()
