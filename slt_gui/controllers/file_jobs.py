"""The functions that workers run to read and write the user's files. They import no Qt."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from slt_gui.controllers.queries import uncached
from slt_gui.core.capacity.listing import labelings
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.refusal import Refusal, prefixing_refusals
from slt_gui.core.sample import Sample
from slt_gui.files.csv_export import labelings_csv, points_csv, save_csv
from slt_gui.files.fingerprints import fingerprint
from slt_gui.files.scenes import read_scene_and_view
from slt_gui.files.tables.choice import Columns, Suggestion, suggest, suggest_like
from slt_gui.files.tables.formats import read_sheets
from slt_gui.files.tables.pairing import paired_files
from slt_gui.files.tables.pasted import table_from_clipboard
from slt_gui.files.tables.reading import Reading, as_test_data, to_sample
from slt_gui.files.tables.table import DataTable, ReadOptions
from slt_gui.model.document import Document
from slt_gui.model.work import SceneFile


@dataclass(frozen=True, eq=False)
class ReadRequest:
    """What the window knows before a table is read."""

    like: Sample | None = None  # its columns and positive class are taken, if the table has them
    hypothesis_class: HypothesisClass | None = None  # more columns than it reads are asked about
    always_asks: bool = False  # show the columns dialog even if nothing is in doubt
    options: ReadOptions | None = None  # None until the user has chosen some


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table to choose columns from, starting at the suggested ones."""

    name: str
    table: DataTable
    suggestion: Suggestion


@dataclass(frozen=True, eq=False)
class ReadResult:
    """A file as read. Without a `reading`, the user must answer `question` by choosing from `sheets`."""

    reading: Reading | None = None
    sheets: tuple[Sheet, ...] = ()
    question: str = ""
    ambiguous_number: str = ""  # such as 1,234, where the file does not show what the comma means
    options: ReadOptions = ReadOptions()  # as it was read


@uncached
def read_scene_file(path: Path) -> tuple[SceneFile, Document, object]:
    file = SceneFile(path, fingerprint(path))  # taken first, so that a change during the read shows later
    try:
        return file, *read_scene_and_view(path)
    except OSError as error:
        raise Refusal(f"cannot read {path}: {error.strerror}") from None


@uncached
def read_data_file(path: Path, request: ReadRequest = ReadRequest()) -> ReadResult:
    """Read a data file. If a matching file of labels lies beside it, ask whether to use that."""
    pair = paired_files(path) if request.options is None else None
    if pair and pair[0] == path:
        with suppress(Refusal):
            paired = replace(request, always_asks=True, options=ReadOptions(labels_file=pair[1]))
            return replace(read_data_file(path, paired), question=f"take the labels from {pair[1].name}?")
    try:
        sheets = read_sheets(path, request.options or ReadOptions())
    except Refusal as error:
        hint = f"; if these are the labels of {pair[0].name}, open that" if pair and pair[1] == path else ""
        raise Refusal(f"{error}{hint}") from None
    with prefixing_refusals(path.name):
        return _reading_or_question(sheets, request)


@uncached
def read_cells(text: str, like: Sample, label: int, request: ReadRequest) -> ReadResult:
    """Read pasted text. Bare pairs of numbers become points with the given label."""
    with prefixing_refusals("the clipboard holds no points"):
        table = table_from_clipboard(text, like, label, request.options.decimal if request.options else None)
        return _reading_or_question({"": table}, replace(request, like=like))


@uncached
def read_test_file(path: Path, training: Reading, request: ReadRequest) -> ReadResult:
    options = request.options or replace(training.options, labels_file=None)
    if training.options.labels_file and request.options is None and (pair := paired_files(path)):
        path, options = pair[0], replace(options, labels_file=pair[1])
    sheets = read_sheets(path, options)
    # Of several sheets, the likeliest may well be the training sheet.
    if len(sheets) > 1 or request.always_asks or (training.options.labels_file and not options.labels_file):
        return _reading_or_question(sheets, ReadRequest(training.sample, always_asks=True))
    (table,) = sheets.values()
    return _ambiguity(sheets) or ReadResult(as_test_data(table, training, path.name))


@uncached
def read_columns(table: DataTable, columns: Columns) -> Reading:
    return to_sample(table, columns)


@uncached
def points_as_cells(sample: Sample) -> str:
    return points_csv(sample, "\t")


def save_labelings(path: Path, hypothesis_class: HypothesisClass, points: Sample) -> None:
    save_csv(path, labelings_csv(labelings(hypothesis_class, points), len(points)))


def _ambiguity(sheets: dict[str, DataTable]) -> ReadResult | None:
    for table in sheets.values():
        for column in table.columns:
            if column.unread_number:
                return ReadResult(ambiguous_number=column.unread_number, options=table.options)
    return None


def _reading_or_question(sheets: dict[str, DataTable], request: ReadRequest) -> ReadResult:
    if ambiguity := _ambiguity(sheets):
        return ambiguity
    first, *others = usable = _usable_sheets(sheets, request.like)
    question = "which sheet holds the points?" if others else first.suggestion.question
    if not question and _leaves_columns_unread(request.hypothesis_class, first.suggestion):
        question = f"which of the {first.suggestion.candidates:,} columns of numbers are the coordinates?"
    if not question and not request.always_asks:
        return ReadResult(to_sample(first.table, first.suggestion.columns).noting(*first.suggestion.notes))
    for column in (column for sheet in usable for column in sheet.table.columns):
        # Fill these cached properties here, so that the window need not compute them.
        _ = column.classes, column.is_numeric, column.filled, column.has_gaps
    return ReadResult(None, tuple(usable), question or "", options=first.table.options)


def _leaves_columns_unread(hypothesis_class: HypothesisClass | None, suggestion: Suggestion) -> bool:
    if hypothesis_class is None:
        return False
    if suggestion.columns.target is not None:
        return suggestion.candidates > 1
    try:
        read = hypothesis_class.for_columns(len(suggestion.columns.coordinates)).coordinates
    except Refusal:  # there are more than it can read
        return True
    return suggestion.candidates > read


def _usable_sheets(sheets: dict[str, DataTable], like: Sample | None) -> list[Sheet]:
    """Return the sheets that could give points, the likeliest first."""
    usable, refusals = [], []
    for sheet, table in sheets.items():
        try:
            usable.append(Sheet(sheet, table, suggest(table) if like is None else suggest_like(table, like)))
        except Refusal as refusal:
            refusals.append(refusal)
    if not usable:
        raise refusals[0]
    return usable
