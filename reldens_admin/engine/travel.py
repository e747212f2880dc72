"""Where players can go from each room."""

from collections.abc import Iterator

from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.versions import ClassType


def destinations(obj: GameObject) -> Iterator[tuple[str, str]]:
    """The dialog options of a teleport, each with the name of the room that it leads to."""
    table = obj.private.get("destinations")
    if obj.kind is ClassType.TELEPORT and isinstance(table, dict):
        for option, place in table.items():
            if isinstance(place, dict) and isinstance(place.get("room"), str):
                yield option, place["room"]


def ways_out(game: Game) -> dict[int, set[int]]:
    """The ids of the rooms that each room's exits and teleports lead to."""
    ids = {room.name: room.id for room in game.rooms.values()}
    ways = {
        room.id: {
            point.next_room_id
            for point in room.change_points
            if point.next_room_id is not None and point.next_room_id in game.rooms
        }
        for room in game.rooms.values()
    }
    for obj in game.teleports:
        if obj.room_id in ways:
            ways[obj.room_id].update(ids[name] for _, name in destinations(obj) if name in ids)
    return ways


def reachable(game: Game) -> set[int]:
    """The ids of the rooms that a new player can get to. Empty with no starting room."""
    ways, start = ways_out(game), game.starting_room
    seen: set[int] = set()
    frontier = {start.id} if start else set()
    while frontier:
        seen |= frontier
        frontier = {target for room_id in frontier for target in ways[room_id]} - seen
    return seen
