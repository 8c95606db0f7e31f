"""One step in the column: what it says and, for the present step, its question, hints and remarks."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from slt_gui.controllers.goal_checker import Reply
from slt_gui.controllers.tutor import Tutor
from slt_gui.core.proofs.theorems import proof_of
from slt_gui.model.lessons.lesson import Step
from slt_gui.model.lessons.progress import Outcome
from slt_gui.views.formula_view import FormulaView
from slt_gui.views.proofs.why_link import WhyLink
from slt_gui.views.services import Services
from slt_gui.views.teaching.prose_view import ProseView
from slt_gui.views.teaching.reply_row import ReplyRow
from slt_gui.views.widgets import STRETCH, boxed, button, column, having, label, row, set_tone, tool_button

_HEADINGS = {
    "question": "The question",
    "guess": "Guess first",
    "do": "Try it",
    "proof": "Why it holds",
    "theorem": "Theorem",
    "problem": "Problem",
}


def _right_answer(step: Step) -> str:
    """Return the answer as the lesson gives it, or "" where only the solver knows it or none is asked."""
    goal = step.goal
    if goal is None or goal.answer is None:
        return ""
    rights = (text for place, text in enumerate(goal.choices, 1) if place in goal.answer)
    return f"*Answer:* {next(rights, step.shown_answer or str(goal.answer))}"


class Aside(QFrame):
    """A remark, set off by a line whose colour says what kind it is."""

    def __init__(self, services: Services, name: str = "") -> None:
        super().__init__()
        self.setProperty("role", "aside")
        self.words = ProseView(services, name)
        layout = column(self.words)
        layout.setContentsMargins(8, 0, 0, 0)
        self.setLayout(layout)

    def say(self, text: str, tone: str = "") -> None:
        self.words.show_prose(text)
        set_tone(self, tone)
        self.setVisible(bool(text))


class StepText(QFrame):
    def __init__(self, services: Services, name: str = "") -> None:
        super().__init__()
        self._heading, self.verdict = label(role="card-title"), label(role="card-title")
        self._heading.marks_terms = False
        self.text, self._formula = ProseView(services, name and f"{name}-text"), FormulaView(services)
        self.done = Aside(services, name and f"{name}-done")
        self.answer = ProseView(services, name and f"{name}-answer")
        self.why = WhyLink()
        self.why.asked.connect(services.show_proof)
        heading = row(self._heading, STRETCH, self.why, self.verdict)
        self._column = column(heading, self.text, self._formula, self.answer, self.done, spacing=8, margin=10)
        self.setLayout(self._column)

    def show_step(self, step: Step, index: int, outcome: Outcome | None) -> None:
        """Show a step, with its closing remark if it has an outcome."""
        self._heading.setText(f"{index + 1}   {_HEADINGS.get(step.kind or '', '')}".strip())
        self.text.show_prose(step.text)
        self._formula.show_formula(step.formula)
        self._formula.setVisible(bool(step.formula))
        self.answer.show_prose(_right_answer(step) if outcome and self._gives_answer() else "")
        self.answer.setVisible(bool(self.answer.source))
        self.done.say(step.done if outcome else "", "good")
        is_solved = outcome is Outcome.DONE and step.goal is not None
        solved = "Guessed" if step.kind == "guess" else "✓ Solved"
        self.verdict.setText(solved if is_solved else "Shown" if outcome is Outcome.SHOWN else "")
        set_tone(self.verdict, "good" if is_solved and step.kind != "guess" else "")
        self.why.point_at(step.why or (proof_of(step.formula) if step.formula and step.goal is None else ""))

    def recall_guess(self, step: Step, reply: Reply | None) -> None:
        """Say how a guess went, and keep a wrong one in sight beside the answer."""
        if step.kind != "guess" or reply is None or step.goal is None or step.goal.answer is None:
            return
        self._judge_guess(reply.number in step.goal.answer)
        if reply.number not in step.goal.answer:
            guess = dict[float, str](enumerate(step.goal.choices, 1)).get(reply.number, f"{reply.number:g}")
            self.answer.show_prose(f"*Your guess:* {guess}\n\n{_right_answer(step)}")

    def _judge_guess(self, is_right: bool) -> None:
        self.verdict.setText("✓ A good guess" if is_right else "Not quite")
        set_tone(self.verdict, "good" * is_right)

    def _gives_answer(self) -> bool:
        return True


class PresentStep(StepText):
    def __init__(self, services: Services, tutor: Tutor) -> None:
        super().__init__(services, "lesson")
        self.setProperty("role", "step")
        self._services, self._tutor = services, tutor
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tone(self._heading, "chosen")
        self.reply = ReplyRow(services, tutor.checker, "lesson")
        self.remark = Aside(services, "lesson-remark")
        self.hints: list[Aside] = []
        self._hint_column = column(spacing=8)
        self._hint = having(button("Hint", self._give_hint), objectName="lesson-hint")
        self._hint.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys where they were
        self._solve = having(button("Show how", tutor.solve), objectName="lesson-solve")
        self._restart = having(tool_button("Start again", "link", tutor.restart), objectName="lesson-restart")
        self._restart.setToolTip("Put this step back as it opened")
        self._help = boxed(row(self._hint, self._solve, STRETCH, self._restart))
        place = self._column.indexOf(self.answer)
        self._column.insertWidget(place, self.remark)
        self._column.insertWidget(place, self.reply)
        self._column.insertLayout(place, self._hint_column)
        self._column.addWidget(self._help)

    @property
    def news(self) -> list[str]:
        """What it says after the step's own text, as a screen reader hears it."""
        said = (*(each.words for each in (*self.hints, self.remark)), self.answer, self.done.words)
        return [self.verdict.text(), *(each.accessibleName() for each in said if each.source)]

    def follow_tutor(self) -> None:
        tutor, checker = self._tutor, self._tutor.checker
        step, visit = tutor.steps[tutor.index], tutor.visits[tutor.index]
        outcome = (Outcome.SHOWN if visit.is_shown else Outcome.DONE) if checker.is_met else None
        self.show_step(step, tutor.index, outcome)
        is_guessed = checker.is_met and step.kind == "guess" and not visit.is_shown
        if is_guessed:
            self._judge_guess(not checker.is_wrong)
        is_mistake = checker.is_wrong or bool(tutor.problem or (checker.reply and checker.reply.fault))
        self.remark.say(tutor.problem or checker.remark, "bad" * is_mistake)
        self._show_hints(() if checker.is_met else step.hints[: visit.hints])
        self._hint.setText("Another hint" if visit.hints else "Hint")
        self._hint.setVisible(tutor.offers_hint)
        self._solve.setText("Show the answer" if step.goal and step.goal.asks_a_question else "Show how")
        self._solve.setVisible(tutor.offers_solution and step.kind != "guess")
        self._help.setVisible(step.goal is not None or step.show != ())
        self.done.words.prepare(step.done)
        self.text.prepare(tutor.steps[min(tutor.index + 1, len(tutor.steps) - 1)].text)

    def _give_hint(self) -> None:
        """The next key should be an answer. The last hint's button would pass it on to "Start again"."""
        self._tutor.give_hint()
        if self.reply.isVisible() and not (self._hint.hasFocus() or self._services.look.is_magnified):
            self.reply.take_focus()

    def _gives_answer(self) -> bool:
        """The student's own reply stands for the answer, unless it was a wrong guess or is not known."""
        return self._tutor.checker.is_wrong or self._tutor.checker.reply is None

    def _show_hints(self, texts: tuple[str, ...]) -> None:
        while len(self.hints) < len(texts):
            self.hints.append(Aside(self._services, f"lesson-hint-{len(self.hints) + 1}"))
            self._hint_column.addWidget(self.hints[-1])
        for place, hint in enumerate(self.hints):
            hint.say(f"*Hint.* {texts[place]}" if place < len(texts) else "", "chosen")
