"""Combinations and finite classes, built with the window's own controls."""

import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from slt_gui.core.classes.catalogue import combine, hypothesis_class
from slt_gui.files.scenes import scene_bytes, scene_from_bytes
from tests.views.cut_off import SMALL, faults_at
from tests.views.filling import pick

XOR = [(0.2, 0.2), (0.8, 0.8), (0.2, 0.8), (0.8, 0.2)], [1, 1, -1, -1]


def test_two_classes_are_picked_beside_the_way_to_combine_them(app):
    app.place(*XOR)
    app.pick_class("and")
    app.finish_turning()
    second = app.find("second-class")
    second.setCurrentIndex(second.findData("halfplanes"))
    assert "0 of 4" in app.erm and "16 of 16" in app.verdict
    app.pick_class("union")
    assert app.document.hypothesis_class == combine("union", "halfplanes", "halfplanes")
    assert "1 of 4" in app.erm
    app.find("edit-class").click()
    app.find("second-inverted").click()
    app.find("class-dialog").close()
    assert app.document.hypothesis_class.second == hypothesis_class("halfplanes", either_sign=True)
    app.pick_class("discs")
    assert not second.isVisible()


def test_a_finite_class_is_typed_a_member_at_a_time(app):
    app.pick_class("finite")
    app.find("edit-class").click()
    app.find("finite-clear").click()
    text, use = app.find("finite-text"), app.find("use-class")
    assert not use.isEnabled()
    for member in ("y >= x", "y >= z"):
        text.setText(member)
        QTest.keyClick(text, Qt.Key.Key_Return)
    assert "cannot be read" in app.find("finite-status").text() and text.text() == "y >= z"
    text.setText("-1")
    use.click()
    assert app.document.hypothesis_class.members == ("y >= x", "-1")


def test_members_are_collected_in_try_it_saved_and_undone(app):
    app.place(*XOR)
    for name in ("discs", "rectangles"):
        app.pick_class(name)
        app.panel("try")
        app.find("try-collect").click()
    assert scene_from_bytes(scene_bytes(app.document)).collected == app.document.collected
    app.find("try-use").click()
    assert [each.of.name for each in app.document.hypothesis_class.members] == ["discs", "rectangles"]
    app.wait()
    assert "placed with these points in sight" in str(app.services.answers.headline.value.conditions)
    app.run("undo")
    app.run("undo")
    assert len(app.document.collected) == 1


def test_the_dimension_of_a_linear_part_needs_no_slow_import():
    script = """
import sys
import slt_gui as slt
for way in ("and", "or"):
    for part in ("features", "polynomial-curves", "halfspaces"):
        print(slt.combine(way, "halfplanes" if way == "and" else "discs", part).vc_dimension.lower)
        slt.combine(way, part, part).vc_dimension
assert "scipy.optimize" not in sys.modules
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == ["7", "8", "5", "7", "8", "6"]


def test_the_longest_names_of_both_parts_fit_a_small_screen(app):
    app.window.resize(SMALL)
    app.pick_class("and")
    app.finish_turning()
    picker = app.find("first-class")
    widest = max(
        range(picker.count()), key=lambda at: picker.fontMetrics().horizontalAdvance(picker.itemText(at))
    )
    for name in ("origin-halfplanes", picker.itemData(widest)):
        for place in ("first-class", "second-class"):
            pick(app.find(place), name)
        assert not faults_at(app, SMALL)
