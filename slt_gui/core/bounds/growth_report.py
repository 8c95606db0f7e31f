"""The chain count ≤ growth ≤ Sauer's sum ≤ 2ⁿ, whose links are different numbers."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from slt_gui.core.bounds.capacity import LN_2, Capacity, dimension_of, log_growth_of
from slt_gui.core.bounds.curves import whole_steps
from slt_gui.core.bounds.wording import from_logarithm
from slt_gui.core.certainty import Count, counted, whole
from slt_gui.core.combinatorics import sauer_sum
from slt_gui.core.growth import growth, log_growth
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.report import Axis, Chart, Dots, Line, Mark, Report, Rule, Table

_MOST_JSON_BITS = 4096  # Python's own reader refuses much longer numbers
_EVERY_N_UP_TO = 40
_LARGEST_PLAIN_LOG = math.log(1e15)


def count_json(count: Count) -> dict[str, Any]:
    """Return a count for JSON. One too long to write has only its logarithm."""
    value = count.value if count.value.bit_length() <= _MOST_JSON_BITS else None
    side = {} if count.exact else {"side": count.side}
    return {"value": value, "exact": count.exact, "log2": math.log2(count.value), **side}


def break_point(hypothesis_class: HypothesisClass) -> Count | None:
    """Return the least n at which no points are shattered, or None where none is known."""
    d = dimension_of(hypothesis_class)
    return None if d == math.inf else Count(int(d) + 1, d == hypothesis_class.vc_dimension.lower, "at most")


def growth_report(hypothesis_class: HypothesisClass, n: int, count: Count | None = None) -> Report:
    """Return the count on n points, where it is known, against the growth function, Sauer's bounds and 2ⁿ."""
    most, breaks = growth(hypothesis_class, n), break_point(hypothesis_class)
    ceilings = {
        name: from_logarithm(log_growth_of(each, n)) for name, each in _sauer_bounds(hypothesis_class).items()
    }
    rows = [] if count is None else [("labelings of these points", str(count))]
    rows += [("growth function Π(n)", str(most)), *ceilings.items(), ("all labelings, 2ⁿ", whole(1 << n))]

    here = "" if count is None else f"These points have {count}; "
    answer = (
        f"{here}{'the' if here else 'The'} most on any {counted(n, 'point')} is {most}, of {whole(1 << n)}."
    )
    if breaks is not None:
        answer += f" The break point is {breaks}: from there on no set is shattered."
    elif hypothesis_class.vc_dimension.lower == math.inf:
        answer += " There is no break point: some set of every size is shattered."
    return Report(
        "How many labelings can the class give?",
        answer,
        (_chart(hypothesis_class, n, count),),
        (Table(f"Labelings of {counted(n, 'point')}", ("Quantity", "Count"), tuple(rows)),),
        {
            "growth": count_json(most),
            "sauer": _sauer_json(hypothesis_class, n),
            "break_point": breaks and {"value": breaks.value, "exact": breaks.exact},
        },
    )


def _sauer_json(hypothesis_class: HypothesisClass, n: int) -> dict[str, Any] | None:
    d = dimension_of(hypothesis_class)
    return None if d == math.inf else count_json(Count(sauer_sum(n, d)))


def _sauer_bounds(hypothesis_class: HypothesisClass) -> dict[str, Capacity]:
    d = dimension_of(hypothesis_class)
    conventions = {"Sauer's sum": "sauer", "(en/d)ᵈ": "(en/d)^d"}
    return {} if d == math.inf else {name: Capacity(d, growth=each) for name, each in conventions.items()}


@lru_cache(maxsize=16)
def _curves(hypothesis_class: HypothesisClass, last: int) -> tuple[list[int], dict[str, np.ndarray]]:
    """Return sizes up to `last`, and the logarithm of each curve there, from the lowest curve to the highest."""
    sizes = list(range(1, last + 1)) if last <= _EVERY_N_UP_TO else whole_steps(1, last, _EVERY_N_UP_TO)
    name = "growth Π(n)" if growth(hypothesis_class, last).exact else "growth Π(n), at most"
    curves = {name: [log_growth(hypothesis_class, n) for n in sizes]}
    for title, capacity in _sauer_bounds(hypothesis_class).items():
        curves[title] = [log_growth_of(capacity, n) for n in sizes]
    curves["2ⁿ"] = [n * LN_2 for n in sizes]
    return sizes, {title: np.array(logs) for title, logs in curves.items()}


def _chart(hypothesis_class: HypothesisClass, n: int, count: Count | None) -> Chart:
    breaks = break_point(hypothesis_class)
    # The axis moves in steps, so that adding a point seldom changes it.
    reach = max(12, n + 2, min(2 * breaks.value, 4 * n + 20) if breaks else 0)
    last = 4 * math.ceil(reach / 4) if reach <= _EVERY_N_UP_TO else 1 << reach.bit_length()
    sizes, curves = _curves(hypothesis_class, last)
    *polynomial, exponential = (logs[-1] for logs in curves.values())
    top = min(exponential, 1.25 * max(polynomial) + 1) * 1.03
    is_plain = top <= _LARGEST_PLAIN_LOG

    def heights(logs: Any) -> np.ndarray:
        return np.exp(np.minimum(logs, 4 * top)) if is_plain else np.asarray(logs) / LN_2

    styles: list[dict[str, Any]] = [
        {"colour": 0, "markers": last <= _EVERY_N_UP_TO},
        *[{"colour": 1, "stroke": "dashed"}, {"colour": 4, "stroke": "dashed"}][: len(curves) - 2],
        {"colour": 3, "stroke": "dotted"},
    ]
    marks: list[Mark] = [
        Line(name, sizes, heights(logs), **style) for (name, logs), style in zip(curves.items(), styles)
    ]
    if count is not None and n:
        marks.append(Dots(f"these points: {count}", [n], heights([math.log(count.value)]), colour=2))
    if breaks is not None and breaks.value <= last:
        marks.append(Rule(f"break point {breaks}", breaks.value, vertical=True))
    return Chart(
        f"The growth of {hypothesis_class.describe()[0].lower()}{hypothesis_class.describe()[1:]}",
        Axis("number of points n", log=last > _EVERY_N_UP_TO, low=1, high=last, integer=True),
        Axis(
            "labelings" if is_plain else "log₂ of the labelings",
            log=is_plain,
            low=float(is_plain),
            high=float(heights(top)),
        ),
        tuple(marks),
        "Past the break point the growth leaves 2ⁿ, and stays below Sauer's polynomial."
        if breaks
        else "With no break point known, nothing holds the growth below 2ⁿ.",
    )
