"""Config rows that the engine misreads or ignores, or that stop the server."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from reldens_admin.engine.columns import OutOfRange, value_flaws
from reldens_admin.engine.config import ROOM_LISTS, ConfigRow, ValueType, misreading
from reldens_admin.engine.game import Game
from reldens_admin.engine.problems import Repair, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rules.wording import dotted, listed, shortened, shown
from reldens_admin.engine.spelling import near_miss
from reldens_admin.engine.vocabulary.settings import (
    KNOWN_TYPES,
    SETTING_PARAMS,
    SETTING_PATHS,
    UNREAD_PATHS,
)

_SPLIT_BY_ENGINE = dict.fromkeys(ROOM_LISTS, "The server will not start") | {
    "server/rooms/validation/valid": "Players cannot join a room whenever it is validated"
}
_FLAGS = {"no": "0", "off": "0", "false": "0", "yes": "1", "on": "1", "true": "1"}
_SCOPES = ("server", "client")


def _retype(value_type: ValueType) -> Repair:
    return Repair(f"Change its type to {value_type.name.lower()}", "type", int(value_type))


def _value_repair(row: ConfigRow) -> Repair | None:
    if row.type != ValueType.BOOLEAN:
        return None
    if flag := _FLAGS.get(row.value.strip().lower()):
        return Repair(f"Set it to {flag}", "value", flag)
    is_number = not misreading(row.value, ValueType.FLOAT) and float(row.value) not in (0, 1)
    return _retype(ValueType.FLOAT) if is_number else None


@rule("config-value", Severity.ERROR, Subject.GAME)
def config_value(game: Game) -> Iterator[RowProblem]:
    """A value does not mean what it says for its type, such as `no` or `1,5`."""
    for row in game.config_rows:
        if (fix := misreading(row.value, row.type)) and str(row) not in UNREAD_PATHS:
            value = shortened(row.value)
            message = f"{row} is “{value}”, which the engine reads as {shown(row.parsed)}."
            # A second wrong value is a new error, not the one that came in with a pull.
            yield RowProblem(row, "value", message, fix, f"{row.type}:{value}", _value_repair(row))


@rule("config-range", Severity.ERROR, Subject.GAME)
def config_range(game: Game) -> Iterator[RowProblem]:
    """A world option, or a known speed, time or size, is outside its limits."""
    for path, param in SETTING_PARAMS.items():
        row = game.config_row(path)
        if row is None or misreading(row.value, row.type):
            continue
        for flaw in value_flaws(param, game.config.get(path), (path,)):
            if isinstance(flaw, OutOfRange):
                name, value = dotted(flaw.path), shown(flaw.value)
                message = f"{name} is {value}, which the game cannot work with."
                yield RowProblem(
                    row, "value", message, f"Write {flaw.param.limits}.", f"{name}:{value}"
                )


@rule("config-scope", Severity.WARNING, Subject.GAME)
def config_scope(game: Game) -> Iterator[RowProblem]:
    """A scope is neither `server` nor `client`. An error if it nearly is."""
    for row in game.config_rows:
        if row.scope in _SCOPES:
            continue
        message = f"The engine does not read {row}: its scopes are server and client."
        if meant := near_miss(row.scope, frozenset(_SCOPES)):
            repair = Repair(f"Change its scope to {meant}", "scope", meant)
            yield RowProblem(row, "scope", message, f"{repair.label}.", "", repair, Severity.ERROR)
        else:
            yield RowProblem(
                row, "scope", message, "Choose one, or dismiss this if a plugin reads it."
            )


@rule("config-short-path", Severity.ERROR, Subject.GAME)
def config_short_path(game: Game) -> Iterator[RowProblem]:
    """A path has only one segment."""
    for row in game.config_rows:
        if "/" not in row.path:
            message = f"The engine skips {row}, because its path has only one segment."
            yield RowProblem(row, "path", message, f"Put it in a group, as in general/{row.path}.")


@rule("config-below-scalar", Severity.ERROR, Subject.GAME)
def config_below_scalar(game: Game) -> Iterator[RowProblem]:
    """A path lies below a plain value with a lower id, which stops the server."""
    for row in game.config.below_scalar:
        above = game.config_row(str(row).rpartition("/")[0])
        message = f"The server will not start: {row} lies below a plain value in {above}."
        yield RowProblem(row, "path", message, "Rename one of the two settings, or delete it.")


@rule("config-room-list", Severity.ERROR, Subject.GAME)
def config_room_list(game: Game) -> Iterator[RowProblem]:
    """On 39.8, `loginAvailableRooms` or `registrationAvailableRooms` names a room, which stops
    the server.
    """
    for path in () if game.version.has_room_selection_lists else ROOM_LISTS:
        value, row = game.config.get(path), game.config_row(path)
        names = value.split(",") if isinstance(value, str) else ()
        if row and (rooms := [room for room in game.rooms.values() if room.name in names]):
            yield RowProblem(
                row,
                "value",
                f"The server will not start: Reldens {game.version.name} fails when {path} "
                f"names rooms ({listed(rooms)}).",
                "Set it to *, or upgrade the game to 39.9.",
                path,
            )


@rule("config-list-type", Severity.ERROR, Subject.GAME)
def config_list_type(game: Game) -> Iterator[RowProblem]:
    """A list of rooms that the engine splits for itself has the comma_separated type."""
    for path, effect in _SPLIT_BY_ENGINE.items():
        row = game.config_row(path)
        if row and str(row) == path and row.type == ValueType.COMMA_SEPARATED:
            message = f"{effect}: the engine needs {row} as text, which it splits for itself."
            repair = _retype(ValueType.STRING)
            yield RowProblem(row, "type", message, f"{repair.label}.", repair=repair)


@rule("config-type", Severity.WARNING, Subject.GAME)
def config_type(game: Game) -> Iterator[RowProblem]:
    """`sendAll`, `compact` or a world option has the string type."""
    for path, value_type in KNOWN_TYPES.items():
        row = game.config_row(path)
        if row and str(row) == path and row.type == ValueType.STRING:
            repair = _retype(value_type)
            read = shown(bool(row.value)) if value_type is ValueType.BOOLEAN else "text"
            message = (
                f"{row} has the string type, so the engine reads {shown(row.value)} as {read}."
            )
            usable = None if misreading(row.value, value_type) else repair
            yield RowProblem(row, "type", message, f"{repair.label}.", repair=usable)


@rule("config-shadowed", Severity.WARNING, Subject.GAME)
def config_shadowed(game: Game) -> Iterator[RowProblem]:
    """Rows with lower ids already give a path its value."""
    for row in game.config.shadowed:
        message = f"The engine ignores {row}: older settings already give that path a value."
        yield RowProblem(row, "path", message, "Change those settings, and delete this one.")


def _names_by_folder() -> dict[str, frozenset[str]]:
    names = defaultdict(set)
    for path in SETTING_PATHS:
        while "/" in path:
            path, _, name = path.rpartition("/")
            names[path].add(name)
    return {folder: frozenset(known) for folder, known in names.items()}


_NAMES = _names_by_folder()


def _respelt(scope: str, path: str) -> str:
    for name in path.split("/"):
        scope += f"/{near_miss(name, _NAMES.get(scope, frozenset())) or name}"
    return scope


@lru_cache(maxsize=4096)
def _meant_path(scope: str, path: str) -> str | None:
    """The known `scope/path` that an unknown one was probably meant to be."""
    if f"{scope}/{path}" in SETTING_PATHS:
        return None
    guesses = [_respelt(scope, path), path, *(f"{other}/{path}" for other in _SCOPES)]
    return next((guess for guess in guesses if guess in SETTING_PATHS), None)


@rule("config-misspelt", Severity.WARNING, Subject.GAME)
def config_misspelt(game: Game) -> Iterator[RowProblem]:
    """A path is close to one that the engine knows, or is in the wrong scope."""
    for row in game.config_rows:
        if row.scope in _SCOPES and (meant := _meant_path(row.scope, row.path)):
            scope, _, path = meant.partition("/")
            column, value = ("scope", scope) if path == row.path else ("path", path)
            message = f"The engine does not read {row}: the setting that it knows is {meant}."
            if str(game.config_row(meant)) == meant:
                yield RowProblem(row, column, message, "Put the value there, and delete this row.")
            else:
                repair = Repair(f"Change its {column} to {value}", column, value)
                yield RowProblem(row, column, message, f"{repair.label}.", repair=repair)
