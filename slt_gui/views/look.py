"""The window's theme and magnification, and the colours that follow from them."""

from __future__ import annotations

from functools import cache

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtWidgets import QWidget

from slt_gui.figures.theme import DARK, LIGHT, Theme

THEMES: dict[str, Theme | None] = {"system": None, "light": LIGHT, "dark": DARK}
_PROSE, _PRESENTED_PROSE = 14, 17  # a room sees one step of a lesson, which can so be larger
_LEAST_CONTRAST = 4.5  # WCAG's, for small text


class Look(QObject):
    changed = Signal()
    changed_just_now = Signal()  # a turn later, for the many texts that together would hold up the change

    def __init__(self) -> None:
        super().__init__()
        self.choice = "system"
        self.scale = 1.0
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.changed)
        next_turn = QTimer(self, singleShot=True, interval=1)
        next_turn.timeout.connect(self.changed_just_now)
        self.changed.connect(next_turn.start)

    @property
    def theme(self) -> Theme:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return THEMES[self.choice] or (DARK if system_is_dark else LIGHT)

    def choose(self, choice: str) -> None:
        self.choice = choice
        self.changed.emit()

    def magnify(self, scale: float) -> None:
        self.scale = scale
        self.changed.emit()

    @property
    def is_magnified(self) -> bool:
        """Whether the window is being presented."""
        return self.scale > 1

    @property
    def prose_pixels(self) -> int:
        return self.px(_PRESENTED_PROSE if self.is_magnified else _PROSE)

    def hide_while_presenting(self, *widgets: QWidget) -> None:
        """For tools that a lecture seldom needs, and that nothing else shows or hides."""

        def follow() -> None:
            for widget in widgets:
                widget.setHidden(self.is_magnified)

        self.changed.connect(follow)
        if self.is_magnified:
            follow()

    def px(self, length: float) -> int:
        return round(length * self.scale)


def mixed(base: str, other: str, share: float) -> str:
    first, second = QColor(base), QColor(other)
    channels = ((first.red(), second.red()), (first.green(), second.green()), (first.blue(), second.blue()))
    return QColor(*(round(low + share * (high - low)) for low, high in channels)).name()


@cache
def readable(colour: str, theme: Theme) -> str:
    """Return a chart's colour, moved towards the ink just enough to be read as text on any background."""
    backgrounds = theme.paper, theme.window, tint(theme)
    shades = (mixed(colour, theme.ink, step / 20) for step in range(21))
    return next(each for each in shades if all(_contrast(each, b) >= _LEAST_CONTRAST for b in backgrounds))


def _contrast(*colours: str) -> float:
    darker, lighter = sorted(map(_luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    rgb = QColor(colour)
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
        for each in (rgb.redF(), rgb.greenF(), rgb.blueF())
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def tint(theme: Theme) -> str:
    return mixed(theme.paper, theme.accent, 0.14)
