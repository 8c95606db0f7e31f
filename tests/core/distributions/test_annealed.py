import math

import pytest

from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.distributions.annealed import annealed_entropy
from slt_gui.core.distributions.catalogue import distribution


def test_four_points_in_four_cells():
    entropy = annealed_entropy(distribution("diagonal"), hypothesis_class("grid", m=2), 4, trials=500)
    assert not entropy.exact and abs(entropy.value - 1.993850) < 3 * entropy.standard_error < 0.07


def test_counts_beyond_a_float_do_not_overflow():
    entropy = annealed_entropy(distribution("diagonal"), hypothesis_class("grid", m=40), 50_000, trials=2)
    assert entropy.value == pytest.approx(1600 * math.log(2))


def test_a_count_that_is_cut_short_gives_no_entropy():
    assert (
        annealed_entropy(distribution("diagonal"), hypothesis_class("convex-sets"), 300, effort=1e-3) is None
    )
