"""A chart as a widget."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QMetaMethod, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_gui.core.report import Bars, Chart, Dots, Line, Rule, Stack
from slt_gui.figures.charts import paint_chart
from slt_gui.figures.frame import ChartFrame
from slt_gui.figures.lettering import set_text
from slt_gui.views.faults import reporting_faults
from slt_gui.views.ghost import Ghost
from slt_gui.views.glossary.vocabulary import Vocabulary
from slt_gui.views.kept_image import KeptImage
from slt_gui.views.keys import ENTER
from slt_gui.views.look import Look
from slt_gui.views.saving import copy_figure, export_figure
from slt_gui.views.slider import SLIDING
from slt_gui.views.widgets import add_context_menu

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_CLICKS = *ENTER, Qt.Key.Key_Space


class ChartView(QWidget):
    """Where something follows its clicks, the keys can choose a row or a place along x too."""

    clicked = Signal(float, float)  # in the chart's own coordinates
    key_hint = "Arrows go through the chart · Enter chooses"

    def __init__(self, look: Look, title: bool = True, caption: bool = True, least_height: int = 230) -> None:
        super().__init__()
        self._look, self._least_height = look, least_height
        self._paint_chart = partial(paint_chart, title=title, caption=caption)
        self._image = KeptImage(self, look, self._paint)
        self.chart: Chart | None = None
        self.frame: ChartFrame | None = None  # as last painted
        self._is_faded = False
        self._stop = 0  # which of the `_stops` the keys are at
        self.ghost: Ghost | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        add_context_menu(
            self,
            {
                "Copy Chart": lambda: copy_figure(self.chart) if self.chart else None,
                "Export Chart…": lambda: export_figure(self, self.chart, "chart") if self.chart else None,
            },
        )
        look.changed.connect(self.updateGeometry)
        SLIDING.started.connect(self._keep_ghost)
        SLIDING.finished.connect(self._image.renew)
        SLIDING.left.connect(self.drop_ghost)

    def show_chart(self, chart: Chart | None, is_faded: bool = False) -> None:
        if chart is not self.chart or is_faded != self._is_faded:
            if chart is self.chart:
                self.update()
            else:
                self._image.renew(is_urgent=SLIDING.is_under_way)
            self.chart, self._is_faded = chart, is_faded
            for export in self.actions():
                export.setEnabled(not is_faded)
            self.setAccessibleName(chart.title if chart else "Chart")
            self.setAccessibleDescription(chart.caption if chart else "")
            self._share_colours()

    def drop_ghost(self) -> None:
        if self.ghost:
            self.ghost = None
            self._image.renew()

    def _keep_ghost(self) -> None:
        if self.chart and self.frame and self.isVisible():
            self.ghost = Ghost(self.chart, self.frame)

    def _share_colours(self) -> None:
        if vocabulary := Vocabulary.of(self):
            vocabulary.note_chart(self, self.chart if self.isVisible() else None)

    @reporting_faults
    def showEvent(self, event: QShowEvent) -> None:
        if self.isSignalConnected(QMetaMethod.fromSignal(self.clicked)):
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._share_colours()

    @reporting_faults
    def hideEvent(self, event: QHideEvent) -> None:
        self._share_colours()
        self.drop_ghost()

    def set_least_height(self, height: int) -> None:
        if height != self._least_height:
            self._least_height = height
            self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self._look.px(self._least_height))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def rehearse(self) -> None:
        if self.chart is not None:
            self._image.prepare()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.chart is not None:
            is_sliding = SLIDING.is_under_way  # a chart that faded at each move would flicker
            self._image.show(self._is_faded and not is_sliding, is_fleeting=is_sliding)

    def _paint(self, painter: QPainter) -> None:
        assert self.chart is not None
        is_sliding, look = SLIDING.is_under_way, self._look
        chart = self.ghost.behind(self.chart, may_grow=not is_sliding) if self.ghost else self.chart
        right = self.ghost.frame.plot.right() if self.ghost and is_sliding else math.inf
        self.frame = self._paint_chart(
            painter, QRectF(self.rect()), chart, look.theme, look.scale, plot_right=right
        )
        if len(chart.marks) > len(self.chart.marks):
            self._name_ghost(painter, self.frame.plot, chart)

    def _name_ghost(self, painter: QPainter, plot: QRectF, chart: Chart) -> None:
        """An entry in the legend would move the axes, which hold still under a slider."""
        px = self._look.px
        note = set_text("faint: before the slider moved", px(11), plot.width())
        rules = (mark for mark in chart.marks if isinstance(mark, Rule) and mark.vertical)
        rows_taken = sum(bool(rule.name) and not rule.named_at_foot for rule in rules)
        top = plot.top() + px(2 + 20 * rows_taken)
        plate = note.rect(plot.center().x(), top, across=0.5).adjusted(-px(4), 0, px(4), 0)
        painter.fillRect(plate, self._look.theme.paper)
        note.paint(painter, plot.center().x(), top, self._look.theme.muted, across=0.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            self.frame
            and event.button() == Qt.MouseButton.LeftButton
            and self.frame.contains(event.position())
        ):
            self.clicked.emit(*self.frame.to_data(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, stops = Qt.Key(event.key()), self._stops()
        if not stops or key not in (*_STEPS, *_CLICKS):
            super().keyPressEvent(event)
            return
        self._stop = min(max(self._stop + _STEPS.get(key, 0), 0), len(stops) - 1)
        x, y, name = stops[self._stop]
        if key in _CLICKS:
            self.clicked.emit(x, y)
        else:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, name))

    def focus_rect(self) -> QRect:
        if not (self.chart and self.frame and (stops := self._stops())):
            return self.rect()
        x, y, _ = stops[min(self._stop, len(stops) - 1)]
        plot, centre = self.frame.plot, self.frame.to_pixels(x, y)
        if self.chart.y.categories:
            height = min(plot.height() / len(stops), self._look.px(60))
            return QRectF(0, centre.y() - height / 2, self.width(), height).toRect()
        return QRectF(centre.x() - 6, plot.top(), 12, plot.height()).toRect()

    def _stops(self) -> list[tuple[float, float, str]]:
        """Return the place and name of each row from the top, or else of each x that has a mark."""
        chart, frame = self.chart, self.frame
        if chart is None or frame is None:
            return []
        x, y = frame.to_data(frame.plot.center())
        if chart.y.categories:
            rows = sorted(enumerate(chart.y.categories), key=lambda row: frame.y.pixel(row[0]))
            return [(x, place, name) for place, name in rows]
        marks = (mark for mark in chart.marks if isinstance(mark, Bars | Dots | Line | Stack))
        places = {each for mark in marks for each in np.ravel(mark.at if isinstance(mark, Bars) else mark.x)}
        return [(float(each), y, f"{each:g}") for each in sorted(filter(math.isfinite, places))]
