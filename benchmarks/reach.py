"""For each class, the largest n whose ERM is proved optimal within a frame, and within a second.

Run `python -m benchmarks.reach`, or name some classes after it. Sizes are tried on a 1-2-5 ladder, through
`erm` with the shape returned, each on a fresh sample.
"""

import math
import sys
import time

import numpy as np

from benchmarks.timing import gaussians, lattice, noise
from slt_gui.core.classes.catalogue import CLASSES, hypothesis_class
from slt_gui.core.erm import improving_fits
from slt_gui.core.sample import Sample

FRAME, SECOND = 0.016, 1.0
SIZES = [step * 10**power for power in range(1, 6) for step in (1, 2, 5)] + [10**6]
INPUTS = {"Gaussians": gaussians, "Noise": noise, "Lattice": lattice}
FURTHER_LEVELS = {"trees": [{"depth": 3}]}


def seconds_to_solve(subject, make, n, seed, limit):
    """Return the time to a proved optimum, or infinity once the limit has passed without one."""
    points, labels = make(n, seed)
    while points.shape[1] < subject.coordinates:
        points = np.column_stack([points, make(n, seed + 100 * points.shape[1])[0]])
    sample = Sample(points, labels)
    start = time.process_time()
    for fit in improving_fits(subject, sample, effort=3 * SECOND):
        seconds = time.process_time() - start
        if fit.exact:
            return seconds
        if seconds > limit:
            break
    return math.inf


def reach(subject, make):
    """Return the largest sizes solved within a frame and within a second, or 0."""
    within = {FRAME: 0, SECOND: 0}
    previous = 0.0
    for n in SIZES:
        seconds = seconds_to_solve(subject, make, n, 0, SECOND)
        if seconds > 30 * max(previous, FRAME / 10) and seconds > FRAME and previous < SECOND / 10:
            seconds = seconds_to_solve(subject, make, n, 0, SECOND)  # that may have loaded a kernel
        if seconds < 3 * FRAME:
            others = [seconds_to_solve(subject, make, n, seed, SECOND) for seed in (1, 2)]
            seconds = sorted([seconds, *others])[1]
        within |= {limit: n for limit in within if seconds <= limit}
        if seconds > SECOND / 2:  # the next size is at least twice as large
            break
        previous = seconds
    return within[FRAME], within[SECOND]


def main(names):
    print("\n### The largest n solved exactly: within 16 ms; within 1 s\n")
    print("| Class | " + " | ".join(INPUTS) + " |\n|---|" + "---|" * len(INPUTS))
    for name in names:
        for settings in [{}, *FURTHER_LEVELS.get(name, [])]:
            subject = hypothesis_class(name, **settings)
            sizes = (reach(subject, make) for make in INPUTS.values())
            cells = ["; ".join(f"{n:,}" if n else "none" for n in pair) for pair in sizes]
            print(f"| {subject.describe()} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(CLASSES))
