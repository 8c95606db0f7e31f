import math
from fractions import Fraction

import numpy as np
import pytest

from slt_gui.core.proofs.catalogue import proof
from slt_gui.core.proofs.hoeffding import log_factor, tails

CASES = [("0.5", "0.15"), ("0.3", "0.1"), ("0.01", "0.01"), ("0.99", "0.5"), ("0.2", "0.5"), ("0.7", "0.03")]


@pytest.mark.parametrize(("risk", "epsilon"), CASES)
@pytest.mark.parametrize("n", [1, 2, 10, 20, 200])
def test_the_tail_is_exact_and_each_step_of_the_proof_only_raises_it(risk, epsilon, n):
    p, gap = Fraction(risk), Fraction(epsilon)
    chances = [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
    tail = float(sum(each for k, each in enumerate(chances) if p - Fraction(k, n) > gap))
    assert tails(float(p), float(gap))[n] == pytest.approx(tail, rel=1e-9, abs=0)
    for steepness in (0, 0.3, float(4 * gap), 2):
        picture = proof("hoeffding", n=n, risk=risk, epsilon=epsilon, steepness=steepness)
        covering, chosen = picture.stage(3).values, picture.stage(5).values["chosen_bound"]
        mean = sum(each * math.exp(steepness * (n * (p - gap) - k)) for k, each in enumerate(chances))
        assert covering["mean"] == pytest.approx(mean, rel=1e-9, abs=0)
        assert tail <= covering["mean"] <= chosen * (1 + 1e-12)
        assert tail <= covering["bound"] <= chosen * (1 + 1e-12)
        if steepness == float(4 * gap):
            assert chosen == pytest.approx(covering["bound"], rel=1e-9, abs=0)


def test_no_coin_has_a_factor_above_the_lemma():
    rates = np.linspace(0.01, 2, 50)
    assert all((log_factor(rates, risk) <= rates**2 / 8).all() for risk in np.linspace(0.01, 0.99, 99))


def test_the_tossed_samples_mislead_about_as_often_as_the_tail_says():
    counts = [proof("hoeffding", seed=seed).stage(2).values["misleading"] for seed in range(10)]
    assert np.mean(counts) / 1000 == pytest.approx(0.0577, abs=0.008)


@pytest.mark.parametrize(("epsilon", "is_empty"), [(0.29, False), (0.3, True), (0.41, True)])
def test_an_empty_tail_is_explained(epsilon, is_empty):
    stage = proof("hoeffding", risk=0.3, epsilon=epsilon).stage(6)
    assert ("the tail is empty" in stage.sentence) == (stage.values["tail"] == 0) == is_empty
