"""Identities among rounded features, such as sin²x + cos²x = 1.

Rounding breaks them in the last digit, and an exact solver would take that noise for one more feature. So a
feature is set to 0 where it is a combination of earlier ones, to within rounding, both at many probes and at
the points themselves. The span is then what it is on paper.
"""

from dataclasses import replace

import numpy as np

from slt_gui.core.expressions import Features
from slt_gui.core.expressions.tree import Node

_ROUNDING = 1e-13  # of the size of the terms: a few operations on values of 15 digits

Identities = dict[int, np.ndarray]  # for a redundant feature, a combination of all that is 0


@np.errstate(all="ignore")
def find_identities(features: Features, probes: np.ndarray) -> Identities:
    values = features.evaluate(probes)
    values = values[np.isfinite(values).all(axis=1)]
    if len(values) < 2 * len(features):
        return {}
    rows = values / (np.abs(values).max(axis=1, keepdims=True) + 1e-300)
    identities, kept = Identities(), list[int]()
    for column in range(len(features)):
        combination = np.zeros(len(features))
        combination[kept], combination[column] = np.linalg.lstsq(rows[:, kept], rows[:, column])[0], -1
        combination[np.abs(combination) < _ROUNDING] = 0
        if _holds(combination, values):
            identities[column] = combination
        else:
            kept.append(column)
    return identities


def without_redundancy(features: Features, identities: Identities, points: np.ndarray) -> Features:
    """Multiply each redundant feature by 0, which leaves it undefined where it was."""
    if not identities:
        return features
    values, trees = np.nan_to_num(features.with_error(points)[0]), list(features.trees)
    for column, combination in identities.items():
        if _holds(combination, values):
            trees[column] = Node("*", (Node("number"), trees[column]))
    return replace(features, trees=tuple(trees))


@np.errstate(all="ignore")
def _holds(combination: np.ndarray, values: np.ndarray) -> bool:
    return bool((np.abs(values @ combination) <= _ROUNDING * (np.abs(values) @ np.abs(combination))).all())
