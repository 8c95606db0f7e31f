"""The three cards: what they say, and how they and their tabs open the panels."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QAccessible, QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTabBar, QWidget

import slt_gui as slt
from slt_gui.app import create_window
from slt_gui.controllers.runners import InlineRunner
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.core.bounds import BOUNDS, DEFINITIONS, Condition
from slt_gui.core.sample import Sample
from slt_gui.model import edits
from slt_gui.reports.bounds.headline import _PLAIN_CONDITIONS
from slt_gui.reports.mentions import mentions
from slt_gui.views.panels.catalogue import DRAWER, PANELS
from slt_gui.views.settings import settings
from slt_gui.views.teaching.lessons import Lessons
from slt_gui.views.window import Window
from tests.views.driver import LEFT, RIGHT

RELEASED = Path(__file__).parents[1] / "files"
CARDS = "erm-summary", "verdict", "bound-summary"


def in_sight(app):
    app.wait()
    panels = {name: app.window.findChild(QWidget, f"panel-{name}") for name in PANELS}
    return [name for name, panel in panels.items() if panel and panel.isVisible()]


def test_the_cards_hold_the_three_answers_and_follow_a_drag(app):
    app.click((0.1, 0.5), RIGHT)
    app.wait()
    bound = slt.bound("compression", None, 4, 1, kept=3)
    fit, verdict, guarantee = (app.text_of(app.find(name)) for name in CARDS)
    assert "1 of 4" in fit and "14 of 16" in verdict
    assert "No guarantee yet It takes 109 points, with 25% of them wrong," in guarantee
    assert f"≤ {bound.shown}. With probability 95%, if" in app.find("bound-summary").answer.in_full
    app.press(app.points[3])
    app.move((0.9, 0.8))
    app.wait()
    assert "0 of 4" in app.erm and app.text_of(app.find("bound-summary")) != guarantee
    app.release((0.9, 0.8))


def test_the_first_screen_has_no_jargon(app):
    parts = app.window.findChildren(QLabel) + app.window.findChildren(QAbstractButton)
    with_text = (
        each
        for each in parts
        if each.isVisible()
        and getattr(each, "toolButtonStyle", str)() != Qt.ToolButtonStyle.ToolButtonIconOnly
    )
    words = " ".join(each.text() for each in with_text)
    assert "Shattered" in words
    assert not re.findall(r"Hypergeometric|Compression|i\.i\.d|ERM|[Tt]rue risk|vacuous|δ", words)
    tabs = (bar for bar in app.window.findChildren(QTabBar) if bar.isVisible())
    words += " ".join(f" {bar.tabText(place)}" for bar in tabs for place in range(bar.count()))
    hard = {words[each.start : each.end].lower() for each in mentions(words) if not each.term.everyday}
    self_explaining = {"labelings", "vc dimension", "either sign"}
    assert {each[:7] for each in hard - self_explaining} == {"shatter"}


def test_every_assumed_condition_has_plain_words():
    off_the_card = (bound for name, bound in DEFINITIONS.items() if name not in BOUNDS)
    calculator_only = {each for bound in off_the_card for each in bound.assumes}
    assert set(_PLAIN_CONDITIONS) == {each for each in Condition if each.when_assumed} - calculator_only


def test_a_card_opens_its_panels_where_they_were_left(app):
    rows = {}
    for name in CARDS:
        card = app.find(name)
        QTest.mouseClick(app.window.windowHandle(), LEFT, pos=card.mapTo(app.window, card.rect().center()))
        rows[card.title] = app.tabs("panel-tabs")
    assert rows == {
        "Fit": ["Learners", "Margins", "Choose", "Try it"],
        "Shattering": ["Labelings", "Growth", "Noise", "Game"],
        "Guarantee": ["Bounds", "True risk", "Calculator"],
    }
    app.panel("compare")
    app.panel("calculator")
    app.click_tab("cards", "Fit")
    assert in_sight(app) == ["compare"]


def test_only_the_chosen_card_has_colour(app):
    app.click((0.1, 0.5), RIGHT)
    headline = app.find("verdict").headline
    assert headline.property("tone") == "bad"
    app.click_tab("cards", "Guarantee")
    assert not headline.property("tone")


def test_cards_and_tabs_are_tabs_to_the_keyboard_and_to_a_screen_reader(app):
    for name in ("workspace-tabs", "cards", "panel-tabs"):
        tabs = QAccessible.queryAccessibleInterface(app.find(name))
        assert (tabs.role(), tabs.child(0).role()) == (QAccessible.Role.PageTabList, QAccessible.Role.PageTab)
    cards = QAccessible.queryAccessibleInterface(app.find("cards"))
    assert "0 of 3 wrong" in cards.child(0).text(QAccessible.Text.Name)
    app.find("cards").setFocus()
    for key, panel in ((Qt.Key.Key_Right, "bounds"), (Qt.Key.Key_Tab, "bounds"), (Qt.Key.Key_Right, "truth")):
        QTest.keyClick(QApplication.focusWidget(), key)
        assert in_sight(app) == [panel]


def test_every_button_has_a_name_for_a_screen_reader(app):
    for button in app.window.findChildren(QAbstractButton):
        if button.isVisible():
            assert QAccessible.queryAccessibleInterface(button).text(QAccessible.Text.Name)


def test_an_answer_never_moves_the_canvas_or_the_panel(app):
    def places():
        app.wait()
        app.wait()
        return [QRect(each.geometry()) for each in (app.canvas, app.find("cards"), app.window.explore.panels)]

    before = places()
    app.editor.apply(edits.load_sample, slt.distribution("diagonal", noise=0.2).draw(300))
    assert places() == before
    app.run("hide-answers")
    assert places() == before


def test_the_drawer_opens_beside_any_panel_and_stays_open(app):
    app.run("points")
    app.panel("bounds")
    assert in_sight(app) == ["bounds", DRAWER]
    app.run("split")
    assert in_sight(app) == ["labelings", "bounds", DRAWER]
    app.run("points")
    assert in_sight(app) == ["labelings", "bounds"]


@pytest.mark.parametrize("name", ["capacity", "rademacher", "srm", "compare", "data"])
def test_a_lesson_or_a_setting_that_names_a_released_panel_opens_its_successor(open_window, tmp_path, name):
    expected = ["labelings", name] if name == DRAWER else [name]
    settings().setValue("window/panels", name)
    app = open_window()
    assert in_sight(app) == expected
    app.editor.set_view_state(panels=("labelings",))
    lesson = (RELEASED / "released-lesson" / "lesson.toml").read_text("utf-8")
    lesson, changes = re.subn(r"panels = \[[^]]*]", f'panels = ["{name}"]', lesson, count=1)
    assert changes == 1
    (tmp_path / "lesson.toml").write_text(lesson, "utf-8")
    (tmp_path / "start.slt").write_bytes((RELEASED / "released-lesson" / "start.slt").read_bytes())
    app.window.part(Lessons).open(tmp_path / "lesson.toml")
    assert in_sight(app) == expected


def test_a_released_scene_hides_the_successors_of_what_it_hid(open_window):
    app = open_window(RELEASED / "version-1.slt")
    app.wait(lambda: app.document.hidden, seconds=20)
    app.click_tab("cards", "Guarantee")
    assert app.tabs("panel-tabs") == ["True risk", "Calculator"]
    app.editor.update(hidden=("srm", "validate", "data", "bounds", "truth", "calculator"))
    assert not app.find("cards").isTabEnabled(2) and app.find("bound-summary").isVisible()
    assert not app.services.commands["points"].isEnabled()
    app.click_tab("cards", "Fit")
    app.click_tab("panel-tabs", "Choose")
    assert in_sight(app) == ["compare"] and not app.find("panel-views").isVisible()
    app.editor.update(hidden=tuple(PANELS))
    assert in_sight(app) == []


@pytest.mark.parametrize(
    ("whole", "reported", "free"),
    [
        ((1280, 720), (1280, 672), (1280, 672)),
        ((1280, 800), (1200, 672), (1200, 672)),
        ((1366, 768), (1366, 768), (1366, 722)),
    ],
    ids=["a task bar", "a dock", "Wayland reports no panel"],
)
def test_the_window_opens_within_a_small_work_area(qapp, monkeypatch, whole, reported, free):
    screen = SimpleNamespace(size=lambda: QSize(*whole), availableSize=lambda: QSize(*reported))
    monkeypatch.setattr(Window, "screen", lambda _: screen)
    window = create_window(scheduler=Scheduler(lambda urgent: InlineRunner()))
    window.show()
    size = window.size()
    window.close()
    assert size.width() <= free[0] and size.height() <= free[1] - 31  # a title bar


def test_two_panels_stand_side_by_side_unless_the_window_is_tall(app):
    app.run("split")
    for height, is_across in ((640, True), (1040, False)):
        app.window.resize(1280, height)
        app.wait()
        first, second = (
            each.mapTo(app.window, each.rect().topLeft()) for each in app.window.explore.panels.shown
        )
        assert (second.x() > first.x()) == is_across


def test_a_file_of_real_values_opens_on_its_fit(app, tmp_path):
    sample = Sample([[1], [2], [3]], targets=[0.5, 2.1, 4.4])
    app.documents.import_points(edits.load_sample(app.document, sample), tmp_path / "real.csv")
    assert app.document.regression and app.editor.view_state.panels == ("learners",)
    assert app.panel("labelings").reason_for_no_answer  # the user may still go there


def test_a_card_that_was_never_told_of_the_pointer_s_leaving_stops_being_lit(app):
    cards = app.window.explore.cards
    QCursor.setPos(app.canvas.mapToGlobal(app.canvas.rect().center()))
    plain = cards.grab().toImage()
    cards.guarantee.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    assert cards.grab().toImage() != plain
    app.wait(lambda: not cards.guarantee.underMouse(), seconds=5)
    assert cards.grab().toImage() == plain
