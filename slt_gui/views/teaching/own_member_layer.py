"""The student's own member on the canvas: its picture, its mistakes, and the handles that shape it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from slt_gui.controllers.gestures import GRAB_PIXELS, Gesture, Pointer, Surface
from slt_gui.figures.drawing import paint_each, paint_picture, paint_rings
from slt_gui.figures.markers import Marker
from slt_gui.model.own_member import OwnMember
from slt_gui.views.canvas.easel import Easel
from slt_gui.views.canvas.stage import Depth
from slt_gui.views.workbench import Workbench

_HANDLE_PIXELS = 18


class OwnMemberLayer:
    def __init__(self, bench: Workbench) -> None:
        self._editor, self._stage = bench.editor, bench.stage
        self._is_shown = False
        self.mistakes = np.empty((0, 2))  # their places
        self._stage.grabbers.append(self._grab)

    @property
    def member(self) -> OwnMember | None:
        """The member on the desk, if it belongs to the class that is chosen."""
        own = self._editor.desk.own_member
        return own if own and own.hypothesis_class == self._editor.document.hypothesis_class else None

    def set_shown(self, is_shown: bool, beside_the_erm: bool = False) -> None:
        self._is_shown = is_shown
        self._stage.solution.is_withheld = is_shown and not beside_the_erm
        self._stage.set_layer("own-member", Depth.REGIONS, self._paint_region if is_shown else None)
        self._stage.set_layer("own-handles", Depth.LINES, self._paint_handles if is_shown else None)
        self._stage.set_layer("own-mistakes", Depth.MARKS, self._paint_mistakes if is_shown else None)

    def _paint_region(self, easel: Easel) -> None:
        if own := self.member:
            theme = replace(easel.theme, positive=easel.theme.accent)
            picture = own.classifier.picture(easel.outer_box)
            paint_picture(easel.painter, easel.projection, theme, picture, 2.5 * easel.scale)

    def _paint_mistakes(self, easel: Easel) -> None:
        own, theme = self.member, easel.theme
        if own is None:
            return
        size = self._stage.points.marker_size(easel)
        if self._stage.solution.is_withheld:
            paint_rings(easel.painter, easel.projection, self.mistakes, theme.bad, size)
        else:  # outside the ERM's rings
            paint_rings(easel.painter, easel.projection, self.mistakes, theme.accent, 1.3 * size)

    def _paint_handles(self, easel: Easel) -> None:
        if easel.on_screen and (own := self.member):
            theme, scale = easel.theme, easel.scale
            handle = Marker("square", _HANDLE_PIXELS * scale, theme.paper, theme.accent, 2.5 * scale)
            paint_each(easel.painter, easel.projection, np.array(own.handles), handle)

    def _grab(self, surface: Surface, press: Pointer) -> Gesture | None:
        own = self.member
        if not self._is_shown or own is None or press.is_secondary or press.with_shift:
            return None
        offsets = surface.projection.to_pixels(np.array(own.handles)) - press.pixel
        nearest = int(np.hypot(*offsets.T).argmin())
        if np.hypot(*offsets[nearest]) > (GRAB_PIXELS + 2) * surface.magnification:
            return None
        return self._drag(surface, own, nearest, offsets[nearest])

    def _drag(self, surface: Surface, start: OwnMember, index: int, grip: np.ndarray) -> Gesture:
        editor, handles = self._editor, np.array(start.handles)
        with editor.one_step():
            try:
                while pointer := (yield):
                    handles[index] = surface.projection.to_decimals(
                        (pointer.pixel + grip)[None], editor.desk.snap
                    )
                    editor.set_desk(own_member=start.at(handles))
            except GeneratorExit:
                editor.set_desk(own_member=start)
                raise
