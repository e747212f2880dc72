"""Running the rules, which the import from `rules` registers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from reldens_admin.engine.columns import Column
from reldens_admin.engine.content.facts import Fact
from reldens_admin.engine.content.relations import Record
from reldens_admin.engine.game import BrokenLink, Game, Scene
from reldens_admin.engine.payload import Payload, Processor
from reldens_admin.engine.problems import EXTENSIONS, RULES, Problem, Rule, Subject
from reldens_admin.engine.rules.keys import explain_absent_keys
from reldens_admin.engine.versions import Version


@dataclass(frozen=True)
class RoomCheck:
    scene: Scene
    problems: list[Problem]
    #: None for a room that never opens.
    payload: Payload | None


def _run(
    subject: Subject, cases: Sequence[tuple[Any, ...]], room_id: int | None = None
) -> list[Problem]:
    return [
        rule.report(problem, room_id)
        for rule in RULES.values()
        if rule.subject is subject
        for case in cases
        for problem in rule.check(*case)
    ]


def check_room(scene: Scene, processor: Processor | None = None) -> RoomCheck:
    room_id = scene.room.id
    problems = _run(Subject.ROOM, [(scene,)], room_id)
    problems += _run(Subject.JSON, [(scene.flawed_columns,)], room_id)
    problems += _run(Subject.OBJECT, [(obj, scene) for obj in scene.objects], room_id)
    problems = explain_absent_keys(problems)
    if any(RULES[problem.rule].stops_room for problem in problems):
        return RoomCheck(scene, problems, None)
    payload = Payload(scene, processor)
    return RoomCheck(scene, problems + _run(Subject.PAYLOAD, [(payload,)], room_id), payload)


def check_game(game: Game) -> list[Problem]:
    """The problems that lie in the config, or between rooms."""
    return _run(Subject.GAME, [(game,)])


def check_links(links: Iterable[BrokenLink], version: Version) -> list[Problem]:
    return _run(Subject.LINK, [(link, version) for link in links])


def check_columns(columns: Sequence[Column]) -> list[Problem]:
    """The problems in JSON columns that are no part of a scene."""
    return _run(Subject.JSON, [(columns,)])


def record_rules() -> dict[type[Record], list[Rule]]:
    """The rules about each kind of record."""
    found: dict[type[Record], list[Rule]] = {}
    for rule in (*RULES.values(), *EXTENSIONS):
        for cls in rule.records:
            found.setdefault(cls, []).append(rule)
    return found


def check_records(
    records: Sequence[Record], rules: Iterable[Rule], value_of: Callable[[Fact[object]], object]
) -> dict[int, list[Problem]]:
    """The problems of those records, all of one kind, that have any. They are given by id."""
    found: dict[int, list[Problem]] = {}
    for rule in rules if records else ():
        facts = list(map(value_of, rule.facts))
        for record in records:
            for problem in rule.check(record, *facts):
                room_id = getattr(record, "room_id", None)
                found.setdefault(record.id, []).append(rule.report(problem, room_id))
    return found
