"""A real window with real workers, and the timing of what it shows."""

import gc
import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEvent, QEventLoop, QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from slt_gui.app import create_window
from slt_gui.views.canvas.stage import Depth
from slt_gui.views.preloading import later_tasks
from tests.views.driver import Driver


@contextmanager
def live_window(preloaded=True):
    application = QApplication.instance() or QApplication([])
    with tempfile.TemporaryDirectory() as os.environ["SLT_HOME"]:
        window = create_window()
        window.resize(1280, 800)
        window.show()
        for task in later_tasks(window) if preloaded else ():  # as the app does in its first idle seconds
            task()
        gc.freeze()  # likewise
        try:
            with threadpool_limits(1, "blas"):  # likewise
                yield Driver(window)
        finally:
            window.close_guards.clear()
            window.close()
            application.processEvents()


def run_until(condition, seconds=60):
    end = time.perf_counter() + seconds
    while not condition() and time.perf_counter() < end:
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as the app's own loop does
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def drag_seconds(app, exact=True, moves=60, channel=None):
    """Return the median time from a mouse move to the repaint that shows its ERM, or a channel's answer."""
    channel, painted, seconds = channel or app.services.answers.solution, [], []
    app.services.stage.set_layer("probe", Depth.CAPTIONS, lambda _: painted.append(channel.current))
    start = app.pixel(app.document.sample.points[0])
    app.press(app.document.sample.points[0])
    for step in range(moves):
        painted.clear()
        began = time.perf_counter()
        app.move(start + QPoint(8 + step, step % 7))
        run_until(lambda: painted and painted[-1] and (not exact or painted[-1].exact))
        seconds.append(time.perf_counter() - began)
    app.release(start + QPoint(7 + moves, (moves - 1) % 7))
    app.run("undo")
    return statistics.median(seconds)


def answer_seconds(app, acts, exact=True):
    """Return the median time from an act to the repaint that shows its answer: by the clock, and of CPU."""
    channel, painted, seconds = app.services.answers.solution, [], []
    app.services.stage.set_layer("probe", Depth.CAPTIONS, lambda _: painted.append(channel.current))
    for act in acts:
        if exact:  # a slow class is still searching when the next act comes
            app.wait()
        QTest.qWait(100)  # for the last act's repaints
        painted.clear()
        before, began = app.document, (time.perf_counter(), time.process_time())
        act()
        run_until(lambda: painted and painted[-1] and (not exact or painted[-1].exact))
        seconds.append((time.perf_counter() - began[0], time.process_time() - began[1]))
        assert app.document is not before
    return tuple(map(statistics.median, zip(*seconds)))


class Stretch(NamedTuple):
    stall: float  # seconds by the clock
    work: float  # seconds of the window's own thread


@contextmanager
def stretches():
    """Collect the gaps between the beats of a timer that should beat every millisecond."""
    found, last = [], (time.perf_counter(), time.thread_time())

    def beat():
        nonlocal last
        now = time.perf_counter(), time.thread_time()
        found.append(Stretch(now[0] - last[0], now[1] - last[1]))
        last = now

    timer = QTimer(interval=1)
    timer.timeout.connect(beat)
    timer.start()
    yield found
    beat()
    timer.stop()
