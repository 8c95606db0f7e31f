"""Follows the focus through the window and its dialogs: shows it, and gives all controls the same keys.

It watches only the widget that has the focus, and the mouse only until its first press, so that a drag on the
canvas runs none of this.
"""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenuBar,
    QPlainTextEdit,
    QWidget,
)
from shiboken6 import isValid

from slt_gui.views.keyboard.focus_ring import FocusRing
from slt_gui.views.keyboard.hints import KeyHints
from slt_gui.views.keyboard.tab_order import ancestors, tab
from slt_gui.views.keys import ENTER
from slt_gui.views.look import Look

Key, Modifier = Qt.Key, Qt.KeyboardModifier
_TABS = Key.Key_Tab, Key.Key_Backtab
_ARROWS = Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down
_COMMAND_KEYS = Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier
_FOLLOWING_MILLISECONDS = 40  # no event says that a widget has moved with something that holds it


class Focus(QObject):
    """The ring shows from a key that moves or presses something until the mouse is next pressed."""

    def __init__(self, window: QWidget, look: Look) -> None:
        super().__init__(window)
        self._window, self._look = window, look
        self.hints, self._wants_hints = KeyHints(), False
        self._watched: QWidget | None = None
        self._ring: FocusRing | None = None
        self._surfaces: set[QWindow] = set()
        self._following = QTimer(self, interval=_FOLLOWING_MILLISECONDS)
        self._following.timeout.connect(self._show)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        look.changed.connect(self._follow_look)

    def reveal(self, with_hints: bool = True) -> None:
        """Show the ring. The line of hints stays, or each turn to the mouse would resize the picture."""
        self._wants_hints |= with_hints
        self._following.start()
        self._show()
        QTimer.singleShot(0, self, self._show)  # once the key has had its effect

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QWindow):
            if event.type() == QEvent.Type.MouseButtonPress:
                self._conceal()
        elif isinstance(event, QKeyEvent) and isinstance(watched, QWidget) and watched.hasFocus():
            if event.type() == QEvent.Type.KeyPress:
                return self._press(watched, event)
            if event.type() == QEvent.Type.ShortcutOverride and _is_export(event):
                event.ignore()
                return True
        return False

    def _press(self, widget: QWidget, event: QKeyEvent) -> bool:
        key, modifiers = event.key(), event.modifiers()
        if modifiers & _COMMAND_KEYS:
            return False
        is_typing = isinstance(widget, QLineEdit | QAbstractSpinBox | QPlainTextEdit)
        is_own = not is_typing and (key in (*ENTER, *_ARROWS, Key.Key_Space, Key.Key_N, Key.Key_P))
        if key in _TABS or is_own:
            self.reveal(with_hints=key not in ENTER)  # those who use the mouse press Enter too
        if key in _TABS and not _edits_a_cell(widget):
            return tab(widget.window(), key == Key.Key_Tab and not modifiers & Modifier.ShiftModifier)
        return key in ENTER and _enter(widget, event.isAutoRepeat())

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._watched and isValid(self._watched):
            self._watched.removeEventFilter(self)
        self._watched = new if new and self._is_ours(new) and not isinstance(new, QMenuBar) else None
        if self._watched:
            self._watched.installEventFilter(self)

    def _is_ours(self, widget: QWidget) -> bool:
        """Menus and the lists of combo boxes have keys and marks of their own."""
        window = widget.window()
        owner = window.parentWidget()
        return window is self._window or (
            isinstance(window, QDialog) and bool(owner and self._is_ours(owner))
        )

    def _show(self) -> None:
        if not self._following.isActive():
            return
        widget = self._watched if self._watched and isValid(self._watched) else None
        window = widget.window() if widget else None
        if self._ring and not (isValid(self._ring) and self._ring.window() is window):
            self._drop_ring()
        if widget and window:
            self._ring = self._ring or FocusRing(window, self._look)
            self._ring.surround(widget)
            if surface := window.windowHandle():
                surface.installEventFilter(self)
                self._surfaces = {surface, *filter(isValid, self._surfaces)}
        if window is self._window:
            self.hints.setVisible(self._wants_hints and not self._look.is_magnified)
            self.hints.describe(widget)

    def _conceal(self) -> None:
        self._following.stop()
        self._drop_ring()
        self.hints.describe(None)
        for surface in filter(isValid, self._surfaces):
            surface.removeEventFilter(self)
        self._surfaces = set()

    def _drop_ring(self) -> None:
        if self._ring and isValid(self._ring):
            self._ring.setParent(None)
            self._ring.deleteLater()
        self._ring = None

    def _follow_look(self) -> None:
        if self._look.is_magnified:  # an audience needs neither
            self._conceal()
            self.hints.hide()


def _enter(widget: QWidget, is_repeat: bool) -> bool:
    """Enter does what Space does. On a dialog's check box or list it is left to accept the dialog."""
    if isinstance(widget, QCheckBox | QComboBox) and isinstance(widget.window(), QDialog):
        return False
    if not isinstance(widget, QAbstractButton | QComboBox):
        return False
    if not is_repeat:
        (widget.showPopup if isinstance(widget, QComboBox) else widget.click)()
    return True


def _edits_a_cell(widget: QWidget) -> bool:
    return any(isinstance(each, QAbstractItemView) for each in ancestors(widget) if each is not widget)


def _is_export(event: QKeyEvent) -> bool:
    """On X11 a text field would take Ctrl+E for "end of line"."""
    return QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+E")
