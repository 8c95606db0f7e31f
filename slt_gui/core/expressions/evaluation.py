"""The value of a tree at many points: in floats, in floats with a proved error bound, and in fractions.

The bound follows each operation (a running error analysis: Higham, *Accuracy and Stability of Numerical
Algorithms*, §3.3), so nearly every sign is proved in floats, and fractions are needed for the rest alone.
A value is undefined after a division by zero, or where a rounded function gives no finite number.
"""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from slt_gui.core.decimals import as_fraction, canonical
from slt_gui.core.expressions.tree import RATIONAL, ROUNDED, Node

_ROUNDING = 2.0**-51  # four times the error of one operation, which leaves room for rounding the bound itself
_UNDERFLOW = 1e-300
_EXACT: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "negative": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "sign": lambda value: Fraction((value > 0) - (value < 0)),
    "floor": lambda value: Fraction(math.floor(value)),
}

Parameters = Sequence[Any] | np.ndarray
Bounded = tuple[np.ndarray, np.ndarray]  # values, and bounds on their errors: inf or NaN where none is known


@np.errstate(all="ignore")
def in_floats(node: Node, points: np.ndarray, parameters: Parameters = ()) -> np.ndarray:
    """Return approximate values. Each parameter may be a column of values, which gives a row for each."""
    return _in_floats(node, points, parameters)


def _in_floats(node: Node, points: np.ndarray, parameters: Parameters) -> np.ndarray:
    if node.operation == "number":
        return np.array(float(node.value))
    if node.operation == "coordinate":
        return np.ascontiguousarray(points[:, node.index])  # numpy's sine may round a strided array otherwise
    if node.operation == "parameter":
        return np.asarray(parameters[node.index])
    function = RATIONAL.get(node.operation) or ROUNDED[node.operation]
    operands = [_in_floats(operand, points, parameters) for operand in node.operands]
    value = function(*operands)
    if node.operation in ("sin", "cos", "tan") and any(each.operation == "pi" for each in node.walk()):
        # sin πx is 0 at whole x, but for the rounding of π, which is less than a step in x's last digit.
        return np.where(np.abs(value) < _ROUNDING * np.abs(operands[0]), 0.0, value)
    return value


@np.errstate(all="ignore")
def with_error(node: Node, points: np.ndarray, parameters: Parameters = ()) -> Bounded:
    """Return a value and a bound on its error at each canonical point."""
    value, error = _with_error(node, points, parameters)
    return np.broadcast_to(value, len(points)), np.broadcast_to(error, len(points))


def _with_error(node: Node, points: np.ndarray, parameters: Parameters) -> Bounded:
    if node.operation not in RATIONAL:
        read = _rounded if node.operation in ROUNDED else _in_floats
        value = read(node, points, parameters)
        return value, _ROUNDING * np.abs(value) + _UNDERFLOW
    operands = [_with_error(operand, points, parameters) for operand in node.operands]
    if node.operation == "^":
        return _bounded_power(operands[0], int(node.operands[1].value))
    return _bounded(node.operation, *operands)


def _bounded(operation: str, *operands: Bounded) -> Bounded:
    value = RATIONAL[operation](*(operand[0] for operand in operands))
    (left, left_error), (right, right_error) = operands[0], operands[-1]
    if operation == "*":
        error = np.abs(left) * right_error + (np.abs(right) + right_error) * left_error
    elif operation == "/":
        least = np.abs(right) - right_error
        error = np.where(least > right_error, (left_error + np.abs(value) * right_error) / least, np.inf)
    elif operation in ("sign", "floor"):
        step = RATIONAL[operation]
        error = np.where(step(left - 2 * left_error) == step(left + 2 * left_error), 0.0, np.inf)
        error = error + 0 * left_error  # an undefined operand stays in doubt
    else:
        error = left_error + right_error if len(operands) == 2 else left_error
    return value, error * (1 + 4 * _ROUNDING) + _ROUNDING * np.abs(value) + _UNDERFLOW


def _bounded_power(base: Bounded, exponent: int) -> Bounded:
    if exponent <= 0:
        one = np.array(1.0), 0 * base[1] + _UNDERFLOW  # an undefined base stays in doubt
        return _bounded("/", one, _bounded_power(base, -exponent)) if exponent else one
    if exponent == 1:
        return base
    half = _bounded_power(base, exponent // 2)
    square = _bounded("*", half, half)
    return _bounded("*", square, base) if exponent % 2 else square


@np.errstate(all="ignore")
def _rounded(node: Node, points: np.ndarray, parameters: Parameters) -> np.ndarray:
    value = np.atleast_1d(_in_floats(node, points, parameters))
    finite = np.abs(value) < 1e300
    return np.where(finite, canonical(np.where(finite, value, 0.0)), np.nan)


def is_surely_undefined(node: Node, points: np.ndarray, parameters: Parameters = ()) -> np.ndarray:
    """Return where a rounded function has no value, which it takes no fractions to see."""
    if node.operation in ROUNDED:
        return np.broadcast_to(np.isnan(_rounded(node, points, parameters)), len(points))
    undefined = np.zeros(len(points), dtype=bool)
    for operand in node.operands:
        undefined |= is_surely_undefined(operand, points, parameters)
    return undefined


def in_fractions(node: Node, points: np.ndarray, parameters: Parameters = ()) -> list[Fraction | None]:
    """Return the exact value at each canonical point, or None where it is undefined."""
    if node.operation == "number":
        return [node.value] * len(points)
    if node.operation not in RATIONAL:
        read = _rounded if node.operation in ROUNDED else _in_floats
        values = np.broadcast_to(read(node, points, parameters), len(points)).tolist()
        return [None if math.isnan(value) else as_fraction(value) for value in values]
    columns = [in_fractions(operand, points, parameters) for operand in node.operands]
    return [_apply(_EXACT[node.operation], operands) for operands in zip(*columns)]


def _apply(function: Callable[..., Fraction], operands: tuple[Fraction | None, ...]) -> Fraction | None:
    try:
        return None if any(operand is None for operand in operands) else function(*operands)
    except ZeroDivisionError:
        return None
