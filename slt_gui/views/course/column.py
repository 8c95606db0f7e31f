"""A lesson's column of text: the steps so far, of which the last is the present one."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication, QFrame, QSlider, QWidget

from slt_gui.controllers.tutor import Tutor
from slt_gui.model.lessons.progress import Outcome
from slt_gui.views.course.reading_area import reading_area
from slt_gui.views.course.step_strip import StepStrip
from slt_gui.views.course.step_text import PresentStep, StepText
from slt_gui.views.keyboard.areas import main_control
from slt_gui.views.keyboard.focus_ring import is_focus_shown
from slt_gui.views.keyboard.tab_order import stops
from slt_gui.views.services import Services
from slt_gui.views.slider import SLIDING
from slt_gui.views.widgets import (
    STRETCH,
    boxed,
    button,
    column,
    having,
    label,
    laid_out_once,
    row,
    tool_button,
)

_PAUSE_MILLISECONDS = 150
_STEPS_IN_A_TURN = 2


class LessonColumn(QFrame):
    def __init__(self, services: Services, tutor: Tutor, show_map: Callable[[], object]) -> None:
        super().__init__()
        having(self, objectName="lesson-column", accessibleName="Lesson")
        self.setProperty("role", "card")
        self._services, self._tutor = services, tutor
        self._earlier: list[StepText] = []
        self._earlier_shown: dict[int, object] = {}
        self._earlier_column, self.present = column(spacing=2), PresentStep(services, tutor)
        self._question = label(role="muted", wrap=True)
        self._question.setContentsMargins(10, 0, 10, 0)
        page = boxed(column(self._question, self._earlier_column, self.present, STRETCH, spacing=4))
        self.scroller = having(reading_area(page, services.look), objectName="lesson-steps")
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so no line rewraps
        layout = column(self._header(show_map), self.scroller, self._footer(), grow=self.scroller)
        layout.setContentsMargins(10, 6, 0, 8)
        self.setLayout(layout)
        self._is_following = True  # until the student scrolls by hand
        self._news: list[str] = []
        self._announced: list[str] = []
        self._was_open = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._announce)
        self._judging = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._judging.timeout.connect(self._show_judging)
        self._is_between_steps = self._is_narrow = False
        bar = self.scroller.verticalScrollBar()
        bar.rangeChanged.connect(self._scroll)
        bar.actionTriggered.connect(self._stop_following)
        self.present.installEventFilter(self)
        services.look.changed.connect(self._forget_earlier)
        for signal in (tutor.changed, tutor.judged, services.look.changed, services.styling.finished):
            signal.connect(self._show)
        services.editor.changed.connect(self._follow_width)
        tutor.entering.connect(self._leave_step)
        tutor.entered.connect(lambda: services.page_turns.before_repaint(self._begin_step, last=True))
        services.look.changed.connect(self._leave_field)

    def _header(self, show_map: Callable[[], object]) -> QFrame:
        to_map = having(tool_button("‹ All chapters", "link", show_map), objectName="lesson-map")
        close = having(tool_button("✕", run=self._tutor.close), objectName="lesson-close")
        having(
            close,
            accessibleName="Close the lesson",
            toolTip="Close the lesson, and bring back your own scene",
        )
        self._title = having(label(role="heading", wrap=True), objectName="lesson-title")
        self._title.marks_terms = False
        self._strip = having(StepStrip(self._services.look), objectName="lesson-strip")
        having(self._strip, cursor=Qt.CursorShape.PointingHandCursor, toolTip="Click a step to go to it")
        self._strip.chosen.connect(self._go_to)
        titled = column(self._title, self._strip, spacing=2)
        titled.setContentsMargins(8, 0, 8, 0)
        layout = column(row(to_map, STRETCH, close), titled, spacing=0)
        layout.setContentsMargins(2, 0, 8, 0)
        return boxed(layout)

    def _footer(self) -> QFrame:
        tutor = self._tutor
        self._back = having(button("Back", tutor.back), objectName="lesson-back")
        self._place = label(role="muted")
        self._skip = having(button("Skip", tutor.advance, tip="Leave it for later"), objectName="lesson-skip")
        self._next = having(button("Next", tutor.advance, "primary"), objectName="lesson-next")
        # At the left they stay under the pointer when a step without a picture widens the column.
        layout = row(self._back, self._skip, self._next, STRETCH, self._place)
        layout.setContentsMargins(0, 0, 11, 0)
        return boxed(layout)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._scroll()
        return False

    def _go_to(self, index: int) -> None:
        if not self._is_between_steps:  # the strip may still be that of another chapter
            self._tutor.go_to(index)

    def _show(self) -> None:
        tutor, lesson = self._tutor, self._tutor.lesson
        if lesson is None or tutor.checker.step is None or self._is_between_steps:
            return
        had_focus = self.present.isAncestorOf(QApplication.focusWidget() or self) or self._skip.hasFocus()
        self._title.setText(lesson.title)
        self._question.setText(lesson.question)
        self._question.setVisible(bool(lesson.question) and not (self._is_presented and tutor.index))
        self._strip.show_steps(tutor.outcomes, tutor.index)
        self._place.setText(f"Step {tutor.index + 1} of {len(lesson.steps)}")
        self._judging.start()
        with laid_out_once(self.present):
            self._show_earlier()
            self.present.follow_tutor()
        self._back.setEnabled(tutor.index > 0)
        self._next.setText(("Next chapter" if tutor.sequel else "Finish") if tutor.is_last_step else "Next")
        self._next.setVisible(not tutor.is_goal_open)
        self._skip.setVisible(tutor.is_goal_open)
        if had_focus and self._was_open and not tutor.is_goal_open:
            self._next.setFocus()
        self._was_open = tutor.is_goal_open
        if (news := list(filter(None, self.present.news))) != self._news:
            self._news, self._is_following = news, True
            self._scroll()
            self._pause.start()

    def _show_judging(self) -> None:
        """Say so only of a slow check, or the word would flicker at every edit."""
        if self._tutor.checker.is_judging:
            self._place.setText("Checking…")

    @property
    def _is_presented(self) -> bool:
        return self._services.look.is_magnified

    def _show_earlier(self) -> None:
        """A room sees the present step alone. The others are set up a few in a turn, and shown together."""
        tutor = self._tutor
        count = tutor.index if self._services.styling.is_finished and not self._is_presented else 0
        wanted = list(zip(tutor.steps[:count], tutor.outcomes, (visit.reply for visit in tutor.visits)))
        stale = [index for index, each in enumerate(wanted) if self._earlier_shown.get(index) != each]
        for index in stale[:_STEPS_IN_A_TURN]:
            if index == len(self._earlier):
                self._earlier.append(having(StepText(self._services), visible=False))
                self._earlier_column.addWidget(self._earlier[-1])
            step, outcome, reply = self._earlier_shown[index] = wanted[index]
            self._earlier[index].show_step(step, index, outcome)
            if outcome is Outcome.DONE:
                self._earlier[index].recall_guess(step, reply)
            self._earlier[index].ensurePolished()  # or showing them all would do it in one turn
            self._earlier[index].heightForWidth(self.present.width())
        if stale[_STEPS_IN_A_TURN:]:
            count = 0
            self._services.page_turns.before_repaint(self._show, last=True)
        for index, entry in enumerate(self._earlier):
            entry.setVisible(index < count)

    def _forget_earlier(self) -> None:
        """They would all be restyled in one turn."""
        for entry in self._earlier:
            entry.hide()
            entry.deleteLater()
        self._earlier, self._earlier_shown = [], {}

    def _follow_width(self) -> None:
        """A step with no picture is wider. The earlier steps are then laid out afresh, a few in a turn."""
        was_narrow, self._is_narrow = self._is_narrow, bool(self._services.editor.view_state.in_view)
        if self._is_between_steps and was_narrow != self._is_narrow:
            self._earlier_shown.clear()
            for entry in self._earlier:
                entry.hide()

    def _leave_step(self) -> None:
        """The picture changes first, and the text in a later turn. They are painted together."""
        self._is_between_steps = True
        self._services.page_turns.turn_page()
        self.release_field()
        for entry in self._earlier[self._tutor.index :]:  # or another width would lay them out once more
            entry.hide()

    def _begin_step(self) -> None:
        """Put the keyboard where the step needs it. A field would take the H of a lecturer who presents."""
        tutor, self._is_following, self._announced = self._tutor, True, []
        self._is_between_steps = False
        if tutor.lesson is None:
            return
        SLIDING.turn_away()
        self._show()
        goal = tutor.steps[tutor.index].goal
        if tutor.is_goal_open and goal and goal.asks_a_question and not self._is_presented:
            self.present.reply.take_focus()
        elif not tutor.is_goal_open:
            self._next.setFocus()
        else:
            (self._thing_to_move() or self.present.text).setFocus()
        self._scroll()
        self._pause.start()

    def _thing_to_move(self) -> QWidget | None:
        """It is wanted only by one who works by keys: a slider with the focus takes the wheel."""
        workspaces = self.parentWidget()
        names_controls = self._services.editor.view_state.offered_controls is not None
        if workspaces is None or not is_focus_shown(self.window()):
            return None
        beside = [stop for stop in stops(workspaces) if not self.isAncestorOf(stop)]
        return main_control(
            [each for each in beside if names_controls and isinstance(each, QSlider)] or beside
        )

    def release_field(self) -> None:
        """Call it before the answer's field goes, or Qt would search the window for a place for the focus."""
        if self.present.reply.isAncestorOf(QApplication.focusWidget() or self):
            self.present.text.setFocus()

    def _leave_field(self) -> None:
        if self._is_presented:
            self.release_field()

    def _stop_following(self) -> None:
        self._is_following = False

    def _scroll(self) -> None:
        """Keep the present step in sight. Of one too long, show its start, or else the latest remark."""
        if self._is_following:
            bar, tutor = self.scroller.verticalScrollBar(), self._tutor
            has_news = (
                tutor.checker.is_met
                or tutor.checker.reply
                or (tutor.visits and tutor.visits[tutor.index].hints)
            )
            bar.setValue(bar.maximum() if has_news else self.present.y())

    def _announce(self) -> None:
        parts = [self.present.text.accessibleName(), *self._news]
        news, self._announced = [part for part in parts if part not in self._announced], parts
        if news and self.isVisible():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, " ".join(news)))
