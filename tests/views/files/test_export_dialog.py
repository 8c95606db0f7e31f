"""The export preview, used as an author would use it."""

import re
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QWidget

import slt_gui as slt
from slt_gui.core.capacity.gallery import gallery_index
from slt_gui.figures.pages import as_figure
from slt_gui.figures.theme import LIGHT
from slt_gui.reports.figure_titles import labelings_title
from slt_gui.views.panels.catalogue import PANELS
from slt_gui.views.settings import settings
from tests.figures.test_concepts import assert_told_apart
from tests.views.files.dialogs import answering, file, run


def part(dialog, name):
    return dialog.findChild(QWidget, f"export-{name}")


def boxes(dialog):
    return {box.text().replace("&", ""): box for box in dialog.findChildren(QCheckBox) if not box.isHidden()}


def export(app, path, source="Canvas", choose=lambda dialog: None):
    def preview(dialog):
        titles = [dialog.tabs.tabData(place) for place in range(dialog.tabs.count())]
        dialog.tabs.setCurrentIndex(titles.index(source))
        choose(dialog)
        assert part(dialog, "save").isEnabled(), dialog.preview.reason
        with answering(file(path)):
            part(dialog, "save").click()

    run(app, "export-figure", preview)
    return path


def words(svg):
    return " ".join(each.text or "" for each in ElementTree.parse(svg).findall(".//{*}text"))


def looked_at(app, look):
    """Return what `look` finds in the dialog, which is then cancelled."""
    found = []
    run(app, "export-figure", lambda dialog: (found.append(look(dialog)), dialog.reject()))
    return found[0]


@pytest.fixture
def xor(app):
    app.place([(0.2, 0.2), (0.8, 0.8), (0.2, 0.8), (0.8, 0.2)], [1, 1, -1, -1])
    app.panel("labelings")
    app.wait()
    return app


def test_xor_s_crossing_segments_can_go_without_the_erm(xor, tmp_path):
    tint = f'fill="{LIGHT.positive}" fill-opacity="0.1'
    whole = export(xor, tmp_path / "whole.svg")
    assert tint in whole.read_text() and "1 of 4" in words(whole)
    bare = export(
        xor, tmp_path / "bare.svg", choose=lambda it: boxes(it)["Best-fit hypothesis (ERM)"].click()
    )
    assert tint not in bare.read_text() and "1 of 4" not in words(bare)
    assert re.search(f'stroke="{LIGHT.positive}"[^>]*stroke-dasharray', bare.read_text())
    assert "cross" in words(bare)
    assert "Learner" not in looked_at(xor, boxes)


def test_the_file_has_the_chosen_size_and_title_and_the_choices_are_remembered(xor, tmp_path):
    def choose(dialog):
        part(dialog, "unit").setCurrentText("in")
        part(dialog, "width").setValue(3.5)
        part(dialog, "height").setValue(4)
        part(dialog, "format").setCurrentText("PNG")
        part(dialog, "title").selectAll()
        QTest.keyClicks(part(dialog, "title"), "Figure 2")
        part(dialog, "title").setFocus()
        QTest.keyClick(part(dialog, "title"), Qt.Key.Key_Return)
        boxes(dialog)["Rings round mistakes"].click()

    export(xor, tmp_path / "a", choose=choose)
    assert xor.window.statusBar().currentMessage() == f"Saved a.png in {tmp_path}."
    image = QImage(str(tmp_path / "a.png"))
    assert image.size().toTuple() == (3.5 * 288, 4 * 288) and round(image.dotsPerMeterX() * 0.0254) == 288

    def choices(it):
        rings = boxes(it)["Rings round mistakes"]
        return part(it, "size").text(), part(it, "save").text(), rings.isChecked(), part(it, "title").text()

    title = "Best-fit halfplane: training error 0.250 (1 of 4 wrong)"
    assert looked_at(xor, choices) == ("3.5 × 4.0 in", "Save PNG…", False, title)
    assert "Figure 2" in words(export(xor, tmp_path / "b.svg", choose=choose))


