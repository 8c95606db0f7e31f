"""Every class and learner, on every job, at every size: `python -m benchmarks.matrix [PART ...]`.

The parts are api, learners, command, files, window, panels and compare. The last three need a
display, as under `xvfb-run`.
"""

import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

import slt_gui as slt
from benchmarks.timing import gaussians, lattice, median_seconds, noise
from slt_gui.core.capacity.gallery import gallery_index, improving_cells
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.learners.catalogue import LEARNERS
from slt_gui.core.picture import Box
from slt_gui.core.search.progress import final
from slt_gui.core.tasks import CLASSIFICATION

SIZES = (10, 200, 2_000, 100_000)
DRAWS = (gaussians, noise, lattice)
EFFORT = 0.05  # the API's own default is 10
EXACT_IN_A_FRAME = ("thresholds", "intervals", "halfplanes", "discs", "rectangles", "grid")
PANELS = [(panel, "halfplanes") for panel in ("labelings", "capacity", "bounds", "rademacher", "compare")]
PANELS += [("srm", "interval-unions")]
CELLS_IN_SIGHT = 12
MOVES = 15


def gallery(subject, sample, effort):
    index = gallery_index(subject, sample, effort=effort)
    labelings = (index.labeling(position) for position in range(min(len(index), CELLS_IN_SIGHT)))
    keys = tuple(labeling.astype(np.int8).tobytes() for labeling in labelings)
    cells = final(improving_cells(subject, sample, keys, Box(-4, 4, -4, 4))).cells if keys else {}
    return bool(keys) and all(cell.exact for cell in cells.values())


