"""What a layer of the canvas paints with, on the screen and in an export alike."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from slt_gui.core.picture import Box
from slt_gui.figures.markers import Marker
from slt_gui.figures.projection import Projection
from slt_gui.figures.theme import Theme
from slt_gui.views.canvas.notes import Note

KEY_SIZE = 9  # of a marker in a legend


@dataclass(frozen=True)
class PaintContext:
    painter: QPainter
    projection: Projection
    theme: Theme
    scale: float = 1.0
    on_screen: bool = True
    marker_scale: float = 1.0  # of the points alone, beside `scale`
    layers: frozenset[str] = frozenset()  # the names of all that are being painted
    notes: list[Note] = field(default_factory=list)

    @property
    def outer_box(self) -> Box:
        """A box a little larger than the view, so that the edges where a picture is clipped are not seen."""
        return self.projection.box.padded(0.02)

    def caption(self, text: str, colour: str) -> None:
        self.notes.append(Note(text, colour))

    def remark(self, text: str) -> None:
        """Add an entry to the legend that needs no sample of a stroke."""
        self.notes.append(Note(text, self.theme.muted, QPen(Qt.PenStyle.NoPen)))

    def add_to_legend(self, text: str, pen: QPen) -> None:
        self.notes.append(Note(text, self.theme.ink, pen))

    def explain(self, text: str, marker: Marker) -> None:
        """Add an entry to the legend of an export. On the screen, the window says as much."""
        if not self.on_screen:
            self.notes.append(Note(text, self.theme.ink, QPen(Qt.PenStyle.NoPen), marker=marker))

    def explain_tint(self, text: str, tint: QColor, outline: str = "") -> None:
        fill = tint.name(QColor.NameFormat.HexArgb)
        self.explain(text, Marker("square", KEY_SIZE + 3, fill, outline or self.theme.border, 1))


Layer = Callable[[PaintContext], None]


class Cached:
    """Keeps what a slow layer painted on the screen for as long as its key and the view stay the same."""

    def __init__(self) -> None:
        self._key: object = None
        self._image = QImage()

    def paint(self, context: PaintContext, key: object, layer: Layer) -> None:
        if not context.on_screen:
            layer(context)
            return
        self.prepare(context, key, layer)
        frame = context.projection.rect.toAlignedRect()
        used = QRect(QPoint(), frame.size() * self._image.devicePixelRatio())
        context.painter.drawImage(frame.topLeft(), self._image, used)

    def holds(self, context: PaintContext, key: object) -> bool:
        return _with_view(key, context) == self._key

    def prepare(self, context: PaintContext, key: object, layer: Layer) -> None:
        """Bring the image up to date. The context's painter only tells the density of the pixels."""
        frame, ratio = context.projection.rect.toAlignedRect(), context.painter.device().devicePixelRatioF()
        if not self.holds(context, key):
            self._key = _with_view(key, context)
            size = (frame.size() * ratio).expandedTo(self._image.size())  # fresh memory is slow to fill
            if size != self._image.size():
                self._image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
            self._image.setDevicePixelRatio(ratio)
            self._image.fill(0)
            with QPainter(self._image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-frame.topLeft())
                layer(PaintContext(painter, context.projection, context.theme, context.scale))


def _with_view(key: object, context: PaintContext) -> object:
    return key, context.projection, context.theme, context.scale, context.painter.device().devicePixelRatioF()
