"""Experiments against the same trials as a plain scikit-learn loop, and each one's time to its charts."""

import importlib.util
import json
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.timing import median_seconds, print_heading, print_ratio
from slt_gui.core.distributions.catalogue import distribution
from slt_gui.core.experiments import EXPERIMENTS, experiment, improving_reports, run_experiment

SIZES = (10, 20, 50, 100, 200, 500, 1000)
DEGREES = range(1, 7)
TRIALS = 50
SEEDS = range(4)


def ours(name, seed, **settings):
    """One worker, so that the ratio owes nothing to the number of cores."""
    with ThreadPoolExecutor(1) as one_worker:
        run_experiment(name, seed=seed, executor=one_worker, trials=TRIALS, **settings)


def our_bias_variance(seed):
    ours("bias-variance", seed, levels=DEGREES, n=15)


def their_bias_variance(seed):
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import PolynomialFeatures

    rng, nodes = np.random.default_rng(seed), np.linspace(-1, 1, 64)[:, None]
    fits = []
    for _ in range(TRIALS):
        xs = rng.uniform(-1, 1, (15, 1))
        ys = np.sin(np.pi * xs[:, 0]) + 0.25 * rng.normal(size=15)
        models = (make_pipeline(PolynomialFeatures(degree), LinearRegression()) for degree in DEGREES)
        fits.append([model.fit(xs, ys).predict(nodes) for model in models])
    return np.mean(fits, axis=0), np.var(fits, axis=0)


def our_consistency(seed):
    settings = {"sizes": SIZES, "counterexample": False, "floor": 0}
    ours("consistency", seed, distribution="gaussians", learner="halfplanes", **settings)


def their_consistency(seed):
    from sklearn.svm import LinearSVC

    law, rng = distribution("gaussians"), np.random.default_rng(seed)
    test, scores = law.draw(10_000, rng), []
    for _ in range(TRIALS):
        sample = law.draw(SIZES[-1], rng)
        for n in SIZES:
            points, labels = sample.points[:n], sample.labels[:n]
            if abs(labels.sum()) < n:
                model = LinearSVC().fit(points, labels)
                scores.append((model.score(points, labels), model.score(test.points, test.labels)))
    return scores


def print_ratios():
    if importlib.util.find_spec("sklearn") is None:
        print("scikit-learn is not installed, so the ratios are skipped.")
        return
    print_heading(f"Experiments, {TRIALS} trials on one core")
    for job, our_run, peer, their_run in (
        ("`bias-variance`, degrees 1 to 6", our_bias_variance, "polynomial pipeline", their_bias_variance),
        ("`consistency`, halfplanes, n = 10 to 1,000", our_consistency, "LinearSVC", their_consistency),
    ):
        print_ratio(job, median_seconds(our_run, SEEDS), peer, median_seconds(their_run, SEEDS), 5)


def time_here(name, **settings):
    """Print the seconds to the first report and to the last, and the most memory used, in MB."""
    start = time.perf_counter()
    seconds = [time.perf_counter() - start for _ in improving_reports(experiment(name, **settings))]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps([seconds[0], seconds[-1], peak]))


def time_in_a_fresh_process(name, **settings):
    code = f"from benchmarks.experiments import time_here; time_here({name!r}, **{settings!r})"
    return json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)


def print_waits():
    print("\n### Each experiment with its defaults, in a fresh process\n")
    print("| Experiment | First chart (aim 0.5 s) | End (aim 5 s) | Met |\n|---|---|---|---|")
    for name in EXPERIMENTS:
        first, last, _ = time_in_a_fresh_process(name)
        met = "yes" if first <= 0.5 and last <= 5 else "**no**"
        print(f"| `{name}` | {first:.2f} s | {last:.2f} s | {met} |", flush=True)


def print_memory():
    _, seconds, peak = time_in_a_fresh_process("bias-variance", trials=100_000, levels=3)
    print(f"\n100,000 trials of `bias-variance` at one degree: {seconds:.1f} s and {peak:.0f} MB (aim 1 GB).")


if __name__ == "__main__":
    print_ratios()
    print_waits()
    print_memory()
