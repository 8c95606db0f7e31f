"""The row that chooses the hypothesis class and sets its parameters."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from slt_gui.core.certainty import counted
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.classes.combinators.either_sign import EitherSign, with_either_sign
from slt_gui.core.classes.combinators.pair import Pair
from slt_gui.core.classes.conditions.finite import Finite
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.parameters import Integer, Parameter
from slt_gui.core.refusal import Refusal
from slt_gui.model import edits
from slt_gui.model.draws import choose_distribution
from slt_gui.reports.cards import shatters_in_words
from slt_gui.views.class_parts import ClassParts
from slt_gui.views.class_picker import ClassPicker
from slt_gui.views.commands import Command
from slt_gui.views.forms import Form
from slt_gui.views.services import Services
from slt_gui.views.widgets import (
    STRETCH,
    LeadingLabel,
    as_tip,
    boxed,
    button,
    column,
    having,
    label,
    row,
    tool_button,
)

_BRIEF_NAMES = 22  # letters in a pair's two names, beside which a small screen has room for more


class ClassBar(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._editor = services, services.editor
        self._shown: object = None
        self._shown_model: object = None
        self._last_settings: dict[str, HypothesisClass] = {}
        self._in_dialog: list[str] = []
        self._picker, self._form = ClassPicker(services.look), Form(in_a_row=True, without=self._in_dialog)
        self._parts: ClassParts | None = None  # made when first needed, to keep the launch quick
        self._settings = LeadingLabel("muted", "class-settings")
        self._edit = having(tool_button("Edit…", "link", self._edit_settings), objectName="edit-class")
        self._dimension = having(label(role="muted"), objectName="class-dimension")
        services.commands.add(
            "Draw",
            Command("simpler", "&Simpler Class", lambda: self._step(-1), "[", self._has_levels),
            Command("richer", "&Richer Class", lambda: self._step(1), "]", self._has_levels),
            Command(
                "either-sign",
                "E&ither Sign",
                lambda: self._choose(with_either_sign(self._class, not self._has_either_sign())),
                enabled=lambda: not self._editor.document.regression,
                checked=self._has_either_sign,
                tip="Either sign: also allow each shape with +1 and −1 swapped",
            ),
            Command(
                "show-me",
                "Place a S&hattered Set",
                self._show_shattered_set,
                enabled=lambda: self._class.vc_dimension.lower > 0,
                short_text="Place a shattered set",
                tip="Replace the points with a largest set that this class shatters. Undo brings yours back",
            ),
        )
        services.commands.add("Draw", Command("own-class", "A Class of Your &Own…", self._type_class))
        self.shattered_set = boxed(
            row(self._dimension, tool_button(services.commands["show-me"], ""), STRETCH)
        )
        self._name = having(label(role="muted"), objectName="class-caption")
        self._either_sign = _tick_box(services.commands["either-sign"])
        parts = self._name, self._picker, self._form, self._settings, self._edit, self._either_sign
        self._row = row(*parts, STRETCH, spacing=4)
        self.setLayout(self._row)
        self._picker.currentIndexChanged.connect(self._pick)
        self._form.edited.connect(self._choose)
        self._form.refused.connect(services.notify)
        self._editor.changed.connect(self._follow_editor)
        services.model.changed.connect(self._follow_editor)
        services.look.changed.connect(self._follow_editor)
        self._follow_editor()
        if self._picker.problems:
            services.notify(" ".join(self._picker.problems))

    @property
    def _class(self) -> HypothesisClass:
        return self._editor.document.hypothesis_class

    @property
    def _plain(self) -> HypothesisClass:
        return with_either_sign(self._class, False)

    def _has_either_sign(self) -> bool:
        return isinstance(self._class, EitherSign)

    def _follow_editor(self) -> None:
        is_whole = self._editor.view_state.offers("class settings")
        is_magnified = self._services.look.is_magnified
        chosen, is_hidden, *_ = shown = self._class, self._editor.hides_answers, is_whole, is_magnified
        self._follow_model()
        if shown == self._shown:
            return
        self._shown, self._last_settings[chosen.name] = shown, chosen
        self._picker.show_class(chosen)
        self._picker.hides_answers = is_hidden
        self._picker.setToolTip(as_tip(chosen.definition))
        others = _dialog_parameters(chosen)
        has_room = _is_briefly_named(chosen) if isinstance(chosen, Pair) else not (others and is_magnified)
        self._either_sign.setVisible((is_whole and has_room) or self._has_either_sign())  # Draw has it too
        self._in_dialog[:] = [each.name for each in others]
        self._form.show_value(chosen)
        has_slider = len(others) < len(chosen.parameters)
        self._form.setMinimumWidth(self._services.look.px(400) if has_slider and not is_whole else 0)
        self._edit.setVisible(bool(others) and is_whole)
        self._settings.setText("   ·   ".join(_as_text(chosen, each) for each in others))
        self._settings.setVisible(bool(others) and is_whole and not isinstance(self._plain, Pair))
        self._settings.setMinimumWidth(min(self._settings.sizeHint().width(), self._services.look.px(60)))
        if isinstance(self._plain, Pair):  # it has two more pickers, and searches for its VC dimension
            self._services.page_turns.before_repaint(self._show_parts, self._show_dimension)
        else:
            self._show_parts()
            self._show_dimension()

    def _show_dimension(self) -> None:
        chosen, is_hidden = self._class, self._editor.hides_answers
        self._dimension.setText(
            "How many can it shatter?" if is_hidden else f"VC dimension: {chosen.vc_dimension}"
        )
        self._dimension.setToolTip("" if is_hidden else shatters_in_words(chosen))

    def _follow_model(self) -> None:
        """Beside a learner that does not pick from the class, its name and dimension would pass for its."""
        learner, chosen = shown = self._services.model.learner, self._class
        if shown == self._shown_model:
            return
        self._shown_model, columns = shown, self._editor.document.sample.points.shape[1]
        other = learner if learner and learner.output_class(columns) != chosen else None
        self._name.setText("Not in use" if other else "Rule class")
        self._name.setToolTip(as_tip(f"The model on the canvas is {other.describe()}." if other else ""))
        self._name.setVisible(bool(other) or not chosen.parameters)
        self._dimension.setHidden(bool(other))

    def _show_parts(self) -> None:
        if isinstance(pair := self._plain, Pair):
            if self._parts is None:
                self._parts = ClassParts(self._services, pair)
                self._parts.edited.connect(self._choose_keeping_sign)
                self._row.insertWidget(self._row.indexOf(self._form), self._parts)
            self._parts.show_value(pair)
        if self._parts is not None:
            self._parts.setVisible(isinstance(pair, Pair))

    def _pick(self) -> None:
        name, example = self._picker.currentData(), self._picker.example
        chosen = self._last_settings.get(name) or example
        if isinstance(pair := self._plain, Pair) and isinstance(example, Pair):
            chosen = CLASSES.create(name, first=pair.first, second=pair.second)
        # The networks' sign is part of their entry, so it comes and goes with it.
        keeps_sign = self._has_either_sign() and not self._picker.is_networks(self._class)
        self._choose(with_either_sign(chosen, keeps_sign or self._picker.is_networks(example)))

    def _choose_keeping_sign(self, chosen: HypothesisClass) -> None:
        self._choose(with_either_sign(chosen, self._has_either_sign()))

    def _type_class(self) -> None:
        from slt_gui.views.teaching.own_class import OwnClassDialog

        dialog = OwnClassDialog(self._services, self._class)
        dialog.chosen.connect(self._choose_keeping_sign)
        dialog.show()

    def _list_members(self, start: Finite) -> None:
        from slt_gui.views.teaching.finite_class import FiniteClassDialog

        dialog = FiniteClassDialog(self._services, start)
        dialog.chosen.connect(self._choose_keeping_sign)
        dialog.show()

    def _edit_settings(self) -> None:
        if self._parts is not None and isinstance(self._plain, Pair):
            self._parts.open_settings()
            return
        if isinstance(self._plain, Finite):
            self._list_members(self._plain)
            return
        if self._class.is_typed:
            self._type_class()
            return
        dialog = having(QDialog(self), windowTitle=self._class.title, objectName="class-dialog")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form = having(Form(), minimumWidth=self._services.look.px(340))
        form.show_value(self._class)
        form.edited.connect(self._choose)
        helps = (f"{each.name}: {each.help}" for each in self._class.parameters)
        meanings = label("\n".join(helps), "muted", wrap=True)
        dialog.setLayout(column(form, meanings, row(STRETCH, button("Close", dialog.close)), margin=16))
        dialog.open()

    def _choose(self, chosen: HypothesisClass) -> None:
        self._shown = None  # redraw the form, since `choose_class` may fit a setting to the data
        self._editor.apply(edits.choose_class, chosen)

    def _has_levels(self) -> bool:
        return self._class.level_parameter is not None

    def _step(self, change: int) -> None:
        name = str(self._class.level_parameter)
        try:
            self._choose(self._class.with_settings(**{name: getattr(self._class, name) + change}))
        except Refusal as error:
            self._services.notify(str(error))

    def _show_shattered_set(self) -> None:
        points = self._class.shattered_set()
        if points is None:
            self._services.notify(
                "This class does not name a shattered set. The Growth tab can search for one."
            )
            return
        had_points, dimension = len(self._editor.document.sample) > 0, self._class.vc_dimension
        placed = edits.place_points(self._editor.document, points)
        self._editor.set_document(choose_distribution(placed, None), reframe=True)
        self._services.show_panel("labelings")
        self._services.notify(
            f"Placed {counted(len(points), 'point')} that the class shatters."
            + " Undo brings your own points back." * had_points
            + " Add one more, anywhere, and Labelings shows what fails." * (len(points) == dimension.upper)
        )


def _tick_box(action: QAction) -> QCheckBox:
    box = having(
        QCheckBox("Either sign"), accessibleName=action.text().replace("&", ""), toolTip=action.toolTip()
    )
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setChecked(action.isChecked())
    box.clicked.connect(action.trigger)
    action.changed.connect(lambda: having(box, checked=action.isChecked(), enabled=action.isEnabled()))
    return box


def _is_briefly_named(pair: Pair) -> bool:
    return sum(len(part.title) for part in pair.parts) <= _BRIEF_NAMES


def _dialog_parameters(chosen: HypothesisClass) -> list[Parameter]:
    """The bar has room for one whole number. The other parameters are shown as text, and set in a dialog."""
    inline = next((each for each in chosen.parameters if isinstance(each.kind, Integer)), None)
    return [each for each in chosen.parameters if each != inline]


def _as_text(chosen: HypothesisClass, declared: Parameter) -> str:
    text = " ".join(declared.kind.to_text(getattr(chosen, declared.name)).split())
    return text if chosen.is_typed else f"{declared.name} {text}"
