"""Answers in plain words, short enough for a card. The guarantee's is in `bounds.headline`."""

from __future__ import annotations

import math
from dataclasses import dataclass

from slt_gui.core.capacity.shattering import Verdict
from slt_gui.core.certainty import counted, range_in_words, whole, wrong
from slt_gui.core.hypothesis_class import HypothesisClass
from slt_gui.core.tasks import REGRESSION
from slt_gui.reports.fits import best_member
from slt_gui.reports.learning import Learned
from slt_gui.reports.solutions import Solution
from slt_gui.reports.verdict import is_past_counting, verdict_heading, verdict_sentence

_MOST_CELLS = 32
_LONG_NUMBER = 100_000  # two of them fill a card's headline


@dataclass(frozen=True)
class Answer:
    """A card's words, and its picture: a bar from 0 to 1."""

    headline: str
    detail: str = ""
    tone: str = ""  # "good" or "bad"
    solid: float | None = None  # the share of the bar that is known; None draws no bar
    pale: float = 0.0  # how far it may reach
    cells: int = 1  # few things are drawn one by one
    in_full: str = ""  # in the field's own terms
    source: str = ""  # the name of a bound


def fit_answer(solution: Solution) -> Answer:
    """Where the search was cut short, the range of the fewest errors comes first."""
    n, errors, fewest = solution.n, solution.errors, solution.lower_bound
    if n == 0:
        return Answer("Nothing to fit", f"No points, so {wrong(0, 0)}")
    best = best_member(solution.hypothesis_class, solution.exact)
    if fewest < errors:
        headline = range_in_words(fewest, errors) + " wrong" * (errors < _LONG_NUMBER)
        detail = f"{best} so far: {wrong(errors, n)}"
    elif errors >= _LONG_NUMBER and solution.exact:
        headline, detail = f"{whole(errors)} wrong", f"{best}: {wrong(errors, n)}"
    else:
        headline, detail = (
            wrong(errors, n),
            f"{best} for these points" + " (not proved)" * (not solution.exact),
        )
    return Answer(headline, detail, "", fewest / n, errors / n, _cells(n), solution.sentence)


def learned_answer(learned: Learned) -> Answer:
    if (n := learned.n) == 0:
        return Answer("Nothing to fit", "There are no points")
    if learned.task is REGRESSION:
        detail = f"On its training points: mean squared error {learned.training:.4g}"
        return Answer(f"Misses by {math.sqrt(learned.training):.3g}", detail, in_full=learned.sentence)
    errors = learned.errors
    headline = wrong(errors, n) if errors < _LONG_NUMBER else f"{whole(errors)} wrong"
    return Answer(headline, learned.name, "", errors / n, errors / n, _cells(n), learned.sentence)


def regression_test_answer(learned: Learned, is_test_sealed: bool) -> Answer:
    """Real values have no bound, so this is the test error, with its standard error carried to the root."""
    if learned.test is None:
        how = "Press Test this fit" if is_test_sealed else "Hold out a test set"
        return Answer("Not tested yet", f"Real values have no bound. {how}, under the canvas")
    miss, spread = math.sqrt(learned.test), learned.test_spread
    about = f" ± {float(f'{spread / (2 * miss):.2g}'):g}" if spread and math.isfinite(spread) else ""
    where = f"On {counted(learned.test_size, 'test point')}"
    detail = f"{where}: mean squared error {learned.test:.4g}"
    in_full = (
        f"{learned.name}. {detail}, whose root is {miss:.3g}{about}{about and ' (one standard error)'}. "
        "This is an estimate, not a bound, and it is fair only if the test points guided no choice."
    )
    return Answer(
        f"Misses by {miss:.3g}{about}",
        f"{where}. An estimate, fair if they guided no choice",
        in_full=in_full,
    )


def shattering_answer(
    hypothesis_class: HypothesisClass, verdict: Verdict, names_class: bool = False
) -> Answer:
    """`names_class` is for when the other cards are about a model from outside the class."""
    if verdict.n == 0:
        return Answer("No points yet", "Click on the canvas to add some")
    mark, tone = {True: ("✓ ", "good"), False: ("✗ ", "bad"), None: ("", "")}[verdict.shattered]
    total, sentence = 1 << verdict.n, verdict_sentence(hypothesis_class, verdict)
    detail = f"{verdict} ways to label the points are possible"
    if is_past_counting(verdict):
        detail = "There are too many ways to label the points to count them"
    if names_class:
        detail = f"by {hypothesis_class.title.lower()}" + f": {verdict} ways" * (
            not is_past_counting(verdict)
        )
    share = verdict.count.value / total
    reach = share if verdict.count.exact or verdict.shattered is False else 1.0
    return Answer(mark + verdict_heading(verdict), detail, tone, share, reach, _cells(total), sentence)


def shatters_in_words(hypothesis_class: HypothesisClass) -> str:
    """Say what the VC dimension means, where it is known."""
    lower, upper = hypothesis_class.vc_dimension.lower, hypothesis_class.vc_dimension.upper
    if lower == math.inf:
        return "Can shatter any number of points"
    if upper == 0:
        return "Shatters no point"
    if lower == upper:
        return f"Can shatter {counted(int(lower), 'point')}, never {int(lower) + 1}"
    return "The most points that it can shatter"


def _cells(things: int) -> int:
    return things if 0 < things <= _MOST_CELLS else 1
