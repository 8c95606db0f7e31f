"""The list of classes: in groups, each with a thumbnail, its definition and its VC dimension."""

from __future__ import annotations

from functools import cache

from PySide6.QtCore import QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.classes.combinators.either_sign import with_either_sign
from slt_gui.core.classes.combinators.pair import Pair
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.parameters import Integer
from slt_gui.core.picture import Picture
from slt_gui.core.sentences import capitalised
from slt_gui.figures.drawing import paint_drawing, round_pen, translucent
from slt_gui.views.look import Look
from slt_gui.views.widgets import Index, having

_ROW, _HEADING, _WIDTH = 42, 24, 520
_LIST_WIDTH = 620
_NETWORKS = "two-unit-networks"  # wedges of either sign, which are looked for under this name


_example = cache(CLASSES.create)


class ClassPicker(QComboBox):
    def __init__(self, look: Look, narrowest: int = _WIDTH) -> None:
        """A long name may be cut to `narrowest`, where the row has no more room."""
        super().__init__()
        having(self, objectName="class-picker", accessibleName="Hypothesis class", maxVisibleItems=13)
        self._look, self._narrowest = look, narrowest
        self.hides_answers = False
        self.examples = [_example(name) for name in CLASSES]
        self.problems = [f"{capitalised(problem)}." for problem in CLASSES.problems]
        for name, example in zip(CLASSES, self.examples):
            self.addItem(example.title, name)
        wedges = self.findData("wedges")
        self._networks = with_either_sign(self.examples[wedges], True)
        self.examples.insert(wedges + 1, self._networks)
        self.insertItem(wedges + 1, "Two-unit networks", _NETWORKS)
        self.titles = [self.itemText(row) for row in range(self.count())]
        self.setItemDelegate(_Entries(self, look))

    @property
    def example(self) -> HypothesisClass:
        """The chosen entry, with its default settings."""
        return self.examples[self.currentIndex()]

    def is_networks(self, chosen: HypothesisClass) -> bool:
        return chosen == self._networks

    def show_class(self, chosen: HypothesisClass) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self.findData(_NETWORKS if self.is_networks(chosen) else chosen.name))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        """As wide as the chosen class's name, which leaves the rest of the row to the tools."""
        width = self.fontMetrics().horizontalAdvance(self.currentText()) + self._look.px(40)
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        wanted = self.sizeHint()
        return QSize(min(wanted.width(), self._look.px(self._narrowest)), wanted.height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self._look.px(_LIST_WIDTH))
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        super().showPopup()


class _Entries(QStyledItemDelegate):
    """A group's heading is painted above its first class, so that every item is a class."""

    def __init__(self, picker: ClassPicker, look: Look) -> None:
        super().__init__(picker)
        self._picker, self._examples, self._look = picker, picker.examples, look
        self._pictures: dict[int, Picture] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._look.px(_ROW + _HEADING * self._opens_group(index.row())))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        example, theme, px = self._examples[index.row()], self._look.theme, self._look.px
        rect = QRect(option.rect)

        def write(
            area: QRect, text: str, size: int, colour: str, bold: bool = False, right: bool = False
        ) -> None:
            font = QFont(option.font)
            font.setPixelSize(px(size))
            font.setBold(bold)
            painter.setFont(font)
            painter.setPen(colour)
            side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, shown)

        painter.save()
        painter.fillRect(rect, theme.paper)
        if self._opens_group(index.row()):
            write(
                QRect(rect.x() + px(8), rect.y(), px(300), px(_HEADING + 4)),
                example.group.upper(),
                10,
                theme.muted,
                True,
            )
            rect.setTop(rect.top() + px(_HEADING))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, translucent(theme.accent, 0.14))
        thumbnail = QRectF(rect.x() + px(8), rect.y() + px(4), px(_ROW - 8), px(_ROW - 8))
        painter.fillRect(thumbnail, theme.paper)
        paint_drawing(
            painter, thumbnail, example.home, theme, picture=self._picture(index.row()), marker_size=px(7)
        )
        painter.setPen(round_pen(theme.border, 1))
        painter.drawRect(thumbnail)
        upper = rect.adjusted(px(_ROW + 10), px(3), -px(10), -rect.height() // 2)
        write(upper, self._picker.titles[index.row()], 13, theme.ink, bold=True)
        whole_numbers = (each.name for each in example.parameters if isinstance(each.kind, Integer))
        level = example.level_parameter or next(whole_numbers, None)
        setting = f" at {level} = {getattr(example, level)}" if level else ""
        dimension = "depends on the two" if isinstance(example, Pair) else f"{example.vc_dimension}{setting}"
        if not self._picker.hides_answers:
            write(upper, f"VC dimension {dimension}", 11, theme.muted, right=True)
        write(upper.translated(0, upper.height()), example.definition, 11, theme.muted)
        painter.restore()

    def _opens_group(self, row: int) -> bool:
        return row == 0 or self._examples[row].group != self._examples[row - 1].group

    def _picture(self, row: int) -> Picture:
        if row not in self._pictures:
            example = self._examples[row]
            member, box = example.illustration(), example.home.padded(0.1)
            self._pictures[row] = Picture(
                member.picture(box).region if member else (), guides=example.guides(box)
            )
        return self._pictures[row]
