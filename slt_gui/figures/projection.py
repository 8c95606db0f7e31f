"""Between the points' own coordinates and pixels."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPolygonF
from shiboken6 import VoidPtr

from slt_gui.core.decimals import canonical
from slt_gui.core.picture import Box

_FAR_PIXELS = 1e7  # Qt's rasteriser holds coordinates as fixed-point numbers
_LEAST_GRID_PIXELS = 20
_LOG_AXIS_DIGITS = 3


@dataclass(frozen=True)
class Projection:
    """A box of the plane, drawn on a rectangle of pixels."""

    box: Box
    rect: QRectF

    def to_pixels(self, points: np.ndarray) -> np.ndarray:
        """Return the pixel of each point. One that a log axis cannot show lies far to the left."""
        xs = points[:, 0]
        ys = points[:, 1] if points.shape[1] > 1 else (self.box.bottom + self.box.top) / 2
        if self.box.log_x:
            xs = np.log10(np.maximum(xs, 1e-300))
        left, right = self.drawn_ends
        pixels = np.empty((2, len(points)))
        pixels[0] = (xs - left) * (self.rect.width() / (right - left)) + self.rect.left()
        pixels[1] = (self.box.top - ys) * (self.rect.height() / self.box.height) + self.rect.top()
        return pixels.clip(-_FAR_PIXELS, _FAR_PIXELS, out=pixels).T

    def to_points(self, pixels: np.ndarray) -> np.ndarray:
        left, right = self.drawn_ends
        xs = left + (pixels[:, 0] - self.rect.left()) * (right - left) / self.rect.width()
        ys = self.box.top - (pixels[:, 1] - self.rect.top()) * self.box.height / self.rect.height()
        return np.column_stack([10 ** xs.clip(-300, 300) if self.box.log_x else xs, ys])

    def to_decimals(self, pixels: np.ndarray, snap: bool = False) -> np.ndarray:
        """Return the points at some pixels: on the grid, or rounded to the precision of a pixel."""
        points = self.to_points(pixels)
        steps = np.tile(self.grid_steps if snap else self.finest_steps, (len(points), 1))
        if self.box.log_x:
            steps[:, 0] = 10 ** (np.floor(np.log10(points[:, 0])) - (0 if snap else _LOG_AXIS_DIGITS - 1))
        return canonical(np.rint(points / steps) * steps)

    def polygon(self, outline: np.ndarray) -> QPolygonF:
        return polygon_of(self.to_pixels(outline))

    def polygons(self, outlines: Iterable[np.ndarray]) -> Iterator[QPolygonF]:
        """Project all at once, since a rule such as the nearest neighbour's has hundreds."""
        if not (outlines := [each for each in outlines if len(each)]):
            return
        pixels = self.to_pixels(np.concatenate(outlines))
        for start, end in pairwise(accumulate(map(len, outlines), initial=0)):
            yield polygon_of(pixels[start:end])

    def shows(self, pixels: np.ndarray, margin: float = 0.0) -> np.ndarray:
        """Return whether each pixel lies within the rectangle."""
        rect, (xs, ys) = self.rect.adjusted(-margin, -margin, margin, margin), pixels.T
        return (xs >= rect.left()) & (xs <= rect.right()) & (ys >= rect.top()) & (ys <= rect.bottom())

    def showing(self, rect: QRectF) -> Box:
        """Return the part of the plane that another rectangle of pixels covers."""
        corners = np.array([[rect.left(), rect.bottom()], [rect.right(), rect.top()]])
        (left, bottom), (right, top) = self.to_points(corners).tolist()
        return Box(left, right, bottom, top, self.box.log_x)

    @property
    def drawn_ends(self) -> tuple[float, float]:
        """The ends of the first axis, as logarithms where it is logarithmic."""
        box = self.box
        return (math.log10(box.left), math.log10(box.right)) if box.log_x else (box.left, box.right)

    @property
    def pixel_size(self) -> tuple[float, float]:
        left, right = self.drawn_ends
        return (right - left) / self.rect.width(), self.box.height / self.rect.height()

    @property
    def finest_steps(self) -> list[float]:
        return [10.0 ** math.floor(math.log10(size)) for size in self.pixel_size]

    @property
    def grid_steps(self) -> list[float]:
        return [_round_step(size * _LEAST_GRID_PIXELS) for size in self.pixel_size]


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))


def polygon_of(pixels: np.ndarray) -> QPolygonF:
    """Fill Qt's own memory, which is far quicker than making a QPointF for each corner."""
    polygon = QPolygonF()
    if len(pixels):
        polygon.resize(len(pixels))
        memory: Any = VoidPtr(polygon.data(), pixels.nbytes, True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory, float).reshape(-1, 2)[:] = pixels
    return polygon
