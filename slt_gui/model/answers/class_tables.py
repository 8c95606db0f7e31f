"""SRM and the comparison of classes as workers hand them over: without their fits, and ready to show."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from slt_gui.core.bounds.wording import in_brief
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.report import Report, Table
from slt_gui.core.sample import Sample
from slt_gui.core.selection.comparison import improving_comparisons
from slt_gui.core.selection.srm import improving_selections


@dataclass(frozen=True, eq=False)
class ClassTable:
    """A report whose table has one class in each row."""

    report: Report
    classes: tuple[HypothesisClass, ...]
    narrow: Table  # the report's table, in fewer characters
    sort_keys: tuple[tuple[str | float, ...], ...]

    @property
    def progress(self) -> float:
        return self.report.progress

    def row_of(self, hypothesis_class: HypothesisClass) -> int | None:
        return self.classes.index(hypothesis_class) if hypothesis_class in self.classes else None


def improving_level_tables(
    family: HypothesisClass,
    sample: Sample,
    delta: float,
    levels: int,
    penalty_kind: str,
    divide_delta: bool,
    seed: int,
) -> Iterator[ClassTable]:
    for selection in improving_selections(
        family, sample, delta, levels, penalty_kind, divide_delta, seed=seed
    ):
        report, fitted = selection.report(), selection.levels
        rows = tuple(
            (
                level.label,
                _short(d),
                f"{risk:.3f}",
                *map(_short_bound, bounds),
                None if held is None else f"{held:.3f}",
            )
            for level, (_, d, _, risk, *bounds, held) in zip(fitted, report.tables[0].rows)
        )
        columns = str(family.level_parameter), "d", "Training", "Penalty", "Sum", "Cross-val."
        keys = tuple((position, *level.sort_keys) for position, level in enumerate(fitted))
        classes = tuple(level.hypothesis_class for level in fitted)
        yield ClassTable(report, classes, Table("Levels", columns, rows), keys)


def improving_comparison_tables(
    sample: Sample, delta: float, including: HypothesisClass | None, divide_delta: bool, seed: int
) -> Iterator[ClassTable]:
    for comparison in improving_comparisons(sample, delta, None, including, divide_delta, seed):
        report, compared = comparison.report(), comparison.rows
        rows: list[tuple[str | None, ...]] = []
        for row in compared:
            title, d, errors, count, _, bound = row.cells
            found = row.rademacher
            mean = f"{'≥ ' * found.underestimate}{found.value:#.2g}" if found else None
            rows.append((title, _short(d), _short(errors), _short(count), mean, _short_bound(bound)))
        table = report.tables[0]
        narrow = replace(table, columns=(*table.columns[:4], "Rad.", table.columns[5]), rows=tuple(rows))
        classes = tuple(row.hypothesis_class for row in compared)
        yield ClassTable(report, classes, narrow, tuple(row.sort_keys for row in compared))


def _short(cell: object) -> str | None:
    return None if cell is None else in_brief(str(cell))


def _short_bound(cell: object) -> str | None:
    """Round 0.999998 up, which would otherwise widen its whole column."""
    return None if cell is None else re.sub(r"^0\.999\d+$", "1.00", str(cell))
