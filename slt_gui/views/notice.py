"""The status bar's messages, floating over the workspace so that they take no room while there is none."""

from __future__ import annotations

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenuBar,
    QStatusBar,
    QTabBar,
    QWidget,
)

from slt_gui.controllers.editor import Editor
from slt_gui.views.look import Look

_WIDEST, _INSET = 520, 6
_CONTROLS = QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit, QMenuBar, QTabBar


class Notice(QLabel):
    def __init__(self, status_bar: QStatusBar, over: QWidget, look: Look, editor: Editor) -> None:
        super().__init__(over.window(), textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("notice")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._over, self._look, self._editor = over, look, editor
        self._status_bar, self._subject = status_bar, (editor.view_state.workspace, editor.version.work)
        self._is_new = QTimer(self, singleShot=True, interval=0)
        self._is_new.timeout.connect(self.place)  # the act that it tells of may have moved the controls
        editor.changed.connect(self._follow_editor)
        status_bar.hide()
        status_bar.messageChanged.connect(self._show)
        self.hide()

    def place(self) -> None:
        """Take the first place that covers no control and no sentence, or else just no control."""
        if self.isHidden():
            return
        px = self._look.px
        self.setWordWrap(False)
        width = min(self.sizeHint().width(), px(_WIDEST))
        self.setWordWrap(True)
        self.resize(width, self.heightForWidth(width))
        in_the_way = [each for each in _in_the_way(self.window()) if each is not self]
        controls = [_rect_of(each) for each in in_the_way if not isinstance(each, QLabel)]
        places = self._places()
        free = (
            place
            for taken in ([*map(_rect_of, in_the_way)], controls)
            for place in places
            if not any(map(place.intersects, taken))
        )
        self.setGeometry(next(free, places[-1]))
        self.raise_()

    def leave_behind(self) -> None:
        """Drop the message as the user moves on, unless it came of that very act."""
        if not self._is_new.isActive():
            self._status_bar.clearMessage()

    def _places(self) -> list[QRect]:
        """Return the gaps of the top bar if the message is no taller, then places along the right edge."""
        area, inset = _rect_of(self._over), self._look.px(_INSET)
        left, top = area.right() - inset - self.width(), area.top() - self.height()
        in_bar = [QPoint(x, top // 2) for x in range(left, area.left(), -inset)] if top >= 0 else []
        below = [QPoint(left, y) for y in range(area.top() + inset, area.bottom() - self.height(), inset)]
        if not self._editor.view_state.is_in_lesson:  # there the foot holds the axis and the sliders
            below.reverse()
        return [QRect(corner, self.size()) for corner in (*in_bar, *below, QPoint(left, area.top()))]

    def _follow_editor(self) -> None:
        before, self._subject = self._subject, (self._editor.view_state.workspace, self._editor.version.work)
        if before != self._subject:
            self.leave_behind()

    def _show(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))
        if text:
            self._is_new.start()
            self.place()
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))


def _in_the_way(parent: QWidget) -> Iterator[QWidget]:
    """Yield the controls and texts in sight. Hidden pages hold most of the widgets, and are not entered."""
    for child in parent.children():
        if isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
            is_one = isinstance(child, _CONTROLS) or (isinstance(child, QLabel) and child.text())
            yield from [child] if is_one else _in_the_way(child)


def _rect_of(widget: QWidget) -> QRect:
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())
