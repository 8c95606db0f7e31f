"""Long work is done in turns. When they are over, the screen is as if it had been done at once."""

import re
import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from slt_gui.figures.theme import DARK
from slt_gui.views import page_turns
from slt_gui.views.canvas.canvas import Canvas
from slt_gui.views.chart_view import ChartView
from slt_gui.views.panels import gallery
from slt_gui.views.panels.catalogue import DRAWER, PANELS
from slt_gui.views.panels.cell_grid import CellGrid
from slt_gui.views.preloading import later_tasks
from slt_gui.views.teaching.lessons import Lessons


class Paints(QObject):
    """Notes a value each time that a widget is painted."""

    def __init__(self, widget, value):
        super().__init__(widget)
        self.noted, self._value = [], value
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.noted.append(self._value())
        return False


def ink_of(panel):
    return panel.title.palette().windowText().color().name()


def test_a_hidden_panel_gets_a_new_theme_when_it_is_shown_or_else_in_its_turn(app):
    bounds, truth = app.panel("bounds"), app.panel("truth")
    app.panel("labelings")
    app.run("theme-dark")
    assert DARK.ink not in (ink_of(bounds), ink_of(truth))
    app.services.show_panel("bounds")
    assert ink_of(bounds) == DARK.ink
    app.wait(lambda: ink_of(truth) == DARK.ink, seconds=5)


def test_a_half_styled_window_is_never_painted(app):
    panel, summary = app.panel("bounds"), app.find("erm-summary")
    paints = Paints(app.canvas.viewport(), lambda: (panel.font().pixelSize(), summary.font().pixelSize()))
    app.services.look.magnify(2)
    app.wait(lambda: paints.noted, seconds=5)
    assert set(paints.noted) == {(26, 26)}


def test_another_page_is_painted_after_the_events_that_were_waiting(app):
    app.wait()
    QTest.qWait(20)
    paints = Paints(app.window.explore.cards, list)
    app.services.show_panel("bounds")
    QApplication.sendPostedEvents()
    assert not paints.noted
    app.wait(lambda: paints.noted, seconds=5)


def test_crowded_thumbnails_are_drawn_a_few_at_a_time_and_once_each(app, monkeypatch):
    rng, drawn = np.random.default_rng(0), []
    app.place(rng.random((40, 2)).round(3), rng.choice([-1, 1], 40))
    grid = app.panel("labelings").grid
    monkeypatch.setattr(gallery, "paint_thumbnail", lambda *given: drawn.append(given[-1].sample))
    paints = Paints(grid.viewport(), lambda: len(drawn))
    app.run("theme-dark")
    in_sight = sum(grid.cell_rect(each).intersects(grid.viewport().rect()) for each in grid.visible_cells)
    app.wait(lambda: len(drawn) >= in_sight, seconds=5)
    grid.viewport().repaint()
    assert len(drawn) == len(set(drawn)) == in_sight > 4
    assert np.diff(paints.noted).max() == 4


def test_preloading_builds_every_page_and_changes_nothing_in_sight(app):
    def screen():
        app.wait()
        texts = [each.text() for each in app.window.findChildren(QLabel) if each.isVisible()]
        return texts, app.canvas.size(), app.window.focusWidget(), app.editor.version, app.editor.view_state

    before = screen()
    for task in later_tasks(app.window):
        if getattr(task, "__name__", "") != "prepare":  # it runs every experiment
            task()
    assert screen() == before
    assert all(app.find(f"panel-{name}") for name in PANELS if name != DRAWER)
    assert app.find("chapter-00-first-minute")


def test_a_part_that_a_lesson_has_moved_still_follows_the_look(app, tmp_path):
    step = '[[step]]\ntext = "Look."\nshow = ["canvas", "class", "fit", "panels"]\n'
    (tmp_path / "narrow.toml").write_text(f'title = "Narrow"\n{step}')
    (lessons := app.window.part(Lessons)).open(tmp_path / "narrow.toml")
    app.wait()
    lessons.close()
    app.run("explore")
    app.run("theme-dark")
    app.wait()
    shown = [each for each in app.window.findChildren(QWidget) if each.isVisible()]
    assert len({each.styleSheet() for each in shown} - {""}) == 1
    assert app.find("erm-rule").palette().windowText().color().name() == DARK.ink


def test_a_key_that_comes_between_two_turns_finds_the_new_page(app, tmp_path):
    step = '[[step]]\ntext = "Look."\nsetup.proof = "hoeffding"\nshow = ["proof"]\n'
    (tmp_path / "coins.toml").write_text(f'title = "Coins"\n{step}')
    app.window.part(Lessons).open(tmp_path / "coins.toml")
    assert app.canvas.isVisible()
    QTest.keyClick(app.window, Qt.Key.Key_PageDown)
    assert not app.canvas.isVisible() and app.editor.view_state.proof_stage == 2


def test_earlier_steps_return_after_a_change_of_theme_and_are_painted_together(app, tmp_path):
    steps = "".join(f'[[step]]\ntext = "Words {number}."\n' for number in range(8))
    (tmp_path / "long.toml").write_text(f'title = "Long"\n{steps}')
    (lessons := app.window.part(Lessons)).open(tmp_path / "long.toml")
    column = app.find("lesson-column")
    paints = Paints(column, lambda: re.findall(r"Words (\d)", app.text_of(column)))
    for act in (lambda: lessons.tutor.go_to(7), lambda: app.run("theme-dark")):
        paints.noted.clear()
        act()
        app.wait(lambda: paints.noted, seconds=5)
        assert sorted(paints.noted[0]) == list("01234567")


