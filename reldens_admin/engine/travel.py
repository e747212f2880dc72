"""Where players can go from each room."""

from collections.abc import Callable, Iterator, Mapping

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.game import Game
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.versions import ClassType


def _names_room(place: js.Json) -> bool:
    return isinstance(place, dict) and isinstance(place.get("room"), str)


def destinations_in(private: JsonObject) -> Iterator[tuple[str, str]]:
    """The dialog options in a teleport's params, each with the name of its room."""
    table = private.get("destinations")
    for option, place in table.items() if isinstance(table, dict) else ():
        if _names_room(place):
            yield option, place["room"]


def destinations(obj: GameObject) -> Iterator[tuple[str, str]]:
    return destinations_in(obj.private if obj.kind is ClassType.TELEPORT else {})


def with_destinations(
    private_params: str | None, change: Callable[[JsonObject], JsonObject]
) -> str | None:
    """A teleport's params, after each destination that names a room has been through `change`."""
    table = js.read_params(private_params).get("destinations")
    if not isinstance(table, dict):
        return private_params
    changed = {
        option: change(place) if _names_room(place) else place for option, place in table.items()
    }
    patch = json_edit.differences({"destinations": table}, {"destinations": changed})
    return json_edit.patch(private_params, patch) if patch else private_params


def redirected(private_params: str | None, names: Mapping[str, str]) -> str | None:
    """A teleport's params, leading to the new name of each of these rooms."""
    return with_destinations(
        private_params, lambda place: place | {"room": names.get(place["room"], place["room"])}
    )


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
