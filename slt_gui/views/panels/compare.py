"""The Compare panel: every class on these points, ranked by its bound."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer

from slt_gui.controllers.channel import Channel, Status
from slt_gui.controllers.queries import Query
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.report import Report, Table
from slt_gui.core.sample import Sample
from slt_gui.core.selection.comparison import (
    Complexities,
    compared_classes,
    improving_complexities,
    usual_classes,
)
from slt_gui.figures.pages import Exportable
from slt_gui.model import edits
from slt_gui.reports.baseline import baseline_rule
from slt_gui.reports.class_table import Candidate, ClassTable, shared_options
from slt_gui.reports.comparison import (
    charted_rows,
    class_sort_keys,
    classes_in_numbers,
    classes_report,
    improving_comparison_tables,
    joined_halves,
    with_complexities,
)
from slt_gui.reports.comparison_notes import FORMULA, REMARKS, comparison_notes, what_is_compared
from slt_gui.reports.recommendation import recommend
from slt_gui.views.panels.choosing import ChoosingPanel
from slt_gui.views.services import Services
from slt_gui.views.widgets import button

_BOUND_COLUMN = 5
_MILLISECONDS_BETWEEN_DISPLAYS = 120


class ComparePanel(ChoosingPanel):
    question = "Which class suits these points?"
    for_real_values = "To choose a curve for real values, use Validate, above."
    adopting = staticmethod(edits.adopt_family)

    def __init__(self, services: Services) -> None:
        super().__init__(services, flexible_column=0)
        # Two workers share the table: the even rows, and the odd ones.
        self._halves: list[Channel[ClassTable, object]] = [self.channel(self._hear) for _ in range(2)]
        self._complexities: list[Channel[Complexities]] = [self.channel(self._hear) for _ in range(2)]
        self._next_display = QTimer(self, singleShot=True, interval=_MILLISECONDS_BETWEEN_DISPLAYS)
        self._next_display.timeout.connect(self._display)
        self._extra: HypothesisClass | None = None  # the user's class, where it is not a usual one
        self._measured: tuple[Sample, tuple[HypothesisClass, ...], int] = self.document.sample, (), 0
        self._begun: object = None  # the query whose first bounds are on the screen
        self._report: Report | None = None
        self._recommended: Candidate | None = None
        self.rows.follows_mark = False  # the least bounds stay in sight
        self.chart.clicked.connect(self._adopt_bar)
        self.rows.sortByColumn(_BOUND_COLUMN, Qt.SortOrder.AscendingOrder)
        self.use = button("", self._adopt_recommended, "primary")
        views = self.testing, self.use, self.picture
        self.lay_out(self.choice, grow=self.choice, more=(self.divides, self.folds), views=views)
        self.explain(FORMULA, REMARKS)

    def ask(self) -> None:
        document = self.document
        sample, chosen = document.sample, document.hypothesis_class
        # A class that is adopted from the table leaves its rows, and so each row's δ, as they are.
        if chosen not in usual_classes(sample.points.shape[1]):
            self._extra = chosen
        elif not document.is_class_adopted:
            self._extra = None
        options = shared_options(document)
        self._measured = sample, compared_classes(sample, including=self._extra), document.seed
        for half, rows in enumerate(self._halves):
            query = Query(improving_comparison_tables, sample, self._extra, half=half, **options)
            rows.ask(query.about((sample, self._extra, options)))
        self._ask_for_complexities()

    def _ask_for_complexities(self) -> None:
        """A worker that has ended its rows measures the other's, which evens out the costly classes."""
        for half, (rows, complexities) in enumerate(zip(self._halves[::-1], self._complexities)):
            is_due = self.shows_table and rows.status is Status.CURRENT
            complexities.ask(Query(improving_complexities, *self._measured, half) if is_due else None)

    def _hear(self) -> None:
        """The first bounds and the last result show at once, and those between at intervals."""
        if not self._is_asking:
            self._ask_for_complexities()
        is_begun = self._begun == self._halves[0].query
        if not (is_begun and self.progress.status is Status.PARTIAL):
            self._display()
        elif not self._next_display.isActive():
            self._next_display.start()

    def display(self) -> None:
        document, shown = self.document, self._priced()
        self.shown, self._report, self._recommended = shown, None, None
        self._begun = self._halves[0].answered if shown and shown.rows[0].bound else None
        if shown:
            baseline = baseline_rule(document.sample)
            self._report = report = classes_report(shown, document.hypothesis_class, baseline)
            self._recommended = recommend(shown, baseline).row
            self.show_report(replace(report, notes=comparison_notes(shown, document)), class_sort_keys(shown))
            self.use.setEnabled(all(row.bound for row in shown.rows))
        else:
            self.show_report(None)
        self._offer(self._recommended.hypothesis_class if self._recommended else None)

    def figure(self) -> Exportable | None:  # type: ignore[override]
        report, chart, scope = self._report, self.chart.chart, tuple(what_is_compared(self.document))
        if report and self.shows_table:
            return replace(report, charts=(), notes=(*report.notes, *scope))
        if chart is None:
            return report
        headline, tested = self.services.answers.headline.current, []
        if headline and headline.conditions and headline.conditions.is_held_out:
            tested = [f"{self.document.hypothesis_class.describe()}.", headline.answer.in_full]
        return replace(chart, caption=" ".join([*tested, chart.caption, *scope]))

    def table(self) -> Table | None:
        if (shown := self.shown) and not self.shows_table:  # the chart has had no need of the complexities
            doing = "Filling in the table's Rademacher column…"
            complexities = self.services.wait(doing, improving_complexities, *self._measured)
            shown = with_complexities(shown, complexities)
        return classes_in_numbers(shown) if shown else None

    def _priced(self) -> ClassTable | None:
        """Return the table at the present δ, with what has been computed and may be shown."""
        even, odd = self._halves
        if even.value is None or (answered := even.answered) is None:
            return self.as_allowed(None, [])
        table = joined_halves(even.value, odd.value_if(lambda subject: subject == answered.subject))
        if even.current:
            table = with_complexities(table, *filter(None, (each.current for each in self._complexities)))
        priced = table.priced(self.document.delta, self.divides.isChecked())
        return self.as_allowed(priced, [row.hypothesis_class for row in table.rows])

    def _offer(self, best: HypothesisClass | None) -> None:
        document = self.document
        is_taken = best == document.hypothesis_class and document.is_class_adopted and not document.learner
        self.use.setVisible(best is not None and not is_taken and self.editor.view_state.offers("use"))
        self.use.setText(f"Use {best.title}" if best else "")

    def _adopt_recommended(self) -> None:
        if self.shown and self._recommended:
            self.adopt(self.shown.rows.index(self._recommended))

    def _adopt_bar(self, _: float, position: float) -> None:
        if self.shown:
            charted = charted_rows(self.shown, self.document.hypothesis_class, self._recommended)
            if 0 <= round(position) < len(charted):
                self.adopt(self.shown.rows.index(charted[round(position)]))
