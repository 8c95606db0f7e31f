"""Opens lessons: from the map, a file or the first launch's offer."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from slt_gui.controllers.waiting import Cancelled, JobFailed, on_disk
from slt_gui.core.refusal import Refusal
from slt_gui.files.course import course_files, lesson_name
from slt_gui.files.suffixes import is_hand_in
from slt_gui.views.bars import Bars
from slt_gui.views.commands import Command
from slt_gui.views.files.recent import remember_file
from slt_gui.views.notice import Notice
from slt_gui.views.saving import show_problem
from slt_gui.views.services import Services
from slt_gui.views.settings import settings
from slt_gui.views.teaching.templates import new_lesson
from slt_gui.views.widgets import STRETCH, boxed, button, having, label, row
from slt_gui.views.workspaces import Workspaces

if TYPE_CHECKING:
    from slt_gui.controllers.tutor import Tutor
    from slt_gui.views.course.column import LessonColumn
    from slt_gui.views.course.map import CourseMap

_OFFERED = "lessons/offered"


class Lessons(QObject):
    """Nothing of a lesson is imported or read at launch."""

    opening = Signal()  # a lesson is about to take the screen
    homework_chosen = Signal(Path)  # a students' copy or a hand-in, which the tutor does not play

    def __init__(self, services: Services, bars: Bars, workspaces: Workspaces) -> None:
        super().__init__(services.window)
        self._window, self._services, self._bars = services.window, services, bars
        self._workspaces = workspaces
        self._column: LessonColumn | None = None
        self.tutor: Tutor | None = None
        self._offer: QWidget | None = None
        commands = self._services.commands
        commands.add(
            "Teach",
            Command("new-lesson", "New &Lesson from a Template…", lambda: new_lesson(self._window)),
            Command("open-lesson", "&Open a Lesson File…", self._choose_file),
            Command(
                "restart-step",
                "Start the Step &Again",
                lambda: self.built_tutor().restart(),
                "",
                self.is_open,
            ),
            Command("close-lesson", "&Close the Lesson", self.close, "", self.is_open),
        )
        workspaces.built.connect(self._follow_map)
        if not settings().contains(_OFFERED):
            settings().setValue(_OFFERED, True)
            self._make_offer()

    def open(self, path: Path) -> None:
        from slt_gui.files.lessons import read_chapter, read_lesson
        from slt_gui.views.panels.catalogue import PANELS

        if is_hand_in(path):
            self.homework_chosen.emit(path)
            return
        course = course_files()
        try:  # checking a lesson plays it, which for a stranger's file may take long
            in_worker = partial(self._services.wait, "Opening…", on_disk, read_lesson)  # which is not cached
            lesson = read_chapter(path) if path in course else in_worker(path, tuple(PANELS))
        except Cancelled:
            return
        except (Refusal, JobFailed) as error:
            show_problem(self._window, "Open a lesson", str(error))
            return
        if lesson.homework:
            self.homework_chosen.emit(path)
            return
        self.opening.emit()
        later = course[course.index(path) + 1 :] if path in course else []
        if path not in course:
            remember_file(path)
        self.withdraw_offer()
        tutor = self.built_tutor()
        assert self._column is not None
        self._workspaces.set_text(self._column)
        self._column.release_field()
        self._window.statusBar().clearMessage()
        sequel = partial(self.open, later[0]) if later else None
        tutor.open(lesson, lesson_name(path), sequel, is_practice=path in course)

    def built_tutor(self) -> Tutor:
        if self.tutor is None:
            from slt_gui.controllers.tutor import Tutor
            from slt_gui.views.course.column import LessonColumn

            self.tutor = Tutor(self._services.documents, self._services.scheduler)
            self.tutor.changed.connect(self._services.commands.refresh)
            self.tutor.entered.connect(cast(Notice, self._window.findChild(Notice)).leave_behind)
            self.tutor.unrecorded.connect(
                lambda cause: self._services.notify(f"Your progress could not be saved: {cause}.")
            )
            self._column = LessonColumn(self._services, self.tutor, self._show_map)
            self._bars.add_above(self._reminder())
        return self.tutor

    def prepare_column(self) -> None:
        if self._column is not None and not self._workspaces.has_text:  # homework may have put its own there
            self._workspaces.set_text(self._column)
            self._column.ensurePolished()

    def is_open(self) -> bool:
        return self.tutor is not None and self.tutor.lesson is not None

    def close(self) -> None:
        if self.tutor is not None:
            self.tutor.close()

    def _follow_map(self, workspace: str) -> None:
        if workspace == "course":
            cast("CourseMap", self._workspaces.named(workspace)).chosen.connect(self.open)

    def _show_map(self) -> None:
        self.close()
        self._window.statusBar().clearMessage()
        self._services.editor.set_view_state(workspace="course")

    def _reminder(self) -> QWidget:
        """Return the banner that tells a student in another workspace whose points these are."""
        editor = self._services.editor
        words = having(label("You are working on the lesson's scene. Your own is set aside."), indent=6)
        back = button("Back to the lesson", partial(editor.set_view_state, workspace="course"), "primary")

        def close() -> None:
            workspace = editor.view_state.workspace
            self.close()
            editor.set_view_state(workspace=workspace)

        own = having(button("Bring back my own", close), objectName="bring-back")
        banner = having(
            boxed(row(words, STRETCH, back, own, margin=4), "banner"), objectName="lesson-reminder"
        )
        banner.hide()

        def follow() -> None:  # a proof that the lesson asked for has its own way back
            state = editor.view_state
            is_asked = state.workspace == "proofs" and state.asked_from == "course"
            banner.setVisible(self.is_open() and state.workspace != "course" and not is_asked)

        editor.changed.connect(follow)
        return banner

    def _choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open a lesson", "", "Lessons (*.toml);;All files (*)"
        )
        if name:
            self.open(Path(name))

    def _make_offer(self) -> None:
        accept = button("The first minute", lambda: self.open(course_files()[0]), "primary")
        decline = button("Not now", self.withdraw_offer, tip="It stays in the Course tab")
        words = label(
            "New here? A few short steps show what it means to shatter points, and begin the course."
        )
        self._offer = boxed(row(words, STRETCH, accept, decline, margin=6), "banner")
        words.setIndent(6)
        accept.setObjectName("accept-offer")
        self._offer.setObjectName("lesson-offer")
        self._bars.add_below(self._offer)
        for source in (self._services.look, self._services.editor):
            source.changed.connect(self._withdraw_needless_offer)

    def _withdraw_needless_offer(self) -> None:
        if self._services.look.is_magnified or self._services.editor.view_state.workspace == "course":
            self.withdraw_offer()

    def withdraw_offer(self) -> None:
        if self._offer is not None:
            self._offer.hide()
