"""The base of the two views of Choose: classes priced by their bounds, in a chart or a table."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.report import Report, Table
from slt_gui.model import edits
from slt_gui.reports.class_table import ClassTable
from slt_gui.views.panels.controls import DeltaSlider, Switch, check_box, ticking
from slt_gui.views.panels.explained import ExplainedPanel
from slt_gui.views.panels.held_out_errors import FoldsSlider, ScoreOnTestSet
from slt_gui.views.services import Services
from slt_gui.views.table_view import TableView
from slt_gui.views.widgets import boxed, column

_DIVIDING = "Choosing after seeing the points spends δ. Undivided, as often taught, the choice is not proved."


class ChoosingPanel(ExplainedPanel):
    adopting = staticmethod(edits.adopt_level)

    def __init__(self, services: Services, flexible_column: int) -> None:
        super().__init__(services)
        self.shown: ClassTable | None = None
        self.picture = Switch("Picture", {"chart": "Chart", "table": "Table"}, self.refresh)
        self.delta = DeltaSlider(services)
        self.folds, self.testing = FoldsSlider(services), ScoreOnTestSet(services)
        self.divides = check_box("Divide δ", _DIVIDING, self.refresh, is_on=True)
        self.settings.add(chart=self.picture.setting, divides_delta=ticking(self.divides))
        self.rows = TableView(flexible_column, exported=self.table)
        self.rows.chosen.connect(self.adopt)
        self.rows.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)  # it scrolls
        self._pictures = QStackedWidget()
        self._pictures.addWidget(self.chart)
        self._pictures.addWidget(self.rows)
        self.choice = boxed(column(self._pictures, self.delta, grow=self._pictures))
        self.progress.tone_changed.connect(lambda: self.rows.set_faded(bool(self.progress.tone)))

    @property
    def shows_table(self) -> bool:
        return self.picture.value == "table"

    def as_allowed(self, table: ClassTable | None, classes: Sequence[HypothesisClass]) -> ClassTable | None:
        """Return the table, with the test errors of its classes only if they have been asked for."""
        is_allowed = self.testing.allows(classes)
        return table if table is None or is_allowed else table.without_test()

    def show_report(self, report: Report | None, sort_keys: Sequence[Sequence[object]] | None = None) -> None:
        """Show a report on `shown`."""
        self._pictures.setCurrentIndex(self.shows_table)
        self.answer.setText(report.answer if report else "")
        self.draw(report.charts[0] if report and report.charts else None)
        self.note.setText(" ".join([*report.notes, "Click a class to switch to it."]) if report else "")
        if self.shows_table:
            self.rows.show_table(report.tables[0] if report else Table("Classes", (), ()), sort_keys)
            self.rows.mark(self.shown.row_of(self.document.hypothesis_class) if self.shown else None)

    def adopt(self, position: int | None) -> None:
        if self.shown and position is not None and position in range(len(self.shown.rows)):
            self.editor.apply(self.adopting, self.shown.adoption(position))
