"""The layers that show the learner and its residuals, over the distribution's shading, with a legend."""

from __future__ import annotations

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter, QPen

from slt_gui.controllers.tracer import Tracer
from slt_gui.core.hypotheses import Classifier, Predictor
from slt_gui.core.learners.neighbours import NearestNeighbours
from slt_gui.core.picture import Picture, as_loop
from slt_gui.core.tasks import REGRESSION
from slt_gui.figures.drawing import paint_each, paint_lines, paint_region, region_tint, round_pen, translucent
from slt_gui.figures.markers import Marker
from slt_gui.reports.fits import best_member
from slt_gui.reports.workings import Refits
from slt_gui.views.canvas.notes import Note
from slt_gui.views.canvas.paint_context import Cached, PaintContext
from slt_gui.views.canvas.shading_layer import ShadingLayer, bayes_pen
from slt_gui.views.canvas.solution_layers import STALE_OPACITY
from slt_gui.views.canvas.stage import Depth
from slt_gui.views.services import Services
from slt_gui.views.task_styles import TASK_STYLES

_MOST_RESIDUALS = 1000
_CROWD = 2000  # with more points than this, the boundary is drawn over them
# On the screen, a boundary with more corners has no round joins, and then no wide pen. Both are slow.
_MOST_JOINS, _MOST_CORNERS = 1000, 10_000


