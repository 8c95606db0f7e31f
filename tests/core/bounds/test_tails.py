import math
import random
from fractions import Fraction

import pytest
from scipy import special, stats

from slt_gui.core.bounds.tails import binomial_tail_inverse, hypergeometric_tail_inverse, log_sauer_sum


def test_binomial_inverse_matches_the_beta_quantile():
    rng = random.Random(0)
    for _ in range(400):
        n = int(10 ** rng.uniform(0, 12))
        k = rng.choice([min(1, n - 1), n - 1, rng.randrange(n), int(n ** rng.random()) - 1])
        level = rng.choice([0.5, 0.05, 1e-9, 1e-40])
        found = binomial_tail_inverse(k, n, math.log(level))
        if found < 1 - 1e-9:
            assert special.betaincc(k + 1, n - k, found) == pytest.approx(level, rel=1e-5), (k, n)
        else:
            assert special.betaincc(k + 1, n - k, 1 - 2e-9) >= level


def test_binomial_inverse_at_a_level_that_is_no_float():
    n, k, level = 2000, 30, Fraction(1, 20 * 2**1600)
    found = binomial_tail_inverse(k, n, -math.log(level.denominator))

    def tail(p):
        return sum(math.comb(n, j) * p**j * (1 - p) ** (n - j) for j in range(k + 1))

    millionths = math.floor(found * 10**6)
    assert tail(Fraction(millionths, 10**6)) >= level > tail(Fraction(millionths + 1, 10**6))


def test_hypergeometric_inverse_matches_exact_arithmetic():
    rng = random.Random(1)
    for _ in range(500):
        n = rng.randint(1, 60)
        k, denominator = rng.randrange(n), 8 + 7919 * rng.randrange(2 ** rng.randint(1, 3 * n)) + 1

        def is_rare(marked, n=n, k=k, denominator=denominator):
            ways = sum(math.comb(marked, j) * math.comb(5 * n - marked, n - j) for j in range(k + 1))
            return ways * denominator <= math.comb(5 * n, n)

        found = hypergeometric_tail_inverse(k, n, 5 * n, -math.log(denominator))
        assert is_rare(found) and not is_rare(found - 1), (k, n, denominator)


@pytest.mark.parametrize(("k", "n"), [(500, 10**4), (400_000, 10**6), (3, 10**6)])
def test_hypergeometric_inverse_on_large_samples(k, n):
    found = hypergeometric_tail_inverse(k, n, 5 * n, -30.0)
    assert (
        stats.hypergeom.cdf(k, 5 * n, found, n) <= math.exp(-30) < stats.hypergeom.cdf(k, 5 * n, found - 1, n)
    )


@pytest.mark.parametrize("n", [1, 2, 3, 10, 101, 2000, 10**9, 10**24])
def test_log_sauer_sum_matches_whole_numbers(n):
    for d in {0, 1, 3, 50, n // 2, n // 2 + 1, n - 1}:
        if d < min(n, 2000):
            expected = math.log(sum(math.comb(n, i) for i in range(d + 1)))
            assert log_sauer_sum(n, d) == pytest.approx(expected, rel=1e-9, abs=1e-12)
