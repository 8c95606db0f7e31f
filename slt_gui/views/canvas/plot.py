"""The canvas's axes and range: which part of the plane is on which pixels."""

from __future__ import annotations

import html
import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGraphicsItem

from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.picture import CENTRED_SQUARE, LEAST_ON_A_LOG_AXIS, Box
from slt_gui.core.report import Axis
from slt_gui.core.sample import LARGEST_COORDINATE
from slt_gui.figures.drawing import round_pen, translucent
from slt_gui.figures.projection import Projection
from slt_gui.figures.scales import Scale, are_whole, choose_ticks
from slt_gui.model.document import Document
from slt_gui.views.canvas.notes import STRIP_HEIGHT
from slt_gui.views.look import Look
from slt_gui.views.task_styles import TASK_STYLES

_MOST_UNEQUAL_AXES = 2.5
_LEAST_TICK_PIXELS = 44
_DIGIT_PIXELS = 7
_NARROWEST = 1e-11  # of the coordinates' size: any closer, and 15 digits could not tell pixels apart
_FARTHEST = LARGEST_COORDINATE / 10


class Plot(pg.PlotWidget):
    def __init__(self, look: Look) -> None:
        super().__init__(enableMenu=False)
        self._look, self._log_x, self._marks_origin = look, False, False
        self._view = self.getViewBox()
        self._axes = [self.getAxis("bottom"), self.getAxis("left")]
        self._axis_names, self._are_whole = ("", ""), [False, False]
        self._grid: tuple[Projection, list[QLineF], list[QLineF]] | None = None
        self.hideButtons()
        self._view.setMouseEnabled(False, False)
        self._view.disableAutoRange()
        self.setFrameShape(QFrame.Shape.NoFrame)
        for axis in self._axes:
            axis.enableAutoSIPrefix(False)
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._view.sigRangeChanged.connect(self._space_ticks)
        self._view.sigResized.connect(self._space_ticks)
        look.changed.connect(self._restyle)
        self._restyle()

    @property
    def projection(self) -> Projection:
        across, up = self._view.viewRange()
        return _projection(*across, *up, self._log_x, self._view.mapRectToScene(self._view.rect()).getRect())

    @property
    def strip(self) -> QRectF:
        """The room for the legend and captions, above the plot."""
        rect = self.projection.rect
        return QRectF(rect.left(), 0, rect.width(), rect.top())

    @property
    def foreground(self) -> QRect:
        """The pixels that `drawForeground` paints, which no axis reaches into."""
        rect = self.projection.rect
        return QRectF(rect.left(), 0, rect.width(), rect.bottom()).toAlignedRect()

    def rehearse_axes(self, painter: QPainter) -> None:
        """An axis measures its numbers as it is painted, and may then take room from the plot."""
        for axis in self._axes:
            axis.paint(painter, None, None)
        self.getPlotItem().layout.activate()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Leave pyqtgraph's scene out, unless its axes need painting too."""
        if not self.foreground.contains(event.rect()):
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.backgroundBrush())
            self.drawForeground(painter, QRectF(event.rect()))

    @property
    def magnification(self) -> float:
        return self._look.scale

    def show_box(self, box: Box) -> None:
        """Show a part of the plane, unless it is too large or too small to work in."""
        sides = ((box.left, box.right), (box.bottom, box.top))
        if all(
            1e-200 < _NARROWEST * max(-low, high) < high - low and max(-low, high) < _FARTHEST
            for low, high in sides
        ):
            self._set_range(box)

    def frame(self, document: Document) -> None:
        """Show all of a document's points."""
        box, equal_units = natural_view(document)
        self._marks_origin = is_about_origin(document.hypothesis_class)
        self._are_whole = [are_whole(column) for column in document.sample.points.T[:2]]
        self._log_x = False  # The lock announces a range of its own, which is no range of logarithms.
        self._view.setAspectLocked(equal_units)
        self._log_x = box.log_x
        self._set_range(box)
        self._space_ticks()

    def name_axes(self, names: tuple[str, str]) -> None:
        if names != self._axis_names:
            self._axis_names = names
            self._restyle()

    def paint_grid(self, painter: QPainter, is_bold: bool) -> None:
        projection, theme = self.projection, self._look.theme
        if self._grid is None or self._grid[0] is not projection:
            self._grid = projection, *_grid_lines(projection)
        _, lines, through_origin = self._grid
        painter.setPen(round_pen(theme.border if is_bold else theme.grid, 0))
        painter.drawLines(lines)
        painter.setPen(round_pen(theme.border, 0))
        painter.drawRect(projection.rect)
        if self._marks_origin:
            painter.setPen(round_pen(translucent(theme.muted, 0.6), 0))
            painter.drawLines(through_origin)

    def _set_range(self, box: Box) -> None:
        ends = Projection(box, QRectF()).drawn_ends
        self._view.setRange(xRange=ends, yRange=(box.bottom, box.top), padding=0)

    def _space_ticks(self) -> None:
        """Put the numbers on lines of the grid."""
        projection, px = self.projection, self._look.px
        box, rect, (x_step, y_step) = projection.box, projection.rect, projection.grid_steps
        across = Scale(box.left, box.right, box.log_x, 0, rect.width(), self._are_whole[0])
        up = Scale(box.bottom, box.top, False, 0, rect.height(), self._are_whole[1])

        def width(text: str) -> float:
            return px(max(_DIGIT_PIXELS * len(text) + 24, _LEAST_TICK_PIXELS))

        xs = choose_ticks(across, Axis(""), width, 0 if box.log_x else x_step)
        self._axes[0].setTicks([[(math.log10(x), text) for x, text in xs] if box.log_x else xs])
        self._axes[1].setTicks([choose_ticks(up, Axis(""), lambda _: px(_LEAST_TICK_PIXELS), y_step)])

    def _restyle(self) -> None:
        theme, font = self._look.theme, QFont()
        font.setPixelSize(self._look.px(11))
        self.setBackground(theme.paper)
        self.getPlotItem().layout.setContentsMargins(1, self._look.px(STRIP_HEIGHT), 1, 1)
        for axis, name, plain in zip(self._axes, self._axis_names, "xy"):
            axis.setPen(theme.border)
            axis.setTextPen(theme.muted)
            axis.setStyle(
                tickFont=font, tickLength=3, autoReduceTextSpace=False, tickTextOffset=self._look.px(3)
            )
            style = {"color": theme.ink, "font-size": f"{self._look.px(12)}px"}
            axis.setLabel("" if name == plain else html.escape(name[:80]), **style)


