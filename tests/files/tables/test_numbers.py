"""Decimal marks, and digits beyond those that are kept."""

import numpy as np
import pytest

from slt_gui.files.tables.formats import table_from_text
from slt_gui.files.tables.reading import read_data


def test_a_point_that_may_mark_thousands_is_not_guessed(faults):
    with pytest.raises(ValueError, match=r"'1\.150', where the point may mark decimals or thousands"):
        read_data(faults / "thousands.csv", x="Miete")
    points = read_data(faults / "thousands.csv", decimal=",").sample.points
    assert points[:2].tolist() == [[20500, 900], [21500, 1150]]


@pytest.mark.parametrize(
    ("delimiter", "cells", "other", "second"),
    [
        (";", "900 1.150 1.275", "7", None),
        (";", "1.125 1.150 1.275", "7", None),
        (";", "900 1,150 1,275", "7", None),
        (";", "1,125 1,150 1,275", "7", 1.15),
        (";", "900 1.150 1.275", "0,5", 1150),
        (";", "1.125 1.150 1.275", "0.5", 1.15),
        (";", "900 1.150 1.275.000", "7", 1150),
        ("\t", "900 1.150 1.275", "7", None),
        ("\t", "900 1.150 1.275", "0.5", None),
        (" ", "90 1.150 1.275", "7", None),
        ("\t", "1.125 1.150 1.275", "7", 1.15),
        (",", "2 1.125 1.375", "7", 1.125),
        (",", "900 1.150 0.275", "7", 1.15),
        (",", "105 101.125 102.375", "7", 101.125),
        ("\t", "105 101.250 102.375", "7", None),
    ],
)
def test_what_decides_the_mark(delimiter, cells, other, second):
    text = "".join(f"{cell}{delimiter}{other}{delimiter}1\n" for cell in cells.split())
    column = table_from_text(text).columns[0]
    assert (None if column.unread_number else column.numbers[1]) == second


@pytest.mark.parametrize("rows", [300, 40_000])
@pytest.mark.parametrize(("late", "value"), [("1.150", None), ("1.15", 1.15), ("1,15", 1.15)])
def test_the_first_mark_may_come_late(rows, late, value):
    column = table_from_text("900;2;1\n" * rows + f"{late};2;0\n").columns[0]
    assert (None if column.unread_number else column.numbers[-1]) == value


@pytest.mark.parametrize("rows", [4, 15_000])
@pytest.mark.parametrize(
    "form",
    [
        "17000000000{:05}",
        "17000000000000{:05}",
        "1700000000.0{:05}",
        "1700000000.0000{:05}",
        "1.0000000000{:05}",
    ],
)
def test_values_that_differ_are_never_merged_in_silence(write, form, rows):
    path = write("t,label\n" + "".join(f"{form.format(row)},{row % 2}\n" for row in range(rows)))
    try:
        said = read_data(path).notes[0]
    except ValueError as error:
        said = str(error)
    assert "differ in t only beyond 15 significant digits" in said


def test_long_times_are_refused_only_where_they_merge_and_are_used(faults, write):
    with pytest.raises(ValueError, match=r"rows 1 and 2 differ in t .* such as 1700000000000000"):
        read_data(faults / "microseconds.csv")
    apart = write("t,label\n1700000000000001,0\n1700000000000001,0\n1700000000000501,1\n")
    assert read_data(apart).sample.points.ravel().tolist() == [1.7e15, 1.7e15, 1.7e15 + 500]
    unused = write("t,v,label\n1700000000000001,1.5,0\n1700000000000002,2.5,1\n")
    assert read_data(unused, x="v").notes == ()


@pytest.mark.parametrize("times", [10**18 + np.arange(4), 1.7e15 + np.arange(4), 1.7e9 + np.arange(4) * 1e-6])
def test_arrays_are_not_merged(tmp_path, times):
    np.savez(tmp_path / "a.npz", X=times, y=[0, 0, 1, 1])
    with pytest.raises(ValueError, match="beyond 15 significant digits"):
        read_data(tmp_path / "a.npz")


def test_a_workbook_is_not_merged(tmp_path):
    from tests.files.tables.test_workbook import save

    rows = [["t", "label"], *([1700000000000001 + row, row // 2] for row in range(4))]
    with pytest.raises(ValueError, match="beyond 15 significant digits"):
        read_data(save(tmp_path / "a.xlsx", data=rows))


@pytest.mark.parametrize("rows", [50, 6000])
def test_full_precision_doubles_open(tmp_path, rows):
    points = np.random.default_rng(0).normal(size=(rows, 2)) * [1, 1e12]
    points[-1] = points[0]
    np.savetxt(tmp_path / "a.txt", np.c_[points, np.arange(rows) % 2])
    reading = read_data(tmp_path / "a.txt")
    assert reading.notes == () and np.allclose(reading.sample.points, points, rtol=1e-14, atol=0)


def test_round_off_merges_with_a_note(tmp_path):
    np.savetxt(tmp_path / "a.txt", [[0.3, 0], [0.1 + 0.2, 1], [0.7, 1]])
    reading = read_data(tmp_path / "a.txt")
    assert reading.sample.points.ravel().tolist() == [0.3, 0.3, 0.7]
    assert "count as equal" in reading.notes[0]
