"""The sign of a polynomial in 256-bit integers that wrap, for compiled code. numba stops at 64 bits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

BITS = 256


@dataclass(frozen=True)
class _Wide:
    """A value in LLVM's code. Arithmetic on it writes instructions, so a plain formula compiles itself."""

    builder: Any
    value: Any

    def __add__(self, other: _Wide) -> _Wide:
        return _Wide(self.builder, self.builder.add(self.value, other.value))

    def __sub__(self, other: _Wide) -> _Wide:
        return _Wide(self.builder, self.builder.sub(self.value, other.value))

    def __mul__(self, other: _Wide) -> _Wide:
        return _Wide(self.builder, self.builder.mul(self.value, other.value))


def wide_sign(polynomial: Callable[[Any], Any]) -> Any:
    """Return a compiled function for the sign of a polynomial, which is right if its value is below 2²⁵⁵.

    That function takes a tuple with a pair of 64-bit integers for each variable, which is their product.
    """
    from llvmlite import ir
    from numba import types
    from numba.core.cgutils import unpack_tuple
    from numba.extending import intrinsic

    wide, word = ir.IntType(BITS), ir.IntType(64)

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = (unpack_tuple(builder, pair) for pair in unpack_tuple(builder, arguments[0]))
        factors = ([_Wide(builder, builder.sext(factor, wide)) for factor in pair] for pair in pairs)
        value = polynomial([one * other for one, other in factors]).value
        above, below = (builder.zext(builder.icmp_signed(test, value, wide(0)), word) for test in "><")
        return builder.sub(above, below)

    return intrinsic(lambda typing_context, pairs: (types.int64(pairs), write))
