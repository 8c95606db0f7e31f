"""The Tab key follows the layout. Left alone, Qt follows the order in which widgets were made."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def follow_layout(widget: QWidget | None) -> None:
    for earlier, later in pairwise(_stops(widget)):
        QWidget.setTabOrder(earlier, later)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    inner: list[QWidget | QLayout | None] = []
    if isinstance(part, QLayout):
        items = (part.itemAt(place) for place in range(part.count()))
        inner = [item.widget() or item.layout() for item in items if item]
    elif part is None or part.isHidden():
        return
    elif isinstance(part, QSplitter):
        inner = [part.widget(place) for place in range(part.count())]
    elif isinstance(part, QScrollArea):
        inner = [part.widget()]
    elif part.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
        yield part
    else:
        inner = [part.layout()]
    for each in inner:
        yield from _stops(each)
