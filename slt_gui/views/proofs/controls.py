"""The sliders, class picker and buttons that a proof offers at its present stage."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from slt_gui.controllers.proof_session import ProofSession
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.parameters import Integer, Parameter
from slt_gui.core.proofs.base import PointsProof, Proof
from slt_gui.core.refusal import Refusal
from slt_gui.core.sentences import capitalised
from slt_gui.model import edits
from slt_gui.views.fields import Field, combo_box, field_for
from slt_gui.views.services import Services
from slt_gui.views.slider import SLIDING, Slider
from slt_gui.views.widgets import as_tip, boxed, button, column, label, row

CLASS = "class"  # the picker's name among the controls
_COLUMNS = 4


class ProofControls(QWidget):
    def __init__(self, services: Services, session: ProofSession) -> None:
        super().__init__()
        self._services, self._session = services, session
        self.only: Collection[str] | None = None  # a lesson's choice among them
        self.fields: dict[str, Field] = {}
        self._offered: tuple[object, ...] | None = None
        self._holder: QWidget = QWidget()
        self._layout = column(self._holder)
        self.setLayout(self._layout)
        SLIDING.started.connect(session.start_move)
        SLIDING.finished.connect(session.finish_move)

    def follow(self, proof: Proof) -> None:
        if self._offered is not None and self._offered[0] != proof.name:
            self.fields, self._offered = {}, None  # so that they do nothing until they are replaced
        self._services.page_turns.now_or_in_turn(self._show)

    def _show(self) -> None:
        proof, shown = self._session.proof, self._session.shown
        assert proof is not None
        names = proof.controls_at(shown.number) if shown and shown.stage else ()
        declared = [proof.declared(name) for name in names if self._allows(name)]
        has_class = isinstance(proof, PointsProof) and proof.reads_class and self._allows(CLASS)
        if (offered := (proof.name, has_class, declared)) != self._offered:
            self._offered = offered
            self._rebuild(proof, has_class, declared)
        for name, (widget, show) in self.fields.items():
            with QSignalBlocker(widget):
                show(
                    self._session.editor.document.hypothesis_class if name == CLASS else getattr(proof, name)
                )

    def _allows(self, name: str) -> bool:
        return self.only is None or name in self.only

    def _rebuild(self, proof: Proof, has_class: bool, declared: list[Parameter]) -> None:
        self.fields = {}
        parts = [self._class_picker(proof)] if has_class else []
        parts += [self._field(each) for each in declared if each.name != "seed"]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(20)
        columns = _COLUMNS if len(parts) <= _COLUMNS else (len(parts) + 1) // 2
        for place, part in enumerate(parts):
            grid.addWidget(part, *divmod(place, columns))
        for place in range(max(min(len(parts), columns), 3)):
            grid.setColumnStretch(place, 1)
        line = row(grid, spacing=20, grow=grid)
        if any(each.name == "seed" for each in declared):
            again = button(proof.again, self._draw_again)
            self.fields["seed"] = again, lambda _: None
            line.addWidget(again, 0, Qt.AlignmentFlag.AlignBottom)
        previous, self._holder = self._holder, boxed(line)
        self._layout.replaceWidget(previous, self._holder)
        if previous.isAncestorOf(self.window().focusWidget()) and (view := self.parentWidget()):
            view.setFocus()  # or the keys that turn the stages would go elsewhere
        previous.hide()
        previous.deleteLater()

    def _field(self, declared: Parameter) -> QWidget:
        edit = partial(self._edit, declared.name)
        if declared.slider:
            slider = Slider(declared.label, declared.kind, declared.slider, shows_name=False)
            slider.least_digits = 4
            slider.edited.connect(edit)
            slider.refused.connect(self._services.notify)
            self.fields[declared.name] = slider, slider.show_value
        else:
            self.fields[declared.name] = field_for(declared.kind, edit)
        return _captioned(declared.label, self.fields[declared.name][0], f"{capitalised(declared.help)}.")

    def _class_picker(self, proof: Proof) -> QWidget:
        assert isinstance(proof, PointsProof)
        picker = combo_box()
        for each in filter(proof.suits, map(CLASSES.create, CLASSES)):
            picker.addItem(each.describe(), each)

        def show(chosen: HypothesisClass) -> None:
            """The document's class may have other settings than any that is listed."""
            if chosen not in (listed := list(map(picker.itemData, range(picker.count())))):
                picker.addItem(chosen.describe(), chosen)
                listed.append(chosen)
            picker.setCurrentIndex(listed.index(chosen))

        picker.currentIndexChanged.connect(
            lambda: self._session.editor.apply(edits.choose_class, picker.currentData())
        )
        self.fields[CLASS] = picker, show
        return _captioned("Rule class", picker, "")

    def _draw_again(self) -> None:
        if (proof := self._session.proof) and "seed" in self.fields:
            kind = proof.declared("seed").kind
            assert isinstance(kind, Integer)
            self._edit("seed", (proof.to_json()["seed"] + 1) % (kind.high + 1))

    def _edit(self, name: str, value: object) -> None:
        if self._session.proof and name in self.fields:  # or a field of another stage has lost the focus
            try:
                self._session.set_proof(self._session.proof.with_settings(**{name: value}))
            except Refusal as error:
                self._services.notify(str(error))
                self._show()


def _captioned(name: str, field: QWidget, tip: str) -> QWidget:
    field.setAccessibleName(name)
    box = boxed(column(label(name, "muted"), field, spacing=0))
    box.setToolTip(as_tip(tip))
    return box
