"""The layers that show the document's own points."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPolygonF

from slt_gui.controllers.editor import Editor
from slt_gui.core.certainty import counted
from slt_gui.core.sample import Sample
from slt_gui.figures.drawing import paint_each, paint_points, round_pen
from slt_gui.figures.markers import Marker, marker_size_for
from slt_gui.figures.projection import Projection
from slt_gui.model.desk import no_rows
from slt_gui.views.canvas.easel import Cached, Easel

_MARKER_SIZE = 15
_MOST_ARROWS = 40
_MOST_SHADOWS = 300


class PointLayers:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._resting = Cached()
        self._resting_outside = no_rows()
        self._drag: tuple[np.ndarray, Sample] | None = None

    def marker_size(self, easel: Easel) -> float:
        return marker_size_for(len(self._editor.document.sample), _MARKER_SIZE) * easel.scale

    def paint_points(self, easel: Easel) -> None:
        """Points at rest are painted once for a whole drag, and the dragged ones over them."""
        document, sample, dragged = (
            self._editor.document,
            self._editor.shown_sample,
            self._editor.desk.dragged,
        )
        if not len(dragged):
            self._drag = None
        elif self._drag is None or self._drag[0] is not dragged:
            self._drag = dragged, sample
        key = (
            self._drag[1] if self._drag else sample,
            id(self._drag),
            document.test_sample,
            document.regression,
        )
        self._resting.paint(easel, key, self._paint_resting)
        self._paint_rows(easel, sample.subset(dragged), self.marker_size(easel))

    def paint_number_line(self, easel: Easel) -> None:
        """A class on the line sees only each point's shadow on it."""
        document, (projection, theme) = self._editor.document, (easel.projection, easel.theme)
        if document.regression or document.hypothesis_class.coordinates != 1:
            return
        sample, rect = self._editor.shown_sample, projection.rect
        level, margin = projection.to_pixels(np.array([[1.0, 0.0]]))[0, 1], 12 * easel.scale
        if not rect.top() + margin < level < rect.bottom() - margin:  # y = 0 is out of sight
            level = rect.bottom() - margin
        easel.painter.setPen(round_pen(theme.muted, 1.5 * easel.scale))
        easel.painter.drawLine(QLineF(rect.left(), level, rect.right(), level))
        if len(sample) > _MOST_SHADOWS or not sample.points[:, 1].any():
            return
        pixels = projection.to_pixels(sample.points)
        if len(sample) <= _MOST_ARROWS:
            easel.painter.setPen(round_pen(theme.muted, 0.8, Qt.PenStyle.DotLine))
            easel.painter.drawLines([QLineF(x, y, x, level) for x, y in pixels.tolist()])
        pixels[:, 1] = level
        paint_points(
            easel.painter, projection, theme, projection.to_points(pixels), sample.labels, 8 * easel.scale
        )

    def paint_selection(self, easel: Easel) -> None:
        if easel.on_screen:
            points = self._editor.document.sample.points[self._editor.desk.selection]
            frame = Marker(
                "square", 1.7 * self.marker_size(easel), None, easel.theme.accent, 1.6 * easel.scale
            )
            paint_each(easel.painter, easel.projection, points, frame)

    def paint_notices(self, easel: Easel) -> None:
        if not easel.on_screen:
            return
        points, desk = self._editor.document.sample.points, self._editor.desk
        outside = np.r_[self._resting_outside, desk.dragged[_outside(easel.projection, points[desk.dragged])]]
        _paint_arrows(easel, points[outside[:: 1 + len(outside) // _MOST_ARROWS]])
        if desk.preview is not None:
            easel.caption(desk.preview.caption, easel.theme.accent, at_top=False)
        elif len(outside):
            text = f"{counted(len(outside), 'point')} outside the view. Home shows all."
            easel.caption(text, easel.theme.muted, at_top=False)
        elif (dimensions := self._editor.document.hypothesis_class.coordinates) > 2 and len(points):
            text = f"The boundary lies in {dimensions} dimensions, so only its mistakes can be shown."
            easel.caption(text, easel.theme.muted, at_top=False)
        elif not len(points):
            easel.caption("Click to add a point; right-click for the other label.", easel.theme.muted)

    def _paint_resting(self, easel: Easel) -> None:
        sample, dragged = self._editor.shown_sample, self._editor.desk.dragged
        if (test_sample := self._editor.document.test_sample) is not None:
            easel.painter.setOpacity(0.28)
            size = min(self.marker_size(easel), marker_size_for(len(test_sample), _MARKER_SIZE) * easel.scale)
            self._paint_rows(easel, test_sample, 0.8 * size)
            easel.painter.setOpacity(1)
        is_resting = np.ones(len(sample), dtype=bool)
        is_resting[dragged] = False
        self._paint_rows(
            easel, sample.subset(is_resting) if len(dragged) else sample, self.marker_size(easel)
        )
        if easel.on_screen:
            self._resting_outside = np.flatnonzero(_outside(easel.projection, sample.points) & is_resting)

    def _paint_rows(self, easel: Easel, sample: Sample, size: float) -> None:
        labels = None if self._editor.document.regression else sample.labels
        paint_points(easel.painter, easel.projection, easel.theme, sample.points, labels, size)


def _outside(projection: Projection, points: np.ndarray) -> np.ndarray:
    box, xs, ys = projection.box, points[:, 0], points[:, 1]
    return (xs < box.left) | (xs > box.right) | (ys < box.bottom) | (ys > box.top)


def _paint_arrows(easel: Easel, points: np.ndarray) -> None:
    """Point at each from the edge of the view."""
    rect, size = easel.projection.rect, 9 * easel.scale
    easel.painter.setPen(Qt.PenStyle.NoPen)
    easel.painter.setBrush(QColor(easel.theme.muted))
    for x, y in easel.projection.to_pixels(points).tolist():
        tip = complex(
            min(max(x, rect.left() + 2), rect.right() - 2), min(max(y, rect.top() + 2), rect.bottom() - 2)
        )
        heading = complex(x, y) - tip
        back = -size * heading / (abs(heading) or 1)
        corners = (tip, tip + back * (1 + 0.55j), tip + back * 0.7, tip + back * (1 - 0.55j))
        easel.painter.drawPolygon(QPolygonF([QPointF(corner.real, corner.imag) for corner in corners]))
