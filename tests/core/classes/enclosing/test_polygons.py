"""Triangles and polygons, against an oracle that tries every triple of directions."""

import math
from fractions import Fraction
from functools import cache, cmp_to_key, partial
from itertools import combinations, permutations

import numpy as np
import pytest

from slt_gui.core.capacity.listing import labelings
from slt_gui.core.capacity.realization import realize
from slt_gui.core.capacity.shattering import count_labelings
from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.classes.enclosing.side_search import side_search
from slt_gui.core.classes.enclosing.witness import IntegerPoints, enclose
from slt_gui.core.classes.solving.obstruction_search import ObstructionState
from slt_gui.core.erm import erm, improving_fits
from slt_gui.core.hypothesis_class import score_of
from slt_gui.core.hypothesis_class.checks import check_class
from slt_gui.core.picture import Box
from slt_gui.core.sample import Sample, as_points

TRIANGLES = hypothesis_class("triangles")


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


@cache
def heights_and_bounded_triples(points):
    """Take three directions in each sector within which the points keep their order."""
    exact = [[int(Fraction(repr(value)) * 10**20) for value in point] for point in points]
    differences = [(p[0] - q[0], p[1] - q[1]) for p, q in permutations(exact, 2)] + [(1, 0), (0, 1)]
    upper = {(x // math.gcd(x, y), y // math.gcd(x, y)) for x, y in differences if (y, x) > (0, 0)}
    walls = sorted(upper, key=cmp_to_key(lambda a, b: cross(b, a)))
    sectors = zip(walls, [*walls[1:], (-1, 0)])
    half = [
        (j * a[0] + i * b[0], j * a[1] + i * b[1]) for a, b in sectors for i, j in ((1, 2), (1, 1), (2, 1))
    ]
    heights = [[cross(direction, point) for point in exact] for direction in half]
    ranks = np.argsort(np.argsort(np.array(heights, dtype=object), axis=1), axis=1)
    a, b, c = np.array(list(combinations(range(2 * len(half)), 3))).T
    bounded = (b - a < len(half)) & (c - b < len(half)) & (c - a > len(half))
    return np.concatenate([ranks, -ranks]), (a[bounded], b[bounded], c[bounded])


def some_triangle_gives(points, labeling):
    if (labeling < 0).all():
        return True
    heights, (a, b, c) = heights_and_bounded_triples(tuple(map(tuple, points.tolist())))
    is_cut_off = heights[:, labeling < 0] > heights[:, labeling > 0].max(axis=1, keepdims=True)
    masks = is_cut_off @ (1 << np.arange(is_cut_off.shape[1]))
    return bool(((masks[a] | masks[b] | masks[c]) == (1 << is_cut_off.shape[1]) - 1).any())


def regular(n):
    angles = np.arange(n) * math.tau / n
    return np.column_stack([np.cos(angles), np.sin(angles)])


def test_contract_of_triangles():
    check_class(TRIANGLES, some_triangle_gives)


def test_contract_of_polygons():
    def achievable(points, labeling):
        return some_triangle_gives(points, labeling) or None

    check_class(hypothesis_class("polygons", sides=4), achievable, n=5)


@pytest.mark.parametrize("seed", range(3))
def test_decisions_where_the_number_of_sides_binds(seed):
    rim = [
        (x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) == 3 or (abs(x), y) == (2, 0)
    ]
    points = as_points(np.random.default_rng(seed).permutation(rim)[:9] / 10)
    for labeling in np.random.default_rng(seed).choice([-1, 1], (150, 9)):
        witness = TRIANGLES.decide(points, labeling, 1).hypothesis
        assert (witness is not None) == some_triangle_gives(points, labeling)
        if witness is None:
            rows = TRIANGLES.conflict(points, labeling)
            assert not some_triangle_gives(points[rows], labeling[rows])
        else:
            assert (witness.predict(points) == labeling).all()


@pytest.mark.parametrize(
    ("sides", "points", "count"),
    [
        (3, regular(7), 128),
        (3, regular(8), 254),
        (3, [(i, i * i) for i in range(7)], 127),
        (4, regular(9), 512),
        (4, regular(10), 1022),
        (4, [(i, i * i) for i in range(9)], 511),
    ],
)
def test_known_counts(sides, points, count):
    counted = count_labelings(hypothesis_class("polygons", sides=sides), points)
    assert (counted.value, counted.exact) == (count, True)
    assert sides > 3 or count_labelings(TRIANGLES, points) == counted


def test_only_alternating_labels_fail_on_an_octagon():
    alternating = np.resize([1, -1], 8)
    assert all(abs(labeling @ alternating) < 8 for labeling in labelings(TRIANGLES, regular(8)))
    found = realize(TRIANGLES, Sample(regular(8), alternating))
    assert len(found.obstruction) == 8
    assert "more than 3 sides" in found.reason.sentence


def test_three_halfplanes_that_leave_an_open_end_are_no_triangle():
    found = realize(TRIANGLES, Sample([(i, i * i) for i in range(7)], np.resize([1, -1], 7)))
    assert "open end" in found.reason.sentence


def awkward_points(kind, n, rng):
    cells = rng.permutation(16)[:n]
    lattice = np.column_stack([cells // 4, cells % 4]) / 10
    choices = {
        "ring": regular(n) + rng.normal(0, 0.05, (n, 2)),
        "parabola": [(i, i * i) for i in range(n)],
        "two lines": [(i // 2 + i % 2 * 3, i % 2) for i in range(n)],
        "lattice": lattice + 1e6,
        "nudged": lattice + rng.integers(-1, 2, lattice.shape) * 1e-12,
    }
    return as_points(choices[kind])


@pytest.mark.parametrize("kind", ["ring", "parabola", "two lines", "lattice", "nudged"])
@pytest.mark.parametrize("sides", [3, 4])
@pytest.mark.parametrize("rules_out_anchors", [False, True])
def test_the_shortest_cycle_is_the_best_labeling(sides, kind, rules_out_anchors, monkeypatch):
    if rules_out_anchors:
        monkeypatch.setattr("slt_gui.core.classes.enclosing.side_search._FEW_SIDES", 0)
    rng = np.random.default_rng(sides)
    subject, points = hypothesis_class("polygons", sides=sides), awkward_points(kind, 11, rng)
    listed = np.array(list(subject.labelings(points)))
    alternating = np.resize([1, -1], 11) * rng.integers(1, 9, (6, 11))
    for weights in [*alternating, *rng.choice([-3, -1, 1, 2], (10, 11))]:
        places, scores = IntegerPoints(points), listed @ weights
        state = ObstructionState(points, weights, partial(enclose, places, sides, weights), lambda n: 0.0)
        if rules_out_anchors:  # the closer the loss to beat, the more are ruled out
            state.offer(listed[np.where(scores < scores.max(), scores, -999).argmax()] * weights > 0)
        sum(side_search(state, places, sides, math.inf))
        assert state.is_solved
        assert score_of(state.hypothesis, points, weights) == scores.max()


def test_more_sides_never_err_more_and_end_at_convex_sets():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(90, 2)).round(3)
    sample = Sample(points, np.hypot(*points.T) + rng.normal(0, 0.1, 90) < 1.3)
    fits = [erm(hypothesis_class("polygons", sides=sides), sample) for sides in (3, 4, 5, 20)]
    errors = [fit.errors for fit in fits]
    assert all(fit.exact for fit in fits)
    assert errors == sorted(errors, reverse=True)
    assert errors[0] > errors[-1] == erm(hypothesis_class("convex-sets"), sample).errors


def test_many_points_get_a_good_triangle_and_a_floor():
    points = np.random.default_rng(0).normal(size=(20_000, 2))
    labels = (points > -1).all(axis=1) & (points.sum(axis=1) < 1)
    assert erm(TRIANGLES, Sample(points, labels)).errors == 0
    labels[:1000] ^= True
    last = list(improving_fits(TRIANGLES, Sample(points, labels), effort=0.7))[-1]
    assert 100 < last.lower_bound <= last.errors < 1200


def test_the_usual_fit_has_a_margin_and_the_tightest_has_none():
    inner = as_points(regular(8) / 2)
    sample = Sample(np.concatenate([inner, 3 * regular(5)]), [1] * 8 + [-1] * 5)
    usual, tightest = erm(TRIANGLES, sample), erm(TRIANGLES, sample, tightest=True)
    assert usual.errors == tightest.errors == 0
    assert np.abs(usual.hypothesis.score(sample.points)).min() > 0.1
    assert [side.score(inner).min() for side in tightest.hypothesis.sides] == pytest.approx([0] * 3)
    assert len(usual.hypothesis.outline(Box(-9, 9, -9, 9)).region[0]) == 3


@pytest.mark.parametrize("either_sign", [False, True])
def test_many_sides_are_seen_at_once_to_shatter_their_own_set(either_sign):
    polygons = hypothesis_class("polygons", sides=8, either_sign=either_sign)
    assert polygons.count(polygons.shattered_set(), 0.01) == 2**17


@pytest.mark.parametrize("n", [7, 8, 9])
def test_the_count_in_convex_position_matches_the_list(n, monkeypatch):
    polygons = hypothesis_class("polygons", sides=4)
    parabola = np.array([(step, step * step) for step in range(n)], dtype=float)
    listed = len(list(polygons.labelings(parabola)))
    monkeypatch.setattr("slt_gui.core.classes.enclosing.polygons._FEW_POINTS", 0)
    assert polygons.count(parabola, 0.0) == listed
