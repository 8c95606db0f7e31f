"""Pages that are built when first wanted, or earlier and a step at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

from slt_gui.views.services import Services

Page = TypeVar("Page", bound=QWidget)


class Pages(Generic[Page]):
    """A page is built, placed out of sight in a layout, and styled. Each step takes about a frame."""

    def __init__(
        self,
        services: Services,
        build: Callable[[str], Page],
        layout: QBoxLayout,
        when_placed: Callable[[str], object] | None = None,
    ) -> None:
        self._services, self._build, self._layout = services, cache(build), layout
        self._when_placed = when_placed
        self.placed: dict[str, Page] = {}

    def __getitem__(self, name: str) -> Page:
        if name not in self.placed:
            self._services.styling.style(self._place(name))
        return self.placed[name]

    def preparations(self, name: str) -> Iterator[Callable[[], object]]:
        yield partial(self._build, name)
        yield partial(self._place, name)
        yield partial(self._services.styling.style, self._place(name))
        yield self._place(name).ensurePolished

    def _place(self, name: str) -> Page:
        if name not in self.placed:
            with self._services.editor.one_change():  # or a change that it makes would build it again
                page = self.placed[name] = self._build(name)
                page.hide()
                self._services.styling.put_off(page)
                self._layout.addWidget(page, 1)
            if self._when_placed:
                self._when_placed(name)
        return self.placed[name]
