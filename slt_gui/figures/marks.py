"""The marks of a chart: the values that each covers, its colour, and how it is painted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen, QPolygonF

from slt_gui.core.picture import Box
from slt_gui.core.report import Bars, Concept, Dots, Drawing, Heatmap, Line, Mark, Rule, Stack
from slt_gui.figures.drawing import paint_drawing, translucent
from slt_gui.figures.frame import ChartFrame
from slt_gui.figures.lettering import text_width
from slt_gui.figures.projection import polygon_of
from slt_gui.figures.theme import DASHES, Hue, Theme, hue_of, stroke_of

_MOST_MARKERS = 60
_PIECE = 8  # segments
_LEAST_ZIGZAG = 4  # times that a line crosses its own width or height


@dataclass(frozen=True, eq=False)
class Layer:
    """One area of a stack."""

    name: str
    x: np.ndarray
    bottom: np.ndarray
    top: np.ndarray
    concept: Concept | None


Part = Line | Dots | Bars | Layer | Rule | Heatmap | Drawing
Coloured = list[tuple[Part, str]]
_BACK_TO_FRONT = (Heatmap, Drawing, Layer, Bars, Dots, Rule, Line)
_CROWD = 300


def floats(values: ArrayLike) -> np.ndarray:
    return np.asarray(values, dtype=float).ravel()


def parts_of(marks: Sequence[Mark]) -> list[Part]:
    return [part for mark in marks for part in (_layers(mark) if isinstance(mark, Stack) else (mark,))]


def coloured_parts(marks: Sequence[Mark], theme: Theme) -> Coloured:
    """Give each part its concept's colour. A series with no concept takes an unused one, by its name."""
    parts = parts_of(marks)
    taken = {hue_of(concept) for part in parts if (concept := getattr(part, "concept", None))}
    unused = cycle([hue for hue in Hue if hue not in taken] or Hue)
    by_name: dict[str, Hue] = defaultdict(lambda: next(unused))

    def colour(part: Part) -> str:
        if isinstance(part, Heatmap | Drawing):
            return theme.muted
        if part.concept:
            return theme.colour(part.concept)
        is_background = isinstance(part, Rule) or getattr(part, "faint", False)
        return theme.muted if is_background else theme.shade(by_name[part.name])

    return [(part, colour(part)) for part in parts]


def _layers(stack: Stack) -> Iterator[Layer]:
    x = floats(stack.x)
    bottom = np.zeros(len(x))
    for area in stack.areas:
        yield Layer(area.name, x, bottom, bottom := bottom + floats(area.heights), area.concept)


def extent(part: Part) -> tuple[ArrayLike, ArrayLike]:
    """Return values of x and of y that the axes should cover."""
    match part:
        case Line():
            return part.x, np.concatenate([floats(values) for values in (part.y, *(part.band or ()))])
        case Dots():
            return part.x, part.y
        case Bars():
            across = np.add.outer(floats(part.at), [-0.6 * part.width, 0.6 * part.width])
            along = np.append(floats(part.lengths), 0)
            return (along, across) if part.horizontal else (across, along)
        case Layer():
            return part.x, np.append(part.top, 0)
        case Rule():
            return ([part.value], []) if part.vertical else ([], [part.value])
    return [part.box.left, part.box.right], [part.box.bottom, part.box.top]


