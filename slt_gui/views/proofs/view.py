"""One proof on the screen: its claim, the picture and sentence of a stage, and what moves them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QShowEvent,
)
from PySide6.QtWidgets import QFrame, QSizePolicy

from slt_gui.controllers.channel import Status
from slt_gui.controllers.proof_session import ProofSession, Shown
from slt_gui.core.diagram import Handle, Pane, Plane, Plot, Points, Stage, leaves
from slt_gui.core.proofs.base import PointsProof, Proof
from slt_gui.core.sentences import capitalised
from slt_gui.figures.pages import Exportable
from slt_gui.figures.proofs import proof_figure
from slt_gui.views.faults import reporting_faults
from slt_gui.views.formula_view import FormulaView
from slt_gui.views.progress import Progress
from slt_gui.views.proofs.controls import ProofControls
from slt_gui.views.proofs.picture import ProofPicture
from slt_gui.views.services import Services
from slt_gui.views.widgets import (
    STRETCH,
    ElidedLabel,
    boxed,
    button,
    column,
    having,
    label,
    laid_out_once,
    row,
    tool_button,
)

Key = Qt.Key
_TURNS = {Key.Key_Right: 1, Key.Key_Left: -1, Key.Key_PageDown: 1, Key.Key_PageUp: -1}
_KEYS = "Left and Right turn the stages. N and P choose a point or a handle, and the arrows then move it."
_HIDDEN = "The explanation is hidden, so that you can guess first."
_MOST_POINTS_SHOWN = 2000


class ProofView(QFrame):
    """`changed` follows every change of `proof`, `stage` or `is_finished`."""

    changed = Signal()
    states_claim = True

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        having(self, objectName="proof-view").setProperty("role", "card")
        self.session = session = ProofSession(services.editor, services.scheduler)
        session.setParent(self)
        self.claim, self.conditions = label(wrap=True), label(role="muted", wrap=True)
        self.formula = FormulaView(services)
        self.picture, self.controls = ProofPicture(session, services.look), ProofControls(services, session)
        self.heading = label(role="title", wrap=True)
        self.sentence = having(label(wrap=True), alignment=Qt.AlignmentFlag.AlignTop)
        self.place, self.hint = label(role="muted"), ElidedLabel("muted")
        self.back = button("‹ Previous", partial(self._turn, -1), tip="The previous stage (Left)")
        self.next = button("Next stage ›", partial(self._turn, 1), "primary", "The next stage (Right)")
        for turner, name in ((self.back, "Previous stage"), (self.next, "Next stage")):
            having(turner, accessibleName=name, focusPolicy=Qt.FocusPolicy.TabFocus)
        self.example = button("Show an example", self._show_example, "primary", "Your own points are kept")
        self.whose = tool_button("", "link", self._swap_points)
        self.undo = tool_button("Undo", "link", session.undo)
        self.progress = Progress(session.channel, says_updating=False)
        self._said = ""
        self._lay_out()
        self.setFocusProxy(self.picture)
        for source in (session, self.progress):
            source.changed.connect(self._show)
        services.editor.changed.connect(self._follow_hiding)
        self._hides_answers = services.editor.hides_answers

    def show_proof(self, proof: Proof, stage: int = 1, controls: Collection[str] | None = None) -> None:
        """Open a proof on the document's points. `controls` limits its settings, and "class", to those."""
        self.controls.only = controls
        self.claim.setText(proof.claim)
        self.conditions.setText(proof.conditions)
        self.formula.show_formula(proof.formula if self.states_claim else "")
        self.setAccessibleName(f"Proof: {proof.title}")
        self.picture.let_go()
        self.sentence.setMinimumHeight(0)
        self.session.open(proof, stage)

    @property
    def proof(self) -> Proof | None:
        return self.session.proof

    @property
    def stage(self) -> int:
        """The number of the stage, from 1."""
        shown = self._current
        return shown.number if shown and shown.stage else self.session.number

    @property
    def is_finished(self) -> bool:
        """Whether the last stage is in sight."""
        shown = self._current
        return bool(shown and shown.stage and shown.number == shown.stage_count)

    def table(self) -> None:
        return None

    def figure(self) -> Stage | None:
        """An export cannot be marked as stale, so it takes only the stage of the present settings."""
        return self._current.stage if self._current else None

    def figures(self) -> dict[str, Callable[[], Exportable]]:
        """Return what the export preview offers, by title."""
        stage, proof = self.figure(), self.proof
        if stage is None or proof is None:
            return {}
        return {
            "This stage": lambda: stage,
            "Whole proof": lambda: proof_figure(proof, self._services.wait("Drawing…", Proof.stages, proof)),
        }

    @property
    def _current(self) -> Shown | None:
        return self.session.channel.current

    @reporting_faults
    def showEvent(self, event: QShowEvent) -> None:
        self.session.set_active(True)

    @reporting_faults
    def hideEvent(self, event: QHideEvent) -> None:
        self.session.set_active(event.spontaneous())

    def event(self, event: QEvent) -> bool:
        """Its keys come before the window's commands, so a clicker turns the stages and then the lesson."""
        if isinstance(event, QKeyEvent) and (act := self._action_for(event)):
            if event.type() == QEvent.Type.KeyPress:
                act()
            event.accept()
            return True
        return super().event(event)

    def _action_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        if event.matches(QKeySequence.StandardKey.Undo):
            return self.session.undo
        if event.matches(QKeySequence.StandardKey.Redo):
            return self.session.redo
        by = 0 if event.modifiers() & Qt.KeyboardModifier.AltModifier else _TURNS.get(Key(event.key()), 0)
        return partial(self._turn, by) if by and self.session.can_turn(by) else None

    def _lay_out(self) -> None:
        words = column(STRETCH, self.claim, self.conditions, STRETCH, spacing=1)
        theorem = row(spacing=16)
        theorem.addLayout(words, 3)
        theorem.addWidget(self.formula, 2)
        theorem.setContentsMargins(10, 4, 10, 4)
        self.theorem = boxed(theorem, "banner")
        self._tools = row(self.hint, self.progress, self.undo, self.whose, spacing=10, grow=self.hint)
        turning = self.heading, self.example, self.place, self.back, self.next
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        parts = self.theorem, row(*turning, grow=self.heading), self.sentence, self.picture, self._tools
        self.setLayout(column(*parts, self.controls, spacing=5, margin=10, grow=self.picture))

    def _turn(self, by: int) -> None:
        self.picture.let_go()
        self.session.turn(by)
        if not self.isAncestorOf(self.window().focusWidget()):
            self.setFocus()

    def _show_example(self) -> None:
        self.setFocus()
        self.session.use_example()

    def _swap_points(self) -> None:
        (self.session.use_own_points if self.session.is_on_example else self.session.use_example)()

    def _follow_hiding(self) -> None:
        if self._hides_answers != self._services.editor.hides_answers:
            self._hides_answers = not self._hides_answers
            self._show()

    def _show(self) -> None:
        if self.session.proof is not None:
            with laid_out_once(self):
                self._show_stage(self.session.proof)
            self.changed.emit()

    def _show_stage(self, proof: Proof) -> None:
        session = self.session
        shown = session.shown or Shown(None)
        stage, on_points = shown.stage, isinstance(proof, PointsProof)
        panes = stage.panes if stage else _bare_points(proof) if shown.objection else ()
        self.picture.show_panes(panes, bool(self.progress.tone))
        self._say(shown)
        self.place.setText(f"{shown.number} of {shown.stage_count}  ")
        for turner, by in ((self.back, -1), (self.next, 1)):
            if turner.hasFocus() and not session.can_turn(by):
                self.setFocus()
            turner.setEnabled(session.can_turn(by))
        for part in (self.place, self.back, self.next):
            part.setVisible(stage is not None)
        self.theorem.setVisible(self.states_claim and not self._hides_answers)
        self.example.setVisible(on_points and bool(shown.objection))
        self.whose.setText("Back to my points" if session.is_on_example else "Show an example")
        self.whose.setVisible(
            session.is_on_example or (on_points and self.states_claim and not shown.objection)
        )
        self.undo.setVisible(on_points or bool(proof.parameters))
        self.undo.setEnabled(session.can_undo)
        is_shared = on_points and self.states_claim and not session.is_on_example
        self.hint.setText("Edits change your points in Explore too. " * is_shared + _hint(proof, panes))
        self.controls.follow(proof)

    def _say(self, shown: Shown) -> None:
        heading, sentence = "", ""
        if shown.stage:
            heading, sentence = shown.stage.title, _HIDDEN if self._hides_answers else shown.stage.sentence
        elif shown.objection:
            reads_class = isinstance(self.proof, PointsProof) and self.proof.reads_class
            heading = f"Try other points{', or another class' * reads_class}"
            sentence = capitalised(shown.objection)
        elif self.session.channel.status is Status.FAILED:
            heading, sentence = "This picture could not be computed", "Your points are safe."
        elif self.progress.is_slow:
            heading = "Drawing the picture…"
        self.heading.setText(heading)
        self.sentence.setText(sentence)
        # The text may grow but not shrink, so that the picture holds still.
        least = max(self.sentence.heightForWidth(self.sentence.width()), 2 * self.fontMetrics().lineSpacing())
        self.sentence.setMinimumHeight(max(least, self.sentence.minimumHeight()) if self.isVisible() else 0)
        self.picture.setAccessibleName(heading or "Proof picture")
        self.picture.setAccessibleDescription(f"{sentence} {_KEYS}")
        if heading != self._said and self.isAncestorOf(self.window().focusWidget()):
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, f"{heading}. {sentence}"))
        self._said = heading

    @reporting_faults
    def resizeEvent(self, event: object) -> None:
        self.sentence.setMinimumHeight(2 * self.fontMetrics().lineSpacing())


def _bare_points(proof: Proof) -> tuple[Pane, ...]:
    """Where there is no picture, the points can still be edited until there is one."""
    if (
        not isinstance(proof, PointsProof)
        or proof.sample.is_regression
        or len(proof.sample) > _MOST_POINTS_SHOWN
    ):
        return ()
    points = Points(proof.places, proof.sample.labels if proof.reads_labels else None)
    return (Plane(proof.box, (points,), "Your points", editable=True),)


def _hint(proof: Proof, panes: tuple[Pane, ...]) -> str:
    drawn = [pane for pane in leaves(panes) if isinstance(pane, Plane | Plot)]
    hints = ["Drag a square handle."] * any(isinstance(mark, Handle) for pane in drawn for mark in pane.marks)
    if isinstance(proof, PointsProof) and any(isinstance(pane, Plane) and pane.editable for pane in drawn):
        flip = ", click it to flip it" * proof.reads_labels
        hints.append(f"Drag a point{flip} or right-click to delete it. Click a space to add one.")
    return " ".join(hints)
