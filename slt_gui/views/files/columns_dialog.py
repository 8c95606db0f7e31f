"""Asks which sheet and columns hold the coordinates and the label, and shows what each choice gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout

from slt_gui.controllers.file_jobs import ReadResult
from slt_gui.controllers.waiting import Cancelled, JobFailed
from slt_gui.core.certainty import counted
from slt_gui.core.picture import Box
from slt_gui.core.refusal import Refusal
from slt_gui.core.report import Drawing, Table
from slt_gui.core.sample import Sample
from slt_gui.core.sentences import capitalised, shortened
from slt_gui.figures.pages import drawing_chart
from slt_gui.files.tables.choice import Columns, suggest
from slt_gui.files.tables.coordinates import choose_coordinates
from slt_gui.files.tables.reading import to_sample
from slt_gui.files.tables.table import DataTable, ReadOptions
from slt_gui.model.edits import as_shown
from slt_gui.views.chart_view import ChartView
from slt_gui.views.files.source_choices import SourceChoices
from slt_gui.views.services import Services
from slt_gui.views.table_view import TableView
from slt_gui.views.widgets import STRETCH, as_tip, column, having, label, row, set_tone

Button = QDialogButtonBox.StandardButton
_MOST_PREVIEWED = 10_000
_LONGEST_TIP = 300
_MOST_LISTED_ROWS, _MOST_LISTED_COLUMNS = 20, 40


class ColumnsDialog(QDialog):
    """Every preset comes from the rules that the command follows. Without a `path`, the cells were pasted."""

    def __init__(
        self,
        services: Services,
        path: Path | None,
        data: ReadResult,
        read_again: Callable[[ReadOptions], ReadResult],
    ) -> None:
        super().__init__(services.window)
        name = path.name if path else "the pasted cells"
        having(self, windowTitle=f"Read {name}", objectName="columns-dialog")
        self._read_again, self._form = read_again, QFormLayout(verticalSpacing=8)
        self._problem = ""  # why the file could not be read again
        self._document = services.editor.document
        self._sheet = self._choice("sheet", "&Sheet")
        self._outcome, self._task = self._choice("outcome", "&Predict"), self._choice("task", "&Which is")
        self._positive = self._choice("positive", "P&ositive ●")
        self._negative = self._choice("negative", "&Negative ▲")
        self._x, self._y = self._choice("x", "&Across"), self._choice("y", "&Up")
        self._more = having(QCheckBox(), objectName="choose-more")
        self._form.addRow("", self._more)
        labels = self._choice("labels-file", "&Labels are in")
        encoding = self._choice("encoding", "&Encoding")
        code_page = data.sheets[0].table.code_page
        self._source = SourceChoices(
            encoding, labels, data.options, code_page, path.parent if path else Path()
        )
        self._form.setRowVisible(encoding, bool(code_page or data.options.encoding))
        self._form.setRowVisible(labels, path is not None)

        self._chart = ChartView(services.look, caption=False)
        self._rows = having(TableView(), sortingEnabled=False, fixedHeight=140)
        self._outcome_text = having(label(wrap=True), objectName="columns-outcome")
        self._buttons = QDialogButtonBox(Button.Open | Button.Cancel)
        for each in self._buttons.buttons():  # they are made before the style sheet can forbid icons
            each.setIcon(QIcon())
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self._lay_out(data.question)
        self._source.changed.connect(self._read_source)
        self._sheet.currentIndexChanged.connect(self._show_sheet)
        self._outcome.currentIndexChanged.connect(self._follow_outcome)
        for choice in (self._x, self._y, self._task, self._outcome, self._positive, self._negative):
            choice.currentIndexChanged.connect(self._preview)
        self._more.toggled.connect(self._preview)
        self._show_data(data)
        self._outcome.setFocus()

    @property
    def table(self) -> DataTable:
        return self._sheets[self._sheet.currentIndex()].table

    @property
    def columns(self) -> Columns:
        outcome = self._outcome.currentData()
        coordinates = (*self._axes, *(self._others()[0] if self._more.isChecked() else ()))
        if self._task.currentData():
            return Columns(coordinates, target=outcome)
        return Columns(coordinates, outcome, self._positive.currentData(), self._negative.currentData())

    @property
    def _axes(self) -> list[str]:
        """In regression, up is the target."""
        choices = [self._x] if self._task.currentData() else [self._x, self._y]
        return [choice.currentData() for choice in choices if choice.currentData()]

    def _others(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the coordinates that can follow the axes, and notes on the columns that cannot."""
        axes, table = self._axes, self.table
        if not axes or (len(axes) == 1 and not self._task.currentData()):
            return (), ()
        outcome = table.column(self._outcome.currentData())
        chosen = choose_coordinates(table, outcome, [table.column(name) for name in axes])
        return chosen.names[len(axes) :], chosen.notes

    def _choice(self, name: str, title: str) -> QComboBox:
        choice = having(QComboBox(), objectName=f"choose-{name}", accessibleName=title.replace("&", ""))
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        choice.setMinimumContentsLength(20)
        self._form.addRow(title, choice)
        return choice

    def _read_source(self) -> None:
        try:
            self._show_data(self._read_again(self._source.options))
        except (Refusal, Cancelled, JobFailed) as error:
            self._problem = str(error) or "reading it was cancelled"
            self._preview()

    def _show_data(self, data: ReadResult) -> None:
        self._sheets, self._problem = data.sheets, ""
        sheets = {f"{each.name}  ({counted(len(each.table), 'row')})": each.name for each in data.sheets}
        _fill(self._sheet, sheets, None)
        self._form.setRowVisible(self._sheet, len(data.sheets) > 1)
        self._show_sheet()

    def _show_sheet(self) -> None:
        """Start afresh from what the chosen sheet suggests."""
        table, first = self.table, self._sheets[self._sheet.currentIndex()].suggestion.columns
        rows = slice(None, None, 1 + (len(table) - 1) // _MOST_PREVIEWED)
        self._previewed = replace(table, columns=tuple(each.subset(rows) for each in table.columns))
        _fill(self._task, {"A label": False, "A real value (regression)": True}, first.target is not None)
        _fill(self._outcome, {each: each for each in table.names}, first.target or first.label)
        self._list_axes(first)
        self._list_classes(first.positive, first.negative)
        shown = replace(table, columns=table.columns[:_MOST_LISTED_COLUMNS])
        self._rows.show_table(
            Table("The first rows", shown.names, tuple(map(tuple, shown.preview(_MOST_LISTED_ROWS))))
        )
        self._preview()

    def _follow_outcome(self) -> None:
        """Preset what the command would choose for this label. Axes that the user has chosen stay."""
        outcome, positive = self._outcome.currentData(), None
        with suppress(Refusal):
            if outcome in self._axes or self._preset == (self._x.currentData(), self._y.currentData()):
                self._list_axes(suggest(self.table, target=outcome).columns)
            positive = suggest(self.table, label=outcome).columns.positive
        self._list_classes(positive, None)

    def _list_axes(self, suggested: Columns) -> None:
        numeric = {each.name: each.name for each in self.table.columns if each.is_numeric}
        across, up, *_ = *suggested.coordinates, None, None
        self._preset = across, up
        _fill(self._x, numeric, across)
        _fill(self._y, {**numeric, "None: points on a line": None}, up)
        with QSignalBlocker(self._more):
            self._more.setChecked(self._is_more_wanted(suggested))

    def _is_more_wanted(self, suggested: Columns) -> bool:
        """Columns beyond the canvas's are left out, unless they are in use or the class reads them."""
        document, count = self._document, len(suggested.coordinates)
        if count <= (1 if self._task.currentData() else 2):
            return False
        if set(suggested.coordinates) == set(document.training_sample.axis_names):
            return True
        return not self._task.currentData() and document.hypothesis_class.for_columns(3).coordinates > 2

    def _list_classes(self, positive: str | None, negative: str | None) -> None:
        classes = self.table.column(self._outcome.currentData()).classes
        options: dict[str, object] = {f"{name}  ({count:,})": name for name, count in classes.items()}
        absent = {f"{positive}  (0)": positive} if positive and positive not in classes else {}
        _fill(self._positive, {**options, **absent}, positive)
        _fill(self._negative, {"All the others": None, **options}, negative)

    def _lay_out(self, question: str) -> None:
        heading = label(_heading(question), "title", wrap=True)
        self._outcome_text.setAlignment(Qt.AlignmentFlag.AlignTop)
        choices = column(self._form, STRETCH)
        middle = row(choices, self._chart, spacing=16, grow=self._chart)
        self.setLayout(
            column(
                heading,
                middle,
                self._outcome_text,
                self._rows,
                self._buttons,
                spacing=10,
                margin=14,
                grow=middle,
            )
        )
        self.resize(960, 540)

    def _preview(self) -> None:
        for choice in (self._y, self._positive, self._negative):
            self._form.setRowVisible(choice, not self._task.currentData())
        others = self._others()[0]
        self._form.setRowVisible(self._more, bool(others))
        self._more.setText(f"Learn from {counted(len(others), '&more column')} too")
        self._more.setToolTip(as_tip(shortened(", ".join(others), _LONGEST_TIP)))
        try:
            text, sample = self._read()
        except Refusal as error:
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
        if self._problem:
            raise Refusal(self._problem)
        columns = self.columns
        if columns.target is None and columns.positive is None:
            raise Refusal(f"{columns.label} has too many values for a label; predict it as a real value")
        if len(set(columns.coordinates)) < len(columns.coordinates):
            raise Refusal("the two axes need different columns")
        reading = to_sample(self._previewed, columns)
        sample = reading.sample
        text = counted(len(sample), "point")
        text += "" if sample.is_regression else f", {int((sample.labels > 0).sum()):,} of them positive"
        if len(self._previewed) < len(self.table):
            text = f"In a preview of {len(self._previewed):,} of the {len(self.table):,} rows: {text}"
        others, notes = self._others()
        notes = notes if self._more.isChecked() or not others else ()
        return "; ".join([text, *reading.notes, *notes]) + ".", sample


def _heading(question: str) -> str:
    """Return the reader's question without its list of answers, which the fields offer."""
    return capitalised(question.partition("?")[0]) + "?" if "?" in question else "Which columns do you want?"


def _fill(choice: QComboBox, options: Mapping[str, object], chosen: object) -> None:
    with QSignalBlocker(choice):
        choice.clear()
        for text, value in options.items():
            choice.addItem(text, value)
        values = list(options.values())
        choice.setCurrentIndex(values.index(chosen) if chosen in values else 0)
