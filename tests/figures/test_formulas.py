import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from slt_gui.figures.formulas import formula_svg


@pytest.mark.parametrize("colour", ["#1b2130", "#e8ebf2"])
def test_qt_draws_a_formula_wholly_in_its_colour(qapp, colour):
    renderer = QSvgRenderer(formula_svg(r"R(h) \le \hat R(h) + \sqrt{\frac{\ln(1/\delta)}{2n}}", colour))
    image = QImage(renderer.defaultSize() * 3, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        renderer.render(painter)
    pixels = np.frombuffer(image.constBits(), np.uint32)
    solid = pixels[pixels >> 24 == 255]
    assert len(solid) > 1000
    assert (
        np.abs(
            solid.view(np.uint8).astype(int) - np.tile([*bytes.fromhex(colour[1:])[::-1], 255], len(solid))
        ).max()
        <= 2
    )


@pytest.mark.parametrize("latex", [r"\left( x^", "x" * 2000], ids=["broken", "long"])
def test_a_bad_formula_is_refused(latex):
    with pytest.raises(ValueError, match=r"check its braces|split it"):
        formula_svg(latex, "#000000")
