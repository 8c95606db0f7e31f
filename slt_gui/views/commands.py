"""The registry of the window's commands, from which the menus, buttons and list of shortcuts are made."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from slt_gui.views.keys import shortcuts
from slt_gui.views.widgets import as_tip

_MENUS = ("&File", "&Edit", "&Draw", "&View", "&Teach", "&Help")


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: str | QKeySequence.StandardKey = ""
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    short_text: str = ""  # on a button
    tip: str = ""
    shown: Callable[[], object] | None = None  # for one whose name means nothing at other times


class Commands(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._rows: dict[str, tuple[Command, QAction]] = {}
        self._condition: Callable[[], object] | None = None
        self._menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in _MENUS}

    def __getitem__(self, name: str) -> QAction:
        return self._rows[name][1]

    def __iter__(self) -> Iterator[QAction]:
        return (action for _, action in self._rows.values())

    def menu(self, path: str) -> QMenu:
        """Return a menu such as "View", or a submenu such as "View/Theme", which is made when first named."""
        if path not in self._menus:
            parent, title = path.rsplit("/", 1)
            self._menus[path] = self.menu(parent).addMenu(title)
        return self._menus[path]

    @contextmanager
    def only_while(self, condition: Callable[[], object]) -> Iterator[None]:
        """Commands added within are disabled unless the condition holds, whatever else they need."""
        self._condition = condition
        yield
        self._condition = None

    def add(self, path: str, *commands: Command) -> None:
        """Add a group of commands to the end of a menu."""
        menu = self.menu(path)
        menu.addSeparator()
        for command in commands:
            if self._condition:
                command = replace(command, enabled=_both(self._condition, command.enabled))
            action = self._action(command)
            self._rows[command.name] = command, action
            menu.addAction(action)
            self._window.addAction(action)  # its keys work while the menu bar is hidden
            _refresh(command, action)

    def refresh(self) -> None:
        for command, action in self._rows.values():
            _refresh(command, action)

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self, checkable=command.checked is not None)
        action.setObjectName(command.name)
        action.setIconText(command.short_text)
        action.setShortcuts(shortcuts(command.keys))
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(as_tip((command.tip or command.text.replace("&", "")) + (keys and f" ({keys})")))

        def run() -> None:
            command.run()
            self.refresh()

        action.triggered.connect(run)
        return action


def _refresh(command: Command, action: QAction) -> None:
    if command.enabled:
        action.setEnabled(bool(command.enabled()))
    if command.shown:
        action.setVisible(bool(command.shown()))
    if command.checked:
        action.setChecked(bool(command.checked()))


def _both(first: Callable[[], object], second: Callable[[], object] | None) -> Callable[[], object]:
    return (lambda: first() and second()) if second else first
