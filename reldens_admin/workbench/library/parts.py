"""The rows that a copy of a room is made from."""

from typing import Any

from django.db.models import F

from audio.models import Sound
from reldens_admin.workspace.copies import with_parts
from reldens_admin.workspace.ownership import family
from rooms.models import ReturnPoint, Room


def room_rows(*rooms: Room) -> list[Any]:
    """The rooms, then their parts, then the return points in other rooms that their exits need.

    It leaves out their sounds, whose files an archive does not hold.
    """
    wholes = [[r for r in with_parts(room) if type(r) not in family(Sound)] for room in rooms]
    arrivals = ReturnPoint.objects.filter(from_room__in=rooms, room__entrances__room=F("from_room"))
    outside = list(arrivals.exclude(room__in=rooms).distinct().order_by("pk"))
    for point in outside:
        point.is_default = 0
    return [rows[0] for rows in wholes] + [row for rows in wholes for row in rows[1:]] + outside


def sound_rows(*rooms: Room) -> list[Any]:
    """The rooms' own sounds, each followed by its markers."""
    return [row for sound in Sound.objects.filter(room__in=rooms) for row in with_parts(sound)]
