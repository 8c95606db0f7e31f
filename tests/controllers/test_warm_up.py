import numpy as np

import slt_gui as slt
from slt_gui.controllers.editor import Editor
from slt_gui.controllers.runners import InlineRunner
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.controllers.warm_up import WarmUp
from slt_gui.model import edits


def test_each_class_is_solved_ahead_once_while_the_drawing_is_small(qtbot):
    solved = []

    class Recorder(InlineRunner):
        def run(self, query):
            solved.extend(query.arguments)
            super().run(query)

    editor, scheduler = Editor(), Scheduler(lambda urgent: Recorder())
    WarmUp(editor, scheduler, rest_milliseconds=0)
    intervals = slt.hypothesis_class("intervals")
    editor.apply(edits.choose_class, intervals)
    qtbot.waitUntil(lambda: bool(solved))
    editor.apply(edits.place_points, np.eye(5)[:, :2])
    qtbot.wait(20)

    editor.apply(edits.place_points, np.random.default_rng(0).random((600, 2)))
    editor.apply(edits.choose_class, slt.hypothesis_class("grid"))
    qtbot.wait(20)
    assert solved == [intervals] and scheduler.compilers.is_idle
    scheduler.close()
