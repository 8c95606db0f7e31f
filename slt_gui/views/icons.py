"""The tools' icons: line drawings in resources/icons, in the theme's ink."""

from __future__ import annotations

from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton

from slt_gui.figures.theme import Theme
from slt_gui.files.resources import RESOURCES
from slt_gui.views.services import Services
from slt_gui.views.widgets import tool_button

_SIDE = 18


def icon_button(services: Services, command: str, with_text: bool = False) -> QToolButton:
    """Return the button for a command, whose icon has the command's name."""
    action, look = services.commands[command], services.look
    button = tool_button(action, "flat" if with_text else "icon")
    button.setAccessibleName(action.text().replace("&", ""))
    if not with_text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
    action.setIconVisibleInMenu(False)

    def paint() -> None:
        side = look.px(_SIDE)
        action.setIcon(_icon(command, round(side * max(2, button.devicePixelRatioF())), look.theme))
        button.setIconSize(QSize(side, side))

    services.page_turns.after_each_look(paint)
    paint()
    return button


def _icon(name: str, side: int, theme: Theme) -> QIcon:
    icon = QIcon()
    for colour, mode, state in (
        (theme.ink, QIcon.Mode.Normal, QIcon.State.Off),
        (theme.accent, QIcon.Mode.Normal, QIcon.State.On),
        (theme.border, QIcon.Mode.Disabled, QIcon.State.Off),
    ):
        icon.addPixmap(QPixmap.fromImage(_drawn(name, side, colour)), mode, state)
    return icon


@cache
def _drawn(name: str, side: int, colour: str) -> QImage:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_text("utf-8")
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(drawing.replace("currentColor", colour).encode()).render(painter)
    return image
