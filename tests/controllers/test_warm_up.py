import numpy as np

import slt_gui as slt
from slt_gui.controllers.editor import Editor
from slt_gui.controllers.runners import InlineRunner
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.controllers.warm_up import WarmUp
from slt_gui.model import edits


def test_the_chosen_class_is_solved_ahead_while_the_drawing_is_small(qtbot):
    editor, scheduler = Editor(), Scheduler(lambda urgent: InlineRunner())
    channel = WarmUp(editor, scheduler, rest_milliseconds=0).channel
    intervals = slt.hypothesis_class("intervals")
    editor.apply(edits.choose_class, intervals)
    qtbot.waitUntil(lambda: channel.current is not None)
    assert channel.query.arguments == (intervals,) and 0 < channel.current < 150

    editor.apply(edits.place_points, np.eye(50)[:, :2])
    editor.apply(edits.choose_class, slt.hypothesis_class("grid"))
    qtbot.wait(20)
    assert channel.query.arguments == (intervals,)
    scheduler.close()
