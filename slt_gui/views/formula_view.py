"""A typeset formula as a widget. Typesetting is slow, so a worker does it."""

from __future__ import annotations

from PySide6.QtCore import QByteArray, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from slt_gui.controllers.channel import Channel, Status
from slt_gui.controllers.queries import Query
from slt_gui.figures.formulas import formula_svg
from slt_gui.figures.speech import spoken_formula
from slt_gui.views.services import Services
from slt_gui.views.widgets import add_context_menu


class FormulaView(QWidget):
    def __init__(self, services: Services, latex: str = "") -> None:
        super().__init__()
        self._look = services.look
        self._channel: Channel[bytes] = services.scheduler.channel()
        self._renderer = QSvgRenderer(self)
        self._size = QSizeF()
        self.latex = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        add_context_menu(self, {"Copy as LaTeX": lambda: QApplication.clipboard().setText(self.latex)})
        self._channel.changed.connect(self._load)
        self._look.changed_just_now.connect(self._ask)
        self.show_formula(latex)

    def show_formula(self, latex: str) -> None:
        if latex != self.latex:
            self.latex = latex
            self.setAccessibleName(f"Formula: {spoken_formula(latex)}")
            self._ask()

    def sizeHint(self) -> QSize:
        px = self._look.px
        return QSize(px(self._size.width() + 1), px(max(self._size.height(), 20) + 6) if self.latex else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._channel.current:
                size = self._size * self._look.scale
                if size.width() > self.width():
                    size *= self.width() / size.width()
                place = QRectF(0, 0, size.width(), size.height())
                place.moveCenter(QRectF(self.rect()).center())
                self._renderer.render(painter, place)
            elif self._channel.status in (Status.REFUSED, Status.FAILED):
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.latex)

    def _ask(self) -> None:
        self._channel.ask(Query(formula_svg, self.latex, self._look.theme.ink) if self.latex else None)
        self.updateGeometry()

    def _load(self) -> None:
        if svg := self._channel.current:
            self._renderer.load(QByteArray(svg))
            self._size = self._renderer.viewBoxF().size()
            self.updateGeometry()
        self.update()
