"""The sliders that an experiment puts forward."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from slt_gui.core.experiments import Experiment, sliders
from slt_gui.core.parameters import Parameter
from slt_gui.core.refusal import Refusal
from slt_gui.core.sentences import capitalised
from slt_gui.views.page_turns import PageTurns
from slt_gui.views.slider import Slider
from slt_gui.views.widgets import boxed, column, label


class MainSliders(QWidget):
    edited = Signal(object)  # the new Experiment
    refused = Signal(str)

    def __init__(self, page_turns: PageTurns) -> None:
        super().__init__()
        self._page_turns = page_turns
        self._only: Collection[str] | None = None
        self.sliders: dict[str, Slider] = {}  # by setting
        self._experiment: Experiment | None = None
        self._declared: list[tuple[sliders.Slider, Parameter]] = []
        self._boxes: list[QWidget] = []
        self._layout = column(spacing=12)
        self.setLayout(self._layout)

    def lay_in_a_row(self, in_a_row: bool) -> None:
        self._layout.setDirection(
            QBoxLayout.Direction.LeftToRight if in_a_row else QBoxLayout.Direction.TopToBottom
        )
        self._layout.setSpacing(36 if in_a_row else 12)

    def show_value(self, experiment: Experiment, only: Collection[str] | None = None) -> None:
        self._experiment, self._only = experiment, only
        self._page_turns.now_or_in_turn(self._show)

    def _show(self) -> None:
        experiment, only = self._experiment, self._only
        assert experiment is not None
        readings = {
            each: each.read(experiment) for each in experiment.sliders if only is None or each.setting in only
        }
        declared = [(each, parameter) for each, (parameter, _) in readings.items()]
        if declared != self._declared:
            self._declared = declared
            self._rebuild()
        for each, (_, value) in readings.items():
            self.sliders[each.setting].show_value(value)

    def _rebuild(self) -> None:
        for box in self._boxes:
            box.hide()
            box.deleteLater()
        self.sliders, self._boxes = {}, []
        for each, parameter in self._declared:
            assert parameter.slider is not None
            tip = f"{capitalised(parameter.help)}."
            slider = Slider(parameter.label, parameter.kind, parameter.slider, tip, shows_name=False)
            slider.edited.connect(partial(self._move, each))
            slider.refused.connect(self.refused)
            self.sliders[each.setting] = slider
            self._boxes.append(boxed(column(label(parameter.label, "strong"), slider, spacing=0)))
            self._layout.addWidget(self._boxes[-1])

    def _move(self, slider: sliders.Slider, value: float) -> None:
        if self._experiment is None or slider not in self._experiment.sliders:
            return  # a field of the previous experiment has lost the focus
        try:
            self.edited.emit(self._experiment.with_settings(**slider.settings(self._experiment, value)))
        except Refusal as error:
            self.refused.emit(str(error))
