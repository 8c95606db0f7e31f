import csv
import shutil
import subprocess
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from slt_gui.controllers.runners import InlineRunner
from slt_gui.figures.theme import DARK, LIGHT
from slt_gui.views.files.canvas_figure import canvas_figure
from tests.views.files.dialogs import answering, file, run
from tests.views.files.test_export_dialog import export, looked_at, part

MILLIMETRES_AND_GRAMS = (
    "length (mm),mass (g),label\n39.1,3750,1\n46.5,4412.125,-1\n50.25,5700,1\n41,6000,-1\n"
)


@pytest.fixture
def measured(app, tmp_path):
    (tmp_path / "in.csv").write_text(MILLIMETRES_AND_GRAMS)
    run(app, "open", file(tmp_path / "in.csv"))
    app.wait()
    return app


def test_imported_numbers_come_out_as_they_went_in(measured, tmp_path):
    run(measured, "export-points", file(tmp_path / "out"))
    assert (tmp_path / "out.csv").read_text() == MILLIMETRES_AND_GRAMS


def test_an_export_is_offered_beside_the_open_file_and_named_after_it(measured, tmp_path):
    offered = []

    def note(dialog):
        offered.append(Path(dialog.selectedFiles()[0]))
        dialog.reject()

    def save(dialog):
        with answering(note):
            part(dialog, "save").click()
        dialog.reject()

    run(measured, "export-figure", save)
    run(measured, "export-points", note)
    measured.run("new")
    measured.wait()
    run(measured, "export-figure", save)
    assert offered[:2] == [tmp_path / "in-best-fit-halfplane.pdf", tmp_path / "in-points.csv"]
    assert offered[2].name == "best-fit-halfplane.pdf"


def test_imported_points_are_not_squeezed_into_a_square(app, tmp_path):
    (tmp_path / "in.csv").write_text("2,0,1\n-2,0,1\n0,1,-1\n0,-1,-1\n")
    run(app, "open", file(tmp_path / "in.csv"))
    app.pick_class("discs")
    assert "15 of 16" in app.verdict
    run(app, "export-labelings", file(tmp_path / "labelings.csv"))
    _, *rows = csv.reader((tmp_path / "labelings.csv").read_text().splitlines())
    assert len(set(map(tuple, rows))) == 15 and ["1", "1", "-1", "-1"] not in rows


@pytest.mark.parametrize(
    ("suffix", "renderer"),
    [
        ("pdf", "pdftoppm -png -singlefile figure.pdf seen"),
        ("svg", "rsvg-convert -o seen.png figure.svg"),
    ],
)
@pytest.mark.parametrize("source", ["Canvas", "Labelings"])
def test_a_dark_window_exports_on_white_for_other_programs(measured, tmp_path, source, suffix, renderer):
    if not shutil.which(renderer.split()[0]):
        pytest.skip("the second renderer is not installed")
    measured.run("theme-dark")
    export(measured, tmp_path / f"figure.{suffix}", source)
    subprocess.run(renderer.split(), cwd=tmp_path, check=True)
    image = QImage(str(tmp_path / "seen.png"))
    grid = ((x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3))
    colours = {image.pixelColor(x, y).name() for x, y in grid}
    assert image.pixelColor(1, 1) == QColor("white") and DARK.paper.lower() not in colours
    assert {LIGHT.positive.lower(), LIGHT.negative.lower()} <= colours
    content = (tmp_path / f"figure.{suffix}").read_bytes()
    assert b"<image" not in content and b"/Subtype /Image" not in content
    if (source, suffix) == ("Canvas", "svg"):
        assert all(text in content.decode() for text in ("length (mm)", "mass (g)", "Best-fit halfplane: "))


def test_figures_are_copied_and_tables_exported(app, tmp_path):
    for command in ("copy-canvas", "copy-figure"):
        QApplication.clipboard().clear()
        app.run(command)
        assert QApplication.clipboard().image().width() > 1000
    QApplication.clipboard().clear()
    app.run("export-table")
    assert "no table" in app.window.statusBar().currentMessage()
    app.editor.set_view_state(panels=("labelings", "bounds"))
    app.wait()
    run(app, "export-table-2", file(tmp_path / "bounds.csv"))
    assert "hypergeometric" in (tmp_path / "bounds.csv").read_text("utf-8-sig")
    assert app.window.statusBar().currentMessage().startswith("Saved bounds.csv in ")


def why_not_exported(app):
    def look(dialog):
        dialog.tabs.setCurrentIndex(1)
        assert not part(dialog, "save").isEnabled() and not part(dialog, "copy").isEnabled()
        return dialog.preview.reason

    return looked_at(app, look)


def test_hidden_answers_are_not_exported(app):
    app.run("hide-answers")
    assert "hidden" in why_not_exported(app)
    assert not app.services.commands["export-labelings"].isEnabled()


def test_a_panel_that_does_not_apply_exports_no_old_answer(app):
    app.editor.update(regression=True)
    app.wait()
    assert "two labels" in why_not_exported(app)


def test_a_canvas_with_unequal_units_keeps_its_shape(app):
    app.place([(0, 0), (10, 30), (5, 7)])
    app.editor.update(regression=True)
    app.run("fit-all")
    app.wait()
    figure = canvas_figure(app.services, app.window.explore)
    assert figure.width > figure.height


def test_a_panel_is_not_copied_in_the_moment_before_it_fades(app, monkeypatch):
    app.panel("capacity")
    monkeypatch.setattr(InlineRunner, "run", lambda *_: None)
    app.place([(0.1, 0.2), (0.5, 0.6)], [1, -1])
    app.run("copy-figure")
    assert "does not show the answer for these points yet" in app.window.statusBar().currentMessage()
