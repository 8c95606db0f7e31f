"""The layers that show the ERM: its region, its mistakes, and why it must make them."""

from __future__ import annotations

from PySide6.QtCore import Qt

from slt_gui.controllers.answers import Answers, Tracer
from slt_gui.controllers.editor import Editor
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.core.capacity.realization import Realization
from slt_gui.core.picture import Picture
from slt_gui.figures.drawing import paint_each, paint_lines, paint_picture, paint_rings, round_pen
from slt_gui.figures.markers import Marker
from slt_gui.model.answers.solutions import Solution
from slt_gui.views.canvas.easel import Cached, Easel
from slt_gui.views.canvas.point_layers import PointLayers

_STALE_OPACITY = 0.4
_MOST_UNCACHED_RINGS = 1000


class SolutionLayers:
    def __init__(self, editor: Editor, answers: Answers, scheduler: Scheduler, points: PointLayers) -> None:
        self._editor, self._channel, self._points = editor, answers.solution, points
        self._rings = Cached()
        self.tracer = Tracer(scheduler)
        self.is_faded = False  # set while the solution has been stale for a noticeable time
        self.is_withheld = False  # set while the user tries a member of their own

    @property
    def _solution(self) -> Solution | None:
        """The latest solution, if it is to be shown and can still be laid over the points."""
        document, solution = self._editor.document, self._channel.value
        if solution is None or document.regression or self._editor.hides_answers or self.is_withheld:
            return None
        return solution if self._channel.answered.arguments[0] == document.hypothesis_class else None  # type: ignore[union-attr]

    @property
    def _impossibility(self) -> Realization | None:
        solution = self._solution
        if solution is None or self.is_faded or solution.n != len(self._editor.document.sample):
            return None
        return solution.impossibility

    def paint_region(self, easel: Easel) -> None:
        document, width = self._editor.document, 2 * easel.scale
        if not document.regression:
            guides = Picture(guides=document.hypothesis_class.guides(easel.outer_box))
            paint_picture(easel.painter, easel.projection, easel.theme, guides, width)
        if (solution := self._solution) and (
            picture := self.tracer.picture(solution.hypothesis, easel.outer_box)
        ):
            easel.painter.setOpacity(_STALE_OPACITY if self.is_faded else 1)
            paint_picture(easel.painter, easel.projection, easel.theme, picture, width)

    def paint_mistakes(self, easel: Easel) -> None:
        solution, points = self._solution, self._editor.document.sample.points
        if solution is None or solution.n != len(points):
            return

        def paint(easel: Easel) -> None:
            size = self._points.marker_size(easel)
            if not paint_rings(
                easel.painter, easel.projection, points[solution.mistakes], easel.theme.bad, size
            ):
                easel.caption("Too many mistakes to ring. Zoom in to see them.", easel.theme.muted)

        easel.painter.setOpacity(_STALE_OPACITY if self.is_faded else 1)
        if solution.errors > _MOST_UNCACHED_RINGS:
            self._rings.paint(easel, solution, paint)
        else:
            paint(easel)

    def paint_obstruction(self, easel: Easel) -> None:
        impossibility = self._impossibility
        if impossibility is None or impossibility.reason is None:
            return
        pen = round_pen(easel.theme.bad, 1.8 * easel.scale, Qt.PenStyle.DashLine)
        paint_lines(easel.painter, easel.projection, impossibility.reason.lines, pen)
        halo = Marker("disc", 2.6 * self._points.marker_size(easel), easel.theme.bad, easel.theme.bad, 0.1)
        easel.painter.setOpacity(0.13)
        points = self._editor.document.sample.points[impossibility.obstruction]
        paint_each(easel.painter, easel.projection, points, halo)

    def paint_reason(self, easel: Easel) -> None:
        if (impossibility := self._impossibility) and impossibility.reason:
            points = self._editor.document.sample.points[impossibility.obstruction]
            is_bottom_free = self._editor.desk.preview is None
            easel.caption(
                impossibility.reason.sentence, easel.theme.bad, about=points if is_bottom_free else None
            )
