"""Every class on the same points: errors, labelings, Rademacher complexity and the headline bound.

A class is chosen after seeing the data, so each bound is at δ divided by the number of classes. By the union
bound they then all hold at once. The table fills in column by column, and first what a choice needs.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Any

from slt_gui.core.bounds import Bound, Condition, Conditions, Evidence, Provenance, headline
from slt_gui.core.bounds.solving import COIN_RISK
from slt_gui.core.capacity.rademacher import Rademacher, rademacher
from slt_gui.core.capacity.shattering import count_labelings
from slt_gui.core.certainty import Count
from slt_gui.core.classes.catalogue import CLASSES
from slt_gui.core.erm import Fit, erm
from slt_gui.core.hypothesis_class import HypothesisClass, check_hypothesis_class, distinct_points
from slt_gui.core.learners.cross_validation import CrossValidation, checked_test_set, fold_by_fold
from slt_gui.core.parameters import DELTA
from slt_gui.core.refusal import Refusal
from slt_gui.core.risk import empirical_risk
from slt_gui.core.sample import Sample
from slt_gui.core.search.progress import check_effort, final
from slt_gui.core.selection.framing import Frame, provenance_for
from slt_gui.core.selection.splitting import fold_of_rows
from slt_gui.core.selection.srm import NO_CHOICE

DEFAULT_EFFORT = 15.0
MOST_DRAWS = 100
_MOST_POINTS_TO_LIST = 100
_FEW_HUNDRED = 300


@dataclass(frozen=True, eq=False)
class Compared:
    """One class of a `Comparison`. What has not been computed is None.

    Attributes:
        hypothesis_class: the class.
        fit: its ERM.
        count: its labelings of the points.
        rademacher: its Rademacher complexity on them.
        bound: its headline bound.
        test_error: the share of the test set that its ERM gets wrong.
        cross_validation: its ERM's error on held-out folds.
    """

    hypothesis_class: HypothesisClass
    fit: Fit | None = None
    count: Count | None = None
    rademacher: Rademacher | None = None
    bound: Bound | None = None
    test_error: float | None = None
    cross_validation: CrossValidation | None = None

    @property
    def exact(self) -> bool:
        """Whether every search of this row ran to its end."""
        solved = self.rademacher is not None and not self.rademacher.underestimate
        solved &= self.cross_validation is None or self.cross_validation.exact
        return bool(solved and self.fit and self.fit.exact and self.count and self.count.exact)

    def to_json(self) -> dict[str, Any]:
        """Return the row's numbers, with how certain each is."""
        return {
            "class": self.hypothesis_class.to_json(),
            "erm": self.fit and self.fit.to_json(),
            "labelings": self.count and self.count.to_json(),
            "rademacher": self.rademacher and self.rademacher.to_json(),
            "bound": self.bound and {"name": self.bound.name, **self.bound.to_json()},
            "test_error": self.test_error,
            "cross_validation": self.cross_validation and self.cross_validation.error,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Several classes, each fitted to the same sample.

    Attributes:
        rows: one for each class.
        delta: the chance that a bound fails.
        divide_delta: whether δ is divided over the rows.
        progress: the share of the work that is done; 1 in a final result.
    """

    rows: tuple[Compared, ...]
    delta: float
    divide_delta: bool
    progress: float = 1.0

    @property
    def best(self) -> Compared | None:
        """The class with the least bound, if that is below 1."""
        values = {row: row.bound.value for row in self.rows if row.bound and row.bound.value < 1}
        return min(values, key=values.__getitem__, default=None)

    @property
    def decisive(self) -> bool:
        """Whether the least bound is below a coin's risk of 1/2. If not, it is no reason to choose."""
        return any(row.bound and row.bound.value < COIN_RISK for row in self.rows)

    @property
    def exact(self) -> bool:
        """Whether every search ran to its end."""
        return all(row.exact for row in self.rows)

    @property
    def conditions(self) -> list[Conditions]:
        """Those of each bound that applies, the least bound's first."""
        bounds = (row.bound for row in (self.best, *self.rows) if row)
        return [bound.conditions for bound in bounds if bound and bound.applies]

    def __str__(self) -> str:
        if (best := self.best) is None or not self.decisive:
            return f"{NO_CHOICE}{'' if self.progress == 1 else ', so far'}."
        so_far = "" if self.progress == 1 else " so far"
        return f"{best.hypothesis_class.describe()} have the least bound{so_far}: true risk ≤ {best.bound}."

    def __repr__(self) -> str:
        return f"Comparison({self} {self.conditions[0]}.)" if self.conditions else f"Comparison({self})"


def compare_classes(
    sample: Sample,
    delta: float = 0.05,
    *,
    classes: Sequence[HypothesisClass] | None = None,
    including: HypothesisClass | None = None,
    divide_delta: bool = True,
    seed: int = 0,
    effort: float = DEFAULT_EFFORT,
    folds: int = 0,
    test: Sample | None = None,
) -> Comparison:
    """Return each class's fewest errors, labelings, Rademacher complexity and headline bound.

    Args:
        sample: the labelled points.
        delta: the chance that a bound fails, above 0 and at most 1/2.
        classes: by default, each class of the catalogue that the sample has enough coordinates for.
        including: one more class, such as the one in use.
        divide_delta: False gives each class the whole of δ; the least bound is then not proved.
        seed: fixes the Rademacher signs and the folds.
        effort: the limit on all the searches together. Cross-validation takes up to a third as much again.
        folds: the folds of a cross-validation beside each bound, or 0 for none.
        test: points on which to score each ERM too. Choosing by them spends δ.
    """
    return final(
        improving_comparisons(
            sample, delta, classes, including, divide_delta, seed, effort, folds=folds, test=test
        )
    )


def improving_comparisons(
    sample: Sample,
    delta: float = 0.05,
    classes: Sequence[HypothesisClass] | None = None,
    including: HypothesisClass | None = None,
    divide_delta: bool = True,
    seed: int = 0,
    effort: float = DEFAULT_EFFORT,
    drawn_iid: bool = False,
    fitted_frame: Frame | None = None,
    broken: Condition | None = None,
    folds: int = 0,
    test: Sample | None = None,
    with_rademacher: bool = True,
    half: int | None = None,
) -> Iterator[Comparison]:
    """Yield the empty table at once, and then the table with one more cell each time.

    With a `half` of 0 or 1 it fills in only the even or the odd rows, so that two cores can share the table.
    """
    if not isinstance(sample, Sample):
        raise Refusal("classes are compared on a Sample(points, labels)")
    rows = list(map(Compared, compared_classes(sample, classes, including)))
    delta, effort = DELTA.checked("δ", delta), check_effort(effort) / len(rows)
    choice = Provenance(drawn_iid, len(rows), divide_delta, broken)
    test = checked_test_set(sample, test)
    fold_of_row = fold_of_rows(sample, folds, seed) if folds and len(sample) > 1 else None

    def with_bound(row: Compared) -> Compared:
        assert row.fit is not None
        provenance = provenance_for(row.hypothesis_class, sample, choice, fitted_frame)
        errors, kept = row.fit.errors, row.fit.most_kept
        evidence = Evidence(row.hypothesis_class, len(sample), errors, delta, provenance, kept=kept)
        return replace(row, bound=headline(evidence.with_count(row.count)))

    def share(row: Compared) -> float:
        return _share(row.hypothesis_class, sample, effort)

    def fitted(row: Compared) -> Compared:
        return with_bound(replace(row, fit=erm(row.hypothesis_class, sample, effort=share(row) / 2)))

    def tested(row: Compared) -> Compared:
        assert row.fit is not None and test is not None
        return replace(row, test_error=empirical_risk(row.fit.hypothesis, test))

    def counted(row: Compared) -> Compared:
        return with_bound(replace(row, count=_count(row.hypothesis_class, sample, share(row) / 8)))

    def cross_validated(row: Compared) -> Compared:
        assert fold_of_row is not None and row.fit is not None
        effort = share(row) / (3 if row.fit.exact else 12)  # or its folds would use it all, to little gain
        steps = fold_by_fold(row.hypothesis_class, sample, fold_of_row, seed, effort, fitted_frame)
        return replace(row, cross_validation=final(steps))

    def measured(row: Compared) -> Compared:
        return replace(row, rademacher=_complexity(row.hypothesis_class, sample, seed, effort))

    columns = (
        fitted,
        *[tested] * bool(test),
        *[cross_validated] * (fold_of_row is not None),
        counted,
        *[measured] * with_rademacher,
    )
    cells = list(product(columns, _rows_of(half, len(rows))))
    for step, (fill, index) in enumerate(cells):
        yield Comparison(tuple(rows), delta, divide_delta, step / len(cells))
        rows[index] = fill(rows[index])
    yield Comparison(tuple(rows), delta, divide_delta)


@dataclass(frozen=True, eq=False)
class Complexities:
    """The Rademacher column alone. No bound needs it, so the window asks for it only with the table."""

    by_class: dict[HypothesisClass, Rademacher]
    progress: float


def improving_complexities(
    sample: Sample, classes: Sequence[HypothesisClass], seed: int = 0, half: int | None = None
) -> Iterator[Complexities]:
    found: dict[HypothesisClass, Rademacher] = {}
    rows = _rows_of(half, len(classes))
    for each in map(classes.__getitem__, rows):
        found[each] = _complexity(each, sample, seed, DEFAULT_EFFORT / len(classes))
        yield Complexities(dict(found), len(found) / len(rows))


def _rows_of(half: int | None, count: int) -> range:
    return range(count) if half is None else range(half, count, 2)


def _count(hypothesis_class: HypothesisClass, sample: Sample, effort: float) -> Count:
    """On many points a list of labelings ends in an "at least", which no bound can use. So it is brief."""
    if len(sample) > _MOST_POINTS_TO_LIST:
        points = distinct_points(hypothesis_class, sample).points
        if (direct := hypothesis_class.count(points, effort)) is not None:
            return Count(int(direct))
        effort /= 6 if len(points) <= _MOST_POINTS_TO_LIST else 18
    return count_labelings(hypothesis_class, sample, effort=effort)


def _complexity(hypothesis_class: HypothesisClass, sample: Sample, seed: int, effort: float) -> Rademacher:
    return rademacher(
        hypothesis_class, sample, MOST_DRAWS, seed, _share(hypothesis_class, sample, effort) / 8
    )


def _share(hypothesis_class: HypothesisClass, sample: Sample, effort: float) -> float:
    """Return a class's effort, which is less where a search is likely to use it all and still not end.

    On a few hundred points, a search that usually costs more than its share ends either early or far too
    late. A class with no exact solver gains less still from more effort.
    """
    cost = hypothesis_class.cost(len(sample))
    if cost == math.inf:
        return effort / 8
    return effort / 3 if cost > effort and len(sample) <= _FEW_HUNDRED else effort


def compared_classes(
    sample: Sample, classes: Sequence[HypothesisClass] | None = None, including: HypothesisClass | None = None
) -> tuple[HypothesisClass, ...]:
    """Return the classes of the table's rows, each once."""
    listed = usual_classes(sample.points.shape[1]) if classes is None else classes
    distinct = tuple(dict.fromkeys(map(check_hypothesis_class, [*listed, *filter(None, [including])])))
    if not distinct:
        raise Refusal("give at least one class to compare")
    return distinct


@lru_cache(maxsize=4)
def usual_classes(columns: int) -> tuple[HypothesisClass, ...]:
    """Return each class of the catalogue, at its defaults, that can read points with so many coordinates."""
    twin = "halfspaces" if columns == 2 else None  # in the plane they are the halfplanes
    classes = (CLASSES.create(name).for_columns(columns) for name in CLASSES if name != twin)
    return tuple(each for each in classes if each.coordinates <= columns and not each.is_typed)