def test_the_slide_size_is_16_by_9_with_large_text_until_another_is_chosen(xor, tmp_path):
    def preset(words):
        def choose(dialog):
            box = part(dialog, "preset")
            box.textActivated.emit(box.itemText(box.findText(words, Qt.MatchFlag.MatchContains)))

        return choose

    def size(dialog):
        return part(dialog, "size").text(), part(dialog, "text").text(), dialog.preview.page.zoom

    for source in ("Canvas", "Labelings"):
        image = QImage(str(export(xor, tmp_path / f"{source}.png", source, preset("slide"))))
        assert image.width() * 9 == image.height() * 16
    assert looked_at(xor, size) == ("33.9 × 19.1 cm", "18 pt", 2)
    export(xor, tmp_path / "column.png", choose=preset("column"))
    assert looked_at(xor, lambda it: (part(it, "height").text(), *size(it)[1:])) == ("Automatic", "9 pt", 1)


def test_cancelling_keeps_no_choice_and_damaged_settings_do_no_harm(xor):
    for key in ("width", "height", "text", "unit", "format", "source"):
        settings().setValue(f"export/{key}", "nan")
    looked_at(xor, lambda dialog: part(dialog, "width").setValue(7))
    assert looked_at(xor, lambda dialog: part(dialog, "width").text()) == "16.0 cm"


@pytest.mark.parametrize("panel", ["bounds", "calculator"])
def test_a_bound_keeps_its_conditions_in_the_smallest_figure(xor, tmp_path, panel):
    export(xor, tmp_path / "first.svg", choose=lambda dialog: boxes(dialog)["Caption"].click())
    assert "cross" not in words(tmp_path / "first.svg")
    xor.panel(panel)
    xor.wait()

    def shrink(dialog):
        part(dialog, "width").setValue(0)
        part(dialog, "height").setValue(1)
        assert not boxes(dialog)["Caption"].isEnabled()

    text = words(export(xor, tmp_path / "bound.svg", panel.title(), shrink))
    assert "95%" in text and xor.window.explore.panels.pages[panel].figure().caption in text


def test_the_gallery_has_its_count_and_its_key_and_can_go_without_them(xor, tmp_path):
    def untick(dialog):
        for name in ("Title", "Caption"):
            boxes(dialog)[name].click()

    text = words(export(xor, tmp_path / "a.svg", "Labelings"))
    assert "4 points: 14 of 16 labelings possible" in text and "red cross marks an impossible" in text
    assert not words(export(xor, tmp_path / "b.svg", "Labelings", untick))


@pytest.mark.parametrize(
    ("n", "count"),
    [
        (3, "8 of 8 labelings possible"),
        (9, "74 of 512 labelings possible (256 shown)"),
        (30, "256 of their labelings"),
    ],
)
def test_the_gallery_s_title_counts_every_labeling_and_not_only_those_shown(n, count):
    halfplanes, points = slt.hypothesis_class("halfplanes"), [(at, at * at) for at in range(n)]
    title = labelings_title(halfplanes, gallery_index(halfplanes, points), min(2**n, 256))
    assert title == f"Halfplanes on {n} points: {count}"  # Cover's count is n² − n + 2


def test_each_panel_s_chart_keeps_its_concepts_apart_and_its_conditions(app):
    distribution = slt.distribution("diagonal")
    app.editor.update(distribution=distribution, sample=distribution.draw(8))
    app.pick_class("interval-unions")
    with_conditions = set()
    for name in sorted(set(PANELS) - {"labelings", "try", "game", "data"}):  # these have no chart
        app.panel(name)
        app.wait()
        chart = app.window.explore.panels.pages[name].figure()
        assert_told_apart(chart.marks)
        if as_figure(chart).keeps_caption:
            assert "95%" in chart.caption
            with_conditions.add(name)
    assert with_conditions == {"bounds", "calculator", "truth", "srm", "compare"}


def test_figures_name_their_data_file_while_the_points_are_its_own(app, tmp_path):
    (tmp_path / "birds.csv").write_text("x,y,label\n1,2,1\n3,4,0\n2,5,1\n")
    run(app, "open", file(tmp_path / "birds.csv"))
    app.panel("bounds")
    for source in ("Canvas", "Bounds"):
        assert "Data: birds.csv." in words(export(app, tmp_path / f"{source}.svg", source))
    app.place([(0, 0), (1, 1)])
    assert "birds" not in words(export(app, tmp_path / "other.svg"))
