"""Where a chart's data lies on the page."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from slt_gui.figures.scales import Scale


@dataclass(frozen=True)
class ChartFrame:
    """The two axes of a painted chart. It turns a click into data, and data into a place."""

    x: Scale
    y: Scale

    @property
    def plot(self) -> QRectF:
        """The part between the axes."""
        return QRectF(QPointF(self.x.start, self.y.end), QPointF(self.x.end, self.y.start)).normalized()

    def contains(self, position: QPointF) -> bool:
        return self.plot.contains(position)

    def to_data(self, position: QPointF) -> tuple[float, float]:
        return self.x.value(position.x()), self.y.value(position.y())

    def to_pixels(self, x: float, y: float) -> QPointF:
        return QPointF(self.x.pixel(x), self.y.pixel(y))

    def moved(self, origin: QPointF, zoom: float) -> ChartFrame:
        return ChartFrame(
            self.x.placed(origin.x() + zoom * self.x.start, origin.x() + zoom * self.x.end),
            self.y.placed(origin.y() + zoom * self.y.start, origin.y() + zoom * self.y.end),
        )
