"""The laws that a class's own declarations obey."""

import pickle
from itertools import pairwise, product

import numpy as np

from slt_gui.core.capacity.combinatorics import sauer_sum
from slt_gui.core.capacity.growth import growth, log_growth
from slt_gui.core.hypothesis_class import HypothesisClass, distinct_points
from slt_gui.core.hypothesis_class.checks.cases import require
from slt_gui.core.hypothesis_class.checks.outlines import require_true_outline
from slt_gui.core.sample import as_points

_ALL_LABELINGS_UP_TO = 8
_RANDOM_LABELINGS = 16


def is_a_frozen_value(subject: HypothesisClass) -> None:
    """A class is its own cache key, and crosses to a worker."""
    if "<locals>" not in repr(subject):  # a class defined inside a function never pickles
        copy = pickle.loads(pickle.dumps(subject))
        require(copy == subject and hash(copy) == hash(subject), "it comes back from a pickle unequal")
    require(subject.with_settings() == subject, "a copy with the same settings is unequal")
    require(subject.describe(), "it has no title")


def growth_fits_the_vc_dimension(subject: HypothesisClass) -> None:
    dimension = subject.vc_dimension
    require(0 <= dimension.lower <= dimension.upper, "its VC dimension is {}", dimension)
    counts = [growth(subject, n) for n in range(40)]
    for n, count in enumerate(counts):
        most = sauer_sum(n, dimension.upper)
        require(1 <= count.value <= most, "growth({}) is {}, but Sauer's sum is {}", n, count, most)
    for n, (count, following) in enumerate(pairwise(counts)):
        require(not count.exact or count.value <= following.value, "growth falls after n = {}", n)
        require(not following.exact or following.value <= 2 * count.value, "growth leaps after n = {}", n)
    require(log_growth(subject, 10**24) >= 0, "growth fails at large n")


def shatters_its_shattered_set(subject: HypothesisClass) -> None:
    offered = subject.shattered_set()
    if offered is None:
        return
    points = distinct_points(subject, offered).points
    n, dimension = len(points), subject.vc_dimension
    require(n == len(offered), "points of its shattered set coincide")
    require(dimension.lower in (n, np.inf), "its shattered set has {} points, but d is {}", n, dimension)
    if n <= _ALL_LABELINGS_UP_TO:
        labelings = np.array(list(product((-1, 1), repeat=n)), dtype=np.int64)
    else:
        labelings = np.random.default_rng(0).choice([-1, 1], (_RANDOM_LABELINGS, n))
    for labeling in labelings:
        witness = subject.decide(points, labeling, 1.0).hypothesis
        is_given = witness is not None and (witness.predict_canonical(points) == labeling).all()
        require(is_given, "it does not give {} on its shattered set", labeling)


def costs_are_not_negative(subject: HypothesisClass) -> None:
    for n in (0, 1, 10, 1_000_000):
        costs = subject.cost(n), subject.decision_cost(n), subject.batch_cost(n, 100)
        require(all(cost >= 0 for cost in costs), "its costs at n = {} are {}", n, costs)


def examples_are_drawn_truly(subject: HypothesisClass) -> None:
    illustration, handles = subject.illustration(), subject.handles(subject.home)
    if illustration is not None:
        require_true_outline(illustration, subject.home)
    if handles is not None:
        # A user may drag the handles anywhere, even on to each other.
        for positions in (handles, handles[::-1], handles[[0] * len(handles)]):
            require_true_outline(subject.from_handles(as_points(positions)), subject.home)


def levels_grow(subject: HypothesisClass) -> None:
    for inner, outer in pairwise(subject.nested_family(3)):
        require(inner.vc_dimension.lower <= outer.vc_dimension.upper, "{!r} is not inside {!r}", inner, outer)


CLASS_LAWS = (
    growth_fits_the_vc_dimension,
    shatters_its_shattered_set,
    costs_are_not_negative,
    examples_are_drawn_truly,
    levels_grow,
    is_a_frozen_value,
)
