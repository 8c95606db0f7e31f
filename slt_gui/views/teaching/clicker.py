"""Page Down and Page Up, which a clicker sends: through a proof's stages, a lesson or a folder of scenes.

While presenting they are always taken, or the box that has the focus would change its setting.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSlider

from slt_gui.files.scenes import scene_beside
from slt_gui.views.commands import Command
from slt_gui.views.keys import ENTER
from slt_gui.views.services import Services
from slt_gui.views.teaching.lessons import Lessons
from slt_gui.views.workspaces import Workspaces

if TYPE_CHECKING:
    from slt_gui.controllers.proof_session import ProofSession
    from slt_gui.controllers.tutor import Tutor
    from slt_gui.views.proofs.view import ProofView
    from slt_gui.views.proofs.workspace import ProofsWorkspace

_KEYS = Qt.Key.Key_PageDown, Qt.Key.Key_PageUp
_HOW_TO_LECTURE = "A folder of scenes is a lecture: open the first, and Present"


class Clicker(QObject):
    def __init__(
        self,
        services: Services,
        workspaces: Workspaces,
        lessons: Lessons,
        open_scene: Callable[[Path], object],
    ) -> None:
        super().__init__(services.window)
        self._services, self._editor = services, services.editor
        self._workspaces, self._lessons, self._open_scene = workspaces, lessons, open_scene
        services.commands.add(
            "Teach",
            Command("next-step", "&Next Step or Scene", partial(self._click, 1), "PgDown", self._is_wanted),
            Command(
                "previous-step", "Pre&vious Step or Scene", partial(self._click, -1), "PgUp", self._is_wanted
            ),
        )
        services.commands.menu("Teach").addAction(_HOW_TO_LECTURE).setEnabled(False)
        services.window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A slider keeps these keys, except while presenting. On a solved step they and Enter go on."""
        if not isinstance(event, QKeyEvent):
            return False
        is_on_slider = isinstance(self._services.window.focusWidget(), QAbstractSlider)
        tutor = self._tutor
        if event.type() == QEvent.Type.ShortcutOverride and event.key() in _KEYS:
            is_solved = tutor is not None and tutor.checker.is_met
            event.setAccepted(is_on_slider and not (self._is_presenting or is_solved))
            return event.isAccepted()
        is_enter = event.type() == QEvent.Type.KeyPress and event.key() in ENTER and not event.isAutoRepeat()
        is_on_canvas = self._workspaces.explore.canvas.hasFocus()
        if is_enter and (is_on_slider or is_on_canvas) and tutor and not tutor.is_goal_open:
            self._step(tutor, 1)
            return True
        return False

    @property
    def _is_presenting(self) -> bool:
        return self._services.look.is_magnified

    @property
    def _tutor(self) -> Tutor | None:
        """That of a lesson in sight."""
        return (
            self._lessons.tutor if self._lessons.is_open() and self._editor.view_state.is_in_lesson else None
        )

    @property
    def _proof(self) -> ProofSession | None:
        """The proof in sight."""
        state = self._editor.view_state
        if state.in_view == "proof":
            return cast("ProofView", self._workspaces.named("proof")).session
        if state.in_view == "proofs" and state.opened_proof:
            return cast("ProofsWorkspace", self._workspaces.named("proofs")).view.session
        return None

    def _is_wanted(self) -> bool:
        """Homework's column has these keys itself."""
        return self._tutor is not None if self._editor.view_state.is_in_lesson else self._is_presenting

    def _click(self, by: int) -> None:
        tutor, proof = self._tutor, self._proof
        if proof and (tutor is None or tutor.leads_through_proof(by)):
            if proof.can_turn(by):
                proof.turn(by)
                return
            if by > 0 and (proof.channel.is_busy or (tutor and tutor.checker.is_judging)):
                return  # whether a stage is left is not yet known
        if tutor is not None:
            self._step(tutor, by)
        elif not self._lessons.is_open() and self._editor.view_state.workspace != "course":
            self._turn_scene(by)

    def _step(self, tutor: Tutor, by: int) -> None:
        if by < 0:
            tutor.back()
        elif self._is_presenting:
            tutor.forward()
        elif tutor.is_goal_open:
            self._services.notify("This step is still to do. Skip leaves it for later.")
        elif tutor.sequel or not tutor.is_last_step:
            tutor.advance()

    def _turn_scene(self, by: int) -> None:
        path = self._services.documents.path
        if path is None:
            self._services.notify(
                "Save scenes in one folder, and these keys go through them in order of name."
            )
        elif neighbour := scene_beside(path, by):
            self._open_scene(neighbour)
        else:
            self._services.notify(f"{path.name} is the {'last' if by > 0 else 'first'} scene in its folder.")
