"""The rows below a header, gathered into columns.

Text is read in blocks. numpy's parser takes a block of plain rows; any other block is split by the csv
module and read cell by cell, which gives the same values, several times more slowly.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from slt_gui.core.certainty import counted
from slt_gui.files.tables.layout import Layout, Row
from slt_gui.files.tables.table import Column, ColumnBuilder, DataTable, listed

_BLOCK = 1 << 18  # characters; small enough to stay in the processor's cache
_SWAP_MARKS = str.maketrans(",.", ".,")
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average|median|count|std|sd|min|max):?", re.I)
_ALIGNED_CELL = re.compile(r'"([^"]*)"|(#\s.*)|(\S+)')


@dataclass(frozen=True)
class Dialect:
    delimiter: str | None  # None: runs of blanks
    quote: str = '"'
    escape: str | None = None

    def rows(self, lines: Iterable[str]) -> Iterator[tuple[int, Row]]:
        """Yield each row with the number of lines read so far."""
        if self.delimiter is None:
            yield from enumerate(map(_split_at_blanks, lines), 1)
            return
        reader = csv.reader(
            (line + "\n" for line in lines),
            delimiter=self.delimiter,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
        )
        try:
            yield from ((reader.line_num, row) for row in reader)
        except csv.Error:
            raise ValueError(
                "a cell is far too long for a table; look for a quote that is never closed"
            ) from None


def _split_at_blanks(line: str) -> Row:
    if line.lstrip().startswith("#") or ('"' not in line and "#" not in line):
        return line.split()
    return [quoted or bare for quoted, comment, bare in _ALIGNED_CELL.findall(line) if not comment]


class Body:
    """Takes rows or text, and gives the table."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._builders = [ColumnBuilder(mark) for mark in layout.marks]
        self._misfits: list[str] = []
        self._notes = list(layout.notes)

    def add_rows(self, rows: Iterable[Row], aligned: bool = False) -> None:
        """Add rows. A short one is padded, unless blanks aligned it: then no one knows which cell it lacks."""
        width, kept = len(self._builders), []
        for row in filter(self._layout.is_data, rows):
            if len(row) == width:
                kept.append(row)
            elif aligned or "".join(row[width:]).strip():
                self._misfits.append(" ".join(" ".join(row[:20]).split()))
            else:
                kept.append((row + [""] * width)[:width])
        for builder, texts in zip(self._builders, zip(*kept)):
            builder.add_cells(texts)

    def add_text(self, text: str, dialect: Dialect, start: int = 0) -> None:
        for block in _blocks(text, start, dialect.quote):
            if not (self._add_plain(block, dialect) or self._add_plain_with_gaps(block, dialect)):
                rows = [row for _, row in dialect.rows(block.removesuffix("\n").split("\n"))]
                self._check_quotes(rows, dialect)
                self.add_rows(rows, aligned=dialect.delimiter is None)

    def _add_plain(self, block: str, dialect: Dialect) -> bool:
        """Add a block whose rows are all whole, with a plain number wherever one belongs, or return False."""
        layout = self._layout
        marks = {mark == "," for mark, numeric in zip(layout.marks, layout.numeric) if numeric}
        swap = marks == {True}
        if len(marks) != 1 or (swap and dialect.delimiter == ",") or block.isspace():
            return False
        if dialect.escape and dialect.escape in block:
            return False
        if dialect.quote in block and dialect.delimiter and f" {dialect.quote}" in block:
            return False  # numpy does not see a quote after a space
        lines = (block.translate(_SWAP_MARKS) if swap else block).removesuffix("\n").split("\n")
        places = {column: _numbering() for column, numeric in enumerate(layout.numeric) if not numeric}
        try:
            values = np.loadtxt(
                lines,
                delimiter=dialect.delimiter,
                quotechar=dialect.quote,
                comments=None,
                converters={column: numbering.__getitem__ for column, numbering in places.items()},
                ndmin=2,
            )
        except ValueError:
            return False
        joined_lines = dialect.quote in block and len(values) != len(lines) - lines.count("")
        if values.shape[1] != len(self._builders) or joined_lines:
            return False
        for column, builder in enumerate(self._builders):
            if column in places:
                words = [word.translate(_SWAP_MARKS) for word in places[column]] if swap else places[column]
                builder.add_coded(words, values[:, column].astype(np.intp))
            else:
                builder.add_numbers(values[:, column])
        return True

    def _add_plain_with_gaps(self, block: str, dialect: Dialect) -> bool:
        """Try again with the usual marks of a missing value spelled as numpy knows them."""
        if dialect.delimiter is None:
            return False
        delimiter, quote = re.escape(dialect.delimiter), dialect.quote
        if quote in block and dialect.delimiter in "".join(block.split(quote)[1::2]):
            return False
        block = re.sub(rf"{delimiter}(?:NA|\?|)(?=[{delimiter}\n])", f"{dialect.delimiter}nan", block)
        block = re.sub(rf"\n(?:NA|\?|)(?={delimiter})", "\nnan", "\n" + block)
        return self._add_plain(block, dialect)

    def _check_quotes(self, rows: list[Row], dialect: Dialect) -> None:
        """A stray quote swallows the rows after it, which must not pass unseen."""
        delimiter = dialect.delimiter or " "
        for row in rows:
            for cell in row if "\n" in "".join(row) else ():
                opening = listed([repr(cell.split("\n")[0])])
                if row is rows[-1] and cell is row[-1] and cell.endswith("\n"):
                    raise ValueError(f"the quote before {opening} is never closed; close or remove it")
                if "\n" in cell and cell.count(delimiter) >= len(self._builders) - 1 and len(self._notes) < 5:
                    lines = cell.count("\n") + 1
                    self._notes.append(f"quotes join {lines:,} lines into one cell, from {opening}")

    def table(self) -> DataTable:
        layout, notes = self._layout, self._notes
        columns = [
            builder.build(name, role)
            for builder, name, role in zip(self._builders, layout.names, layout.roles)
        ]
        if self._misfits:
            problem = f"not {len(columns)} cells, as in {listed([repr(self._misfits[0])])}"
            if len(self._misfits) > len(columns[0].numbers):
                raise ValueError(f"most rows have {problem}; give every row the same columns")
            notes = [*notes, f"{counted(len(self._misfits), 'row')} left out: {problem}"]
        while summary := _summary_name(columns):
            notes = [*notes, f"1 row left out: {summary!r} sums up the others"]
            columns = [column.subset(slice(-1)) for column in columns]
        return DataTable.of(columns, notes)


def _summary_name(columns: list[Column]) -> str | None:
    """Return the word that heads a last row of totals, where there is such a row."""
    if len(columns[0].numbers) < 3:
        return None
    first = next((column for column in columns if column.text(-1)), None)
    if first is None or not _SUMMARY.fullmatch(first.text(-1)):
        return None
    return first.text(-1) if np.count_nonzero(first.codes == first.codes[-1]) == 1 else None


def _numbering() -> defaultdict[str, int]:
    """Return a dictionary that gives each new key the next number."""
    numbering = defaultdict[str, int]()
    numbering.default_factory = numbering.__len__
    return numbering


def _blocks(text: str, start: int, quote: str) -> Iterator[str]:
    """Cut text that ends in a newline at line ends outside quotes."""
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        is_open = text.find(quote, start, end) >= 0 and text.count(quote, start, end) % 2 == 1
        while is_open and end < min(len(text), start + 2 * _BLOCK):
            line_start, end = end, text.index("\n", end) + 1
            is_open = text.count(quote, line_start, end) % 2 == 0
        yield text[start:end]
        start = end