def bounds(subject, sample, effort):
    from slt_gui.core.bounds import Evidence
    from slt_gui.reports.bounds.overview import bounds_report

    return bool(bounds_report(Evidence(subject, len(sample), len(sample) // 7, 0.05)))


def rademacher(subject, sample, effort):
    result = slt.rademacher(subject, sample, effort=effort)
    return not result.underestimate and (result.exact or result.draws == 1000)


def srm(subject, sample, effort):
    return slt.select_level(subject, sample, effort=effort).exact


def compare(_, sample, effort):
    return slt.compare_classes(sample, effort=effort).exact


# Each returns whether its answer is exact and complete.
JOBS = {
    "ERM": lambda subject, sample, effort: slt.erm(subject, sample, effort=effort).exact,
    "Count": lambda subject, sample, effort: slt.count_labelings(subject, sample, effort=effort).exact,
    "Gallery": gallery,
    "Subset": lambda subject, sample, effort: (
        slt.largest_shattered_subset(subject, sample, effort=effort).exact
    ),
    "Rademacher": rademacher,
    "Bounds": bounds,
    "SRM": srm,
}


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_head(title, legend, *columns):
    print(f"\n### {title}\n\n{legend}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")


def milliseconds(seconds, goal=np.inf):
    text = "<1" if seconds < 0.001 else f"{seconds * 1e3:,.0f}"
    return f"**{text}**" if seconds > goal else text


def at_sizes(options):
    return "n = " + " / ".join(f"{n:,}" for n in options.sizes)


def worst_of_draws(job, subject, n, effort):
    """Return the longest time on the three kinds of input, marked if any answer is inexact."""
    longest, is_exact = 0.0, True
    for draw in DRAWS:
        sample = slt.Sample(*draw(n, seed=n))
        modules, began = len(sys.modules), time.process_time()
        try:
            is_exact &= bool(job(subject, sample, effort))
            if len(sys.modules) > modules:  # that run paid for an import
                return worst_of_draws(job, subject, n, effort)
        except ValueError:
            return "refused"
        longest = max(longest, time.process_time() - began)
    return milliseconds(longest) + ("" if is_exact else "~")


def cell(job, subject, options):
    for n in (60, 200, 300, 1_100):  # load the kernels
        job(subject, slt.Sample(*gaussians(n, seed=0)), options.effort)
    return " / ".join(worst_of_draws(job, subject, n, options.effort) for n in options.sizes)


def time_api(options):
    legend = (
        f"Milliseconds of CPU at {at_sizes(options)}, with `effort={options.effort}`: the worst of clusters, "
        "noise and a lattice. ~ marks an answer that the effort left inexact or incomplete."
    )
    print_head("Classes, through the API", legend, "Class", *JOBS)
    for name in options.classes:
        subject = slt.hypothesis_class(name)
        jobs = (job if title != "SRM" or subject.level_parameter else None for title, job in JOBS.items())
        print_row(name, *(cell(job, subject, options) if job else "" for job in jobs))
    if options.classes == list(CLASSES):
        print(f"\nComparing all classes: {cell(compare, None, options)}.")


def time_learners(options):
    def fit(learner, sample, _):
        if CLASSIFICATION not in learner.tasks:
            sample = slt.Sample(sample.points[:, :1], targets=sample.points[:, 1] + sample.labels)
        return learner.fit(sample, seed=0) is not None

    legend = "Milliseconds of CPU for one fit with default settings: the worst of the three kinds of input."
    print_head("Learners", legend, "Learner", at_sizes(options))
    for name in LEARNERS:
        print_row(name, cell(fit, slt.learner(name), options))


def process_seconds(*arguments):
    began = os.times()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return sum(os.times()[2:4]) - sum(began[2:4])  # the user and system time of children


def time_command(options):
    peer = min(process_seconds("-c", "import sklearn.svm") for _ in range(3))
    legend = f"Milliseconds of CPU on 200 points. The goal is 2× `import sklearn.svm` ({peer * 1e3:,.0f})."
    print_head("`slt analyze`", legend, "Class", "Time", "÷ the import")
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder) / "points.csv", np.column_stack(gaussians(200, 0)), "%.6f", ",")
        for name in options.classes:
            command = "-m", "slt_gui.cli", "analyze", path, "--class", name
            if (seconds := process_seconds(*command)) > 2 * peer:  # it may have been a first run
                seconds = min(seconds, process_seconds(*command))
            print_row(name, milliseconds(seconds, 2 * peer), f"{seconds / peer:.1f}")


def time_files(options):
    def seconds(job, *arguments):
        return milliseconds(median_seconds(lambda _: job(*arguments), range(3)), math.inf)

    rows = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for n in options.sizes:
            np.savetxt(path := Path(folder) / "points.csv", np.column_stack(gaussians(n, 5)), "%.6f", ",")
            rows["`read_sample`"].append(seconds(slt.read_sample, path))
            fit = slt.erm(slt.hypothesis_class("halfplanes"), slt.read_sample(path))
            for suffix in (".pdf", ".svg", ".png"):
                rows[f"Export as {suffix}"].append(seconds(slt.save_figure, path.with_suffix(suffix), fit))
            for name in ("halfplanes", "rectangles", "triangles"):
                command = "-m", "slt_gui.cli", "analyze", path, "--class", name
                rows[f"`slt analyze`, {name}"].append(milliseconds(process_seconds(*command), math.inf))
    print_head("Files in and out", "Milliseconds of CPU, with default settings.", "Job", at_sizes(options))
    for job, times in rows.items():
        print_row(job, " / ".join(times))


def time_window(options):
    from benchmarks.live_window import drag_seconds, live_window, run_until

    legend = "Milliseconds from a move to its repainted hypothesis at n = 200 (goal 100; 16 if marked exact)."
    print_head("The window", legend, "Class", "Move")
    with live_window() as app:
        for name in options.classes:
            app.place(*gaussians(200, seed=41))
            app.pick_class(name)
            is_exact = name in EXACT_IN_A_FRAME
            run_until(lambda: app.services.answers.solution.current)
            if app.services.answers.solution.current is None:
                raise SystemExit(f"{name} shows no hypothesis. {app.services.answers.solution.problem}")
            move = milliseconds(drag_seconds(app, is_exact, MOVES), 0.016 if is_exact else 0.1)
            print_row(name, move + " (exact)" * is_exact)


def time_panels(options):
    from benchmarks.live_window import live_window, run_until

    legend = "Milliseconds from fresh points to a panel's last answer, at the window's own effort."
    print_head("Panels", legend, "Panel", "Class", at_sizes(options))
    with live_window() as app:
        for panel, name in PANELS:
            app.pick_class(name)
            app.services.show_panel(panel)
            times = []
            for seed, n in enumerate((200, *options.sizes)):  # the first loads the solvers
                sample, began = gaussians(n, 10 * len(panel) + seed), time.perf_counter()
                app.place(*sample)
                progress = app.find(f"panel-{panel}").progress
                run_until(lambda progress=progress: progress.status.name not in ("STALE", "PARTIAL"))
                times.append(milliseconds(time.perf_counter() - began, math.inf))
            app.run("clear")
            print_row(panel, name, " / ".join(times[1:]))


def time_compare(options):
    from benchmarks.live_window import live_window, run_until

    def seconds(app, panel, sample):
        app.run("clear")
        app.wait()
        began = time.perf_counter()
        app.place(*sample)
        run_until(lambda: panel.shown and panel.shown.rows[0].bound and panel.shown.rows[0].bound.evidence.n)
        first = time.perf_counter() - began
        run_until(lambda: panel.progress.status.name == "CURRENT")
        return first, time.perf_counter() - began

    legend = (
        "Median milliseconds from 200 fresh points to the first row (goal 100) and the last cell (1,000)."
    )
    print_head("Compare", legend, "View", "Points", "First row", "Last cell")
    with live_window() as app:
        app.services.show_panel("compare")
        panel = app.find("panel-compare")
        for view, name, draw, seeds in [
            ("chart", "the very first", gaussians, [9]),
            *(("chart", d.__name__, d, range(5)) for d in DRAWS),
            *(("table", d.__name__, d, range(10, 15)) for d in DRAWS),
        ]:
            panel.picture.buttons[view].click()
            first, last = np.median([seconds(app, panel, draw(200, seed)) for seed in seeds], axis=0)
            print_row(view, name, milliseconds(first, 0.1), milliseconds(last, 1))


PARTS = {
    "api": time_api,
    "learners": time_learners,
    "command": time_command,
    "files": time_files,
    "window": time_window,
    "panels": time_panels,
    "compare": time_compare,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART")
    parser.add_argument("--classes", nargs="+", default=list(CLASSES), choices=list(CLASSES), metavar="NAME")
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES, metavar="N")
    parser.add_argument("--effort", type=float, default=EFFORT, help="the limit on each search in `api`")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    print("Bold misses its goal.")
    for part in options.parts:
        PARTS[part](options)


if __name__ == "__main__":
    main()