def paint_parts(painter: QPainter, frame: ChartFrame, parts: Coloured, theme: Theme) -> None:
    def depth(coloured: tuple[Part, str]) -> int:
        part = coloured[0]
        return 2 if getattr(part, "faint", False) else 2 * _BACK_TO_FRONT.index(type(part)) + 1

    painter.save()
    painter.setClipRect(frame.plot.adjusted(-1, -1, 1, 1), Qt.ClipOperation.IntersectClip)
    for part, colour in parts:
        if isinstance(part, Line) and part.band is not None:
            _fill_between(painter, frame, part.x, *part.band, translucent(colour, 0.18))
    for part, colour in sorted(parts, key=depth):
        match part:
            case Line():
                _paint_line(painter, frame, part, colour)
            case Dots() if np.size(part.x) > _MOST_MARKERS:  # a cloud lies behind the lines
                _paint_markers(painter, frame, part, colour)
            case Bars():
                for rect in filter(None, bar_rects(frame, part)):
                    painter.fillRect(rect, translucent(colour, 0.35 if part.faint else 0.8))
                _paint_breaks(painter, frame, part, theme)
            case Layer():
                _fill_between(painter, frame, part.x, part.bottom, part.top, translucent(colour, 0.5))
                painter.setPen(stroke_pen(QColor(colour), 1.6, "solid"))
                _paint_runs(painter, frame.x.pixels(part.x), frame.y.pixels(part.top))
            case Rule():
                painter.setPen(stroke_pen(QColor(colour), 1.2, "dashed"))
                painter.drawLine(rule_line(frame, part))
            case Heatmap():
                painter.drawImage(box_rect(frame, part.box), shaded(part.values, part.low, part.high, theme))
            case Drawing():
                rect = box_rect(frame, part.box)
                size = min(9.0, max(6.0, rect.width() / 45))
                paint_drawing(painter, rect, part.box, theme, part.sample, part.picture, part.mistakes, size)
    painter.restore()
    for part, colour in parts:  # unclipped, so that a disc on an axis is whole
        if isinstance(part, Line) or (isinstance(part, Dots) and np.size(part.x) <= _MOST_MARKERS):
            _paint_markers(painter, frame, part, colour)


def box_rect(frame: ChartFrame, box: Box) -> QRectF:
    return QRectF(frame.to_pixels(box.left, box.top), frame.to_pixels(box.right, box.bottom)).normalized()


def rule_line(frame: ChartFrame, rule: Rule) -> QLineF:
    plot, at = frame.plot, (frame.x if rule.vertical else frame.y).pixel(rule.value)
    if rule.vertical:
        return QLineF(at, plot.top(), at, plot.bottom())
    return QLineF(plot.left(), at, plot.right(), at)


def bar_rects(frame: ChartFrame, bars: Bars) -> list[QRectF | None]:
    """Return the part of each bar that is in view, or None for a bar with no length."""
    across, along = (frame.y, frame.x) if bars.horizontal else (frame.x, frame.y)
    at, (near, far) = floats(bars.at), sorted((along.start, along.end))
    firsts, lasts = across.pixels(at - bars.width / 2), across.pixels(at + bars.width / 2)
    base, ends = np.clip(along.pixel(0), near, far), np.clip(along.pixels(floats(bars.lengths)), near, far)
    rects: list[QRectF | None] = []
    for first, last, end in np.column_stack([firsts, lasts, ends]).tolist():
        x, y = (first, last - first), (base, end - base)
        (left, width), (top, height) = (y, x) if bars.horizontal else (x, y)
        rects.append(None if np.isnan(first + end) else QRectF(left, top, width, height).normalized())
    return rects


