"""JavaScript's numbers, where Python's would raise or round otherwise."""

import math
import re
from functools import lru_cache

_SPACE = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_DECIMAL = re.compile(r"[+-]?(?:Infinity|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)")
_PREFIXED = re.compile(r"0(?:[xX][0-9a-fA-F]{1,255}|[oO][0-7]{1,255}|[bB][01]{1,255})")


@lru_cache(maxsize=4096)
def to_number(text: str) -> float:
    """`Number(text)`."""
    text = text.strip(_SPACE)
    if _DECIMAL.fullmatch(text):
        return float(text)
    if _PREFIXED.fullmatch(text):
        return float(int(text, 0))
    return math.nan if text else 0.0


def divide(dividend: float, divisor: float) -> float:
    return dividend / divisor if divisor else dividend * math.copysign(math.inf, divisor)


def floor(value: float) -> float:
    return float(math.floor(value)) if math.isfinite(value) else value


def ceil(value: float) -> float:
    return -floor(-value)


def round_half_up(value: float) -> float:
    """`Math.round`. Python's `round` takes halves to the even side."""
    below = floor(value)
    return below + 1 if value - below >= 0.5 else below


def plain(value: float) -> int | float | None:
    """The number as JSON writes it: whole if it can be, and None if it is not finite."""
    if not math.isfinite(value):
        return None
    return int(value) if value == int(value) and abs(value) <= 2**53 else value
