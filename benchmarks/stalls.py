"""The longest stretch for which each act keeps the window from its next event: `python -m benchmarks.stalls`.

It needs a display, as under `xvfb-run`. The window's own work is the processor time of its thread. A stall is
by the clock, and so includes the turns that the workers take on the cores.
"""

import argparse
import gc
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QPointF

from benchmarks.live_window import live_window, run_until, stretches
from benchmarks.timing import gaussians
from slt_gui.controllers import gestures
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.experiments import EXPERIMENTS, experiment
from slt_gui.core.learners.catalogue import LEARNERS
from slt_gui.core.proofs.catalogue import PROOFS
from slt_gui.core.tasks import CLASSIFICATION
from slt_gui.files.course import course_files
from slt_gui.model import edits
from slt_gui.model.document import Document
from slt_gui.model.work import Version
from slt_gui.views.files.menu import FileMenu
from slt_gui.views.panels.catalogue import PANELS
from slt_gui.views.preloading import Preloading
from slt_gui.views.teaching.lessons import Lessons

SIZES = (200, 2_000, 100_000)
MOST_WORK, MOST_STALL = 0.025, 0.05
MOVES = 12


def pause(seconds):
    run_until(lambda: False, seconds)


def preload(app):
    preloading = Preloading(app.window)
    preloading.finished.connect(gc.freeze)
    run_until(lambda: not preloading.isActive())


def drag(app, start):
    app.press(start)
    end = app.pixel(start)
    for step in range(MOVES):
        pause(0.016)
        app.move(end := end + QPoint(4, step % 3))
    pause(0.016)
    app.release(end)


def editing(app, choose, seed, n):
    """Yield the usual edits. New points come ready-made, as from the worker that reads a file."""
    points, labels = gaussians(n, seed)
    yield "choose", choose
    yield (
        "new points",
        partial(app.editor.set_document, edits.place_points(app.document, points, labels), True),
    )
    yield "drag", partial(drag, app, points[0])
    yield "flip", partial(app.click, points[1])
    yield "undo", partial(app.run, "undo")


def commands(app, names, n):
    app.place(*gaussians(n, len(names)))
    app.wait()
    for name in names:
        yield name, partial(app.run, name)


def tool(app, name, n):
    yield from commands(app, [name], n)
    yield "stroke", partial(drag, app, (0, 0))
    app.run("positive")


def view(app, n):
    yield from commands(app, [], n)
    yield "zoom", partial(gestures.zoom, app.canvas, QPointF(app.pixel((0, 0))), 0.5)
    yield "fit-all", partial(app.run, "fit-all")


def files(app, n):
    with tempfile.TemporaryDirectory() as folder:
        table, scene = Path(folder, "points.csv"), Path(folder, "scene.slt")
        np.savetxt(table, np.column_stack(gaussians(n, 1)), "%.6f", ",")
        app.documents.restart(Version.given(app.document))  # so that nothing is asked about unsaved work
        app.documents.dialogs.ask_where_to_save = lambda _: scene
        yield "open data", partial(app.window.part(FileMenu).opening.open, table)
        yield "save", partial(app.run, "save-as")
        yield "open scene", partial(app.window.part(FileMenu).opening.open, scene)


def panels(app):
    for seed, name in enumerate(PANELS):
        yield name, partial(editing, app, partial(app.services.show_panel, name), seed)
    app.editor.set_view_state(panels=("labelings",))


def classes(app):
    for seed, name in enumerate(CLASSES):
        yield name, partial(editing, app, partial(app.pick_class, name), seed)
    app.pick_class("halfplanes")


def learners(app):
    app.services.show_panel("learners")
    for seed, name in enumerate(LEARNERS):
        if CLASSIFICATION in (learner := LEARNERS.create(name)).tasks:
            yield name, partial(editing, app, partial(app.editor.update, learner=learner), seed)
    app.editor.update(learner=None)


def menus(app):
    yield "files", partial(files, app)
    yield "view", partial(view, app)
    yield from ((name, partial(tool, app, name)) for name in ("brush", "eraser"))
    yield "selection", partial(commands, app, ["select-all", "flip", "copy", "delete", "undo"])
    yield "test set", partial(commands, app, ["hold-out-random", "put-back"])
    yield "answers", partial(commands, app, ["hide-answers", "hide-answers"])
    yield "present", partial(commands, app, ["present", "leave-present"])
    yield "theme", partial(commands, app, ["theme-dark", "theme-light"])


def pages(app):
    """Yield what does not depend on the number of points, in one row for each kind."""
    show, lessons = app.editor.set_view_state, app.window.part(Lessons)
    yield "workspaces", [(name, partial(app.run, name)) for name in ("course", "proofs", "experiments")]
    show_page = partial(show, workspace="experiments")
    yield "experiments", [(name, partial(show_page, experiment=experiment(name))) for name in EXPERIMENTS]
    yield "proofs", [(name, partial(app.services.show_proof, name)) for name in PROOFS]

    def steps():
        app.documents.restart(Version.given(Document()))
        for path in course_files():
            yield path.stem, partial(lessons.open, path)
            for step in range(1, len(lessons.tutor.steps)):
                yield f"{path.stem}, step {step + 1}", lessons.tutor.advance

    yield "lessons", steps()
    looks = "theme-dark", "present", "leave-present", "theme-light"
    yield "looks, after all that", [(name, partial(app.run, name)) for name in looks]


PARTS = {"menus": menus, "panels": panels, "classes": classes, "learners": learners, "pages": pages}


def measure(app, name, act, patience):
    run_until(lambda: app.services.page_turns.is_over)  # of what set the act up
    with stretches() as found:
        act()
        pause(0.05)
        run_until(lambda: app.services.scheduler.is_idle, patience)
        pause(0.05)
    return max(each.work for each in found), max(each.stall for each in found), name


def worst(app, acts, patience):
    measured = [measure(app, name, act, patience) for name, act in acts]
    (work, _, name), stall = max(measured), max(stall for _, stall, _ in measured)
    missed = sum(work > MOST_WORK or stall > MOST_STALL for work, stall, _ in measured)
    text = f"{work * 1e3:.0f} ({name}); {stall * 1e3:.0f}"
    return f"**{text}; {missed} of {len(measured)} miss**" if missed else text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these rows")
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES, metavar="N")
    parser.add_argument("--patience", type=float, default=0.5, help="seconds to wait for each act's answers")
    options = parser.parse_args()
    print(
        "The most milliseconds of the window's own work (at which act); and of stall. The goal is 25; 50.\n"
    )
    print("| |", *(f"n = {n:,} |" for n in options.sizes), "\n|---|" + "---|" * len(options.sizes))
    with live_window(preloaded=False) as app:
        app.wait()
        print("| preloading |", worst(app, [("idle", partial(preload, app))], options.patience), "|")
        for part in options.parts:
            for name, acts in PARTS[part](app):
                if name in (options.only or [name]):
                    columns = map(acts, options.sizes) if callable(acts) else [acts]
                    print(
                        f"| {name} |",
                        *(f"{worst(app, each, options.patience)} |" for each in columns),
                        flush=True,
                    )


if __name__ == "__main__":
    main()
