"""The one dialog that exports a figure: a preview of the page beside the choices that shape it."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from slt_gui.controllers.waiting import Cancelled, JobFailed
from slt_gui.core.refusal import Refusal
from slt_gui.core.sentences import capitalised
from slt_gui.figures.export import figure_bytes, figure_format, page_image
from slt_gui.figures.layout import Figure, Page, lay_out
from slt_gui.figures.pages import Exportable, as_figure
from slt_gui.files.atomic import write_atomically
from slt_gui.views.export_form import ExportForm
from slt_gui.views.keys import ENTER
from slt_gui.views.saving import copy_figure, file_name, save_as, show_news, where_saved
from slt_gui.views.settings import remembered, settings
from slt_gui.views.tabs import Tabs
from slt_gui.views.widgets import STRETCH, boxed, button, column, having, label, row, scrolling

_FORMATS = {"PDF": "pdf", "SVG": "svg", "PNG": "png", "TikZ": "tex"}
_FORM_WIDTH = 21  # times the size of the type, which is larger while presenting
_MOST_ZOOM = 1.5
_LONGEST_NAME = 50


class ExportDialog(QDialog):
    def __init__(
        self, parent: QWidget, sources: Mapping[str, Callable[[], Exportable]], first: str, stem: str
    ) -> None:
        super().__init__(parent.window())
        having(self, objectName="export-dialog", windowTitle="Export Figure")
        self._sources, self._name, self._stem = sources, "", stem
        self._figure: Figure | None = None
        self.tabs = Tabs("export-source", "What to export", "choice")
        choice = boxed(row(label("What to export", "strong"), self.tabs, STRETCH, spacing=12))
        choice.setHidden(len(sources) < 2)
        self.form, self.preview = ExportForm(), _Preview()
        self._size = having(label(role="muted", wrap=True), objectName="export-size")
        self._format = having(QComboBox(), objectName="export-format", accessibleName="Format")
        self._format.addItems(list(_FORMATS))
        self._format.setCurrentText("".join(remembered("export/format")))
        self._copy = having(button("Copy", self._copy_figure), objectName="export-copy")
        self._save = having(button("", self._save_figure), objectName="export-save", default=True)
        choices = scrolling(self.form)
        self.form.setContentsMargins(0, 0, 6, 0)
        ends = button("Cancel", self.reject), self._copy, self._save
        body = row(self.preview, choices, spacing=16, grow=self.preview)
        foot = row(self._size, label("Format"), self._format, *ends, grow=self._size)
        self.setLayout(column(choice, body, foot, spacing=10, margin=14, grow=body))
        self.ensurePolished()
        choices.setFixedWidth(_FORM_WIDTH * choices.fontInfo().pixelSize())
        self.resize(parent.window().size().boundedTo(QSizeF(1180, 800).toSize()) * 0.92)

        self.tabs.chosen.connect(self._choose)
        self.form.changed.connect(self._show)
        self._format.currentTextChanged.connect(self._show)
        self._choose(first if first in sources else next(iter(sources)))
        self._save.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field shows the change, and does not yet save."""
        is_enter = event.key() in ENTER
        if not (is_enter and self.form.isAncestorOf(self.focusWidget())):
            super().keyPressEvent(event)

    def _choose(self, name: str) -> None:
        self._name, self._figure, self.preview.reason = name, None, ""
        self.tabs.show_choice({each: each.replace("&", "&&") for each in self._sources}, name)
        try:
            self._figure = as_figure(self._sources[name]())
        except (Refusal, JobFailed) as error:
            self.preview.reason = capitalised(str(error))
        except Cancelled:
            self.preview.reason = "The drawing was cancelled."
        self.form.offer(name, self._figure)

    def _show(self) -> None:
        page = lay_out(self._figure, self.form.choice) if self._figure else None
        self.preview.show_page(page)
        self._size.setText(self.form.size_of(page) if page else "")
        having(self._save, text=f"Save {self._format.currentText()}…", enabled=page is not None)
        self._copy.setEnabled(page is not None)

    def _save_figure(self) -> None:
        kind, figure, choice = self._format.currentText(), self._figure, self.form.choice
        assert figure is not None

        def write(path: Path) -> None:
            write_atomically(path, figure_bytes(figure, figure_format(path), layout=choice))

        title = choice.title or figure.hiding(choice.hidden).title or self._name
        subject = textwrap.shorten(title.partition(":")[0], _LONGEST_NAME, placeholder="")
        name = file_name(f"{self._stem} {subject.lower()}") or "figure"
        kinds = {f"{kind} (*.{_FORMATS[kind]})": f".{_FORMATS[kind]}"}
        if path := save_as(self, "Export figure", name, kinds, write):
            self._finish(where_saved(path))

    def _copy_figure(self) -> None:
        assert self._figure is not None
        copy_figure(self._figure, self.form.choice)
        self._finish("Copied the figure.")

    def _finish(self, news: str) -> None:
        self.form.remember()
        settings().setValue("export/format", self._format.currentText())
        self.accept()
        show_news(self.parentWidget(), news)


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        having(self, objectName="export-preview", accessibleName="Preview")
        self.page: Page | None = None
        self.reason = ""  # why there is no page
        self._image = QImage()

    def show_page(self, page: Page | None) -> None:
        self.page, self._image = page, QImage()
        self.setAccessibleDescription(self.reason)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            if self.page is None:
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.reason)
                return
            zoom = min(room.width() / self.page.width, room.height() / self.page.height, _MOST_ZOOM)
            ratio = self.devicePixelRatioF()
            if self._image.width() != round(self.page.width * zoom * ratio):
                self._image = page_image(self.page, zoom * ratio)
            place = QRectF(0, 0, self._image.width() / ratio, self._image.height() / ratio)
            place.moveCenter(room.center())
            place.moveTopLeft(place.topLeft().toPoint())
            painter.fillRect(place.adjusted(-1, -1, 1, 1), self.palette().mid())
            painter.drawImage(place, self._image)
