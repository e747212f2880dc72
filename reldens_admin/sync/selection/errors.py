"""Errors that the game would have with only some of the changes, but not with none or with all."""

from collections.abc import Collection, Hashable, Sequence

from reldens_admin.engine.checks import check_game, check_room
from reldens_admin.engine.problems import RULES, Problem, Subject
from reldens_admin.sync import rows
from reldens_admin.workspace import affected, loader
from reldens_admin.workspace.changes import Change


def _errors(
    rest: Sequence[Change], room_ids: Collection[int], between_rooms: bool
) -> dict[Hashable, Problem]:
    """Those of the workspace without these changes."""
    undone = rows.undone(rest)
    game = loader.load_game(undone)
    found = check_game(game) if between_rooms else []
    for scene in loader.load_scenes(game, room_ids, undone):
        found += check_room(scene, loader.processor()).problems
    return {problem.identity: problem for problem in found if problem.is_error}


def _rooms_reached(changes: Sequence[Change]) -> set[int]:
    game = loader.load_game()
    if any(map(affected.can_break_any_room, changes)):
        return set(game.rooms) | affected.rooms_touched(changes, game)
    return affected.rooms_touched(changes, game)


def halfway(changes: Sequence[Change], rest: Sequence[Change]) -> list[Problem]:
    """Only what both parts reach can be in a state that nobody has checked."""
    held = rows.by_key(rest)
    parts = [change for change in changes if change.key not in held], rest
    room_ids = set.intersection(*map(_rooms_reached, parts))
    between_rooms = all(any(map(loader.in_outline, part)) for part in parts)
    found = _errors(rest, room_ids, between_rooms)
    for end in (changes, []):
        room_ids &= {error.room_id for error in found.values()}
        for identity in _errors(end, room_ids, between_rooms) if found else ():
            found.pop(identity, None)
    return list(found.values())


def is_there(error: Problem, rest: Sequence[Change]) -> bool:
    between_rooms = RULES[error.rule].subject is Subject.GAME
    room_ids = [] if between_rooms or error.room_id is None else [error.room_id]
    return error.identity in _errors(rest, room_ids, between_rooms)