class LearnerLayers(QObject):
    def __init__(self, services: Services) -> None:
        super().__init__(services.window)
        self._editor, self._learning, self._stage = services.editor, services.learning, services.stage
        self._tracer, self._part_tracer = Tracer(services.scheduler), Tracer(services.scheduler)
        self._has_part = self._has_fan = False
        self._shading, self._drawn = ShadingLayer(services), Cached()
        self._drawn_refits, self._drawn_fan, self._tinted = Cached(), Cached(), Cached()
        self._traced_kind: object = None
        for name, depth, layer in (
            ("shading", Depth.SHADING, self._shading.paint),
            ("learner-region", Depth.REGIONS, self._paint_region),
            ("refits", Depth.LINES, self._paint_refits),
            ("learner", Depth.LINES, partial(self._paint_learner, over_points=False)),
            ("learner-over-a-crowd", Depth.MARKS, partial(self._paint_learner, over_points=True)),
            ("residuals", Depth.LINES, self._paint_residuals),
            ("learner-mistakes", Depth.MARKS, self._paint_mistakes),
            ("last-example", Depth.MARKS, self._paint_last_example),
            ("legend", Depth.MARKS, self._paint_legend),
        ):
            services.stage.set_layer(name, depth, layer)
        services.stage.points.weights = self._weights
        for source in (self._learning.channel, self._editor):
            source.changed.connect(self._offer_layers)
        for channel in (self._learning.channel, self._tracer.channel, self._part_tracer.channel):
            channel.changed.connect(services.stage.changed)
        self._offer_layers()

    @property
    def _part(self) -> tuple[str, Classifier] | None:
        learned = self._learning.learned
        return learned.workings.part if learned and learned.workings else None

    def _weights(self) -> np.ndarray | None:
        learned = self._learning.learned
        if learned and learned.workings and learned.n == len(self._editor.shown_sample):
            return learned.workings.weights if "learner" in self._stage.shown else None
        return None

    def _offer_layers(self) -> None:
        if self._has_part != (self._part is not None):
            self._has_part = not self._has_part
            self._part_tracer.channel.forget()
            self._stage.set_layer("learner-part", Depth.LINES, self._paint_part if self._has_part else None)
        if self._has_fan != bool(self._fan_name):
            self._has_fan = not self._has_fan
            self._stage.set_layer("fan", Depth.REGIONS, self._paint_fan if self._has_fan else None)

    def _trace(self, tracer: Tracer, predictor: Predictor, context: PaintContext) -> Picture | None:
        """Return the picture to paint, and fade the painter if it is stale."""
        picture = tracer.picture(predictor, context.outer_box, self._learning.channel.current is None)
        context.painter.setOpacity(STALE_OPACITY if tracer.is_stale else 1)
        return picture

    def _paint_part(self, context: PaintContext) -> None:
        if self._part and (picture := self._trace(self._part_tracer, self._part[1], context)):
            paint_lines(context.painter, context.projection, map(as_loop, picture.region), _part_pen(context))

    @property
    def _refits(self) -> Refits | None:
        learned = self._learning.learned
        return learned.workings.refits if learned and learned.workings else None

    def _paint_refits(self, context: PaintContext) -> None:
        if refits := self._refits:
            self._drawn_refits.paint(context, refits, partial(_paint_graphs, refits))

    @property
    def _shows_residuals(self) -> bool:
        learned = self._learning.learned
        if learned is None or self._refits:
            return False
        return learned.task is REGRESSION and learned.n <= _MOST_RESIDUALS

    def _forget_another_kind(self) -> None:
        """Never show the previous learner's picture while waiting."""
        learned = self._learning.learned
        kind = learned and (learned.learner.name, learned.task)
        if kind != self._traced_kind:
            self._traced_kind = kind
            self._tracer.channel.forget()

    def _paint_learner(self, context: PaintContext, over_points: bool) -> None:
        learned = self._learning.learned
        if learned is None or over_points != (learned.n > _CROWD):
            return
        if learned.predictor.coordinates > learned.task.plotted_inputs:
            context.caption(
                "The learner reads more columns than are shown, so it is not drawn.", context.theme.muted
            )
        elif picture := self._picture(context):
            self._drawn.paint(context, picture, partial(_paint_boundary, picture))

    def _paint_region(self, context: PaintContext) -> None:
        if not self._has_fan and (picture := self._picture(context)):
            self._tinted.paint(context, picture, partial(_paint_inside, picture))
            if picture.region:
                name = self._editor.document.sample.label_names[1]
                context.explain_tint(f"Predicted as {name}", region_tint(context.theme))
            if len(picture.guides) and isinstance(self._learning.learner, NearestNeighbours):
                context.add_to_legend("Cells with the same neighbours", _guide_pen(context))

    def _picture(self, context: PaintContext) -> Picture | None:
        learned = self._learning.learned
        self._forget_another_kind()
        if not learned or not learned.n or learned.predictor.coordinates > learned.task.plotted_inputs:
            return None
        return self._trace(self._tracer, learned.predictor, context)

    @property
    def _fan_name(self) -> str:
        """What the learner's guides are called, where they are classifiers drawn at random."""
        learned = self._learning.learned
        return learned.workings.guides if learned and learned.workings else ""

    def _paint_fan(self, context: PaintContext) -> None:
        if picture := self._picture(context):
            self._drawn_fan.paint(
                context,
                picture,
                lambda on: paint_lines(on.painter, on.projection, picture.guides, _fan_pen(on)),
            )

    def _paint_residuals(self, context: PaintContext) -> None:
        learned, points = self._learning.learned, self._editor.document.sample.points
        if learned and self._shows_residuals and learned.n == len(points):
            fitted = np.column_stack([points[:, 0], learned.predictions])
            residuals = np.stack([points[:, :2], fitted], axis=1)
            paint_lines(context.painter, context.projection, residuals, _residual_pen(context))

    def _paint_mistakes(self, context: PaintContext) -> None:
        learned, sample = self._learning.learned, self._editor.shown_sample
        if learned and learned.task is not REGRESSION and learned.n == len(sample):
            is_drawn = learned.predictor.coordinates <= learned.task.plotted_inputs
            is_wrong, weights = learned.predictions != sample.labels, self._weights()
            self._stage.points.ring_mistakes(
                context,
                sample.points[is_wrong],
                is_drawn,
                None if weights is None else weights[is_wrong],
                learned.test_mistakes,
            )
            if learned.workings and learned.workings.kept is not None:
                self._stage.points.ring_kept(context, sample.points[learned.workings.kept])

    def _paint_last_example(self, context: PaintContext) -> None:
        learned, points = self._learning.learned, self._editor.document.sample.points
        if (
            learned
            and learned.position
            and learned.n == len(points)
            and self._editor.view_state.step is not None
        ):
            size = 2.5 * self._stage.points.marker_size(context)
            frame = Marker("square", size, None, _learner_pen(context).color().name(), 2 * context.scale)
            paint_each(context.painter, context.projection, points[learned.position.rows], frame)

    def _paint_legend(self, context: PaintContext) -> None:
        document, learned, shading = self._editor.document, self._learning.learned, self._shading.shown
        entries = []
        if learned and learned.n and "learner" in context.layers:
            if learned.predictor.coordinates <= learned.task.plotted_inputs:
                name = "The vote" if self._part else learned.learner.describe()
                entries.append((name, _learner_pen(context)))
            if self._part and "learner-part" in context.layers:
                entries.append((self._part[0], _part_pen(context)))
            if "fan" in context.layers:
                entries.append((self._fan_name, _fan_pen(context)))
        if self._refits and "refits" in context.layers:
            entries.append((self._refits.name, _refit_pen(context)))
        if self._shows_residuals and "residuals" in context.layers:
            entries.append(("Residuals: its misses", _residual_pen(context)))
        if shading and shading.bayes and "shading" in context.layers:
            entries.append((TASK_STYLES[document.task].bayes_curve, bayes_pen(context)))
        hides_erm = self._editor.hides_answers or self._stage.solution.is_withheld
        erm_pen = round_pen(context.theme.positive, 2 * context.scale)
        if entries and "region" in context.layers and not hides_erm:
            entries.insert(0, (best_member(document.hypothesis_class), erm_pen))
        context.notes[:0] = [Note(text, context.theme.ink, pen) for text, pen in entries]


