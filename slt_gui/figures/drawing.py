"""Points and pictures, painted one way for the canvas, the gallery, charts and export."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from shiboken6 import wrapInstance

from slt_gui.core.picture import Box, Picture, Reason
from slt_gui.core.sample import Sample
from slt_gui.figures.markers import Marker, label_markers, marker_size_for, paint_markers
from slt_gui.figures.projection import Projection
from slt_gui.figures.stacks import find_stacks, paint_counts, paint_stacks
from slt_gui.figures.theme import Theme

_RING_TO_MARKER = 1.95
_TRIANGLE_REACH = 1.5  # the circle round a triangular marker, as a multiple of its size
_HALO_TO_MARKER, _HALO_OPACITY = 2.6, 0.15
_HALO_OPACITY_IN_THE_DARK = 0.5  # any fainter, and it is brown
_MOST_RINGS = 2000
_MOST_INK = 0.15
_SIZES_PER_DOUBLING, _LEAST_SIZE, _GREATEST_SIZE = 6, 0.5, 3.0
_MOST_POINTS_FOR_FINE_SIZES = 20_000  # more are dots of a pixel or two
_SIZE_OF_MEAN_WEIGHT = 0.8


def paint_drawing(
    painter: QPainter,
    rect: QRectF,
    box: Box,
    theme: Theme,
    sample: Sample | None = None,
    picture: Picture | None = None,
    mistakes: ArrayLike = (),
    marker_size: float = 9.0,
) -> None:
    """Paint a picture and a sample with its mistakes ringed. `marker_size` is that of an uncrowded point."""
    projection = Projection(box, rect)
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if picture is not None:
        paint_picture(painter, projection, theme, picture, line_width=max(1.0, marker_size / 6))
    if sample is not None:
        size = marker_size_for(len(sample), marker_size)
        if sample.is_regression:
            points, labels = np.column_stack([sample.points[:, 0], sample.targets]), None
        else:
            points, labels = sample.points, sample.labels
        paint_points(painter, projection, theme, points, labels, size)
        paint_rings(painter, projection, points[np.asarray(mistakes, dtype=np.intp)], theme.bad, size)
    painter.restore()


def paint_picture(
    painter: QPainter, projection: Projection, theme: Theme, picture: Picture, line_width: float
) -> None:
    if picture.region:
        path = _path(projection, picture.region)
        # An outline as dense as a fast sine wave's fades, or it would hide the points.
        inked = path.length() * line_width / max(projection.rect.width() * projection.rect.height(), 1)
        opacity = 1 if inked < 2 * _MOST_INK else _MOST_INK / min(inked, 1)
        pen = round_pen(translucent(theme.positive, opacity), line_width)
        painter.save()
        if opacity < 1:  # wide, smooth lines in such numbers would stall the window
            pen.setWidth(0)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(path, region_tint(theme))
        painter.strokePath(path, pen)
        painter.restore()
    if len(picture.guides):
        faint = round_pen(translucent(theme.muted, 0.4), line_width / 2)
        paint_lines(painter, projection, picture.guides, faint)
    if picture.curves:
        paint_lines(painter, projection, picture.curves, round_pen(theme.accent, line_width * 1.3))


def paint_region(
    painter: QPainter, projection: Projection, theme: Theme, rings: Iterable[np.ndarray]
) -> None:
    """Tint a +1 region, without its outline."""
    painter.fillPath(_path(projection, rings), region_tint(theme))


def _path(projection: Projection, rings: Iterable[np.ndarray]) -> QPainterPath:
    path = QPainterPath()
    for polygon in projection.polygons(rings):
        path.addPolygon(polygon)
        path.closeSubpath()
    return path


def region_tint(theme: Theme) -> QColor:
    return translucent(theme.positive, 0.2 if theme.is_dark else 0.13)


def paint_lines(painter: QPainter, projection: Projection, lines: Iterable[np.ndarray], pen: QPen) -> None:
    """Thousands of segments are much faster to paint as one array, of shape (k, 2, 2)."""
    painter.setPen(pen)
    if isinstance(lines, np.ndarray) and lines.shape[1:] == (2, 2):
        ends = np.ascontiguousarray(projection.to_pixels(lines.reshape(-1, 2)))
        first: Any = wrapInstance(ends.ctypes.data, QLineF)  # a QLineF is the four numbers of its ends
        painter.drawLines(first, len(lines))
    else:
        for polygon in projection.polygons(lines):
            painter.drawPolyline(polygon)


def paint_reason(
    painter: QPainter, projection: Projection, theme: Theme, reason: Reason, width: float, style: Qt.PenStyle
) -> None:
    """Paint a reason's lines, each in the colour of its label if it has one, and a dot on its clash."""
    colours = {1: theme.positive, -1: theme.negative}
    for line, label in zip_longest(reason.lines, reason.line_labels):
        own = round_pen(colours.get(label, theme.bad), width, style)
        paint_lines(painter, projection, (line,), own)
    if reason.clash:
        dot = Marker("disc", 5 * width, theme.bad, theme.paper, width / 2)
        paint_each(painter, projection, np.array([reason.clash]), dot)


