"""A report's table as a widget that sorts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import QHeaderView, QTableView

from slt_gui.core.report import Table
from slt_gui.views.saving import export_table
from slt_gui.views.widgets import add_context_menu, as_tip, having

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


class TableView(QTableView):
    chosen = Signal(int)  # a row of the table itself, however it is sorted

    def __init__(self, gives_way: int | None = None) -> None:
        """`gives_way` is a column that takes what room the others leave, and cuts its text short."""
        super().__init__()
        self._gives_way = gives_way
        having(self, showGrid=False, tabKeyNavigation=False, wordWrap=False)
        self._rows = _Rows(self)
        self.setModel(self._rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setResizeContentsPrecision(40)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(gives_way is None)
        self.setSortingEnabled(True)
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: self.chosen.emit(self._rows.order[index.row()]))
        add_context_menu(self, {"Export Table…": lambda: export_table(self, self.table)})

    @property
    def table(self) -> Table:
        return self._rows.table

    def show_table(self, table: Table, sort_keys: Sequence[Sequence[Any]] | None = None) -> None:
        """`sort_keys` has the table's shape, for cells such as "at least 1,024" that are numbers in words."""
        if table is not self.table:
            self.setAccessibleName(table.title)
            self._rows.keys = sort_keys or table.rows
            self._rows.replace(table)
            if self._gives_way is not None and table.columns:
                self.horizontalHeader().setSectionResizeMode(self._gives_way, QHeaderView.ResizeMode.Stretch)

    def set_faded(self, is_faded: bool) -> None:
        if is_faded != self._rows.is_faded:
            self._rows.is_faded = is_faded
            self.viewport().update()

    def mark(self, row: int | None) -> None:
        """Set one row of the table itself in bold, and select it."""
        if row != self._rows.marked:
            self._rows.marked = row
            self.viewport().update()
        if row not in self._rows.order:
            self.clearSelection()
        elif not self.hasFocus():
            model, place = self.selectionModel(), self._rows.index(self._rows.order.index(row), 0)
            model.select(place, model.SelectionFlag.ClearAndSelect | model.SelectionFlag.Rows)


class _Rows(QAbstractTableModel):
    def __init__(self, parent: TableView) -> None:
        super().__init__(parent)
        self.table, self.order = Table("", (), ()), list[int]()
        self.keys: Sequence[Sequence[Any]] = ()
        self.marked: int | None = None
        self.is_faded = False
        self._bold = QFont()
        self._bold.setWeight(QFont.Weight.DemiBold)
        self._sorting = -1, Qt.SortOrder.AscendingOrder

    def replace(self, table: Table) -> None:
        if (table.columns, len(table.rows)) == (self.table.columns, len(self.table.rows)):
            self.table = table
            self.sort(*self._sorting)
        else:
            self.beginResetModel()
            self.table = table
            self._put_in_order()
            self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = column, order
        self.layoutAboutToBeChanged.emit()
        held, before = self.persistentIndexList(), self.order
        self._put_in_order()
        moved = [self.index(self.order.index(before[each.row()]), each.column()) for each in held]
        self.changePersistentIndexList(held, moved)  # the selection stays with its row
        self.layoutChanged.emit()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_asked = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.table.columns[section] if is_asked else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.FontRole and self.order[index.row()] == self.marked:
            return self._bold
        if role == Role.ForegroundRole and self.is_faded:
            return QPalette().placeholderText()
        if role == Role.ToolTipRole:
            return as_tip(self.data(index))
        if role != Role.DisplayRole:
            return None
        cell = self.table.rows[self.order[index.row()]][index.column()]
        return "—" if cell is None else f"{cell:.4g}" if isinstance(cell, float) else str(cell)

    def _put_in_order(self) -> None:
        (column, order), rows = self._sorting, self.keys
        self.order = list(range(len(rows)))
        if 0 <= column < len(self.table.columns):
            is_descending = order == Qt.SortOrder.DescendingOrder
            self.order.sort(key=lambda row: _sort_key(rows[row][column]), reverse=is_descending)


def _sort_key(cell: object) -> tuple[int, Any]:
    return (2, "") if cell is None else (1, cell.casefold()) if isinstance(cell, str) else (0, cell)
