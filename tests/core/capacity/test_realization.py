import pickle

import numpy as np
import pytest

from slt_gui.core.capacity.realization import realize
from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.sample import Sample
from tests.core.own_classes import BlindIntervals, OwnIntervals, OwnRectangles, box_is_clear


def assert_minimal_obstruction(sample, rows, width):
    points, labels = sample.points[rows, :width], sample.labels[rows]
    assert not box_is_clear(points, labels)
    assert all(box_is_clear(np.delete(points, row, 0), np.delete(labels, row)) for row in range(len(rows)))


@pytest.mark.parametrize("subject", [OwnIntervals(), OwnRectangles()])
def test_every_answer_is_a_witness_or_a_minimal_obstruction(subject):
    rng = np.random.default_rng(0)
    outcomes = set()
    for n in [*range(13)] * 4:
        sample = Sample(rng.integers(0, 6, (n, 2)) / 10, rng.random(n) < 0.4)
        found = pickle.loads(pickle.dumps(realize(subject, sample)))
        outcomes.add(found.hypothesis is None)
        assert found.exact
        if found.hypothesis is None:
            assert_minimal_obstruction(sample, found.obstruction, subject.coordinates)
            assert found.reason.sentence
        else:
            assert (found.hypothesis.predict(sample.points) == sample.labels).all()
    assert outcomes == {True, False}


def test_many_points_are_decided_through_few():
    points = np.random.default_rng(1).random(100_000).round(9)
    labels = (points > 0.3) & (points < 0.6)
    witness = realize(OwnIntervals(), Sample(points, labels)).hypothesis
    assert ((witness.predict(points) > 0) == labels).all()

    odd_one = np.argmin(np.abs(points - 0.45))
    labels[odd_one] = False
    sample = Sample(points, labels)
    obstruction = realize(OwnIntervals(), sample).obstruction
    assert odd_one in obstruction
    assert_minimal_obstruction(sample, obstruction, 1)
    assert str(realize(OwnIntervals(), sample, effort=1e-6)) == "unknown"


def test_coincident_points_with_both_labels_are_an_obstruction():
    found = realize(OwnRectangles(), Sample([(0, 0), (1, 1), (2, 0), (1, 1)], [1, 1, 1, -1]))
    assert found.obstruction.tolist() == [1, 3]
    assert "same place" in found.reason.sentence


def test_one_of_two_coincident_points_may_be_impossible_alone():
    found = realize(hypothesis_class("origin-halfplanes"), Sample([(0, 0), (1, 2), (0, 0)], [1, 1, -1]))
    assert found.obstruction.tolist() == [2]


def test_a_failed_search_is_unknown():
    found = realize(BlindIntervals(), Sample([1, 2, 3], [1, -1, 1]))
    assert (found.hypothesis, found.obstruction, found.exact) == (None, None, False)


def test_points_without_labels_are_refused():
    with pytest.raises(ValueError, match="Sample"):
        realize(OwnIntervals(), [1, 2, 3])
