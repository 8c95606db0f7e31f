"""Keeps a grid's thumbnails as images, so that fading or marking one does not draw it again.

Only so many are drawn at a time. The others keep their last image for a frame or two.
"""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QObject, QRect, QRectF, QTimer
from PySide6.QtGui import QImage, QPainter

from slt_gui.core.capacity.gallery import MOST_POINTS_IN_FULL
from slt_gui.views.panels.cell_grid import CellGrid

_AT_A_TIME, _CROWDED_AT_A_TIME = 8, 4


class ThumbnailImages(QObject):
    def __init__(self, grid: CellGrid) -> None:
        super().__init__(grid)
        self._grid = grid
        self._images: dict[int, tuple[object, QImage]] = {}
        self._drawn, self._waiting = 0, list[int]()
        self._next_turn = QTimer(self, singleShot=True, interval=0)
        self._next_turn.timeout.connect(self._go_on)

    def paint(
        self,
        painter: QPainter,
        cell: QRect,
        position: int,
        key: object,
        draw: Callable[[QPainter, QRectF], object],
        points: int,
    ) -> None:
        """Paint a cell's image, which `draw` makes again if the key has changed."""
        ratio = self._grid.devicePixelRatioF()
        key = key, cell.size(), ratio
        is_rehearsal = isinstance(painter.device(), QImage)  # which draws the share of the next paint
        if position not in self._images or self._images[position][0] != key:
            if self._drawn < (_CROWDED_AT_A_TIME if points > MOST_POINTS_IN_FULL else _AT_A_TIME):
                self._drawn += 1
                image = QImage(cell.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
                image.setDevicePixelRatio(ratio)
                image.fill(0)
                with QPainter(image) as on_image:
                    draw(on_image, QRectF(0, 0, cell.width(), cell.height()))
                self._images[position] = key, image
            else:
                self._waiting.append(position)
        if self._drawn and not is_rehearsal:
            self._next_turn.start()
        if position in self._images and not is_rehearsal:
            painter.drawImage(cell.topLeft(), self._images[position][1])

    def _go_on(self) -> None:
        self._grid.repaint_cells(*self._waiting)
        self._drawn, self._waiting, visible = 0, [], self._grid.visible_cells
        self._images = {position: each for position, each in self._images.items() if position in visible}
