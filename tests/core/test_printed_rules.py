import json
import pickle
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import slt_gui as slt
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.geometry.halfplane import Halfplane
from slt_gui.core.hypotheses import Complement
from slt_gui.core.numerals import numeral
from slt_gui.core.printed_rules import PrintedRule
from tests.core.rule_reader import labels_by, values_by

# Scales and offsets of the two columns.
PLACES = {
    "unit": (1, 0),
    "far": (1, (1e9, -3e6)),
    "tiny": (1e-30, 0),
    "huge": (1e30, 2e33),
    "unlike": ((1e-9, 1e7), (0, 5e9)),
}


def sample_at(place, seed=0, n=14, columns=2):
    rng = np.random.default_rng(seed)
    unit = rng.random((n, columns))
    if seed % 2:  # a lattice, which puts points on boundaries
        unit = (unit * 4).round() / 3 - (1 / 3) * (place == "unit")
    labels = (np.hypot(*(unit[:, :2] - 0.4).T) < 0.4) ^ (rng.random(n) < 0.15)
    scale, offset = (np.resize(each, columns) for each in PLACES[place])
    return slt.Sample(unit * scale + offset, labels)


def assert_true_as_printed(hypothesis, sample):
    for text in (hypothesis.describe(), hypothesis.describe_in_full()):
        assert labels_by(text, sample.points) == hypothesis.predict(sample).tolist(), text
    assert json.loads(json.dumps(hypothesis.to_json(), allow_nan=False))["kind"]


@pytest.mark.parametrize("name", [name for name in CLASSES if name != "formula"])
def test_every_class_prints_a_rule_that_gives_its_labels(name):
    for seed, place in enumerate(["unit", *PLACES]):
        sample = sample_at(place, seed)
        for either_sign in (False, True):
            subject = slt.hypothesis_class(name, either_sign=either_sign)
            sample = sample.with_rows(sample.points, -sample.labels) if either_sign else sample
            for tightest in {False, subject.has_tightest_fit}:
                assert_true_as_printed(
                    slt.erm(subject, sample, tightest=tightest, effort=0.02).hypothesis, sample
                )


def test_a_formula_prints_values_that_give_its_labels():
    sample = slt.Sample([1000.1, 1000.2, 1000.3, 1000.4], [-1, -1, 1, 1])
    subject = slt.hypothesis_class("formula", condition="x >= a", ranges="a: 1000..1001")
    found = slt.erm(subject, sample).hypothesis
    assert labels_by(found.describe().replace("a =", "x ≥"), sample.points) == [-1, -1, 1, 1]
    assert found.describe_in_full().startswith("x >= a with a = 1000.")


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("perceptron", {"max_steps": 30}),
        ("logistic", {"max_steps": 30}),
        ("least-squares", {}),
        ("least-squares", {"features": "1, x - y, x^2"}),
        ("erm", {"hypothesis_class": "discs"}),
        ("srm", {"hypothesis_class": "interval-unions"}),
    ],
)
def test_learners_print_rules_that_give_their_labels(name, settings, place):
    sample = sample_at(place, n=30, columns=3 if name == "logistic" else 2)
    assert_true_as_printed(slt.learner(name, **settings).fit(sample), sample)


def test_a_witness_is_true_as_printed():
    sample = slt.Sample([(2007, 40.1), (2008, 40.2), (2009, 40.4)], [1, -1, 1])
    assert_true_as_printed(slt.realize(slt.hypothesis_class("halfplanes"), sample).hypothesis, sample)


def test_heights_and_weights_need_more_than_three_digits():
    sample = slt.read_sample(Path(__file__).parents[1] / "faults" / "printed-rule.csv")
    for name in ("halfplanes", "discs", "polynomial-curves"):
        fit = slt.erm(slt.hypothesis_class(name), sample)
        assert (labels_by(fit.to_json()["hypothesis"], sample.points) != sample.labels).sum() == fit.errors


@pytest.mark.filterwarnings("ignore:.*rows left out")
def test_penguins_by_year_and_bill_length(data_dir):
    sample = slt.read_sample(
        data_dir / "penguins.csv", columns=["year", "bill_length_mm"], label="species", positive="Adelie"
    )
    text = slt.erm(slt.hypothesis_class("halfplanes"), sample).hypothesis.describe()
    assert (labels_by(text, sample.points) != sample.labels).sum() == 15


def test_rows_beyond_those_tried_first_are_checked():
    points = np.random.default_rng(0).random((3000, 2)) + 100
    sample = slt.Sample(points, np.ones(len(points)))
    assert_true_as_printed(Halfplane(7, -11, -402).fitted_to(sample), sample)


def test_a_rule_that_needs_one_more_digit_gives_it_to_every_number():
    sample = slt.Sample([(1, 1), (1, 1.001)], [-1, 1])
    rule = Halfplane(-7073, 7069, -2).fitted_to(sample).describe()
    assert "0.7073" in rule and "0.7069" in rule


