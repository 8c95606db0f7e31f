"""The layers that show an SVM: its margin, its boundary and its support vectors, or why it has none."""

from __future__ import annotations

import math
from functools import lru_cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from slt_gui.controllers.svm_fitting import SvmFitting
from slt_gui.core.contours import Surface
from slt_gui.core.picture import Box
from slt_gui.figures.drawing import paint_each, paint_halos, paint_lines, paint_reason, round_pen, translucent
from slt_gui.figures.markers import Marker
from slt_gui.reports.svm import NoHardMargin, SvmFit
from slt_gui.views.canvas.notes import Note
from slt_gui.views.canvas.paint_context import PaintContext
from slt_gui.views.canvas.stage import Depth
from slt_gui.views.services import Services

_MOST_RINGS = 2000
_RING_TO_MARKER = 1.7
_CROWD = 1000  # with more points than this, the lines are drawn over them


class MarginLayers(QObject):
    def __init__(self, services: Services, fitting: SvmFitting) -> None:
        super().__init__(fitting)
        self._editor, self._stage, self._fitting = services.editor, services.stage, fitting
        fitting.channel.changed.connect(self._stage.changed)
        self._model = services.model
        self._model.changed.connect(self._offer_layers)

    def _offer_layers(self) -> None:
        is_shown = self._model.kind == "svm"
        for name, depth, layer in (
            ("svm-sides", Depth.REGIONS, self._paint_sides),
            ("svm", Depth.LINES, self._paint_among_few),
            ("svm-obstruction", Depth.LINES, self._paint_obstruction),
            ("support-vectors", Depth.MARKS, self._paint_support_vectors),
            ("svm-mistakes", Depth.MARKS, self._paint_mistakes),
            ("svm-over-a-crowd", Depth.MARKS, self._paint_over_a_crowd),
        ):
            self._stage.set_layer(name, depth, layer if is_shown else None)

    @property
    def _fit(self) -> SvmFit | None:
        fit = self._fitting.fit
        return fit if isinstance(fit, SvmFit) and fit.n else None

    def _paint_sides(self, context: PaintContext) -> None:
        """Tint each side beyond the margin in its label's colour, which leaves the margin as a clear band."""
        if (fit := self._fit) is None or fit.classifier.coordinates > 2:
            return
        theme, surface = context.theme, _surface(fit, context.outer_box)
        context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the edges cover the outlines
        negative, positive = self._editor.document.sample.label_names
        sides = (positive, theme.positive, 1, math.inf), (negative, theme.negative, -math.inf, -1)
        for name, colour, low, high in sides:
            side, tint = QPainterPath(), translucent(colour, 0.17 if theme.is_dark else 0.13)
            for ring in surface.between(low, high):
                side.addPolygon(context.projection.polygon(ring))
            context.painter.fillPath(side, tint)
            if not side.isEmpty():
                context.explain_tint(f"Predicted as {name}, beyond the margin", tint)

    def _paint_among_few(self, context: PaintContext) -> None:
        if (fit := self._fit) and fit.n <= _CROWD:
            self._paint_svm(context, fit)

    def _paint_over_a_crowd(self, context: PaintContext) -> None:
        if (fit := self._fit) and fit.n > _CROWD:
            self._paint_svm(context, fit)

    def _paint_svm(self, context: PaintContext, fit: SvmFit) -> None:
        theme = context.theme
        if fit.classifier.coordinates > 2:
            context.caption("The SVM reads more columns than are shown, so it is not drawn.", theme.muted)
            return
        painter, projection, surface = context.painter, context.projection, _surface(fit, context.outer_box)
        paint_lines(painter, projection, (*surface.lines(-1), *surface.lines(1)), _edge_pen(context))
        paint_lines(painter, projection, surface.lines(0), _boundary_pen(context))
        context.add_to_legend("SVM", _boundary_pen(context))
        context.add_to_legend("Margin", _edge_pen(context))

    def _paint_support_vectors(self, context: PaintContext) -> None:
        fit, points = self._fit, self._editor.document.sample.points
        if fit is None or fit.n != len(points):
            return
        projection, places = context.projection, points[fit.classifier.support]
        if projection.shows(projection.to_pixels(places)).sum() > _MOST_RINGS:
            if context.on_screen:
                context.caption("Zoom in to see the support vectors ringed.", context.theme.muted)
            return
        size, ink = self._stage.points.marker_size(context), context.theme.ink
        paint_each(
            context.painter, projection, places, Marker("disc", _RING_TO_MARKER * size, None, ink, size / 10)
        )
        context.notes.append(Note("Support vector", ink, round_pen(ink, 1.4 * context.scale), is_ring=True))

    def _paint_mistakes(self, context: PaintContext) -> None:
        fit, sample = self._fit, self._editor.shown_sample
        if fit and fit.n == len(sample):
            places = sample.points[fit.learned.predictions != sample.labels]
            self._stage.points.ring_mistakes(
                context, places, fit.classifier.coordinates <= 2, among_test_points=fit.learned.test_mistakes
            )

    def _paint_obstruction(self, context: PaintContext) -> None:
        fit, points, theme = self._fitting.fit, self._editor.document.sample.points, context.theme
        if not isinstance(fit, NoHardMargin) or fit.n != len(points):
            return
        painter, projection, reason = context.painter, context.projection, fit.why.reason
        paint_reason(painter, projection, theme, reason, 1.8 * context.scale, Qt.PenStyle.DashLine)
        size = self._stage.points.marker_size(context)
        paint_halos(painter, projection, theme, points[fit.why.obstruction], size)
        if context.on_screen:  # the strip has no room for a legend beside the reason
            context.notes.clear()
        context.caption(f"Look at the points in pink. {reason.sentence}", theme.ink)


def _boundary_pen(context: PaintContext) -> QPen:
    return _flat_pen(context, 2.6, Qt.PenStyle.SolidLine)


def _edge_pen(context: PaintContext) -> QPen:
    return _flat_pen(context, 1.0, Qt.PenStyle.DashLine)


def _flat_pen(context: PaintContext, width: float, style: Qt.PenStyle) -> QPen:
    """Round joins on hundreds of short segments are slow, and would not be seen."""
    return QPen(translucent(context.theme.colour("learner"), 1), width * context.scale, style)


@lru_cache(maxsize=1)
def _surface(fit: SvmFit, box: Box) -> Surface:
    return fit.classifier.surface(box)
