"""Exits and teleports that lead nowhere."""

from collections.abc import Iterator

from reldens_admin.engine.game import Game, Scene
from reldens_admin.engine.login import Login
from reldens_admin.engine.maps import Role
from reldens_admin.engine.problems import CONVERT_MAP, Blame, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import ChangePoint, GameObject, Room
from reldens_admin.engine.rules.bodies import is_door, solid_objects
from reldens_admin.engine.rules.duplicates import duplicates
from reldens_admin.engine.rules.repairs import set_key
from reldens_admin.engine.rules.wording import listed
from reldens_admin.engine.spelling import near_miss
from reldens_admin.engine.travel import destinations, reachable, ways_out


def _passages(game: Game) -> Iterator[tuple[Room, ChangePoint, Room]]:
    """Each open room with its first exit to each other room, since exits are often tiles wide."""
    for room in game.rooms.values():
        if room.is_enabled(game.version):
            for pk, point in {p.next_room_id: p for p in reversed(room.change_points)}.items():
                if pk in game.rooms:
                    yield room, point, game.rooms[pk]


@rule("exit-no-arrival", Severity.ERROR, Subject.GAME, joint=True)
def exit_no_arrival(game: Game) -> Iterator[RowProblem]:
    """The room that an exit leads to has no return point for players from this one."""
    for room, point, target in _passages(game):
        if target.arrival_from(room.id) is None and target.is_enabled(game.version):
            yield RowProblem(
                point,
                "next_room_id",
                f"The exit from {room} to {target} does nothing: {target} has no return point "
                "for players who come that way.",
                f"Add a return point to {target}, with {room} as its origin.",
                str(target.id),
                room_id=room.id,
            )


@rule("exit-to-closed-room", Severity.ERROR, Subject.GAME, joint=True, blame=Blame.OWN_ROW)
def exit_to_closed_room(game: Game) -> Iterator[RowProblem]:
    """An exit leads to a room that is disabled."""
    for room, point, target in _passages(game):
        if not target.is_enabled(game.version):
            message = f"The exit from {room} to {target} leads to a room that is not served."
            fix = f"Open {target} again, or delete the exit."
            yield RowProblem(point, "next_room_id", message, fix, str(target.id), room_id=room.id)


@rule("exit-bars-guests", Severity.WARNING, Subject.GAME, joint=True)
def exit_bars_guests(game: Game) -> Iterator[RowProblem]:
    """An exit leads from a room that admits guests to one that does not."""
    login = Login(game)
    barred = {
        target.id: (room, target)
        for room, _, target in (_passages(game) if login.has_guests else ())
        if login.admits_guests(room) and not login.admits_guests(target)
    }
    for room, target in barred.values():
        yield RowProblem(
            target,
            "customData",
            f"Guests are stopped at the exit from {room} to {target}, which does not admit them.",
            "Turn on its allowGuest, or dismiss this if that is meant.",
            "allowGuest",
            set_key(target, "customData", ("allowGuest",), True),
            room_id=target.id,
        )


@rule("exit-off-map", Severity.ERROR, Subject.ROOM)
def exit_off_map(scene: Scene) -> Iterator[RowProblem]:
    """An exit's tile is off the map."""
    for point in scene.room.change_points:
        if scene.map and point.tile_index >= scene.map.tile_count:
            yield RowProblem(
                point,
                "tile_index",
                f"Nobody can take the exit on tile {point.tile_index} of {scene.room}, whose "
                f"last tile is {scene.map.tile_count - 1}.",
                "Choose a tile of the map.",
            )


@rule("exit-clash", Severity.ERROR, Subject.ROOM)
def exit_clash(scene: Scene) -> Iterator[RowProblem]:
    """Two exits are on one tile. A warning if they lead to the same room."""
    for first, point in duplicates(scene.room.change_points, lambda point: point.tile_index):
        yield RowProblem(
            point,
            "tile_index",
            f"{scene.room} has two exits on tile {point.tile_index}, and the engine keeps one.",
            "Move or delete one of them.",
            severity=Severity.WARNING if first.next_room_id == point.next_room_id else None,
        )


def _makes_exits(scene: Scene) -> bool:
    return scene.version.makes_unpainted_exits or bool(
        scene.map and scene.map.layers_for(Role.CHANGE_POINTS)
    )


