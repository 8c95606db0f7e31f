"""File > Export, and the commands that copy: the canvas, the panels, the points and the labelings."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from slt_gui.controllers.waiting import Arguments, Cancelled, JobFailed, write_in_worker
from slt_gui.core.certainty import counted
from slt_gui.core.refusal import Refusal
from slt_gui.core.report import Table
from slt_gui.figures.pages import Exportable
from slt_gui.views.commands import Command
from slt_gui.views.files.canvas_figure import canvas_figure
from slt_gui.views.files.last_used import LastUsed
from slt_gui.views.panels.catalogue import PANELS
from slt_gui.views.saving import (
    copy_figure,
    export_csv,
    export_one_of,
    export_table,
    file_name,
    show_problem,
)
from slt_gui.views.services import Services
from slt_gui.views.workspaces import Workspaces

_WITH_PANELS = ("explore", "course", "")


class Exports:
    def __init__(self, services: Services, workspaces: Workspaces) -> None:
        self._window, self._services, self._editor = services.window, services, services.editor
        self._workspaces, self._explore = workspaces, workspaces.explore
        self.last_used = LastUsed(self._editor, self._explore)
        add, editor, menu = self._services.commands.add, self._editor, "File/&Export"

        def is_exploring() -> bool:
            return editor.view_state.shows("canvas")

        def is_split() -> bool:
            return is_exploring() and len(self._explore.panels.shown) > 1

        def has_labelings() -> bool:
            return len(editor.document.sample) > 0 and not (
                editor.document.regression or editor.hides_answers
            )

        def of_panel(kind: str, place: int, use: Callable[[Any, str], object]) -> Callable[[], None]:
            return partial(self._use_part, kind, place, use)

        def table(content: Table, name: str) -> None:
            export_table(self._window, content, self._file_name(name))

        add(menu, Command("export-figure", "&Figure (PDF, SVG, PNG, TikZ)…", self._export_figure, "Ctrl+E"))
        add(
            menu,
            Command("export-table", "&Table of the Panel or Experiment…", of_panel("table", 0, table)),
            Command(
                "export-table-2", "Table of the Second Panel…", of_panel("table", 1, table), shown=is_split
            ),
        )
        add(
            menu,
            Command("export-points", "&Points…", self._export_points),
            Command("export-labelings", "&Labelings…", self._export_labelings, "", has_labelings),
        )
        add(
            "Edit",
            Command("copy", "&Copy Points", self._copy_points, QKeySequence.StandardKey.Copy, is_exploring),
            Command("copy-canvas", "Copy Ca&nvas", self._copy_canvas, "Ctrl+Shift+C", is_exploring),
            Command("copy-figure", "Copy F&igure of the Panel", of_panel("figure", 0, self._copy_figure)),
        )

    @property
    def _stem(self) -> str:
        """The name of the scene or data file, if what is in view is about its points."""
        is_about_points = self._editor.view_state.in_view in _WITH_PANELS
        return Path(self._window.windowFilePath()).stem if is_about_points else ""

    def _file_name(self, name: str) -> str:
        return file_name(f"{self._stem} {name}")

    def _in_view(self) -> dict[str, Any]:
        """Return the open panels, or the workspace that has none, by their names."""
        view_state = self._editor.view_state
        if (name := view_state.in_view) not in _WITH_PANELS:
            return {name: self._workspaces.named(name)}
        if not view_state.shows("panels"):
            return {}
        return {each.objectName().removeprefix("panel-"): each for each in self._explore.panels.shown}

    def _part(self, kind: str, name: str) -> Any:
        """Return the "figure" or the "table" of something in view, or refuse and say why there is none."""
        source = self._in_view()[name]
        if name in PANELS and source.reason_for_no_answer:
            raise Refusal(source.reason_for_no_answer)
        if name in PANELS and source.progress.is_stale:
            raise Refusal("The panel does not show the answer for these points yet.")
        if (part := getattr(source, kind)()) is None:
            raise Refusal(f"There is no {kind} here to export.")
        return part

    def _use_part(self, kind: str, place: int, use: Callable[[Any, str], object]) -> None:
        if not (names := list(self._in_view())[place:]):
            self._services.notify("No panel is in sight.")
            return
        try:
            with suppress(Cancelled):
                use(self._part(kind, names[0]), names[0])
        except (Refusal, JobFailed) as error:
            self._services.notify(str(error))

    def _export_figure(self) -> None:
        sources: dict[str, Callable[[], Exportable]] = {}
        if self._editor.view_state.shows("canvas"):
            sources["Canvas"] = partial(canvas_figure, self._services, self._explore)
        for name, source in self._in_view().items():
            if hasattr(source, "figures"):  # it has several, and names them itself
                sources |= source.figures()
                continue
            title = PANELS[name].title if name in PANELS else name.removesuffix("s").capitalize()
            sources[title] = partial(self._part, "figure", name)
        if not sources:
            self._services.notify("There is no figure here to export.")
            return
        last = self.last_used.panel
        sources = {title: partial(self._credited, source) for title, source in sources.items()}
        export_one_of(self._window, sources, PANELS[last].title if last in PANELS else "", self._stem)

    def _credited(self, source: Callable[[], Exportable]) -> Exportable:
        """Name the data file in the caption, while the points are still the file's."""
        from slt_gui.figures.pages import as_figure

        version = self._editor.version
        if self._stem and (file := version.work.data_file) and version.has_given_points:
            return as_figure(source()).remarking(f"Data: {file.name}.")
        return source()

    def _copy_canvas(self) -> None:
        self._copy_figure(canvas_figure(self._services, self._explore), "canvas")

    def _copy_figure(self, figure: Any, name: str) -> None:
        copy_figure(self._credited(lambda: figure))
        self._services.notify(f"Copied the {name} as a picture.")

    def _export_points(self) -> None:
        from slt_gui.files.csv_export import save_points

        self._export_csv("points", save_points, self._editor.document.training_sample)

    def _export_labelings(self) -> None:
        from slt_gui.controllers.file_jobs import save_labelings

        document = self._editor.document
        self._export_csv("labelings", save_labelings, document.hypothesis_class, document.unlabelled)

    def _export_csv(
        self, name: str, writer: Callable[[Path, *Arguments], object], *content: *Arguments
    ) -> None:
        export_csv(
            self._window,
            name,
            self._file_name(name),
            lambda path: write_in_worker(self._services.wait, path.name, writer, path, *content),
        )

    def _copy_points(self) -> None:
        from slt_gui.controllers.file_jobs import points_as_cells

        sample, selection = self._editor.document.training_sample, self._editor.view_state.selection
        sample = sample.subset(selection) if len(selection) else sample
        try:
            with suppress(Cancelled):
                QApplication.clipboard().setText(self._services.wait("Copying…", points_as_cells, sample))
                self._services.notify(f"Copied {counted(len(sample), 'point')} as cells.")
        except (Refusal, JobFailed) as error:
            show_problem(self._window, "Not copied", str(error))
