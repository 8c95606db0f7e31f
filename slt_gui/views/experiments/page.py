"""One experiment: its question and answer, its large chart and its sliders, as the trials come in."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from slt_gui.controllers.channel import Channel, Status
from slt_gui.controllers.queries import Query
from slt_gui.core.catalogue import MemberOf
from slt_gui.core.certainty import counted, whole
from slt_gui.core.experiments import Experiment
from slt_gui.core.experiments.running import live_reports
from slt_gui.core.experiments.settings import keeping_shared_settings
from slt_gui.core.learners.base import Learner
from slt_gui.core.report import Report
from slt_gui.core.sample import Sample
from slt_gui.figures.empty_axes import empty_axes
from slt_gui.model import draws
from slt_gui.views.experiments.main_sliders import MainSliders
from slt_gui.views.experiments.report_view import ReportView
from slt_gui.views.faults import reporting_faults
from slt_gui.views.fields import seed_field
from slt_gui.views.forms import Form
from slt_gui.views.progress import ProgressBar
from slt_gui.views.services import Services
from slt_gui.views.slider import SLIDING
from slt_gui.views.styling import styled_by_parts
from slt_gui.views.widgets import (
    STRETCH,
    Disclosure,
    as_tip,
    boxed,
    button,
    column,
    having,
    label,
    row,
    scrolling,
    set_tone,
)

_SETTINGS_WIDTH, _PROGRESS_WIDTH = 350, 240


class _Trial(NamedTuple):
    experiment: Experiment
    number: int


def _setup(experiment: Experiment) -> str:
    """Name the distribution and the learner or class, which are chosen under Advanced."""
    lines = []
    for each in experiment.parameters:
        value = getattr(experiment, each.name)
        if isinstance(each.kind, MemberOf):
            lines.append(
                f"{each.label}: {value.describe_family() if isinstance(value, Learner) else value.title}"
            )
        elif isinstance(value, Sample):
            lines.append(f"Your own {counted(len(value), 'point')} take the distribution's place")
    return "\n".join(filter(None, (*lines, experiment.caveat)))


class ExperimentPage(QWidget):
    """A run starts when the view state's experiment changes, and goes on while the page is out of sight."""

    turned = Signal(int)  # to the next experiment, or with −1 the previous

    def __init__(self, services: Services) -> None:
        super().__init__()
        styled_by_parts(self)
        self._services, self._editor = services, services.editor
        self.run: Channel[Report, Experiment] = services.scheduler.channel()
        self._opening: Channel[draws.Draw, _Trial] = services.scheduler.channel()
        self._refusal = ""
        self._opened: tuple[str, int] | None = None  # the experiment's name, and the place of its large chart
        self._shown: Experiment | None = None  # whose settings are in view
        self.view = ReportView(services.look)
        self.view.chosen.connect(self._keep_chart)
        self.sliders = MainSliders(services.page_turns)
        self.form = Form(own_points=lambda: self._editor.document.training_sample)
        self.sliders.edited.connect(self._set_experiment)
        self.form.edited.connect(self._take_form)
        self.sliders.refused.connect(self._refuse)
        self.form.refused.connect(self._refuse)
        bar, report_card, self._settings = self._question_bar(), self._report_card(), self._settings_card()
        cards = row(report_card, self._settings, spacing=8, grow=report_card)
        self.setLayout(column(bar, cards, spacing=8, grow=cards))
        self.run.changed.connect(self._show_run)
        self._opening.changed.connect(self._show_trial)
        self._editor.changed.connect(self._follow_editor)
        services.look.changed.connect(self._arrange)
        self._arrange()

    @property
    def report(self) -> Report | None:
        """The latest report on this question, which may be of earlier settings."""
        return None if self._editor.hides_answers else self._latest

    @property
    def _latest(self) -> Report | None:
        asked, answered = self.run.query, self.run.answered
        is_alike = asked and answered and asked.subject.name == answered.subject.name
        return self.run.value if is_alike else None

    @property
    def current_report(self) -> Report | None:
        """The report for the present settings. An export cannot be marked as stale, so it takes no other."""
        return self.report if self.run.current else None

    @reporting_faults
    def showEvent(self, event: QShowEvent) -> None:
        self._follow_editor()

    def _question_bar(self) -> QWidget:
        self.back = button("‹ All experiments", partial(self._editor.set_view_state, experiment=None))
        self.back.setAccessibleName("All experiments")
        self.question = label(role="title", wrap=True)
        self.previous, self.next = (
            button(f"{way} experiment", partial(self.turned.emit, by))
            for way, by in (("Previous", -1), ("Next", 1))
        )
        turns = row(self.view.picker, self.view.details, self.previous, self.next)
        return boxed(row(self.back, self.question, turns, spacing=12, grow=self.question))

    def _report_card(self) -> QWidget:
        self.answer = having(label(role="title", wrap=True), alignment=Qt.AlignmentFlag.AlignVCenter)
        self.answer.setContentsMargins(6, 0, 6, 0)
        self._under_the_chart = row(spacing=36)
        parts = self.answer, self.view, self._under_the_chart
        return boxed(column(*parts, margin=10, spacing=4, grow=self.view), "card")

    def _settings_card(self) -> QWidget:
        self.seed = seed_field(lambda seed: self._editor.set_view_state(experiment_seed=seed))
        self.trial = having(
            QSpinBox(), minimum=1, prefix="trial ", accessibleName="Trial to open", minimumWidth=56
        )
        self.open_trial = button(
            "Open in Explore", self._open_trial, tip="Put this trial's sample on the canvas."
        )
        self._opener = label("To open"), self.trial, self.open_trial
        self.advanced = Disclosure("Advanced", self.form)
        self.advanced.toggled.connect(self._fill_form)
        self.setup = label(role="muted", wrap=True)
        self._settings_column = column(self.setup, self.advanced, STRETCH, spacing=14)
        self._settings_column.setContentsMargins(0, 4, 4, 0)
        page = scrolling(boxed(self._settings_column))
        self.status = label(role="muted", wrap=True)
        self._bar = ProgressBar()
        self.stop = button("Stop", self._stop_or_restart)
        progress = column(self.status, self._bar, spacing=2)
        again = button("New samples", self.seed.stepUp, tip="Run it again with the next seed.")
        samples = QGridLayout()
        samples.setColumnStretch(1, 1)
        for line, parts in enumerate(((label("Seed"), self.seed, again), self._opener)):
            for place, part in enumerate(parts):
                samples.addWidget(part, line, place)
        self._progress = boxed(row(progress, self.stop, spacing=10, grow=progress))
        self._card_column = column(page, samples, margin=12, grow=page)
        card = boxed(self._card_column, "card")
        card.setFixedWidth(_SETTINGS_WIDTH)
        return card

    def _arrange(self) -> None:
        """Magnified, or as a step's only part, it is one chart between its sentence and its sliders."""
        look, view_state = self._services.look, self._editor.view_state
        self._arranged_for = view_state.is_in_lesson, view_state.shown_parts
        is_compact = look.scale > 1 or view_state.shown_parts is not None
        self.sliders.lay_in_a_row(is_compact)
        if is_compact:
            self._under_the_chart.addWidget(self.sliders, 1)
            self._under_the_chart.addWidget(self._progress)
        else:
            self._settings_column.insertWidget(0, self.sliders)
            self._card_column.addWidget(self._progress)
        self._progress.setMinimumWidth(look.px(_PROGRESS_WIDTH))
        for part in (self._settings, self.view.strip, self.view.details):
            part.setVisible(not is_compact)
        for part in (self.previous, self.next):
            part.setVisible(not is_compact and not view_state.is_in_lesson)
        self.back.setVisible(view_state.shown_parts is None)
        self.view.picker.setVisible(is_compact)
        if is_compact and self.view.details.isChecked():
            self.view.details.click()
        self.answer.setMinimumHeight(look.px(42))  # two lines, so that a longer sentence moves nothing

    def _take_form(self, edited: Experiment) -> None:
        self._set_experiment(keeping_shared_settings(self._editor.view_state.experiment or edited, edited))

    def _set_experiment(self, experiment: Experiment) -> None:
        self._refusal = ""
        self._editor.set_view_state(experiment=experiment)

    def _keep_chart(self, place: int) -> None:
        if self._opened:
            self._opened = self._opened[0], place + 1
            self._editor.set_view_state(experiment_chart=place + 1)

    def _refuse(self, reason: str) -> None:
        self._refusal = reason
        self._show_run()

    def _follow_editor(self) -> None:
        view_state = self._editor.view_state
        if (experiment := view_state.experiment) is None:
            self.run.ask(None)
            return
        if self._arranged_for != (view_state.is_in_lesson, view_state.shown_parts):
            self._arrange()
        self._show_settings(experiment)
        self.run.ask(Query(live_reports, experiment, view_state.experiment_seed).about(experiment))
        self._show_run()

    def _show_settings(self, experiment: Experiment) -> None:
        view_state = self._editor.view_state
        chart = view_state.experiment_chart
        if (experiment.name, chart) != self._opened:
            self._opened = experiment.name, chart
            self.question.setText(experiment.question)
            self.view.start_over(chart - 1)
            self.advanced.set_open(False)
        if experiment is not self._shown:
            self._shown, self._refusal = experiment, ""
            self._fill_form()
            self.setup.setText(_setup(experiment))
            self.setup.setVisible(bool(self.setup.text()))
        self.sliders.show_value(experiment, view_state.offered_controls)
        with QSignalBlocker(self.seed):
            self.seed.setValue(self._editor.view_state.experiment_seed)
        self.trial.setMaximum(experiment.trials)
        for part in self._opener:
            part.setVisible(experiment.has_samples)

    def _fill_form(self) -> None:
        """The form takes longer to build than all the rest, so it waits until it is opened."""
        if self._shown is not None and not self.form.isHidden():
            self.form.hides_levels = self._shown.varies_level
            self.form.show_value(self._shown)

    def _show_run(self) -> None:
        view_state, run = self._editor.view_state, self.run
        finished = run.query.subject if run.query and run.status is Status.CURRENT else None
        if finished != view_state.finished_experiment:
            self._editor.set_view_state(finished_experiment=finished)
        if not self.isVisible() or view_state.experiment is None:
            return
        report = self.report
        problem = self._refusal or (run.problem if run.status is Status.REFUSED else "")
        is_faded = bool(problem) or run.current is None
        self.answer.setText(f"Not run: {problem}." if problem else self._sentence(report))
        is_stale = is_faded and not SLIDING.is_under_way
        set_tone(self.answer, "bad" if problem or run.status is Status.FAILED else "stale" * is_stale)
        self.view.show_report(report or (self._latest and empty_axes(self._latest)), is_faded)
        self.status.setText(self._status(view_state.experiment))
        self._bar.show_share(getattr(run.current, "progress", 0))
        self.stop.setText("Resume" if run.status in (Status.STOPPED, Status.FAILED) else "Stop")
        self.stop.setEnabled(run.is_busy or run.status in (Status.STOPPED, Status.FAILED))
        self.stop.setToolTip(as_tip(run.problem[-1500:]))

    def _sentence(self, report: Report | None) -> str:
        if self.run.status is Status.FAILED:
            return "This experiment could not be run. Your points are safe."
        if self._editor.hides_answers:
            is_asked = self._editor.view_state.is_in_lesson
            return (
                "The result is hidden until you have solved this step."
                if is_asked
                else "The answer is hidden, so that you can guess first. H shows it."
            )
        return report.answer if report else "The first trial is under way…" * self.run.is_busy

    def _status(self, experiment: Experiment) -> str:
        run, trials = self.run, counted(experiment.trials, "trial")
        count = run.current.values["trials"] if run.current else 0
        done = trials if count == experiment.trials else f"{whole(count)} of {trials}"
        if cut_short := run.current and run.current.values["trials_cut_short"]:
            done += f"; a search was cut short in {whole(cut_short)}"
        if run.is_busy:
            return f"Running: {done}"
        return {Status.CURRENT: f"Finished: {done}", Status.STOPPED: f"Stopped after {done}"}.get(
            run.status, ""
        )

    def _stop_or_restart(self) -> None:
        (self.run.stop if self.run.is_busy else self.run.retry)()

    def _open_trial(self) -> None:
        view_state, index = self._editor.view_state, self.trial.value() - 1
        if experiment := view_state.experiment:
            query = Query(draws.draw_of_trial, experiment, index, view_state.experiment_seed)
            self._opening.ask(query.about(_Trial(experiment, index + 1)))

    def _show_trial(self) -> None:
        query, draw, cause = self._opening.query, self._opening.current, self._opening.cause
        if query is None or self._opening.is_busy:
            return
        self._opening.ask(None)
        if draw is None:
            self._services.notify(f"The trial could not be opened: {cause}.")
        elif self.isVisible():
            self._editor.apply(draws.open_trial, draw, query.subject.experiment, reframe=True)
            self._services.show_panel("learners" if self._editor.document.learner else "truth")
            self._services.notify(
                f"This is the sample of trial {query.subject.number:,}. Undo brings your own points back."
            )
