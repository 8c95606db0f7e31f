"""The words round the canvas are about what it draws, and each mark and number is read one way."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

import slt_gui as slt
from slt_gui.controllers.runners import InlineRunner
from slt_gui.core.capacity.gallery import Cell
from slt_gui.core.certainty import Estimate
from slt_gui.core.tasks import REGRESSION
from slt_gui.figures.gallery import Thumbnail, paint_thumbnail
from slt_gui.model import edits
from slt_gui.model.importing import set_test_sample
from slt_gui.model.lessons.changes import Change
from slt_gui.model.scoring import with_tested
from slt_gui.reports.side_by_side import written
from slt_gui.views.canvas import point_layers
from slt_gui.views.canvas.paint_context import PaintContext


@pytest.fixture
def drawn(app):
    app.editor.apply(Change(distribution=slt.distribution("diagonal", noise=0.05), draw=60).applied_to)
    return app


def under_the_canvas(app):
    app.wait()
    return app.find("erm-rule").in_full.partition(":")[0]


def test_the_line_under_the_canvas_names_what_it_draws(app):
    app.editor.update(learner=slt.learner("knn", k=1))
    for panel, named in {
        "margins": "SVM",
        "learners": "Nearest neighbours",
        "surrogates": "Best-fit halfplane",
        "labelings": "+1 region",
        "capacity": "",
        "try": "",
    }.items():
        app.panel(panel)
        assert under_the_canvas(app) == named, panel


def test_the_rule_comes_back_after_regression(app):
    app.panel("learners")
    app.editor.apply(edits.set_task, REGRESSION)
    app.wait()
    app.run("undo")
    assert under_the_canvas(app) == "+1 region"


def test_a_card_that_is_behind_says_that_first(app, monkeypatch):
    app.panel("margins")
    app.press(app.points[0])
    monkeypatch.setattr(InlineRunner, "run", lambda *_: None)
    app.move((0.4, 0.8))
    assert "updating…" in app.text_of(app.find("verdict"))
    app.release((0.4, 0.8))


def test_margins_opens_on_where_the_points_stand(app):
    panel = app.panel("margins")
    assert sum(panel.chart.chart.marks[0].lengths) == 3 and "support vector" in panel.note.text()


def test_errors_and_risks_in_one_chart_have_one_precision(drawn):
    drawn.panel("margins").picture.buttons["errors"].click()
    for name, count in (("margins", 4), ("learners", 0), ("truth", 6), ("bounds", 2)):
        marks = drawn.panel(name).chart.chart.marks
        captions = " ".join(each for mark in marks for each in getattr(mark, "captions", ()))
        assert [len(each) for each in re.findall(r"\b0\.(\d+)", captions)] == [3] * count, captions


@pytest.mark.parametrize(
    ("risk", "text"),
    [
        (0.05434, "0.054"),
        (0.25, "0.250"),
        (0.0002, "< 0.001"),
        (-1e-17, "0.000"),
        (Estimate(0.1104, 0.0021, False), "0.110 ± 0.003"),
    ],
)
def test_a_risk_has_three_places_and_a_small_one_is_not_zero(risk, text):
    assert written(risk) == text


@pytest.mark.parametrize("name", ["halfplanes", "rectangles", "grid", "convex-sets"])
def test_the_headline_bar_is_explained_above_it(drawn, name):
    drawn.pick_class(name)
    panel = drawn.panel("bounds")
    assert f"“{panel.chart.chart.y.categories[0]}”: " in panel.answer.text()


def test_a_fan_has_the_plane_to_itself_and_only_with_its_panel(drawn):
    drawn.editor.update(learner=slt.learner("gibbs", sharpness=4))
    stage = drawn.services.stage

    def tinted_share():
        """Of a patch deep in the +1 side, which no line of so narrow a fan crosses."""
        drawn.canvas.grab()
        drawn.wait()
        image, corner = drawn.canvas.viewport().grab().toImage(), drawn.pixel((0.05, 0.95))
        colours = [image.pixelColor(corner.x() + x, corner.y() + y) for x in range(30) for y in range(30)]
        return np.mean([abs(each.blue() - each.red()) > 12 for each in colours])

    drawn.panel("learners")
    assert {"fan", "erm-outline", "region"} & set(stage.shown) == {"fan"}
    assert tinted_share() < 0.3
    drawn.panel("labelings")
    assert {"fan", "erm-outline", "region"} & set(stage.shown) == {"region"}
    assert tinted_share() > 0.7


def test_an_obstruction_has_the_same_halo_in_a_thumbnail_as_on_the_canvas(app):
    app.place([(0, 0), (1, 1), (0, 1), (1, 0), (0.5, 1.4)], [1, 1, -1, -1, 1])
    app.wait()
    theme, image = app.services.look.theme, QImage(200, 200, QImage.Format.Format_RGB32)
    image.fill(theme.paper)
    cell = Cell(None, np.arange(4), None, True)
    with QPainter(image) as painter:
        thumbnail = Thumbnail(app.document.sample, slt.Box(-1, 2, -1, 2), "impossible", cell)
        paint_thumbnail(painter, QRectF(image.rect()), theme, thumbnail)
    halo = image.pixelColor(133 + 20, 133).getRgb()
    canvas, place = app.canvas.viewport().grab().toImage(), app.pixel((1, 0))
    near = [canvas.pixelColor(place.x() + x, place.y() + y).getRgb() for x in range(20) for y in range(20)]
    assert halo[0] > halo[1] + 15 and sum(np.abs(np.subtract(near, halo)).max(axis=1) <= 1) > 50


def test_a_count_beside_coinciding_points_has_a_key(app):
    def legend():
        app.wait()
        image, look = QImage(1, 1, QImage.Format.Format_RGB32), app.services.look
        with QPainter(image) as painter:
            notes = app.services.stage.paint(PaintContext(painter, app.canvas.projection, look.theme))
        return " ".join(note.text for note in notes)

    assert "×2" not in legend()
    app.place([(0, 0), (0, 0), (1, 1)], [1, 1, -1])
    assert "×2: two points at one place" in legend()


@pytest.mark.parametrize(("learner", "panel"), [(None, "bounds"), ("knn", "learners"), (None, "margins")])
def test_a_test_point_s_mistake_is_ringed_only_once_the_fit_is_tested(app, monkeypatch, learner, panel):
    def ringed():
        places = []
        monkeypatch.setattr(
            point_layers, "paint_rings", lambda *given, **_: places.extend(given[2].tolist()) or True
        )
        app.wait()
        app.canvas.grab()
        return set(map(tuple, places))

    app.place([(0.1, 0.2), (0.2, 0.8), (0.8, 0.2), (0.9, 0.8)], [1, 1, -1, -1])
    app.editor.update(learner=learner and slt.learner(learner))
    app.editor.apply(set_test_sample, slt.Sample([(0.15, 0.5), (0.85, 0.5)], [1, 1]))
    app.panel(panel)
    assert ringed() == set()
    app.editor.apply(with_tested, app.services.model.kind)
    assert ringed() == {(0.85, 0.5)}
