"""The canvas: it paints the layers of the `Stage`, and turns the mouse and keys into gestures."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsView, QMenu

from slt_gui.controllers import gestures
from slt_gui.controllers.gestures import Gesture, Pointer
from slt_gui.core.decimals import as_text
from slt_gui.figures.drawing import round_pen, translucent
from slt_gui.views.canvas.keyboard import Keyboard
from slt_gui.views.canvas.narrator import Narrator
from slt_gui.views.canvas.notes import Note, paint_notes
from slt_gui.views.canvas.paint_context import Cached, PaintContext
from slt_gui.views.canvas.plot import Plot
from slt_gui.views.canvas.scrolling import Scrolling
from slt_gui.views.keyboard.focus_ring import is_focus_shown
from slt_gui.views.page_turns import painter_out_of_sight
from slt_gui.views.services import Services

_SECONDS_TO_SETTLE = 0.006
_SPRAY_MILLISECONDS = 45
_MOST_POINTS_TO_HOVER = 20_000
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_MANY_POINTS = 20_000  # painting more takes a turn of its own
_REACH = {"brush": gestures.BRUSH_PIXELS, "eraser": gestures.ERASER_PIXELS}


class Canvas(Plot):
    """pyqtgraph's own handling of the mouse is never called, so its menu and its zooms are off."""

    _gesture: Gesture | None = None
    _is_repaint_due = False

    def __init__(self, services: Services) -> None:
        super().__init__(services.look)
        self._services, self._editor = services, services.editor
        self._pointer: Pointer | None = None
        self._button = Qt.MouseButton.NoButton
        self._band: QRectF | None = None
        self._rehearsal, self._changes, self._notes = Cached(), 0, list[Note]()
        self._framed: tuple[object, ...] = ()
        self._sample = self._editor.document.sample
        self._spray_timer = QTimer(self, interval=_SPRAY_MILLISECONDS)
        self._spray_timer.timeout.connect(lambda: self._send(self._pointer))
        self.setObjectName("canvas")
        self.setAccessibleName("Canvas")
        self._keyboard, self._scrolling = Keyboard(self._editor, services.stage, self), Scrolling(self)
        self._narrator = Narrator(self, services, self._keyboard)
        self.setMinimumSize(280, 200)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.setAcceptDrops(False)  # the window handles dropped files
        self.viewport().setAcceptDrops(False)
        self._view.sigRangeChanged.connect(self._repaint)
        self._view.sigResized.connect(self._repaint)  # a wider axis moves the legend, which is no scene item
        services.stage.changed.connect(self._repaint)
        services.stage.settled.connect(self._catch_up)
        services.scheduler.awaiting.connect(self._use_the_wait)
        self._editor.changed.connect(self._follow_editor)
        self._follow_editor()
        self._narrator.follow()

    @property
    def key_hint(self) -> str:
        place = ", ".join(as_text(float(f"{each:.10g}")) for each in self._keyboard.place)
        return self._keyboard.hint if self._services.stage.board else f"At ({place}) · {self._keyboard.hint}"

    def focus_rect(self) -> QRect:
        return self.projection.rect.toRect()

    def rehearse(self) -> None:
        with painter_out_of_sight(self) as painter:
            self.rehearse_axes(painter)
            self._rehearsal.prepare(self._context(painter), self._changes, self._paint_stage)

    def _context(self, painter: QPainter) -> PaintContext:
        look = self._services.look
        return PaintContext(painter, self.projection, look.theme, look.scale)

    def _paint_stage(self, context: PaintContext) -> None:
        self._notes = self._services.stage.paint(context)

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        look, view_state, context = self._services.look, self._editor.view_state, self._context(painter)
        self.paint_grid(painter, is_bold=view_state.snap)
        if self._rehearsal.holds(context, self._changes):
            self._rehearsal.paint(context, self._changes, self._paint_stage)
            self._changes += 1  # it serves once
        else:
            self._paint_stage(context)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_notes(painter, self.strip, self._notes, look.scale)
        painter.setClipRect(self.projection.rect)
        if self._keyboard.is_in_use:
            self._keyboard.paint(context)
        painter.setPen(round_pen(look.theme.accent, 1))
        painter.setBrush(translucent(look.theme.accent, 0.08))
        if self._band is not None:
            painter.drawRect(self._band)
        elif self._pointer and view_state.tool in _REACH:
            reach = _REACH[view_state.tool] * look.scale
            painter.drawEllipse(QPointF(*self._pointer.pixel), reach, reach)

    def show_band(self, band: QRectF | None) -> None:
        self._band = band
        self._repaint()

    def open_point_menu(self, pixel: np.ndarray) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self._services.commands[name] for name in ("flip", "delete", "type-coordinates")])
        menu.popup(self.mapToGlobal(QPoint(*pixel.astype(int).tolist())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._gesture or not self.projection.rect.contains(event.position()):
            return
        self._set_keyboard_in_use(False)
        if self._editor.view_state.preview:
            self._editor.set_view_state(preview=None)
        press = self._pointer = _pointer_of(event)
        grabbed = (gesture for grab in self._services.stage.grabbers if (gesture := grab(self, press)))
        self._gesture = next(grabbed, None) or gestures.begin(self._editor, self, press)
        self._button = event.button()
        self._send(None)  # starts the generator
        if self._editor.view_state.tool == "brush" and self._editor.is_mid_step:
            self._spray_timer.start()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = _pointer_of(event)
        if self._gesture:
            with self._services.stage.one_move():
                self._send(self._pointer)
        elif self._editor.view_state.tool in _REACH:
            self._repaint()
        elif len(self._sample) <= _MOST_POINTS_TO_HOVER:
            is_on_point = gestures.row_at(self._editor, self, self._pointer.pixel) is not None
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if is_on_point else Qt.CursorShape.CrossCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._gesture and event.button() == self._button:
            release = _pointer_of(event)
            if self._pointer is None or (release.pixel != self._pointer.pixel).any():
                self._send(release)
            self._send(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._gesture:
            self._scrolling.follow(event)

    def leaveEvent(self, event: QEvent) -> None:
        if not self._gesture:
            self._pointer = None
            self._repaint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._gesture:
            event.accept()  # no command may change the rows under a gesture
            return True
        if isinstance(event, QNativeGestureEvent) and not self._gesture:  # passed on by the viewport
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                gestures.zoom(self, event.position(), 1 / max(1 + event.value(), 0.1))
            event.accept()
            return True
        return bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = Qt.Key(event.key()), event.modifiers()
        if self._gesture:
            if key == Qt.Key.Key_Escape:
                self._end_gesture()
        elif not modifiers & _COMMAND_KEYS and self._keyboard.press(key, bool(modifiers & _SHIFT)):
            self._repaint()
            self._narrator.follow()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._set_keyboard_in_use(event.reason() in _BY_TAB or is_focus_shown(self.window()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """End the gesture, since the mouse's release will go to whatever took the focus."""
        self._send(None)
        super().focusOutEvent(event)
        self._set_keyboard_in_use(False)

    def _set_keyboard_in_use(self, is_in_use: bool) -> None:
        if is_in_use != self._keyboard.is_in_use:
            self._keyboard.is_in_use = is_in_use
            self._repaint()
            self._narrator.follow()

    def _send(self, pointer: Pointer | None) -> None:
        if gestures.send(self._gesture, pointer, self._end_gesture) and self._editor.is_mid_step:
            self._services.scheduler.settle(_SECONDS_TO_SETTLE)

    def _end_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        self._spray_timer.stop()
        if gesture:
            gesture.close()

    def _use_the_wait(self) -> None:
        if self._services.page_turns.is_over:
            self._prepare()

    def _prepare(self) -> None:
        """Lay the window out, and paint the points off the screen. Neither needs an answer."""
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self.isVisible():
            with painter_out_of_sight(self) as painter:
                self._services.stage.prepare(self._context(painter))

    def _repaint(self) -> None:
        self._changes += 1
        self._is_repaint_due = self._services.stage.is_settling
        if not self._is_repaint_due:
            self.viewport().update(self.foreground)
        turns = self._services.page_turns  # A drag would never be painted, if each move added a task.
        if len(self._editor.document.sample) > _MANY_POINTS and self.isVisible() and turns.is_over:
            turns.before_repaint(self._prepare, *[self.rehearse] * (not self._editor.is_mid_step))

    def _catch_up(self) -> None:
        if self._is_repaint_due:
            self._repaint()

    def _follow_editor(self) -> None:
        document, previous = self._editor.document, self._sample
        self._sample = document.sample
        if self._gesture:
            return
        self.name_axes((document.sample.axis_names[0], document.sample.axis_names[1]))
        framed = self._editor.view_state.framing, document.hypothesis_class.home, document.sample.axis_names
        if framed != self._framed or (self._sample is not previous and self._are_all_points_out_of_view()):
            self._framed = framed
            self.frame(document)

    def _are_all_points_out_of_view(self) -> bool:
        """Undoing a preset or an import brings back points that lie somewhere else altogether."""
        points, projection = self._sample.points[:1000], self.projection
        return len(points) > 0 and not projection.shows(projection.to_pixels(points)).any()


def _pointer_of(event: QMouseEvent) -> Pointer:
    return Pointer(
        np.array([event.position().x(), event.position().y()]),
        is_secondary=event.button() == Qt.MouseButton.RightButton,
        with_shift=bool(event.modifiers() & _SHIFT),
    )
