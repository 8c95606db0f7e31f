"""Long random use of the window, with real workers that are killed now and then; or long damage to inputs.

It prints each fault once, with the moves that led to it, and ends with what was never reached.
It needs a display, or `QT_QPA_PLATFORM=offscreen`.
"""

import argparse
import faulthandler
import os
import random
import sys
import tempfile
import time
import traceback
import warnings
from contextlib import chdir
from pathlib import Path

import psutil
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from slt_gui.app import create_window
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.files.scenes import read_scene, write_scene
from slt_gui.views.error_dialog import ErrorDialog
from slt_gui.views.teaching.lessons import Lessons
from tests import readers
from tests.views import tours
from tests.views.controls import our_widgets
from tests.views.driver import Driver
from tests.views.monkey import Monkey
from tests.views.retracer import Retracer

SECONDS_TO_HANG = 120
_KILLED = "The worker process ended unexpectedly."


def first_launch(wanderer):
    """These offers are made once. Either button ends the first lesson's, so a run uses only one of them."""
    wanderer.settle()
    wanderer.use(wanderer.rng.choice(wanderer.app.find("lesson-offer").findChildren(QPushButton)))
    for name in ("discard-work", "restore-work"):
        wanderer.use(wanderer.app.find(name))
    wanderer.app.window.activateWindow()
    wanderer.settle()
    wanderer.app.run("next-area")  # which shows the line of hints; random keys may never do so
    wanderer.settle()
    yield wanderer.app.window


def changed_on_disk(wanderer):
    """Another program writes to the open file, so Save has to ask."""
    app, path = wanderer.app, wanderer.folder / "shared.slt"
    for count in range(1, 5):
        wanderer.errand("close-lesson")
        wanderer.errand("save-as", path)
        write_scene(path, read_scene(tours.SCENE).with_settings(note="Theirs. " * count))
        app.services.commands["save"].trigger()
        wanderer.settle()
        path.unlink()
        yield app.window


def canvas(wanderer):
    """Clicks, drags and undos, with each answer on the screen checked."""
    wanderer.errand("close-lesson")
    wanderer.errand("new")
    monkey = Monkey(wanderer.app, wanderer.rng, list(CLASSES))
    for _ in range(25):
        wanderer.errand("close-lesson")  # a term on a card leads to its lesson, or to its proof
        wanderer.errand("explore")
        for _ in range(20):
            monkey.act()
            wanderer.settle()
            monkey.check()
        yield wanderer.app.find("cards")
    print(f"{monkey.checked['fits']} fits and {monkey.checked['counts']} counts of labelings were checked")


def anywhere(wanderer):
    for _ in range(150):
        wanderer.use_a_menu()
        yield wanderer.app.window


def odd_scenes(wanderer):
    for _ in range(25):
        wanderer.errand("close-lesson")
        (wanderer.folder / "odd.slt").write_bytes(readers.odd_scene(wanderer.rng))
        wanderer.errand("open", wanderer.folder / "odd.slt")
        yield from tours.panels(wanderer, 4)
        wanderer.errand("export-figure")


def damaged_lessons(wanderer):
    lessons = wanderer.app.window.part(Lessons)
    for _ in range(80):
        lessons.close()
        wanderer.errand("open-lesson", readers.damaged_lesson(wanderer.rng, wanderer.folder))
        for step in range(len(lessons.tutor.steps) if lessons.is_open() else 0):
            lessons.tutor.go_to(step)
            wanderer.settle()
        if lessons.is_open():
            yield wanderer.app.window.workspaces


_IN_ORDER = first_launch, *tours.TOURS, changed_on_disk, canvas, anywhere, odd_scenes, damaged_lessons
TOURS = {each.__name__: each for each in _IN_ORDER}


