"""A button that shows a chart's marks or a proof's picture, without its lettering, over a title."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from slt_gui.core.diagram import Pane
from slt_gui.core.report import Chart
from slt_gui.figures.sketch import paint_sketch
from slt_gui.figures.theme import Theme
from slt_gui.views.faults import reporting_faults
from slt_gui.views.kept_image import KeptImage
from slt_gui.views.look import Look
from slt_gui.views.widgets import column, having

Paint = Callable[[QPainter, QRectF, Any, Theme], object]


class Tile(QPushButton):
    def __init__(self, look: Look, least: QSize, role: str = "", paint: Paint = paint_sketch) -> None:
        super().__init__()
        self._look, self._least = look, least
        self.sketch = _Sketch(look, paint)
        self.title = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.title.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.title.setProperty("role", role)
        self.title.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self.sketch, self.title, spacing=3, margin=6, grow=self.sketch))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        having(self, cursor=Qt.CursorShape.PointingHandCursor, autoDefault=False)

    def set_title(self, title: str) -> None:
        self.title.setText(title)
        self.setAccessibleName(title)

    def show_chart(self, chart: Chart | Pane | None) -> None:
        if chart is not self.sketch.subject:
            self.sketch.subject = chart
            self.sketch.image.renew()

    def hasHeightForWidth(self) -> bool:
        return False

    def minimumSizeHint(self) -> QSize:
        return self._least * self._look.scale

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    @reporting_faults
    def resizeEvent(self, event: object) -> None:
        # Room for two lines, so that the pictures of a row are of one size.
        self.title.setMinimumHeight(self.title.fontMetrics().size(0, "x\nx").height())


class _Sketch(QWidget):
    """It keeps its picture, since painting a gallery of charts at once would hold up the window."""

    def __init__(self, look: Look, paint: Paint) -> None:
        super().__init__()
        self.subject: Chart | Pane | None = None
        self.image = KeptImage(
            self, look, lambda painter: paint(painter, QRectF(self.rect()), self.subject, look.theme)
        )

    def rehearse(self) -> None:
        if self.subject is not None:
            self.image.prepare()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.subject is not None:
            self.image.show()
