"""A chart as a widget."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_gui.core.report import Chart
from slt_gui.figures.charts import ChartFrame, paint_chart
from slt_gui.views.look import Look
from slt_gui.views.saving import copy_figure, export_figure
from slt_gui.views.widgets import add_context_menu


class ChartView(QWidget):
    clicked = Signal(float, float)  # in the chart's own coordinates

    def __init__(self, look: Look, title: bool = True, caption: bool = True, least_height: int = 230) -> None:
        super().__init__()
        self._look, self._least_height = look, least_height
        self._paint = partial(paint_chart, title=title, caption=caption)
        self.chart: Chart | None = None
        self.frame: ChartFrame | None = None  # as last painted
        self._is_faded = False
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        add_context_menu(
            self,
            {
                "Copy Chart": lambda: copy_figure(self.chart) if self.chart else None,
                "Export Chart…": lambda: export_figure(self, self.chart, "chart") if self.chart else None,
            },
        )
        look.changed.connect(self.updateGeometry)

    def show_chart(self, chart: Chart | None, is_faded: bool = False) -> None:
        if chart is not self.chart or is_faded != self._is_faded:
            self.chart, self._is_faded = chart, is_faded
            for export in self.actions():
                export.setEnabled(not is_faded)
            self.setAccessibleName(chart.title if chart else "Chart")
            self.setAccessibleDescription(chart.caption if chart else "")
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self._look.px(self._least_height))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.chart is not None:
            with QPainter(self) as painter:
                painter.setOpacity(0.45 if self._is_faded else 1)
                self.frame = self._paint(
                    painter, QRectF(self.rect()), self.chart, self._look.theme, self._look.scale
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            self.frame
            and event.button() == Qt.MouseButton.LeftButton
            and self.frame.contains(event.position())
        ):
            self.clicked.emit(*self.frame.to_data(event.position()))
