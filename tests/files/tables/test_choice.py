import pickle

import pytest

import slt_gui as slt
from slt_gui.files.tables.choice import AmbiguousTable, Columns
from slt_gui.files.tables.reading import read_data, read_test_data, to_sample

ANIMALS = """kind,site,a,b,c
cat,N,1.5,2,7
dog,S,2.5,3,8
hen,N,3.5,4,9
Cat,S,4.5,5,1
dog,N,5.5,6,2
hen,S,6,7,3
"""


@pytest.mark.parametrize(
    "labels",
    ["+1 -1 1.0", "1 0 1", "2 1 2", "1 −1 1", "TRUE False true", "Yes NO yes", "+ - +", "spam non-spam Spam"],
)
@pytest.mark.parametrize("form", ["{x},{y},{label}\n", "{label},{x},{y}\n"])
def test_labels_that_say_which_is_positive(write, labels, form):
    text = "".join(form.format(x=at + 0.5, y=at * 3, label=label) for at, label in enumerate(labels.split()))
    sample = read_data(write(text)).sample
    assert sample.labels.tolist() == [1, -1, 1]
    assert sample.points.tolist() == [[0.5, 0], [1.5, 3], [2.5, 6]]


@pytest.mark.parametrize(("name", "label"), [("1", 1), ("-1", -1), ("0", -1), ("no", -1), ("true", 1)])
def test_a_single_class_keeps_its_sign(write, name, label):
    assert read_data(write(f"0.5,2,{name}\n0.7,3,{name}\n")).sample.labels.tolist() == [label, label]


def test_xor_has_its_label_last(write):
    assert read_data(write("0 0 0\n0 1 1\n1 0 1\n1 1 0\n")).sample.labels.tolist() == [-1, 1, 1, -1]


def test_an_ambiguous_file_names_its_choices_and_carries_a_guess(write):
    with pytest.raises(AmbiguousTable, match=r"label\? Choose from kind \(3 classes\), site \(2 classes\)"):
        read_data(write(ANIMALS))
    with pytest.raises(AmbiguousTable, match=r"positive\? Choose from cat \(2\), dog \(2\), hen") as caught:
        read_data(write(ANIMALS), label="KIND")
    error = pickle.loads(pickle.dumps(caught.value))
    assert len(to_sample(error.table, error.columns).sample) == 6
    assert error.table.preview(1) == [["cat", "N", "1.5", "2", "7"]]


def test_columns_by_name_or_number(write):
    reading = read_data(write(ANIMALS), x="c", y=3, positive="CAT", negative="hen")
    assert reading.columns == Columns(("c", "a"), "kind", "cat", "hen")
    assert reading.sample.points.tolist() == [[7, 1.5], [9, 3.5], [1, 4.5], [3, 6]]
    assert reading.sample.label_names == ("hen", "cat")
    assert reading.notes == ("2 rows left out: kind is neither cat nor hen",)
    assert read_data(write(ANIMALS), columns="5,a,b", positive="N").sample.axis_names == ("c", "a", "b")
    assert read_data(write(ANIMALS), x="b", positive="N").sample.points.shape == (6, 1)


def test_regression_is_never_guessed_from_values(write):
    path = write("t,v\n1,0.5\n2,0.7\n3,1.1\n")
    with pytest.raises(AmbiguousTable, match="target for regression"):
        read_data(path)
    assert read_data(path, target="v").sample.targets.tolist() == [0.5, 0.7, 1.1]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"x": "z"}, "no column 'z'; choose from kind, site, a, b, c"),
        ({"label": 0}, "a number from 1 to 5"),
        ({"label": "kind", "positive": "cow"}, "no row has 'cow' for kind; choose from cat, dog, hen"),
        ({"x": "site", "positive": "cat"}, "site holds words"),
        ({"x": "a", "target": "a"}, "cannot be both"),
        ({"positive": "cat", "negative": "cat"}, "cannot be both"),
        ({"label": "kind", "target": "a"}, "not both"),
        ({"x": "a", "columns": ["b"]}, "not both"),
    ],
)
def test_a_bad_choice_says_what_to_change(write, choices, cause):
    with pytest.raises(ValueError, match=cause):
        read_data(write(ANIMALS), **choices)


@pytest.mark.parametrize("name", ["id-column.csv", "id-column.data"])
def test_identifiers_and_gaps_leave_the_measurements(faults, name):
    reading = read_data(faults / name)
    assert reading.sample.points.shape == (10, 2)
    assert slt.erm(slt.hypothesis_class("halfplanes"), reading.sample).errors == 0
    assert ("not used as coordinates, for their gaps: column 4" in reading.notes) == ("data" in name)