def test_each_number_has_only_the_digits_that_it_needs():
    sample = slt.Sample([(2007.1234, 0.123456), (2007.5678, 0.654321), (2007.7, 0.5)], [1, 1, -1])
    tight = slt.erm(slt.hypothesis_class("rectangles"), sample, tightest=True).hypothesis
    assert tight.describe() == "2000 ≤ x ≤ 2007.6, 0.123 ≤ y ≤ 0.655"
    assert tight.describe_in_full() == "2007.1234 ≤ x ≤ 2007.5678, 0.123456 ≤ y ≤ 0.654321"
    assert tight.to_json() == {
        "kind": "Rectangle",
        "left": 2007.1234,
        "right": 2007.5678,
        "bottom": 0.123456,
        "top": 0.654321,
    }


def test_whole_numbers_serve_where_no_rounding_does():
    opposite_rays = slt.Sample([(7654321, 1234567), (-7654321, -1234567), (1, 0)], [1, 1, -1])
    assert Halfplane(-1234567, 7654321, 0).fitted_to(opposite_rays).describe() == "−1234567·x + 7654321·y ≥ 0"


@pytest.mark.parametrize("offset", [0, 2e3, 1e9])
def test_a_regression_formula_has_the_error_that_is_reported(offset):
    rng = np.random.default_rng(0)
    xs = rng.random(20).round(3)
    sample = slt.Sample(xs + offset, targets=np.pi * xs + rng.normal(0, 0.1, 20))
    line = slt.learner("least-squares").fit(sample)
    printed = np.array(values_by(line.describe(), sample.points), dtype=float)
    errors = [np.mean((values - sample.targets) ** 2) for values in (printed, line.predict(sample))]
    assert errors[0] == pytest.approx(errors[1], rel=2e-4)


def test_a_polynomial_is_written_out_in_full():
    sample = slt.Sample([2001, 2002, 2004, 2007], targets=[1, 3, 2, 5])
    text = slt.learner("least-squares", degree=3).fit(sample).describe_in_full()
    assert list(map(float, values_by(text, sample.points))) == pytest.approx([1, 3, 2, 5])


@pytest.mark.parametrize("learner", ["least-squares", "ridge"])
@pytest.mark.parametrize(("columns", "degree"), [(1, 2), (1, 5), (2, 2)])
@pytest.mark.parametrize("offset", [0, 2000])
def test_a_short_polynomial_is_shown_and_has_the_error_that_is_reported(learner, columns, degree, offset):
    rng = np.random.default_rng(degree)
    sample = slt.Sample(offset + rng.random((20, columns)).round(3), targets=rng.normal(size=20))
    curve = slt.learner(learner, degree=degree).fit(sample)
    printed = np.array(values_by(curve.describe(), sample.points), dtype=float)
    errors = [np.mean((values - sample.targets) ** 2) for values in (printed, curve.predict(sample))]
    assert (")²" if offset else "x²") in curve.describe() and errors[0] == pytest.approx(errors[1], rel=2e-4)
    assert slt.learner(learner, degree=6).fit(sample).describe() == "a polynomial of degree 6"


@dataclass(frozen=True, repr=False)
class Above(slt.Classifier):
    height: float

    def contains(self, points):
        return points[:, 1] >= self.height


class AboveInWords(Above):
    def describe(self):
        return "high up"


class AboveWithNoRounding(Above):
    def write_rule(self, rounded):
        return PrintedRule(f"y ≥ {rounded(self.height)}", Above(np.inf))


def test_a_rule_that_no_digits_make_true_says_so():
    sample = slt.Sample([(0, 1)], [1])
    assert AboveWithNoRounding(1 / 3).fitted_to(sample).describe() == "≈ y ≥ 0.333333"
    assert Halfplane(1, 1, 1).describe() == "≈ 0.707107·x + 0.707107·y ≥ 0.707107"


def test_a_subclass_needs_no_more_than_describe():
    sample = slt.Sample([(0, 1)], [1])
    assert Above(0.5).fitted_to(sample).describe() == "Above"
    outside = pickle.loads(pickle.dumps(Complement(AboveInWords(0.5)).fitted_to(sample)))
    assert outside.describe() == outside.describe_in_full() == "not (high up)"
    assert outside.to_json() == {"kind": "Complement", "base": {"kind": "AboveInWords", "height": 0.5}}


def test_fitting_prints_nothing_and_pickling_leaves_the_sample_behind(monkeypatch):
    sample = sample_at("far", n=2000)
    with monkeypatch.context() as patch:
        patch.setattr("slt_gui.core.hypotheses.shortest_rule", None)
        found = slt.erm(slt.hypothesis_class("intervals"), sample).hypothesis
    pickled = pickle.dumps(found)
    assert len(pickled) < 1000
    assert pickle.loads(pickled) == found
    assert_true_as_printed(pickle.loads(pickled), sample)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0, "0"),
        (2010, "2010"),
        (-0.25, "−0.25"),
        (1.5e-7, "1.5e−7"),
        (2e30, "2e30"),
        (Fraction(-1, 3), "−1/3"),
    ],
)
def test_numerals(value, text):
    assert f"{numeral(value)}" == text


def test_a_halfplane_gives_its_least_whole_coefficients():
    assert Halfplane(20, -80, 36720).to_json() == {"kind": "Halfplane", "a": 1, "b": -4, "c": 1836}
