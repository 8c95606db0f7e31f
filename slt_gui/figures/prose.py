"""Sentences with $formulas$ and *emphasis* in them, as rich text for a label. All else stays plain text."""

from __future__ import annotations

import html
import math
import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QByteArray, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from slt_gui.figures.formulas import formula_svg

_MARKED = re.compile(r"\$(?P<formula>[^$]+)\$|(?<![\w*])\*(?P<stressed>\w[^*$]*?)\*(?![\w*])")
_FORMULA_TO_TEXT = 1.12  # the mathematical font is smaller for its size
_AXIS_TO_TEXT = 0.27  # Qt centres an image this far above the baseline


def has_formulas(text: str) -> bool:
    return any(match["formula"] for match in _MARKED.finditer(text))


def draft_prose(text: str) -> str:
    """Return rich text at once, with a gap for each formula."""
    return _rich_text(text, lambda _: "&nbsp;…&nbsp;")


def typeset_prose(text: str, colour: str, size: float, ratio: float) -> str:
    """Return rich text for a font of `size` pixels, on a screen with `ratio` device pixels to the pixel."""
    return _rich_text(text, lambda latex: _inline_image(latex, colour, size, ratio))


def _rich_text(text: str, set_formula: Callable[[str], str]) -> str:
    text, parts, done = " ".join(text.split()), [], 0
    for match in _MARKED.finditer(text):
        parts.append(html.escape(text[done : match.start()]))
        parts.append(
            set_formula(match["formula"]) if match["formula"] else f"<b>{html.escape(match['stressed'])}</b>"
        )
        done = match.end()
    return "".join(parts) + html.escape(text[done:])


def _inline_image(latex: str, colour: str, size: float, ratio: float) -> str:
    """The image is as high above the text's axis as below it, so that the two baselines meet."""
    try:
        renderer = QSvgRenderer(formula_svg(latex, colour, size * _FORMULA_TO_TEXT, inline=True))
    except ValueError:
        return f"<code>{html.escape(latex)}</code>"
    extent, axis = renderer.viewBoxF(), -_AXIS_TO_TEXT * size  # the formula's baseline is y = 0
    width, half = math.ceil(extent.width()), math.ceil(max(axis - extent.top(), extent.bottom() - axis))
    image = QImage(round(width * ratio), round(2 * half * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(ratio, ratio)
        renderer.render(painter, QRectF(0, half + extent.top() - axis, extent.width(), extent.height()))
    data = QByteArray()
    image.save(QBuffer(data), "PNG")  # type: ignore[call-overload]
    source = f"data:image/png;base64,{data.toBase64().toStdString()}"
    return f'<img src="{source}" width="{width}" height="{2 * half}" style="vertical-align: middle">'
