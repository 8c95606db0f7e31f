"""Thousands of random clicks, drags, undos and class changes, with real workers: errors and memory."""

import random
import sys

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.live_window import live_window
from slt_gui.core.classes.catalogue import CLASSES
from tests.views.monkey import Monkey

ROUNDS, ACTIONS_IN_A_ROUND = 6, 1000


def main():
    rng, errors = random.Random(1), []
    with live_window() as app:
        sys.excepthook = lambda *error: (errors.append(error[1]), sys.__excepthook__(*error))
        monkey = Monkey(app, rng, list(CLASSES))
        print("| Actions | Answers checked | Exceptions | The window's memory (MB) |\n|---|---|---|---|")
        for done in range(1, ROUNDS + 1):
            for _ in range(ACTIONS_IN_A_ROUND):
                monkey.act()
                QTest.qWait(rng.choice([0, 0, 2, 20]))
                monkey.check()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            memory = psutil.Process().memory_info().rss / 1e6
            print(
                f"| {done * ACTIONS_IN_A_ROUND:,} | {monkey.checked:,} | {len(errors)} | {memory:.0f} |",
                flush=True,
            )
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
