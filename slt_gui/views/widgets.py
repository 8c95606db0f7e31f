"""The small pieces that every view is laid out from. `role` picks a rule in resources/style.qss."""

from __future__ import annotations

import html
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from slt_gui.views.faults import reporting_faults
from slt_gui.views.glossary.term_label import TermLabel

if TYPE_CHECKING:
    _ButtonBase = QAbstractButton
else:
    _ButtonBase = object  # a class can have only one base from Qt

STRETCH = None
Part = QWidget | QLayout | None
Index = QModelIndex | QPersistentModelIndex  # what Qt hands to the methods of a model or a delegate

Widget = TypeVar("Widget", bound=QWidget)


def having(widget: Widget, **properties: object) -> Widget:
    """Set Qt properties. Constructors take them too, but their type stubs list none that is inherited."""
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> TermLabel:
    """Return a label that shows its text as it is, never as markup, with the glossary's terms underlined."""
    result = TermLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


def users_label() -> TermLabel:
    """Return a label for a note or a file's name, in which no word is taken for a term."""
    result = label(wrap=True)
    result.marks_terms = False
    return result


class ElidedLabel(TermLabel):
    """One line of text that ends in "…" where it has no room, so a new text never moves the layout."""

    def __init__(self, role: str = "", name: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)  # see `resizeEvent`

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(as_tip(self.text()))
        return super().event(event)

    @reporting_faults
    def resizeEvent(self, event: QResizeEvent) -> None:
        """A status beside it comes and goes at every edit, which seldom calls for painting the text again."""
        old = event.oldSize()
        stays_put = old.height() == self.height() and self.alignment() & Qt.AlignmentFlag.AlignLeft
        if not stays_put or self._elided(old.width()) != self._elided(self.width()):
            self.update()

    def _elided(self, width: int) -> str:
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, width)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self._elided(self.width())
        self.marks_terms = text == self.text()
        if self.paint_marked():
            return
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class LeadingLabel(ElidedLabel):
    """A line that takes the room for its text first, and no more."""

    def __init__(self, role: str = "", name: str = "") -> None:
        super().__init__(role, name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self.fontMetrics().horizontalAdvance(self.text()) + 2, 0)

    def minimumSizeHint(self) -> QSize:
        return super().sizeHint()


def as_tip(text: str) -> str:
    """Return plain text as a tooltip, which would otherwise read it as markup and never wrap it."""
    return f"<qt>{html.escape(text)}</qt>".replace("\n", "<br>") if text else ""


def set_tone(widget: QWidget, tone: str) -> None:
    """Colour a label "good", "bad", "stale" or ""."""
    if (widget.property("tone") or "") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class _NeedingBothClicks(_ButtonBase):
    """A button that slides under the pointer between the two clicks of a double click was not meant."""

    _pressed_at = -math.inf

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.timestamp()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.timestamp() - self._pressed_at <= QApplication.doubleClickInterval():
            super().mouseDoubleClickEvent(event)


class _Button(_NeedingBothClicks, QPushButton):
    pass


def button(text: str, run: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    result = having(_Button(text), toolTip=as_tip(tip), autoDefault=False)
    result.setProperty("role", role)
    result.clicked.connect(lambda: run())
    return result


class _ToolButton(_NeedingBothClicks, QToolButton):
    def forget_pointer(self) -> None:
        """The pointer leaves for a menu without the button being told, so it would stay lit."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        self.update()


def tool_button(
    source: str | QAction | QMenu, role: str = "flat", run: Callable[[], object] | None = None
) -> QToolButton:
    """Return a light button: for a text and what it runs, for an action, or for a menu."""
    result = having(_ToolButton(), focusPolicy=Qt.FocusPolicy.TabFocus)
    result.setProperty("role", role)
    result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if isinstance(source, QAction):
        result.setDefaultAction(source)
    elif isinstance(source, QMenu):
        result.setText(source.title().replace("&", "") + " ▾")
        result.setMenu(source)
        result.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        source.aboutToHide.connect(result.forget_pointer)
    else:
        result.setText(source)
    if run:
        result.clicked.connect(lambda: run())
    return result


def add_context_menu(widget: QWidget, entries: Mapping[str, Callable[[], object]]) -> None:
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    for text, run in entries.items():
        widget.addAction(text).triggered.connect(lambda _=False, run=run: run())


class Disclosure(QWidget):
    """Content that opens under a line of text."""

    toggled = Signal(bool)

    def __init__(
        self, title: str, content: QWidget, is_open: bool = False, beside: Sequence[Part] = ()
    ) -> None:
        super().__init__()
        self._title, self._content = title, content
        self._toggle = tool_button(title, "link", lambda: self.set_open(content.isHidden()))
        self.setLayout(column(row(self._toggle, STRETCH, *beside), content, spacing=2))
        self.set_open(is_open)

    def set_offered(self, is_offered: bool) -> None:
        """What stands beside its name stays in sight."""
        self._toggle.setVisible(is_offered)
        if not (is_offered or self._content.isHidden()):
            self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        self._content.setVisible(is_open)
        self._toggle.setText(f"{'▾' if is_open else '▸'} {self._title}")
        self.toggled.emit(is_open)


def row(*parts: Part, spacing: int = 6, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    """Lay parts side by side. STRETCH is empty space; `grow` is the part that takes spare room."""
    layout = QHBoxLayout()
    _fill(layout, parts, spacing, margin, grow)
    return layout


def column(*parts: Part, spacing: int = 6, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, spacing, margin, grow)
    return layout


def boxed(layout: QLayout, role: str = "") -> QFrame:
    """Make a layout one widget: bare, a "card" or a "banner"."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = having(QScrollArea(), widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


@contextmanager
def laid_out_once(widget: QWidget) -> Iterator[None]:
    """Qt lays out a widget and all above it each time that a part of it is shown. Put that off to the end."""
    layouts, above = list[QLayout](), cast("QWidget | None", widget)
    while above is not None and (layout := above.layout()) is not None and layout.isEnabled():
        layout.setEnabled(False)
        layouts.append(layout)
        above = above.parentWidget()
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int, grow: Part) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
