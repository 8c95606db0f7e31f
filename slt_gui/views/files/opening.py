"""The questions that opening a file or pasting can raise, the notes on what was read, and the next step."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from slt_gui.controllers import file_jobs
from slt_gui.controllers.file_jobs import ReadRequest, ReadResult
from slt_gui.controllers.opener import Opener
from slt_gui.controllers.waiting import Arguments, Cancelled
from slt_gui.core.certainty import counted
from slt_gui.core.refusal import Refusal
from slt_gui.files.tables.pairing import held_out_file_beside
from slt_gui.files.tables.reading import Reading
from slt_gui.files.tables.table import ReadOptions
from slt_gui.model.work import Work
from slt_gui.views.bars import Bars
from slt_gui.views.files.banner import Banner
from slt_gui.views.files.columns_dialog import ColumnsDialog
from slt_gui.views.files.recent import recent_files, remember_file
from slt_gui.views.panels.catalogue import PANELS
from slt_gui.views.services import Services
from slt_gui.views.widgets import button

# Data files end in anything: .tr, .dta, .train.
_KINDS = "All files (*);;Scenes (*.slt);;Data (*.csv *.tsv *.txt *.xlsx *.arff *.mat *.npz);;Lessons (*.toml)"
_FEWEST_TO_MODEL = 30  # points; a smaller file is more likely about shattering
_WHY_FIRST = "Points that are set aside before you choose can test your choice fairly afterwards."


class Opening(QObject):
    def __init__(self, services: Services, bars: Bars, open_lesson: Callable[[Path], object]) -> None:
        super().__init__(services.window)
        self._window, self._services, self._editor = services.window, services, services.editor
        self.opener = Opener(services.documents, self._read, open_lesson)
        self.opener.opened.connect(
            lambda path: services.page_turns.before_repaint(partial(remember_file, path))
        )
        self.opener.points_read.connect(self._tell)
        self._companion: Path | None = None  # the test file beside the data file
        self._choose = button("", self._choose_model, "primary", _WHY_FIRST)
        self._notes = Banner(bars, "reading-notes", self._choose, closed=self._dismiss_notes)
        self._has_notes = False
        self._editor.changed.connect(self._follow_notes)
        self._editor.changed.connect(self._follow_lock)
        self._noted_work: Work | None = None
        self._locked_work: Work | None = None  # it stays locked while a lesson or other work is shown
        self._shown_work = self._editor.version.work

    def open(self, path: Path, second: Path | None = None) -> None:
        if second is None:
            self.opener.open(path)
        else:
            self.opener.open_pair(path, second)

    def choose_file(self) -> None:
        if paths := self._ask_for_files("Open a scene, a data file or a lesson"):
            self.open(*paths)

    def choose_test_file(self) -> None:
        if paths := self._ask_for_files("Open a test set"):
            self.opener.open_test_set(*paths)

    def paste(self) -> None:
        self.opener.paste(QApplication.clipboard().text())

    def _read(
        self,
        path: Path | None,
        reader: Callable[[*Arguments, ReadRequest], ReadResult],
        *arguments: *Arguments,
        request: ReadRequest,
    ) -> Reading:
        """Read a table, and ask whatever it leaves open."""
        name = path.name if path else "the pasted cells"
        wait, text = self._services.wait, f"Reading {name}…"

        def read(request: ReadRequest) -> ReadResult:
            data = wait(text, reader, *arguments, request)
            if data.ambiguous_number:
                options = replace(data.options, decimal=self._ask_for_decimal_mark(data.ambiguous_number))
                data = wait(text, reader, *arguments, replace(request, options=options))
            if data.ambiguous_number:
                raise Refusal(f"{name}: its numbers are written in more than one way; write them alike")
            return data

        def read_again(options: ReadOptions) -> ReadResult:
            return read(replace(request, always_asks=True, options=options))

        data = read(request)
        if data.reading is not None:
            return data.reading
        dialog = ColumnsDialog(self._services, path, data, read_again)
        is_accepted, table, columns = dialog.exec(), dialog.table, dialog.columns
        dialog.deleteLater()
        if not is_accepted:
            raise Cancelled
        return wait(text, file_jobs.read_columns, table, columns)

    def _ask_for_decimal_mark(self, number: str) -> str:
        sign, other, name = (",", ".", "comma") if "," in number else (".", ",", "point")
        question = f"The table has numbers such as {number}. What does the {name} mark?"
        box = QMessageBox(QMessageBox.Icon.Question, "Decimals or thousands", question, parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        role = QMessageBox.ButtonRole.AcceptRole
        marks = {box.addButton("Decimals", role): sign, box.addButton("Thousands", role): other}
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.exec()
        box.deleteLater()
        for choice, mark in marks.items():
            if choice is box.clickedButton():
                return mark
        raise Cancelled

    def _ask_for_files(self, title: str) -> list[Path]:
        folder = next((str(path.parent) for path in recent_files()), "")
        names, _ = QFileDialog.getOpenFileNames(self._window, title, folder, _KINDS)
        if len(names) > 2:
            problem = "Choose one file, or two: the points and their labels."
            self._services.documents.dialogs.show_problem("Not opened", problem)
            return []
        return list(map(Path, names))

    def _tell(self, subject: str, reading: Reading) -> None:
        """Rows left out and the next step stay on the screen; a plain success is said in passing."""
        sample, work = reading.sample, self._editor.version.work
        document = self._editor.document
        opened = work.data_file if document.sample is work.given_sample and not document.test_sample else None
        self._noted_work = work
        self._companion = held_out_file_beside(opened) if opened else None
        leads_on = self._companion is not None or (opened is not None and len(sample) >= _FEWEST_TO_MODEL)
        text = f"{subject}: {counted(len(sample), 'point')}"
        text += "" if sample.is_regression else f"; positive is {sample.label_names[1]}"
        hidden = ["the canvas shows the first two coordinates"] * (len(sample.axis_names) > 2)
        text = "; ".join([text, *reading.notes, *hidden]) + "."
        stays = leads_on or bool(reading.notes or hidden)
        self._has_notes = stays
        self._notes.say(text if stays else "")
        self._services.notify("" if stays else text)
        self._choose.setVisible(leads_on)
        self._choose.setText(self._next_step.replace("&", "&&"))
        if opened:
            self._editor.set_view_state(is_locked=leads_on)
        if leads_on and any(PANELS[name].card == "Shattering" for name in self._editor.view_state.panels):
            self._editor.set_view_state(panels=("learners",))

    @property
    def _next_step(self) -> str:
        if self._companion:
            return f"Keep {self._companion.name} for testing, and choose a model"
        if self._editor.document.is_chosen_on_points:  # so none of them can test it fairly
            return "Choose a model"
        return f"Hold out {self._editor.document.test_share:.0%} for testing, and choose a model"

    def _dismiss_notes(self) -> None:
        self._has_notes = False
        self._notes.hide()

    def _choose_model(self) -> None:
        self._dismiss_notes()
        if self._companion:
            self.opener.open_test_set(self._companion)
        elif not self._editor.document.is_chosen_on_points:
            self._services.commands["hold-out-random"].trigger()
        self._editor.set_view_state(panels=("validate" if self._editor.document.regression else "compare",))

    def _follow_notes(self) -> None:
        editor = self._editor
        are_due = self._has_notes and editor.version.work is self._noted_work
        self._notes.setVisible(are_due and editor.view_state.in_view == "explore")
        if are_due and editor.document.test_sample:
            self._choose.hide()
        elif are_due and not self._choose.isHidden():
            self._choose.setText(self._next_step.replace("&", "&&"))

    def _follow_lock(self) -> None:
        editor, work = self._editor, self._editor.version.work
        is_back, self._shown_work = work is self._locked_work and work is not self._shown_work, work
        sample, given = editor.document.sample, work.given_sample
        has_file = work.data_file or work.file
        are_files = has_file and given and len(sample) and {*sample.axis_names} == {*given.axis_names}
        is_locked = bool(are_files) and (is_back or editor.view_state.is_locked)
        if is_locked or work is self._locked_work:
            self._locked_work = work if is_locked else None
        if is_locked != editor.view_state.is_locked:
            editor.set_view_state(is_locked=is_locked)
