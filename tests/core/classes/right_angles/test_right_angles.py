import math
from functools import cache
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from slt_gui import read_sample
from slt_gui.core.capacity.growth import growth
from slt_gui.core.capacity.realization import realize
from slt_gui.core.capacity.shattering import count_labelings
from slt_gui.core.certainty import Count
from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.classes.right_angles import orders, search
from slt_gui.core.classes.right_angles.layout import beside
from slt_gui.core.decimals import canonical
from slt_gui.core.erm import erm, improving_fits
from slt_gui.core.hypothesis_class import score_of
from slt_gui.core.hypothesis_class.checks import check_class
from slt_gui.core.sample import Sample
from tests.core.rule_reader import exact_rows, labels_by

RECTANGLES, TRIANGLES = hypothesis_class("rotated-rectangles"), hypothesis_class("right-triangles")
both = pytest.mark.parametrize("subject", [RECTANGLES, TRIANGLES], ids=lambda subject: subject.name)
GRID = list(product(range(3), repeat=2))
PARABOLA = [(i, i * i) for i in range(8)]


def most_held(subject, cells, weights):
    """The most weight in a member, by trying every short whole normal and every threshold.

    Between the normals of any two steps on the lattice lies their sum.
    """

    def at_least(heights):
        return heights >= np.unique(heights)[:, None]

    def both_of(one, other):
        return (one[:, None] & other).reshape(-1, len(cells))

    (x, y), most, reach = cells.T, 0, 2 * int(np.ptp(cells, axis=0).max()) + 1
    for a, b in product(range(1, reach + 1), repeat=2):
        if math.gcd(a, b) == 1:
            along, across = a * x + b * y, a * y - b * x
            sides = (along, across, -across) if subject == RECTANGLES else (x, y, 0 * x)
            one, two, three = map(at_least, sides)
            if subject == RECTANGLES:
                first, second = both_of(one, at_least(-along)), both_of(two, three)
            else:
                first, second = both_of(one, two), at_least(-along)
            first, second = first[first.any(axis=1)], second[second.any(axis=1)]
            most = max(most, int(((first * weights.astype(float)) @ second.T).max()))
    return most


@cache
def subsets(subject, rows):
    """Every subset that a member holds, by trying a slope between each two at which some points tie."""
    ties = {abs((x - u) / (y - v)) for (x, y), (u, v) in combinations(rows, 2) if x != u and y != v}
    ties = sorted({0, *ties, *(1 / each for each in ties)})
    found = {frozenset()}
    for slope in [(low + high) / 2 for low, high in pairwise(ties)] + [ties[-1] + 1]:
        sides = [(1, slope), (-1, -slope), (-slope, 1), (slope, -1)]
        held = {frozenset(range(len(rows)))}
        for a, b in sides if subject == RECTANGLES else [(1, 0), (0, 1), (-1, -slope)]:
            heights = [a * x + b * y for x, y in rows]
            halves = [{i for i, each in enumerate(heights) if each >= low} for low in heights]
            held = {some & half for some in held for half in halves}
        found |= held
    return found


def subsets_of(subject, points):
    return subsets(subject, tuple(map(tuple, exact_rows(np.array(points, float)))))


@both
def test_the_contract_holds_against_a_brute_force(subject):
    def achievable(points, labeling):
        return frozenset(np.flatnonzero(labeling > 0).tolist()) in subsets_of(subject, points)

    check_class(subject, achievable, n=4)


def test_the_known_counts_of_rectangles():
    assert str(RECTANGLES.vc_dimension) == "7 to 9"
    for points, count in ((PARABOLA, 163), (GRID, 202), (RECTANGLES.shattered_set(), 128)):
        assert (
            count_labelings(RECTANGLES, points) == Count(count) == Count(len(subsets_of(RECTANGLES, points)))
        )
    heptagon = RECTANGLES.shattered_set()
    assert np.hypot(*(heptagon - np.roll(heptagon, 1, axis=0)).T) == pytest.approx([0.3037] * 7, abs=1e-3)
    assert growth(RECTANGLES, 9).value == 512 and growth(RECTANGLES, 10).value == 1023


def test_right_triangles_shatter_four_points_and_no_five():
    assert str(TRIANGLES.vc_dimension) == "4"
    assert len(subsets_of(TRIANGLES, TRIANGLES.shattered_set())) == 16
    for points in np.random.default_rng(0).integers(0, 30, (100, 5, 2)):
        assert count_labelings(TRIANGLES, points).value < 32


