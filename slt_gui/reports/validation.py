"""Validation: the training, cross-validated and test errors at each value of a setting, and the choice."""

import math
from dataclasses import replace

import numpy as np

from slt_gui.core.bounds import Evidence, headline
from slt_gui.core.certainty import counted
from slt_gui.core.learners.validation import Validated, Validation
from slt_gui.core.report import Axis, Chart, Concept, Dots, Line, Mark, Report, Rule, Table
from slt_gui.core.sample import Sample
from slt_gui.core.sentences import uncapitalised
from slt_gui.reports.bar_charts import Bar, bar_chart
from slt_gui.reports.baseline import baseline_rule

QUESTION = "Which setting does best on unseen points?"
BAND = "The band is one standard error of the folds, as a rough guide."
_SWAMPING = 30  # times the least standard deviation
_MARK_SPACING = 0.03  # of the chart's height
_COLUMNS = "Training error", "Cross-validation", "Its standard error", "Test error"


def validation_report(validation: Validation, own_value: float | None = None) -> Report:
    """Return a validation in words, with a chart and a table of the values.

    Args:
        validation: a result of `validate`.
        own_value: a value to mark in the chart, such as the one in use.
    """
    chosen, by_test, setting = validation.chosen, validation.chosen_by_test, validation.setting
    rows = tuple((row.value if setting else row.model.describe(), *_numbers(row)) for row in validation.rows)
    keys = "training", "cross_validation", "standard_error", "test"
    values = {
        "setting": setting and setting.name,
        "folds": validation.folds,
        "chosen": chosen and chosen.model.to_json(),
        "chosen_by_test": by_test and by_test.model.to_json(),
        "values": [
            {"value": row.value, **dict(zip(keys, _numbers(row))), "exact": row.exact, "problem": row.problem}
            for row in validation.rows
        ],
    }
    chart = (
        _curves(validation, own_value)
        if setting
        else errors_chart(validation.rows[0], validation.is_regression)
    )
    table = Table("Values", (setting.label if setting else "Model", *_COLUMNS), rows)
    notes = _notes(validation)
    title = QUESTION if setting else "How well does it do on unseen points?"
    return Report(title, _answer(validation), (chart,), (table,), values, notes, validation.progress)


def with_test_bound(report: Report, evidence: Evidence) -> Report:
    """Add the bound on the fit that the test set picks."""
    bound = headline(evidence)
    if not bound.applies:
        return report
    note = bound.conditions.after(f"The least test error gives true risk ≤ {bound}")
    values = {**report.values, "test_bound": bound.to_json()}
    return replace(report, notes=(*report.notes, note), values=values)


def scale_notes(sample: Sample) -> tuple[str, ...]:
    """Return a warning where one coordinate would swamp another in a distance."""
    spreads = {name: spread for name, spread in zip(sample.axis_names, sample.points.std(axis=0)) if spread}
    if not spreads or max(spreads.values()) < _SWAMPING * min(spreads.values()):
        return ()
    widest = max(spreads, key=spreads.__getitem__)
    return (f"Of {len(sample.axis_names)} coordinates, {widest} varies far the most, so it rules distances.",)


def own_test_result(name: str, test: float, is_regression: bool) -> str:
    """Return the test error of the fit in use, which must not be mistaken for that of a pick."""
    return f"Your fit, {name}, has error {_written(is_regression, test)} on the test points."


def without_test(validation: Validation) -> Validation:
    return replace(validation, rows=tuple(replace(row, test=None) for row in validation.rows))


def named(validation: Validation, row: Validated) -> str:
    """Return a row as "degree = 7", or "k = 3" where the label ends in a symbol."""
    assert validation.setting is not None
    label = validation.setting.label
    symbol = label.split()[-1]
    return f"{symbol if len(symbol) == 1 else uncapitalised(label)} = {row.value:g}"


def _numbers(row: Validated) -> tuple[float | None, ...]:
    estimate = row.cross_validation
    folded = (estimate.error, estimate.standard_error) if estimate else (None, None)
    return row.training, *folded, row.test


def _written(is_regression: bool, error: float | None) -> str:
    return format(error, ".4g" if is_regression else ".3f")


def _error_name(is_regression: bool) -> str:
    return "mean squared error" if is_regression else "share of points wrong"


def _answer(validation: Validation) -> str:
    chosen, by_test = validation.chosen, validation.chosen_by_test
    if chosen is None or chosen.cross_validation is None:
        return "No value has been cross-validated yet."
    is_one_out = max(chosen.cross_validation.fold_sizes) == 1
    method = "Leave-one-out" if is_one_out else f"{validation.folds}-fold cross-validation"
    is_regression = validation.is_regression
    error = f"{'mean squared ' * is_regression}error {_written(is_regression, chosen.cross_validation.error)}"
    if is_regression:
        error += f" (a typical miss of {math.sqrt(chosen.cross_validation.error):.3g})"
    if validation.setting is None:
        return f"{chosen.model.describe()}: {uncapitalised(method)} gives {error}."
    so_far = " so far" * (validation.progress < 1)
    answer = f"{method} picks {named(validation, chosen)}{so_far}, with {error}."
    if by_test is not None:
        rival = "the same" if by_test is chosen else named(validation, by_test)
        answer += f" The test set would pick {rival}, with {_written(is_regression, by_test.test)}."
    return answer


