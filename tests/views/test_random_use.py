import random

from PySide6.QtWidgets import QApplication

from slt_gui.controllers.scheduler import Scheduler
from tests.controllers.jobs import LateRunner
from tests.views.driver import Driver
from tests.views.monkey import Monkey


def test_random_use_with_late_answers_never_shows_a_stale_one_as_current(open_window, monkeypatch):
    monkeypatch.setattr(Driver, "wait", lambda self: None)
    rng, scheduler = random.Random(0), Scheduler(LateRunner)
    monkey = Monkey(
        open_window(scheduler=scheduler), rng, ["thresholds", "halfplanes", "discs", "rectangles", "grid"]
    )
    for step in range(400):
        monkey.act()
        for _ in range(rng.randrange(8)):
            monkey.check()
            rng.choice(scheduler.runners).say_one()
        if step % 4 == 0:
            QApplication.processEvents()
    assert monkey.checked > 100