@pytest.mark.parametrize(("subject", "dimension"), [(RECTANGLES, "8 to 19"), (TRIANGLES, "5 to 9")])
def test_either_sign_shatters_one_more_point(subject, dimension):
    doubled = hypothesis_class(subject.name, either_sign=True)
    n, held = len(doubled.shattered_set()), subsets_of(subject, doubled.shattered_set())
    assert str(doubled.vc_dimension) == dimension
    assert len(held | {frozenset(range(n)) - each for each in held}) == 2**n


@both
def test_every_labeling_of_a_lattice_is_decided_and_printed_truly(subject):
    points = canonical(np.array([*GRID[:7], (3, 1)]) / 10)
    achievable = subsets_of(subject, points)
    for index, labeling in enumerate(map(np.array, product((-1, 1), repeat=8))):
        found = subject.separate(points, labeling)
        if frozenset(np.flatnonzero(labeling > 0).tolist()) not in achievable:
            rows = set(found.tolist())
            assert all(rows & held != {row for row in rows if labeling[row] > 0} for held in achievable)
        elif index % 3 == 0:
            assert labels_by(found.fitted_to(Sample(points, labeling)).describe(), points) == list(labeling)
            assert labels_by(found.describe_in_full(), points) == list(labeling)
        else:
            assert (found.predict(points) == labeling).all()


def lattice_cases(subject, count):
    """Full and sparse lattices, two columns, a line with a few points off it, and a line.

    Each is moved by a map that keeps the class as it is.
    """
    maps = [
        lambda cells: cells / 10,
        lambda cells: cells / 10 + 1e9,
        lambda cells: cells * ([1e-30, 1e20] if subject == TRIANGLES else 1e-30),
        lambda cells: cells @ ([[0.3, 0], [0, 7]] if subject == TRIANGLES else [[0.3, 0.7], [-0.7, 0.3]]),
    ]
    rng = np.random.default_rng(count)
    for case in range(count):
        cells = rng.integers(0, [(4, 4), (6, 6), (2, 7), (7, 7), (1, 8)][case % 5], (rng.integers(15, 30), 2))
        if case % 5 == 3:
            cells[4:, 1] = 6 - cells[4:, 0]
        cells = rng.permutation(np.unique(cells, axis=0))
        largest = rng.choice([1, 3, 10**12])
        points = canonical(maps[case % 4](cells).round(9 if case % 4 == 3 else 99))
        yield cells, points, rng.integers(-largest, largest + 1, len(cells))


@both
@pytest.mark.parametrize("has_room", [True, False], ids=["with room", "out of room"])
def test_the_search_agrees_with_a_brute_force_on_lattices(subject, has_room, monkeypatch):
    if not has_room:
        monkeypatch.setattr(search, "_MOST_CELLS", 2)
        monkeypatch.setattr(search, "_MOST_BYTES", 1)
        monkeypatch.setattr(orders, "_MOST_POINTS_REMEMBERED", 0)
    for cells, points, weights in lattice_cases(subject, 12 if has_room else 5):
        found = search.AngleSearch(points, weights, subject.layout, subject.member_for)
        most = most_held(subject, cells, weights)
        while not found.is_over:
            found.advance(1)
            assert found.lower_bound <= weights[weights > 0].sum() - most <= found.loss
        assert score_of(found.member(), points, weights) == 2 * most - weights.sum()


@both
def test_repeated_points_with_both_labels(subject):
    rng = np.random.default_rng(0)
    cells, labels = rng.integers(0, 5, (200, 2)), rng.choice([-1, 1], 200)
    fit = erm(subject, Sample(cells / 10, labels))
    distinct, places = np.unique(cells, axis=0, return_inverse=True)
    weights = np.bincount(places.ravel(), labels).astype(int)
    assert fit.exact and fit.errors == (labels > 0).sum() - most_held(subject, distinct, weights)


@both
def test_the_search_and_the_list_agree_on_scattered_points(subject):
    rng = np.random.default_rng(1)
    points, rows = canonical(rng.standard_cauchy((18, 2))), rng.integers(-2, 3, (25, 18))
    table = np.array(list(subject._listed(points)))
    assert len(table) <= growth(subject, 18).value
    for weights in rows:
        assert score_of(subject.maximize(points, weights), points, weights) == (table @ weights).max()


