"""What a layer of the canvas paints with, on the screen and in an export alike."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter

from slt_gui.core.picture import Box
from slt_gui.figures.drawing import round_pen, translucent
from slt_gui.figures.projection import Projection
from slt_gui.figures.theme import Theme


@dataclass(frozen=True)
class Easel:
    painter: QPainter
    projection: Projection
    theme: Theme
    scale: float = 1.0
    on_screen: bool = True

    @property
    def outer_box(self) -> Box:
        """The box to ask pictures for: its edges are out of sight."""
        return self.projection.box.padded(0.02)

    def caption(self, text: str, colour: str, at_top: bool = True) -> None:
        """Write a sentence on a plate, along the top or bottom edge."""
        font = QFont(self.painter.font())
        font.setPixelSize(round(12 * self.scale))
        pad = 7 * self.scale
        room = self.projection.rect.adjusted(2 * pad, 1.6 * pad, -2 * pad, -1.6 * pad)
        edge = Qt.AlignmentFlag.AlignTop if at_top else Qt.AlignmentFlag.AlignBottom
        flags = int(Qt.AlignmentFlag.AlignHCenter | edge) | Qt.TextFlag.TextWordWrap.value
        plate = QFontMetricsF(font).boundingRect(room, flags, text).adjusted(-pad, -pad / 2, pad, pad / 2)
        self.painter.setPen(round_pen(translucent(colour, 0.5), 1))
        self.painter.setBrush(translucent(self.theme.paper, 0.88))
        self.painter.drawRoundedRect(plate, pad, pad)
        self.painter.setFont(font)
        self.painter.setPen(colour)
        self.painter.drawText(room, flags, text)


Layer = Callable[[Easel], None]


class Cached:
    """Keeps what a slow layer painted on the screen for as long as its key and the view stay the same."""

    def __init__(self) -> None:
        self._key: object = None
        self._image = QImage()

    def paint(self, easel: Easel, key: object, layer: Layer) -> None:
        if not easel.on_screen:
            layer(easel)
            return
        frame, ratio = easel.projection.rect.toAlignedRect(), easel.painter.device().devicePixelRatioF()
        key = key, easel.projection, easel.theme, easel.scale, ratio
        if key != self._key:
            self._key, self._image = (
                key,
                QImage(frame.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied),
            )
            self._image.setDevicePixelRatio(ratio)
            self._image.fill(0)
            with QPainter(self._image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-frame.topLeft())
                layer(Easel(painter, easel.projection, easel.theme, easel.scale))
        easel.painter.drawImage(QRectF(frame).topLeft(), self._image)
