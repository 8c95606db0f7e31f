"""Damaged tables give a sample or a one-line refusal, and regular blocks read as they do cell by cell."""

import random

import numpy as np
import pytest

from slt_gui.core.refusal import Refusal
from slt_gui.core.sample import Sample
from slt_gui.files.tables import body
from slt_gui.files.tables.choice import suggest
from slt_gui.files.tables.formats import table_from_text
from slt_gui.files.tables.reading import to_sample
from tests.files.tables.test_formats import NAMED, NAMELESS

SCRAPS = [*",;\t|\n\r\"' #%:{}@-+.e019\\²٣é\0", "NA", "inf", "1e999", "9" * 30, "\xa0", "\ud800", "---"]
TEXTS = [*NAMED.values(), *NAMELESS.values()]


def damaged(rng):
    text = rng.choice(TEXTS)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *SCRAPS]) + text[at + rng.choice([0, 0, 1, 3, 30]) :]
    return text


def outcome(text):
    try:
        table = table_from_text(text)
        reading = to_sample(table, suggest(table).columns)
    except Refusal as error:
        assert "\n" not in str(error) and len(str(error)) < 900
        return str(error)
    assert np.array_equal(
        Sample(reading.sample.points, np.ones(len(reading.sample))).points, reading.sample.points
    )
    return reading.sample, reading.notes, table.preview()


def test_damaged_text(monkeypatch):
    rng = random.Random(0)
    texts = TEXTS + [damaged(rng) for _ in range(300)]
    general = [outcome(text) for text in texts]
    assert 0 < sum(isinstance(each, str) for each in general) < len(texts) / 2
    monkeypatch.setattr(body, "_WORTH_LOADING", 0)
    for text, expected in zip(texts, general):
        assert outcome(text) == expected, text


@pytest.mark.parametrize("form", ["{!r}", "{:.6f}", "{:.18e}", "{:.25f}", "{:+.15g}", "{:.16g}"])
def test_a_large_file_has_the_values_that_python_reads(monkeypatch, form):
    rng = np.random.default_rng(1)
    values = rng.normal(size=(8000, 2)) * 10.0 ** rng.integers(-12, 8, size=(8000, 2))
    rows = [[form.format(value) for value in row] for row in values.tolist()]
    text = "a,b,label\n" + "".join(f"{a},{b},{'yes' if a < b else 'no'}\n" for a, b in rows)
    monkeypatch.setattr(body, "_BLOCK", 20_000)
    monkeypatch.setattr(body.Body, "add_rows", None)  # every block is regular
    table = table_from_text(text)
    sample = to_sample(table, suggest(table).columns).sample
    assert sample.points.tolist() == [[float(f"{float(cell):.15g}") for cell in row] for row in rows]
    assert sample.labels.tolist() == [1 if a < b else -1 for a, b in rows]


@pytest.mark.parametrize(("delimiter", "mark"), [(",", "."), (";", ","), (" ", "."), ("\t", ",")])
def test_gaps_and_quoted_words_leave_blocks_regular(monkeypatch, delimiter, mark):
    monkeypatch.setattr(body, "_WORTH_LOADING", 0)
    monkeypatch.setattr(body.Body, "add_rows", None)
    rows = [
        ["1.5", "2", '"CANADA"'],
        ["NA", "?", '"St. Lucia, W.I."'],
        ["3.5", "NA" * (delimiter == " "), "NA"],
    ]
    text = "".join(
        delimiter.join([row[0].replace(".", mark), *row[1:]]) + "\n" for row in [rows[0], *rows] * 2
    )
    expected = [["1.5", "2", "CANADA"], ["", "", "St. Lucia, W.I."], ["3.5", "", ""]]
    assert table_from_text(text).preview()[1:4] == expected


def test_an_irregular_row_costs_only_itself(monkeypatch):
    monkeypatch.setattr(body, "_BLOCK", 100)
    monkeypatch.setattr(body, "_WORTH_LOADING", 0)
    rows = [f'{row}.5,{row % 2},"a\nb"' if row % 50 == 7 else f"{row}.5,{row % 2},c" for row in range(400)]
    table = table_from_text("\n".join(["x,label,remark", *rows[:300], "1,2,3,4", *rows[300:]]))
    assert table.columns[0].numbers.tolist() == [row + 0.5 for row in range(400)]
    assert table.notes == ("1 row left out: not 3 cells, as in '1 2 3 4'",)


def test_a_column_that_names_every_row_keeps_its_words():
    names = [f"p{row % 29_000}" for row in range(30_000)] + ["p7"] * 40_000
    column = table_from_text("".join(f"{name},0.5,1\n" for name in names)).columns[0]
    assert [column.words[code] for code in column.codes] == names
    assert column.holds("p7").sum() == column.holds("P7").sum() == names.count("p7")
