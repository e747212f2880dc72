"""The rows that a copy of a room is made from."""

from typing import Any

from django.db.models import F

from reldens_admin.workspace.copies import with_parts
from rooms.models import ReturnPoint, Room


def room_rows(*rooms: Room) -> list[Any]:
    """The rooms, then their parts, then the return points in other rooms that their exits need."""
    wholes = list(map(with_parts, rooms))
    arrivals = ReturnPoint.objects.filter(from_room__in=rooms, room__entrances__room=F("from_room"))
    outside = list(arrivals.exclude(room__in=rooms).distinct().order_by("pk"))
    for point in outside:
        point.is_default = 0
    return [rows[0] for rows in wholes] + [row for rows in wholes for row in rows[1:]] + outside
