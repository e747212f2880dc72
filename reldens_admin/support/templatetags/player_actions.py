from collections.abc import Mapping, Sequence
from typing import Any

from django import template

from reldens_admin.support.actions.rows import RowChange

register = template.Library()


@register.inclusion_tag("support/actions/changes.html")
def row_changes(changes: Sequence[RowChange], names: Mapping[int, str]) -> dict[str, Any]:
    """`names` are the players', by id."""
    return {"rows": [(names.get(change.player_id), change) for change in changes], "names": names}