@rule("exit-layer-missing", Severity.ERROR, Subject.ROOM)
def exit_layer_missing(scene: Scene) -> Iterator[RowProblem]:
    """On 39.8, a room has exits but its map has no `change-points` layer."""
    if scene.map and scene.room.change_points and not _makes_exits(scene):
        yield RowProblem(
            scene.room,
            "map_filename",
            f"No exit of {scene.room} works: Reldens {scene.version.name} makes exits only on a "
            f"map that has a {Role.CHANGE_POINTS} layer.",
            f"Convert the map, which adds an empty layer named {Role.CHANGE_POINTS}.",
            repair=CONVERT_MAP,
        )


@rule("exit-blocked", Severity.WARNING, Subject.ROOM)
def exit_blocked(scene: Scene) -> Iterator[RowProblem]:
    """An exit is on a tile that cannot be walked."""
    if (tiled_map := scene.map) is None:
        return
    for point in scene.room.change_points:
        tile = point.tile_index
        # Keys still take a player onto a painted exit that the path finder avoids.
        is_open = tile in tiled_map.painted_exits and tile not in tiled_map.walls
        if tile < tiled_map.tile_count and not (is_open or tiled_map.is_walkable(tile)):
            yield RowProblem(
                point,
                "tile_index",
                f"Players cannot take the exit on tile {tile} of {scene.room}, because that tile "
                "cannot be walked.",
                "Move the exit, or clear the tile in Tiled.",
            )


@rule("exit-obstructed", Severity.WARNING, Subject.ROOM)
def exit_obstructed(scene: Scene) -> Iterator[RowProblem]:
    """A solid object stands on an exit."""
    for tile, obj in solid_objects(scene).items() if scene.exit_tiles else ():
        if tile in scene.exit_tiles:
            message = f"{obj} is solid, and keeps players from the exit on tile {tile}."
            yield RowProblem(
                obj, "tile_index", message, "Move it, or dismiss this for a locked gate."
            )


@rule("exit-without-row", Severity.WARNING, Subject.ROOM)
def exit_without_row(scene: Scene) -> Iterator[RowProblem]:
    """A tile is painted as an exit, but no change point has it."""
    if scene.map and (tiles := sorted(scene.map.painted_exits - scene.exit_tiles)):
        yield RowProblem(
            scene.room,
            "map_filename",
            f"The map of {scene.room} has painted exits that lead nowhere (tiles {listed(tiles)}).",
            "Add an exit on each, or erase them in Tiled.",
        )


@rule("door-without-exit", Severity.WARNING, Subject.OBJECT)
def door_without_exit(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A door, which is an animation that runs when touched, has no change point on its tile."""
    if is_door(obj) and obj.tile_index and obj.tile_index not in scene.exit_tiles:
        message = f"{obj} plays when touched but leads nowhere: its tile has no exit."
        fix = f"Add an exit on tile {obj.tile_index}, or dismiss this if it is not a door."
        yield RowProblem(obj, "tile_index", message, fix)


@rule("teleport-unknown-room", Severity.ERROR, Subject.GAME, blame=Blame.OWN_ROW)
def teleport_unknown_room(game: Game) -> Iterator[RowProblem]:
    """A teleport names a room that does not exist."""
    names = frozenset(room.name for room in game.rooms.values())
    for obj in game.teleports:
        for option, name in destinations(obj):
            if name not in names:
                meant = near_miss(name, names)
                yield RowProblem(
                    obj,
                    "private_params",
                    f"Option {option} of {obj} leads nowhere: no room is named “{name}”.",
                    f"Did you mean {meant}?" if meant else "Use the name of a room.",
                    f"destinations.{option}.room",
                    room_id=obj.room_id,
                )


@rule("room-unreachable", Severity.WARNING, Subject.GAME)
def room_unreachable(game: Game) -> Iterator[RowProblem]:
    """No exits or teleports lead from the starting room to a room."""
    start, within_reach = game.starting_room, reachable(game)
    for room in game.rooms.values() if start else ():
        if room.id not in within_reach and room.is_enabled(game.version):
            yield RowProblem(
                room,
                "name",
                f"Players cannot get from {start}, where they start, to {room}.",
                "Add an exit that leads to it, or dismiss this if players choose it at login.",
                room_id=room.id,
            )


@rule("room-dead-end", Severity.WARNING, Subject.GAME)
def room_dead_end(game: Game) -> Iterator[RowProblem]:
    """Players can walk into a room, but nothing leads out of it."""
    ways, start = ways_out(game), game.starting_room
    ends = [pk for pk, targets in ways.items() if targets <= {pk}]
    for pk in sorted(reachable(game).intersection(ends)) if ends else ():
        room = game.rooms[pk]
        if room is not start and room.is_enabled(game.version):
            message = f"Players who enter {room} cannot leave it: it has no exit or teleport."
            yield RowProblem(room, "name", message, "Add an exit.", room_id=pk)
