"""Where new players start, and where dead ones come back."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.config import DEATH_ROOM, INITIAL_STATE
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import TiledMap
from reldens_admin.engine.problems import Blame, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rules.wording import shown


@rule("start-missing", Severity.ERROR, Subject.GAME, joint=True)
def start_missing(game: Game) -> Iterator[RowProblem]:
    """The config has `server/players` settings, but no `initialState/room_id`."""
    path = f"{INITIAL_STATE}/room_id"
    if game.rooms and game.config.get("server/players") and not game.config_row(path):
        room = next(iter(game.rooms.values()))
        message = f"The game has no starting room, because there is no setting {path}."
        yield RowProblem(room, "name", message, f"Add it, with a room's id: {room} is {room.id}.")


@rule("start-room", Severity.ERROR, Subject.GAME)
def start_room(game: Game) -> Iterator[RowProblem]:
    """`players/initialState` names a room that is missing or disabled."""
    path, room = f"{INITIAL_STATE}/room_id", game.starting_room
    row = game.config_row(path)
    if row is None or not game.rooms or (room and room.is_enabled(game.version)):
        return
    value = shown(game.config.get(path))
    cause = f"{room}, which is not served" if room else f"room {value}, which does not exist"
    message = f"Nobody can create a player: {row} starts them in {cause}."
    yield RowProblem(row, "value", message, "Set it to the id of an open room.", value)


def _start(game: Game) -> Iterator[tuple[TiledMap, dict[str, float]]]:
    """The starting room's map with the starting position, if both are known."""
    room = game.starting_room
    tiled_map = room and game.files.map(room.map_filename)
    position = {axis: game.config.get(f"{INITIAL_STATE}/{axis}") for axis in "xy"}
    if isinstance(tiled_map, TiledMap) and all(map(js.is_number, position.values())):
        yield tiled_map, position


@rule("start-off-map", Severity.ERROR, Subject.GAME, blame=Blame.OWN_ROW)
def start_off_map(game: Game) -> Iterator[RowProblem]:
    """`players/initialState` is off the map."""
    for tiled_map, position in _start(game):
        for axis, length in tiled_map.extent.items():
            row = game.config_row(f"{INITIAL_STATE}/{axis}")
            if row and (position[axis] < 0 or position[axis] >= length):
                yield RowProblem(
                    row,
                    "value",
                    f"New players start outside {game.starting_room}: {row} puts them at "
                    f"{axis} = {position[axis]}.",
                    f"Choose a number from 0 to {length - 1}, or change the starting room first.",
                    axis,
                )


@rule("start-in-wall", Severity.ERROR, Subject.GAME, blame=Blame.NO_EDIT)
def start_in_wall(game: Game) -> Iterator[RowProblem]:
    """`players/initialState` is in a wall."""
    row = game.config_row(f"{INITIAL_STATE}/x")
    for tiled_map, position in _start(game):
        if row and tiled_map.tile_at(**position) in tiled_map.walls:
            yield RowProblem(
                row,
                "value",
                f"New players start inside a wall of {game.starting_room}: {INITIAL_STATE} puts "
                f"them at ({position['x']}, {position['y']}).",
                "Set its x and y to a free tile, in pixels.",
            )


@rule("death-room", Severity.WARNING, Subject.GAME)
def death_room(game: Game) -> Iterator[RowProblem]:
    """`death/teleportToTown/roomId` names a missing room. An error while that teleport is on."""
    value, row = game.config.get(DEATH_ROOM), game.config_row(DEATH_ROOM)
    if row and js.truthy(value) and game.rooms and not game.room_at(DEATH_ROOM):
        is_on = js.truthy(game.config.get(f"{DEATH_ROOM.rpartition('/')[0]}/enabled"))
        yield RowProblem(
            row,
            "value",
            f"{row} sends dead players to room {shown(value)}, which does not exist.",
            "Set it to the id of a room.",
            shown(value),
            severity=Severity.ERROR if is_on else None,
        )
