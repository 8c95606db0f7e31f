"""Asks which columns of a table are the coordinates and the label, and shows what each choice gives."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout

from slt_gui.core.certainty import counted
from slt_gui.core.picture import Box
from slt_gui.core.report import Drawing, Table
from slt_gui.core.sample import Sample
from slt_gui.figures.pages import drawing_chart
from slt_gui.files.tables import Columns, DataTable, to_sample
from slt_gui.model.edits import as_shown
from slt_gui.views.chart_view import ChartView
from slt_gui.views.table_view import TableView
from slt_gui.views.widgets import STRETCH, column, having, label, row, set_tone
from slt_gui.views.workbench import Workbench

Button = QDialogButtonBox.StandardButton
_MOST_PREVIEWED = 10_000
_MOST_LISTED_ROWS, _MOST_LISTED_COLUMNS = 20, 40


class ColumnsDialog(QDialog):
    def __init__(self, bench: Workbench, name: str, table: DataTable, first: Columns, question: str) -> None:
        super().__init__(bench.window)
        having(self, windowTitle=f"Read {name}", objectName="columns-dialog")
        self._table, self._suggested = table, first.coordinates
        rows = slice(None, None, 1 + (len(table) - 1) // _MOST_PREVIEWED)
        self._previewed = replace(table, columns=tuple(each.subset(rows) for each in table.columns))
        self._form = QFormLayout(verticalSpacing=8)
        numeric = {each.name: each.name for each in table.columns if each.is_numeric}
        across, up, *_ = *first.coordinates, None, None
        self._x = self._choice("x", "&Across", numeric, across)
        self._y = self._choice("y", "&Up", {**numeric, "None: points on a line": None}, up)
        self._more = having(QCheckBox("&Keep the other coordinates too"), objectName="choose-more")
        self._form.addRow("", self._more)
        tasks = {"A label": False, "A real value (regression)": True}
        self._task = self._choice("task", "&Predict", tasks, first.target is not None)
        names = {each: each for each in table.names}
        self._outcome = self._choice("outcome", "From &column", names, first.target or first.label)
        self._positive = self._choice("positive", "P&ositive ●", {}, None)
        self._negative = self._choice("negative", "&Negative ▲", {}, None)
        self._list_classes(first.positive)
        self._chart = ChartView(bench.look)
        self._outcome_text = having(label(wrap=True), objectName="columns-outcome")
        self._buttons = QDialogButtonBox(Button.Open | Button.Cancel)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self._lay_out(question)
        self._outcome.currentIndexChanged.connect(lambda: self._list_classes(None))
        for choice in (self._x, self._y, self._task, self._outcome, self._positive, self._negative):
            choice.currentIndexChanged.connect(self._preview)
        self._more.toggled.connect(self._preview)
        self._preview()

    @property
    def columns(self) -> Columns:
        outcome = self._outcome.currentData()
        coordinates = (*self._axes, *(self._others if self._more.isChecked() else ()))
        if self._task.currentData():
            return Columns(coordinates, target=outcome)
        return Columns(coordinates, outcome, self._positive.currentData(), self._negative.currentData())

    @property
    def _axes(self) -> list[str]:
        """In regression, up is the target."""
        choices = [self._x] if self._task.currentData() else [self._x, self._y]
        return [choice.currentData() for choice in choices if choice.currentData()]

    @property
    def _others(self) -> list[str]:
        return [name for name in self._suggested if name not in (*self._axes, self._outcome.currentData())]

    def _choice(self, name: str, title: str, options: Mapping[str, object], chosen: object) -> QComboBox:
        choice = having(QComboBox(), objectName=f"choose-{name}", accessibleName=title.replace("&", ""))
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        choice.setMinimumContentsLength(20)
        _fill(choice, options, chosen)
        self._form.addRow(title, choice)
        return choice

    def _list_classes(self, positive: str | None) -> None:
        classes = self._table.column(self._outcome.currentData()).classes
        options: dict[str, object] = {f"{name}  ({count:,})": name for name, count in classes.items()}
        _fill(self._positive, options, positive)
        _fill(self._negative, {"All the others": None, **options}, None)

    def _lay_out(self, question: str) -> None:
        asked = question.split("?")[0] + "?" if "?" in question else question.split(";")[0] + "."
        heading = label(asked[0].upper() + asked[1:] if question else "Which columns?", "title", wrap=True)
        shown = replace(self._table, columns=self._table.columns[:_MOST_LISTED_COLUMNS])
        rows = having(TableView(), sortingEnabled=False, fixedHeight=140)
        rows.show_table(
            Table("The first rows", shown.names, tuple(map(tuple, shown.preview(_MOST_LISTED_ROWS))))
        )
        self._outcome_text.setAlignment(Qt.AlignmentFlag.AlignTop)
        choices = column(self._form, self._outcome_text, STRETCH, spacing=14)
        middle = row(choices, self._chart, spacing=16, grow=self._chart)
        self.setLayout(column(heading, middle, rows, self._buttons, spacing=10, margin=14, grow=middle))
        self.resize(860, 620)

    def _preview(self) -> None:
        for choice in (self._y, self._positive, self._negative):
            self._form.setRowVisible(choice, not self._task.currentData())
        self._form.setRowVisible(self._more, bool(self._others))
        try:
            text, sample = self._read()
        except ValueError as error:
            text, sample = f"This cannot be read: {error}.", None
        self._outcome_text.setText(text)
        set_tone(self._outcome_text, "bad" if sample is None else "")
        self._buttons.button(Button.Open).setEnabled(sample is not None)
        if sample is None:
            self._chart.show_chart(None)
        else:
            box = Box.around(as_shown(sample).points[:, :2]).padded(0.06)
            self._chart.show_chart(drawing_chart(Drawing(box, sample)))

    def _read(self) -> tuple[str, Sample]:
        columns = self.columns
        if columns.target is None and columns.positive is None:
            raise ValueError(f"{columns.label} has too many values for a label; predict it as a real value")
        if len(set(columns.coordinates)) < len(columns.coordinates):
            raise ValueError("the two axes need different columns")
        reading = to_sample(self._previewed, columns)
        sample = reading.sample
        text = counted(len(sample), "point")
        text += "" if sample.is_regression else f", {int((sample.labels > 0).sum()):,} of them positive"
        if len(self._previewed) < len(self._table):
            text = f"In a preview of {len(self._previewed):,} of the {len(self._table):,} rows: {text}"
        return ".\n".join([text, *reading.notes]) + ".", sample


def _fill(choice: QComboBox, options: Mapping[str, object], chosen: object) -> None:
    with QSignalBlocker(choice):
        choice.clear()
        for text, value in options.items():
            choice.addItem(text, value)
        values = list(options.values())
        choice.setCurrentIndex(values.index(chosen) if chosen in values else 0)
