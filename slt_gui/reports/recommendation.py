"""Which class of a comparison to use, and why.

A bound is a reason to choose only if it beats a rule that ignores the coordinates. Otherwise it favours the
smallest class whatever the labels are, and cross-validation is the better guide. δ is divided over all the
classes, so each bound holds however its class is picked.
"""

import math
from typing import NamedTuple

from slt_gui.core.bounds.solving import COIN_RISK
from slt_gui.core.report import Rule
from slt_gui.core.selection.srm import NO_CHOICE
from slt_gui.reports.class_table import Candidate, ClassTable
from slt_gui.reports.side_by_side import written

_FEWEST_TO_VALIDATE = 20  # with fewer points, the least of many estimates is mere luck


class Recommendation(NamedTuple):
    row: Candidate | None
    reason: str


def recommend(classes: ClassTable, baseline: Rule | None) -> Recommendation:
    """`baseline` is the error of always answering the commoner label."""
    rows = {row: row.proved for row in classes.rows if row.proved and not row.is_misframed}
    so_far = " so far" * (classes.progress < 1)
    least = min(rows, key=lambda row: rows[row].value, default=None)
    if least and rows[least].value < (baseline.value if baseline else COIN_RISK):
        name = least.hypothesis_class.describe()
        return Recommendation(least, f"{name} have the least bound{so_far}: true risk ≤ {rows[least]}.")
    if baseline is None or least is None or rows[least].evidence.n < _FEWEST_TO_VALIDATE:
        if baseline is None or least is None or rows[least].value >= COIN_RISK:
            return Recommendation(None, f"{NO_CHOICE}{so_far and ','}{so_far}.")
        return Recommendation(None, f"No bound can choose{so_far or ' yet'}: none beats {_rule(baseline)}.")
    loose = f"No bound{so_far} beats {_rule(baseline)}"
    errors = {row: row.cross_validation for row in rows if row.cross_validation is not None}
    if len(errors) < len(rows):
        return Recommendation(None, f"{loose}, so the bounds cannot choose.")
    best = min(errors, key=lambda row: (round(errors[row], 12), rows[row].value))
    if round(errors[best] - baseline.value, 12) >= 0:
        return Recommendation(None, f"{loose}, and no class does in cross-validation.")
    name, error = best.hypothesis_class.describe(), written(errors[best])
    standard_error = math.sqrt(baseline.value * (1 - baseline.value) / rows[best].evidence.n)
    doubt = ", a gain that may be mere luck" * (baseline.value - errors[best] < standard_error)
    return Recommendation(
        best, f"{loose}, so go by cross-validation: it picks {name}, with error {error}{doubt}."
    )


def _rule(baseline: Rule) -> str:
    return f"{baseline.name.replace('always', 'always answering', 1)} ({written(baseline.value)})"
