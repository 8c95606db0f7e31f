"""The Bounds panel: what the true risk of the model in view is promised to be, at any n and δ."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtGui import QHideEvent, QResizeEvent

from slt_gui.controllers.channel import Channel
from slt_gui.controllers.queries import Query
from slt_gui.controllers.subjects import ClassOnPoints
from slt_gui.core.bounds import BOUNDS, TEXTBOOK
from slt_gui.core.capacity.rademacher import Rademacher, improving_rademacher
from slt_gui.core.certainty import Estimate
from slt_gui.core.distributions.annealed import annealed_entropy
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.parameters import Span
from slt_gui.core.report import Rule, Table
from slt_gui.reports.baseline import baseline_rule
from slt_gui.reports.bounds.focus import Focus, Showing, bound_in_focus
from slt_gui.reports.bounds.of_learner import learners_bars, learners_claim, learners_numbers
from slt_gui.reports.bounds.overview import bounds_in_numbers, how_leader_is_chosen
from slt_gui.reports.rademacher import DRAWS, LIVE_EFFORT
from slt_gui.reports.true_risk import why_not_promised
from slt_gui.views.faults import reporting_faults
from slt_gui.views.offered import offered
from slt_gui.views.panels.bound_choice import BoundPicker, OverlayMenu
from slt_gui.views.panels.controls import (
    DeltaSlider,
    SupposedRate,
    SupposedSize,
    Switch,
    check_box,
    lined_up,
    ticking,
)
from slt_gui.views.panels.explained import ExplainedPanel
from slt_gui.views.panels.fit_risk import FitRisk
from slt_gui.views.services import Services
from slt_gui.views.widgets import boxed, label, row, tool_button

_PICTURES = {"bars": "Bars", "n": "How many points?", "all": "All bounds", "d": "Richer class"}
_HEIGHT_FOR_ALL = 460
_LEAST_POINTS_FOR_A_BASELINE, _NEAR_A_COIN = 30, 0.4
_SIZES = Span(1, 10**6, log=True)


class BoundsPanel(ExplainedPanel):
    question = "How large can the true risk be?"
    for_real_values = (
        "For real values, the Guarantee card gives an estimate: the root of the mean squared error on a test "
        "set, ± one standard error. The true value is usually within two of those."
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._focus: Channel[Focus] = self.channel()
        self._complexity: Channel[Rademacher, ClassOnPoints] = self.channel()
        self._entropy: Channel[Estimate | None, tuple[HypothesisClass, int]] = self.channel()
        risk: Channel[Estimate] = self.channel()
        self._risk = FitRisk(risk)
        for measurement in (self._complexity, self._entropy, risk):
            measurement.changed.connect(self._ask_for_focus)
        self.depend_on(services.answers.solution)
        self.depend_on(services.answers.verdict)
        self._model = services.model
        self._model.changed.connect(self.refresh)
        self.depend_on(services.learning.channel)
        self.depend_on(services.svm_fitting.channel)
        self.to_class = tool_button("Show the bounds of the class", "link", self._model.return_to_class)
        self.picker = BoundPicker(BOUNDS, self.refresh, first="The headline bound")
        self.size_slider, self.delta = SupposedSize(services, _SIZES, self.refresh), DeltaSlider(services)
        self.rate_slider = SupposedRate(services, self.refresh)
        self.size_slider.back.clicked.connect(self.rate_slider.go_back)
        self.picture = Switch("Picture", _PICTURES, self.refresh)
        self.overlay = OverlayMenu(self.refresh, TEXTBOOK, "hoeffding")
        self.best_of = check_box("Take the least", how_leader_is_chosen(best_of=True), self.refresh)
        self.settings.add(chart=self.picture.setting, bound=self.picker.setting, overlay=self.overlay.setting)
        self.settings.add(
            least=ticking(self.best_of), n=self.size_slider.setting, share_wrong=self.rate_slider.setting
        )
        self.chart.clicked.connect(self._pick_bar)
        self._sliders = boxed(lined_up(self.size_slider, self.rate_slider, self.delta))
        self.heading.addWidget(self.size_slider.back)
        self.heading.addWidget(self.rate_slider.back)
        self._views = boxed(row(offered("chart", self.picture)))
        self._choices = boxed(
            row(label("Show"), self.picker, self.overlay, self.best_of, spacing=10, grow=self.picker)
        )
        self.lay_out(self.chart, self._sliders, views=(self._views, self.to_class), more=(self._choices,))
        self.disclosure.toggled.connect(self._fit_sliders)

    def ask(self) -> None:
        is_of_class = self._model.kind == "erm"
        for part in (self._views, self._choices, self.size_slider):
            part.setVisible(is_of_class)
        self.to_class.setVisible(not is_of_class)
        self._fit_sliders()
        if is_of_class:
            self._ask_of_class()
            return
        self.size_slider.follow(0)
        for channel in (self._complexity, self._entropy, self._focus):
            channel.ask(None)
        learned = self._model.learned
        self._risk.ask(self.document.distribution, learned.predictor if learned else None)

    def _ask_of_class(self) -> None:
        document, solution = self.document, self.services.answers.solution.value
        chosen, distribution = document.hypothesis_class, document.distribution
        self.picker.setItemText(0, "The least bound" if self.best_of.isChecked() else "The headline bound")
        self.overlay.setVisible(self.picture.value == "n")
        subject = ClassOnPoints.of(document)
        self._complexity.ask(
            Query(improving_rademacher, *subject, DRAWS, document.seed, LIVE_EFFORT).about(subject)
        )
        n = len(document.sample)
        if distribution is not None and n and distribution.coordinates >= chosen.coordinates and solution:
            query = Query(annealed_entropy, distribution, chosen, 2 * n, seed=document.seed)
            self._entropy.ask(query.about((chosen, n)))
            self._risk.ask(distribution, solution.hypothesis)
        else:
            self._entropy.ask(None)
            self._risk.ask(None, None)
        self._ask_for_focus()

    def display(self) -> None:
        focus = self._shown
        is_chosen = self.picker.currentData() is not None or self.best_of.isChecked()
        self._model.choose_bound(focus.card if focus and is_chosen else None)
        if self._model.learner:
            self._display_learner()
            return
        waiting = "" if self._focus.query else "The bounds wait for the best hypothesis."
        self.answer.setText(f"{focus.answer} {focus.idea}".rstrip() if focus else waiting)
        self.draw(focus.chart if focus and focus.chart.marks else None)
        if focus is None:
            return
        pivot, best_of, document = focus.pivot, self.best_of.isChecked(), self.document
        self.size_slider.follow(pivot.evidence.n, "Test points" if pivot.kind == "held-out" else "Points n")
        self.rate_slider.follow(
            pivot.evidence.risk if pivot.evidence.n else 0.0, pivot.definition.error_name.capitalize()
        )
        alike = (each for each in focus.bounds.values() if each.definition.axis == pivot.definition.axis)
        self.overlay.offer([each.name for each in alike if each.applies and each is not pivot])
        how_chosen = how_leader_is_chosen(best_of, focus.bounds[TEXTBOOK].evidence.bounds_compared)
        notes = [focus.which * self._is_roomy, focus.conditions, how_chosen * best_of]
        if self._risk.is_asked:
            notes.append(why_not_promised(document, self._model.kind))
        self.note.setText(" ".join(filter(None, notes)))
        remarks = (*focus.notes, focus.chart.caption, "" if best_of else how_chosen)
        self.explain(focus.formula, filter(None, remarks), focus.symbols)

    def _display_learner(self) -> None:
        learned = self._model.learned if self._model.learned and self._model.learned.n else None
        bound = learned.bound if learned and learned.bound and learned.bound.applies else None
        self.answer.setText(learners_claim(learned) if learned else "A bound needs a fit.")
        self.draw(learners_bars(learned, self._risk.value, self._baseline) if learned else None)
        unpromised = why_not_promised(self.document, self._model.kind) if self._risk.is_asked else ""
        self.note.setText(f"{bound.conditions}. {unpromised}".strip() if bound else "")
        formula, symbols = (bound.definition.formula, bound.symbols) if bound else ("", ())
        self.explain(formula, [learned.guarantee] if learned else [], symbols)

    @reporting_faults
    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self._model.choose_bound(None)

    def follow_view_state(self) -> None:
        if self.picture.value == "all" and not self.editor.is_mid_step:
            self._ask_for_focus()  # to sort the bars, which kept their places during a drag

    @reporting_faults
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_sliders()

    def _fit_sliders(self) -> None:
        """On a small screen, the bars of all the bounds need the sliders' room."""
        is_tall = self.height() >= self.services.look.px(_HEIGHT_FOR_ALL) and not self.is_explaining
        is_of_class = self._model.kind == "erm"
        self._sliders.setVisible(is_tall or self.picture.value != "all" or not is_of_class)
        has_rate = self.rate_slider.supposed is not None and is_of_class
        self.rate_slider.setVisible((self._is_roomy and is_of_class) or has_rate)
        self.rate_slider.back.setVisible(has_rate and self.size_slider.supposed is None)

    def table(self) -> Table | None:
        if learned := self._model.learned:
            return learners_numbers(learned, self._risk.value)
        return bounds_in_numbers(self._shown.bounds.values()) if self._shown else None

    @property
    def _shown(self) -> Focus | None:
        return self._focus.value if self._focus.query else None

    def _ask_for_focus(self) -> None:
        """Use the latest of each measurement. Where one lags, the whole panel says that it is updating."""
        answers = self.services.answers
        evidence, solution = answers.evidence, answers.solution.value
        if evidence is None or solution is None or self._complexity.query is None:
            self._focus.ask(None)
            return
        problem = solution.hypothesis_class, solution.n
        verdict = answers.verdict.value_if(lambda subject: subject.is_like(*problem))
        complexity = self._complexity.value_if(lambda subject: subject.is_like(*problem))
        has_entropy = self._entropy.query and self._entropy.query.subject == problem
        measured = replace(
            evidence.with_count(verdict.count if verdict else None).with_rademacher(complexity),
            annealed_entropy=self._entropy.current if has_entropy else None,
            exact_erm=bool(solution.exact),
        )
        showing = Showing(
            self.picker.currentData(),
            self.picture.value,
            self.best_of.isChecked(),
            self.size_slider.supposed,
            self.overlay.ticked,
            self._titles if self.editor.is_mid_step else (),
            self.rate_slider.supposed,
            self._baseline,
            folds=True,
        )
        self.ask_quick(self._focus, Query(bound_in_focus, measured, showing, self._risk.value))

    @property
    def _baseline(self) -> Rule | None:
        """With few points it is mere chance, and with even labels it is the coin's line."""
        sample, test = self.document.sample, self.document.test_sample_for(self._model.kind)
        is_wanted = len(sample) >= _LEAST_POINTS_FOR_A_BASELINE and not self.editor.view_state.is_staged
        rule = baseline_rule(sample, test=test) if is_wanted else None
        return rule if rule and (test or rule.value < _NEAR_A_COIN) else None

    @property
    def _titles(self) -> tuple[str, ...]:
        return self.chart.chart.y.categories if self.chart.chart else ()

    def _pick_bar(self, _: float, position: float) -> None:
        if self._shown and 0 <= round(position) < len(self._titles):
            self.picker.setCurrentText(self._titles[round(position)])
