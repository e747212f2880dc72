"""Keeping what a message quotes short enough to read."""

from collections.abc import Sequence

from reldens_admin.engine import js
from reldens_admin.engine.js import Json

_MAX_ITEMS = 5
_MAX_CHARACTERS = 80


def listed(items: Sequence[object]) -> str:
    text = ", ".join(map(str, items[:_MAX_ITEMS]))
    return f"{text} and {len(items) - _MAX_ITEMS:,} more" if len(items) > _MAX_ITEMS else text


def shortened(text: str) -> str:
    return text if len(text) <= _MAX_CHARACTERS else f"{text[:_MAX_CHARACTERS]}…"


def shown(value: Json) -> str:
    return shortened(js.show(value))


def dotted(path: Sequence[object]) -> str:
    return ".".join(map(str, path))


def players_have(number: int) -> str:
    return "1 player has" if number == 1 else f"{number:,} players have"
