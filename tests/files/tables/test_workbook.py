import random
import zipfile

import pytest

from slt_gui.files.tables.formats import read_table
from slt_gui.files.tables.reading import read_data

openpyxl = pytest.importorskip("openpyxl")


def save(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


ROWS = [["My study"], [], ["größe", "mass", "ok"], [1.234, "2,5", True], [2, 3.125, False], [None, 1, True]]


def test_a_workbook_with_a_title_and_numbers_stored_as_text(tmp_path):
    path = save(tmp_path / "a.xlsx", about=[["read me"]], small=[[0.5, 1]], data=ROWS)
    reading = read_data(path, label="ok")
    assert reading.sample.points.tolist() == [[1.234, 2.5], [2, 3.125]]
    assert (reading.sample.labels.tolist(), reading.sample.axis_names) == ([1, -1], ("größe", "mass"))
    assert reading.notes == (
        "read the longest sheet, data, and not small",
        "1 row left out: no value for größe",
    )
    assert len(read_table(path, sheet="small")) == 1
    with pytest.raises(ValueError, match="choose from Sheet, about, small, data"):
        read_table(path, sheet="other")


def test_a_cell_far_from_the_rest_is_refused_before_memory_is_taken(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ1000000"] = 1
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="limit is 25,000,000"):
        read_table(tmp_path / "a.xlsx")


def test_a_workbook_is_measured_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr("slt_gui.files.tables.limits.MOST_BYTES", 10**6)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(2 * 10**6))
    with pytest.raises(ValueError, match="unpacked, the workbook is larger than the limit"):
        read_table(tmp_path / "a.xlsx")


def test_a_damaged_workbook_is_read_or_refused(tmp_path):
    path, rng, refused = save(tmp_path / "a.xlsx", data=ROWS), random.Random(0), 0
    whole = path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}

    def damaged(data):
        at = rng.randrange(len(data))
        return data[:at] + bytes([rng.choice(b'09AZ<>"/ \xff')]) + data[at + 1 :]

    for trial in range(100):
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, damaged(content) if "sheet2" in name else content)
        if trial % 2:
            path.write_bytes(damaged(whole))
        try:
            assert len(read_table(path)) <= len(ROWS)
        except ValueError:
            refused += 1
    assert 0 < refused < 100


def test_the_decimal_mark_reads_numbers_stored_as_text(tmp_path):
    path = save(tmp_path / "a.xlsx", data=[["x", "y", "label"], ["1,234", 1.234, 1], ["2,500", 3, 0]])
    assert read_data(path, decimal=",").sample.points.tolist() == [[1.234, 1.234], [2.5, 3]]
    assert read_data(path, decimal=".").sample.points.tolist() == [[1234, 1.234], [2500, 3]]


def test_labels_in_a_second_workbook(tmp_path):
    points = save(tmp_path / "x.xlsx", data=[["a", "b"], [1.5, 2], [3, 4]])
    sample = read_data(points, labels_file=save(tmp_path / "y.xlsx", data=[["sick"], [1], [0]])).sample
    assert (sample.outcome_name, sample.labels.tolist()) == ("sick", [1, -1])
