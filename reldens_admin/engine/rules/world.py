"""Physics options, and the size of what a room sends."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.config import COMPACT, SEND_ALL, WORLD
from reldens_admin.engine.game import Game, Scene
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.problems import RowProblem, Severity, Subject, rule
from reldens_admin.engine.sizes import size_text
from reldens_admin.engine.vocabulary import COLLISION_GROUPS
from reldens_admin.engine.world import MASKS, WALL_OPTIONS

_ADD_GROUPS = "Give every group a mask: the table replaces the default whole."
_BOTH_WAYS = "join walls both in rows and in columns, so they get the wrong size and place."


def _unmasked(masks: Json) -> str:
    """The groups that a table of masks leaves out, in words."""
    groups = COLLISION_GROUPS.items() if isinstance(masks, dict) else ()
    return ", ".join(f"{name.lower()} ({bit})" for bit, name in groups if str(bit) not in masks)


def _joins_both_ways(options: JsonObject) -> bool:
    return all(js.truthy(options.get(key)) for key in WALL_OPTIONS)


@rule("room-masks-partial", Severity.WARNING, Subject.ROOM)
def room_masks_partial(scene: Scene) -> Iterator[RowProblem]:
    """A room's `collisionsGroupsByType` leaves out some groups."""
    if groups := _unmasked(scene.room.custom.get(MASKS)):
        message = f"The {MASKS} of {scene.room} has no mask for {groups}, so they hit nothing."
        yield RowProblem(scene.room, "customData", message, _ADD_GROUPS, MASKS)


@rule("config-masks-partial", Severity.WARNING, Subject.GAME)
def config_masks_partial(game: Game) -> Iterator[RowProblem]:
    """The config's `collisionsGroupsByType` leaves out some groups."""
    path = f"{WORLD}/{MASKS}"
    if groups := _unmasked(game.config.get(path)):
        below = (row for row in game.config_rows if str(row).startswith(path))
        if row := game.config_row(path) or next(below, None):
            message = f"{path} has no mask for {groups}, so they hit nothing."
            yield RowProblem(row, "value", message, _ADD_GROUPS)


@rule("room-walls-both-ways", Severity.WARNING, Subject.ROOM)
def room_walls_both_ways(scene: Scene) -> Iterator[RowProblem]:
    """A room's own options leave both `groupWalls` options on."""
    custom = scene.room.custom
    if _joins_both_ways(scene.world | custom) and not _joins_both_ways(scene.world):
        message = f"The options of {scene.room} {_BOTH_WAYS}"
        yield RowProblem(
            scene.room, "customData", message, f"Turn off {' or '.join(WALL_OPTIONS)}."
        )


@rule("config-walls-both-ways", Severity.WARNING, Subject.GAME)
def config_walls_both_ways(game: Game) -> Iterator[RowProblem]:
    """The config has both `groupWalls` options on."""
    row = game.config_row(f"{WORLD}/{WALL_OPTIONS[0]}")
    if row and _joins_both_ways(js.spread(game.config.get(WORLD))):
        message = f"The settings under {WORLD} {_BOTH_WAYS}"
        yield RowProblem(row, "value", message, f"Turn off {' or '.join(WALL_OPTIONS)}.")


@rule("send-all", Severity.WARNING, Subject.GAME)
def send_all(game: Game) -> Iterator[RowProblem]:
    """`rooms/data/sendAll` is on."""
    if game.sends_all and (row := game.config_row(SEND_ALL)):
        message = f"{SEND_ALL} is on, so every room sends its scene data unfiltered."
        yield RowProblem(row, "value", message, "Turn it off when you have finished debugging.")


@rule("compact-unused", Severity.WARNING, Subject.GAME)
def compact_unused(game: Game) -> Iterator[RowProblem]:
    """`rooms/data/compact` is on, but the plugin or its client script has not been seen."""
    row = game.config_row(COMPACT)
    if not row or not game.asks_for_compact or game.plugin.has_client_script:
        return
    cause, fix = "the game has not reported the plugin", "Install the plugin, and start the game."
    if game.plugin:
        cause = "no browser has been seen to run the plugin's client script"
        fix = "Join the game once. The script loads only where the game serves its own home page."
    yield RowProblem(row, "value", f"{COMPACT} is on but saves nothing: {cause}.", fix)


@rule("state-over-buffer", Severity.WARNING, Subject.PAYLOAD)
def state_over_buffer(payload: Payload) -> Iterator[RowProblem]:
    """A room's filtered state is larger than the buffer, even with no players."""
    scene, state = payload.scene, payload.state_bytes()
    if state > scene.buffer_bytes:
        form = "compact" if scene.is_compact else "filtered"
        yield RowProblem(
            scene.room,
            "name",
            f"Even {form}, the state of {scene.room} takes {size_text(state)} and the buffer "
            f"holds {size_text(scene.buffer_bytes)}, so the server logs a warning and encodes it "
            "twice for each player who joins.",
            "Spawn fewer objects. The room's payload page shows what is heavy.",
        )
