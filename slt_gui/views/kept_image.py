"""A widget's picture as an image, so that rehearsing it, showing it and fading it take one painting."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from slt_gui.views.look import Look

FADED_OPACITY = 0.45  # of a stale chart, proof or thumbnail


class KeptImage(QObject):
    """It follows the widget's size and the look by itself. After any other change, call `renew`."""

    def __init__(self, widget: QWidget, look: Look, paint: Callable[[QPainter], object]) -> None:
        super().__init__(widget)
        self._widget, self._look, self._paint = widget, look, paint
        self._image = QImage()
        self._painted_for: object = None
        self._next_turn = QTimer(self, singleShot=True, interval=1)
        self._next_turn.timeout.connect(widget.update)

    def renew(self, is_urgent: bool = True) -> None:
        """If it is not urgent, whatever else has changed is painted first, in a turn of its own."""
        self._painted_for = None
        if is_urgent:
            self._widget.update()
        elif not self._next_turn.isActive():
            self._next_turn.start()

    def prepare(self) -> None:
        size, ratio = self._widget.size(), self._widget.devicePixelRatioF()
        if self._wanted == self._painted_for or size.isEmpty():
            return
        self._painted_for = self._wanted
        if self._image.size() != size * ratio:
            self._image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        self._image.setDevicePixelRatio(ratio)
        self._image.fill(Qt.GlobalColor.transparent)
        with QPainter(self._image) as painter:
            self._paint(painter)

    def show(self, is_faded: bool = False, is_fleeting: bool = False) -> None:
        """Call it from `paintEvent`. A picture that will soon change is quicker to paint directly."""
        if not is_fleeting:
            self.prepare()
        with QPainter(self._widget) as painter:
            painter.setOpacity(FADED_OPACITY if is_faded else 1)
            if self._wanted == self._painted_for:
                painter.drawImage(0, 0, self._image)
            else:
                self._paint(painter)

    @property
    def _wanted(self) -> object:
        return self._widget.size(), self._widget.devicePixelRatioF(), self._look.theme, self._look.scale