def within(rect: QRectF, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    return (xs >= rect.left()) & (xs <= rect.right()) & (ys >= rect.top()) & (ys <= rect.bottom())


def line_pixels(frame: ChartFrame, line: Line | Dots) -> tuple[np.ndarray, np.ndarray]:
    return frame.x.pixels(floats(line.x)), frame.y.pixels(floats(line.y))


def shaded(values: np.ndarray, low: float, high: float, theme: Theme) -> QImage:
    """Return the values as shades of the accent colour, row 0 at the bottom; NaN is left clear."""
    shares = np.clip((np.asarray(values, dtype=float)[::-1] - low) / (high - low or 1), 0, 1)
    zoom = max(1, 256 // max(shares.shape))  # viewers blur an image of few pixels
    shares = shares.repeat(zoom, axis=0).repeat(zoom, axis=1)
    indices = np.where(np.isnan(shares), 255, np.rint(shares * 254)).astype(np.uint8)
    pale, deep = (list(bytes.fromhex(colour[1:])) for colour in (theme.window, theme.accent))
    ramp = np.linspace(pale, deep, 255).round().astype(np.int64) @ [1 << 16, 1 << 8, 1] + (255 << 24)
    pixels = np.append(ramp, 0).astype(np.uint32)[indices]
    return QImage(pixels.tobytes(), indices.shape[1], indices.shape[0], QImage.Format.Format_ARGB32).copy()


def paint_discs(painter: QPainter, xs: np.ndarray, ys: np.ndarray, radius: float, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for centre in map(QPointF, xs.tolist(), ys.tolist()):
        painter.drawEllipse(centre, radius, radius)


def _paint_breaks(painter: QPainter, frame: ChartFrame, bars: Bars, theme: Theme) -> None:
    """Slash each bar that is longer than the axis, just before the caption that gives its value."""
    are_cut = floats(bars.lengths) > frame.x.high
    if not (bars.horizontal and are_cut.any()):
        return
    for rect, is_cut, caption in zip(bar_rects(frame, bars), are_cut, bars.captions):
        if rect and is_cut:
            painter.setPen(stroke_pen(QColor(theme.paper), 3, "solid"))
            at, slant = rect.right() - text_width(caption) - 22, min(5, rect.height() / 4)
            for x in (at, at - 7):
                painter.drawLine(QLineF(x - slant, rect.bottom() + 1, x + slant, rect.top() - 1))


def _paint_line(painter: QPainter, frame: ChartFrame, line: Line, colour: str) -> None:
    ink = translucent(colour, 0.3 if line.faint else 1.0)
    painter.setPen(stroke_pen(ink, 1.0 if line.faint else 2.0, stroke_of(line)))
    _paint_runs(painter, *line_pixels(frame, line))


def _paint_runs(painter: QPainter, xs: np.ndarray, ys: np.ndarray) -> None:
    for run in _runs(xs + ys):
        for piece in _pieces(painter, np.column_stack(_thinned(xs[run], ys[run]))):
            painter.drawPolyline(polygon_of(piece))


def _pieces(painter: QPainter, corners: np.ndarray) -> list[np.ndarray]:
    """A line that zigzags takes a tenth of the time to rasterise in pieces. An opaque one shows no seam."""
    is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    if is_raster and painter.pen().color().alpha() == 255 and _zigzags(corners):
        return [corners[start : start + _PIECE + 1] for start in range(0, len(corners) - 1, _PIECE)]
    return [corners]


def _zigzags(corners: np.ndarray) -> bool:
    travel = np.abs(np.diff(corners, axis=0)).sum(axis=0)
    return bool((travel > _LEAST_ZIGZAG * np.ptp(corners, axis=0)).any())


def _paint_markers(painter: QPainter, frame: ChartFrame, part: Dots | Line, colour: str) -> None:
    xs, ys = line_pixels(frame, part)
    shown = within(frame.plot.adjusted(-1, -1, 1, 1), xs, ys)
    if isinstance(part, Dots):
        radius, opacity = (1.6, 0.55) if len(xs) > _CROWD else (3.0, 0.85)
    else:
        radius, opacity = (1.5, 0.3) if part.faint else (2.8, 1.0)
        if not part.markers or len(xs) > _MOST_MARKERS:  # mark only isolated points, which no line shows
            gaps = np.concatenate([[True], np.isnan(xs + ys), [True]])
            shown &= gaps[:-2] & gaps[2:]
    paint_discs(painter, xs[shown], ys[shown], radius, translucent(colour, opacity))


def _thinned(xs: np.ndarray, ys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of a graph with far more points than pixels, keep the highest and lowest in each half pixel."""
    if len(xs) < 4000 or (np.diff(xs) < 0).any():
        return xs, ys
    starts = np.flatnonzero(np.diff(np.floor(2 * xs), prepend=-np.inf))
    extremes = np.column_stack([np.minimum.reduceat(ys, starts), np.maximum.reduceat(ys, starts)])
    return xs[starts].repeat(2), extremes.ravel()


def _fill_between(
    painter: QPainter, frame: ChartFrame, x: ArrayLike, lower: ArrayLike, upper: ArrayLike, colour: QColor
) -> None:
    xs, bottoms, tops = (
        frame.x.pixels(floats(x)),
        frame.y.pixels(floats(lower)),
        frame.y.pixels(floats(upper)),
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for run in _runs(xs + bottoms + tops):
        painter.drawPolygon(
            _polygon(np.append(xs[run], xs[run][::-1]), np.append(tops[run], bottoms[run][::-1]))
        )


def _runs(values: np.ndarray) -> list[slice]:
    """Return the stretches between NaNs."""
    edges = np.flatnonzero(np.diff(np.concatenate([[False], ~np.isnan(values), [False]]))).tolist()
    return [slice(start, stop) for start, stop in zip(edges[::2], edges[1::2])]


def _polygon(xs: np.ndarray, ys: np.ndarray) -> QPolygonF:
    return polygon_of(np.column_stack([xs, ys]))


def stroke_pen(colour: QColor, width: float, stroke: str) -> QPen:
    pen = QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin)
    if DASHES[stroke]:
        pen.setDashPattern([length / width for length in DASHES[stroke]])
    return pen
