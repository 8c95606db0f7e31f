"""Every experiment as a thumbnail of its first chart, grouped by topic."""

from __future__ import annotations

from collections import defaultdict
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QScrollArea

from slt_gui.controllers.channel import Channel
from slt_gui.controllers.queries import Query
from slt_gui.core.experiments import EXPERIMENTS
from slt_gui.core.experiments.running import opening_charts
from slt_gui.core.report import Chart
from slt_gui.views.experiments.tile import Tile
from slt_gui.views.faults import reporting_faults
from slt_gui.views.services import Services
from slt_gui.views.widgets import boxed, having, label

_COLUMNS = 5
_MILLISECONDS_BETWEEN_ROWS = 15
_LEAST_TILE = QSize(150, 92)


class Gallery(QScrollArea):
    """The questions show at once. A worker runs a few trials of each for its picture."""

    chosen = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__()
        having(self, widgetResizable=True, objectName="experiment-gallery", accessibleName="Experiments")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._pictures: Channel[dict[str, Chart]] = services.scheduler.channel()
        self._next_pictures = QTimer(self, singleShot=True, interval=_MILLISECONDS_BETWEEN_ROWS)
        self._next_pictures.timeout.connect(self._show_pictures)
        self._pictures.changed.connect(self._show_pictures)
        self.tiles: dict[str, Tile] = {}
        topics = defaultdict(list)
        for name in EXPERIMENTS:
            topics[EXPERIMENTS.type_of(name).topic].append(name)
        grid, line = QGridLayout(), 0
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(10)
        arrow_keys = QButtonGroup(self, exclusive=False)
        for topic, names in topics.items():
            heading = label(topic, "title")
            heading.setContentsMargins(2, 6 * bool(line), 0, 0)
            grid.addWidget(heading, line, 0, 1, _COLUMNS)
            for place, name in enumerate(names):
                tile = self.tiles[name] = Tile(services.look, _LEAST_TILE)
                tile.set_title(EXPERIMENTS.type_of(name).question)
                tile.setAccessibleDescription(topic)
                tile.clicked.connect(partial(self.chosen.emit, name))
                arrow_keys.addButton(tile)
                line += place % _COLUMNS == 0
                grid.addWidget(tile, line, place % _COLUMNS)
                grid.setRowStretch(line, 1)
                grid.setColumnStretch(place % _COLUMNS, 1)
            line += 1
        self.setWidget(boxed(grid))

    def prepare(self) -> None:
        self._pictures.ask(Query(opening_charts))

    @reporting_faults
    def showEvent(self, event: QShowEvent) -> None:
        self.prepare()
        self._next_pictures.start()

    def _show_pictures(self) -> None:
        """A row is painted at a time, so that the window stays free."""
        charts = (self._pictures.value or {}) if self.isVisible() else {}
        waiting = [
            name for name, tile in self.tiles.items() if name in charts and tile.sketch.subject is None
        ]
        for name in waiting[:_COLUMNS]:
            self.tiles[name].show_chart(charts[name])
        if waiting[_COLUMNS:]:
            self._next_pictures.start()
