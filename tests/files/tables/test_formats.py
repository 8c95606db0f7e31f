"""One small table, as people and programs save it."""

import subprocess
import sys

import pytest

from slt_gui.files.tables.builder import ColumnBuilder
from slt_gui.files.tables.choice import suggest
from slt_gui.files.tables.formats import read_table, table_from_text
from slt_gui.files.tables.reading import read_data, read_sample, to_sample

POINTS = [[1.5, 3750], [-2.25, 4100], [0.125, 980], [12.5, 12500]]
LABELS = [1, -1, 1, -1]
ROWS = "1.5,3750,1\n-2.25,4100,0\n0.125,980,1\n12.5,12500,0\n"
HEADER = "length,mass,label\n"
PLAIN = HEADER + ROWS
GERMAN = PLAIN.replace(",", ";").replace(".", ",")


def each_row(form, rows=ROWS):
    return "".join(form.format(*row.split(","), n=n) + "\n" for n, row in enumerate(rows.split(), 1))


NAMED = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "blanks": PLAIN.replace(",", "   "),
    "aligned by tabs": "length\tmass\tlabel\n" + each_row("{}\t\t{}\t{}"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "doubled cr": PLAIN.replace("\n", "\r\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.strip(),
    "semicolons and decimal commas": GERMAN,
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "blanks and decimal commas": GERMAN.replace(";", " "),
    "quoted decimal commas": each_row('"{}","{}",{}', PLAIN).replace(".", ","),
    "thousands with points": GERMAN.replace("3750", "3.750").replace("12500", "12.500"),
    "thousands with commas": PLAIN.replace("3750", '"3,750"').replace("12500", '"12,500.00"'),
    "thousands with spaces": GERMAN.replace("3750", "3\xa0750").replace("12500", "12 500"),
    "dressed numbers": PLAIN.replace("-2.25", "−2.25").replace("0.125", "12.5%").replace("980", "$980"),
    "units in cells": HEADER + each_row("{} mm,{}g,{}"),
    "colours": PLAIN.replace("length", "\x1b[32mlength\x1b[0m").replace("980", "\x1b[1m980\x1b[0m"),
    "accountants": PLAIN.replace("-2.25", "(2.25)").replace("1.5", "１．５").replace("980", "9.8D+02"),
    "sep line": "sep=;\n" + GERMAN,
    "titles": "My study,,\nYear,2024,\n,,\n" + PLAIN,
    "title in blanks": "Table 1 of my study\n\n" + PLAIN.replace(",", " "),
    "two header rows": "size,,result\n" + PLAIN,
    "blank rows": "\n\n" + PLAIN.replace("\n", "\n,,\n\n"),
    "blank columns": each_row(",{},,{},{},", PLAIN),
    "trailing delimiter": HEADER + each_row("{},{},{},"),
    "quoted": each_row('"{}", "{}", "{}"', PLAIN),
    "remarks": "length,mass,label,remark\n" + each_row('{},{},{},"no. {n},\nsaid ""he"""'),
    "write.csv": '"","length","mass","label"\n' + each_row('"{n}",{},{},{}'),
    "write.table": '"length" "mass" "label"\n' + each_row('"{n}" {} {} {}'),
    "ids": "ID," + HEADER + each_row("{n}7,{},{},{}"),
    "savetxt": "# made by a script\n# length mass label\n" + ROWS.replace(",", " ") + "# end\n",
    "comment among rows": PLAIN.replace("0.125", "#9,9,1\n0.125"),
    "joined files": PLAIN.replace("0.125", HEADER + "0.125"),
    "totals": PLAIN + "Total,21330,2\n",
    "markdown": "| length | mass | label |\n|---|---|---|\n" + each_row("| {} | {} | {} |"),
    "label first": each_row("{2},{0},{1}", PLAIN),
    "orange": (HEADER + "c,c,d\n,,class\n" + ROWS).replace(",", "\t"),
    "arff": "% a\n@RELATION r\n@attribute 'length' real\n@attribute mass numeric\n@attribute c {0,1}\n"
    "@data\n% b\n" + ROWS,
    "sparse arff": "@relation r\n@attribute length real\n@attribute mass real\n@attribute c {0,1}\n@data\n"
    + each_row("{{0 {}, 1 {}, 2 {}}}").replace(", 2 0", ""),
}
NAMELESS = {
    "commas": ROWS,
    "title": "Table 1\n" + ROWS.replace(",", " "),
    "decimal commas": ROWS.replace(",", ";").replace(".", ","),
    "label first": each_row("{2} {0} {1}"),
    "libsvm": each_row("{2} qid:3 1:{0} 2:{1} # remark"),
    "data frame": "0,1,2\n" + ROWS,
}


def read_text(text, **choices):
    table = table_from_text(text)
    suggestion = suggest(table, **choices)
    assert suggestion.question is None, suggestion.question
    return to_sample(table, suggestion.columns)


@pytest.mark.parametrize("habit", NAMED)
def test_a_table_with_a_header(habit):
    sample = read_text(NAMED[habit]).sample
    assert (sample.points.tolist(), sample.labels.tolist()) == (POINTS, LABELS)
    assert sample.axis_names == ("length", "mass")


@pytest.mark.parametrize("habit", NAMELESS)
def test_a_table_without_names(habit):
    sample = read_text(NAMELESS[habit]).sample
    assert (sample.points.tolist(), sample.labels.tolist()) == (POINTS, LABELS)


@pytest.mark.parametrize("name", ["Größe (µm)", "durée", "año", "cost €", "T °C", "x²"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(tmp_path, encoding, name):
    path = tmp_path / "data.csv"
    path.write_bytes(GERMAN.replace("length", name).encode(encoding))
    reading = read_data(path)
    assert (reading.sample.axis_names, reading.sample.points.tolist()) == ((name, "mass"), POINTS)
    assert any("not Unicode" in note for note in reading.notes) == (encoding == "cp1252")


@pytest.mark.parametrize("name", ["Größe", "durée", "año"])
def test_one_accent_above_many_rows_of_numbers(tmp_path, name):
    (tmp_path / "a.csv").write_bytes((PLAIN.replace("length", name) + ROWS * 500).encode("cp1252"))
    assert read_data(tmp_path / "a.csv").sample.axis_names == (name, "mass")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ("длина", "масса")),
        ("cp932", ("長さ", "重さ")),
        ("gb18030", ("长度", "质量")),
        ("cp1252", ("é", "m")),
        ("cp1250", ("výška", "šířka")),
        ("cp1250", ("długość", "szerokość")),
        ("cp1254", ("ağırlık", "genişlik")),
        ("cp1253", ("μήκος", "πλάτος")),
        ("cp949", ("길이", "무게")),
        ("mac-roman", ("Größe", "Länge")),
    ],
)
def test_other_code_pages(tmp_path, encoding, names):
    (tmp_path / "a.csv").write_bytes(PLAIN.replace("length,mass", ",".join(names)).encode(encoding))
    assert read_data(tmp_path / "a.csv").sample.axis_names == names


