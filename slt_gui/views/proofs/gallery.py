"""Every proof as a thumbnail over its name, grouped by the parts of the course."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QLabel

from slt_gui.controllers.channel import Channel
from slt_gui.controllers.queries import Query
from slt_gui.core.diagram import Pane
from slt_gui.core.proofs.catalogue import PROOFS
from slt_gui.figures.diagrams import paint_thumbnail
from slt_gui.files.course import proofs_by_part
from slt_gui.views.experiments.tile import Tile
from slt_gui.views.faults import reporting_faults
from slt_gui.views.services import Services
from slt_gui.views.widgets import as_tip, boxed, column, having, label, scrolling

_COLUMNS = 6
_LEAST_TILE = QSize(150, 150)


def thumbnails() -> Iterator[dict[str, Pane]]:
    found = {}
    for name in PROOFS:
        proof = PROOFS.create(name)
        number, pane = proof.thumbnail
        found[name] = proof.stage(number).panes[pane]
        yield dict(found)


class ProofGallery(QFrame):
    chosen = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__()
        having(self, objectName="proof-gallery", accessibleName="Proofs")
        self._pictures: Channel[dict[str, Pane]] = services.scheduler.channel()
        self._pictures.changed.connect(self._show_pictures)
        parts = proofs_by_part(list(PROOFS))
        self._page_turns, tile_for = services.page_turns, partial(Tile, services.look, _LEAST_TILE, "strong")
        self.tiles = {name: tile_for(paint_thumbnail) for names in parts.values() for name in names}
        arrow_keys = QButtonGroup(self, exclusive=False)
        for name, tile in self.tiles.items():
            proof = PROOFS.type_of(name)
            tile.set_title(proof.title)
            having(tile, accessibleDescription=proof.claim, toolTip=as_tip(proof.claim))
            tile.clicked.connect(partial(self.chosen.emit, name))
            arrow_keys.addButton(tile)
        self._scroller = having(scrolling(boxed(self._grid_of(parts))), objectName="proofs-by-part")
        title = label("Why is it true? Pick a theorem, and step through its proof.", "title")
        self.setLayout(column(title, self._scroller, grow=self._scroller))

    def focus_on(self, name: str) -> None:
        tile = self.tiles[name]
        tile.setFocus()
        QTimer.singleShot(0, self, lambda: self._scroller.ensureWidgetVisible(tile))  # once laid out

    def _grid_of(self, parts: dict[str, list[str]]) -> QGridLayout:
        """Most parts have few proofs, so they stand side by side, each under its name and a rule."""
        grid, line, across = QGridLayout(), 0, 0
        grid.setContentsMargins(0, 0, 8, 0)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(4)
        for part, names in parts.items():
            for first in range(0, len(names), _COLUMNS):
                side_by_side = names[first : first + _COLUMNS]
                if across + len(side_by_side) > _COLUMNS:
                    line, across = line + 2, 0
                grid.addWidget(_heading(part), line, across, 1, len(side_by_side))
                grid.setRowStretch(line + 1, 1)
                for name in side_by_side:
                    grid.addWidget(self.tiles[name], line + 1, across)
                    grid.setColumnStretch(across, 1)
                    across += 1
        return grid

    @reporting_faults
    def showEvent(self, event: QShowEvent) -> None:
        self._pictures.ask(Query(thumbnails))

    def _show_pictures(self) -> None:
        for name, pane in (self._pictures.value or {}).items():
            if self.tiles[name].sketch.subject is None:
                self.tiles[name].show_chart(pane)
                self._page_turns.turn_page()  # so that they are not all drawn in one turn


def _heading(part: str) -> QLabel:
    heading = having(label(part, "part", wrap=True), alignment=Qt.AlignmentFlag.AlignBottom)
    heading.marks_terms = False
    return heading
