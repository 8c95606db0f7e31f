"""A scrolling grid of square cells, for the gallery. It is a table, since a list of a million is slow."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from slt_gui.views.faults import reporting_faults
from slt_gui.views.keys import ENTER
from slt_gui.views.page_turns import painter_out_of_sight
from slt_gui.views.widgets import Index, having

CellPainter = Callable[[QPainter, QRectF, int], None]

_WORTH_OF_FULL_ROWS = 1.08  # cells may be this much smaller, if that fills the last row


class CellGrid(QTableView):
    hovered = Signal(int)  # −1 when the pointer leaves the cells
    chosen = Signal(int)
    visible_changed = Signal()
    key_hint = "Arrows go through the pictures · Enter chooses one"

    def __init__(self, paint: CellPainter, describe: Callable[[int], str]) -> None:
        super().__init__()
        having(self, showGrid=False, tabKeyNavigation=False, autoScroll=True)
        self._cells = _Cells(self, describe)
        self._paint, self._least_side, self._hovered = paint, 90, -1
        self.setModel(self._cells)
        self.setItemDelegate(_Painter(self, self._cells, paint))
        self.setMouseTracking(True)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)  # by pixel, a million rows are slow
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalScrollBar().valueChanged.connect(self.visible_changed)
        # The bar keeps its room, so that the cells never reflow, but shows only if there is more to see.
        self.verticalScrollBar().rangeChanged.connect(
            lambda _, end: self.verticalScrollBar().setEnabled(end > 0)
        )
        self.verticalScrollBar().setEnabled(False)
        self.clicked.connect(lambda index: self._emit_chosen(self._cells.position(index)))

    @property
    def visible_cells(self) -> range:
        rows = self.viewport().height() // max(self.verticalHeader().defaultSectionSize(), 1) + 2
        first = max(self.rowAt(0), 0) * self._cells.columns
        return range(first, min(first + rows * self._cells.columns, self._cells.count))

    def cell_rect(self, position: int) -> QRectF:
        return QRectF(self.visualRect(self._cells.index(*divmod(position, self._cells.columns))))

    def repaint_cells(self, *positions: int | None) -> None:
        for position in positions:
            if position is not None:
                self.viewport().update(self.cell_rect(position).toRect())

    def rehearse(self) -> None:
        with painter_out_of_sight(self) as painter:
            for position in self.visible_cells:
                if (cell := self.cell_rect(position)).top() < self.viewport().height():
                    self._paint(painter, cell, position)

    def show_cells(self, count: int, least_side: int) -> None:
        self._least_side = least_side
        self._lay_out(count)
        self.viewport().update()

    @reporting_faults
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out(self._cells.count)
        self.visible_changed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._cells.position(self.indexAt(event.position().toPoint())))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._hover(-1)
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self._emit_chosen(self._cells.position(self.currentIndex()))
        else:
            super().keyPressEvent(event)

    def _emit_chosen(self, position: int) -> None:
        if position >= 0:
            self.chosen.emit(position)

    def _hover(self, position: int) -> None:
        if position != self._hovered:
            self._hovered = position
            self.hovered.emit(position)

    def _lay_out(self, count: int) -> None:
        width, height = self.viewport().width(), self.viewport().height()
        columns, side = _arrangement(count, width, height, self._least_side)
        if (count, columns) != (self._cells.count, self._cells.columns):
            scrolled = self.verticalScrollBar().value()
            self._cells.reshape(count, columns)
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            if header.defaultSectionSize() != side:
                header.setDefaultSectionSize(side)
                self.updateGeometries()  # or the scroll bar keeps the range of the larger cells


def _arrangement(count: int, width: int, height: int, least_side: int) -> tuple[int, int]:
    """Return the number of columns and a cell's side. Up to 16 cells all fit, preferably in full rows."""
    columns = max(width // least_side, 1)
    if not 0 < count <= 16:
        return columns, max(width // columns, 1)

    def side(columns: int) -> int:
        return max(min(width // max(columns, 3), height // -(-count // columns)), 1)

    best = max(
        range(8, 1 + (count > 4), -1),
        key=lambda each: side(each) * (1 if count % each else _WORTH_OF_FULL_ROWS),
    )
    return (best, side(best)) if 2 * side(best) >= least_side else (columns, max(width // columns, 1))


class _Cells(QAbstractTableModel):
    def __init__(self, parent: CellGrid, describe: Callable[[int], str]) -> None:
        super().__init__(parent)
        self.count, self.columns, self._describe = 0, 1, describe

    def reshape(self, count: int, columns: int) -> None:
        self.beginResetModel()
        self.count, self.columns = count, columns
        self.endResetModel()

    def position(self, index: Index) -> int:
        position = index.row() * self.columns + index.column()
        return position if index.isValid() and position < self.count else -1

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return -(-self.count // self.columns)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return self.columns

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_asked = role == Qt.ItemDataRole.AccessibleTextRole and self.position(index) >= 0
        return self._describe(self.position(index)) if is_asked else None


class _Painter(QStyledItemDelegate):
    def __init__(self, parent: CellGrid, cells: _Cells, paint: CellPainter) -> None:
        super().__init__(parent)
        self._cells, self._paint = cells, paint

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (position := self._cells.position(index)) >= 0:
            self._paint(painter, QRectF(option.rect), position)
