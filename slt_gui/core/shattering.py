"""How many labelings a class gives on some points, and whether that is all 2ⁿ of them.

The count comes from the class's direct route where it has one, and otherwise from listing. The verdict
often comes long before it: the points are not shattered if there are more than the VC dimension, if two
coincide, or if any one labeling is impossible. A list that is cut short proves "at least".
"""

from collections.abc import Iterator
from dataclasses import dataclass

from numpy.typing import ArrayLike

from slt_gui.core.budget import AT_ONCE, Budget
from slt_gui.core.certainty import Count, whole
from slt_gui.core.growth import growth
from slt_gui.core.hypothesis_class import HypothesisClass, check_hypothesis_class
from slt_gui.core.listing import Listing, labelings
from slt_gui.core.progress import check_effort, final
from slt_gui.core.realization import Realization, impossible_examples, realize
from slt_gui.core.sample import Sample, as_points, leading_coordinates

__all__ = ["Realization", "Verdict", "count_labelings", "improving_verdicts", "labelings", "realize"]

DEFAULT_EFFORT = 3.0
_MANY_POINTS = 20_000  # merging more takes a noticeable time


@dataclass(frozen=True, repr=False)
class Verdict:
    """The labelings of n points, and whether they are all 2ⁿ: None where that is unknown."""

    n: int
    count: Count
    shattered: bool | None
    progress: float = 1.0

    def __str__(self) -> str:
        return f"{self.count} of {whole(1 << self.n)}"

    def __repr__(self) -> str:
        word = {True: "shattered", False: "not shattered", None: "unknown"}[self.shattered]
        return f"Verdict({word}: {self})"


def count_labelings(
    hypothesis_class: HypothesisClass, points: ArrayLike | Sample, *, effort: float = DEFAULT_EFFORT
) -> Count:
    """Return the number of labelings that the class gives, or "at least" so many where effort runs out."""
    return final(improving_verdicts(hypothesis_class, points, effort)).count


def improving_verdicts(
    hypothesis_class: HypothesisClass, points: ArrayLike | Sample, effort: float = DEFAULT_EFFORT
) -> Iterator[Verdict]:
    """Yield a verdict at once, and then verdicts with higher counts."""
    check_hypothesis_class(hypothesis_class)
    effort, rows = check_effort(effort), as_points(points)
    n = len(leading_coordinates(rows, hypothesis_class.coordinates, f"the class {hypothesis_class.name}"))
    is_refuted = n > hypothesis_class.vc_dimension.upper

    def verdict(value: int, exact: bool, progress: float = 1.0) -> Verdict:
        shattered = value == 1 << n if exact else False if is_refuted else None
        return Verdict(n, Count(value, exact), shattered, progress)

    if n > _MANY_POINTS:
        yield verdict(1, False, 0.0)
    places = hypothesis_class.places(rows).points
    is_refuted = is_refuted or len(places) < n
    direct = hypothesis_class.count(places, min(effort, AT_ONCE))
    if direct is not None:
        yield verdict(int(direct), True)
        return

    budget = Budget(effort)
    listing = Listing(hypothesis_class, places, budget)
    most = growth(hypothesis_class, len(places)).value
    found, is_slow = 0, False
    for labeling in listing:
        found += labeling is not None
        if found == most:
            break
        if not is_slow and (budget.spent >= AT_ONCE or budget.left < AT_ONCE):
            is_slow = True
            yield verdict(found, False, budget.share_spent)
            examples = impossible_examples(hypothesis_class, places, min(effort / 4, 0.5))
            if not is_refuted and next(examples, None) is not None:
                is_refuted = True
                yield verdict(found, False, budget.share_spent)
            direct = hypothesis_class.count(places, effort)
            if direct is not None:
                yield verdict(int(direct), True)
                return
        elif budget.is_report_due():
            yield verdict(found, False, budget.share_spent)
    yield verdict(found, listing.is_complete or found == most)
