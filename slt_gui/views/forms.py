"""Forms, made from declared parameters."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from slt_gui.core.catalogue import MemberOf
from slt_gui.core.parameters import Choice, Configurable, Flag, Integer, Kind, Parameter
from slt_gui.views.widgets import as_tip, boxed, column, having, label, row

_LARGEST_SPIN = 2**31 - 1
Field = tuple[QWidget, Callable[[Any], object]]


def field_for(kind: Kind, edited: Callable[[Any], object]) -> Field:
    """Return a widget that reports what the user enters, unchecked, and a function that sets its value."""
    if isinstance(kind, Integer) and kind.high <= _LARGEST_SPIN:
        spin = having(QSpinBox(), minimum=kind.low, maximum=kind.high, keyboardTracking=False)
        spin.valueChanged.connect(edited)
        return spin, spin.setValue
    if isinstance(kind, Flag):
        check = QCheckBox()
        check.toggled.connect(edited)
        return check, check.setChecked
    if isinstance(kind, Choice):
        combo = _combo()
        combo.addItems(kind.options)
        combo.currentTextChanged.connect(edited)
        return combo, combo.setCurrentText
    if isinstance(kind, MemberOf):
        member = MemberField(kind)
        member.edited.connect(edited)
        return member, member.show_value
    line = having(QLineEdit(), minimumWidth=56)
    line.editingFinished.connect(lambda: line.isModified() and edited(line.text()))

    def show(value: Any) -> None:
        line.setText(kind.to_text(value))
        line.setCursorPosition(0)

    return line, show


class Form(QWidget):
    """Edits a `Configurable`. A value that it refuses stays in its field, with the reason."""

    edited = Signal(object)  # the new Configurable
    refused = Signal(str)

    def __init__(self, in_a_row: bool = False, without: Collection[str] = ()) -> None:
        super().__init__()
        self.value: Any = None
        self._in_a_row, self._without = in_a_row, without
        self._declared: tuple[Parameter, ...] = ()
        self.fields: dict[str, Field] = {}
        self._holder: QWidget = QWidget()
        self._problem = label(role="problem", wrap=True)
        self._problem.hide()
        self._layout = column(self._holder, self._problem, spacing=2)
        self.setLayout(self._layout)

    def show_value(self, value: Configurable) -> None:
        if value is self.value:
            return
        self.value = value
        declared = tuple(each for each in value.parameters if each.name not in self._without)
        if declared != self._declared:
            self._declared = declared
            self._rebuild()
        self._problem.hide()
        for name, (widget, show) in self.fields.items():
            with QSignalBlocker(widget):
                show(getattr(value, name))

    def _rebuild(self) -> None:
        self.fields = {}
        line, table = row(), QFormLayout()
        table.setContentsMargins(0, 0, 0, 0)
        table.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for each in self._declared:
            widget, _ = self.fields[each.name] = field_for(each.kind, self._editor_of(each.name))
            caption = label(each.name.replace("_", " "))
            widget.setAccessibleName(caption.text())
            for part in (caption, widget):
                part.setToolTip(as_tip(f"{each.help[:1].upper()}{each.help[1:]}: {each.kind.expects}."))
            if self._in_a_row:
                line.addWidget(caption)
                line.addWidget(widget)
            elif isinstance(widget, MemberField):
                caption.setProperty("role", "strong")
                table.addRow(caption)
                table.addRow(widget)
            else:
                table.addRow(caption, widget)
        previous, self._holder = self._holder, boxed(line if self._in_a_row else table)
        self._layout.replaceWidget(previous, self._holder)
        previous.hide()
        previous.deleteLater()

    def _editor_of(self, name: str) -> Callable[[Any], None]:
        def edit(entered: Any) -> None:
            if name not in self.fields:
                return  # a field of the form before, losing its focus
            try:
                value = self.value.with_settings(**{name: entered})
            except ValueError as error:
                self._problem.setText(str(error))
                self._problem.setVisible(not self._in_a_row)
                self.refused.emit(str(error))
                return
            self._problem.hide()
            self.value = value
            self.edited.emit(value)

        return edit


class MemberField(QWidget):
    """Picks an entry of a catalogue, and sets its parameters."""

    edited = Signal(object)

    def __init__(self, kind: MemberOf) -> None:
        super().__init__()
        self._kind = kind
        self.picker, self.form = _combo(), Form()
        self.picker.setAccessibleName(kind.catalogue.noun)
        for name in kind.catalogue:
            self.picker.addItem(getattr(kind.catalogue.type_of(name), "title", name), name)
        self.picker.currentIndexChanged.connect(self._pick)
        self.form.edited.connect(self.edited)
        self.setLayout(column(self.picker, self.form, spacing=4))

    def show_value(self, value: Configurable) -> None:
        with QSignalBlocker(self.picker):
            self.picker.setCurrentIndex(self.picker.findData(value.name))
        self.form.show_value(value)

    def _pick(self) -> None:
        value = self._kind.catalogue.create(self.picker.currentData())
        self.form.show_value(value)
        self.edited.emit(value)


def _combo() -> QComboBox:
    combo = QComboBox(minimumContentsLength=8, maxVisibleItems=25)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return combo