def is_about_origin(hypothesis_class: HypothesisClass) -> bool:
    return hypothesis_class.home == CENTRED_SQUARE


def natural_view(document: Document) -> tuple[Box, bool]:
    """Return a box with all the points and any origin that matters, and whether its units should be equal."""
    points, home = document.sample.points[:, :2], document.hypothesis_class.home
    if document.distribution is not None and not home.log_x:
        home = document.distribution.home
    log_x = home.log_x and bool((points[:, 0] > LEAST_ON_A_LOG_AXIS).all())
    if not len(points):
        return home.padded(0.04), not log_x
    if is_about_origin(document.hypothesis_class):
        points = np.vstack([points, [0, 0]])
    box = Box.around(points, log_x)
    if not points[:, 1].any():  # points of one coordinate lie along the middle
        home = replace(home, bottom=-home.height / 2, top=home.height / 2)
        box = replace(box, bottom=-home.height / 4, top=home.height / 4)
    both = Box.around(np.vstack([home.ring, box.ring]), log_x)
    # Include the class's default box, unless the points are far from it or on a much smaller scale.
    is_near = both.width <= 2 * home.width and both.height <= 2 * home.height
    if (is_near and max(box.width / home.width, box.height / home.height) > 0.15) or (is_near and log_x):
        box = Box.around(np.vstack([home.padded(-0.03).ring, box.ring]), log_x)
    equal_units = not log_x and 1 / _MOST_UNEQUAL_AXES <= box.width / box.height <= _MOST_UNEQUAL_AXES
    return box.padded(0.08), equal_units and TASK_STYLES[document.task].equal_units


@lru_cache(maxsize=1)
def _projection(
    left: float,
    right: float,
    bottom: float,
    top: float,
    log_x: bool,
    pixels: tuple[float, float, float, float],
) -> Projection:
    if log_x:
        left, right = 10**left, 10**right
    x, y, width, height = pixels
    rect = QRectF(x, y, max(width, 1), max(height, 1))
    return Projection(Box(float(left), float(right), float(bottom), float(top), log_x), rect)


def _grid_lines(projection: Projection) -> tuple[list[QLineF], list[QLineF]]:
    """Return all lines of the grid, and those through the origin."""
    box, rect, (x_step, y_step) = projection.box, projection.rect, projection.grid_steps
    xs = _multiples(*projection.drawn_ends, max(x_step, 1) if box.log_x else x_step)
    columns = projection.to_pixels((10**xs if box.log_x else xs)[:, None])[:, 0]
    ys = _multiples(box.bottom, box.top, y_step)
    rows = projection.to_pixels(np.column_stack([np.ones(len(ys)), ys]))[:, 1]
    lines = [QLineF(x, rect.top(), x, rect.bottom()) for x in columns.tolist()]
    lines += [QLineF(rect.left(), y, rect.right(), y) for y in rows.tolist()]
    return lines, [line for line, at in zip(lines, [*xs, *ys]) if at == 0]


def _multiples(low: float, high: float, step: float) -> np.ndarray:
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float) * step
