"""A proof's picture as a widget, whose handles and points follow the mouse and the keys."""

from __future__ import annotations

import math
from collections.abc import Generator
from dataclasses import replace
from itertools import product

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_gui.controllers.gestures import DRAG_PIXELS, GRAB_PIXELS, send
from slt_gui.controllers.proof_session import ProofSession
from slt_gui.core.diagram import Column, Pane, Plane, leaves
from slt_gui.core.picture import Box
from slt_gui.core.proofs.base import PointsProof
from slt_gui.figures.diagrams import Placed, paint_diagram
from slt_gui.figures.drawing import round_pen
from slt_gui.model import edits
from slt_gui.views.faults import reporting_faults
from slt_gui.views.kept_image import KeptImage
from slt_gui.views.keys import ENTER
from slt_gui.views.look import Look
from slt_gui.views.proofs.grips import Grip, add_point, editable_frames, grips_of
from slt_gui.views.widgets import having

Key = Qt.Key
Gesture = Generator[None, QPointF | None, None]  # it is sent each move, and None at the release
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_CHOOSERS = {Key.Key_N: 1, Key.Key_P: -1}
_KEY_PIXELS, _FINE_KEY_PIXELS = 8, 1
_LEAST_ROOM, _AMPLE_ROOM = QSize(700, 300), QSize(900, 400)  # in the picture's own pixels
_MOST_ENLARGED = 1.3  # any more, and its lettering would dwarf the sentence


