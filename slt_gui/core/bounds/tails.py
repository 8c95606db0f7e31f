"""Inverses of the binomial and hypergeometric lower tails, in logarithms.

A level such as δ/2¹⁶⁰⁰ is no float, so everything here is a logarithm. A tail is its largest term times a
sum of falling ratios. The term comes from Loader's saddle-point form, which keeps its digits at n = 10¹²
where differences of log-factorials lose them. Both log-tails are concave in the unknown, so Newton's method
closes in from the safe side. An inverse costs about six sums of at most 2,048 terms, whatever n is.

Reference: Loader, "Fast and accurate computation of binomial probabilities" (2000).
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

_MOST_TERMS = 2048
_LARGEST_RATE = 36.0  # 1 − e⁻³⁶ is about the last float below 1


@lru_cache(maxsize=512)  # a slider on n draws the same curve at each move
def binomial_tail_inverse(errors: int, n: int, log_level: float) -> float:
    """Return the largest p with ln P(Binomial(n, p) ≤ errors) ≥ log_level, for a level of at most 1/2."""
    if errors == n:
        return 1.0
    if errors == 0:
        return -math.expm1(log_level / n)
    # The unknown is rate = −ln(1 − p), which keeps p below 1 and the digits of 1 − p.
    rate = -math.log1p(-errors / n) + math.sqrt(-2 * log_level * errors / n / (n - errors))
    for _ in range(100):
        rate = min(rate, _LARGEST_RATE)
        log_tail, slope = _binomial_tail(errors, n, rate)
        step = (log_level - log_tail) / slope
        if step > 0 and rate == _LARGEST_RATE:
            return 1.0
        rate += step
        if abs(step) < 1e-10 * rate or abs(log_level - log_tail) < 1e-7:  # the step has squared that error
            break
    return -math.expm1(-rate)


def hypergeometric_tail_inverse(errors: int, n: int, total: int, log_level: float) -> int:
    """Return the least K with ln P(n draws from `total` items, K of them marked, give ≤ errors) ≤ log_level.

    Needs errors < n and a level of at most 1/4.
    """
    most = total - n + errors  # with more, the tail is 0
    margin = math.sqrt(-2 * log_level * errors * (n - errors) / n) - log_level / 2
    marked = min(most, math.ceil((errors + margin) * total / n))
    log_tail, slope = _hypergeometric_tail(errors, n, total, marked)
    while log_tail > log_level:
        if marked == most:
            return most + 1
        marked = min(most, marked + max(1, math.ceil((log_level - log_tail) / slope)))
        log_tail, slope = _hypergeometric_tail(errors, n, total, marked)
    while log_tail <= log_level:
        marked -= max(1, math.floor((log_tail - log_level) / slope))
        log_tail, slope = _hypergeometric_tail(errors, n, total, marked)
    return marked + 1


def stable_compression_root(kept: int, n: int, log_delta: float) -> float:
    """Return the ε at which (δ/n) Σ_{m=s}^{n−1} C(m, s)/C(n, s)·(1 − ε)^(m−n) = 1, for s = `kept`.

    The sum is that of a negative binomial, so this says δ·P(X > s) = nε·P(X = s) for X ~ Binomial(n, ε). Its
    logarithm is convex in rate = −ln(1 − ε), so Newton's method closes in from above.
    """
    if kept == n:
        return 1.0
    above = binomial_tail_inverse(kept, n, log_delta - math.log(2 * n))
    rate = -math.log1p(-above) if above < 1 else _LARGEST_RATE
    for _ in range(100):
        p, q = -math.expm1(-rate), math.exp(-rate)
        log_term, beyond = _log_binomial_term(kept, n, p, q), -math.expm1(_binomial_tail(kept, n, rate)[0])
        excess = log_delta + math.log(beyond / (n * p)) - log_term
        if excess < 0 and rate == _LARGEST_RATE:
            return 1.0
        step = excess / ((n - kept) * (1 + math.exp(log_term) / beyond) - (kept + 1) * q / p)
        rate -= step
        if abs(step) < 1e-10 * rate:
            break
    return -math.expm1(-rate)


def log_sauer_sum(n: int, d: int) -> float:
    """Return ln Σ_{i≤d} C(n, i) for 0 ≤ d < n: a fair coin's tail, at a cost that does not grow with d."""
    if d == 0:
        return 0.0
    if 2 * d > n:
        log_all = n * math.log(2)
        return log_all + math.log1p(-math.exp(log_sauer_sum(n, n - d - 1) - log_all))
    p = d / n
    log_choices = _log_binomial_term(d, n, p, 1 - p) - d * math.log(p) - (n - d) * math.log1p(-p)
    return log_choices + math.log(_falling_sum(lambda j: j / (float(n) - j + 1), d, d, variance=d * (1 - p)))


