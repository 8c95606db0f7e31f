"""Finds what a person could not read: elided or clipped text, and parts that are out of view."""

from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSplitterHandle,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QTableView,
    QWidget,
)

from slt_gui.figures.lettering import Lettering
from slt_gui.views.cards.fitted_label import FittedLabel
from slt_gui.views.chart_view import ChartView
from slt_gui.views.course.map import ChapterTile
from slt_gui.views.kept_image import KeptImage
from slt_gui.views.proofs.picture import ProofPicture
from slt_gui.views.widgets import ElidedLabel

SMALL = QSize(1276, 636)  # inside the frame of a 1280 × 672 screen
_LONG_PAGES = ("lesson-steps", "course-chapters", "proofs-by-part")  # made to be scrolled down


def settle(app):
    """An answer changes a layout, and that its parent's, at one turn of the event loop each."""
    app.wait()
    for _ in range(5):
        QApplication.processEvents()
    app.wait()


def faults_at(app, size):
    settle(app)
    found = cut_off(app.window) + ["the window has grown"] * (app.window.size() != size)
    found += ["the layout never comes to rest"] * _is_restless()
    app.window.resize(size)
    return found


class _LayoutRequests(QObject):
    has_seen_one = False

    def eventFilter(self, watched, event):
        self.has_seen_one |= event.type() == QEvent.Type.LayoutRequest
        return False


def _is_restless():
    """A widget that asks for another layout at each layout keeps a core busy for ever."""
    requests = _LayoutRequests()
    QApplication.instance().installEventFilter(requests)
    for _ in range(30):
        requests.has_seen_one = False
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if not requests.has_seen_one:
            break
    QApplication.instance().removeEventFilter(requests)
    return requests.has_seen_one


def cut_off(window):
    """Return a line for each fault in what the window shows."""
    shown = list(_shown(window))
    for widget in shown:
        if isinstance(widget, ChartView | ProofPicture):
            widget.findChild(KeptImage).renew()
    with _recording_elisions() as elided:
        window.grab()
    faults = [f"elided: {text!r}" for text in elided]
    faults += ["a part has an earlier look"] * (len({each.styleSheet() for each in shown} - {""}) > 1)
    for widget in shown:
        if fault := _out_of_view(widget) or _clipped(widget):
            faults.append(f"{fault}: {_name(widget)}")
    return list(dict.fromkeys(faults))


def _shown(parent):
    for child in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if not (child.isHidden() or child.isWindow() or isinstance(child, QSplitterHandle)):
            yield child
            yield from _shown(child)


@contextmanager
def _recording_elisions():
    """Charts and delegates elide as they paint."""
    elided = []

    def recording(elide):
        def record(metrics, text, *arguments):
            shown = elide(metrics, text, *arguments)
            if shown != text:
                elided.append(text)
            return shown

        return record

    def paint(lettering, *arguments, **options):  # its eliding is cached, and so would not be seen
        elided.extend(line for line in lettering.lines if line.endswith("…"))
        paint_lettering(lettering, *arguments, **options)

    paint_lettering = Lettering.paint
    with (
        patch.object(QFontMetrics, "elidedText", recording(QFontMetrics.elidedText)),
        patch.object(Lettering, "paint", paint),
    ):
        yield elided


def _out_of_view(widget):
    parent = widget.parentWidget()
    if isinstance(widget, ChartView):
        seen = widget.rect()
        while parent is not None:
            seen &= QRect(widget.mapFrom(parent, QPoint()), parent.size())
            parent = parent.parentWidget()
        return "a chart is partly out of view" if seen != widget.rect() else ""
    if isinstance(parent.parentWidget(), QScrollArea) and parent.parentWidget().widget() is widget:
        if parent.parentWidget().objectName() in _LONG_PAGES:
            return "a page is too wide" if widget.width() > parent.width() else ""
        return "a page needs scrolling" if widget.size().boundedTo(parent.size()) != widget.size() else ""
    is_whole = widget.size().isEmpty() or parent.rect().contains(widget.geometry())
    return "" if is_whole else "partly out of view"


def _clipped(widget):
    width, height = widget.width(), widget.height()
    if isinstance(widget, FittedLabel):
        fits = widget.fits(widget.fitted_font())
    elif isinstance(widget, ElidedLabel):
        fits = widget.fontMetrics().horizontalAdvance(widget.text()) <= width
    elif isinstance(widget, QLabel) and widget.wordWrap():
        fits = not widget.text() or widget.heightForWidth(width) <= height
    elif isinstance(widget, QLabel | QAbstractButton):
        needed = widget.sizeHint()
        fits = not widget.text() or (needed.width() <= width and widget.fontMetrics().height() <= height)
    elif isinstance(widget, QComboBox):
        fits = widget.fontMetrics().boundingRect(widget.currentText()).width() <= _text_room(widget)
    elif isinstance(widget, QLineEdit):
        fits = widget.fontMetrics().horizontalAdvance(widget.text()) <= width - 4
    elif isinstance(widget, QTabBar):
        fits = widget.tabRect(widget.count() - 1).right() <= width
    elif isinstance(widget, QTableView) and widget.objectName() != "gallery":
        columns = range(widget.model().columnCount())
        fits = all(widget.sizeHintForColumn(each) <= widget.columnWidth(each) + 1 for each in columns)
    elif widget.findChild(ChapterTile, options=Qt.FindChildOption.FindDirectChildrenOnly):
        fits = widget.layout().minimumHeightForWidth(width) <= height  # a row of the map wraps its text
    else:
        fits = widget.layout() is None or widget.layout().minimumSize().height() <= height
    return "" if fits else "clipped"


def _text_room(combo):
    option = QStyleOptionComboBox()
    combo.initStyleOption(option)
    field = QStyle.SubControl.SC_ComboBoxEditField
    return combo.style().subControlRect(QStyle.ComplexControl.CC_ComboBox, option, field, combo).width()


def _name(widget):
    text = widget.currentText() if isinstance(widget, QComboBox) else getattr(widget, "text", str)()
    owner = widget
    while not owner.objectName() and owner.parentWidget():
        owner = owner.parentWidget()
    return f"{type(widget).__name__} {text[:60]!r} in {owner.objectName() or 'the window'}"
