"""Numbers and lists in words."""

from collections.abc import Iterable

from django.template.defaultfilters import pluralize
from django.utils.text import Truncator

from reldens_admin.engine.js import printable
from reldens_admin.engine.sizes import size_text


def size(count: int | None) -> str:
    """What a room sends."""
    return "never opens" if count is None else size_text(count)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def listed(names: Iterable[str]) -> str:
    """With commas, and cut short if there are many."""
    return printable(Truncator(", ".join(names)).chars(400))