def _learner_pen(context: PaintContext) -> QPen:
    return round_pen(context.theme.colour("learner"), 2.6 * context.scale)


def _part_pen(context: PaintContext) -> QPen:
    return round_pen(context.theme.positive, 2 * context.scale, Qt.PenStyle.DotLine)


def _guide_pen(context: PaintContext) -> QPen:
    return QPen(translucent(context.theme.muted, 0.45), 1)


def _fan_pen(context: PaintContext) -> QPen:
    return QPen(translucent(context.theme.colour("learner"), 0.32), 1)


def _refit_pen(context: PaintContext, opacity: float = 1.0) -> QPen:
    """A pen one pixel wide is many times quicker than any other."""
    pen = QPen(translucent(context.theme.colour("simulated"), opacity), context.scale)
    if context.on_screen:
        pen.setWidth(0)
    return pen


def _paint_graphs(refits: Refits, context: PaintContext) -> None:
    box = context.projection.box.padded(20)  # painters lose precision far outside the view
    graphs = (np.column_stack([refits.xs, ys]) for ys in np.clip(refits.ys, box.bottom, box.top))
    paint_lines(context.painter, context.projection, graphs, _refit_pen(context, 0.55))


def _residual_pen(context: PaintContext) -> QPen:
    return round_pen(translucent(context.theme.muted, 0.7), context.scale)


def _paint_inside(picture: Picture, context: PaintContext) -> None:
    paint_lines(context.painter, context.projection, picture.guides, _guide_pen(context))
    context.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the boundary covers the edges
    paint_region(context.painter, context.projection, context.theme, picture.region)


def _paint_boundary(picture: Picture, context: PaintContext) -> None:
    lines, pen = (*map(as_loop, picture.region), *picture.curves), _learner_pen(context)
    corners = sum(map(len, lines))
    if not context.on_screen or corners <= _MOST_JOINS:
        paint_lines(context.painter, context.projection, lines, pen)
        return
    pen = QPen(pen.color(), pen.widthF() if corners <= _MOST_CORNERS else 1)
    segments = np.concatenate([np.stack([line[:-1], line[1:]], axis=1) for line in lines])
    paint_lines(context.painter, context.projection, segments, pen)
