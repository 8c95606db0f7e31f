"""Rectangles and trees against their exact peers: `python -m benchmarks.ordered`.

The peers are pyscan-stats, pycontree and scikit-learn. Each exact peer must make as few errors as we do.
"""

from functools import partial
from importlib.util import find_spec

import numpy as np

from benchmarks.timing import gaussians, lattice, median_seconds, noise, print_heading, print_ratio
from slt_gui.core.capacity.rademacher import rademacher
from slt_gui.core.classes.catalogue import hypothesis_class
from slt_gui.core.erm import erm, improving_fits
from slt_gui.core.sample import Sample

RECTANGLES = hypothesis_class("rectangles")
LINE = ("thresholds", "intervals", "interval-unions", "polynomial-signs", "sine")
PLANE = ("origin-discs", "origin-rings", "stumps", "quadrants", "rectangles", "squares", "grid", "trees")
DRAWS = (gaussians, noise, lattice)


def pyscan_job(points, labels):
    """Return pyscan's fastest exact scan, with its points built beforehand, and a reader of its errors."""
    import pyscan

    red, blue = ([pyscan.WPoint(1.0, x, y, 1.0) for x, y in points[labels == sign]] for sign in (1, -1))
    return (
        lambda: pyscan.max_subgrid_linear(pyscan.make_exact_grid(red, blue), len(red), -len(blue)),
        lambda found: round(len(red) - found.fValue()),
    )


def contree_job(depth, points, labels):
    from pycontree import ConTree

    classes = (labels > 0).astype(int)
    return (
        lambda: ConTree(max_depth=depth).fit(points, classes),
        lambda found: int(np.count_nonzero(found.predict(points) != classes)),
    )


def compare_erm(subject, draw, n, repeats, peer_name, peer_job, goal):
    inputs = [draw(n, seed) for seed in range(repeats + 1)]
    samples, jobs = [Sample(*each) for each in inputs], [peer_job(*each) for each in inputs]
    fits, found = [], []
    ours = median_seconds(lambda sample: fits.append(erm(subject, sample)), samples)
    peer = median_seconds(lambda job: found.append(job[0]()), jobs)
    peer_errors = [errors_of(each) for (_, errors_of), each in zip(jobs, found)]
    if not all(fit.exact for fit in fits) or [fit.errors for fit in fits] != peer_errors:
        raise SystemExit(f"{subject.describe()}: we found {fits}, and {peer_name} {peer_errors} errors")
    print_ratio(f"{subject.describe()}, {draw.__name__}, n = {n:,}", ours, peer_name, peer, goal)


def compare_rademacher(draw, n, repeats, fits_allowed):
    from sklearn.svm import LinearSVC

    inputs = [draw(n, seed) for seed in range(20)]
    samples = [Sample(*each) for each in inputs[: repeats + 1]]
    ours = median_seconds(lambda sample: rademacher(RECTANGLES, sample, effort=np.inf), samples)
    peer = median_seconds(lambda each: LinearSVC().fit(*each), inputs)
    job = f"Rademacher for rectangles, 1,000 draws, {draw.__name__}, n = {n:,}"
    print_ratio(job, ours, "LinearSVC", peer, 1 / fits_allowed)


def print_own_times():
    """Time every class alone, also at sizes where the peers take minutes."""
    print("\n### First hypothesis / end of an ERM with effort 1, in ms (* not proved optimal)\n")
    print("| Class | n | Gaussians | Noise | Lattice |\n|---|---|---|---|---|")
    for subject in (*map(hypothesis_class, LINE + PLANE), hypothesis_class("trees", depth=3)):
        for n, repeats in ((200, 3), (2_000, 1), (20_000, 1)):
            cells = " | ".join(own_times(subject, draw, n, repeats) for draw in DRAWS)
            print(f"| {subject.describe()} | {n:,} | {cells} |", flush=True)


def own_times(subject, draw, n, repeats):
    samples = [Sample(*draw(100, 0)), *(Sample(*draw(n, seed)) for seed in range(repeats))]
    fits = []
    first = median_seconds(lambda sample: next(improving_fits(subject, sample, effort=1)), samples)
    end = median_seconds(lambda sample: fits.append(erm(subject, sample, effort=1)), samples)
    return f"{first * 1e3:,.2f} / {end * 1e3:,.2f}{'' if fits[-1].exact else ' *'}"


def is_installed(module):
    if find_spec(module) is None:
        print(f"| Skipped: {module} is not installed | | | | | |")
    return find_spec(module) is not None


def main():
    print_heading("Rectangles and trees")
    if is_installed("pyscan"):
        for draw in DRAWS:
            compare_erm(RECTANGLES, draw, 200, 15, "pyscan", pyscan_job, 100)
    if is_installed("pycontree"):
        for depth, n, repeats in ((2, 2_000, 15), (3, 2_000, 7), (2, 20_000, 5)):
            trees = hypothesis_class("trees", depth=depth)
            for draw in DRAWS:
                compare_erm(trees, draw, n, repeats, "pycontree", partial(contree_job, depth), 3)
    if is_installed("sklearn"):
        for draw in (gaussians, lattice):
            compare_rademacher(draw, 200, 7, 40)
    print_own_times()


if __name__ == "__main__":
    main()
