"""`slt-gui --check`: tests an installation by opening the window, and trying each part of the app."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel

from slt_gui.controllers.channel import AnyChannel, Channel, Status
from slt_gui.controllers.file_jobs import read_data_file, read_scene_file
from slt_gui.controllers.queries import Query
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.core.proofs.catalogue import proof
from slt_gui.core.refusal import Refusal
from slt_gui.figures.export import FIGURE_FORMATS, figure_bytes
from slt_gui.figures.formulas import formula_svg
from slt_gui.files.resources import RESOURCES
from slt_gui.files.scenes import is_scene
from slt_gui.files.suffixes import is_lesson
from slt_gui.installation_checks import CHECKS
from slt_gui.lessons import read_lesson
from slt_gui.model import edits
from slt_gui.model.document import Document
from slt_gui.model.work import Version
from slt_gui.views.files.canvas_figure import canvas_figure
from slt_gui.views.panels.catalogue import PANELS
from slt_gui.views.preloading import later_modules
from slt_gui.views.window import Window
from slt_gui.views.workspaces import WORKSPACES


def check(create_window: Callable[[], Window], path: str | None) -> int:
    """Return the exit status. The user's own settings and unsaved work are left alone."""
    with tempfile.TemporaryDirectory() as os.environ["SLT_HOME"]:
        window = create_window()
        try:
            window.show()
            if path is not None:
                window.services.documents.restart(Version.given(_document(Path(path))))
            _exercise(window)
        except Refusal as error:
            print(f"slt-gui: {error}")
            return 1
        finally:
            window.close_guards.clear()
            window.close()
    return 0


def _document(path: Path) -> Document:
    if is_scene(path):
        return read_scene_file(path)[1]
    if is_lesson(path):
        return read_lesson(path).steps[0].setup.applied_to(Document())
    content = read_data_file(path)
    if content.reading is None:
        raise Refusal(content.question)
    return edits.load_sample(Document(), content.reading.sample)


def _exercise(window: Window) -> None:
    services, answers = window.services, window.services.answers
    _wait_for(services.scheduler, answers.solution, answers.verdict, answers.headline)
    for part in (window.explore.cards, window.explore.summary):
        for line in part.findChildren(QLabel):
            if line.isVisible() and line.text():
                _say(line.text())
    channel: Channel[str, None] = services.scheduler.channel()
    for job in CHECKS:
        channel.ask(Query(job))
        _wait_for(services.scheduler, channel)
        if channel.status is not Status.CURRENT:
            raise Refusal(channel.problem)
        _say(f"ok: {channel.value}")
    _load_every_view(window)
    _say(f"ok: exported {', '.join(FIGURE_FORMATS)}")


def _load_every_view(window: Window) -> None:
    """These load their modules, fonts and plugins only when first used."""
    for name in later_modules():
        import_module(name)
    for name in PANELS:
        window.explore.panels.pages[name]
    for name in WORKSPACES:
        window.workspaces.named(name)
    if QIcon(str(RESOURCES / "icon.svg")).pixmap(16).isNull():
        raise Refusal("Qt cannot read the icons")
    formula_svg(r"\sqrt{n}", window.services.look.theme.ink)
    for figure in (canvas_figure(window.services, window.explore), proof("hoeffding")):
        exported = {format: figure_bytes(figure, format) for format in FIGURE_FORMATS}
        if b"/FontFile" not in exported["pdf"]:
            raise Refusal("an exported PDF has no text")


def _wait_for(scheduler: Scheduler, *channels: AnyChannel) -> None:
    loop, poll = QEventLoop(), QTimer(interval=20)
    poll.timeout.connect(loop.quit)
    poll.start()
    while not scheduler.is_idle:
        loop.exec()
    for channel in channels:
        if channel.status is Status.FAILED:
            raise Refusal(channel.problem)


def _say(text: str) -> None:
    print(text.encode("ascii", "backslashreplace").decode(), flush=True)