def test_a_code_page_is_named_and_can_be_overruled(faults):
    reading = read_data(faults / "czech.csv", positive="žena")
    assert reading.sample.axis_names == ("výška", "šířka") and "Windows-1250" in reading.notes[0]
    assert read_sample(faults / "czech.csv", positive="žena", encoding="cp1252").axis_names[1] == "šíøka"
    for encoding, cause in (("utf-8", "not in utf-8"), ("czech", "no encoding"), ("zip", "no encoding")):
        with pytest.raises(ValueError, match=cause):
            read_data(faults / "czech.csv", encoding=encoding)


def test_unicode_may_show_only_at_the_end(write):
    path = write("x,label\n" + "1.5,male\n" * 40_000 + "2.5,žena\n")
    assert read_table(path).columns[1].words == ("male", "žena")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("bill length  body mass  label\n" + ROWS.replace(",", " "), ("bill length", "body mass")),
        ("% fat,mass,label\n" + ROWS, ("% fat", "mass")),
        ("# of visits,\x1bmass\u200b,label\n" + ROWS, ("# of visits", "mass")),
    ],
)
def test_awkward_names(text, names):
    assert read_text(text).sample.axis_names == names


def test_units_join_the_names():
    assert read_text(HEADER + "mm,[g],\n" + ROWS).sample.axis_names == ("length (mm)", "mass (g)")


def test_mixed_units_and_a_few_doses_stay_words():
    table = table_from_text("x,size,dose\n1,5 cm,5 mg\n2,20 mm,9 mg\n3,7 cm,5 mg\n4,8 cm,9 mg\n")
    assert [column.is_numeric for column in table.columns] == [True, False, False]


def test_libsvm_leaves_zeros_out():
    assert read_text("-1\n+1 2:0.5\n-1 1:2\n").sample.points.tolist() == [[0, 0], [0, 0.5], [2, 0]]


