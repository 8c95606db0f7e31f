"""The Help menu: the sheet of shortcuts, and what this program is."""

from __future__ import annotations

from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QMessageBox

from slt_gui.views.commands import Command
from slt_gui.views.widgets import STRETCH, boxed, button, column, having, label, row, scrolling

if TYPE_CHECKING:
    from slt_gui.views.window import Window

_MOUSE = (
    ("Click", "Add a point"),
    ("Right-click", "Add a point with the other label"),
    ("Click a point", "Flip its label"),
    ("Drag a point", "Move it; Esc cancels"),
    ("Right-click a point", "Flip, delete or type coordinates"),
    ("Drag empty space", "Pan"),
    ("Wheel", "Zoom at the pointer"),
    ("Shift-click, Shift-drag", "Select"),
    ("Arrow keys", "Nudge the selection"),
    ("Hover on a labeling", "Preview it; a click adopts it"),
)


class Help:
    def __init__(self, window: Window) -> None:
        self._window = window
        window.bench.commands.add(
            "Help",
            Command("shortcuts", "Mouse and &Keys", self._show_shortcuts, "F1; ?"),
            Command("about", "&About SLT Explorer", self._show_about),
        )

    def _show_shortcuts(self) -> None:
        keys = [
            (
                action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
                action.text().replace("&", ""),
            )
            for action in self._window.bench.commands
            if not action.shortcut().isEmpty()
        ]
        half = max((len(keys) - len(_MOUSE)) // 2 - 1, 0)
        left = column(_sheet("Mouse", list(_MOUSE)), _sheet("Keys", keys[:half]), STRETCH, spacing=16)
        sheets = boxed(row(left, column(_sheet("", keys[half:]), STRETCH), spacing=36, margin=8))
        dialog = having(QDialog(self._window), windowTitle="Mouse and keys", objectName="shortcuts-sheet")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLayout(column(scrolling(sheets), row(STRETCH, button("Close", dialog.close)), margin=12))
        dialog.resize(
            sheets.sizeHint().width() + 60, min(sheets.sizeHint().height() + 80, self._window.height())
        )
        dialog.show()

    def _show_about(self) -> None:
        text = (
            f"SLT Explorer {version('slt-gui')}\n\nStatistical learning theory, on the points that you draw."
        )
        QMessageBox.about(self._window, "About SLT Explorer", text)


def _sheet(title: str, rows: list[tuple[str, str]]) -> QLayout:
    sheet = QFormLayout()
    sheet.setHorizontalSpacing(18)
    if title:
        sheet.addRow(label(title, "title"))
    for keys, effect in rows:
        sheet.addRow(label(keys, "strong"), label(effect))
    return sheet
