from typing import Any

from django import template
from django.db.models import F
from django.http import HttpRequest

from reldens_admin.panel.pages import game_for
from reldens_admin.workspace import reports
from reldens_admin.workspace.models import Report

register = template.Library()


@register.filter
def sends_all(request: HttpRequest) -> bool:
    return game_for(request).sends_all


@register.simple_tag
def send_all_cost(request: HttpRequest) -> dict[str, Any]:
    """The extra bytes in the rooms that grow. A small room shrinks: the filter adds two keys."""
    rooms = game_for(request).rooms
    reports.refresh_rooms([room.id for room in rooms.values()])
    grown = Report.objects.annotate(extra=F("send_all_bytes") - F("bytes")).filter(extra__gt=0)
    extras = {pk: extra for pk, extra in grown.values_list("room_id", "extra") if pk in rooms}
    if not extras:
        return {}
    worst = max(extras, key=extras.__getitem__)
    return {
        "rooms": len(extras),
        "total": sum(extras.values()),
        "worst_room": rooms[worst].name,
        "worst": extras[worst],
    }
