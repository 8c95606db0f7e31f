"""The commands that draw and edit points, in the Edit and Draw menus."""

from __future__ import annotations

from functools import partial

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QInputDialog

from slt_gui.core.decimals import as_text
from slt_gui.core.parameters import Real, Several
from slt_gui.core.refusal import Refusal
from slt_gui.model import edits
from slt_gui.model.presets import PRESETS
from slt_gui.model.view_state import Tool
from slt_gui.views.commands import Command
from slt_gui.views.fields import for_typing, typed
from slt_gui.views.services import Services
from slt_gui.views.widgets import as_tip

Keys = QKeySequence.StandardKey
_PAIR = Several(Real(), 2, 2)


class PointCommands(QObject):
    def __init__(self, services: Services) -> None:
        super().__init__(services.window)
        self._services, self._editor, self._window = services, services.editor, services.window
        self._add_edit_commands()
        self._add_draw_commands()

    def _undo(self) -> None:
        left = self._editor.version.work
        self._editor.undo()
        if (exercise := self._editor.version.work.exercise) and not left.exercise:
            self._services.notify(f"These are the points of {exercise}. Redo brings your own back.")

    def _add_edit_commands(self) -> None:
        editor, add = self._editor, self._services.commands.add

        def has_selection() -> bool:
            return len(editor.view_state.selection) > 0

        add(
            "Edit",
            Command("undo", "&Undo", self._undo, Keys.Undo, lambda: editor.history.past),
            Command("redo", "&Redo", editor.redo, Keys.Redo, lambda: editor.history.future),
        )
        add(
            "Edit",
            Command("select-all", "Select &All", self._select_all, Keys.SelectAll),
            Command(
                "flip",
                "&Flip Label",
                self._flip,
                "F",
                has_selection,
                short_text="Flip label",
            ),
            Command(
                "delete",
                "&Delete",
                lambda: editor.apply(edits.delete_points, editor.view_state.selection),
                "Del; Backspace",
                has_selection,
            ),
            Command(
                "type-coordinates",
                "&Type Coordinates…",
                self._type_coordinates,
                "F2",
                lambda: len(editor.view_state.selection) == 1,
            ),
            Command("clear", "C&lear", lambda: editor.apply(edits.clear), tip="Remove every point"),
        )
        add("View", Command("fit-all", "Sho&w All Points", editor.reframe, "Home", short_text="Show all"))

    def _add_draw_commands(self) -> None:
        editor, add = self._editor, self._services.commands.add

        def label(name: str, value: int, key: str) -> Command:
            def choose() -> None:
                tool = "brush" if editor.view_state.tool == "brush" else "point"
                editor.set_view_state(label=value, tool=tool, is_locked=False)

            def is_chosen() -> bool:
                view_state = editor.view_state
                return view_state.label == value and view_state.tool != "eraser" and not view_state.is_locked

            return Command(name, f"Add &{name.title()} Points", choose, key, checked=is_chosen)

        def tool(name: Tool, key: str, tip: str) -> Command:
            def toggle() -> None:
                editor.set_view_state(
                    tool="point" if editor.view_state.tool == name else name, is_locked=False
                )

            return Command(
                name, f"&{name.title()}", toggle, key, checked=lambda: editor.view_state.tool == name, tip=tip
            )

        add("Draw", label("positive", 1, "1"), label("negative", -1, "2"))
        add(
            "Draw",
            tool("brush", "B", "Spray points with the current label"),
            tool("eraser", "E", "Remove the points under the pointer"),
            Command(
                "snap",
                "Snap to &Grid",
                lambda: editor.set_view_state(snap=not editor.view_state.snap),
                "G",
                checked=lambda: editor.view_state.snap,
                short_text="Snap",
                tip="Keep points on the grid, to put them exactly in line",
            ),
        )
        presets = (
            Command(name, name + "…" * bool(size), partial(self._place, name))
            for name, (_, size) in PRESETS.items()
        )
        add("Draw/Prese&ts", *presets)

    def _flip(self) -> None:
        if self._services.stage.board:
            self._services.notify("The game hides your own labels. Leave the Game tab to flip them.")
        else:
            self._editor.apply(edits.flip_labels, self._editor.view_state.selection)

    def _select_all(self) -> None:
        self._editor.set_view_state(selection=np.arange(len(self._editor.document.sample)))

    def _place(self, name: str) -> None:
        build, size = PRESETS[name]
        arguments = []
        if size:
            question, usual, most = size
            count, is_accepted = QInputDialog.getInt(self._window, name, question, usual, 1, most)
            if not is_accepted:
                return
            arguments.append(count)
        self._editor.apply(edits.load_sample, build(*arguments), reframe=True)

    def _type_coordinates(self) -> None:
        rows, sample = self._editor.view_state.selection, self._editor.document.sample
        question = f"{', '.join(sample.axis_names[:2])}:"
        text = for_typing(", ".join(map(as_text, sample.points[rows[0], :2])))
        while True:
            text, is_accepted = QInputDialog.getText(self._window, "Coordinates", as_tip(question), text=text)
            if not is_accepted:
                return
            try:
                self._editor.apply(edits.move_points, rows, [_PAIR.checked("The coordinates", typed(text))])
                return
            except Refusal as error:
                question = str(error)
