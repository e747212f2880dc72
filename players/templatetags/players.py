from collections.abc import Iterable
from datetime import datetime

from django import template
from django.utils.html import format_html

from players.standing import Standing
from reldens_admin.engine.rows import Room
from reldens_admin.panel.templatetags.panel import select_options
from reldens_admin.workspace.models import Workspace

register = template.Library()


@register.filter
def join_badge(standing: Standing) -> str:
    tone = "error" if standing.is_refused else "warning" if standing.obstacles else "success"
    label = standing.obstacles[0].label if standing.obstacles else "Can join"
    return format_html('<span class="badge {}">{}</span>', tone, label)


@register.simple_tag
def pulled_at() -> datetime | None:
    return Workspace.load().pulled_at


@register.simple_tag
def room_options(rooms: Iterable[Room], chosen: Room, parameter: str, query: str = "") -> str:
    """For a `select[data-navigate]`, which adds the parameter to this query string."""
    prefix = f"?{query}{'&' * bool(query)}{parameter}="
    choices = ((f"{prefix}{room.id}", room.name) for room in rooms)
    return select_options(choices, f"{prefix}{chosen.id}")
