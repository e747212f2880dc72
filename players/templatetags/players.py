from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import template
from django.http import HttpRequest

from players.models import PlayerMove, PlayerState
from players.standing import join_badge
from reldens_admin.engine.rows import Room
from reldens_admin.panel.pages import game_for
from reldens_admin.panel.widgets import select_options
from reldens_admin.workspace.models import Workspace

register = template.Library()


register.filter(join_badge)


@register.simple_tag
def pulled_at() -> datetime | None:
    return Workspace.load().pulled_at


@register.simple_tag
def waiting_moves() -> int:
    return PlayerMove.objects.count()


@register.simple_tag
def room_options(rooms: Iterable[Room], chosen: Room, parameter: str, query: str = "") -> str:
    """For a `select[data-navigate]`, which adds the parameter to this query string."""
    prefix = f"?{query}{'&' * bool(query)}{parameter}="
    choices = ((f"{prefix}{room.id}", room.name) for room in rooms)
    return select_options(choices, f"{prefix}{chosen.id}")


@register.simple_tag
def saved_in(request: HttpRequest, rooms: Iterable[Any]) -> dict[str, Any]:
    """How many players are saved in these rooms, and where a deletion would send them."""
    count = PlayerState.objects.filter(room__in=rooms).count()
    return {"count": count, "start": game_for(request).starting_room}
