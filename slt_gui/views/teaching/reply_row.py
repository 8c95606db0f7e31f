"""Where a student answers a goal's question: a field for a number, or a button for each choice."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from slt_gui.controllers.goal_checker import GoalChecker
from slt_gui.model.lessons.goals import MOST_CHOICES
from slt_gui.views.fields import for_typing, typed
from slt_gui.views.services import Services
from slt_gui.views.teaching.prose_view import ProseView
from slt_gui.views.widgets import as_tip, boxed, button, column, having, laid_out_once, row

_TIP = "A number or a formula, such as 14, 1/4, 25%, exp(-2), ln(20) or sqrt(2)"


class ChoiceButton(QPushButton):
    """Its text wraps, and may hold formulas."""

    def __init__(self, services: Services, name: str) -> None:
        super().__init__()
        having(self, objectName=name, checkable=True, autoDefault=False)
        self.words = ProseView(services)
        self.words.marks_terms = False
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._column = column(self.words)
        self._column.setContentsMargins(10, 5, 10, 5)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def show_choice(self, text: str) -> None:
        self.words.show_prose(text)
        self.setAccessibleName(self.words.accessibleName())

    def sizeHint(self) -> QSize:
        return self._column.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._column.minimumSize()


class ReplyRow(QWidget):
    def __init__(self, services: Services, checker: GoalChecker, name: str) -> None:
        super().__init__()
        self._checker = checker
        self._shown: object = None
        self._field = having(QLineEdit(), objectName=f"{name}-reply", accessibleName="Your answer")
        having(self._field, placeholderText="Your answer", toolTip=as_tip(_TIP))
        self._field.returnPressed.connect(self._submit)
        self._check = having(button("Check", self._submit), focusPolicy=Qt.FocusPolicy.TabFocus)
        self._typing = boxed(row(self._field, self._check, grow=self._field))
        self._choices = [ChoiceButton(services, f"{name}-choice-{each + 1}") for each in range(MOST_CHOICES)]
        for place, choice in enumerate(self._choices, 1):
            choice.clicked.connect(partial(self._choose, place))
        self.setLayout(column(self._typing, *self._choices, spacing=5))
        checker.changed.connect(self._show)
        self._show()

    def take_focus(self) -> None:
        (self._choices[0] if self._typing.isHidden() else self._field).setFocus()

    def _show(self) -> None:
        with laid_out_once(self):
            self._show_question()

    def _show_question(self) -> None:
        checker, reply = self._checker, self._checker.reply
        goal = checker.step.goal if checker.step else None
        self.setVisible(goal is not None and goal.asks_a_question and not (checker.is_met and reply is None))
        shown = checker.step, reply
        if shown != self._shown:
            self._shown = shown
            text = "" if reply is None else reply.typed or for_typing(f"{reply.number:.12g}")
            if text != self._field.text():
                self._field.setText(text)
        if goal is None:
            return
        self._field.setReadOnly(checker.is_met)
        self._typing.setVisible(not goal.choices)
        self._check.setVisible(not checker.is_met)
        for place, choice in enumerate(self._choices, 1):
            is_chosen = reply is not None and place == reply.number
            choice.setVisible(place <= len(goal.choices) and (is_chosen or not checker.is_met))
            choice.show_choice("".join(goal.choices[place - 1 : place]))
            choice.setChecked(is_chosen)

    def _choose(self, place: int) -> None:
        self._checker.answer(place)
        self._show()

    def _submit(self) -> None:
        self._field.setFocus()  # for another try
        if self._field.text().strip():
            self._field.selectAll()
            self._checker.answer_in_words(typed(self._field.text()))
