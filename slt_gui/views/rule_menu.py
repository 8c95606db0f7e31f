"""The menu under the canvas that shows each fitted rule whole, and copies it unrounded."""

from __future__ import annotations

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QWidgetAction

from slt_gui.core.hypotheses import Predictor
from slt_gui.reports.fits import best_member, in_own_names, region_name
from slt_gui.views.services import Services
from slt_gui.views.task_styles import TASK_STYLES
from slt_gui.views.widgets import boxed, column, having, label

_WIDTH = 440


class RuleMenu(QMenu):
    def __init__(self, services: Services) -> None:
        super().__init__("Rule", services.window)
        self.setObjectName("rule-menu")
        self._services = services
        self.aboutToShow.connect(self._fill)

    def rules(self) -> list[tuple[str, str, Predictor]]:
        """Return a heading, the printed rule and the predictor, for the model in view."""
        services = self._services
        rules: list[tuple[str, str, Predictor]] = []
        document, learned = services.editor.document, services.model.learned
        solution = services.answers.solution.value
        if services.editor.hides_answers:
            return []
        if solution is not None and services.model.kind == "erm":
            member = best_member(document.hypothesis_class, solution.exact)
            rules.append(
                (f"{member}: the {region_name(document.sample)}", solution.rule, solution.hypothesis)
            )
        if learned is not None and learned.n:
            what = TASK_STYLES[learned.task].rule_meaning
            rules.append((f"{learned.name}: {what}", learned.rule, learned.predictor))
        return rules

    def _fill(self) -> None:
        self.clear()
        self._services.styling.style(self)
        for heading, rule, predictor in self.rules():
            self.addSeparator()
            text = having(
                label(in_own_names(rule, self._services.editor.document.sample), wrap=True),
                fixedWidth=self._services.look.px(_WIDTH),
            )
            shown = QWidgetAction(self)
            shown.setDefaultWidget(boxed(column(label(heading, "strong"), text, margin=8)))
            self.addAction(shown)
            text.ensurePolished()  # so that it is measured in the style sheet's font
            text.setFixedHeight(text.heightForWidth(text.width()))
            self.addAction("Copy the Whole Rule, Unrounded", partial(copy_rule, self._services, predictor))


def copy_rule(services: Services, predictor: Predictor) -> None:
    QApplication.clipboard().setText(predictor.describe_in_full())
    names = zip("xy", services.editor.document.sample.axis_names[: predictor.coordinates])
    key = " and ".join(f"{plain} is “{name}”" for plain, name in names if name != plain)
    services.notify("Copied the rule, with nothing rounded." + (key and f" In it, {key}."))
