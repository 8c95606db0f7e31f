"""Starts the app: the only place where the editor, the workers and the window are wired together."""

from __future__ import annotations

import argparse
import os
import signal
import sys
from typing import TYPE_CHECKING

from slt_gui.qt_requirements import unmet_requirement

if TYPE_CHECKING:
    from slt_gui.controllers.scheduler import Scheduler
    from slt_gui.views.window import Window


def create_window(path: str | os.PathLike[str] | None = None, scheduler: Scheduler | None = None) -> Window:
    """Return the main window, ready to show, on a scene or a data file. It needs a QApplication."""
    os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")
    from PySide6.QtWidgets import QApplication

    from slt_gui.controllers.editor import Editor
    from slt_gui.controllers.scheduler import Scheduler
    from slt_gui.views.window import Window

    if QApplication.style().name() != "fusion":
        QApplication.setStyle("Fusion")
    return Window(Editor(), scheduler or Scheduler())


def main() -> int:
    parser = argparse.ArgumentParser(prog="slt-gui", description="Open SLT Explorer.")
    parser.add_argument("file", nargs="?", help="a scene or a data file")
    arguments = parser.parse_args()
    if problem := unmet_requirement():
        parser.exit(1, f"slt-gui: {problem}\n")
    from PySide6.QtWidgets import QApplication

    application = QApplication(sys.argv[:1])
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = create_window(arguments.file)
    window.show()
    return application.exec()
