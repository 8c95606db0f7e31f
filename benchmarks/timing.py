"""Timing, inputs and the table of ratios that every benchmark shares."""

import statistics
import time
from collections.abc import Callable, Iterable

import numpy as np

BAYES_15_PERCENT_DISTANCE = 2.0729


def gaussians(n, seed, decimals=6):
    """Two overlapping unit Gaussians with 15% Bayes error, as points and labels."""
    rng = np.random.default_rng(seed)
    labels = rng.choice([-1, 1], n)
    points = rng.normal(size=(n, 2)) + np.outer(labels, [0.8, 0.6]) * BAYES_15_PERCENT_DISTANCE / 2
    return points.round(decimals), labels


def noise(n, seed):
    """The same points with labels that carry no signal."""
    return gaussians(n, seed)[0], np.random.default_rng([seed, 1]).choice([-1, 1], n)


def lattice(n, seed):
    """The Gaussians snapped to a coarse grid, so that many points repeat or are collinear."""
    points, labels = gaussians(n, seed)
    return (points * 2).round() / 2, labels


def median_seconds(job: Callable, inputs: Iterable, clock=time.process_time):
    """Time a job on fresh inputs, built beforehand. The first one warms it up and is not counted."""
    warm_up, *timed = inputs
    job(warm_up)
    seconds = []
    for each in timed:
        start = clock()
        job(each)
        seconds.append(clock() - start)
    return statistics.median(seconds)


def print_heading(title):
    print(f"\n### {title}\n\n| Job | Ours | Peer | Peer ÷ ours | Goal | Met |\n|---|---|---|---|---|---|")


def print_ratio(job, ours, peer_name, peer, goal):
    """Print one row. `goal` is the least peer ÷ ours that is wanted; "within 5×" is 1/5."""
    times = f"{ours * 1e3:,.2f} ms | {peer_name}: {peer * 1e3:,.2f} ms"
    verdict = f"{goal:,.4g} | {'yes' if peer / ours >= goal else '**no**'}" if goal else "none | "
    print(f"| {job} | {times} | {peer / ours:,.2f} | {verdict} |", flush=True)
