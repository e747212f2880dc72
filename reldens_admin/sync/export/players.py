"""What a migration does to players: the moves that were asked for, and leaving deleted rooms."""

from collections.abc import Iterator, Mapping, Sequence

from players.models import PlayerState
from reldens_admin.engine.config import INITIAL_STATE
from reldens_admin.engine.game import Game
from reldens_admin.engine.js import to_string
from reldens_admin.sync import rows
from reldens_admin.sync.export.guards import still_used
from reldens_admin.sync.export.script import Script, forbid
from reldens_admin.sync.export.steps import Step
from reldens_admin.sync.export.text import assign, find, holds, listed, literal, one_line, quoted
from reldens_admin.sync.rows import PLAYERS, ROOMS, STATES
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.tables import ids_by_table

PLACE = ("room_id", "x", "y")
_POSITION = (*PLACE, "dir")


def origin(move: Row) -> Row:
    return {column: move[f"from_{column}"] for column in PLACE}


def _setting(name: str) -> Row:
    scope, _, path = f"{INITIAL_STATE}/{name}".partition("/")
    return {"scope": scope, "path": path}


def _setting_where(name: str) -> str:
    return find(_setting(name), ("scope", "path"))


def room_guards(room_ids: list[int], steps: Sequence[Step], game: Game) -> Iterator[str]:
    if game.starting_room is None:
        yield still_used(STATES, "room_id", ROOMS, room_ids)
    start = _setting("room_id").items()
    if not any(start <= step.change.rows[-1].items() for step in steps):
        where = f"{_setting_where('room_id')} AND `value` IN ({listed(map(str, room_ids))})"
        yield forbid("config", where, "'rooms '", "`value`", "' is the starting room'")


def _start(column: str, game: Game) -> str:
    """The database's own setting, or the workspace's where that is part of a JSON setting."""
    known = game.config.get(f"{INITIAL_STATE}/{column}")
    default = f"`{column}`" if known is None else literal(to_string(known))
    return f"COALESCE((SELECT `value` FROM `config` WHERE {_setting_where(column)}), {default})"


def leave_rooms(script: Script, room_ids: list[int], game: Game) -> None:
    inside = f"@safe AND `room_id` IN ({listed(room_ids)})"
    values = ",\n".join(f"  `{column}` = {_start(column, game)}" for column in _POSITION)
    script.comment("Whoever is saved in a deleted room goes to the starting position")
    script.add(f"UPDATE `{STATES}` SET\n{values}\n  WHERE {inside}")
    script.comment("The chat lines of a deleted room are kept")
    script.add(f"UPDATE `chat` SET `room_id` = NULL WHERE {inside}")


class Moves:
    """A move never stops a migration: if anything is not as it was, the move is skipped."""

    def __init__(self, changes: Sequence[Change], game: Game) -> None:
        self._changes = [change for change in changes if change.table == rows.MOVES]
        self._game = game
        keys = [(PLAYERS, change.rows[0]["player_id"]) for change in self._changes]
        self._players = rows.fetch(keys)
        self._saved: Mapping[int, Row] = {
            state["player_id"]: state
            for _, ids in ids_by_table(keys)
            for state in PlayerState.rows(player_id__in=ids).values()
        }

    def write(self, script: Script) -> None:
        # Cancelled moves first: a player's next move starts from where they were.
        for change in sorted(self._changes, key=lambda c: (c.after is not None, c.row_id)):
            self._write(script, change)

    def _write(self, script: Script, change: Change) -> None:
        move = change.rows[-1]
        player = self._players.get((PLAYERS, move["player_id"]))
        name = f"{PLAYERS} {move['player_id']}" + (f" ({player['name']})" if player else "")
        whose = find(move, ["player_id"])
        script.comment(f"Move {name}" + " back" * (change.after is None))
        if change.after is None and move["creates_state"]:
            script.add(f"DELETE FROM `{STATES}` WHERE @safe AND {whose} AND {holds([move], PLACE)}")
            return
        goal = change.after or self._way_back(move)
        columns = [column for column in _POSITION if column in goal]
        possible = f"@safe AND {self._same_player_and_room(move, player, goal)}"
        if move["creates_state"]:
            script.add(
                f"INSERT INTO `{STATES}` (`player_id`, {quoted(columns)})\n"
                f"  SELECT {listed(move[c] for c in ('player_id', *columns))} FROM DUAL\n"
                f"  WHERE {possible} AND NOT EXISTS (SELECT 1 FROM `{STATES}` WHERE {whose})"
            )
        starts = [row for row in (change.before, change.after and origin(change.after)) if row]
        script.add(
            f"UPDATE `{STATES}` SET {assign(goal, columns)}\n"
            f"  WHERE {possible} AND {whose} AND {holds(starts, PLACE)}"
        )
        report = literal(one_line(f"Skipped {name}, who is no longer where the move starts."))
        script.add(
            f"SELECT {report} AS note FROM DUAL WHERE @safe\n"
            f"  AND NOT EXISTS (SELECT 1 FROM `{STATES}` WHERE {whose} AND {holds([goal], PLACE)})"
        )

    def _way_back(self, move: Row) -> Row:
        """The saved state also knows which way the player faced."""
        saved = self._saved.get(move["player_id"], {})
        return saved if origin(move).items() <= saved.items() else origin(move)

    def _same_player_and_room(self, move: Row, player: Row | None, goal: Row) -> str:
        needed = {PLAYERS: player or {"id": move["player_id"]}}
        if goal["room_id"] is not None:
            room = self._game.rooms.get(goal["room_id"])
            needed[ROOMS] = {"id": goal["room_id"]} | ({"name": room.name} if room else {})
        return "\n  AND ".join(
            f"EXISTS (SELECT 1 FROM `{table}` WHERE {find(row, sorted({'id', 'name'} & {*row}))})"
            for table, row in needed.items()
        )
