"""JSON and its values as JavaScript treats them, which decides every byte of a payload."""

import json
import math
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from json.encoder import encode_basestring
from typing import Any, NoReturn

Json = Any
JsonObject = dict[str, Json]

MAX_DEPTH = 64
POISONED_KEYS = frozenset({"__proto__", "constructor", "prototype"})

_SURROGATE = re.compile("[\ud800-\udfff]")
_ARRAY_INDEX = re.compile(r"0|[1-9][0-9]{0,9}")
#: Python spells these otherwise than JavaScript. As one pattern they would be slow to search for.
_PYTHON_NUMBERS = list(map(re.compile, [r"\.0[,\]}]", r"e-0\d[,\]}]", r"e\+", "Infinity", "NaN"]))


class JsonError(ValueError):
    """The text is not JSON, or is nested past MAX_DEPTH."""


def number(literal: str) -> int | float:
    value = float(literal)
    return int(value) if value.is_integer() and abs(value) <= 2**53 else value


def refuse_constant(literal: str) -> NoReturn:
    """Python's parser would accept NaN and Infinity."""
    raise JsonError(f"{literal} is not a JSON value")


_decoder = json.JSONDecoder(parse_int=number, parse_float=number, parse_constant=refuse_constant)
_encoder = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))


def _too_deep(value: Json) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for item in level
            if isinstance(item, dict | list)
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    return bool(level)


@lru_cache(maxsize=4096)
def parse(text: str) -> Json:
    """`JSON.parse`. Results are shared between callers, so never change one in place."""
    too_deep = f"nested more than {MAX_DEPTH} levels deep"
    try:
        value = _decoder.decode(text)
    except json.JSONDecodeError as error:
        raise JsonError(f"{error.msg} at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise JsonError(too_deep) from None
    if text.count("{") + text.count("[") >= MAX_DEPTH and _too_deep(value):
        raise JsonError(too_deep)
    return value


def read_column(text: str | None, fallback: Json) -> Json:
    """What the engine makes of a JSON column: it silently takes `fallback` for nonsense."""
    try:
        value = parse(text) if text else None
    except JsonError:
        return fallback
    if not truthy(value) or (isinstance(value, dict) and not POISONED_KEYS.isdisjoint(value)):
        return fallback
    return value


def spread(value: Json) -> JsonObject:
    """The keys that `Object.assign` copies from a value."""
    if isinstance(value, dict):
        return value
    if isinstance(value, str):  # JavaScript counts in UTF-16, so an emoji is two items.
        value = list(map(chr, memoryview(value.encode("utf-16", "surrogatepass")).cast("H")[1:]))
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return {}


def read_params(text: str | None) -> JsonObject:
    return spread(read_column(text, {}))


def is_blank(text: str | None) -> bool:
    """Whether a JSON column holds nothing: NULL, no text, or an empty object."""
    return "".join((text or "").split()) in ("", "{}")


def truthy(value: Json) -> bool:
    if isinstance(value, float) and math.isnan(value):
        return False
    return isinstance(value, dict | list) or bool(value)


def is_number(value: Json) -> bool:
    return type(value) in (int, float)


def key_order(keys: Iterable[str]) -> list[str]:
    """An object's keys as JavaScript lists them: array indexes first, ascending."""
    keys = list(keys)
    numbers = filter(_ARRAY_INDEX.fullmatch, filter(str.isdigit, keys))
    indexes = {key for key in numbers if int(key) < 2**32 - 1}
    if not indexes:
        return keys
    return sorted(indexes, key=int) + [key for key in keys if key not in indexes]


def _write_float(value: float) -> str:
    if not math.isfinite(value):
        return "null"
    if not value:
        return "0"
    digits = Decimal(repr(value)).normalize()
    return format(digits, "f" if 1e-6 <= abs(value) < 1e21 else "e")


def _write(value: Json) -> str:
    kind = type(value)
    if kind is str:
        return encode_basestring(value)
    if kind is bool:
        return "true" if value else "false"
    if kind is int:
        return str(value)
    if kind is dict:
        members = [f"{encode_basestring(key)}:{_write(value[key])}" for key in key_order(value)]
        return "{" + ",".join(members) + "}"
    if kind is float:
        return _write_float(value)
    if value is None:
        return "null"
    return "[" + ",".join(map(_write, value)) + "]"


def stringify(value: Json) -> str:
    """`JSON.stringify`, byte for byte."""
    text = _write(value)
    if text.isascii():
        return text
    return _SURROGATE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def show(value: Json) -> str:
    """A value as JavaScript's console would write it."""
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return stringify(value)


def detach(value: Json) -> Json:
    """A copy made of nothing but JSON's own types."""
    return json.loads(json.dumps(value))


def size(value: Json) -> int:
    """The bytes of `stringify`. Python's far quicker text is as long, but for some numbers."""
    text = _encoder.encode([value])
    if any(spelling.search(text) for spelling in _PYTHON_NUMBERS):
        text = stringify([value])
    return len(text.encode(errors="backslashreplace")) - len("[]")


def to_string(value: Json) -> str:
    """`String(value)`, which is what a value becomes when it is used as a key."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return "[object Object]"
    if isinstance(value, list):
        return ",".join("" if item is None else to_string(item) for item in value)
    return stringify(value)


def printable(text: str) -> str:
    """Escape what JSON can spell but a page, a terminal or a database cannot hold."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\u0000")
