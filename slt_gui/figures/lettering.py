"""Plain text for figures, in their own font: measured, wrapped and drawn line by line, alike everywhere."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter, QPainterPath

from slt_gui.core.sentences import printable
from slt_gui.files.resources import RESOURCES

TITLE, BODY, SMALL = 14, 12, 11  # sizes in pixels
_LEADING = 1.25
_LONGEST_TEXT = 2000


@lru_cache
def _family() -> str:
    for file in sorted((RESOURCES / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFontFromData(file.read_bytes())
    return "SLT Figures"


@lru_cache
def figure_font(size: int, bold: bool = False) -> QFont:
    font = QFont(_family())
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # widths then scale with the painter
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # on a widget as in its kept image
    return font


@lru_cache(maxsize=4096)
def text_width(text: str, size: int = SMALL, bold: bool = False) -> float:
    return QFontMetricsF(figure_font(size, bold)).horizontalAdvance(text)


def outlines(text: str, font: QFont) -> QPainterPath:
    """Return the shapes of the letters, with the start of their baseline at the origin."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, font, text)
    return path


class Typesetter(QPainter):
    """A painter for a format that writes text in a way of its own."""

    def write(self, line: str, start: QPointF, width: float, across: float) -> None:
        """Write in the present font and pen. In another font, the place `across` the line should stay put."""
        raise NotImplementedError


@dataclass(frozen=True)
class Lettering:
    """Lines of text that are ready to place."""

    lines: tuple[str, ...]
    size: int
    bold: bool

    @cached_property
    def width(self) -> float:
        return max((text_width(line, self.size, self.bold) for line in self.lines), default=0.0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * _LEADING

    def rect(self, x: float, y: float, across: float = 0.0, down: float = 0.0) -> QRectF:
        """Return its place when the point that lies `across` and `down` it (0 to 1) is at (x, y)."""
        return QRectF(x - across * self.width, y - down * self.height, self.width, self.height)

    def paint(
        self, painter: QPainter, x: float, y: float, colour: str, across: float = 0.0, down: float = 0.0
    ) -> None:
        painter.setFont(figure_font(self.size, self.bold))
        painter.setPen(QColor(colour))
        baseline = y - down * self.height + 0.97 * self.size
        for line in self.lines:
            width = text_width(line, self.size, self.bold)
            start = QPointF(x - across * width, baseline)
            if isinstance(painter, Typesetter):
                painter.write(line, start, width, across)
            else:
                painter.drawText(start, line)
            baseline += self.size * _LEADING


@lru_cache(maxsize=4096)
def set_text(
    text: str, size: int = SMALL, width: float = 1e6, lines: int = 1, bold: bool = False
) -> Lettering:
    """Wrap text to a width. What does not fit in `lines` lines ends in an ellipsis."""
    rows: list[str] = []
    for word in printable(text[:_LONGEST_TEXT]).split():
        if rows and (len(rows) >= lines or text_width(f"{rows[-1]} {word}", size, bold) <= width):
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return Lettering(tuple(_elided(row, size, bold, width) for row in rows), size, bold)


def _elided(line: str, size: int, bold: bool, width: float) -> str:
    if text_width(line, size, bold) <= width:
        return line
    return QFontMetricsF(figure_font(size, bold)).elidedText(line, Qt.TextElideMode.ElideRight, width)
