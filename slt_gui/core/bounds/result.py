"""A bound computed: its value, or the reason why it has none."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from slt_gui.core.bounds import solving
from slt_gui.core.bounds.capacity import Capacity, ClassOrCapacity
from slt_gui.core.bounds.catalogue import BOUNDS, definition_of
from slt_gui.core.bounds.definition import KINDS, Definition, Kind, Symbol
from slt_gui.core.bounds.setting import DoesNotApply, Setting, checked_setting
from slt_gui.core.bounds.wording import BELOW_ONE, rounded_up
from slt_gui.core.certainty import confidence, whole


class SymbolValue(NamedTuple):
    symbol: str
    value: str
    meaning: str


@dataclass(frozen=True, repr=False)
class Bound:
    """The right-hand side of a bound, unclipped. Where it does not apply, that is ∞ and `reason` says why."""

    name: str
    setting: Setting
    value: float
    reason: str = ""

    @property
    def definition(self) -> Definition:
        """Its formula, conditions and source."""
        return BOUNDS[self.name]

    @property
    def title(self) -> str:
        return self.definition.title

    @property
    def kind(self) -> Kind:
        return self.definition.kind

    @property
    def applies(self) -> bool:
        return not self.reason

    @property
    def gap(self) -> float:
        """The value less the error rate; for a bound on excess risk, the value itself."""
        return solving.gap_of(self.definition, self.setting, self.value)

    @property
    def vacuous(self) -> bool:
        return self.value > BELOW_ONE

    @property
    def below_one_from(self) -> int | None:
        """The n where it falls below 1 at this error rate; None if it never does, or that cannot be told."""
        if not self.applies:
            return None
        return solving.below_one_from(self.name, self.setting, self.setting.n if self.vacuous else 1)

    @property
    def caveat(self) -> str:
        """Why the value is not a proved bound, where it is not."""
        entropy, capacity = self.setting.annealed_entropy, self.setting.capacity
        underlying = BOUNDS[self.setting.base] if self.name == "vc-excess" else self.definition
        if underlying.name == "vc-annealed" and entropy and not entropy.exact:
            return "an estimate, from a simulated entropy"
        if underlying.reads_growth and isinstance(capacity, Capacity) and capacity.growth == "n^d":
            return "with n^d, a course's approximation of growth"
        return ""

    @property
    def symbols(self) -> tuple[SymbolValue, ...]:
        """The current value of each symbol in the formula."""
        return tuple(
            SymbolValue(each.text, self._show(each), each.meaning) for each in self.definition.symbols
        )

    @property
    def statement(self) -> str:
        """The claim in words: "With probability 95%, true risk ≤ 0.295, for every member of …"."""
        if not self.applies:
            return f"{self.title} {self}."
        quantity, scope = KINDS[self.kind]
        failure = self.definition.deltas_spent * self.setting.delta
        opening = f"With probability {confidence(failure)}, {quantity}" if failure else quantity.capitalize()
        return f"{opening} ≤ {rounded_up(self.value)}, {scope}."

    def to_json(self) -> dict[str, Any]:
        if not self.applies:
            return {"value": None, "kind": self.kind, "applies": False, "reason": self.reason}
        numbers = {"value": self.value, "gap": self.gap, "kind": self.kind, "applies": True}
        later = {"below_one_from": self.below_one_from} if self.vacuous else {}
        return numbers | later | ({"caveat": self.caveat} if self.caveat else {})

    def _show(self, symbol: Symbol) -> str:
        try:
            return symbol.show(self.setting) if self.setting.n else "—"
        except DoesNotApply:
            return "—"

    def __str__(self) -> str:
        if not self.applies:
            return f"does not apply: {self.reason}"
        shown = rounded_up(self.value) + (f" ({self.caveat})" if self.caveat else "")
        if not self.vacuous:
            return shown
        if (n := self.below_one_from) is None:
            return f"{shown}: says nothing"
        return f"{shown}: says nothing yet; below 1 from n = {whole(n)}"

    def __repr__(self) -> str:
        return f"Bound({self.name}: {self})"


def bound(
    name: str, capacity: ClassOrCapacity | None, n: int, errors: int = 0, delta: float = 0.05, **options: Any
) -> Bound:
    """Return a bound from the catalogue, for a hypothesis that makes `errors` errors on n i.i.d. points.

    Parameters
    ----------
    capacity : a hypothesis class, a `Capacity`, or None for a held-out bound.
    delta : the chance that the bound fails, above 0 and at most 1/2.
    rademacher : a result of `rademacher`; or a number, with `draws` if it is a mean over sign vectors.
    count : a result of `count_labelings`, or a whole number.
    loss_range : L, for the bounds on finite classes.
    annealed_entropy : ln E N at 2n, as a number or an Estimate.
    base : the bound whose gap `vc-excess` takes: "vc-dimension", "vc" or "vc-annealed".
    exact_erm : False where the errors may not be the fewest, which rules out bounds on excess risk.
    """
    return evaluate(name, checked_setting(capacity, n, errors, delta, **options))


def evaluate(name: str, setting: Setting) -> Bound:
    definition = definition_of(name)
    try:
        if setting.n == 0:
            raise DoesNotApply("needs at least one point")
        value = definition.compute(setting)
        if not definition.includes_risk and not setting.exact_erm:
            raise DoesNotApply("needs the exact ERM")
    except DoesNotApply as reason:
        return Bound(name, setting, math.inf, str(reason))
    return Bound(name, setting, value)