class ProofPicture(QWidget):
    def __init__(self, session: ProofSession, look: Look) -> None:
        super().__init__()
        self._session, self._look = session, look
        self.panes: tuple[Pane, ...] = ()
        self.placed: list[Placed] = []  # as last painted
        self._image = KeptImage(self, look, self._paint)
        self._is_faded = False
        self._gesture: Gesture | None = None
        self._held_box: Box | None = None  # during a drag, or the plane would move under the pointer
        self._chosen: int | None = None  # the grip that the arrows move
        having(self, objectName="proof-picture", mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_panes(self, panes: tuple[Pane, ...], is_faded: bool) -> None:
        if panes is not self.panes or is_faded != self._is_faded:
            if panes is not self.panes:
                self._image.renew()
            self.panes, self._is_faded = panes, is_faded
            self.update()

    def let_go(self) -> None:
        """Leave the arrow keys to the stages."""
        self._chosen = None
        self.update()

    @property
    def grips(self) -> list[Grip]:
        return list(grips_of(self.placed, self._session))

    @property
    def chosen(self) -> Grip | None:
        grips = [] if self._chosen is None else self.grips
        return grips[self._chosen % len(grips)] if grips and self._chosen is not None else None

    @property
    def key_hint(self) -> str:
        if grip := self.chosen:
            proof, is_point = self._session.proof, isinstance(grip.held, int)
            flips = " · F flips" * (is_point and isinstance(proof, PointsProof) and proof.reads_labels)
            keys = f"Arrows move it, finely with Shift{flips}{' · Delete removes' * is_point}"
            return f"{grip.describe()} · {keys} · N, P: next, previous · Esc lets go"
        choosing = " · N, P: go to a point or a handle" * bool(self.grips)
        return f"←, → turn the stages{choosing}{' · Enter adds a point' * bool(editable_frames(self.placed))}"

    @property
    def zoom(self) -> float:
        """The lettering grows with the room, and shrinks rather than be crowded."""
        least, ample = (
            min(self.width() / room.width(), self.height() / room.height())
            for room in (_LEAST_ROOM, _AMPLE_ROOM)
        )
        return max(min(self._look.scale, least), min(ample, _MOST_ENLARGED))

    def minimumSizeHint(self) -> QSize:
        return QSize(420, 220)

    def rehearse(self) -> None:
        self._image.prepare()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._image.show(self._is_faded, is_fleeting=True)
        if self.hasFocus() and (grip := self.chosen):
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(round_pen(self._look.theme.ink, 2.5 * self.zoom))
                painter.drawEllipse(grip.pixel, 16 * self.zoom, 16 * self.zoom)

    def _paint(self, painter: QPainter) -> None:
        panes = _holding(self.panes, self._held_box) if self._held_box else self.panes
        self.placed = paint_diagram(painter, QRectF(self.rect()), panes, self._look.theme, self.zoom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._gesture is None and event.button() in (
            Qt.MouseButton.LeftButton,
            Qt.MouseButton.RightButton,
        ):
            self.let_go()
            self._gesture = self._press(event.position(), event.button() == Qt.MouseButton.RightButton)
            self._send(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture:
            self._send(event.position())
        elif self._grip_at(event.position()):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        elif any(frame.contains(event.position()) for frame in editable_frames(self.placed)):
            self.setCursor(Qt.CursorShape.CrossCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._send(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._send(None)  # the release will go to whatever took the focus
        self.let_go()

    @reporting_faults
    def hideEvent(self, event: QHideEvent) -> None:
        self._send(None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_own = self.chosen and event.key() in (
                Key.Key_F,
                Key.Key_Delete,
                Key.Key_Backspace,
                Key.Key_Escape,
            )
            if self._gesture or is_own:  # no command may change the rows under a gesture
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = Key(event.key()), event.modifiers()
        if self._gesture:
            if key == Key.Key_Escape:
                self._end_gesture()
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif self._take_key(key, bool(modifiers & Qt.KeyboardModifier.ShiftModifier)):
            self.repaint()  # so that the grips are where the key has put them
            if grip := self.chosen:
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, grip.describe()))
        else:
            event.ignore()

    def _take_key(self, key: Key, is_fine: bool) -> bool:
        grip, frames = self.chosen, editable_frames(self.placed)
        if key in _CHOOSERS and self.grips:
            by = _CHOOSERS[key]
            self._chosen = min(by, 0) if self._chosen is None else self._chosen + by
        elif key in ENTER and frames:
            add_point(self._session, frames[0], self._free_pixel(frames[0].plot), 1)
            self._chosen = -1
        elif grip is None:
            return False
        elif key in _ARROWS:
            reach = self.zoom * (_FINE_KEY_PIXELS if is_fine else _KEY_PIXELS)
            grip.move(self._session, grip.pixel + QPointF(*_ARROWS[key]) * reach)
        elif key == Key.Key_Escape:
            self._chosen = None
        elif key in (Key.Key_F, Key.Key_Delete, Key.Key_Backspace):
            self._click(grip, is_secondary=key != Key.Key_F)
        else:
            return False
        return True

    def _free_pixel(self, plot: QRectF) -> QPointF:
        """Return a place near the middle where a new point hides no other."""
        shifts = sorted(product(range(-3, 4), repeat=2), key=lambda shift: math.hypot(*shift))
        pixels = [plot.center() + QPointF(x * plot.width(), y * plot.height()) / 8 for x, y in shifts]
        return next((pixel for pixel in pixels if self._grip_at(pixel) is None), pixels[0])

    def _grip_at(self, pixel: QPointF) -> Grip | None:
        nearest = min(self.grips, key=lambda grip: QLineF(grip.pixel, pixel).length(), default=None)
        return (
            nearest if nearest and QLineF(nearest.pixel, pixel).length() <= GRAB_PIXELS * self.zoom else None
        )

    def _press(self, press: QPointF, is_secondary: bool) -> Gesture:
        grip = self._grip_at(press)
        while (pointer := (yield)) is not None and QLineF(press, pointer).length() <= DRAG_PIXELS:
            pass
        if pointer is None:
            if grip:
                self._click(grip, is_secondary)
            elif frame := next((each for each in editable_frames(self.placed) if each.contains(press)), None):
                add_point(self._session, frame, press, -1 if is_secondary else 1)
        elif grip:
            planes = (pane for pane in leaves(self.panes) if isinstance(pane, Plane) and pane.editable)
            self._held_box = next((plane.box for plane in planes), None)
            with grip.one_step(self._session):
                while pointer is not None:
                    grip.move(self._session, pointer + grip.pixel - press)
                    pointer = yield

    def _click(self, grip: Grip, is_secondary: bool) -> None:
        proof = self._session.proof
        if (
            isinstance(grip.held, int)
            and isinstance(proof, PointsProof)
            and (is_secondary or proof.reads_labels)
        ):
            self._session.editor.apply(
                edits.delete_points if is_secondary else edits.flip_labels, [grip.held]
            )

    def _send(self, pointer: QPointF | None) -> None:
        send(self._gesture, pointer, self._end_gesture)

    def _end_gesture(self) -> None:
        gesture, self._gesture, self._held_box = self._gesture, None, None
        if gesture:
            gesture.close()
        self._image.renew()


def _holding(panes: tuple[Pane, ...], box: Box) -> tuple[Pane, ...]:
    def held(pane: Pane) -> Pane:
        if isinstance(pane, Column):
            return replace(pane, panes=_holding(pane.panes, box))
        return replace(pane, box=box) if isinstance(pane, Plane) and pane.editable else pane

    return tuple(map(held, panes))