@both
def test_a_search_cut_short_gives_a_true_range_and_resumes(subject):
    rng = np.random.default_rng(2)
    points = rng.normal(size=(800, 2)).round(4)
    sample = Sample(points, np.hypot(*points.T) + rng.normal(0, 0.7, 800) < 1.2)
    best, rough = erm(subject, sample, effort=math.inf), erm(subject, sample, effort=0.01)
    assert best.exact and not rough.exact and 0 < rough.lower_bound <= best.errors <= rough.errors
    *_, resumed = improving_fits(subject, sample, start=rough.checkpoint)
    assert resumed.exact and resumed.errors == best.errors


@both
def test_a_member_s_own_labels_are_found_again_in_a_crowd(subject):
    points = canonical(np.random.default_rng(3).random((5_000, 2)))
    labels = subject.illustration().predict(points)
    fit = erm(subject, Sample(points, labels))
    assert fit.exact and fit.errors == 0


@pytest.mark.parametrize(
    ("subject", "points", "labels", "rule"),
    [
        (RECTANGLES, [(0, 0), (2, 0), (3, 0), (9, 0)], [-1, 1, 1, -1], "1 ≤ x ≤ 4 and −1 ≤ y ≤ 1"),
        (
            TRIANGLES,
            [(0, 2), (2, 0), (2, 2), (9, 9)],
            [-1, -1, 1, -1],
            "x ≥ 1 and y ≥ 1 and 0.707·x + 0.707·y ≤ 4.24",
        ),
    ],
)
def test_a_witness_keeps_clear_of_the_points(subject, points, labels, rule):
    member = realize(subject, Sample(points, labels)).hypothesis
    assert (member.score(np.array(points, float)) * labels >= 0.4).all()
    assert member.describe() == rule


@pytest.mark.parametrize(
    ("subject", "points", "labels", "words"),
    [
        (TRIANGLES, [(0, 2), (2, 0), (0.5, 0.5)], [1, 1, -1], "lies within it"),
        (TRIANGLES, [(0, 0), (0, 3), (2, 2), (3, 0)], [1, -1, 1, -1], "cut off their segment"),
        (
            RECTANGLES,
            [(0, 0), (4, 0), (2, 3), (2, -0.1), (0.9, 1.6), (3.1, 1.6)],
            [1, 1, 1, -1, -1, -1],
            "turned",
        ),
    ],
)
def test_an_obstruction_is_explained(subject, points, labels, words):
    assert words in realize(subject, Sample(points, labels)).reason.sentence


@pytest.mark.parametrize("far", [(1e-9, 0), (1e14, 3), (1e-200, 1e100)])
def test_orders_are_exact_where_floats_tie(far):
    points = canonical(np.array([*product(range(1, 6), repeat=2), far], dtype=float))
    rows, sorting = exact_rows(points), orders.Orders(points, np.ones(len(points), dtype=bool), 1)
    for critical, side in product([(1, 0), (1, 1), (2, 3)], (-1, 1)):
        a, b = direction = beside(critical, side, sorting.reach)
        expected = sorted(range(len(rows)), key=lambda row: a * rows[row][0] + b * rows[row][1])
        assert sorting.at(direction)[0].rows.tolist() == expected


def test_handles_are_corners():
    rectangle = RECTANGLES.from_handles(np.array([(0.0, 0.0), (2.0, 1.0), (5.0, 5.0)]))
    assert rectangle.predict([(0, 0), (2, 1), (1, 3), (-1, 2)]).tolist() == [1] * 4
    assert rectangle.predict([(1, 0.4), (1.6, 2), (0, 2.6), (-0.6, 1)]).tolist() == [-1] * 4
    for handles in ([(0.0, 1.0), (2.0, 0.0)], [(2.0, 0.0), (0.0, 1.0)]):
        assert (
            TRIANGLES.from_handles(np.array(handles)).describe_in_full() == "x ≥ 0 and y ≥ 0 and x + 2·y ≤ 2"
        )


@pytest.mark.parametrize(("file", "fewest"), [("in.dta", 6), ("synth.tr", 29)])
def test_the_known_optima_on_real_data(data_dir, file, fewest):
    sample = read_sample(data_dir / file)
    rows = np.random.default_rng(0).permutation(len(sample))
    for each in (sample, Sample(sample.points[rows, ::-1] * [-1, 1], sample.labels[rows])):
        fit = erm(RECTANGLES, each)
        assert fit.exact and fit.errors == fewest
        assert labels_by(fit.hypothesis.describe(), each.points) == list(fit.hypothesis.predict(each))
