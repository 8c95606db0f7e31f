"""A line across the top of the window, which says something until it is closed and blocks nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QWidget

from slt_gui.views.widgets import having, label, row, tool_button

if TYPE_CHECKING:
    from slt_gui.views.window import Window


class Banner(QFrame):
    def __init__(
        self, window: Window, name: str, *buttons: QWidget, closed: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setProperty("role", "banner")
        self._words = having(label(wrap=True), indent=6, minimumWidth=200)
        close = having(tool_button("✕", run=closed or self.hide), accessibleName="Close", toolTip="Close")
        self.setLayout(row(self._words, *buttons, close, margin=5, grow=self._words))
        self.hide()
        window.main_column.insertWidget(1, self)

    def say(self, text: str) -> None:
        """Show a text, or with none, go away."""
        self._words.setText(text)
        self.setVisible(bool(text))
