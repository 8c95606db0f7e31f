"""A report's charts, notes and tables, as a page that scrolls."""

from __future__ import annotations

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QScrollArea

from slt_gui.core.report import Report
from slt_gui.views.chart_view import ChartView
from slt_gui.views.look import Look
from slt_gui.views.table_view import TableView
from slt_gui.views.widgets import boxed, column, having, label

_LEAST_CHART_WIDTH, _LEAST_CHART_HEIGHT = 400, 270
_MILLISECONDS_BETWEEN_CHARTS = 20


class ChartGrid(QScrollArea):
    """Takes up a new report one chart at a time, so that no repaint holds the window for long."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        having(self, widgetResizable=True, accessibleName="Charts")
        self._look = look
        self.views: list[ChartView] = []
        self._report: Report | None = None
        self._is_faded = False
        self._arranged = 0, 0
        self._turn = self._left = 0
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.setWidget(boxed(self._grid))
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS_BETWEEN_CHARTS)
        self._timer.timeout.connect(self._show_next)
        look.changed.connect(self._arrange)

    @property
    def is_behind(self) -> bool:
        return self._timer.isActive()

    def show_report(self, report: Report | None, is_faded: bool) -> None:
        if report is None or self._report is None or report.title != self._report.title:
            self._turn = 0
            for view in self.views:
                view.show_chart(None)
        elif report is self._report and is_faded == self._is_faded:
            return
        self._report, self._is_faded = report, is_faded
        self._left = len(report.charts) if report else 0
        self._arrange()
        if not self.is_behind:
            self._timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _show_next(self) -> None:
        if self._report and self._left:
            place = self._turn % len(self._report.charts)
            self.views[place].show_chart(self._report.charts[place], self._is_faded)
            self.views[place].repaint()
            self._turn, self._left = place + 1, self._left - 1
            self._timer.start()

    def _arrange(self) -> None:
        count = len(self._report.charts) if self._report else 0
        columns = 2 if count > 1 and self.width() >= 2 * self._look.px(_LEAST_CHART_WIDTH) else 1
        if (count, columns) == self._arranged:
            return
        self._arranged = count, columns
        self.views += [
            ChartView(self._look, least_height=_LEAST_CHART_HEIGHT) for _ in range(len(self.views), count)
        ]
        for place, view in enumerate(self.views):
            self._grid.removeWidget(view)
            if place < count:
                line, side = divmod(place, columns)
                self._grid.addWidget(view, line, side, 1, columns - side if place == count - 1 else 1)
            view.setVisible(place < count)


class Tables(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        having(self, widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus)
        self.views: list[TableView] = []
        self._titles: list[QLabel] = []
        self._column = column()
        self.setWidget(boxed(self._column))

    def show_report(self, report: Report | None, is_faded: bool) -> None:
        tables = report.tables if report else ()
        while len(self.views) < len(tables):
            self._titles.append(label(role="strong", wrap=True))
            self.views.append(having(TableView(), minimumHeight=160))
            self._column.addWidget(self._titles[-1])
            self._column.addWidget(self.views[-1], 1)
        for place, (title, view) in enumerate(zip(self._titles, self.views)):
            title.setVisible(place < len(tables))
            view.setVisible(place < len(tables))
            if place < len(tables):
                title.setText(tables[place].title)
                view.show_table(tables[place])
                view.set_faded(is_faded)
