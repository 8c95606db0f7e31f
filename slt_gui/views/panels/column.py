"""The panels of the chosen card, under their tabs: one in sight, or two when the column is split."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLayout, QSplitter, QWidget

from slt_gui.controllers.channel import Status
from slt_gui.model.view_state import ViewState
from slt_gui.views.cards.card_bar import CardBar
from slt_gui.views.commands import Command
from slt_gui.views.offered import offer_controls
from slt_gui.views.pages import Pages
from slt_gui.views.panels.catalogue import DRAWER, PANELS, Entry, build_panel
from slt_gui.views.panels.panel import Panel
from slt_gui.views.services import Services
from slt_gui.views.styling import styled_by_parts
from slt_gui.views.tabs import Tabs
from slt_gui.views.widgets import STRETCH, boxed, column, having, row


def _card_round(slot: QLayout) -> QWidget:
    """The card's face lies behind the panels, and is not their parent, so that each is styled alone."""
    layers = QGridLayout()
    layers.setContentsMargins(0, 0, 0, 0)
    layers.addWidget(boxed(column(), "card"), 0, 0)
    layers.addLayout(slot, 0, 0)
    return styled_by_parts(boxed(layers))


class PanelColumn(QSplitter):
    split_changed = Signal()

    def __init__(self, services: Services, cards: CardBar) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self._editor, self._cards = services.editor, cards
        self._arranged: object = None
        self._work: object = None
        self._recent = list(ViewState().panels)  # the latest first: a card or a tab opens where it was left
        self.shown: list[Panel] = []
        self._tabs, self._views = Tabs("panel-tabs", "Panels", "line"), Tabs("panel-views", "Views", "pill")
        self._second_choice = having(QComboBox(), accessibleName="Second panel", maxVisibleItems=20)
        self._second_choice.currentIndexChanged.connect(self._choose_second)
        cards.chosen.connect(lambda card: self._choose_recent(lambda entry: entry.card == card))
        self._tabs.chosen.connect(lambda tab: self._choose_recent(lambda entry: entry.tab == tab))
        self._views.chosen.connect(self._choose_first)
        tab_row = row(self._tabs, STRETCH, self._views, cards.shattering.progress, cards.guarantee.progress)
        # The summary shows the progress of the fit, so the bound's own is needed only for its Retry.
        headline, retry = services.answers.headline, cards.guarantee.progress
        retry.hide()
        headline.changed.connect(lambda: retry.setVisible(headline.status is Status.FAILED))
        self._slots = column(tab_row), column(row(self._second_choice, STRETCH))
        for slot in self._slots:
            slot.setContentsMargins(13, 5, 13, 9)
            self.addWidget(_card_round(slot))
        styled_by_parts(self)
        self.pages = Pages(services, partial(build_panel, services=services), self._slots[0])
        services.commands.add(
            "View",
            Command("next-panel", "&Next Panel", lambda: self._step(1), "Ctrl+Tab", self._is_free),
            Command(
                "previous-panel", "Pre&vious Panel", lambda: self._step(-1), "Ctrl+Shift+Tab", self._is_free
            ),
            Command(
                "split",
                "Two &Panels",
                self._toggle_split,
                "Ctrl+2",
                self._is_free,
                checked=lambda: len(self.shown) > 1,
            ),
        )
        for follow in (self._arrange, self._follow_work):
            self._editor.changed.connect(follow)
            follow()

    @property
    def _offered(self) -> list[str]:
        return [name for name in PANELS if name not in (DRAWER, *self._editor.document.hidden)]

    @property
    def _by_recency(self) -> list[str]:
        offered, cards = self._offered, [PANELS[name].card for name in self._recent[:1]]
        neighbours = [name for name in offered if PANELS[name].card in cards]
        return [name for name in (*self._recent, *neighbours, *offered) if name in offered]

    @property
    def _names(self) -> list[str]:
        offered = self._offered
        return [name for name in self._editor.view_state.panels if name in offered][:2] or self._by_recency[
            :1
        ]

    def _is_free(self) -> bool:
        """Whether the user chooses the panels, and not a lesson's step."""
        return self._editor.view_state.shown_parts is None

    def _follow_work(self) -> None:
        """Open new real-valued data on its fit, unless the panel in sight has an answer for it."""
        editor = self._editor
        is_new, self._work = editor.version.work is not self._work, editor.version.work
        if not (is_new and editor.document.regression) or editor.view_state.is_in_lesson:
            return
        if "learners" in self._offered and self.shown[0].needs_labels:
            self._choose_first("learners")

    def _arrange(self) -> None:
        view_state = self._editor.view_state
        arranged = (
            view_state.panels,
            self._editor.document.hidden,
            self._is_free(),
            view_state.offered_controls,
        )
        if arranged == self._arranged:
            return
        self._arranged, offered, names = arranged, self._offered, self._names
        if self._is_free():  # a lesson's panels were not the user's choice
            self._recent = list(dict.fromkeys((*names[:1], *self._recent)))
        self._show_tabs(names[0] if names else "")
        with QSignalBlocker(self._second_choice):
            self._second_choice.clear()
            for name in offered:
                self._second_choice.addItem(PANELS[name].title, name)
            self._second_choice.setCurrentIndex(offered.index(names[-1]) if names else -1)
        previous, self.shown = self.shown, [self.pages[name] for name in names]
        for panel in previous:
            if panel not in self.shown:
                panel.hide()
        for slot, panel in zip(self._slots, self.shown):
            if slot.indexOf(panel) < 0:
                slot.addWidget(panel, 1)
            offer_controls(panel, view_state.offered_controls)
            panel.show()
        self._second_choice.setVisible(self._is_free())
        self.widget(1).setVisible(len(names) > 1)  # type: ignore[union-attr]
        if len(names) != len(previous):
            self.split_changed.emit()

    def _show_tabs(self, first: str) -> None:
        offered = {name: PANELS[name] for name in self._offered}
        card, tab = PANELS[first][:2] if first else ("", "")
        views = {name: entry.view for name, entry in offered.items() if entry.tab == tab}
        self._cards.choose(card, {entry.card for entry in offered.values()})
        self._tabs.show_choice({each.tab: each.tab for each in offered.values() if each.card == card}, tab)
        self._views.show_choice(views, first)
        self._tabs.setVisible(self._is_free())
        self._views.setVisible(len(views) > 1 and self._is_free())
        self._cards.shattering.progress.setVisible(
            self._is_free() and card in (self._cards.shattering.title, "")
        )

    def _show(self, *names: str) -> None:
        drawer = (DRAWER,) * (DRAWER in self._editor.view_state.panels)
        self._editor.set_view_state(panels=names + drawer)

    def _choose_recent(self, is_wanted: Callable[[Entry], bool]) -> None:
        wanted = [name for name in self._by_recency if is_wanted(PANELS[name])]
        if not self._editor.document.hypothesis_class.level_parameter:  # SRM would have nothing to show
            wanted = [name for name in wanted if name != "srm"] or wanted
        if self._editor.document.regression:  # of the first one's tab, prefer a view that has an answer
            views = (name for name in wanted if PANELS[name].tab == PANELS[wanted[0]].tab)
            wanted = [name for name in views if not self.pages[name].needs_labels] or wanted
        self._choose_first(wanted[0])

    def _choose_first(self, name: str) -> None:
        first, *others = self._names
        self._show(name, *(first if other == name else other for other in others))

    def _choose_second(self) -> None:
        first, second = self._names
        chosen = self._second_choice.currentData()
        self._show(second if chosen == first else first, chosen)

    def _step(self, change: int) -> None:
        if offered := self._offered:
            self._choose_first(offered[(offered.index(self._names[0]) + change) % len(offered)])

    def _toggle_split(self) -> None:
        names = self._names
        others = [name for name in self._by_recency if name not in names] if len(names) == 1 else []
        self._show(*names[:1], *others[:1])
