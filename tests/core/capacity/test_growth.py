import math
from dataclasses import dataclass

import pytest

from slt_gui.core.capacity.growth import growth, log_growth
from slt_gui.core.certainty import Count, VCDimension
from slt_gui.core.classes.catalogue import hypothesis_class
from tests.core.own_classes import OwnIntervals


@dataclass(frozen=True)
class Declared(OwnIntervals):
    vc_dimension = VCDimension(2, 3)


@dataclass(frozen=True)
class Finite(OwnIntervals):
    size = 100


@pytest.mark.parametrize(
    ("name", "settings", "formula"),
    [
        ("thresholds", {}, lambda n: n + 1),
        ("intervals", {}, lambda n: math.comb(n + 1, 2) + 1),
        ("origin-rings", {}, lambda n: math.comb(n + 1, 2) + 1),
        ("halfplanes", {}, lambda n: n * n - n + 2),
        ("thresholds", {"either_sign": True}, lambda n: 2 * n),
        ("intervals", {"either_sign": True}, lambda n: n * n - n + 2),
        ("halfplanes", {"either_sign": True}, lambda n: n * n - n + 2),
    ],
)
def test_textbook_growth_functions(name, settings, formula):
    subject = hypothesis_class(name, **settings)
    assert growth(subject, 0).value == 1
    for n in (1, 2, 3, 4, 10, 10**24):
        assert (growth(subject, n).value, growth(subject, n).exact) == (formula(n), True)
        assert log_growth(subject, n) == pytest.approx(math.log(formula(n)))


def test_two_intervals():
    subject = hypothesis_class("interval-unions", k=2)
    assert [growth(subject, n).value for n in (4, 5, 6, 10)] == [16, 31, 57, 386]


def test_only_what_is_declared_is_exact():
    assert growth(Declared(), 2).exact
    assert growth(Declared(), 3) == Count(8, False, "at most")
    assert str(growth(Declared(), 5)) == "at most 26"
    assert str(growth(OwnIntervals(), 5)) == "at most 32"
    assert [growth(Finite(), n).value for n in (6, 7, 10**24)] == [64, 100, 100]


@pytest.mark.parametrize("either_sign", [False, True])
def test_exponential_growth_is_never_written_out(either_sign):
    subject = hypothesis_class("convex-sets", either_sign=either_sign)
    assert log_growth(subject, 10**24) == pytest.approx(1e24 * math.log(2))
    with pytest.raises(ValueError, match="log_growth"):
        growth(subject, 10**24)


@pytest.mark.parametrize("n", [-1, 2.5, "many", None, 10**25])
def test_a_bad_size_is_refused(n):
    with pytest.raises(ValueError, match="n must be a whole number"):
        growth(OwnIntervals(), n)


def test_a_name_is_not_a_class():
    with pytest.raises(ValueError, match="hypothesis_class"):
        growth("halfplanes", 3)
