"""The comparison of classes: one row for each, with its errors, its capacity and its bound."""

import math
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from slt_gui.core.bounds import Conditions
from slt_gui.core.capacity.rademacher import Rademacher
from slt_gui.core.certainty import counted
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.report import Axis, Chart, Concept, Dots, Report, Rule, Table
from slt_gui.core.sample import Sample
from slt_gui.core.selection.comparison import Compared, Comparison, Complexities, improving_comparisons
from slt_gui.core.selection.framing import better_framed
from slt_gui.reports.bar_charts import Bar, bar_chart
from slt_gui.reports.baseline import baseline_rule
from slt_gui.reports.class_table import (
    Candidate,
    Cell,
    ClassTable,
    bound_in_brief,
    share_in_brief,
    with_columns,
)
from slt_gui.reports.growth import count_in_numbers
from slt_gui.reports.recommendation import recommend

_COLUMNS = ("Class", "d", "Errors", "Labelings", "Rademacher", "Bound")
_CHARTED = 6
_ROOM_FOR_CAPTIONS, _ROOM_WITH_TEST_ERRORS = 1.4, 1.8  # times the longest bar


def comparison_report(comparison: Comparison) -> Report:
    """Return a comparison in words, with a table of the classes.

    Args:
        comparison: a result of `compare_classes`.
    """
    classes = _table_of(comparison)
    values = {
        "exact": comparison.exact,
        "delta_divided": comparison.divide_delta,
        "classes": [row.to_json() for row in comparison.rows],
    }
    baseline = next((baseline_rule(row.fit.sample) for row in comparison.rows if row.fit), None)
    table, report = _table(classes.rows, _cells, "Cross-validation"), classes_report(classes, None, baseline)
    best = recommend(classes, baseline).row
    answer = report.answer + classes.rivals(best.hypothesis_class if best else None)
    return replace(report, answer=answer, charts=(), tables=(table,), values=values)


def improving_comparison_tables(
    sample: Sample, including: HypothesisClass | None, **options: Any
) -> Iterator[ClassTable]:
    """Yield a table, without Rademacher complexities, for each result of `improving_comparisons`."""
    return map(
        _table_of, improving_comparisons(sample, including=including, with_rademacher=False, **options)
    )


def joined_halves(even: ClassTable, odd: ClassTable | None) -> ClassTable:
    """Return one table from the two that share its rows. The odd rows may not have come yet."""
    rows = list(even.rows)
    if odd is not None:
        rows[1::2] = odd.rows[1::2]
    return replace(even, rows=tuple(rows), progress=(even.progress + (odd.progress if odd else 0)) / 2)


def with_complexities(classes: ClassTable, *halves: Complexities) -> ClassTable:
    found = ChainMap(*(each.by_class for each in halves))
    rows = (replace(row, rademacher=found.get(row.hypothesis_class)) for row in classes.rows)
    return replace(classes, rows=tuple(rows))


def classes_report(
    classes: ClassTable, own: HypothesisClass | None = None, baseline: Rule | None = None
) -> Report:
    """Return the choice in words, the least bounds as bars beside that of one's `own` class, and a table."""
    rows, delta = classes.rows, classes.delta
    delta_note = (
        f"δ = {delta:g} is divided over {counted(len(rows), 'class', 'classes')}, "
        "which is the price of choosing."
        if classes.divide_delta or len(rows) == 1
        else f"δ is undivided, so the least of these bounds is not proved at δ = {delta:g}."
    )
    notes = (
        *dict.fromkeys(f"{each}." for each in conditions_of_classes(classes)),
        delta_note,
        *classes.test_notes,
    )
    best, reason = recommend(classes, baseline)
    caption = " ".join([*_numbers_of(classes, own), reason, *notes])
    return Report(
        "Which class suits these points?",
        reason,
        _least_bounds(classes, charted_rows(classes, own, best), own, baseline, caption),
        (_table(rows, _narrow_cells, "CV"),),
        notes=notes,
        progress=classes.progress,
    )


def charted_rows(classes: ClassTable, own: HypothesisClass | None, best: Candidate | None) -> list[Candidate]:
    """Return those with the least bounds, and any other that is in use or is picked, by their bounds."""
    bounds = {
        row: row.proved.value
        for row in classes.rows
        if row.proved and (row.hypothesis_class == own or not row.is_misframed)
    }
    picks = best or classes.validated, classes.tested
    return [
        row
        for rank, row in enumerate(sorted(bounds, key=bounds.__getitem__))
        if rank < _CHARTED or row.hypothesis_class == own or row in picks
    ]


def class_sort_keys(classes: ClassTable) -> list[tuple[str | float, ...]]:
    """What to sort each column by. A missing value comes last."""
    return [
        (
            row.hypothesis_class.describe(),
            row.hypothesis_class.vc_dimension.upper,
            math.inf if row.errors is None else row.errors,
            math.log(row.count.value) if row.count else math.inf,
            row.rademacher.value if row.rademacher else math.inf,
            row.bound.value if row.bound else math.inf,
            *[math.inf if row.test_error is None else row.test_error] * bool(classes.tested),
            *[math.inf if row.cross_validation is None else row.cross_validation] * bool(classes.validated),
        )
        for row in classes.rows
    ]


