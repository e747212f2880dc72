"""Numbers in words."""

from django.template.defaultfilters import pluralize

from reldens_admin.engine.sizes import size_text


def size(count: int | None) -> str:
    """What a room sends."""
    return "never opens" if count is None else size_text(count)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"
