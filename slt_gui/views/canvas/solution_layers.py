"""The layers that show the ERM: its region, its kept points, its mistakes, and why it must make them."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import Qt

from slt_gui.controllers.answers import Answers
from slt_gui.controllers.editor import Editor
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.controllers.tracer import Tracer
from slt_gui.core.capacity.realization import Realization
from slt_gui.core.picture import Picture, Reason, as_loop
from slt_gui.figures.drawing import (
    paint_halos,
    paint_lines,
    paint_picture,
    paint_reason,
    region_tint,
    round_pen,
)
from slt_gui.reports.fits import best_member
from slt_gui.reports.solutions import Solution
from slt_gui.views.canvas.paint_context import Cached, PaintContext
from slt_gui.views.canvas.point_layers import PointLayers

STALE_OPACITY = 0.4


class SolutionLayers:
    def __init__(self, editor: Editor, answers: Answers, scheduler: Scheduler, points: PointLayers) -> None:
        self._editor, self._channel, self._points = editor, answers.solution, points
        self.tracer = Tracer(scheduler)
        self._region = Cached()
        self.is_faded = False  # set while the solution has been stale for a noticeable time
        self.is_withheld = False  # set while the user tries a member of their own

    @property
    def _solution(self) -> Solution | None:
        """The latest solution, if it is to be shown and can still be laid over the points."""
        document, solution = self._editor.document, self._channel.value
        if solution is None or self._editor.hides_answers or self.is_withheld:
            return None
        return solution if solution.hypothesis_class == document.hypothesis_class else None

    @property
    def _impossibility(self) -> Realization | None:
        solution = self._solution
        if solution is None or self.is_faded or solution.n != len(self._editor.document.sample):
            return None
        return solution.impossibility

    def paint_region(self, context: PaintContext) -> None:
        document, width = self._editor.document, 2 * context.scale
        box = context.outer_box
        if len(guides := document.hypothesis_class.guides(box)):
            paint_picture(context.painter, context.projection, context.theme, Picture(guides=guides), width)
        if (solution := self._solution) and (picture := self.tracer.picture(solution.hypothesis, box)):
            context.painter.setOpacity(STALE_OPACITY if self.is_faded or self.tracer.is_stale else 1)
            self._region.paint(  # Most edits leave the best member as it was.
                context,
                [
                    [line.tobytes() for line in part]
                    for part in (picture.region, picture.curves, picture.guides)
                ],
                lambda on: paint_picture(on.painter, on.projection, on.theme, picture, width),
            )
            if picture.region:
                name = document.sample.label_names[1]
                context.explain_tint(
                    f"Predicted as {name}", region_tint(context.theme), context.theme.positive
                )

    def paint_outline(self, context: PaintContext) -> None:
        """Paint the boundary alone, beside a fit that fills the plane."""
        if (solution := self._solution) is None or not solution.n:
            return
        if picture := self.tracer.picture(solution.hypothesis, context.outer_box):
            pen = round_pen(context.theme.positive, 2 * context.scale)
            context.painter.setOpacity(STALE_OPACITY if self.is_faded or self.tracer.is_stale else 1)
            paint_lines(context.painter, context.projection, map(as_loop, picture.region), pen)
            context.add_to_legend(best_member(solution.hypothesis_class, solution.exact), pen)

    def paint_mistakes(self, context: PaintContext) -> None:
        solution, points = self._solution, self._editor.document.sample.points
        if solution is not None and solution.n == len(points):
            context.painter.setOpacity(STALE_OPACITY if self.is_faded else 1)
            is_drawn = solution.hypothesis_class.coordinates <= 2
            self._points.ring_mistakes(
                context, points[solution.mistakes], is_drawn, among_test_points=solution.test_mistakes
            )

    def paint_kept(self, context: PaintContext) -> None:
        solution, points = self._solution, self._editor.document.sample.points
        if solution is None or solution.kept is None or not self._editor.view_state.shows_compression:
            return
        if solution.n == len(points):
            context.painter.setOpacity(STALE_OPACITY if self.is_faded else 1)
            self._points.ring_kept(context, points[solution.kept])

    def paint_obstruction(self, context: PaintContext) -> None:
        impossibility = self._impossibility
        if impossibility is None or impossibility.reason is None:
            return
        _draw(context, replace(impossibility.reason, clash=None))
        if not self._has_halos(impossibility):
            return
        points = self._editor.document.sample.points[impossibility.obstruction]
        size = self._points.marker_size(context)
        paint_halos(context.painter, context.projection, context.theme, points, size)

    def paint_reason(self, context: PaintContext) -> None:
        """Paint the clash, which no point may hide, and say why it is one."""
        if (impossibility := self._impossibility) and impossibility.reason:
            _draw(context, replace(impossibility.reason, lines=(), line_labels=()))
            if context.on_screen:  # the strip has no room for both
                context.notes[:] = [note for note in context.notes if not note.is_ring]
            lead = "Look at the points in pink. " * self._has_halos(impossibility)
            context.caption(lead + impossibility.reason.sentence, context.theme.ink)

    def _has_halos(self, impossibility: Realization) -> bool:
        """Halos on every point would single out none."""
        rows = impossibility.obstruction
        return rows is not None and len(rows) < len(self._editor.document.sample)


def _draw(context: PaintContext, reason: Reason) -> None:
    stroke = 1.8 * context.scale, Qt.PenStyle.DashLine
    paint_reason(context.painter, context.projection, context.theme, reason, *stroke)
