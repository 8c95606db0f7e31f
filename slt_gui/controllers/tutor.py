"""Takes the student through a lesson's steps. Each can be undone, and the user's work returns at the end."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from slt_gui.controllers.documents import Documents
from slt_gui.controllers.goal_checker import GoalChecker, Reply
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.core.refusal import Refusal
from slt_gui.files.progress import read_progress, record_progress
from slt_gui.model.lessons.changes import Change
from slt_gui.model.lessons.lesson import Lesson, Step
from slt_gui.model.lessons.progress import LessonProgress, Outcome
from slt_gui.model.lessons.screen import Screen


@dataclass
class Visit:
    """What has happened at one step since the lesson was opened."""

    opening: Screen | None = None
    ending: Screen | None = None  # as its goal was met
    draft: Screen | None = None  # as it was left, with its goal still open
    tried: frozenset[bytes] = frozenset()  # the labelings, by then
    reply: Reply | None = None
    hints: int = 0  # how many were given
    is_shown: bool = False  # its solution, or the answer that it hides


class Tutor(QObject):
    changed = Signal()
    judged = Signal()  # the checker has news of the present step
    entering = Signal()  # a step is about to open, or to open again
    entered = Signal()
    unrecorded = Signal(str)  # why the progress could not be saved

    def __init__(self, documents: Documents, scheduler: Scheduler) -> None:
        super().__init__(documents)
        self._documents, self._editor = documents, documents.editor
        self.checker = GoalChecker(documents, scheduler)
        self.lesson: Lesson | None = None
        self.sequel: Callable[[], object] | None = None  # opens the lesson that follows
        self.index = 0
        self.problem = ""
        self.visits: list[Visit] = []
        self._chapter_visits: dict[str, list[Visit]] = {}  # so that a return finds the student's own points
        self._name, self._exercise = "", ""
        self._keys: tuple[str, ...] = ()
        self._progress = LessonProgress()
        self._own_screen: Screen | None = None
        self._has_solved = self._is_entering = False
        # The next step must not start from within the change that met the goal.
        self._move_on_soon = QTimer(self, singleShot=True, interval=0)
        self._move_on_soon.timeout.connect(self._move_on)
        self.checker.changed.connect(self._pass_on_judgement)
        self.checker.met.connect(self._note_met_goal)
        self.checker.revealed.connect(self._note_shown)
        documents.restarting.connect(self.close)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.lesson.steps if self.lesson else ()

    @property
    def outcomes(self) -> list[Outcome | None]:
        """Each step's best so far, on earlier days too."""
        return self._progress.of(self._keys)

    @property
    def is_last_step(self) -> bool:
        return self.index + 1 >= len(self.steps)

    @property
    def is_goal_open(self) -> bool:
        step = self.checker.step
        return step is not None and step.goal is not None and not self.checker.is_met

    @property
    def offers_hint(self) -> bool:
        return self.is_goal_open and self.visits[self.index].hints < len(self.steps[self.index].hints)

    @property
    def offers_solution(self) -> bool:
        """It follows the last hint. It is offered once, so a failing solution cannot trap the student."""
        is_due = self.is_goal_open and not (self.offers_hint or self._has_solved)
        return is_due and self.steps[self.index].has_solution

    def open(
        self, lesson: Lesson, name: str, sequel: Callable[[], object] | None = None, is_practice: bool = False
    ) -> None:
        """Open a lesson where the student left it. Its progress is kept under `name`.

        With `is_practice`, what the student does to its points in the Course workspace is not unsaved work.
        """
        self._keep_draft()
        self.checker.follow(None)
        self._own_screen = self._own_screen or self._screen
        self.lesson, self.sequel, self._exercise = lesson, sequel, f"the lesson “{lesson.title}”"
        self._name, self._keys = name, lesson.keys
        self._progress, self.visits = read_progress()[name], [Visit() for _ in lesson.steps]
        index = self._progress.step_to_resume(self._keys)
        if any(self.outcomes) and not all(self.outcomes):  # a finished lesson is opened to be played again
            self._recall_solved_steps()
            if is_practice:
                self.visits = self._chapter_visits.get(name, self.visits)
        if is_practice:
            self._chapter_visits[name] = self.visits
        visit = self.visits[index]
        if index and not visit.opening and (left := self.visits[index - 1].ending):
            with suppress(Refusal):  # the student has changed what it builds on
                visit.opening = left.opening(lesson.steps[index])
        ending = None if visit.is_shown else visit.ending
        screen = ending or self._opening_of(index)
        begin = partial(self._documents.begin_lesson, screen.document, self._exercise, is_practice)
        self._enter(index, screen, reframe=True, is_met=ending is not None, first=begin)

    def close(self) -> None:
        """End the lesson, and bring back what the user had before it. Undo returns to the lesson's points."""
        self._keep_draft()
        own, self._own_screen, self.lesson = self._own_screen, None, None
        if own is not None:
            with self._editor.one_change():
                self.checker.follow(None)
                self._documents.end_lesson()
                self._editor.set_view_state(workspace=own.view_state.workspace, **own.view_fields)
        self.changed.emit()

    def leads_through_proof(self, by: int) -> bool:
        """Whether a clicker turns the stages of the step's proof, on or back, before it turns the step."""
        goal, opening = self.steps[self.index].goal, self.visits[self.index].opening
        if by < 0:
            return (
                opening is not None and self._editor.view_state.proof_stage > opening.view_state.proof_stage
            )
        return goal is None or bool(
            self.is_goal_open and goal.proof and (goal.proof.finished or goal.proof.stage)
        )

    def forward(self) -> None:
        """Give a lecture by one key: a question's next hint, or else the solution, or else the next step."""
        step = self.checker.step if self.is_goal_open else None
        if step and step.goal and step.goal.asks_a_question and self.offers_hint:
            self.give_hint()
        elif step and step.has_solution and not self._has_solved:
            self.solve()
        elif self.sequel or not self.is_last_step:  # one click too many must not put other work on the wall
            self.advance()

    def advance(self) -> None:
        """Go to the next step, whether or not the goal is met."""
        if not self.is_last_step:
            self.go_to(self.index + 1)
        elif self.lesson is not None:
            (self.sequel or self.close)()

    def back(self) -> None:
        if self.lesson is not None and self.index > 0:
            self.go_to(self.index - 1)

    def go_to(self, index: int) -> None:
        """Show a step as the student solved it or left it, or else as it opens."""
        visit = self.visits[index]
        if index == self.index:
            return
        self._keep_draft()
        if visit.ending and not visit.is_shown:
            self._enter(index, visit.ending, reframe=True, is_met=True)
        elif index == self.index + 1:
            self._enter_next()
        else:
            self._enter(index, self._opening_of(index), reframe=True)

    def restart(self) -> None:
        """Return to the step as it opened, as one undo step."""
        if self.lesson is not None:
            self.visits[self.index].draft = None
            self._enter(self.index, self._opening_of(self.index), reframe=True)

    def give_hint(self) -> None:
        self.visits[self.index].hints += self.offers_hint
        self.changed.emit()

    def solve(self) -> None:
        """Meet the goal from the screen that the step opened on, which its solution is written for."""
        step, self._has_solved = self.steps[self.index], True
        self._note_shown()
        try:
            solved = self._opening_of(self.index).solved(step)
            self._show(solved, reframe=bool(step.solution and step.solution.replaces_points))
        except Refusal as error:
            self.problem = f"The solution cannot be shown: {error}."
        self.checker.concede()
        self.changed.emit()

    @property
    def _screen(self) -> Screen:
        return Screen(self._editor.document, self._editor.view_state)

    def _keep_draft(self) -> None:
        if self.is_goal_open and (visit := self.visits[self.index]).opening:
            now, opening = self._screen, visit.opening
            is_turned = now.view_state.proof_stage != opening.view_state.proof_stage
            is_begun = (now.document is not opening.document or is_turned) and not visit.is_shown
            visit.draft, visit.tried = now if is_begun else None, frozenset(self.checker.tried)

    def _opening_of(self, index: int) -> Screen:
        """Return a step as it opened. One not yet seen opens on the solutions of the steps before it."""
        if opening := self.visits[index].opening:
            return opening
        screen = Screen.blank()
        for step in self.steps[:index]:
            screen = screen.opening(step).solved(step)
        return screen.opening(self.steps[index])

    def _recall_solved_steps(self) -> None:
        """What was solved on an earlier day is shown with the lesson's own solution."""
        screen = Screen.blank()
        for step, visit, outcome in zip(self.steps, self.visits, self.outcomes):
            screen = screen.opening(step).solved(step)
            if step.goal and outcome is Outcome.DONE:
                visit.ending = screen

    def _enter_next(self) -> None:
        index = self.index + 1
        step = self.steps[index]
        try:
            start = self._left_for(step)
            opening = start.opening(step)
            is_same = start.document is self._editor.document and not step.setup.replaces_points
        except Refusal:  # the student has changed what it builds on
            self.visits[index].opening = None
            opening, is_same = self._opening_of(index), False
        self._enter(index, opening, reframe=not is_same)

    def _left_for(self, following: Step) -> Screen:
        """Return what the next step builds on. A goal must not be set on a scene that was wrecked."""
        visit, now = self.visits[self.index], self._screen
        if self.is_goal_open:
            return self._opening_of(self.index).solved(self.steps[self.index])
        if following.goal and visit.ending:
            return replace(now, document=visit.ending.document)
        if following.goal and not len(now.document.sample):
            return replace(now, document=self._opening_of(self.index).document)
        return now

    def _enter(
        self,
        index: int,
        screen: Screen,
        reframe: bool,
        is_met: bool = False,
        first: Callable[[], object] | None = None,
    ) -> None:
        """Open a step. What `first` does to the editor is announced with it, as one change."""
        step, visit = self.steps[index], self.visits[index]
        self._move_on_soon.stop()
        self.index, self.problem, self._has_solved, self._is_entering = index, "", False, True
        self.entering.emit()
        with self._editor.one_change():
            self.checker.follow(None)
            if first:
                first()
            self._show(screen, reframe)
            self._editor.set_view_state(caption=step.caption)
            self.checker.hide_answers(step.hide_answers and not is_met)
        if not is_met:
            visit.opening, visit.ending, visit.reply = self._screen, None, None
        self._record(None if step.goal else Outcome.DONE)
        if is_met:
            self.checker.recall(step, visit.reply)
        else:
            self.checker.follow(step)
            if draft := visit.draft:
                visit.draft = None
                self.checker.tried |= visit.tried
                self._show(draft, reframe=True)
        self._is_entering = False
        self.changed.emit()
        self.entered.emit()

    def _show(self, screen: Screen, reframe: bool) -> None:
        with self._editor.one_change():
            self._documents.set_up(screen.document, self._exercise, reframe)
            self._editor.set_view_state(workspace="course", tool="point", **screen.view_fields)

    def _pass_on_judgement(self) -> None:
        if not self._is_entering:
            self.judged.emit()

    def _note_shown(self) -> None:
        self.visits[self.index].is_shown = True
        self._record(Outcome.SHOWN)
        self.changed.emit()

    def _note_met_goal(self) -> None:
        visit = self.visits[self.index]
        visit.ending, visit.reply = self._screen, self.checker.reply
        if visit.opening and visit.opening.document is not self._editor.document:
            self._forget_steps_built_on_this()
        self._record(Outcome.SHOWN if visit.is_shown else Outcome.DONE)
        self.changed.emit()
        self._move_on_soon.start()

    def _forget_steps_built_on_this(self) -> None:
        """Their earlier screens would take away the points that the student has just made."""
        for index in range(self.index + 1, len(self.steps)):
            if self.steps[index].setup.replaces_points:
                return
            self.visits[index] = Visit(is_shown=self.visits[index].is_shown)

    def _record(self, outcome: Outcome | None) -> None:
        key = self._keys[self.index]
        self._progress = self._progress.after(key, outcome)
        try:
            record_progress(self._name, key, outcome)
        except OSError as error:
            self.unrecorded.emit(error.strerror or str(error))

    def _move_on(self) -> None:
        """Go on once the goal is met, unless there is a remark to read or the picture would change."""
        step, later = self.checker.step, self.steps[self.index + 1 :]
        if not (self.checker.is_met and step and later) or step.done or step.kind == "guess":
            return
        if later[0].setup == Change() and later[0].show == step.show:
            self.advance()
