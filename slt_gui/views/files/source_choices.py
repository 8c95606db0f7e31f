"""The columns dialog's choices that make the file be read again: its encoding, and where its labels are."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QFileDialog

from slt_gui.files.tables.table import ReadOptions

_ENCODINGS = {
    "Western (Windows-1252)": "cp1252",
    "Western (Mac Roman)": "mac-roman",
    "Western (DOS 850)": "cp850",
    "Central European (Windows-1250)": "cp1250",
    "Central European (ISO 8859-2)": "iso8859-2",
    "Baltic (Windows-1257)": "cp1257",
    "Turkish (Windows-1254)": "cp1254",
    "Greek (Windows-1253)": "cp1253",
    "Cyrillic (Windows-1251)": "cp1251",
    "Hebrew (Windows-1255)": "cp1255",
    "Arabic (Windows-1256)": "cp1256",
    "Thai (Windows-874)": "cp874",
    "Vietnamese (Windows-1258)": "cp1258",
    "Japanese (Shift JIS)": "cp932",
    "Korean (Windows-949)": "cp949",
    "Chinese, simplified (GB 18030)": "gb18030",
    "Chinese, traditional (Big5)": "cp950",
}
_ANOTHER_FILE = "another"


class SourceChoices(QObject):
    changed = Signal()

    def __init__(
        self,
        encoding: QComboBox,
        labels: QComboBox,
        options: ReadOptions,
        code_page: str | None,
        folder: Path,
    ) -> None:
        super().__init__(labels)
        self.options, self._encoding, self._labels, self._folder = options, encoding, labels, folder
        encoding.addItem(f"As detected ({code_page})" if code_page else "As detected", None)
        for text, name in _ENCODINGS.items():
            encoding.addItem(text, name)
        encoding.setCurrentIndex(max(encoding.findData(options.encoding), 0))
        labels.addItem("This file", None)
        labels.addItem("Another file…", _ANOTHER_FILE)
        self._show_labels_file(options.labels_file)
        encoding.currentIndexChanged.connect(self._choose_encoding)
        labels.currentIndexChanged.connect(self._choose_labels_file)

    def _choose_encoding(self) -> None:
        self.options = replace(self.options, encoding=self._encoding.currentData())
        self.changed.emit()

    def _choose_labels_file(self) -> None:
        name = self._labels.currentData()
        if name == _ANOTHER_FILE:
            name, _ = QFileDialog.getOpenFileName(self._labels, "Open the labels", str(self._folder))
            self._show_labels_file(Path(name) if name else self.options.labels_file)
        elif (path := name and Path(name)) != self.options.labels_file:
            self.options = replace(self.options, labels_file=path)
            self.changed.emit()

    def _show_labels_file(self, path: Path | None) -> None:
        if path and self._labels.findData(str(path)) < 0:
            self._labels.addItem(path.name, str(path))
        self._labels.setCurrentIndex(self._labels.findData(str(path)) if path else 0)
