"""Logarithms in floats, and to 100 digits for when a difference of them all but cancels."""

from decimal import Context
from functools import lru_cache
from math import log, log1p, log2
from typing import Any

from pycore.formula.ratios import Ratio, whole

# A result this many times smaller than what it was made from has too few digits left in floats.
_MOST_CANCELLATION = 100_000
_DIGITS = 100
# At 100 digits, a result this many times smaller is rounding noise around an exact 0.
_NOISE = 10**85


class CancellationError(ArithmeticError):
    """Floats are not enough here, so the work must be done again precisely."""


def bits(top: Any, bottom: int) -> float:
    """The logarithm to base 2."""
    ratio = top / bottom
    if 0.75 < ratio < 1.25:
        # Near 1 the ratio has lost the very digits that its logarithm is made of.
        return log1p((top - bottom) / bottom) / log(2)
    return log2(ratio)


def checked(result: Any, size: Any) -> Any:
    """The result of adding or subtracting numbers of the given size, if it can be trusted."""
    if abs(result) * _MOST_CANCELLATION < abs(size):
        raise CancellationError
    return result


def precise_logarithm(top: Any, bottom: int, base: int, _one: int) -> Ratio:
    top, bottom = whole(top, bottom)
    return _scaled_log(abs(top)) - _scaled_log(abs(bottom)), _scaled_log(base)


def without_noise(result: int, size: int) -> int:
    return result if abs(result) * _NOISE >= abs(size) else 0


@lru_cache(maxsize=4096)
def _scaled_log(number: int) -> int:
    context = Context(prec=_DIGITS + 5)
    return int(context.scaleb(context.ln(number), _DIGITS))
