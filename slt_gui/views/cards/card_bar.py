"""The cards side by side. They are the tabs of a tab bar, to the keyboard and to a screen reader."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QCursor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from slt_gui.figures.drawing import round_pen
from slt_gui.views.cards.answers import FitCard, GuaranteeCard, ShatteringCard
from slt_gui.views.services import Services
from slt_gui.views.tabs import Tabs
from slt_gui.views.widgets import row

_SHARES = 27, 29, 44  # the guarantee has its conditions to state
_MILLISECONDS_BETWEEN_LOOKS = 250


class CardBar(Tabs):
    def __init__(self, services: Services) -> None:
        super().__init__("cards", "Answers", "cards")
        self._look, self._row = services.look, row(spacing=6)
        self.fit, self.shattering = FitCard(services), ShatteringCard(services)
        self.guarantee = GuaranteeCard(services)
        self._cards = self.fit, self.shattering, self.guarantee
        for place, (card, share) in enumerate(zip(self._cards, _SHARES)):
            self._row.addWidget(card, share)
            card.changed.connect(partial(self._name_tab, place))
        self._chosen = ""
        self._offered: Collection[str] = ()
        self._only: Collection[str] | None = None
        self._pointer_watch = QTimer(self, interval=_MILLISECONDS_BETWEEN_LOOKS)
        self._pointer_watch.timeout.connect(self._look_for_pointer)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_only(self, parts: Collection[str] | None) -> None:
        """Show the cards among a lesson step's parts, which then open no panels; with None, all."""
        self._only = parts
        with QSignalBlocker(self):
            for place, card in enumerate(self._cards):
                card.setVisible(parts is None or card.title.lower() in parts)
                self.setTabVisible(place, not card.isHidden())
        self.setVisible(not all(card.isHidden() for card in self._cards))
        self.setCursor(Qt.CursorShape.PointingHandCursor if parts is None else Qt.CursorShape.ArrowCursor)
        self.choose(self._chosen, self._offered)

    def choose(self, title: str, offered: Collection[str]) -> None:
        """A card with no panel on offer still gives its answer, but cannot be chosen."""
        self._chosen, self._offered, opens_panels = title, offered, self._only is None
        self.show_choice({card.title: card.title for card in self._cards}, title)
        with QSignalBlocker(self):
            for place, card in enumerate(self._cards):
                self.setTabEnabled(place, opens_panels and card.title in offered)
                card.set_chosen(card.title == title or not opens_panels, opens_panels)
        self.update()

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._row.sizeHint()

    def tabSizeHint(self, place: int) -> QSize:
        shown = sum(share for share, card in zip(_SHARES, self._cards) if not card.isHidden())
        return QSize(self.width() * _SHARES[place] // max(shown, _SHARES[place]), self.height())

    def minimumTabSizeHint(self, place: int) -> QSize:
        return self.tabSizeHint(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._look.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, card in enumerate(self._cards):
                if card.isHidden() or not event.region().intersects(card.geometry()):
                    continue
                is_chosen = place == self.currentIndex() and self.isTabEnabled(place)
                chosen_pen = round_pen(theme.accent, 2)
                if is_hovered := card.underMouse() and self.isTabEnabled(place):
                    self._pointer_watch.start()
                other_pen = round_pen(theme.accent if is_hovered else theme.border, 1)
                painter.setPen(chosen_pen if is_chosen else other_pen)
                painter.setBrush(
                    QColor(theme.paper if is_chosen or is_hovered or self._only else theme.window)
                )
                inset = 1 if is_chosen else 0.5
                painter.drawRoundedRect(QRectF(card.geometry()).adjusted(inset, inset, -inset, -inset), 8, 8)

    def _look_for_pointer(self) -> None:
        """If a dialog closes with the pointer over a card, Qt never tells that card when it leaves."""
        pointed_at = [card for card in self._cards if card.underMouse()]
        if not pointed_at:
            self._pointer_watch.stop()
        for card in pointed_at:
            if not card.rect().contains(card.mapFromGlobal(QCursor.pos())):
                card.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
                self.update()

    def _name_tab(self, place: int) -> None:
        self.setAccessibleTabName(place, self._cards[place].text())
