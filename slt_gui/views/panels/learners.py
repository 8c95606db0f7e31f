"""The Learners panel: the ERM's fit, another learner in its place, or least squares on real values."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from slt_gui.controllers.channel import Channel, Status
from slt_gui.controllers.queries import Query
from slt_gui.core.catalogue import MemberOf
from slt_gui.core.certainty import wrong
from slt_gui.core.learners.base import Learner
from slt_gui.core.learners.catalogue import LEARNERS
from slt_gui.core.parameters import Configurable, Text
from slt_gui.core.report import Chart, Table
from slt_gui.core.tasks import REGRESSION
from slt_gui.model import edits
from slt_gui.reports.learner_charts import level_chart, residual_chart, with_own_level
from slt_gui.reports.learning import Learned
from slt_gui.reports.scores import Score, mistakes_chart, score_chart, scores_in_numbers
from slt_gui.reports.solutions import Solution
from slt_gui.views.forms import MemberField
from slt_gui.views.offered import offered
from slt_gui.views.panels.controls import Switch
from slt_gui.views.panels.explained import ExplainedPanel
from slt_gui.views.panels.fit_risk import FitRisk
from slt_gui.views.panels.playback import Playback, RoundButtons
from slt_gui.views.panels.settings import Setting
from slt_gui.views.services import Services
from slt_gui.views.task_styles import TASK_STYLES
from slt_gui.views.widgets import STRETCH, ElidedLabel, boxed, having, label, row

_COLUMNS = ("", "training", "test", "true risk")
_FORMULA = r"r(h) = \frac{1}{n} \sum_{i=1}^{n} \ell(h(x_i), y_i)"
_REMARKS = (
    "Each error is a mean loss ℓ: 1 for a wrong label, or the squared residual for real values.",
    "A test error needs a test set, and a true risk a distribution. A value with ± is an "
    "estimate, with its standard error.",
    "A class's bound holds for every member, however it was found. A model that can fit any labeling of "
    "distinct points has no finite VC dimension, and so no such bound.",
    "Source: Shalev-Shwartz and Ben-David, Understanding Machine Learning, ch. 9, 14, 19 and 20.",
)


def _sliders_in_sight(chosen: Configurable) -> int:
    """The thing to move in a descent is its step."""
    return 0 if isinstance(chosen, Learner) and chosen.is_iterative else 2


class LearnersPanel(ExplainedPanel):
    question = "How good is this fit?"
    needs_labels = False
    gives_answers = False  # its controls stay usable while the answers are hidden
    more = "other settings, its rule and bound"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._learning = services.learning
        # The learner's true risk, and the ERM's.
        self._risks = FitRisk(self.channel()), FitRisk(self.channel())
        self._levels: Channel[Chart] = self.channel()
        self.depend_on(self._learning.channel)
        self.depend_on(services.answers.solution)
        titles = {task.name: style.title for task, style in TASK_STYLES.items()}
        self.task = Switch("What to predict", titles, self._set_task)
        self.source = MemberField(
            MemberOf(LEARNERS, Learner),
            nothing="The best-fit rule in the class",
            leading=_sliders_in_sight,
            learns_from=lambda: self.document.training_sample,
        )
        self.source.edited.connect(self._choose)
        self.source.refused.connect(services.notify)
        self.playback, self.rounds = Playback(services), RoundButtons(services)
        self._cells = [[ElidedLabel(), label(), label(), label()] for _ in self._risks]
        grid = QGridLayout()
        grid.setContentsMargins(0, 4, 0, 4)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(0, 1)
        for place, cells in enumerate([[label(name, "muted") for name in _COLUMNS], *self._cells]):
            for side, cell in enumerate(cells):
                grid.addWidget(
                    having(cell, alignment=Qt.AlignmentFlag.AlignRight) if side else cell, place, side
                )
        self.scores = boxed(grid)
        self.rule, self.guarantee = label(wrap=True), label(wrap=True)
        self._views = Switch("Chart", {"": ""}, self._display)
        self._wanted_view = ""  # a learner's charts are known only once it has answered
        self.settings.add(chart=Setting(Text(40), lambda: self._wanted_view, self._want_view))
        self._views_row = row(self._views, STRETCH, self.rounds)
        picker = offered("learner", label("Model"), self.source.picker, grow=self.source.picker)
        task = boxed(row(label("Predict"), self.task))
        services.look.hide_while_presenting(task)
        self.lay_out(
            row(picker, offered("predict", task), grow=picker),
            self._views_row,
            self.chart,
            self.playback,
            self.source.form,
            more=(self.source, self.scores, self.rule, self.guarantee),
        )

    def follow_view_state(self) -> None:
        if not self.editor.is_mid_step:
            self.services.page_turns.now_or_in_turn(self._show_controls)

    def _show_controls(self) -> None:
        task, chosen = self.document.task, self._learning.learner
        self.task.buttons[task.name].setChecked(True)
        # Drawn points can be drawn again, so labelled ones may take their place. A file's must stay.
        self.task.setEnabled(not self.document.lacks_labels or self.document.distribution is not None)
        suited = [name for name in LEARNERS if task in LEARNERS.type_of(name).tasks]
        self.source.offer(suited, with_nothing=task.default_learner is None)
        if chosen != self.source.value:
            self.source.show_value(chosen)
        self.source.picker.setItemText(self.source.picker.findData("erm"), "ERM in another class")
        self.rounds.follow_editor()
        self.playback.setVisible(bool(chosen and chosen.is_iterative) and not self.editor.hides_answers)

    def ask(self) -> None:
        learned, solution = self._learning.learned, self.services.answers.solution.value
        self._risks[0].ask(self.document.distribution, learned.predictor if learned else None)
        self._risks[1].ask(self.document.distribution, solution.hypothesis if solution and learned else None)
        document, chosen = self.document, self._learning.learner
        self._levels.ask(
            Query(
                level_chart,
                chosen.at_level(chosen.charted_levels[0]),
                document.sample,
                document.distribution,
                document.seed,
            )
            if learned and chosen and chosen.charted_levels
            else None
        )

    @property
    def theorem(self) -> str:  # type: ignore[override]
        learned = self._learning.learned
        return learned.workings.theorem if learned and learned.workings else ""

    def display(self) -> None:
        learned, scores = self._learning.learned, self._scores()
        rows = [each.cells(self.document.task) for each in scores]
        workings = learned.workings if learned else None
        self._offer_views(list(workings.charts) if workings else [])
        self.answer.setText(self._sentence(learned))
        self.guarantee.setText(learned.guarantee if learned else "")
        self.rule.setText(learned.outcome if learned else "")
        self.scores.setVisible(bool(rows))
        for place, cells in enumerate(self._cells):
            for cell, text in zip(cells, rows[place] if place < len(rows) else ("",) * len(cells)):
                cell.setText(text)
                cell.setVisible(bool(text))
        chart = self._chart(learned) if learned else self._mistakes_chart()
        chart = chart or score_chart(scores, self.document.task)
        self.draw(chart)
        formula, remarks = (
            (workings.formula, workings.remarks) if workings and workings.formula else (_FORMULA, _REMARKS)
        )
        self.note.setText(workings.note or (chart.setting if chart else "") if workings else "")
        self.note.setVisible(bool(self.note.text()))
        self.explain(formula, (chart.caption, *remarks) if chart and chart.caption else remarks)

    def table(self) -> Table | None:
        if (learned := self._learning.learned) and learned.workings and learned.workings.table:
            return learned.workings.table
        return scores_in_numbers(scores) if (scores := self._scores()) else None

    def _offer_views(self, names: list[str]) -> None:
        if names and names != list(self._views.buttons):
            previous, self._views = (
                self._views,
                Switch("Chart", {name: name for name in names}, lambda: self._want_view(self._views.value)),
            )
            self._views.setObjectName("chart-switch")
            self._views_row.replaceWidget(previous, self._views)
            previous.hide()
            previous.deleteLater()
        if names:
            self._views.show_value(self._wanted_view if self._wanted_view in names else names[0])
        self._views.setVisible(len(names) > 1 and not self._named_view)

    def _want_view(self, name: str) -> None:
        self._wanted_view = name
        self.refresh()

    @property
    def _named_view(self) -> str:
        """The chart that a lesson names among its controls, which is then the only one."""
        offered = [each.lower() for each in self.editor.view_state.offered_controls or ()]
        return next((name for name in self._views.buttons if name.lower() in offered), "")

    def _scores(self) -> list[Score]:
        learned, solved = self._learning.learned, self.services.answers.solution
        if learned is None:
            return []
        own_risk, erm_risk = (risk.value for risk in self._risks)
        scores = [Score(learned.learner.describe(), learned.training, learned.test, own_risk)]
        is_compared = self.editor.view_state.is_about_class and solved.status is not Status.REFUSED
        if solved.value and is_compared:
            scores.append(Score.of_erm(solved.value, erm_risk))
        return scores

    def _sentence(self, learned: Learned | None) -> str:
        channel = self._learning.channel
        if self.editor.hides_answers:
            return "The fit is hidden, so that you can guess first."
        if self._learning.learner is None:
            return self._erm_sentence()
        if channel.status is Status.REFUSED:
            return f"It cannot learn from these points: {channel.problem}."
        if learned is None:
            return ""
        return learned.workings.sentence if learned.workings else f"{learned.sentence}."

    @property
    def _solution(self) -> Solution | None:
        """The ERM's fit, while it is alone on the canvas and is about these points."""
        channel = self.services.answers.solution
        if self._learning.learner or self.editor.hides_answers or channel.status is Status.REFUSED:
            return None
        return channel.value if channel.value and 0 < channel.value.n == len(self.document.sample) else None

    def _erm_sentence(self) -> str:
        name = "Picking the rule with the fewest mistakes is called empirical risk minimisation (ERM)."
        if (solution := self._solution) is None:
            return name
        claim = "No other gets fewer wrong" if solution.exact else "It is the best found so far"
        member = solution.hypothesis_class.member
        return f"The {member} on the canvas gets {wrong(solution.errors, solution.n)}. {claim}. {name}"

    def _mistakes_chart(self) -> Chart | None:
        solution = self._solution
        return mistakes_chart(self.document.sample, solution.mistakes) if solution else None

    def _chart(self, learned: Learned) -> Chart | None:
        if learned.workings and learned.workings.charts:
            return learned.workings.charts[self._named_view or self._views.value]
        if learned.position:
            return learned.position.chart
        if self._levels.query and self._levels.value and (chosen := self._learning.learner):
            return with_own_level(self._levels.value, chosen)
        return self._residual_chart(learned)

    def _residual_chart(self, learned: Learned) -> Chart | None:
        sample = self.document.training_sample
        if not sample.is_regression or learned.n != len(sample) or not learned.n:
            return None
        return residual_chart(sample, learned.predictions, learned.name)

    def _set_task(self) -> None:
        if self.task.value == REGRESSION.name:
            self.editor.apply(edits.set_task, REGRESSION)
        else:
            self.editor.apply(edits.return_to_labels, reframe=self.document.lacks_labels)

    def _choose(self, chosen: Learner | None) -> None:
        self.playback.pause()
        self.editor.apply(edits.choose_learner, chosen)