def test_what_is_chosen_is_a_coordinate(faults):
    assert read_data(faults / "id-column.data", columns=[1, 2, 4]).sample.points.shape == (8, 3)


IDENTIFIERS = (
    "ID_Number,row.names,PassengerId,patientID,userid,Id.,id1,S.No,Sample code number,Unnamed: 0,CASE_NO"
)
MEASUREMENTS = "acid,width,refractive index,number of rooms,Mach number,humidity,NO2,idle time,rows per plot"


@pytest.mark.parametrize("name", [*IDENTIFIERS.split(","), *MEASUREMENTS.split(",")])
def test_a_name_tells_an_identifier(write, name):
    names = read_data(write(f"{name},a,label\n7,0.5,1\n3,0.7,0\n")).sample.axis_names
    assert names == (("a",) if name in IDENTIFIERS.split(",") else (name, "a"))


@pytest.mark.parametrize("name", ["ID (mm)", "NO", "index", "number"])
def test_fractions_under_a_doubtful_name_are_measurements(write, name):
    assert read_data(write(f"{name},a,label\n7.5,1,1\n3,2,0\n")).sample.axis_names == (name, "a")
    assert read_data(write(f"{name},a,label\n7,1,1\n3,2,0\n")).sample.axis_names == ("a",)


def rows_after(*columns):
    """Six rows: these columns, then two measurements and a label."""
    rows = zip(*columns, [3, 1, 4, 1, 5, 9], [2, 7, 1, 8, 2, 8], [1, 0, 0, 1, 1, 0])
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


UNORDERED = [423641, 841939, 312904, 499916, 130317, 763843]


@pytest.mark.parametrize(("name", "dimension"), [("case", 2), ("Patient", 2), ("day", 3)])
def test_a_count_under_the_name_of_a_row_is_no_coordinate(write, name, dimension):
    path = write(f"{name},a,b,label\n" + rows_after(range(1, 7)))
    assert read_data(path).sample.points.shape == (6, dimension)


def test_long_numbers_are_serial_only_in_order(write):
    assert read_data(write(rows_after(sorted(UNORDERED)))).sample.points[0].tolist() == [3, 2]
    with pytest.raises(AmbiguousTable, match="column 1 may hold serial numbers or measurements"):
        read_data(write(rows_after(UNORDERED)))


def test_two_columns_of_long_numbers_are_places_on_a_map(write):
    path = write(rows_after(sorted(UNORDERED), UNORDERED))
    assert read_data(path).sample.points[0].tolist() == [130317, 423641, 3, 2]


def test_an_identifier_is_no_coordinate_even_alone(write):
    with pytest.raises(AmbiguousTable, match="which column is a coordinate"):
        read_data(write("id,label\n7,1\n3,0\n"))


def test_a_test_file_is_read_as_the_training_file_was(write):
    training = read_data(write("a,b,c\n0.5,1.5,1\n0.7,2.5,2\n0.9,3.5,2\n"))
    for text in ("c,b,a\n1,8,9\n", "9,8,1\n"):
        sample = read_test_data(write(text, "test.csv"), training).sample
        assert (sample.points.tolist(), sample.labels.tolist()) == ([[9, 8]], [-1])
        assert sample.axis_names == ("a", "b")
    for text, cause in (("a,c\n1,1\n", "no column 'b'"), ("9,8,0\n7,6,1\n", "classes 0"), ("1,2\n", "2 col")):
        with pytest.raises(ValueError, match=f"does not match the sample: .*{cause}"):
            read_test_data(write(text, "test.csv"), training)


@pytest.mark.parametrize(
    ("name", "choices", "shape", "positives"),
    [
        ("synth.tr", {}, (250, 2), 125),
        ("synth.te", {}, (1000, 2), 500),
        ("in.dta", {}, (35, 2), 20),
        ("out.dta", {}, (250, 2), 132),
        ("features.train", {"positive": 1, "negative": 5}, (1561, 2), 1005),
        ("iris.2D.arff", {"positive": "virginica"}, (150, 2), 50),
        ("iris.tab", {"positive": "Iris-setosa"}, (150, 4), 50),
        ("penguins.csv", {"x": 3, "y": "bill_depth_mm", "positive": "Chinstrap"}, (342, 2), 68),
        ("mcycle.csv", {"target": "accel"}, (133, 1), 30),
    ],
)
def test_real_files(data_dir, name, choices, shape, positives):
    sample = read_data(data_dir / name, **choices).sample
    assert (sample.points.shape, (sample.outcomes > 0).sum()) == (shape, positives)
