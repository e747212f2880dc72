"""Errors that the game would have with only some of the changes, but not with none or with all."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

from reldens_admin.engine.checks import check_game, check_room
from reldens_admin.engine.problems import RULES, Problem, Subject
from reldens_admin.sync import rows
from reldens_admin.workspace import affected, loader
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.record_checks import Judge, Kind, RecordCheck, flat


class _Scope(NamedTuple):
    """What to check."""

    room_ids: Collection[int]
    between_rooms: bool
    kinds: Collection[Kind] = ()

    @classmethod
    def of(cls, errors: Collection[Problem]) -> "_Scope":
        subjects = {error: RULES[error.rule].subject for error in errors}
        in_rooms = (e for e in errors if subjects[e] not in (Subject.GAME, Subject.RECORD))
        return cls(
            {error.room_id for error in in_rooms if error.room_id is not None},
            Subject.GAME in subjects.values(),
            {kind for error in errors for kind in RULES[error.rule].records},
        )


def _only_errors(problems: Iterable[Problem]) -> dict[Hashable, Problem]:
    return {problem.identity: problem for problem in problems if problem.is_error}


def _errors_without(rest: Sequence[Change], scope: _Scope) -> dict[Hashable, Problem]:
    undone, workspace = rows.undone(rest), Workspace.load()
    game, judge = loader.load_game(undone, workspace), Judge(workspace, undone)
    found = check_game(game) if scope.between_rooms else []
    for scene in loader.load_scenes(game, scope.room_ids, undone):
        found += check_room(scene, loader.processor()).problems
    for kind in scope.kinds:
        found += flat(judge.check(kind))
    return _only_errors(found)


def _rooms_reached(changes: Sequence[Change]) -> set[int]:
    game = loader.load_game()
    reached = affected.rooms_touched(changes, game)
    if any(map(affected.can_break_any_room, changes)):
        reached.update(room.id for room in game.rooms.values())
    return reached


def halfway(changes: Sequence[Change], rest: Sequence[Change]) -> list[Problem]:
    """Only what both parts reach can be in a state that nobody has checked."""
    held = rows.by_key(rest)
    parts = [change for change in changes if change.key not in held], rest
    shared = _Scope(
        set.intersection(*map(_rooms_reached, parts)),
        all(any(map(loader.in_outline, part)) for part in parts),
    )
    found = _errors_without(rest, shared)
    without, with_all = map(_only_errors, RecordCheck(rest, Workspace.load()).problems())
    found |= {identity: error for identity, error in without.items() if identity not in with_all}
    for end in (changes, []):
        for identity in _errors_without(end, _Scope.of(found.values())) if found else ():
            found.pop(identity, None)
    return list(found.values())


def is_there(error: Problem, rest: Sequence[Change]) -> bool:
    return error.identity in _errors_without(rest, _Scope.of([error]))