def test_a_comma_that_may_be_either_mark_is_not_guessed():
    text = "x\ty\tlabel\n1,234\t5\t1\n2,500\t6\t0\n3,125\t7\t1\n"
    with pytest.raises(ValueError, match="'1,234', where the comma may mark decimals or thousands"):
        read_text(text)
    assert table_from_text(text, decimal=",").columns[0].numbers[0] == 1.234
    assert table_from_text(text, decimal=".").columns[0].numbers[0] == 1234


@pytest.mark.parametrize(
    ("row", "note"),
    [
        ("NA,1,1", "no value for length"),
        ("1,2,", "no value for label"),
        ("1,2", "no value for label"),
        ("1_000,1,1", "no number for length, such as '1_000' in row"),
        ("#DIV/0!,1,1", "no number for length"),
        ("1,inf,1", "mass is beyond ±1e+50"),
        ("1,5,7,1", "not 3 cells, as in '1 5 7 1'"),
    ],
)
@pytest.mark.parametrize("form", ["{header}{row}\n{rows}", "{header}{rows}{row}\n"])
def test_rows_left_out_are_counted_and_explained(row, note, form):
    reading = read_text(form.format(header=HEADER, rows=ROWS, row=row))
    assert reading.sample.points.tolist() == POINTS
    assert len(reading.notes) == 1
    assert reading.notes[0].startswith(f"1 row left out: {note}")


@pytest.mark.parametrize("row", ["NA,1,1", "abc,1,1", "1,2", "1,5,7,1"])
def test_a_faulty_first_row_is_no_header(row):
    reading = read_text(f"{row}\n{ROWS}")
    assert (reading.sample.points.tolist(), reading.sample.axis_names) == (POINTS, ("x", "y"))
    assert reading.notes[0].startswith("1 row left out")


def test_the_api_warns_of_rows_left_out(tmp_path):
    (tmp_path / "a.csv").write_text(PLAIN + "NA,1,1\n")
    with pytest.warns(UserWarning, match="1 row left out: no value for length"):
        assert len(read_sample(tmp_path / "a.csv")) == 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (HEADER.encode(), "no table"),
        (b"Dear reader,\nthis is a letter.\n", "no table"),
        (b"1\n2\n3\n", "no table"),
        (b'{"points": [[1, 2], [3, 4]]}', "JSON"),
        (b"%PDF-1.4\n1 0 obj", "PDF"),
        (b"\x1f\x8b\x08\x00", "compressed"),
        (bytes(range(256)) * 9, "not a table"),
        (PLAIN.replace("4100", '"4100').encode(), "never closed"),
        (b"x,y,label\n1,5,1,1\n2,5,0,0\n", "semicolons if the numbers have decimal commas"),
        (b"@relation r\n@attribute x real\n", "@data"),
        (b"1 1:0.5 2:1\n-1 1:x\n", "line 2 has '1:x'"),
        (b"1 1:0.5 999999999:1\n", "limit is 2,000"),
        (b"1," * 60_000, "a line has more than"),
        (b"1,1\n" * 5_100_000, "limit is 5,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(ValueError, match=rf"^a\.csv: .*{cause}"):
        read_data(tmp_path / "a.csv")


def test_a_huge_or_missing_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(251 * 10**6)
    with pytest.raises(ValueError, match="limit of 250 MB"):
        read_table(tmp_path / "huge.csv")
    with pytest.raises(ValueError, match=r"cannot read .*absent\.csv"):
        read_table(tmp_path / "absent.csv")


def test_a_small_file_imports_nothing_heavy(tmp_path):
    (tmp_path / "a.csv").write_text(PLAIN)
    code = "import sys, slt_gui; slt_gui.read_sample(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path / "a.csv"], text=True).split()
    assert not {"llvmlite", "scipy", "pandas", "PySide6", "python_calamine"} & set(loaded)


@pytest.mark.parametrize(
    "odd", ["Ann", "ann ", "a  b", "NA", "inf", "Infinity", "7", "", "'=a", "é", "a\nb", "a\tb"]
)
def test_plain_words_are_read_at_once_as_they_are_one_by_one(odd):
    def column(texts):
        builder = ColumnBuilder(".", len(texts) + 1)
        builder.add_cells(["BOB"])
        builder.add_cells(texts)
        return builder.build("name")

    names = ["ann", "Bob", odd, "c d"]
    at_once, one_by_one = column(names), column([*names, "0"])
    assert at_once.words == one_by_one.words
    assert [at_once.text(row) for row in range(5)] == [one_by_one.text(row) for row in range(5)]
