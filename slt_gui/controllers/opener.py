"""Opens scenes, data files, lessons and test sets, and pastes cells.

A file is read before anything is asked about unsaved work, so a failed or cancelled read changes nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QObject, Signal

from slt_gui.controllers import file_jobs
from slt_gui.controllers.documents import Documents
from slt_gui.controllers.file_jobs import ReadRequest
from slt_gui.controllers.waiting import Arguments, showing_problems
from slt_gui.core.refusal import Refusal
from slt_gui.core.sample import Sample
from slt_gui.core.selection.splitting import doubts_on_test_set
from slt_gui.files.fingerprints import is_unchanged
from slt_gui.files.scenes import is_scene
from slt_gui.files.suffixes import is_hand_in, is_lesson
from slt_gui.files.tables.pairing import points_first
from slt_gui.files.tables.reading import Reading
from slt_gui.files.tables.table import ReadOptions
from slt_gui.model import importing
from slt_gui.model.document import FIRST_SAMPLE, Document
from slt_gui.model.kinds import Record
from slt_gui.model.saved_view import SavedView
from slt_gui.model.work import SceneFile, Version, Work


class ReadTable(Protocol):
    def __call__(
        self,
        path: Path | None,
        reader: Callable[[*Arguments, ReadRequest], file_jobs.ReadResult],
        /,
        *arguments: *Arguments,
        request: ReadRequest,
    ) -> Reading:
        """Read a file, or else pasted cells, and ask what is left open. It raises what a `Wait` does."""


class Opener(QObject):
    opened = Signal(Path)
    points_read = Signal(str, Reading)  # where they came from, and what was read

    def __init__(
        self, documents: Documents, read_table: ReadTable, open_lesson: Callable[[Path], object]
    ) -> None:
        super().__init__(documents)
        self._documents, self._editor = documents, documents.editor
        self._read_table, self._open_lesson = read_table, open_lesson
        self._attempt = partial(
            showing_problems, documents.dialogs.show_problem, comfort="Your scene is as it was."
        )
        # How each data file was read, without its rows. A test set is read in the same way.
        self._readings: WeakKeyDictionary[Work, Reading] = WeakKeyDictionary()

    def open(self, path: Path) -> None:
        path = path.absolute()
        with self._attempt("Not opened"):
            if is_lesson(path) or is_hand_in(path):
                self._open_lesson(path)
            elif is_scene(path):
                self._open_scene(path)
            else:
                self._open_data(path, ReadRequest())

    def turn_to(self, scene: Path) -> None:
        """Open a lecture's next scene, with no question about the one before."""
        with self._attempt("Not opened"):
            file, document, view = self._read_scene(scene)
            self._documents.turn_to(Version.read(document, file))
            self._show_scene(scene, view)

    def open_pair(self, first: Path, second: Path) -> None:
        """Open a file of points and the file of their labels, in either order."""
        with self._attempt("Not opened"):
            path, options = _paired(first, second)
            self._open_data(path, ReadRequest(options=options))

    def choose_columns(self) -> None:
        if path := self._documents.data_file:
            with self._attempt("Not opened"):
                before = self._readings.get(self._editor.version.work)
                options = before.options if before else None
                self._open_data(path, ReadRequest(self._columns_in_use, always_asks=True, options=options))

    def open_test_set(self, path: Path, second: Path | None = None) -> None:
        with self._attempt("No test set"):
            if is_scene(path) or is_lesson(path):
                raise Refusal(f"{path.name} is no data file, and a test set is read from one")
            path, options = (path, None) if second is None else _paired(path, second)
            request = ReadRequest(self._columns_in_use, options=options)
            training = self._readings.get(self._editor.version.work)
            if training and importing.shares_columns(self._editor.document, training.sample):
                reading = self._read_table(path, file_jobs.read_test_file, path, training, request=request)
            else:
                reading = self._read_table(path, file_jobs.read_data_file, path, request=request)
            self._editor.apply(importing.set_test_sample, reading.sample)
            document = self._editor.document
            doubts = doubts_on_test_set(document.sample, document.test_sample)
            self.points_read.emit(f"{path.name}, the test set", reading.noting(*doubts))

    def paste(self, text: str) -> None:
        with self._attempt("Not pasted"):
            like, label = self._columns_in_use, self._editor.view_state.label
            request = ReadRequest(hypothesis_class=self._editor.document.hypothesis_class)
            reading = self._read_table(None, file_jobs.read_cells, text, like, label, request=request)
            before = self._editor.document.sample
            document = importing.paste(self._editor.document, reading.sample)
            has_only_pasted = len(document.sample) == len(reading.sample)
            replaces = has_only_pasted and len(before) > 0
            if replaces and before is not FIRST_SAMPLE:
                self._documents.paste_over(document)
            else:
                self._editor.set_document(document, reframe=has_only_pasted)
            self.points_read.emit("Pasted in place of the old points" if replaces else "Pasted", reading)

    @property
    def _columns_in_use(self) -> Sample:
        return self._editor.document.training_sample.subset(slice(0))

    def _open_scene(self, path: Path) -> None:
        file, document, view = self._read_scene(path)
        if not self._documents.may_leave(reloading=path):
            return
        if not is_unchanged(file):  # the user has just saved over it
            file, document, view = self._read_scene(path)
        self._documents.restart(Version.read(document, file))
        self._show_scene(path, view)

    def _show_scene(self, path: Path, saved: object) -> None:
        self._show_opened(path)
        if saved is None:
            return
        try:
            view = Record(SavedView).checked("view", saved)
            if view.locked:
                self._editor.version.work.given_sample = self._editor.document.sample
            self._editor.set_view_state(**view.opened_alone(self._editor.document))
        except Refusal as error:
            text = f"{path.name} is open, but not on the screen that it was saved on: {error}."
            self._documents.dialogs.show_problem("Opened without its view", text)

    def _read_scene(self, path: Path) -> tuple[SceneFile, Document, object]:
        return self._documents.wait(f"Reading {path.name}…", file_jobs.read_scene_file, path)

    def _open_data(self, path: Path, request: ReadRequest) -> None:
        own = self._documents.own
        request = replace(request, hypothesis_class=own.document.hypothesis_class)
        reading = self._read_table(path, file_jobs.read_data_file, path, request=request)
        document = importing.load_file(own.document, reading.sample, path == own.work.data_file)
        with self._editor.one_change():
            if self._documents.import_points(document, path):
                no_rows = reading.sample.subset(np.arange(0))  # a slice would keep the rows in memory
                self._readings[self._editor.version.work] = replace(reading, sample=no_rows)
                self._show_opened(path)
                self.points_read.emit(path.name, reading)

    def _show_opened(self, path: Path) -> None:
        self._editor.set_view_state(workspace="explore")
        self.opened.emit(path)


def _paired(first: Path, second: Path) -> tuple[Path, ReadOptions]:
    if any(is_scene(path) or is_lesson(path) for path in (first, second)):
        raise Refusal(
            "two files open together only as points and their labels; open a scene or a lesson alone"
        )
    points, labels = points_first(first.absolute(), second.absolute())
    return points, ReadOptions(labels_file=labels)