def _notes(validation: Validation) -> tuple[str, ...]:
    rows, chosen = validation.rows, validation.chosen
    notes = ["This is an estimate, not a bound."]
    if (fitted := sum(not row.problem for row in rows)) > 1:
        notes = [f"These are estimates, not bounds, and the best of {fitted} values is partly luck."]
    if failed := [row for row in rows if row.problem]:
        notes.append(f"{counted(len(failed), 'value')} gave no fit: {failed[0].problem}.")
    if not all(row.exact for row in rows):
        notes.append("Some searches were cut short.")
    if len(rows) > 2 and chosen is rows[-1] and validation.progress == 1:
        notes.append("The pick is the last value tried, so one beyond it may do better.")
    return tuple(notes)


def _curves(validation: Validation, own_value: float | None) -> Chart:
    assert validation.setting is not None
    rows = sorted(validation.rows, key=lambda row: row.value or 0.0)
    at = [row.value or 0.0 for row in rows]
    training, validated, spread, test = np.array([_numbers(row) for row in rows], dtype=float).T
    ceiling = _ceiling(training, validated + spread, test) if validation.is_regression else None
    top = ceiling or math.inf
    spread[validated > top] = math.nan  # its lower edge alone would fill the chart
    band = np.maximum(validated - spread, 0), validated + spread
    marks: list[Mark] = [
        Line("cross-validation", at, validated, band, markers=True, concept="cross-validation"),
        Line("training error", at, training, markers=True, concept="training-error"),
    ]
    if validation.chosen_by_test:
        marks.append(Line("test error", at, test, markers=True, concept="test-error"))
    cut: dict[Concept, np.ndarray] = {"cross-validation": validated > top, "test-error": test > top}
    for place, (concept, is_cut) in enumerate(cut.items(), 1):
        if is_cut.any():
            heights = np.full(is_cut.sum(), top * (1 - place * _MARK_SPACING))
            name = f"{concept.replace('-error', ' error')}, where too high to show"
            marks.append(Dots(name, np.array(at)[is_cut], heights, concept))
    chosen = validation.chosen
    if chosen and chosen.value is not None:
        name = f"the pick: {named(validation, chosen)}"
        marks.append(Rule(name, chosen.value, vertical=True, concept="cross-validation", named_at_foot=True))
    if own_value is not None and at[0] <= own_value <= at[-1] and not (chosen and chosen.value == own_value):
        marks.append(Rule("in use", own_value, vertical=True))
    is_log = at[0] > 0 and at[-1] >= 30 * at[0] and not np.allclose(np.diff(at), at[1] - at[0])
    is_whole = all(isinstance(value, int) for value in at)
    return Chart(
        f"{rows[0].model.title}: the errors at each setting",
        Axis(validation.setting.label, log=is_log, integer=is_whole),
        Axis(_error_name(validation.is_regression), low=0, high=ceiling),
        tuple(marks),
        f"{_answer(validation)} {BAND}",
    )


def _ceiling(training: np.ndarray, *others: np.ndarray) -> float | None:
    """Let an error that explodes leave the chart, where it would flatten all the rest."""
    known = training[np.isfinite(training)]
    if not len(known):
        return None
    held_out = np.concatenate(others)
    ceiling = 1.5 * max(known.max(), 2 * np.nanmin(others[0]))
    return float(ceiling) if 0 < ceiling < np.nanmax(held_out) else None


def errors_chart(row: Validated, is_regression: bool, baseline: Rule | None = None) -> Chart:
    """Return one model's errors as bars."""
    training, validated, _, test = _numbers(row)
    errors: tuple[tuple[str, float | None, Concept], ...] = (
        ("Training error", training, "training-error"),
        ("Cross-validation", validated, "cross-validation"),
        ("Test error", test, "test-error"),
    )
    bars = [
        Bar(name, error, _written(is_regression, error), concept)
        for name, error, concept in errors
        if error is not None
    ]
    rules = [baseline] if baseline else []
    high = 1.4 * max([bar.value for bar in bars] + [rule.value for rule in rules], default=0)
    axis = Axis(_error_name(is_regression), low=0, high=high or 1)
    return bar_chart(row.model.describe(), axis, bars, "", *rules)


def with_baseline(validation: Validation, chart: Chart, sample: Sample) -> Chart:
    """Add the error of the best constant, unless it lies so high that it would flatten the curves."""
    if validation.setting is None:
        return errors_chart(validation.rows[0], validation.is_regression, baseline_rule(sample))
    baseline = baseline_rule(sample, vertical=False)
    highest = max((row.cross_validation.error for row in validation.rows if row.cross_validation), default=0)
    if baseline is None or baseline.value > min(2 * highest, chart.y.high or math.inf):
        return chart
    return replace(chart, marks=(*chart.marks, baseline))
