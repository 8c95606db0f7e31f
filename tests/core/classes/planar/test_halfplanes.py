import numpy as np
import pytest

from slt_gui.core.capacity.rademacher import rademacher
from slt_gui.core.capacity.shattering import count_labelings
from slt_gui.core.classes.planar.halfplanes import Halfplanes
from slt_gui.core.erm import erm
from slt_gui.core.sample import Sample
from slt_gui.files.tables.reading import read_sample

H = Halfplanes()
TRIANGLE, SQUARE = [(0, 0), (1, 0), (0, 1)], [(0, 0), (1, 1), (0, 1), (1, 0)]


@pytest.mark.parametrize(
    ("points", "count"),
    [
        (TRIANGLE, 8),
        ([(0.1, 0.2), (0.2, 0.4), (0.3, 0.6)], 6),
        (SQUARE, 14),
        ([*TRIANGLE, (0.2, 0.2)], 14),
        ([(0, 0), (1, 0), (2, 0), (1, 1)], 12),
        (np.random.default_rng(0).random((200, 2)), 200 * 199 + 2),
    ],
)
def test_counts(points, count):
    assert count_labelings(H, points).value == count


def test_rademacher_complexity():
    assert [rademacher(H, points).value for points in (TRIANGLE, SQUARE)] == [1, 15 / 16]


@pytest.mark.parametrize(
    ("file", "columns", "errors"),
    [
        ("synth.tr", {}, 31),
        ("in.dta", {}, 9),
        ("iris.2D.arff", {"positive": "Iris-virginica"}, 3),
        (
            "penguins.csv",
            {"x": "bill_length_mm", "y": "bill_depth_mm", "label": "species", "positive": "Chinstrap"},
            36,
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*rows left out")
def test_real_data(data_dir, file, columns, errors):
    fit = erm(H, read_sample(data_dir / file, **columns))
    assert (fit.errors, fit.exact) == (errors, True)


@pytest.mark.parametrize("seed", range(4))
def test_the_fit_equals_the_best_line_through_two_points(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.integers(10**8, size=(120, 2)), rng.choice([-1, 1], 120)
    fewest = len(points)
    for row, pivot in enumerate(points):
        xs, ys = (points - pivot).T
        sides = np.delete(np.sign(np.outer(xs, ys) - np.outer(ys, xs)), row, axis=0)
        assert ((sides == 0).sum(axis=1) == 2).all()
        fewest = min(fewest, (sides == -labels).sum(axis=1).min())
    assert erm(H, Sample(points / 1000, labels)).errors == fewest


def test_many_points_on_one_line():
    rng = np.random.default_rng(1)
    along = np.arange(20_000)
    labels = np.where(along + rng.normal(0, 5000, len(along)) > 8000, 1, -1)
    fit = erm(H, Sample(np.column_stack([along / 10, along * 0.3]).round(1), labels), effort=2)
    assert fit.exact
    assert fit.errors == (labels < 0).sum() + labels.cumsum().min()


def test_the_choice_among_ties_holds_still_under_a_drag():
    angles = np.arange(20) * np.pi / 10
    points, labels = np.column_stack([np.cos(angles), np.sin(angles)]), np.tile([1, -1], 10)
    moves = np.random.default_rng(2).normal(0, 0.003, (10, 20, 2))
    assert len({tuple(erm(H, Sample(points + move, labels)).mistakes) for move in moves}) == 1


@pytest.mark.parametrize(
    ("points", "labeling", "words"),
    [
        (SQUARE, [1, 1, -1, -1], "The segments cross"),
        ([*TRIANGLE, (0.2, 0.2)], [-1, -1, -1, 1], "A +1 point lies inside a triangle of −1 points"),
        ([(0.1, 0.2), (0.2, 0.4), (0.3, 0.6)], [1, -1, 1], "A −1 point lies between two +1 points"),
    ],
)
def test_reasons(points, labeling, words):
    reason = H.explain(np.array(points, dtype=float), np.array(labeling))
    assert words in reason.sentence and reason.lines
