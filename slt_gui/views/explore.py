"""The Explore workspace: the canvas between its bars, and beside it the three cards over their panels."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from slt_gui.views.bound_remedies import BoundRemedies
from slt_gui.views.canvas.canvas import Canvas
from slt_gui.views.cards.card_bar import CardBar
from slt_gui.views.class_bar import ClassBar
from slt_gui.views.faults import reporting_faults
from slt_gui.views.icons import icon_button
from slt_gui.views.panels.column import PanelColumn
from slt_gui.views.panels.drawer import Drawer
from slt_gui.views.point_commands import PointCommands
from slt_gui.views.services import Services
from slt_gui.views.styling import styled_by_parts
from slt_gui.views.summary import Summary
from slt_gui.views.tool_bar import ToolBar
from slt_gui.views.widgets import STRETCH, boxed, column, laid_out_once, row, tool_button
from slt_gui.views.wrapping_pair import WrappingPair

_CARDS_WIDTH = 600
_LEAST_WIDTH_BESIDE_CARDS = 480
_LEAST_WIDTH_IN_A_LESSON = 860  # for the cards to stand beside the canvas
_LEAST_HEIGHT_TO_STACK = 860  # for the cards and two panels, one under the other


class Explore(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        PointCommands(services)
        self.class_bar, self.tool_bar = ClassBar(services), ToolBar(services)
        self.canvas = Canvas(services)
        self.cards = CardBar(services)
        self.summary = Summary(services, self.cards.fit.progress)
        self.panels = PanelColumn(services, self.cards)
        self._answers = column(self.cards, self.panels, grow=self.panels)
        self._right = boxed(self._answers)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        self._left = self._canvas_card()
        self._is_in_lesson = False
        self._parts: tuple[str, ...] | None = None
        self._restore_width: Callable[[], object] = self.share_width
        self.splitter.addWidget(self._left)
        self.splitter.addWidget(self._right)
        self.share_width()
        self._across = column(spacing=4)  # in a lesson the canvas's card is too narrow for its bars
        self._across.setContentsMargins(10, 5, 10, 5)
        self._top = boxed(self._across, "card")
        self._top.hide()
        self._column = column(self._top, self.splitter, grow=self.splitter)
        self.setLayout(self._column)
        for container in (self, self.splitter, self._right):
            styled_by_parts(container)
        self.panels.split_changed.connect(self.share_width)
        services.page_turns.after_each_look(self._place_cards)
        services.editor.changed.connect(self._follow_lesson)
        services.editor.changed.connect(self._follow_task)
        self._follow_task()

    def share_width(self) -> None:
        """Give the canvas half the width, or a third where two panels stand side by side."""
        is_across = self._are_panels_across
        self.panels.setOrientation(Qt.Orientation.Horizontal if is_across else Qt.Orientation.Vertical)
        is_crowded = self._is_in_lesson and self._parts is None  # all three cards, beside a lesson's text
        usual = [3800, 6200] if is_crowded else [5100, 4900]
        self.splitter.setSizes([2900, 7100] if is_across else usual)
        self.panels.setSizes([5000, 5000])

    def saved_width(self) -> Callable[[], object]:
        """Return what puts the divider back here, or in its usual place if the columns have changed."""

        def columns() -> object:
            return self._is_in_lesson, self._parts, self._are_panels_across, self._services.look.scale

        before, split = columns(), self.splitter.saveState()
        return lambda: self.splitter.restoreState(split) if columns() == before else self.share_width()

    @property
    def _are_panels_across(self) -> bool:
        return len(self.panels.shown) > 1 and self.height() < self._services.look.px(_LEAST_HEIGHT_TO_STACK)

    @reporting_faults
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_cards()
        if self._are_panels_across != (self.panels.orientation() == Qt.Orientation.Horizontal):
            self.share_width()

    def _canvas_card(self) -> QWidget:
        services = self._services
        beside = self._beside = QSplitter(childrenCollapsible=False, handleWidth=10)
        self.canvas.setMinimumSize(160, 160)
        beside.addWidget(self.canvas)
        beside.addWidget(Drawer(services))
        beside.setStretchFactor(0, 1)
        table, clear = icon_button(services, "points", with_text=True), icon_button(services, "clear")
        presets = tool_button(services.commands.menu("Draw/Prese&ts"))
        fit_all = tool_button(services.commands["fit-all"])
        points = row(table, presets, fit_all, clear, STRETCH, spacing=1)
        services.look.hide_while_presenting(table, fit_all, clear)
        above = WrappingPair(self.class_bar, self.tool_bar)
        below = WrappingPair(boxed(points), self.class_bar.shattered_set)
        self._above, self._below, self._remedies = above, below, boxed(column(BoundRemedies(services)))
        layout = self._around_canvas = column(
            above, beside, self.summary, self._remedies, below, spacing=4, grow=beside
        )
        layout.setContentsMargins(10, 8, 10, 6)
        return boxed(layout, "card")

    def _place_cards(self) -> None:
        """In a narrow window the cards take its whole width, above both columns."""
        px = self._services.look.px
        least = _LEAST_WIDTH_IN_A_LESSON if self._is_in_lesson else _CARDS_WIDTH + _LEAST_WIDTH_BESIDE_CARDS
        is_wide = self.width() >= px(least) and not self._right.isHidden()
        self._right.setMinimumWidth(px(_CARDS_WIDTH) if is_wide and not self._is_in_lesson else 0)
        home = self._answers if is_wide else self._column
        if home.indexOf(self.cards) < 0:
            home.insertWidget(0, self.cards)

    def _follow_lesson(self) -> None:
        """Show only the parts that a lesson's step uses, and afterwards all, divided as the user had them."""
        view_state = self._services.editor.view_state
        wanted = is_in_lesson, _ = view_state.has_text_column, view_state.shown_parts
        if wanted == (self._is_in_lesson, self._parts) or (is_in_lesson and view_state.in_view != "explore"):
            return
        if not self._is_in_lesson:
            self._restore_width = self.saved_width()
        self._is_in_lesson, self._parts = wanted
        steps = self._move_lines, self._move_bars, self._show_parts, self._divide
        if is_in_lesson:  # Qt restyles all that moves, which takes as long as the rest of a step
            self._services.page_turns.before_repaint(*steps)
        else:
            for step in (*steps, self._restore_width):
                step()

    def _shows(self, part: str) -> bool:
        return self._parts is None or part in self._parts

    @property
    def _has_bars(self) -> bool:
        return self._shows("class") or self._shows("tools")

    @property
    def _are_bars_across(self) -> bool:
        return self._is_in_lesson and self._has_bars and (self._shows("panels") or not self._shows("canvas"))

    def _move_lines(self) -> None:
        is_narrow = self._is_in_lesson and self._shows("panels")
        self._beside.setOrientation(Qt.Orientation.Vertical if is_narrow else Qt.Orientation.Horizontal)
        for place, lines in enumerate((self.summary, self._remedies), 1):
            if is_narrow:
                self._column.addWidget(lines)
            else:
                self._around_canvas.insertWidget(self._around_canvas.indexOf(self._beside) + place, lines)

    def _move_bars(self) -> None:
        (self._across if self._are_bars_across else self._around_canvas).insertWidget(0, self._above)

    def _show_parts(self) -> None:
        shows = self._shows
        with laid_out_once(self):
            for widget, is_shown in (
                (self.tool_bar, shows("tools")),
                (self._above, self._has_bars),
                (self._top, self._are_bars_across),
                (self._below, shows("tools")),
                (self.summary, shows("canvas") and shows("fit")),
                (self._remedies, shows("guarantee")),
                (self._left, shows("canvas")),
                (self._right, shows("panels")),
            ):
                widget.setVisible(is_shown)
            self.cards.show_only(self._parts)

    def _divide(self) -> None:
        self._place_cards()
        self.share_width()

    def _follow_task(self) -> None:
        """Hide the parts that are about the hypothesis class, where regression or a lesson does without."""
        has_class = not self._services.editor.document.regression
        self.class_bar.setVisible(has_class and self._shows("class"))
        self.class_bar.shattered_set.setVisible(has_class and self._parts is None)
