"""A lesson's steps as a row of dashes: full where done, hollow where shown, and faint where still to do."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_gui.figures.drawing import round_pen, translucent
from slt_gui.model.lessons.progress import Outcome
from slt_gui.views.look import Look

_HEIGHT, _DASH, _GAP = 14, 5, 3


def in_words(outcomes: Sequence[Outcome | None]) -> str:
    done, shown = outcomes.count(Outcome.DONE), outcomes.count(Outcome.SHOWN)
    return f"{done} of {len(outcomes)} steps done" + f", {shown} shown" * bool(shown)


class StepStrip(QWidget):
    chosen = Signal(int)

    def __init__(self, look: Look, means_right: bool = True) -> None:
        """A full dash is green only if it `means_right`, and not merely answered."""
        super().__init__()
        self._look, self._means_right = look, means_right
        self.outcomes: Sequence[Outcome | None] = ()
        self._current: int | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        look.changed.connect(self.updateGeometry)

    def show_steps(self, outcomes: Sequence[Outcome | None], current: int | None = None) -> None:
        self.outcomes, self._current = outcomes, current
        self.setAccessibleName(in_words(outcomes))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self._look.px(_HEIGHT))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = int(event.position().x() / self.width() * len(self.outcomes))
        if event.button() == Qt.MouseButton.LeftButton and place in range(len(self.outcomes)):
            self.chosen.emit(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, px = self._look.theme, self._look.px
        pitch = self.width() / max(len(self.outcomes), 1)
        gap = min(px(_GAP), pitch / 3)
        done = QColor(theme.good if self._means_right else theme.muted)
        to_do = translucent(theme.muted, 0.22)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, outcome in enumerate(self.outcomes):
                is_current = place == self._current
                height = px(_DASH + 3 * is_current)
                dash = QRectF(place * pitch + 1, (self.height() - height) / 2, pitch - gap, height)
                colour = QColor(theme.accent) if is_current else done
                is_hollow = outcome is Outcome.SHOWN
                painter.setPen(round_pen(colour, 1.2 * self._look.scale) if is_hollow else Qt.PenStyle.NoPen)
                fill = colour if outcome or is_current else to_do
                painter.setBrush(Qt.BrushStyle.NoBrush if is_hollow else fill)
                painter.drawRoundedRect(dash, height / 2, height / 2)
