"""A class with the complement of every member added."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from slt_gui.core.hypotheses import Classifier, Complement
from slt_gui.core.hypothesis_class import HypothesisClass


@dataclass(frozen=True)
class EitherSign(HypothesisClass):
    base: HypothesisClass

    def maximize(self, points: np.ndarray, weights: np.ndarray) -> Classifier:
        candidates = self.base.maximize(points, weights), Complement(self.base.maximize(points, -weights))
        return max(candidates, key=lambda hypothesis: int(weights @ hypothesis.predict_canonical(points)))

    def to_json(self) -> dict[str, Any]:
        return self.base.to_json() | {"either_sign": True}


def with_either_sign(hypothesis_class: HypothesisClass, either_sign: bool = True) -> HypothesisClass:
    """Return a class with or without its complements."""
    base = hypothesis_class.base if isinstance(hypothesis_class, EitherSign) else hypothesis_class
    return EitherSign(base) if either_sign else base