class Soak:
    def __init__(self, seed, folder):
        tours.lay_out_files(folder)
        self.window, self.rng = create_window(), random.Random(seed)
        self.window.resize(1280, 672)
        self.window.show()
        self.wanderer = Retracer(Driver(self.window), self.rng, folder, self._pause)
        self.scheduler, self.faults, self.kills, self.orphans = self.window.services.scheduler, set(), 0, []
        # A new dialog each time, since one shows the same failure only once.
        self.scheduler.failed.connect(lambda text: ErrorDialog(self.window).report_text(text))
        self.scheduler.failed.connect(lambda text: text == _KILLED or self._note(text))
        sys.excepthook = lambda *error: self._note("".join(traceback.format_exception(*error)))
        qInstallMessageHandler(lambda _, __, text: "This plugin" in text or self._note(f"Qt: {text}"))

    def tour(self, tour, moves):
        began, places = time.perf_counter(), 0
        for page in tour(self.wanderer):
            places += 1
            self.wanderer.unfold(page)
            self._wait_for_answers()
            for _ in range(moves):
                if self.rng.random() < 0.01:
                    self._kill_a_worker()
                self.wanderer.use_a_control(page)
            self.wanderer.go_back_for_the_unused(self._wait_for_answers)
        memory, seconds = psutil.Process().memory_info().rss / 1e6, time.perf_counter() - began
        print(f"{tour.__name__}: {places} places, {seconds:.0f} s, {memory:.0f} MB", flush=True)

    def finish(self):
        used, seen = self.wanderer.used, self.wanderer.seen
        commands = {each.objectName() for each in self.window.services.commands if each.isVisible()}
        self.window.close_guards.clear()
        self.wanderer.errand("quit")
        if left := psutil.wait_procs(self.orphans, timeout=20)[1]:
            self._note(f"{len(left)} processes outlived the worker that started them")
        saved = sorted({each.suffix for each in (self.wanderer.folder / "saved").iterdir()})
        print(f"{used.total():,} moves on {len(used)} controls and menu items; {self.kills} workers killed")
        print("Saved:", *saved)
        unreached = sorted(commands - set(used)) + self.wanderer.unseen(our_widgets())
        print("Seen, and not found again:", sorted(seen - commands - set(used)))
        print("Commands and kinds of widget never reached:", unreached)
        return unreached

    def _pause(self):
        if QApplication.instance().thread().loopLevel() == 0:
            faulthandler.dump_traceback_later(SECONDS_TO_HANG, exit=True)
            self._wait_for_answers(self.rng.choice([0, 0, 0.02, 0.2]))
        elif self.rng.random() < 0.0003:
            self._kill_a_worker()

    def _wait_for_answers(self, seconds=0.4):
        end = time.perf_counter() + seconds
        while not self.scheduler.is_idle and time.perf_counter() < end:
            QTest.qWait(10)

    def _kill_a_worker(self):
        if alive := [each.process for each in self.scheduler.runners if each.process.processId()]:
            worker = self.rng.choice(alive)
            self.orphans += psutil.Process(worker.processId()).children(recursive=True)
            worker.kill()
            self.kills += 1
            self.wanderer.trail.append("a worker is killed")

    def _note(self, fault):
        if (ending := tuple(fault.strip().splitlines()[-4:])) not in self.faults:
            self.faults.add(ending)
            print(f"\nFAULT after {list(map(str, self.wanderer.trail))}\n{fault}", flush=True)


def damage_inputs(seed, times, folder):
    """Give each reader so many times the inputs that the tests do, and return the number of faults."""
    faults = []
    sys.excepthook = lambda *error: (faults.append(error), sys.__excepthook__(*error))  # one in a Qt slot
    for reader in readers.READERS:
        accepted, count = 0, times * readers.READERS[reader]
        for each in range(seed * 10**6, seed * 10**6 + count):
            faulthandler.dump_traceback_later(SECONDS_TO_HANG, exit=True)
            try:
                accepted += readers.is_accepted(reader, random.Random(each), folder)
            except Exception as error:
                faults.append(error)
                print(f"\nFAULT with the seed {each}\n{traceback.format_exc()}")
        print(f"{reader.__name__}: {accepted:,} of {count:,} accepted", flush=True)
    return len(faults)


def use_the_window(seed, names, moves, folder):
    """Return the number of faults. With every tour, a command or a kind of widget not reached is one."""
    soak = Soak(seed, folder)
    with chdir(folder / "saved"), soak.wanderer.attending():
        for name in names or TOURS:
            try:
                soak.tour(TOURS[name], moves)
            except AssertionError:
                sys.excepthook(*sys.exc_info())  # which notes it, and the other tours go on
        unreached = soak.finish()
    return len(soak.faults) + (0 if names else len(unreached))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tours", nargs="*", metavar="TOUR", help=f"any of {', '.join(TOURS)}; by default all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moves", type=int, default=4, help="at each place, before the unused controls")
    parser.add_argument("--inputs", type=int, help="instead, damage inputs: so many times the tests' number")
    arguments = parser.parse_args()
    faulthandler.enable()
    warnings.simplefilter("error", RuntimeWarning)
    _ = QApplication([])
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as os.environ["SLT_HOME"]:
        if arguments.inputs:
            faults = damage_inputs(arguments.seed, arguments.inputs, Path(folder))
        else:
            faults = use_the_window(arguments.seed, arguments.tours, arguments.moves, Path(folder))
    print(f"{faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
