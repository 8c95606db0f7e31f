"""The time from a move of each experiment's sliders to a repaint of its chart, and the memory meanwhile."""

import statistics
import time

import psutil
from PySide6.QtCore import QEvent, QObject, QTimer

from benchmarks.live_window import live_window, run_until
from slt_gui.core.experiments import EXPERIMENTS, experiment, run_experiment

SHARES = (0.1, 0.3, 0.5, 0.7, 0.9, 1.0, 0.0)
AIM_SECONDS, AIM_MEGABYTES = 0.1, 600


class Repaints(QObject):
    """Notes the last query whose report the large chart was asked to paint."""

    def __init__(self, page):
        super().__init__()
        self._page, self.query = page, None
        page.view.chart_view.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self._page.current_report:
            self.query = self._page.run.query
        return False


def wait(seconds):
    end, beat = time.perf_counter() + seconds, QTimer(interval=5)
    beat.start()
    run_until(lambda: time.perf_counter() > end)


def megabytes():
    window = psutil.Process()
    total = 0
    for process in (window, *window.children(recursive=True)):
        try:
            memory = process.memory_full_info()
        except psutil.NoSuchProcess:
            continue
        total += getattr(memory, "pss", memory.uss)
    return total / 2**20


def drag_seconds(page, repaints, track):
    """Each move comes while the run of the last is under way, as in a real drag."""
    seconds = []
    track.setSliderDown(True)
    for share in SHARES:
        if (place := round(share * track.maximum())) != track.value():
            began = time.perf_counter()
            track.setValue(place)
            run_until(lambda: repaints.query == page.run.query)
            seconds.append(time.perf_counter() - began)
            wait(0.05)
    track.setSliderDown(False)
    return seconds


def print_gallery(app):
    began = time.perf_counter()
    app.run("experiments")
    tiles = app.find("experiments").gallery.tiles.values()
    app.window.repaint()
    shown = time.perf_counter() - began
    run_until(lambda: all(tile.sketch.subject for tile in tiles))
    drawn = time.perf_counter() - began
    print(f"\nUnprepared, the gallery shows in {shown:.2f} s, and its last picture in {drawn:.2f} s.")


def print_sliders(app):
    page = app.find("experiments").page
    repaints, most = Repaints(page), 0
    print("\n### From a slider's move to a first picture (aim 100 ms)\n")
    print("| Experiment | Slider | Median | Slowest | Met |\n|---|---|---|---|---|")
    for name in EXPERIMENTS:
        for slider in experiment(name).sliders:
            app.editor.set_view_state(experiment=experiment(name))
            run_until(lambda: repaints.query == page.run.query)
            seconds = drag_seconds(page, repaints, page.sliders.sliders[slider.setting].track)
            times = f"{statistics.median(seconds) * 1e3:.0f} ms | {max(seconds) * 1e3:.0f} ms"
            met = "yes" if max(seconds) <= AIM_SECONDS else "**no**"
            print(f"| `{name}` | `{slider.setting}` | {times} | {met} |", flush=True)
            most = max(most, megabytes())
    app.editor.set_view_state(experiment=experiment("consistency", learner="halfplanes", trials=100_000))
    for _ in range(15):  # a long run, which loads compiled kernels
        wait(1)
        most = max(most, megabytes())
    print(f"\nThe window and its workers took at most {most:.0f} MB (PSS; aim {AIM_MEGABYTES}).")
    app.editor.set_view_state(experiment=experiment("excess-risk"), experiment_seed=5)
    run_until(lambda: not page.run.is_busy)
    assert page.report.values == run_experiment("excess-risk", seed=5).values


if __name__ == "__main__":
    with live_window() as app:
        wait(2)
        print_gallery(app)
        print_sliders(app)
