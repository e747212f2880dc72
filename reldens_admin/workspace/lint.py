"""Problems and sizes as plain data, for commands and the API."""

from collections.abc import Iterator
from typing import Any

from reldens_admin.engine.checks import RoomCheck, check_game, check_room
from reldens_admin.engine.game import Game
from reldens_admin.engine.problems import Problem
from reldens_admin.workspace import loader
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Dismissal, StoredProblem, Workspace
from reldens_admin.workspace.record_checks import Judge
from reldens_admin.workspace.table_checks import check_table
from reldens_admin.workspace.tables import content_tables


class NoSuchRoom(UserError):
    pass


def check_rooms(game: Game, name: str | None = None) -> Iterator[RoomCheck]:
    """Every room, or the one with this name, judged afresh."""
    room_ids = [room.id for room in game.rooms.values() if name in (None, room.name)]
    if name is not None and not room_ids:
        raise NoSuchRoom(f"There is no room named {name}.")
    for scene in loader.load_scenes(game, room_ids):
        yield check_room(scene, loader.processor())


def without_dismissed(problems: list[Problem]) -> list[Problem]:
    dismissed = set(Dismissal.objects.values_list("rule", "table", "row_id"))
    return [p for p in problems if p.is_error or (p.rule, p.table, p.row_id) not in dismissed]


def all_problems(game: Game) -> list[Problem]:
    workspace, problems = Workspace.load(), check_game(game)
    for table in content_tables():
        problems += check_table(table, workspace)
    problems += Judge(workspace).check_all()
    for check in check_rooms(game):
        problems += check.problems
    return without_dismissed(problems)


def describe_problem(problem: Problem | StoredProblem, game: Game) -> dict[str, Any]:
    room = game.rooms.get(problem.room_id)
    return {
        "rule": problem.rule,
        "severity": str(problem.severity),
        "room": room.name if room else None,
        "table": problem.table,
        "row_id": problem.row_id,
        "message": problem.message,
        "fix": problem.fix,
    }


def report_order(problem: dict[str, Any]) -> tuple[Any, ...]:
    """Sorts described problems by room, with errors first in each."""
    return (
        problem["room"] or "",
        *(problem[key] for key in ("severity", "table", "row_id", "rule")),
    )


def describe_sizes(check: RoomCheck) -> dict[str, Any]:
    payload = check.payload
    return {
        "room": check.scene.room.name,
        "bytes": payload and payload.bytes,
        "max_bytes": payload and payload.max_bytes,
        "send_all_bytes": payload and payload.send_all_bytes,
        "state_bytes": payload and payload.state_bytes(),
        "exact": not (payload and payload.approximations),
    }
