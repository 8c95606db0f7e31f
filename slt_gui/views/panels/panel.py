"""The base of every panel: a question, a one-sentence answer and a body. It computes only while visible."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, NamedTuple, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from slt_gui.controllers.channel import AnyChannel, Channel, Status
from slt_gui.controllers.queries import Query, Result, Subject
from slt_gui.core.refusal import Refusal
from slt_gui.core.report import Table
from slt_gui.core.sentences import capitalised
from slt_gui.figures.pages import Exportable
from slt_gui.model import edits
from slt_gui.model.document import Document
from slt_gui.views.faults import reporting_faults
from slt_gui.views.panels.settings import KeptSettings
from slt_gui.views.progress import Progress
from slt_gui.views.services import Services
from slt_gui.views.slider import SLIDING
from slt_gui.views.widgets import STRETCH, ElidedLabel, boxed, button, column, label, row, set_tone

_FEW_POINTS = 12
_DRAG_MILLISECONDS = (30, 200)  # between updates during a drag, on few points and on more


class Placeholder(NamedTuple):
    """What a panel shows in place of its body: why it does not apply, and perhaps a button to mend that."""

    reason: str
    remedy: str = ""
    run: Callable[[], object] | None = None


class Panel(QWidget):
    """Subclasses fill `self.body`, make channels with `self.channel()`, and define `ask` and `display`.

    A control that changes what is shown, and not the document, goes in `self.settings`.
    """

    question: ClassVar[str]
    needs_labels: ClassVar[bool] = True
    gives_answers: ClassVar[bool] = True
    for_real_values: ClassVar[str] = ""  # what to use instead, if it needs labels

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services, self.editor = services, services.editor
        self.setAccessibleName(self.question)
        self.title, self.answer, self.progress = ElidedLabel("title"), label(wrap=True), Progress()
        self.title.setText(self.question)
        self.progress.set_asleep(True)
        self.body = column(self.answer)
        self.settings = KeptSettings(self.editor)
        self._channels: list[AnyChannel] = []
        self._asked_about: tuple[Document, object] | None = None
        self._is_asking = False  # each channel then has news, and one display at the end shows them all
        self._placeholder: Placeholder | None = None
        self._why = label(wrap=True)
        self._why.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._remedy = button("", self._apply_remedy, "primary")
        self._content = boxed(self.body)
        self._notice = boxed(
            column(STRETCH, self._why, row(STRETCH, self._remedy, STRETCH), STRETCH, spacing=12)
        )
        self._notice.hide()
        self.heading = row(self.title, self.progress, grow=self.title)
        self.setLayout(column(self.heading, self._content, self._notice))
        self._drag_timer = QTimer(self, singleShot=True)
        self._drag_timer.timeout.connect(self.refresh)
        self.editor.changed.connect(self._follow_editor)
        self.progress.tone_changed.connect(lambda: set_tone(self.answer, self.progress.tone))

    @property
    def document(self) -> Document:
        return self.editor.document

    @property
    def reason_for_no_answer(self) -> str:
        """What the panel says in place of its content, if it does."""
        return self._placeholder.reason if self._placeholder else ""

    def channel(self, hear: Callable[[], object] | None = None) -> Channel[Result, Subject]:
        """Return a channel whose answers call `hear` or `display`. Its status shows beside the title."""
        channel: Channel[Result, Subject] = self.services.scheduler.channel()
        self._channels.append(channel)
        self.progress.watch(channel)
        channel.changed.connect(hear or self._display)
        return channel

    def depend_on(self, channel: AnyChannel) -> None:
        """Ask again whenever another channel answers, and count its status as the panel's own."""
        self.progress.watch(channel)
        channel.changed.connect(self._catch_up)

    def ask_quick(self, channel: Channel[Result], query: Query[Result]) -> None:
        """Ask what takes a few milliseconds. Under a slider it is done here, as no worker may be free."""
        if SLIDING.is_under_way and query != channel.query:
            with suppress(Refusal):  # a worker will report it
                result = query.function(*query.arguments, **dict(query.keywords))
                channel.resume(query, cast(Result, result), is_final=True)
        channel.ask(query)

    def ask(self) -> None:
        """Put the present document's queries to the channels."""

    def display(self) -> None:
        """Show the channels' values, which may be None or stale."""

    def follow_view_state(self) -> None:
        """React at once to any change in the editor. It runs at each move of a drag, so it must be quick."""

    def follows_a_drag(self) -> bool:
        """Return whether to update at intervals during a drag, and not only when the pointer rests."""
        return True

    def placeholder(self) -> Placeholder | None:
        """Say why the panel does not apply to the document, if it does not."""
        return None

    def figure(self) -> Exportable | None:
        """Return what File > Export draws for this panel."""
        return None

    def table(self) -> Table | None:
        """Return what File > Export writes as CSV for this panel."""
        return None

    def refresh(self) -> None:
        """Ask again, as after a change to one of the panel's own controls."""
        self._drag_timer.stop()
        if not self.isVisible() or self.settings.is_showing:
            return
        self._exchange_settings()
        self._asked_about = self.document, self._presentation
        self._placeholder = self._general_placeholder() or self.placeholder()
        was_asking, self._is_asking = self._is_asking, True
        try:
            if self._placeholder:
                self._cancel_queries()
            else:
                self.ask()
        finally:
            self._is_asking = was_asking
        self.progress.set_outdated(False)
        self._display()

    @reporting_faults
    def showEvent(self, event: QShowEvent) -> None:
        self.progress.set_asleep(False)
        self.refresh()
        self.follow_view_state()

    @reporting_faults
    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a minimised window keeps working
            self.progress.set_asleep(True)
            self._cancel_queries()

    @property
    def _presentation(self) -> object:
        return self.editor.hides_answers, self.editor.view_state.offered_controls

    def _exchange_settings(self) -> None:
        if self.settings.exchange(self.objectName().removeprefix("panel-")):
            self._asked_about = None

    def _cancel_queries(self) -> None:
        for channel in self._channels:
            channel.ask(None)

    def _follow_editor(self) -> None:
        if not self.isVisible():
            return
        self._exchange_settings()
        self.follow_view_state()
        if (
            self._asked_about
            and self._asked_about[0] is self.document
            and self._asked_about[1] == self._presentation
        ):
            return
        self._catch_up()

    def _catch_up(self) -> None:
        if not self.editor.is_mid_step or SLIDING.is_under_way:
            self.refresh()
        elif self.isVisible() and not (self._drag_timer.isActive() and self.follows_a_drag()):
            self.progress.set_outdated(bool(self._channels))
            self._drag_timer.start(_DRAG_MILLISECONDS[len(self.document.sample) > _FEW_POINTS])

    def _general_placeholder(self) -> Placeholder | None:
        editor = self.editor
        if self.gives_answers and editor.hides_answers:
            if not editor.view_state.may_reveal:
                return Placeholder("The answers are hidden in this step of the homework.")
            why = "The answers are hidden, so that you can guess first."
            return Placeholder(why, "Show the answers", editor.toggle_answers)
        instead = self.for_real_values and f"\n\n{self.for_real_values}"
        if self.needs_labels and self.document.lacks_labels:
            why = f"This is about two labels, and your points came with real values instead.{instead}"
            commands = self.services.commands
            if self.document.distribution:
                start = partial(editor.apply, edits.return_to_labels, reframe=True)
                return Placeholder(why, "Start again with labels", start)
            if editor.version.work.data_file:
                return Placeholder(why, "Choose a column of labels…", commands["choose-columns"].trigger)
            return Placeholder(why, "Open a file with labels…", commands["open"].trigger)
        if self.needs_labels and self.document.regression:
            why = f"This is about two labels, and you are fitting real values.{instead}"
            return Placeholder(why, "Go back to labels", partial(editor.apply, edits.return_to_labels))
        return None

    def _display(self) -> None:
        if self._is_asking or not self.isVisible():
            return
        self._content.setVisible(self._placeholder is None)
        self._notice.setVisible(self._placeholder is not None)
        if self._placeholder:
            why, remedy, run = self._placeholder
            self._why.setText(why)
            self._remedy.setText(remedy)
            self._remedy.setVisible(run is not None)
            return
        self.display()
        for channel in self._channels:
            if channel.status is Status.REFUSED:
                self.answer.setText(capitalised(channel.problem))
            elif channel.status is Status.FAILED:
                self.answer.setText("This answer could not be computed. Your points are safe.")

    def _apply_remedy(self) -> None:
        if self._placeholder and self._placeholder.run:
            self._placeholder.run()
