"""A field for a typed formula, which underlines the place of a fault."""

from __future__ import annotations

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from slt_gui.figures.drawing import translucent
from slt_gui.views.fields import typed
from slt_gui.views.keys import ENTER
from slt_gui.views.look import Look
from slt_gui.views.widgets import having


class FormulaEdit(QPlainTextEdit):
    entered = Signal()

    def __init__(self, look: Look, name: str, title: str) -> None:
        super().__init__()
        self._look = look
        having(self, objectName=name, accessibleName=title, tabChangesFocus=True, fixedHeight=look.px(54))

    @property
    def text(self) -> str:
        return typed(self.toPlainText())

    def point_at(self, position: int, length: int) -> None:
        """Mark a stretch of the text. What is missing at the end is marked on the last character."""
        start = max(min(position, len(self.text.rstrip()) - 1), 0)
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._qt_position(start))
        cursor.setPosition(self._qt_position(start + max(length, 1)), QTextCursor.MoveMode.KeepAnchor)
        style = QTextCharFormat()
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        style.setUnderlineColor(self._look.theme.bad)
        style.setBackground(translucent(self._look.theme.bad, 0.2))
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = cursor, style
        self.setExtraSelections([mark])

    def replace_quietly(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def _qt_position(self, characters: int) -> int:
        """Qt counts in UTF-16, where a pasted 𝑥 takes two places."""
        return len(self.text[:characters].encode("utf-16-le", "surrogatepass")) // 2
