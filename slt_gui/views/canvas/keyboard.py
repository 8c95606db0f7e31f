"""The canvas by keyboard. Arrows move the selection, a handle, or else a cursor at which Enter clicks."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt

from slt_gui.controllers import gestures
from slt_gui.controllers.editor import Editor
from slt_gui.controllers.gestures import Pointer, Surface
from slt_gui.figures.drawing import round_pen
from slt_gui.model import edits
from slt_gui.model.view_state import no_rows
from slt_gui.views.canvas.paint_context import PaintContext
from slt_gui.views.canvas.stage import Stage
from slt_gui.views.keys import ENTER

Key = Qt.Key
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
_STEPS = {Key.Key_N: 1, Key.Key_P: -1}
_ZOOMS = {Key.Key_Plus: 0.8, Key.Key_Equal: 0.8, Key.Key_Minus: 1.25}
_CLICKS = (*ENTER, Key.Key_Space)
_EDITS = {
    Key.Key_F: edits.flip_labels,
    Key.Key_Delete: edits.delete_points,
    Key.Key_Backspace: edits.delete_points,
}
_TOOLS = {"point": "adds or flips a point", "brush": "sprays points", "eraser": "erases the point there"}
_MARGIN_PIXELS = 16


class Keyboard:
    def __init__(self, editor: Editor, stage: Stage, surface: Surface) -> None:
        self._editor, self._stage, self._surface = editor, stage, surface
        self._cursor: np.ndarray | None = None
        self._handle: int | None = None
        self.is_in_use = False  # the cursor shows only then

    @property
    def handle(self) -> int | None:
        """The index of the handle that the arrows move."""
        is_valid = self._handle is not None and self._handle < len(self._handles)
        return self._handle if is_valid and not len(self._editor.view_state.selection) else None

    @property
    def rows(self) -> np.ndarray:
        """The selected rows, or else the one under the cursor."""
        selection = self._editor.view_state.selection
        if len(selection) or self.handle is not None or not self.is_in_use:
            return selection
        row = gestures.row_at(self._editor, self._surface, self._pixel)
        return selection if row is None else np.array([row])

    @property
    def place(self) -> np.ndarray:
        """Where the selection, the handle or the cursor is."""
        selection, projection = self._editor.view_state.selection, self._surface.projection
        if len(selection):
            return np.array(self._editor.document.sample.points[selection[0], :2])
        if self.handle is not None:
            return np.array(self._handles[self.handle])
        if self._cursor is None or not projection.shows(projection.to_pixels(self._cursor[None]))[0]:
            centre = projection.rect.center()
            return np.array(projection.to_decimals(np.array([[centre.x(), centre.y()]]), snap=True)[0])
        return self._cursor

    @property
    def hint(self) -> str:
        if self._stage.board:
            return self._stage.board.hint
        tool, selection = self._editor.view_state.tool, self._editor.view_state.selection
        if self.handle is not None:
            return "Arrows move the handle, finely with Shift · N, P: next, previous · Esc lets go"
        if len(selection):
            enter = "Enter erases" if tool == "eraser" else "F flips · Delete removes"
            return f"Arrows move it, finely with Shift · {enter} · N, P: next, previous · Esc lets go"
        is_locked = tool == "point" and self._editor.view_state.is_locked
        enter = "1 or 2 lets Enter add points" if is_locked else f"Enter {_TOOLS[tool]}"
        return f"Arrows move the cursor, finely with Shift · {enter} · N, P: go to a point"

    def press(self, key: Key, with_shift: bool) -> bool:
        """Act on a key, and return whether it was one of the canvas's."""
        if (board := self._stage.board) and (board.press(key) or key == Key.Key_F):
            return True
        if key == Key.Key_Escape and (len(self._editor.view_state.selection) or self.handle is not None):
            self._cursor, self._handle = self.place, None
            self._editor.set_view_state(selection=no_rows())
            return True
        if key in _EDITS and len(self.rows):  # with a selection, the menu's commands take these keys
            self._editor.apply(_EDITS[key], self.rows)
            return True
        if key not in (*_ARROWS, *_STEPS, *_ZOOMS, *_CLICKS):
            return False
        if key in ENTER and self._editor.view_state.is_in_lesson and not self.is_in_use:
            return False  # after a click, it means "Next"
        self.is_in_use = True
        if key in _ARROWS:
            self._move(np.array(_ARROWS[key]), with_shift)
        elif key in _STEPS:
            self._step(_STEPS[key])
        elif key in _ZOOMS:
            gestures.zoom(self._surface, QPointF(*self._pixel), _ZOOMS[key])
        elif self.handle is None:
            self._click(with_shift)
        self._cursor = self.place
        self._bring_into_view(self._cursor)
        return True

    def paint(self, context: PaintContext) -> None:
        if len(self._editor.view_state.selection):
            return
        (x, y), near, far = self._pixel.tolist(), 11 * context.scale, 19 * context.scale
        arms = [QLineF(x + u * near, y + v * near, x + u * far, y + v * far) for u, v in _ARROWS.values()]
        context.painter.setPen(round_pen(context.theme.ink, 2 * context.scale))
        context.painter.drawLines(arms)

    @property
    def _pixel(self) -> np.ndarray:
        return np.array(self._surface.projection.to_pixels(self.place[None])[0])

    @property
    def _handles(self) -> np.ndarray:
        return self._stage.handles.places if self._stage.handles else np.empty((0, 2))

    def _move(self, direction: np.ndarray, with_shift: bool) -> None:
        """Go a step of the grid, or with Shift a tenth of one."""
        editor, projection = self._editor, self._surface.projection
        rows, handle = editor.view_state.selection, self.handle
        is_fine = with_shift and not editor.view_state.snap
        offset = direction * projection.grid_steps / (10 if is_fine else 1)
        places = editor.document.sample.points[rows, :2] if len(rows) else self.place[None]
        moved = gestures.shifted(places, offset, projection.box.log_x)
        if len(rows):
            editor.apply(edits.move_points, rows, moved)
        elif handle is not None and self._stage.handles:
            self._stage.handles.move(handle, moved[0])
        else:
            self._bring_into_view(moved[0])
            self._cursor = moved[0]

    def _step(self, by: int) -> None:
        """Go through the handles, then the points from left to right. Points begin at the cursor."""
        points, selection = self._editor.document.sample.points, self._editor.view_state.selection
        order, handles = np.lexsort((points[:, 1], points[:, 0])), len(self._handles)
        if not len(order) + handles:
            return
        at = handles + int((order == selection[0]).argmax()) if len(selection) else self.handle
        if at is not None:
            stop = (at + by) % (len(order) + handles)
        elif handles or self._cursor is None:
            stop = min(by, 0) % (len(order) + handles)
        else:
            pixels = self._surface.projection.to_pixels(points[order])
            stop = int(np.hypot(*(pixels - self._pixel).T).argmin())
        self._handle = stop if stop < handles else None
        self._editor.set_view_state(selection=no_rows() if stop < handles else order[[stop - handles]])

    def _click(self, with_shift: bool) -> None:
        editor, rows, tool = self._editor, self.rows, self._editor.view_state.tool
        if tool == "eraser":
            editor.apply(edits.delete_points, rows)
        elif tool == "brush":
            puff = gestures.begin(editor, self._surface, Pointer(self._pixel, is_secondary=with_shift))
            for _ in puff:  # each turn of the loop sends None, which is the release
                pass
        elif editor.view_state.is_locked and not self._stage.board:
            return
        elif not len(rows):
            editor.apply(edits.add_points, [self.place], editor.view_state.label * (-1 if with_shift else 1))
        elif self._stage.board:
            self._stage.board.choose(int(rows[0]))
        elif not editor.document.regression:
            editor.apply(edits.flip_labels, rows)

    def _bring_into_view(self, place: np.ndarray) -> None:
        projection = self._surface.projection
        (x, y), rect = projection.to_pixels(place[None])[0].tolist(), projection.rect
        inner = rect.adjusted(_MARGIN_PIXELS, _MARGIN_PIXELS, -_MARGIN_PIXELS, -_MARGIN_PIXELS)
        beyond = x - min(max(x, inner.left()), inner.right()), y - min(max(y, inner.top()), inner.bottom())
        if any(beyond):
            self._surface.show_box(projection.showing(rect.translated(*beyond)))
