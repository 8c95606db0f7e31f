"""LaTeX formulas typeset as SVG outlines, which need no font. Each takes tens of milliseconds, once."""

import re
from functools import lru_cache
from html import escape

from slt_gui.core.refusal import Refusal
from slt_gui.core.report import BoundName, Concept
from slt_gui.figures.theme import LIGHT, Hue

LONGEST_FORMULA = 1000
_INK = "#010203"  # stands for the colour, so that one typesetting serves both themes

_BAYES = r"R\^(?:\*|\{\*\})"
_RISK = r"R\((?:\\hat ?)?\{?[gh]\}?(?:_\w|_\{\\hat k\})?\)"
_BEST = rf"(?:\\underset\{{[^{{}}]*\}}\{{\\inf\}}\\, |\\min_(?:h|\{{[^{{}}]*\}}) )(?:{_RISK}|R\b)"
# How the concepts are written. The first that matches at a place wins.
_NOTATION: dict[Concept, str] = {
    "approximation": rf"{_BEST} - {_BAYES}",
    "estimation": rf"{_RISK} - {_BEST}",
    "bias": r"\(f - \\mathrm\{E\} \\hat f\)\^2",
    "variance": r"\\mathrm\{Var\}\\, \\hat f",
    "bayes-risk": _BAYES,
    "true-risk": _RISK,
    "training-error": r"r\((?:\\hat )?h(?:_k)?\)|r_k|(?<=\\le )r(?= \+)|(?<=R\(h\) - )r(?=\|)",
    "rademacher-complexity": r"\\mathrm\{Rad\}",
}
# A letter with an accent or in another font is another symbol, and words are no symbols.
_OTHER = r"\\(?:(?:wide)?(?:hat|tilde)|bar|overline|check|vec|dot|math[a-z]+) +\w|\\text[a-z]*\{[^}]*\}"
_WRITTEN = re.compile(rf"{_OTHER}|(?<![\w\\^])(?:{'|'.join(f'({each})' for each in _NOTATION.values())})")
_SIGN = re.compile(r"(?<=[=(,]) *-")  # a sign, which the typesetter would space as a subtraction


def formula_svg(latex: str, colour: str, size: float = 16, inline: bool = False) -> bytes:
    """Return a formula as SVG, in `colour` but for the concepts, which have their own.

    `size` is its font's, in pixels; `inline` keeps it low, for a sentence.
    """
    svg = _typeset(latex, size, inline)
    if colour[1:2] >= "8":  # pale ink, so the paper is dark
        for hue in Hue:
            svg = svg.replace(*hue.value)
    return svg.replace(_INK, escape(colour)).encode()


def _coloured(latex: str) -> str:
    """A bound's own formula has the bound's colour on its right-hand side."""
    from slt_gui.core.bounds import BOUNDS

    def tinted(part: str, concept: Concept) -> str:
        return rf"{{\color{{{LIGHT.colour(concept)}}}{part}}}"

    def symbol(found: re.Match[str]) -> str:
        return tinted(found[0], [*_NOTATION][found.lastindex - 1]) if found.lastindex else found[0]

    marked = _WRITTEN.sub(symbol, latex)
    for name, bound in BOUNDS.items():
        if bound.formula == latex:
            bounded, _, rest = marked.partition(r"\le ")
            value, comma, where = rest.partition(r", \quad")
            return rf"{bounded}\le {tinted(value, BoundName(name))}{comma}{where}"
    return marked


@lru_cache(maxsize=2048)
def _typeset(latex: str, size: float, inline: bool) -> str:
    import ziamath

    if len(latex) > LONGEST_FORMULA:
        raise Refusal(f"a formula may have {LONGEST_FORMULA:,} characters, not {len(latex):,}; split it")
    ziamath.config.svg2 = False  # Qt cannot draw SVG 2's symbols
    # As in TeX, a sum sign keeps its size. If it may stretch, brackets round it grow to 2,000 pixels.
    for operator in ziamath.operators.operators.values():
        if operator.get("largeop") == "true":
            operator["stretchy"] = "false"
    try:
        marked = _SIGN.sub(r"\\text{−}", _coloured(latex))
        return ziamath.Latex(marked, size=size, color=_INK, inline=inline).svg()
    except Exception as error:  # its parser has no common type of error
        raise Refusal(f"cannot typeset {latex[:60]!r}; check its braces and commands") from error
