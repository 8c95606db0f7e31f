"""The layers that show the document's own points."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPolygonF

from slt_gui.controllers.editor import Editor
from slt_gui.core.certainty import counted
from slt_gui.core.report import BoundName
from slt_gui.core.sample import Sample
from slt_gui.figures.drawing import by_weight, paint_each, paint_points, paint_rings, round_pen
from slt_gui.figures.lettering import set_text
from slt_gui.figures.markers import Marker, label_markers, marker_size_for
from slt_gui.figures.projection import Projection
from slt_gui.model.view_state import no_rows
from slt_gui.views.canvas.notes import Note
from slt_gui.views.canvas.paint_context import KEY_SIZE, Cached, PaintContext
from slt_gui.views.keys import key_name

_ALL = slice(None)
_MARKER_SIZE = 15
_MOST_ARROWS = 40
_MOST_PROJECTIONS = 300
_LEAST_KEPT_SIZE = 9  # so that they are found in a crowd
_CROWD = 100
_TEST_OPACITY, _TEST_OPACITY_IN_THE_DARK = 0.28, 0.42
_TEST_RING_OPACITY = 0.5
_MOST_RINGS = 60  # beside a boundary, which already tells the mistakes


class PointLayers:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.weights: Callable[[], np.ndarray | None] = lambda: None  # of mean 1; drawn as the points' areas
        self._resting, self._tested = Cached(), Cached()
        self._resting_outside = no_rows()
        self._key_to_stacks = ""  # among the points at rest, on the screen
        self._drag: tuple[np.ndarray, Sample] | None = None

    def marker_size(self, context: PaintContext) -> float:
        return (
            marker_size_for(len(self._editor.document.sample), _MARKER_SIZE)
            * context.scale
            * context.marker_scale
        )

    def paint_points(self, context: PaintContext) -> None:
        """Points at rest are painted once for a whole drag, and the dragged ones over them."""
        self._resting.paint(context, self._resting_key(), self._paint_resting)
        if len(dragged := self._editor.view_state.dragged):
            self._paint_sample(context, dragged)
        if not (context.on_screen or self._editor.document.regression):
            sample, markers = self._editor.shown_sample, label_markers(context.theme, KEY_SIZE)
            for is_positive in np.unique(sample.labels > 0)[::-1].tolist():
                context.explain(f"Label {sample.label_names[is_positive]}", markers[is_positive])
        if self.weights() is not None:
            context.remark("Area is weight")
        elif self._key_to_stacks:
            context.remark(self._key_to_stacks)

    @property
    def _shows_test_points(self) -> bool:
        """Among weighted points they would pass for light ones."""
        return bool(self._editor.document.test_sample) and self.weights() is None

    def _test_marker_size(self, context: PaintContext) -> float:
        document = self._editor.document
        crowd = max(len(document.test_sample or ()), len(document.sample))
        return 0.8 * marker_size_for(crowd, _MARKER_SIZE) * context.scale * context.marker_scale

    def paint_test_points(self, context: PaintContext) -> None:
        document = self._editor.document
        if not (self._shows_test_points and (sample := document.test_sample)):
            return
        size = self._test_marker_size(context)

        def paint(on: PaintContext) -> None:
            on.painter.setOpacity(_TEST_OPACITY_IN_THE_DARK if on.theme.is_dark else _TEST_OPACITY)
            self._paint_rows(on, sample, size, counts=False)

        self._tested.paint(context, (sample, document.task, size), paint)
        context.remark("Pale: test points")

    def prepare(self, context: PaintContext) -> None:
        self._resting.prepare(context, self._resting_key(), self._paint_resting)

    def _resting_key(self) -> object:
        document, sample = self._editor.document, self._editor.shown_sample
        dragged = self._editor.view_state.dragged
        if not len(dragged):
            self._drag = None
        elif self._drag is None or self._drag[0] is not dragged:
            self._drag = dragged, sample
        resting, weights = self._drag[1] if self._drag else sample, self.weights()
        sizes = None if weights is None else weights.tobytes()
        return resting, id(self._drag), document.task, sizes

    def ring_mistakes(
        self,
        context: PaintContext,
        places: np.ndarray,
        has_boundary: bool = True,
        weights: np.ndarray | None = None,
        among_test_points: np.ndarray | None = None,
    ) -> None:
        projection, theme = context.projection, context.theme
        in_view = projection.shows(projection.to_pixels(places)).sum()
        is_crowded = has_boundary and in_view > _MOST_RINGS
        size, n = self.marker_size(context), len(self._editor.document.sample)
        groups = [(1.0, _ALL)] if weights is None else by_weight(weights)
        is_ringed = not is_crowded and all(
            paint_rings(context.painter, projection, places[rows], theme.bad, size, factor, among=n)
            for factor, rows in groups
        )
        has_test_rings = is_ringed and self._ring_test_mistakes(context, among_test_points)
        if not is_ringed and context.on_screen:
            context.caption("Scroll to zoom in and see the mistakes ringed.", theme.muted)
        elif is_ringed and (in_view or has_test_rings):
            pen = round_pen(theme.bad, 2 * context.scale)
            omits_some = self._editor.document.test_sample and not has_test_rings
            name = "A training mistake" if omits_some else "A mistake"
            context.notes.append(Note(name, theme.ink, pen, is_ring=True))

    def _ring_test_mistakes(self, context: PaintContext, places: np.ndarray | None) -> bool:
        """The rings are pale, as their points are. Return whether there are any."""
        projection, painter = context.projection, context.painter
        if places is None or not self._shows_test_points:
            return False
        if not 0 < projection.shows(projection.to_pixels(places)).sum() <= _MOST_RINGS:
            return False
        opacity = painter.opacity()
        painter.setOpacity(opacity * _TEST_RING_OPACITY)
        paint_rings(painter, projection, places, context.theme.bad, self._test_marker_size(context))
        painter.setOpacity(opacity)
        return True

    def ring_kept(self, context: PaintContext, places: np.ndarray) -> None:
        """Draw a double ring, which no reader takes for a mistake's, round the points that rebuild a fit."""
        colour = context.theme.colour(BoundName("compression"))
        size = max(self.marker_size(context), _LEAST_KEPT_SIZE * context.scale)
        halo = Marker("disc", 2.15 * size, None, context.theme.paper, 0.7 * size)  # sets it off from a crowd
        if len(self._editor.document.sample) > _CROWD:
            paint_each(context.painter, context.projection, places, halo)
        for diameter in (1.8 * size, 2.5 * size):
            ring = Marker("disc", diameter, None, colour, size / 7)
            paint_each(context.painter, context.projection, places, ring)
        if len(places):
            pen = round_pen(colour, 1.5 * context.scale)
            text = "Kept: these alone rebuild the rule"
            context.notes.append(Note(text, context.theme.ink, pen, is_ring=True, is_double=True))

    def paint_number_line(self, context: PaintContext) -> None:
        """For a class that reads only x, draw the x axis and each point's projection on to it."""
        document, (projection, theme) = self._editor.document, (context.projection, context.theme)
        if document.hypothesis_class.coordinates != 1:
            return
        sample, rect = self._editor.shown_sample, projection.rect
        level, margin = projection.to_pixels(np.array([[1.0, 0.0]]))[0, 1], 12 * context.scale
        if not rect.top() + margin < level < rect.bottom() - margin:  # y = 0 is out of sight
            level = rect.bottom() - margin
        context.painter.setPen(round_pen(theme.muted, 1.5 * context.scale))
        context.painter.drawLine(QLineF(rect.left(), level, rect.right(), level))
        if len(sample) > _MOST_PROJECTIONS or not sample.points[:, 1].any():
            return
        pixels = projection.to_pixels(sample.points)
        if len(sample) <= _MOST_ARROWS:
            context.painter.setPen(round_pen(theme.muted, 0.8, Qt.PenStyle.DotLine))
            context.painter.drawLines([QLineF(x, y, x, level) for x, y in pixels.tolist()])
        pixels[:, 1] = level
        shadows = projection.to_points(pixels)
        paint_points(
            context.painter, projection, theme, shadows, sample.labels, 8 * context.scale, counts=False
        )

    def paint_selection(self, context: PaintContext) -> None:
        if context.on_screen and len(selection := self._editor.view_state.selection):
            points = self._editor.document.sample.points[selection]
            frame = Marker(
                "square", 1.7 * self.marker_size(context), None, context.theme.accent, 1.6 * context.scale
            )
            paint_each(context.painter, context.projection, points, frame)

    def paint_notices(self, context: PaintContext) -> None:
        if not context.on_screen:
            return
        points, view_state = self._editor.document.sample.points, self._editor.view_state
        outside, dragged = self._resting_outside, view_state.dragged
        if len(dragged):
            outside = np.concatenate([outside, dragged[_outside(context.projection, points[dragged])]])
        if len(outside):
            _paint_arrows(context, points[outside[:: 1 + len(outside) // _MOST_ARROWS]])
        dimensions = self._editor.document.hypothesis_class.coordinates
        if view_state.preview is not None:
            context.caption(view_state.preview.caption, context.theme.accent)
        elif len(outside):
            text = f"{counted(len(outside), 'point')} outside the view. {key_name('Home')} shows all."
            context.caption(text, context.theme.muted)
        elif dimensions > 2 and len(points) and "region" in context.layers:
            text = f"The boundary lies in {dimensions} dimensions, so only its mistakes can be shown."
            context.caption(text, context.theme.muted)
        elif not len(points):
            self._invite(context)

    def _invite(self, context: PaintContext) -> None:
        theme, document, rect = context.theme, self._editor.document, context.projection.rect
        if document.test_sample:
            context.caption("Only test points are left. Click to add a point.", theme.muted)
            return
        other = "" if document.regression else "Right-click adds one of the other label. "
        x, y, width = rect.center().x(), rect.center().y(), 0.9 * rect.width()
        heading = set_text("Click to add a point", round(22 * context.scale), width)
        heading.paint(context.painter, x, y - 4, theme.ink, across=0.5, down=1)
        details = set_text(f"{other}Or drop a data file here.", round(13 * context.scale), width, lines=3)
        details.paint(context.painter, x, y + 4, theme.muted, across=0.5)

    def _paint_resting(self, context: PaintContext) -> None:
        sample, dragged = self._editor.shown_sample, self._editor.view_state.dragged
        is_resting = np.ones(len(sample), dtype=bool)
        is_resting[dragged] = False
        key_to_stacks = self._paint_sample(context, np.flatnonzero(is_resting) if len(dragged) else _ALL)
        if context.on_screen:
            self._key_to_stacks = key_to_stacks
            self._resting_outside = np.flatnonzero(_outside(context.projection, sample.points) & is_resting)

    def _paint_sample(self, context: PaintContext, rows: np.ndarray | slice) -> str:
        sample, size, weights = self._editor.shown_sample, self.marker_size(context), self.weights()
        if weights is None:
            return self._paint_rows(context, sample, size, rows)
        numbers = np.arange(len(sample))[rows]
        for factor, alike in by_weight(weights[rows]):
            self._paint_rows(context, sample, factor * size, numbers[alike])
        return ""

    def _paint_rows(
        self,
        context: PaintContext,
        sample: Sample,
        size: float,
        rows: np.ndarray | slice = _ALL,
        counts: bool = True,
    ) -> str:
        labels = None if self._editor.document.regression else sample.labels[rows]
        points = sample.points[rows] if isinstance(rows, slice) else sample.points.take(rows, axis=0)
        return paint_points(context.painter, context.projection, context.theme, points, labels, size, counts)


def _outside(projection: Projection, points: np.ndarray) -> np.ndarray:
    box, xs, ys = projection.box, points[:, 0], points[:, 1]
    return (xs < box.left) | (xs > box.right) | (ys < box.bottom) | (ys > box.top)


def _paint_arrows(context: PaintContext, points: np.ndarray) -> None:
    """Draw an arrow at the edge of the view towards each point outside it."""
    rect, size = context.projection.rect, 9 * context.scale
    context.painter.setPen(Qt.PenStyle.NoPen)
    context.painter.setBrush(QColor(context.theme.muted))
    for x, y in context.projection.to_pixels(points).tolist():
        tip = complex(
            min(max(x, rect.left() + 2), rect.right() - 2), min(max(y, rect.top() + 2), rect.bottom() - 2)
        )
        heading = complex(x, y) - tip
        back = -size * heading / (abs(heading) or 1)
        corners = (tip, tip + back * (1 + 0.55j), tip + back * 0.7, tip + back * (1 - 0.55j))
        context.painter.drawPolygon(QPolygonF([QPointF(corner.real, corner.imag) for corner in corners]))
