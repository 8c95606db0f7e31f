"""The Labelings panel: every labeling of the points, with its hypothesis or its obstruction."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QPainter

from slt_gui.controllers.channel import Channel
from slt_gui.controllers.queries import Query
from slt_gui.controllers.subjects import ClassOnPoints
from slt_gui.core.capacity.gallery import (
    MOST_POINTS_IN_FULL,
    PAGE,
    Cell,
    Cells,
    GalleryIndex,
    gallery_index,
    improving_cells,
)
from slt_gui.core.capacity.margin_gallery import MarginIndex, margin_index
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.picture import Box
from slt_gui.core.sample import Sample
from slt_gui.figures.drawing import round_pen
from slt_gui.figures.gallery import Thumbnail, gallery_sheet, paint_thumbnail
from slt_gui.figures.pages import Figure
from slt_gui.model import edits
from slt_gui.model.document import Document
from slt_gui.model.view_state import Preview
from slt_gui.reports.figure_titles import labelings_title
from slt_gui.reports.margin_labelings import margin_report
from slt_gui.views.canvas.plot import is_about_origin, natural_view
from slt_gui.views.kept_image import FADED_OPACITY
from slt_gui.views.panels.cell_grid import CellGrid
from slt_gui.views.panels.margin_control import MarginControl
from slt_gui.views.panels.panel import Panel, Placeholder
from slt_gui.views.panels.thumbnail_images import ThumbnailImages
from slt_gui.views.proofs.why_link import WhyLink
from slt_gui.views.services import Services

_MOST_POINTS = 5000
_MOST_EXPORTED = 256
_SIDE = 96


def _why_not_shattered(document: Document) -> str:
    """Return the proof that the class shatters no set of this many points, if that is so."""
    chosen = document.hypothesis_class
    if document.regression or len(document.sample) <= chosen.vc_dimension.upper:
        return ""
    from slt_gui.core.proofs.radon import Radon  # no proof is needed at launch

    return Radon.name if Radon().suits(chosen) else "sauer"


class GalleryPanel(Panel):
    question = "Which labelings can the class give?"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._index_channel: Channel[GalleryIndex, ClassOnPoints] = self.channel()
        self._cells_channel: Channel[Cells] = self.channel()
        self._wanted = PAGE
        self._index: GalleryIndex | None = None
        self._points = self.document.unlabelled  # those that the index is about
        self._hypothesis_class = self.document.hypothesis_class
        self._box = Box(0, 1, 0, 1)
        self._cells: dict[bytes, Cell] = {}
        self._marked: int | None = None
        self._is_faded = False
        self._labels: np.ndarray | None = None
        self.grid = CellGrid(self._paint_cell, self._describe)
        self._images = ThumbnailImages(self.grid)
        self.grid.setObjectName("gallery")
        self.grid.setAccessibleName("Labelings")
        self.grid.hovered.connect(self._preview)
        self.grid.chosen.connect(self._adopt)
        self.grid.visible_changed.connect(self._ask_for_cells)
        self.room = MarginControl(services)
        self.body.addWidget(self.room.slider)
        self.body.addWidget(self.grid, 1)
        self.heading.addWidget(self.room.switch)
        self.why = WhyLink("Why not all?")
        self.why.asked.connect(services.show_proof)
        self.heading.addWidget(self.why)
        self.progress.tone_changed.connect(self._follow_tone)
        services.look.changed.connect(self._size_cells)

    def placeholder(self) -> Placeholder | None:
        if not len(self.document.sample):
            return Placeholder("There are no points to label. Add some.")
        if len(self.document.sample) > _MOST_POINTS:
            why = f"Above {_MOST_POINTS:,} points, thumbnails of labelings would all look alike."
            return Placeholder(why, "See the bounds", lambda: self.services.show_panel("bounds"))
        return None

    def follows_a_drag(self) -> bool:
        """With many points, one move is too small to see in a thumbnail, and repainting slows the drag."""
        return len(self.document.sample) <= MOST_POINTS_IN_FULL

    def ask(self) -> None:
        document = self.document
        if (len(document.sample), document.hypothesis_class) != (len(self._points), self._hypothesis_class):
            self._wanted = PAGE
        asked = ClassOnPoints.of(document)
        query: Query[GalleryIndex, None] = Query(gallery_index, *asked, self._wanted)
        if margin := self.room.margin:
            query = Query(margin_index, *asked, margin)
        self._index_channel.ask(query.about(asked))

    def display(self) -> None:
        index, answered = self._index_channel.value, self._index_channel.answered
        cells = self._cells_channel.current
        if is_new := index is not self._index:
            self._take_index(index, answered)
        elif cells and any(self._cells.get(key) is not cell for key, cell in cells.cells.items()):
            self._cells = cells.cells if cells.progress == 1 else self._cells | cells.cells
            self.grid.viewport().update()
        if is_new or self._cells_channel.query is None:
            self._ask_for_cells()

    def follow_view_state(self) -> None:
        self.why.point_at("" if self.editor.hides_answers else _why_not_shattered(self.document))
        self.room.follow_editor()
        labels = self.document.sample.labels
        if self._index is not None and labels is not self._labels:
            before, self._labels, self._marked = self._marked, labels, self._index.position_of(labels)
            if before != self._marked:
                self.grid.repaint_cells(before, self._marked)

    def figure(self) -> Figure | None:
        if self._index is None:
            return None
        positions = range(min(len(self._index), _MOST_EXPORTED))
        keys = tuple(map(self._key, positions))
        arguments = self._hypothesis_class, self._points, keys, self._box.padded(0.05)
        title = labelings_title(self._hypothesis_class, self._index, len(positions))
        thumbnails = [self._thumbnail(position, {}) for position in positions]
        if not isinstance(self._index, MarginIndex):  # another index may arrive during the wait
            cells = self.services.wait("Drawing the labelings…", improving_cells, *arguments).cells
            thumbnails = [replace(each, cell=cells.get(key)) for each, key in zip(thumbnails, keys)]
        return gallery_sheet(title, thumbnails)

    def _take_index(
        self, index: GalleryIndex | None, answered: Query[GalleryIndex, ClassOnPoints] | None
    ) -> None:
        self._index, self._labels = index, None
        if index is not None and answered is not None:
            hypothesis_class, points = answered.subject.hypothesis_class, answered.subject.points
            if (len(points), hypothesis_class) != (len(self._points), self._hypothesis_class):
                self._cells = {}
                with QSignalBlocker(self.grid):  # it still has the cells of the last index
                    self.grid.scrollToTop()
            self._hypothesis_class, self._points = hypothesis_class, points
            self._box = box_around(points, hypothesis_class, natural_view(self.document)[1])
        self.answer.setText("" if index is None else _sentence(index))
        self._size_cells()
        self.follow_view_state()

    def _size_cells(self) -> None:
        self.grid.show_cells(0 if self._index is None else len(self._index), self.services.look.px(_SIDE))

    def _follow_tone(self) -> None:
        if self._is_faded != bool(self.progress.tone):
            self._is_faded = not self._is_faded
            self.grid.viewport().update()

    def _ask_for_cells(self) -> None:
        if self._index is None or self._index_channel.query is None:
            return
        if isinstance(self._index, MarginIndex):  # it draws its own cells
            self._cells_channel.ask(None)
            return
        visible = self.grid.visible_cells
        keys = tuple(map(self._key, visible))
        self._cells_channel.ask(
            Query(improving_cells, self._hypothesis_class, self._points, keys, self._box.padded(0.05))
        )
        if (
            self._index.has_more
            and visible.stop == len(self._index)
            and self._index_channel.current is not None
        ):
            self._wanted *= 2
            self.ask()

    def _labeling(self, position: int) -> np.ndarray:
        assert self._index is not None
        return self._index.labeling(position)

    def _key(self, position: int) -> bytes:
        return self._labeling(position).astype(np.int8).tobytes()

    def _thumbnail(self, position: int, cells: dict[bytes, Cell]) -> Thumbnail:
        assert self._index is not None
        sample = self._points.with_rows(self._points.points, self._labeling(position))
        index, key = self._index, self._key(position)
        cell = (
            index.cell(position, self._box.padded(0.05)) if isinstance(index, MarginIndex) else cells.get(key)
        )
        return Thumbnail(sample, self._box, index.status(position), cell)

    def _describe(self, position: int) -> str:
        thumbnail = self._thumbnail(position, {})
        signs = " ".join("+" if label > 0 else "−" for label in thumbnail.sample.labels[:40])
        return f"{signs}: {thumbnail.status}"

    def _paint_cell(self, painter: QPainter, rect: QRectF, position: int) -> None:
        theme = self.services.look.theme
        painter.save()
        painter.setOpacity(FADED_OPACITY if self._is_faded else 1)

        def draw(painter: QPainter, cell: QRectF) -> None:
            thumbnail = self._thumbnail(position, self._cells)
            paint_thumbnail(painter, cell.adjusted(4.5, 4.5, -4.5, -4.5), theme, thumbnail)

        key = self._index, self._cells.get(self._key(position)), theme
        self._images.paint(painter, rect.toRect(), position, key, draw, len(self._points))
        if position == self._marked:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(round_pen(theme.accent, 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(rect.adjusted(2, 2, -2, -2), 5, 5)
        painter.restore()

    def _fits_document(self, position: int) -> bool:
        index = self._index
        return index is not None and 0 <= position < len(index) and index.n == len(self.document.sample)

    def _preview(self, position: int) -> None:
        if self._fits_document(position) and position != self._marked:
            self.editor.set_view_state(
                preview=Preview(self._labeling(position), "A preview. Click to use these labels.")
            )
        elif self.editor.view_state.preview is not None:
            self.editor.set_view_state(preview=None)

    def _adopt(self, position: int) -> None:
        if self._fits_document(position):
            labeling, is_own = self._labeling(position), not self.editor.view_state.is_in_lesson
            if is_own and not np.array_equal(labeling, self.document.sample.labels):
                self.services.notify("Your points now have these labels. Undo brings your own back.")
            self.editor.apply(edits.adopt_labeling, labeling)
            self.editor.set_view_state(explains=True)


def _sentence(index: GalleryIndex) -> str:
    if isinstance(index, MarginIndex):
        return margin_report(index.found, index.margin).answer
    has_impossible = len(index) > 0 and index.status(0) == "impossible"
    if not index.complete:
        listed = "all that it gives" if index.exact or index.has_more else "those found in time"
        listed += ", as you scroll." if index.has_more else "."
        return f"A few impossible ones, then {listed}" if has_impossible else listed.capitalize()
    if not index.exact:
        return "Those with a “?” were not found, yet may be possible."
    if has_impossible:
        return "The impossible ones come first. Click one to use its labels and see why."
    return "Every one. Click one to give your points its labels."


def box_around(sample: Sample, hypothesis_class: HypothesisClass, equal_units: bool) -> Box:
    """Return what a thumbnail shows. Its units are equal if the canvas's are, and its corners are free."""
    points = sample.points[:, :2]
    log_x = hypothesis_class.home.log_x and bool((points[:, 0] > 0).all())
    if is_about_origin(hypothesis_class):
        points = np.vstack([points, [0, 0]])
    box = Box.around(points, log_x)
    if equal_units and not log_x:
        side = max(box.width, box.height) / 2
        x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
        box = Box(x - side, x + side, y - side, y + side)
    return box.padded(0.28 if len(points) <= 20 else 0.22)
