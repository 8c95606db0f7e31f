"""Follows one step of a lesson, or one challenge, and has its goal judged as the student works."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from slt_gui.controllers.channel import Channel, Status
from slt_gui.controllers.documents import Documents
from slt_gui.controllers.queries import Query
from slt_gui.controllers.scheduler import Scheduler
from slt_gui.core.expressions import ExpressionError
from slt_gui.core.refusal import Refusal
from slt_gui.model.lessons.changes import Change
from slt_gui.model.lessons.goals import Judgement, Situation, judge, right_reply
from slt_gui.model.lessons.keeping import departures
from slt_gui.model.lessons.lesson import Step
from slt_gui.model.lessons.replies import parse_reply


class Reply(NamedTuple):
    number: float  # a choice's place, or NaN for a text that is no number
    typed: str = ""
    fault: str = ""  # why it is no number


class GoalChecker(QObject):
    """The goal is judged after each edit, but not during a drag. A goal that was met stays met."""

    changed = Signal()
    met = Signal()
    revealed = Signal()  # the answers that the step hides were shown before its goal was met

    def __init__(self, documents: Documents, scheduler: Scheduler) -> None:
        super().__init__(documents)
        self._documents = documents
        self._editor = editor = documents.editor
        self._judgements: Channel[Judgement] = scheduler.channel()
        self._replies: Channel[float | None] = scheduler.channel()
        self.step: Step | None = None
        self.is_met = False
        self.reply: Reply | None = None
        self.is_wrong = False  # the reply is; that of a guess meets the goal all the same
        self._opening = editor.document
        self.tried: set[bytes] = set()  # the labelings
        self._is_hiding = self._is_conceded = self._is_revealed = False
        self._judgements.changed.connect(self._take_judgement)
        self._replies.changed.connect(self._give_reply)
        editor.changed.connect(self._follow_editor)

    @property
    def is_judging(self) -> bool:
        return not self.is_met and self._judgements.is_busy

    @property
    def remark(self) -> str:
        """What is still lacking, or why the goal cannot be judged."""
        channel = self._judgements
        if channel.status is Status.REFUSED:
            return f"This cannot be judged: {channel.problem}."
        if channel.status is Status.FAILED:
            return "This could not be judged."
        step, reply, goal = self.step, self.reply, self.step.judged_goal if self.step else None
        if step is None or goal is None or (self.is_met and not self.is_wrong):
            return ""
        if reply and reply.fault:
            return f"That is not a number: {reply.fault}."
        if reply and self.is_wrong and ((reason := step.reason_against(reply.number)) or self.is_met):
            return reason
        departure = next(departures(goal, self._opening, self._editor.document), "")
        return departure or step.hint or (channel.current.remark if channel.current else "")

    def make(self, change: Change, exercise: str) -> None:
        """Change the screen, as one undo step. `exercise` names the lesson or the challenge."""
        editor = self._editor
        document = change.applied_to(editor.document)
        view_state = change.view_state_fields(document)
        with editor.one_change():
            self._documents.set_up(document, exercise, reframe=change.replaces_points)
            editor.set_view_state(**view_state)

    def follow(self, step: Step | None) -> None:
        """Judge a step from the screen as it is now, or with None stop judging."""
        self.step, self.reply = None, None
        self.is_met = self.is_wrong = self._is_conceded = self._is_revealed = False
        self._judgements.ask(None)
        self._replies.ask(None)
        self.hide_answers(step is not None and step.hide_answers)
        self.step, self._opening, self.tried = step, self._editor.document, set()
        self.changed.emit()
        self._ask()

    def recall(self, step: Step, reply: Reply | None) -> None:
        """Return to a step whose goal was met."""
        self.follow(None)
        right = step.goal and step.goal.answer
        self.step, self.reply, self.is_met = step, reply, True
        self.is_wrong = bool(reply and right and reply.number not in right)
        self.changed.emit()

    def answer(self, number: float) -> None:
        self._take_reply(Reply(number))

    def answer_in_words(self, text: str) -> None:
        try:
            self._take_reply(Reply(parse_reply(text), text))
        except Refusal as error:
            self._take_reply(
                Reply(math.nan, text, error.reason if isinstance(error, ExpressionError) else str(error))
            )

    def concede(self) -> None:
        """Answer the step's question for the student, and waive the clicks that it asks for."""
        goal = self.step.goal if self.step else None
        self._is_conceded = True
        if goal is not None and goal.asks_a_question:
            self._replies.ask(Query(right_reply, goal, self._editor.document))
        self._ask()

    def _take_reply(self, reply: Reply) -> None:
        if not self.is_met:
            self.reply = reply
            self._ask()
            self.changed.emit()

    def _follow_editor(self) -> None:
        is_revealed = self._is_hiding and not self._editor.hides_answers
        if is_revealed and self.step and self.step.goal and not (self.is_met or self._is_revealed):
            self._is_revealed = True
            self.revealed.emit()
        self._ask()

    def _ask(self) -> None:
        editor, goal = self._editor, self.step and self.step.judged_goal
        if not goal or self.is_met or editor.is_mid_step:
            return
        document = editor.document
        if goal.labelings_tried:
            self.tried.add(document.sample.labels.tobytes())
        situation = Situation(
            document,
            editor.view_state.own_member if goal.extra_errors else None,
            editor.view_state.experiment if goal.experiment else None,
            goal.moved and document.unlabelled != self._opening.unlabelled,
            goal.adopted and (editor.view_state.explains or self._is_conceded),
            (goal.labelings_tried or 0) if self._is_conceded else len(self.tried),
            self.reply.number if self.reply else None,
            bool(goal.experiment) and editor.view_state.finished_experiment != editor.view_state.experiment,
            self._opening,
            *((editor.view_state.proof, editor.view_state.proof_stage) if goal.proof else ()),
        )
        situation = replace(situation, teaches_compression=editor.view_state.teaches_compression)
        self._judgements.ask(Query(judge, goal, situation))

    def _take_judgement(self) -> None:
        judgement = self._judgements.current
        if self.step is None or self.is_met:
            return
        self.is_wrong = bool(judgement and judgement.is_wrong_reply)
        is_newly_met = bool(judgement and judgement.is_met) or (self.is_wrong and self.step.kind == "guess")
        if is_newly_met:
            self.is_met = True
            self.hide_answers(False)
        self.changed.emit()
        if is_newly_met:
            self.met.emit()

    def _give_reply(self) -> None:
        if (reply := self._replies.current) is not None:
            self.answer(reply)

    def hide_answers(self, hides: bool) -> None:
        """Hide the answers for a step, or show them again if it was this checker that hid them."""
        editor = self._editor
        if hides and not editor.hides_answers:
            editor.toggle_answers()
            self._is_hiding = True
        elif self._is_hiding and not hides:
            self._is_hiding = False
            if editor.hides_answers:
                editor.toggle_answers()
