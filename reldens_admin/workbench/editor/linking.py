"""Linking two rooms: the exits in one, and the return point in the other."""

from reldens_admin.workbench.editor.placing import Place
from rooms.models import ChangePoint, ReturnPoint

_WIDEST_DOORWAY = 32


def _doorway(start: Place) -> list[int]:
    """The tile, and those painted as exits along with it that lead nowhere yet."""
    unused = set(start.map.painted_exits - start.scene.exit_tiles)
    found = [start]
    if start.tile in unused:
        unused.remove(start.tile)
        for place in found:
            joined = [other for other in place.neighbours() if other.tile in unused]
            unused.difference_update(other.tile for other in joined)
            found += joined
            if len(found) > _WIDEST_DOORWAY:
                return [start.tile]
    return [place.tile for place in found]


def add_return_point(place: Place, direction: str, origin_id: int | None) -> ReturnPoint:
    room = place.scene.room
    x, y = place.centre
    point = ReturnPoint.objects.create(
        room_id=room.id,
        x=x,
        y=y,
        direction=direction,
        from_room_id=origin_id,
        is_default=int(not room.return_points),
    )
    point.overtake_general_points()
    return point


def _one_way(exit: Place, arrival: Place, direction: str) -> tuple[ChangePoint, str]:
    origin, target = exit.scene.room, arrival.scene.room
    first, *_ = [
        ChangePoint.objects.create(room_id=origin.id, tile_index=tile, next_room_id=target.id)
        for tile in _doorway(exit)
    ]
    point = ReturnPoint.objects.filter(room=target.id, from_room=origin.id).order_by("pk").first()
    if point is None:
        add_return_point(arrival, direction, origin.id)
    elif any(other.next_room_id == target.id for other in origin.change_points):
        return first, f" {target} keeps its return point from {origin}: the game uses only one."
    else:
        # It was left behind by a link that has been deleted.
        (point.x, point.y), point.direction = arrival.centre, direction
        point.save()
    return first, ""


def link(here: Place, there: Place, *, both_ways: bool) -> tuple[ChangePoint, str]:
    """Returns the exit made here, and remarks for the maker.

    One way, players arrive on `there`. Both ways, it is the exit back, and they arrive beside it.
    """
    if not both_ways:
        return _one_way(here, there, there.facing(there.middle))
    beside_here, beside_there = here.nearest_free(), there.nearest_free()
    point, remark = _one_way(here, beside_there, there.facing(beside_there))
    _, remark_back = _one_way(there, beside_here, here.facing(beside_here))
    return point, remark + remark_back
