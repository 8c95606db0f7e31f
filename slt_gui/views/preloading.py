"""Loads and builds what launch left out, a piece at a time while all is quiet, so that no click waits."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QTimer, Signal

from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.files.course import course_files, outline_of
from slt_gui.views.teaching.lessons import Lessons
from slt_gui.views.window import Window

# Each builds on those before it, so that no single import brings many others with it.
_PACKAGES = (
    "core",
    "core.capacity",
    "core.bounds",
    "core.distributions",
    "core.learners",
    "core.experiments",
    "core.selection",
    "core.proofs",
    "model",
    "model.lessons",
    "files.tables",
    "reports.bounds",
    "reports",
    "views.files",
    "views.panels",
    "views.teaching",
    "views.course",
    "views.experiments",
    "views.proofs",
)
# The core imports the first two only when they are used, as `np.unique` does the third.
_LIBRARIES = ("contourpy", "shapely", "numpy.ma")
_PAUSE_MILLISECONDS = 10


def later_modules() -> Iterator[str]:
    for name in _PACKAGES:
        package = importlib.import_module(f"slt_gui.{name}")
        yield from (module.name for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."))
    yield from _LIBRARIES


def later_tasks(window: Window) -> Iterator[Callable[[], object]]:
    yield from (partial(importlib.import_module, name) for name in later_modules())
    from slt_gui.files.lessons import read_chapter  # by now, most of what it imports is loaded

    yield from (partial(read, path) for read in (outline_of, read_chapter) for path in course_files())
    yield from (partial(_find_vc_dimension, name) for name in CLASSES)
    yield from window.workspaces.preparations()
    yield window.part(Lessons).built_tutor
    yield window.part(Lessons).prepare_column


def _find_vc_dimension(name: str) -> object:
    """A combination of classes searches for it, and remembers it."""
    return CLASSES.create(name).vc_dimension


class Preloading(QTimer):
    finished = Signal()

    def __init__(self, window: Window) -> None:
        super().__init__(window, interval=_PAUSE_MILLISECONDS)
        self._services, self._tasks = window.services, later_tasks(window)
        self.timeout.connect(self._do_one)
        self.start()

    def _do_one(self) -> None:
        if self._services.editor.is_mid_step or not self._services.scheduler.is_idle:
            return
        if task := next(self._tasks, None):
            task()
        else:
            self.stop()
            self.finished.emit()