def classes_in_numbers(classes: ClassTable) -> Table:
    def capacity(row: Candidate) -> dict[str, Cell]:
        complexity = row.rademacher
        return {
            **count_in_numbers("Labelings", row.count),
            "Rademacher": complexity.value if complexity else None,
            "Rademacher, standard error": complexity.standard_error if complexity else None,
            "Rademacher, certainty": complexity and _certainty(complexity),
        }

    return classes.in_numbers("Classes", capacity)


def conditions_of_classes(classes: ClassTable) -> list[Conditions]:
    """Return those of each bound that applies, the least bound's first."""
    rows = tuple(Compared(row.hypothesis_class, bound=row.bound) for row in classes.rows)
    return Comparison(rows, classes.delta, classes.divide_delta, classes.progress).conditions


def _numbers_of(classes: ClassTable, own: HypothesisClass | None) -> Iterator[str]:
    for row in classes.rows:
        if row.hypothesis_class == own and (bound := row.proved):
            shares = {"cross-validation": row.cross_validation, "test error": row.test_error}
            numbers = [
                f"training error {share_in_brief(bound.evidence.risk)}",
                *(f"{name} {share_in_brief(each)}" for name, each in shares.items() if each is not None),
                f"bound from the training points {bound_in_brief(bound.value)}",
            ]
            yield f"In use: {row.hypothesis_class.describe()}, with {', '.join(numbers)}."


def _certainty(complexity: Rademacher) -> str:
    return "at least" if complexity.underestimate else "exact" if complexity.exact else "estimate"


def _table_of(comparison: Comparison) -> ClassTable:
    def candidate(row: Compared) -> Candidate:
        fewest, tied = (row.fit.lower_bound, row.fit.tied) if row.fit else (0, False)
        measured = row.count, row.rademacher, row.cross_validation.error if row.cross_validation else None
        is_misframed = bool(row.fit and better_framed(row.hypothesis_class, row.fit.sample))
        return Candidate(
            row.hypothesis_class, row.bound, fewest, tied, row.exact, *measured, row.test_error, is_misframed
        )

    rows = tuple(map(candidate, comparison.rows))
    return ClassTable(rows, comparison.delta, comparison.divide_delta, comparison.progress)


def _least_bounds(
    classes: ClassTable,
    shown: list[Candidate],
    own: HypothesisClass | None,
    baseline: Rule | None,
    caption: str,
) -> tuple[Chart, ...]:
    rows, picks = classes.rows, (classes.validated, classes.tested)
    charted = [(row, row.proved) for row in shown if row.proved]
    if not charted:
        return ()
    bars = [
        Bar(
            row.hypothesis_class.describe(),
            bound.value,
            bound_in_brief(bound.value)
            + ("" if row.test_error is None else f", test {share_in_brief(row.test_error)}")
            + " (in use)" * (row.hypothesis_class == own),
            "bound-in-use" if row.hypothesis_class == own else None,
            faint=row.hypothesis_class != own or any(picks),  # a full colour would hide the dots
        )
        for row, bound in charted
    ]
    dots = (
        *_dots("cross-validation", "cross-validation", [row.cross_validation for row, _ in charted]),
        *_dots("test error", "test-error", [row.test_error for row, _ in charted]),
    )
    rules = [replace(baseline, named_at_foot=True)] if baseline else []
    longest = min(max([bar.value for bar in bars] + [rule.value for rule in rules]), 1)
    room = _ROOM_WITH_TEST_ERRORS if classes.tested else _ROOM_FOR_CAPTIONS
    among = f" ({len(bars)} of {len(rows)} classes)" * (len(bars) < len(rows))
    axis = Axis(f"bound on the share of new points wrong{among}", low=0, high=room * longest or 1)
    n = counted(charted[0][1].evidence.n, "point")
    title = f"{len(bars)} of the {counted(len(rows), 'class', 'classes')} compared on {n}"
    blank = [Bar("", math.nan, "", None)] * len(rules)  # room for the baseline's name
    return (bar_chart(title, axis, [*bars, *blank], caption, *rules, *dots),)


def _dots(name: str, concept: Concept, errors: list[float | None]) -> list[Dots]:
    known = {at: error for at, error in enumerate(errors) if error is not None}
    return [Dots(name, list(known.values()), list(known), concept)] if known else []


def _table(rows: tuple[Candidate, ...], cells: Callable[[Candidate], tuple[Cell, ...]], folded: str) -> Table:
    held_out: dict[str, Sequence[Cell]] = {
        "Test": [share_in_brief(row.test_error) for row in rows],
        folded: [share_in_brief(row.cross_validation) for row in rows],
    }
    return with_columns(Table("Classes", _COLUMNS, tuple(map(cells, rows))), held_out)


def _cells(row: Candidate) -> tuple[Cell, ...]:
    return (
        row.hypothesis_class.describe(),
        str(row.hypothesis_class.vc_dimension),
        row.errors_range(),
        str(row.count) if row.count else None,
        str(row.rademacher) if row.rademacher else None,
        row.proved.shown if row.proved else None,
    )


def _name(row: Candidate) -> str:
    return row.hypothesis_class.describe() + ", frame unsuited" * row.is_misframed


def _narrow_cells(row: Candidate) -> tuple[Cell, ...]:
    return (
        _name(row),
        row.hypothesis_class.vc_dimension.brief(),
        row.errors_range(briefly=True),
        row.count.brief() if row.count else None,
        row.rademacher.brief() if row.rademacher else None,
        bound_in_brief(row.proved.value) if row.proved else None,
    )
