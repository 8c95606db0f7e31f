"""The workspaces, of which the window shows one. A lesson's text stands beside the one that its step uses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from slt_gui.model.view_state import ViewState
from slt_gui.views.commands import Command
from slt_gui.views.explore import Explore
from slt_gui.views.faults import reporting_faults
from slt_gui.views.pages import Pages
from slt_gui.views.panels.catalogue import DRAWER, PANELS
from slt_gui.views.services import Services
from slt_gui.views.styling import styled_by_parts
from slt_gui.views.tabs import Tabs
from slt_gui.views.widgets import row

if TYPE_CHECKING:
    from slt_gui.views.course.map import CourseMap
    from slt_gui.views.experiments.workspace import ExperimentsWorkspace


def _experiments(services: Services) -> QWidget:
    from slt_gui.views.experiments.workspace import ExperimentsWorkspace  # it is not needed at launch

    return ExperimentsWorkspace(services)


def _course_map(services: Services) -> QWidget:
    from slt_gui.views.course.map import CourseMap

    return CourseMap(services)


def _proofs(services: Services) -> QWidget:
    from slt_gui.views.proofs.workspace import ProofsWorkspace

    return ProofsWorkspace(services)


def _lesson_proof(services: Services) -> QWidget:
    from slt_gui.views.proofs.in_lesson import LessonProof

    return LessonProof(services)


# Each workspace's title, its keys, and what builds it when it is first shown.
WORKSPACES: dict[str, tuple[str, str, Callable[[Services], QWidget]]] = {
    "explore": ("&Explore", "Ctrl+Shift+1", Explore),
    "experiments": ("E&xperiments", "Ctrl+Shift+2", _experiments),
    "course": ("&Course", "Ctrl+Shift+3", _course_map),
    "proofs": ("Pr&oofs", "Ctrl+Shift+4", _proofs),
}
_PICTURE_WIDTH = 920  # what the canvas and a panel need side by side
_NARROWEST_TEXT, _WIDEST_TEXT = 336, 480


def _build(services: Services, name: str) -> QWidget:
    return _lesson_proof(services) if name == "proof" else WORKSPACES[name][2](services)


class Workspaces(QWidget):
    built = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__()
        styled_by_parts(self)
        self._services, editor = services, services.editor

        def command(name: str, title: str, keys: str) -> Command:
            show = partial(editor.set_view_state, workspace=name)
            return Command(name, title, show, keys, checked=lambda: editor.view_state.workspace == name)

        services.commands.add("View", *(command(name, *row[:2]) for name, row in WORKSPACES.items()))
        with services.commands.only_while(lambda: editor.view_state.in_view == "explore"):
            self.explore = Explore(services)
        self._text: QWidget | None = None
        self._arrangement: object = None
        self._is_showing_due = False
        self._row = row(self.explore, spacing=8, grow=self.explore)
        self.setLayout(self._row)
        self._pages = Pages(services, partial(_build, services), self._row, self.built.emit)
        self._pages.placed["explore"] = self.explore
        services.look.changed.connect(self._fit_text)
        self.tabs = Tabs("workspace-tabs", "Workspaces", "pill")
        self.tabs.chosen.connect(lambda name: editor.set_view_state(workspace=name))

    def show_view(self, view_state: ViewState) -> None:
        titles = {each: row[0].replace("&", "") for each, row in WORKSPACES.items()}
        self.tabs.show_choice(titles, view_state.workspace)
        before, self._arrangement = self._arrangement, (view_state.in_view, view_state.has_text_column)
        if view_state.has_text_column and before != self._arrangement:
            self._is_showing_due = True
            self._services.page_turns.before_repaint(self._show_parts)
        elif not (self._is_showing_due and view_state.has_text_column):
            self._show_parts()

    def _show_parts(self) -> None:
        view_state, self._is_showing_due = self._services.editor.view_state, False
        wanted = {self.named(view_state.in_view)} if view_state.in_view else set()
        wanted |= {self._text} if self._text and view_state.has_text_column else set()
        for picture in self._pages.placed.values():  # beside a text it must not widen the window
            across = QSizePolicy.Policy.Ignored if view_state.is_in_lesson else QSizePolicy.Policy.Preferred
            picture.setSizePolicy(across, QSizePolicy.Policy.Preferred)
        parts = [*self._pages.placed.values(), *filter(None, [self._text])]
        for part in sorted(parts, key=lambda part: part in wanted):  # hide first, or the window would grow
            if part.isHidden() == (part in wanted):
                part.setVisible(part in wanted)
        self._fit_text()

    @property
    def has_text(self) -> bool:
        return self._text is not None

    def set_text(self, column: QWidget) -> None:
        """Choose the column that stands beside the picture while the view state is in a lesson."""
        if self._text is not column:
            if self._text is not None:
                self._text.hide()
            self._text = column
            self._row.insertWidget(0, column)
            self._services.styling.style(column)
            column.hide()
            self.show_view(self._services.editor.view_state)

    def named(self, name: str) -> QWidget:
        return self._pages[name]

    @reporting_faults
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _fit_text(self) -> None:
        if self._text is None:
            return
        px = self._services.look.px
        width = min(max(self.width() - px(_PICTURE_WIDTH), px(_NARROWEST_TEXT)), px(_WIDEST_TEXT))
        if self._services.editor.view_state.in_view:
            self._text.setFixedWidth(width)
        else:  # with no picture, it is a page across the window
            self._text.setMinimumWidth(width)
            self._text.setMaximumWidth(self.maximumWidth())

    def preparations(self) -> Iterator[Callable[[], object]]:
        """Yield short tasks that build every panel and workspace out of sight."""
        for pages, names in ((self.explore.panels.pages, PANELS), (self._pages, (*WORKSPACES, "proof"))):
            for name in names:
                if name not in (DRAWER, "explore"):
                    yield from pages.preparations(name)
        yield from cast("CourseMap", self.named("course")).preparations
        yield cast("ExperimentsWorkspace", self.named("experiments")).gallery.prepare
