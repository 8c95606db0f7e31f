"""A label for a lesson's sentences. A worker typesets the formulas in them."""

from __future__ import annotations

from PySide6.QtCore import Qt

from slt_gui.controllers.channel import Channel
from slt_gui.controllers.queries import Query
from slt_gui.figures.prose import draft_prose, has_formulas, spoken_prose, typeset_prose
from slt_gui.views.glossary.term_label import TermLabel
from slt_gui.views.services import Services


class ProseView(TermLabel):
    def __init__(self, services: Services, name: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setObjectName(name)
        self.setProperty("role", "prose")
        self._look, self._page_turns = services.look, services.page_turns
        self._channel: Channel[str] = services.scheduler.channel()
        self._ahead: Channel[str] = services.scheduler.channel()
        self.source = ""
        self._channel.changed.connect(self._show)
        self._look.changed_just_now.connect(self._ask)

    def show_prose(self, text: str) -> None:
        if text != self.source:
            self.source = text
            self.setAccessibleName(spoken_prose(text))
            self._ask()

    def prepare(self, text: str) -> None:
        """Typeset the next text in advance, so that it is in the cache when it is shown."""
        self._ahead.ask(self._query(text))

    def _query(self, text: str) -> Query[str] | None:
        style = self._look.theme.ink, self._look.prose_pixels, self.devicePixelRatioF()
        return Query(typeset_prose, text, *style) if has_formulas(text) else None

    def _ask(self) -> None:
        self._channel.ask(self._query(self.source))
        self._show()

    def _show(self) -> None:
        self.setText(self._channel.current or draft_prose(self.source))
        if self._channel.current and self.isVisible():  # all beneath it may move
            self._page_turns.before_repaint(self.rehearse)
