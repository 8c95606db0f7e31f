import numpy as np
import pytest

from slt_gui.core.sample import Sample
from slt_gui.core.selection.splitting import fold_splits, joined, split


def numbered(n):
    return Sample(np.arange(n), np.arange(n) % 2, axis_names=["row"])


def rows(sample):
    return sample.points[:, 0].astype(int).tolist()


@pytest.mark.parametrize(("n", "share", "held"), [(100, 0.3, 30), (2, 0.01, 1), (2, 0.99, 1), (7, 0.5, 4)])
def test_a_split_parts_the_rows_and_keeps_their_order_and_labels(n, share, held):
    training, test = split(numbered(n), share, seed=3)
    assert len(test) == held and test.axis_names == ("row",)
    assert sorted(rows(training) + rows(test)) == list(range(n))
    assert rows(test) == sorted(rows(test))
    assert (test.labels > 0).tolist() == [row % 2 == 1 for row in rows(test)]


def test_a_split_depends_on_the_seed_and_not_on_the_labels():
    sample = numbered(50)
    assert rows(split(sample, seed=1)[1]) == rows(split(Sample(sample.points, -sample.labels), seed=1)[1])
    assert rows(split(sample, seed=1)[1]) != rows(split(sample, seed=2)[1])


@pytest.mark.parametrize("n", [2, 4, 23])
def test_folds_hold_out_each_point_once(n):
    pairs = fold_splits(numbered(n), 5)
    assert len(pairs) == min(n, 5)
    assert sorted(row for _, held_out in pairs for row in rows(held_out)) == list(range(n))
    assert all(sorted(rows(training) + rows(held_out)) == list(range(n)) for training, held_out in pairs)


@pytest.mark.parametrize(
    ("n", "share", "cause"), [(1, 0.3, "at least 2"), (9, 0, "test share"), (9, 1, "test share")]
)
def test_impossible_splits_are_refused(n, share, cause):
    with pytest.raises(ValueError, match=cause):
        split(numbered(n), share)


@pytest.mark.parametrize("n", [2, 3, 10, 101])
def test_the_halves_of_a_split_join_in_their_old_order(n):
    sample = Sample(np.arange(n), np.arange(n) % 3 == 0)
    assert joined(*split(sample, 0.3, seed=5), seed=5) == sample