def paint_points(
    painter: QPainter,
    projection: Projection,
    theme: Theme,
    points: np.ndarray,
    labels: np.ndarray | None,
    size: float,
    counts: bool = True,
) -> str:
    """Paint labelled points, or plain dots where there are no labels.

    `counts` numbers any that coincide. Return a key to how those are shown, if one is needed.
    """
    pixels = projection.to_pixels(points)
    kinds = np.zeros(len(points), np.uint8) if labels is None else (labels > 0).view(np.uint8)
    shown = projection.shows(pixels, size)
    if not shown.all():
        pixels, kinds = pixels.T.compress(shown, axis=1).T, kinds[shown]
    dot = Marker("disc", 0.8 * size, theme.ink, theme.paper, size / 12)
    markers = (dot,) if labels is None else label_markers(theme, size)
    stacks = find_stacks(pixels, kinds)
    if stacks is None:
        paint_markers(painter, projection.rect, pixels, markers, kinds)
        return ""
    has_pies = paint_stacks(painter, projection.rect, theme, stacks, markers)
    if counts and paint_counts(painter, projection.rect, theme, stacks, size):
        return "×2: two points at one place" + " (two colours: both labels)" * has_pies
    return "Two colours: both labels at one place" * has_pies


def marker_key(sample: Sample) -> str:
    negative, positive = sample.label_names
    return f"Discs are labelled “{positive}” and triangles “{negative}”."


def by_weight(weights: np.ndarray) -> Iterator[tuple[float, np.ndarray]]:
    """Yield sizes whose areas follow weights of mean 1, each with its rows.

    The largest comes first, so that it hides none. There are few sizes, so that stamps are reused.
    """
    doublings = np.log2((_SIZE_OF_MEAN_WEIGHT * np.sqrt(weights)).clip(_LEAST_SIZE, _GREATEST_SIZE))
    per_doubling = _SIZES_PER_DOUBLING if len(weights) <= _MOST_POINTS_FOR_FINE_SIZES else 1
    steps = np.rint(per_doubling * doublings).astype(np.int8)
    for step in np.unique(steps)[::-1].tolist():
        yield 2 ** (step / per_doubling), np.flatnonzero(steps == step)


def paint_rings(
    painter: QPainter,
    projection: Projection,
    points: np.ndarray,
    colour: str,
    size: float,
    factor: float = 1.0,
    among: int = 0,
) -> bool:
    """Ring points with markers of this size. Return False, and draw none, if rings would hide the points.

    Where the markers are enlarged by a `factor`, the rings keep close to them. `among` is as in
    `paint_markers`.
    """
    pixels = projection.to_pixels(points)
    pixels = pixels[projection.shows(pixels, size)]
    if len(pixels) > _MOST_RINGS:
        return False
    diameter = size * (_RING_TO_MARKER + _TRIANGLE_REACH * (factor - 1))
    if len(pixels):
        ring = Marker("disc", diameter, None, colour, size / 5.5)
        paint_markers(painter, projection.rect, pixels, (ring,), np.zeros(len(pixels), np.uint8), among)
    return True


def paint_halos(
    painter: QPainter, projection: Projection, theme: Theme, points: np.ndarray, size: float
) -> None:
    """Shade the points that make a labeling impossible. A halo is wide and pale, unlike a mistake's ring."""
    painter.save()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(translucent(theme.bad, _HALO_OPACITY_IN_THE_DARK if theme.is_dark else _HALO_OPACITY))
    for place in projection.polygon(points[projection.shows(projection.to_pixels(points), size)]).toList():
        painter.drawEllipse(place, _HALO_TO_MARKER * size / 2, _HALO_TO_MARKER * size / 2)
    painter.restore()


def paint_each(painter: QPainter, projection: Projection, points: np.ndarray, marker: Marker) -> None:
    pixels = projection.to_pixels(points)
    pixels = pixels[projection.shows(pixels, marker.size)]
    if len(pixels):
        paint_markers(painter, projection.rect, pixels, (marker,), np.zeros(len(pixels), np.uint8))


def translucent(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def round_pen(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