def test_what_is_in_sight_rehearses_before_a_new_page_is_painted(app, monkeypatch):
    events = []
    monkeypatch.setattr(ChartView, "rehearse", lambda view: events.append(("rehearsal", view)))
    monkeypatch.setattr(ChartView, "paintEvent", lambda view, _: events.append(("paint", view)))
    app.panel("bounds")
    events.clear()
    panel = app.panel("capacity")
    app.wait(lambda: events and events[-1][0] == "paint", seconds=5)
    assert events[0][0] == "rehearsal" and all(panel.isAncestorOf(view) for _, view in events)


def paints_among(app, changes):
    """Make a change before every turn of the event loop, as a fast hand does."""
    app.wait()
    paints = Paints(app.canvas.viewport(), list)
    for change in changes:
        change()
        time.sleep(0.002)
        QApplication.processEvents()
    return len(paints.noted)


def test_a_drag_among_many_points_is_painted_as_it_goes(app):
    rng = np.random.default_rng(0)
    app.pick_class("thresholds")
    app.place([(2, 2), *rng.random((21_000, 2)).round(4)], rng.choice([-1, 1], 21_001))
    app.wait()
    app.press((2, 2))
    assert paints_among(app, [partial(app.move, (2 - step / 20, 2)) for step in range(1, 13)]) >= 4
    app.release((1.4, 2))


def test_pages_that_keep_turning_are_painted_as_they_go(app, monkeypatch):
    monkeypatch.setattr(page_turns, "_SECONDS_IN_A_TURN", 0)
    assert paints_among(app, [app.editor.reframe] * 60) >= 2
    with app.editor.one_step():  # as under a slider
        assert paints_among(app, [app.editor.reframe] * 12) >= 6


def test_a_key_that_is_held_down_shows_each_step_of_a_lesson(app, tmp_path):
    steps = '[[step]]\ntext = "One."\nshow = ["canvas"]\n[[step]]\ntext = "All."\n'
    (tmp_path / "long.toml").write_text(f'title = "Long"\n{steps * 4}')
    app.window.part(Lessons).open(tmp_path / "long.toml")
    assert paints_among(app, [partial(QTest.keyClick, app.window, Qt.Key.Key_PageDown)] * 6) >= 5


def test_a_click_on_the_last_chapters_steps_before_they_are_gone_does_nothing(app, tmp_path):
    lessons = app.window.part(Lessons)
    for name, count in (("long", 6), ("short", 2)):
        app.wait()
        (tmp_path / f"{name}.toml").write_text('title = "A"\n' + '[[step]]\ntext = "Look."\n' * count)
        lessons.open(tmp_path / f"{name}.toml")
    strip = app.find("lesson-strip")
    QTest.mouseClick(strip, Qt.MouseButton.LeftButton, pos=strip.rect().center())
    assert lessons.tutor.index == 0


def test_the_labelings_are_exported_as_they_were_though_the_points_change_meanwhile(app, monkeypatch):
    panel, wait = app.panel("labelings"), app.services.wait
    sheets = []
    monkeypatch.setattr(gallery, "gallery_sheet", lambda *given: sheets.append(given))

    def wait_while_they_change(*job):
        app.place([(0.1, 0.1)], [1])
        app.wait()
        return wait(*job)

    monkeypatch.setattr(app.services, "wait", wait_while_they_change)
    panel.figure()
    ((title, thumbnails),) = sheets
    assert "8" in title and [len(each.sample) for each in thumbnails if each.cell] == [3] * 8


def test_the_last_proof_s_button_does_nothing_while_the_next_proof_opens(app):
    app.services.show_proof("hoeffding")
    app.wait()
    view = app.find("proofs").view
    again, _ = view.controls.fields["seed"]
    app.services.show_proof("sauer")
    opened = view.proof
    again.click()
    app.wait()
    assert view.proof.to_json() == opened.to_json() and "seed" not in view.controls.fields


def test_a_chart_is_painted_once_however_often_it_fades(app, monkeypatch):
    view = next(each for each in app.panel("capacity").findChildren(ChartView) if each.isVisible())
    painted, paint = [], view._paint_chart
    monkeypatch.setattr(
        view, "_paint_chart", lambda *given, **named: painted.append(1) or paint(*given, **named)
    )
    solid = view.grab().toImage()
    view.show_chart(view.chart, is_faded=True)
    assert view.grab().toImage() != solid and not painted
    view.show_chart(replace(view.chart, marks=view.chart.marks[:1]))
    assert view.grab().toImage() != solid and painted == [1]


def test_a_rehearsed_canvas_looks_the_same_and_never_hides_a_later_edit(app):
    def pixels():
        image = app.canvas.viewport().grab().toImage()
        return np.frombuffer(image.constBits(), np.uint8).astype(int)

    app.place([(0.2, 0.2), (0.8, 0.8)], [1, -1])
    app.wait()
    direct = pixels()
    app.canvas.rehearse()
    assert np.abs(pixels() - direct).max() <= 3
    app.canvas.rehearse()
    app.click((0.2, 0.2))
    assert np.abs(pixels() - direct).max() > 100


def test_every_picture_in_sight_rehearses_before_a_page_is_painted(app, monkeypatch):
    rehearsed = set()
    for kind in (Canvas, CellGrid, ChartView):
        monkeypatch.setattr(kind, "rehearse", lambda _, kind=kind: rehearsed.add(kind))
    app.editor.set_view_state(panels=("labelings", "capacity"))
    app.wait()
    assert rehearsed == {Canvas, CellGrid, ChartView}
