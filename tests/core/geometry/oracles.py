"""Slow answers in fractions, and awkward points, for the tests of the planar classes."""

from fractions import Fraction
from itertools import combinations

import numpy as np

from slt_gui.core.decimals import canonical
from slt_gui.core.merging import merge


def exact(points):
    return [(Fraction(f"{x:.15g}"), Fraction(f"{y:.15g}")) for x, y in points]


def sign(value):
    return int(value > 0) - int(value < 0)


def area(a, b, c):
    return a[0] * (b[1] - c[1]) + b[0] * (c[1] - a[1]) + c[0] * (a[1] - b[1])


def is_feasible(inequalities):
    """Fourier–Motzkin elimination. Each inequality is (a, is_strict), for a·w > 0 or a·w ≥ 0."""
    while inequalities and inequalities[0][0]:
        above, below = ([each for each in inequalities if sign(each[0][0]) == side] for side in (1, -1))
        inequalities = [(a[1:], strict) for a, strict in inequalities if a[0] == 0] + [
            ([x * -b[0] + y * a[0] for x, y in zip(a[1:], b[1:])], a_strict or b_strict)
            for a, a_strict in above
            for b, b_strict in below
        ]
    return not any(strict for _, strict in inequalities)


def _signed(features, labeling):
    return [([int(label) * value for value in row], label < 0) for row, label in zip(features, labeling)]


def halfplane_gives(points, labeling):
    return is_feasible(_signed([(1, x, y) for x, y in exact(points)], labeling))


def origin_halfplane_gives(points, labeling):
    rows = _signed(exact(points), labeling)
    return any(is_feasible([*rows, (axis, True)]) for axis in ([1, 0], [-1, 0], [0, 1], [0, -1]))


def disc_gives(points, labeling):
    lifted = [(1, x, y, -x * x - y * y) for x, y in exact(points)]
    return is_feasible([*_signed(lifted, labeling), ([0, 0, 0, 1], True)])


def in_hull(point, others):
    for a, b in combinations(others, 2):
        if area(a, b, point) == 0 and min(a, b) <= point <= max(a, b):
            return True
    sides = (
        {sign(area(a, b, point)), sign(area(b, c, point)), sign(area(c, a, point))}
        for a, b, c in combinations(others, 3)
    )
    return point in others or any(each in ({1}, {-1}) for each in sides)


def convex_set_gives(points, labeling):
    positive, negative = (exact(points[np.asarray(labeling) == label]) for label in (1, -1))
    return not any(in_hull(point, positive) for point in negative)


def achievable_labelings(hypothesis_class, points):
    """Extend achievable prefixes by `decide`, which shares no logic with the searches and the sweeps."""
    known = [((), None)]
    for n in range(1, len(points) + 1):
        longer = []
        for prefix, witness in known:
            for label in (-1, 1):
                labeling = (*prefix, label)
                member = witness
                if member is None or member.predict_canonical(points[n - 1 : n])[0] != label:
                    member = hypothesis_class.decide(points[:n], np.array(labeling), 1.0).hypothesis
                longer += [(labeling, member)] if member else []
        known = longer
    return np.array([labeling for labeling, _ in known])


def awkward_sets(n, seed):
    """Sets of at most n distinct points, by name."""
    rng = np.random.default_rng(seed)
    uniform, lattice, along = rng.random((n, 2)), rng.integers(-3, 4, (n, 2)), rng.permutation(n) / 10
    line = np.column_stack([along, 3 * along - 0.7]).round(6)
    angles = 2 * np.pi * np.arange(n) / n
    rim = np.array([(x, y) for x in range(-25, 26) for y in range(-25, 26) if x * x + y * y == 625])
    sets = {
        "full precision": uniform,
        "lattice": lattice / 10,
        "far lattice": lattice / 10 + 1e6,
        "line": line,
        "two lines": np.column_stack([along, rng.integers(0, 2, n)]),
        "just off a line": line + [0, 1e-12] * lattice,
        "rounded line": uniform[:, :1] * (1, 0.3) + (0, 0.1),
        "circle": np.concatenate([rng.permutation(rim)[: n - 3], lattice[:3] * 9]) / 100 + 0.5,
        "rounded circle": np.column_stack([np.cos(angles), np.sin(angles)]),
        "mixed magnitudes": (uniform - 0.5) * 10.0 ** rng.integers(-40, 40, (n, 2)),
        "specks": lattice % 2 + (uniform * 1e-13),
        "unlike axes": uniform.round(3) * (1e-3, 1e4),
        "all digits": line / 7,
        "tiny": lattice * 1e-200,
        "huge": lattice * 1e49,
    }
    return {name: merge(canonical(points)).points for name, points in sets.items()}


AWKWARD = list(awkward_sets(4, 0))
