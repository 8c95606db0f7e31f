"""The map of the course: its parts, each chapter with its question, and how much of it is done."""

from __future__ import annotations

from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QPushButton, QSizePolicy

from slt_gui.files.course import Chapter, lesson_name, read_chapters
from slt_gui.files.progress import read_progress
from slt_gui.model.lessons.progress import Outcome, Progress
from slt_gui.views.course.step_strip import StepStrip, in_words
from slt_gui.views.faults import reporting_faults
from slt_gui.views.look import Look
from slt_gui.views.services import Services
from slt_gui.views.styling import styled_by_parts
from slt_gui.views.widgets import STRETCH, boxed, button, column, having, label, row, scrolling, set_tone

_COLUMNS = 5
_WIDEST, _PART_WIDTH, _ROOMY_HEIGHT = 1560, 128, 800
_INVITATION = "When can a rule that fits the past be trusted on the future? Guess, try it, and see why."


class ChapterTile(QPushButton):
    def __init__(self, look: Look, chapter: Chapter, number: int) -> None:
        super().__init__()
        having(self, objectName=f"chapter-{chapter.path.stem}", cursor=Qt.CursorShape.PointingHandCursor)
        self.chapter, self.name, self.keys = chapter, lesson_name(chapter.path), chapter.keys
        self.title = f"{number}. {chapter.title}" if number else chapter.title
        title, question = label(self.title, "strong", wrap=True), label(chapter.question, "muted", wrap=True)
        self.strip, self._tick = StepStrip(look), label("✓", "strong")
        set_tone(self._tick, "good")
        title.marks_terms = question.marks_terms = False
        for part in (title, question, self.strip, self._tick):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._column = column(
            title, question, STRETCH, row(self.strip, self._tick, grow=self.strip), spacing=2
        )
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(f"{self.title}. {chapter.question}")

    @property
    def is_finished(self) -> bool:
        return all(self.strip.outcomes)

    def show_progress(self, progress: Progress) -> None:
        outcomes = progress[self.name].of(self.keys)
        self.strip.show_steps(outcomes)
        self._tick.setVisible(all(each is Outcome.DONE for each in outcomes))
        having(self, accessibleDescription=in_words(outcomes), toolTip=in_words(outcomes))

    def set_padding(self, padding: int) -> None:
        self._column.setContentsMargins(padding, padding, padding, padding - 4)

    def sizeHint(self) -> QSize:
        return self._column.sizeHint()


class CourseMap(QFrame):
    chosen = Signal(Path)

    def __init__(self, services: Services) -> None:
        super().__init__()
        having(self, objectName="course-map", accessibleName="The course")
        self._look, self._styling, self._page_turns = services.look, services.styling, services.page_turns
        self.tiles: list[ChapterTile] = []
        self._summary = having(label(wrap=True), objectName="course-summary")
        self._summary.marks_terms = False
        self._go_on = button("", lambda: self.chosen.emit(self._due.chapter.path), "primary")
        having(self._go_on, objectName="course-continue")
        words = column(label("The course", "heading"), self._summary, spacing=2)
        heading = row(words, self._go_on, spacing=24, grow=words)
        heading.setContentsMargins(0, 0, 19, 0)
        self._parts, self._arrow_keys = column(), QButtonGroup(self, exclusive=False)
        self._grids: list[QGridLayout] = []
        self._unseen: list[QFrame] = []  # the parts, which take a turn each to show for the first time
        parts = groupby(read_chapters(), lambda chapter: chapter.part)
        self.preparations = (partial(self._lay_out_part, part, list(chapters)) for part, chapters in parts)
        page = boxed(column(self._parts, STRETCH))
        self._scroller = having(scrolling(page), objectName="course-chapters")
        for container in (self, self._scroller, self._scroller.viewport(), page):
            styled_by_parts(container)
        self._scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._column = column(heading, self._scroller, spacing=14, grow=self._scroller)
        self.setLayout(self._column)

    def _lay_out_part(self, part: str, chapters: list[Chapter]) -> None:
        """The tiles are made once the part has its style sheet, so that each is styled once."""
        self._grids.append(grid := QGridLayout())
        grid.setContentsMargins(0, 0, 8, 0)
        grid.setSpacing(8)
        self._parts.addWidget(frame := boxed(grid))
        frame.hide()
        self._unseen.append(frame)
        self._styling.style(frame)
        heading = having(label(part, "strong", wrap=True), alignment=Qt.AlignmentFlag.AlignTop)
        heading.marks_terms = False
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # all are as wide
        heading.setContentsMargins(0, 9, 6, 0)
        grid.addWidget(heading, 0, 0)
        for place in range(_COLUMNS):
            grid.setColumnStretch(1 + place, 1)
        for place, chapter in enumerate(chapters):
            self.tiles.append(tile := ChapterTile(self._look, chapter, len(self.tiles)))
            grid.addWidget(tile, place // _COLUMNS, 1 + place % _COLUMNS)
            tile.clicked.connect(partial(self.chosen.emit, chapter.path))
            self._arrow_keys.addButton(tile)
        frame.ensurePolished()
        grid.sizeHint()  # The labels keep their measures, which would hold up the first showing.

    @reporting_faults
    def resizeEvent(self, event: QResizeEvent) -> None:
        for lay_out in self.preparations:  # those that preloading has not reached
            lay_out()
        px = self._look.px
        side = max((self.width() - px(_WIDEST)) // 2, 16)
        self._column.setContentsMargins(side, 8, side - 16, 0)
        is_roomy = self.height() > px(_ROOMY_HEIGHT)
        self._parts.setSpacing(gap := 16 if is_roomy else 8)
        for grid in self._grids:
            grid.setVerticalSpacing(gap)
            grid.setColumnMinimumWidth(0, px(_PART_WIDTH))
        for tile in self.tiles:
            tile.set_padding(px(16 if is_roomy else 9))

    @reporting_faults
    def showEvent(self, event: QShowEvent) -> None:
        progress = read_progress()
        for tile in self.tiles:
            tile.show_progress(progress)
        places = {tile.name: place for place, tile in enumerate(self.tiles)}
        begun = [places[name] for name in progress.lessons if name in places]
        last = begun[-1] if begun else 0
        unfinished = [tile for tile in (*self.tiles[last:], *self.tiles[:last]) if not tile.is_finished]
        self._due = (unfinished or self.tiles)[0]
        for tile in self.tiles:
            set_tone(tile, "chosen" if unfinished and tile is self._due else "")
        verb = "Continue" if begun else "Start"
        self._go_on.setText(f"{verb}: {self._due.title}".replace("&", "&&"))
        self._go_on.setVisible(bool(unfinished))
        self._summary.setText(self._progress_in_words(len(unfinished)) if begun else _INVITATION)
        while self._unseen:
            self._page_turns.before_repaint(self._unseen.pop(0).show)
        if not event.spontaneous():
            self._page_turns.now_or_in_turn(self._go_to_due)

    def _go_to_due(self) -> None:
        if self.isVisible():
            (self._due if self._go_on.isHidden() else self._go_on).setFocus()
            QTimer.singleShot(0, self, lambda: self._scroller.ensureWidgetVisible(self._due))  # once laid out

    def _progress_in_words(self, unfinished: int) -> str:
        shown = sum(tile.strip.outcomes.count(Outcome.SHOWN) for tile in self.tiles)
        finished = f"You have been through {len(self.tiles) - unfinished} of {len(self.tiles)} chapters."
        return (
            finished
            + " A hollow dash is a step that was shown to you, and is still yours to solve." * bool(shown)
        )