def _binomial_tail(k: int, n: int, rate: float) -> tuple[float, float]:
    """Return ln P(Binomial(n, 1 − e^−rate) ≤ k) and its derivative in the rate."""
    p, q = -math.expm1(-rate), math.exp(-rate)
    terms = _falling_sum(lambda j: j / (n - j + 1) * (q / p), k, k, variance=k * (n - k) / n)
    return _log_binomial_term(k, n, p, q) + math.log(terms), -(n - k) / terms


def _hypergeometric_tail(k: int, n: int, total: int, marked: int) -> tuple[float, float]:
    """Return the log-probability of at most k marked items, and its change with one more marked."""
    plain, p, q = total - marked, n / total, 1 - n / total
    log_term = (
        _log_binomial_term(k, marked, p, q)
        + _log_binomial_term(n - k, plain, p, q)
        - _log_binomial_term(n, total, p, q)
    )
    terms = _falling_sum(
        lambda j: j / (n - j + 1) * (plain - n + j) / (marked - j + 1),
        top=k,
        count=min(k, plain - n + k),
        variance=k * (n - k) / n,
    )
    share_lost = (n - k) / plain / terms
    return log_term + math.log(terms), math.log1p(-share_lost) if share_lost < 1 else -math.inf


def _falling_sum(ratio: Callable[[Any], Any], top: int, count: int, variance: float) -> float:
    """Return (t_top + t_(top−1) + … + t_(top−count)) / t_top, where ratio(j) = t_(j−1)/t_j rises with j.

    Terms below e⁻⁴⁰ of the first are dropped. A long sum is smooth, so it is taken in geometric blocks.
    """
    if count == 0:
        return 1.0
    decay = -math.log(ratio(top))
    length = math.ceil(min(count, 10 * math.sqrt(variance) + 60, 40 / decay if decay > 0 else math.inf))
    if length <= _MOST_TERMS:
        return 1 + float(ratio(np.arange(top, top - length, -1.0)).cumprod().sum())
    width = math.ceil(length / _MOST_TERMS)
    log_ratios = np.log(ratio(top - (width - 1) / 2 - width * np.arange(length // width)))
    firsts = np.exp(width * (log_ratios.cumsum() - log_ratios))
    # A geometric block is a chord under the concave log-terms; this is the mean height of the arc above it.
    arcs = np.exp(-np.gradient(log_ratios) * (width - 1 / width) / 12)
    return float((firsts * arcs * np.expm1(width * log_ratios) / np.expm1(log_ratios)).sum())


def _log_binomial_term(k: int, n: int, p: float, q: float) -> float:
    """Return ln(C(n, k) pᵏ qⁿ⁻ᵏ), where q = 1 − p."""
    if k in (0, n):
        return n * math.log(p if k else q)
    return _log_term_at_its_peak(k, n) - _deviance(k, n * p) - _deviance(n - k, n * q)


@lru_cache(maxsize=512)  # each step of Newton's method asks again
def _log_term_at_its_peak(k: int, n: int) -> float:
    corrections = _stirling_error(n) - _stirling_error(k) - _stirling_error(n - k)
    return corrections - math.log(math.tau * k * (n - k) / n) / 2


def _deviance(count: int, mean: float) -> float:
    return count * math.log1p((count - mean) / mean) - (count - mean)


def _stirling_error(n: int) -> float:
    """Return ln n! less Stirling's formula."""
    if n < 100:
        return math.lgamma(n + 1) - n * math.log(n) + n - math.log(math.tau * n) / 2
    return (1 / 12 - (1 / 360 - 1 / (1260 * n * n)) / (n * n)) / n
