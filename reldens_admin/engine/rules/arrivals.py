"""The places where players appear."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.config import INITIAL_STATE
from reldens_admin.engine.game import Game, Scene
from reldens_admin.engine.maps import TiledMap
from reldens_admin.engine.problems import Blame, Fault, Severity, Subject, rule
from reldens_admin.engine.rows import ReturnPoint
from reldens_admin.engine.rules.wording import shown


def _extent(tiled_map: TiledMap) -> dict[str, int]:
    return {
        "x": tiled_map.width * tiled_map.tile_width,
        "y": tiled_map.height * tiled_map.tile_height,
    }


def _tiles(scene: Scene) -> Iterator[tuple[ReturnPoint, int | None, TiledMap]]:
    if tiled_map := scene.map:
        for point in scene.room.return_points:
            yield point, tiled_map.tile_at(point.x, point.y), tiled_map


def _arriving(point: ReturnPoint, scene: Scene) -> str:
    return f"Players who arrive at ({point.x}, {point.y}) in {scene.room}"


@rule("arrival-off-map", Severity.ERROR, Subject.ROOM)
def arrival_off_map(scene: Scene) -> Iterator[Fault]:
    """A return point is off the map."""
    for point, tile, tiled_map in _tiles(scene):
        if tile is None:
            extent = _extent(tiled_map)
            yield Fault(
                point,
                "y" if 0 <= point.x < extent["x"] else "x",
                f"{_arriving(point, scene)} are outside the map and cannot walk into it.",
                f"Choose a position within its {extent['x']} × {extent['y']} pixels.",
            )


@rule("arrival-in-wall", Severity.ERROR, Subject.ROOM)
def arrival_in_wall(scene: Scene) -> Iterator[Fault]:
    """A return point is in a wall."""
    for point, tile, tiled_map in _tiles(scene):
        if tile in tiled_map.walls:
            message = f"{_arriving(point, scene)} are inside a wall."
            yield Fault(point, "x", message, "Move the return point to a free tile.")


@rule("arrival-on-exit", Severity.WARNING, Subject.ROOM)
def arrival_on_exit(scene: Scene) -> Iterator[Fault]:
    """A return point is on an exit."""
    for point, tile, _ in _tiles(scene):
        if tile in scene.exit_tiles:
            message = f"{_arriving(point, scene)} stand on an exit, which may send them on at once."
            yield Fault(point, "x", message, "Move the return point a tile away from the exit.")


@rule("arrival-hidden", Severity.WARNING, Subject.ROOM)
def arrival_hidden(scene: Scene) -> Iterator[Fault]:
    """A return point with no origin comes before one with an origin, and hides it."""
    general = None
    for point in scene.room.return_points:
        if point.from_room_id is None:
            general = general or point
        elif general and (origin := scene.room_names.get(point.from_room_id)):
            yield Fault(
                point,
                "from_room_id",
                f"Players from {origin} never arrive at ({point.x}, {point.y}) in {scene.room}: "
                f"the return point at ({general.x}, {general.y}) takes anyone, and comes first.",
                "Give that one an origin, or delete it and add it again so that it comes last.",
            )


@rule("start-room", Severity.ERROR, Subject.GAME)
def start_room(game: Game) -> Iterator[Fault]:
    """`players/initialState` names a room that is missing or disabled."""
    path, room = f"{INITIAL_STATE}/room_id", game.starting_room
    row = game.config_row(path)
    if row is None or not game.rooms or (room and room.is_enabled(game.version)):
        return
    value = shown(game.config.get(path))
    cause = f"{room}, which is not served" if room else f"room {value}, which does not exist"
    message = f"Nobody can create a player: {row} starts them in {cause}."
    yield Fault(row, "value", message, "Set it to the id of an open room.", value)


def _start(game: Game) -> Iterator[tuple[TiledMap, dict[str, float]]]:
    """The starting room's map with the starting position, if both are known."""
    room = game.starting_room
    tiled_map = room and game.files.map(room.map_filename)
    position = {axis: game.config.get(f"{INITIAL_STATE}/{axis}") for axis in "xy"}
    if isinstance(tiled_map, TiledMap) and all(map(js.is_number, position.values())):
        yield tiled_map, position


@rule("start-off-map", Severity.ERROR, Subject.GAME, blame=Blame.OWN_ROW)
def start_off_map(game: Game) -> Iterator[Fault]:
    """`players/initialState` is off the map."""
    for tiled_map, position in _start(game):
        for axis, length in _extent(tiled_map).items():
            row = game.config_row(f"{INITIAL_STATE}/{axis}")
            if row and (position[axis] < 0 or position[axis] >= length):
                yield Fault(
                    row,
                    "value",
                    f"New players start outside {game.starting_room}: {row} puts them at "
                    f"{axis} = {position[axis]}.",
                    f"Choose a number from 0 to {length - 1}, or change the starting room first.",
                    axis,
                )


@rule("start-in-wall", Severity.ERROR, Subject.GAME, blame=Blame.NO_EDIT)
def start_in_wall(game: Game) -> Iterator[Fault]:
    """`players/initialState` is in a wall."""
    row = game.config_row(f"{INITIAL_STATE}/x")
    for tiled_map, position in _start(game):
        if row and tiled_map.tile_at(**position) in tiled_map.walls:
            yield Fault(
                row,
                "value",
                f"New players start inside a wall of {game.starting_room}: {INITIAL_STATE} puts "
                f"them at ({position['x']}, {position['y']}).",
                "Set its x and y to a free tile, in pixels.",
            )
