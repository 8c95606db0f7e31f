"""Formats that declare their columns: ARFF and Orange's."""

import pytest

from slt_gui.files.tables.reading import read_data, read_test_data


def arff(classes, rows):
    return f"@relation r\n@attribute u real\n@attribute v real\n@attribute c {{{classes}}}\n@data\n{rows}\n"


@pytest.mark.parametrize(
    ("classes", "rows", "positive"),
    [
        ("a,b", "1,2,'a'\n0,4,\"b\"\n5,6,b", "a"),
        ("a,b", "1,2,a,{5}\n0,4,b\n5,6,b, {0.5} % heavy", "a"),
        ("b,a", "1,2,a\n{1 4}\n{0 5, 1 6, 2 b}, {2}", "a"),
        ("b,a", "{0 1,1 2,2 a}\n0,4,b\n5 6 b", "a"),
        ("a,A", "1,2,a\n0,4,A\n5,6,A", "a"),
        ("a,A", "1,2,A\n0,4,a\n5,6,a", "A"),
        ("1,01", "1,2,01\n0,4,1\n5,6,1", "01"),
        ("NA,EU", "1,2,NA\n0,4,EU\n5,6,EU\n7,8,?", "NA"),
        (
            "'it\\'s','5%, {or} so'",
            "1,2,'it\\'s' % one\n% two\n0,4,'5%, {or} so'\n5,6,\"5%, {or} so\"",
            "it's",
        ),
    ],
)
def test_arff_as_specified(write, classes, rows, positive):
    sample = read_data(write(arff(classes, rows)), positive=positive).sample
    assert (sample.points.tolist(), sample.labels.tolist()) == ([[1, 2], [0, 4], [5, 6]], [1, -1, -1])


def test_arff_classes_that_differ_in_case_stay_apart(write):
    training = read_data(write(arff("a,A", "1,2,a\n3,4,A")), positive="a", negative="A")
    assert training.sample.label_names == ("A", "a")
    assert read_test_data(write(arff("a,A", "1,2,A"), "b.arff"), training).sample.labels.tolist() == [-1]


def test_arff_weights_are_mentioned(write):
    assert "weights are not used" in read_data(write(arff("0,1", "1,2,1,{5}\n3,4,0"))).notes[0]


@pytest.mark.parametrize(
    "heading",
    [
        "z,a,b,k\nc,c,c,d\nmeta,unit=cm,unit=square\\ m source=lab,class",
        "z,a,b,k\ncontinuous,continuous,continuous,0 1\ni,,,c unit=none",
        "z,a,b,k\nd,c,c,d\n,,,class",
        "z,a,b,k\n,,,\nweight,,,class",
        "z,a,b,k\nmC,C,C,cD",
        "mC#z,C#a,b,cD#k",
        "i#z,a,b,c#k",
    ],
)
def test_orange_headers(write, heading):
    reading = read_data(write(f"{heading}\n9,1.5,2,1\n8,2.5,3,0\n7,3.5,5,1\n".replace(",", "\t")))
    sample = reading.sample
    assert (sample.axis_names, sample.outcome_name) == (("a", "b"), "k")
    assert (sample.points.tolist(), sample.labels.tolist()) == ([[1.5, 2], [2.5, 3], [3.5, 5]], [1, -1, 1])
    assert not any("left out" in note for note in reading.notes)


def test_a_continuous_class_of_oranges_is_a_target(write):
    assert read_data(write("D#s\ta\tcC#k\n0\t1.5\t3\n1\t2.5\t4\n0\t3\t9\n")).sample.targets.tolist() == [
        3,
        4,
        9,
    ]


def test_a_column_added_to_an_orange_table(write):
    text = "a,b,e,k,remark\nc,c,c,d,new\n,,,class,new\n1.5,2,3,1,u\n2.5,3,4,0,v\n"
    assert read_data(write(text)).sample.axis_names == ("a", "b", "e")
