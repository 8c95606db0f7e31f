"""Which bound leads. The rule ignores the data: the least of several bounds, each at δ, fails at δ."""

import math
from typing import Any

from slt_gui.core.bounds.capacity import ClassOrCapacity, dimension_of
from slt_gui.core.bounds.result import Bound, evaluate
from slt_gui.core.bounds.setting import ALL_LABELINGS, Setting, checked_setting
from slt_gui.core.certainty import Count
from slt_gui.core.parameters import DELTA

TEXTBOOK = "vc-dimension"
HELD_OUT = "test-set"


def headline_name(capacity: ClassOrCapacity) -> str:
    """Return the bound that leads for a class, where there is no test set."""
    if capacity.size is not None:
        return "occam"
    return "hypergeometric" if dimension_of(capacity) < math.inf else "labeling-count"


def headline(
    capacity: ClassOrCapacity,
    n: int,
    errors: int,
    delta: float,
    count: Count | None = None,
    test: tuple[int, int] | None = None,
) -> Bound:
    """Return the leading bound.

    Parameters
    ----------
    count : the labelings of these points. Only a class of infinite d reads it; 2ⁿ unless it is exact.
    test : the size of a test set and the errors on it.
    """
    if test is not None and test[0]:
        return evaluate(HELD_OUT, checked_setting(None, *test, delta))
    return evaluate(headline_name(capacity), setting_on_points(capacity, n, errors, delta, count))


def setting_on_points(
    capacity: ClassOrCapacity, n: int, errors: int, delta: float, count: Count | None = None, **options: Any
) -> Setting:
    """Return the setting for a sample, which may be empty. A count that is not exact gives way to 2ⁿ."""
    if n == 0:
        return Setting(capacity, 0, 0, DELTA.checked("δ", delta))
    usable = count if count is not None and count.exact else ALL_LABELINGS
    return checked_setting(capacity, n, errors, delta, count=usable, **options)
