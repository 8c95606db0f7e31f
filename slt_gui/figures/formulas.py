"""LaTeX formulas typeset as SVG outlines, which need no font. Each takes tens of milliseconds, once."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

LONGEST_FORMULA = 1000
_INK = "#010203"  # stands for the colour, so that one typesetting serves both themes


def formula_svg(latex: str, colour: str, size: float = 16, inline: bool = False) -> bytes:
    """Return a formula as SVG. `size` is its font's, in pixels; `inline` keeps it low, for a sentence."""
    return _typeset(latex, size, inline).replace(_INK, QColor(colour).name()).encode()


def formula_size(latex: str, size: float = 16, inline: bool = False) -> QSizeF:
    return QSvgRenderer(formula_svg(latex, _INK, size, inline)).viewBoxF().size()


def paint_formula(
    painter: QPainter, corner: QPointF, latex: str, colour: str, size: float = 16, inline: bool = False
) -> QRectF:
    """Paint a formula from its top left corner, and return the place that it takes."""
    renderer = QSvgRenderer(formula_svg(latex, colour, size, inline))
    place = QRectF(corner, renderer.viewBoxF().size())
    renderer.render(painter, place)
    return place


def formula_image(
    latex: str, colour: str, size: float = 16, inline: bool = False, ratio: float = 2
) -> QImage:
    """Return a formula on a clear ground, for a screen with `ratio` device pixels to the pixel."""
    pixels = (formula_size(latex, size, inline) * ratio).toSize() + QSize(1, 1)
    image = QImage(pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        paint_formula(painter, QPointF(), latex, colour, size, inline)
    return image


@lru_cache(maxsize=512)
def _typeset(latex: str, size: float, inline: bool) -> str:
    import ziamath

    if len(latex) > LONGEST_FORMULA:
        raise ValueError(f"a formula may have {LONGEST_FORMULA:,} characters, not {len(latex):,}; split it")
    ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols
    try:
        return ziamath.Latex(latex, size=size, color=_INK, inline=inline).svg()
    except Exception as error:  # its parser has no common type of error
        raise ValueError(f"cannot typeset {latex[:60]!r}; check its braces and commands") from error
