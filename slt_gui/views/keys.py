"""Shortcuts, which are written as on Linux and Windows, and what they are on a Mac.

There Qt reads Ctrl as ⌘, Alt as ⌥ and Meta as ⌃.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence

ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter  # the second is the keypad's
_ON_A_MAC = {
    # The system takes ⌘Tab to switch apps, and ⇧⌘3 and ⇧⌘4 for screenshots.
    "Ctrl+Tab": "Meta+Tab; Ctrl+}",
    "Ctrl+Shift+Tab": "Meta+Shift+Tab; Ctrl+{",
    **{f"Ctrl+Shift+{digit}": f"Ctrl+Alt+{digit}" for digit in "1234"},
    "Alt+Left": "Ctrl+[",
    # Its laptops have these keys only with fn. Menus and hints show the first of a list.
    "Home": "Ctrl+0; Home",
    "Del; Backspace": "Backspace; Del",
    "F1; ?": "?; F1",
    "F2": "Ctrl+I; F2",
    "F5": "Ctrl+Alt+P; F5",
    "F6": "Ctrl+Alt+Right; F6",
    "Shift+F6": "Ctrl+Alt+Left; Shift+F6",
}


def is_mac() -> bool:
    return QGuiApplication.platformName() == "cocoa"


def shortcuts(keys: str | QKeySequence.StandardKey) -> list[QKeySequence]:
    if isinstance(keys, str):
        return QKeySequence.listFromString(_ON_A_MAC.get(keys, keys) if is_mac() else keys)
    return QKeySequence.keyBindings(keys)


def key_name(keys: str) -> str:
    """Return a shortcut as a hint should name it on this system."""
    formats = QKeySequence.SequenceFormat
    return shortcuts(keys)[0].toString(formats.NativeText if is_mac() else formats.PortableText)
