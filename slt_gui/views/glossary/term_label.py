"""A label that underlines the glossary's terms, and colours those that a chart in sight shows.

The marks are only painted. The label's text has none, so a screen reader and the clipboard get it as it is.
"""

from __future__ import annotations

from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)
from PySide6.QtWidgets import QLabel

from slt_gui.reports.glossary import Term
from slt_gui.reports.mentions import Mention, mentions, worth_linking
from slt_gui.views.glossary.vocabulary import Vocabulary
from slt_gui.views.look import readable

_LAYOUTS_KEPT = 3


class TermLabel(QLabel):
    marks_terms = colours_terms = True
    defines: Term | None = None  # an entry does not link to itself
    _pressed = ""  # the term under the last press
    _laid_out: tuple[tuple[object, QTextDocument], ...] = ()  # Most labels go between a few texts.

    def mentions(self) -> tuple[Mention, ...]:
        vocabulary = Vocabulary.of(self) if self.marks_terms else None
        if vocabulary is None:
            return ()
        vocabulary.labels.add(self)
        is_rich = self.textFormat() == Qt.TextFormat.RichText
        return mentions(_without_markup(self.text()) if is_rich else self.text(), vocabulary.users_words)

    def term_at(self, position: QPoint) -> str:
        """Return the name of the term that is underlined there, or ""."""
        document = self._document()
        return (
            document.documentLayout().anchorAt(QPointF(position) - self._origin(document)) if document else ""
        )

    def shown_font(self) -> QFont:
        return self.font()

    def rehearse(self) -> None:
        if document := self._document():
            document.size()  # which lays it out

    def paint_marked(self) -> bool:
        """Paint the text with its marks. Return False, and paint nothing, if it has none."""
        document = None if self.hasSelectedText() else self._document()
        if document is None:
            return False
        self.setMouseTracking(True)
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette(self.palette())
        palette.setColor(QPalette.ColorRole.Text, palette.color(self.foregroundRole()))
        context.palette = palette
        with QPainter(self) as painter:
            painter.translate(self._origin(document))
            document.documentLayout().draw(painter, context)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.paint_marked():
            super().paintEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self.term_at(event.position().toPoint()):
            self.setCursor(Qt.CursorShape.WhatsThisCursor)
        else:
            self.unsetCursor()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._pressed = self.term_at(event.position().toPoint()) if is_left else ""
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        position, vocabulary = event.position().toPoint(), Vocabulary.of(self)
        if (
            vocabulary
            and self._pressed
            and self._pressed == self.term_at(position)
            and not self.hasSelectedText()
        ):
            vocabulary.asked.emit(self._pressed, self.mapToGlobal(position))

    def _origin(self, document: QTextDocument) -> QPointF:
        room, alignment = self.contentsRect(), self.alignment()
        share = (
            0.5
            if alignment & Qt.AlignmentFlag.AlignVCenter
            else bool(alignment & Qt.AlignmentFlag.AlignBottom)
        )
        rounding = -QFontMetricsF(document.defaultFont()).height() % 1  # a document rounds its last line up
        spare = max(room.height() - document.size().height() + rounding, 0)
        return QPointF(room.x() + max(self.indent(), 0), room.y() + share * spare)

    def _document(self) -> QTextDocument | None:
        """Return the text laid out with its marks, if it has any. It is kept until something changes."""
        found = self.mentions()
        if not found or (vocabulary := Vocabulary.of(self)) is None:
            return None
        charted = vocabulary.charted if self.colours_terms and not self.property("tone") else frozenset()
        theme, width = vocabulary.look.theme, self.contentsRect().width() - max(self.indent(), 0)
        key = self.text(), found, charted, theme, self.font(), self.size(), width
        for earlier, document in self._laid_out:
            if earlier == key:
                return document
        document = self._unmarked_document()
        text = document.toPlainText()
        links = worth_linking([each for each in found if each.term is not self.defines], len(text))
        for mention in found:
            mark = QTextCharFormat()
            if mention in links:
                mark.setAnchor(True)
                mark.setAnchorHref(mention.term.name)
                mark.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
                mark.setUnderlineColor(QColor(theme.muted))
            if mention.term.concept and mention.term.concept in charted:
                mark.setForeground(QColor(readable(theme.colour(mention.term.concept), theme)))
            cursor = QTextCursor(document)
            cursor.setPosition(_qt_length(text[: mention.start]))
            cursor.setPosition(_qt_length(text[: mention.end]), QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(mark)
        document.setTextWidth(width)
        self._laid_out = (key, document), *self._laid_out[: _LAYOUTS_KEPT - 1]
        return document

    def _unmarked_document(self) -> QTextDocument:
        document = QTextDocument(undoRedoEnabled=False, documentMargin=0, defaultFont=self.shown_font())
        option = QTextOption(self.alignment() & Qt.AlignmentFlag.AlignHorizontal_Mask)
        option.setWrapMode(QTextOption.WrapMode.WordWrap if self.wordWrap() else QTextOption.WrapMode.NoWrap)
        document.setDefaultTextOption(option)
        if self.textFormat() == Qt.TextFormat.RichText:
            document.setHtml(self.text())
        else:
            document.setPlainText(self.text())
        return document


@lru_cache(maxsize=32)
def _without_markup(rich_text: str) -> str:
    document = QTextDocument()
    document.setHtml(rich_text)
    return document.toPlainText()


def _qt_length(text: str) -> int:
    """Qt counts a character such as 𝔼 as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
