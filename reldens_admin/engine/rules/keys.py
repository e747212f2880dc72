"""JSON columns and their keys."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from reldens_admin.engine import js
from reldens_admin.engine.columns import (
    OTHER_COLUMN,
    Column,
    Misplaced,
    Misspelt,
    Mistyped,
    OutOfRange,
    Unreadable,
)
from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import Json
from reldens_admin.engine.problems import Problem, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject, Room
from reldens_admin.engine.rules.repairs import rename_key, set_key
from reldens_admin.engine.rules.wording import dotted, shown
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary import RESERVED_KEYS, Kind
from reldens_admin.engine.world import MASKS

FlawT = TypeVar("FlawT")

_COLLISION_KEYS = ("collisionType", "collisionResponse", "collisionGroup", "hasState")
_STRAY_RULES = ("key-misspelt", "key-misplaced")


def _flaws(columns: Sequence[Column], kind: type[FlawT]) -> Iterator[tuple[Column, FlawT]]:
    for column in columns:
        yield from ((column, flaw) for flaw in column.flaws if isinstance(flaw, kind))


@rule("json-invalid", Severity.ERROR, Subject.JSON)
def json_invalid(columns: Sequence[Column]) -> Iterator[RowProblem]:
    """A JSON column is not valid, is not an object, or has a key such as `constructor`."""
    for column, flaw in _flaws(columns, Unreadable):
        yield RowProblem(
            column.row,
            column.name,
            f"The {column.name} of {column.row} {flaw.reason}, so none of it takes effect.",
            'Correct it to an object such as {"key": "value"}, or empty it.',
        )


def meant_value(value: Json, kind: Kind) -> str | float | bool | None:
    """The value of this kind that a quoted one, a 1 or a 0 stands for."""
    if kind is Kind.TEXT and js.is_number(value):
        return js.stringify(value)
    if isinstance(value, str):
        try:
            value = js.parse(value.lower())
        except js.JsonError:
            return None
    if kind is Kind.BOOL and value in (0, 1):
        return bool(value)
    if kind is Kind.NUMBER and js.is_number(value) and js.stringify(value) != "null":
        return value  # type: ignore[no-any-return]
    return None


def _is_exempt(column: Column, flaw: Mistyped) -> bool:
    """Whether a rule of its own speaks of this value."""
    if not isinstance(column.row, GameObject):
        return flaw.path == (MASKS,) and flaw.value is None
    if flaw.path == ("randomMovement",):
        return flaw.value is True and column.row.kind is ClassType.ENEMY
    return flaw.path[0] in _COLLISION_KEYS


def _works_anyway(column: Column, flaw: Mistyped) -> bool:
    if flaw.path == ("childObjectType",):
        return isinstance(column.row, GameObject) and column.row.kind is not None
    if not js.is_number(flaw.value):
        return False
    # Rooms compare some of their flags with `false` itself, which 0 is not.
    flags = (1,) if isinstance(column.row, Room) else (0, 1)
    return flaw.param.kind is Kind.TEXT or (flaw.param.kind is Kind.BOOL and flaw.value in flags)


@rule("key-type", Severity.ERROR, Subject.JSON)
def key_type(columns: Sequence[Column]) -> Iterator[RowProblem]:
    """A known key has the wrong type, as in `"yFix":"6"` or a null. A warning where the engine
    reads it as meant, such as 1 for true.
    """
    for column, flaw in _flaws(columns, Mistyped):
        if _is_exempt(column, flaw):
            continue
        key, kind, works = dotted(flaw.path), flaw.param.kind, _works_anyway(column, flaw)
        meant = meant_value(flaw.value, kind)
        effect = "That happens to work." if works else "It may not work as meant."
        fix = f"Write {kind.description}, or remove it."
        yield RowProblem(
            column.row,
            column.name,
            f"{column.row} has {key} {shown(flaw.value)}, where the engine expects "
            f"{kind.description}. {effect}",
            fix if meant is None else f"Write {shown(meant)}.",
            key,
            None if meant is None else set_key(column.row, column.name, flaw.path, meant),
            Severity.WARNING if works else None,
        )


@rule("key-range", Severity.ERROR, Subject.JSON)
def key_range(columns: Sequence[Column]) -> Iterator[RowProblem]:
    """A known key has a value outside its [limits](parameters.md), such as a speed of -5."""
    for column, flaw in _flaws(columns, OutOfRange):
        key = dotted(flaw.path)
        message = f"{column.row} has {key} {shown(flaw.value)}, which the game cannot work with."
        yield RowProblem(column.row, column.name, message, f"Write {flaw.param.limits}.", key)


@rule("key-reserved", Severity.ERROR, Subject.OBJECT)
def key_reserved(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`private_params` has a name that the engine needs for itself, such as `id` or `type`."""
    for key in obj.private:
        if key in RESERVED_KEYS:
            yield RowProblem(
                obj,
                "private_params",
                f"The private param {key} of {obj} overwrites the engine's own {key}, "
                "which breaks the object.",
                "Remove it, or give it another name.",
                key,
            )


@rule("key-misspelt", Severity.WARNING, Subject.JSON)
def key_misspelt(columns: Sequence[Column]) -> Iterator[RowProblem]:
    """An unknown key is close to a known one, such as `colisionType`."""
    for column, flaw in _flaws(columns, Misspelt):
        row, written, meant = column.row, dotted(flaw.path), dotted((*flaw.path[:-1], flaw.meant))
        message = f"The engine ignores {written} on {row}: the key that it knows is {flaw.meant}."
        if flaw.is_spare:
            yield RowProblem(row, column.name, message, f"Remove {written}.", written)
        else:
            repair = rename_key(row, column.name, flaw.path, flaw.meant)
            yield RowProblem(row, column.name, message, f"{repair.label}.", meant, repair)


@rule("key-misplaced", Severity.WARNING, Subject.JSON)
def key_misplaced(columns: Sequence[Column]) -> Iterator[RowProblem]:
    """A key of `private_params` is in `client_params`, or the other way round."""
    for column, flaw in _flaws(columns, Misplaced):
        home = OTHER_COLUMN[column.name]
        if flaw.key not in js.read_params(getattr(column.row, home)):
            yield RowProblem(
                column.row,
                column.name,
                f"The engine ignores {flaw.key} in the {column.name} of {column.row}.",
                f"Move {flaw.key} from {column.name} to {home}.",
                flaw.key,
            )


def explain_absent_keys(problems: list[Problem]) -> list[Problem]:
    """Make one problem of a misspelt or misplaced key and of what its absence causes."""

    def place(problem: Problem) -> tuple[str, int, str]:
        return problem.table, problem.row_id, problem.key

    strays = {place(p): p for p in problems if p.rule in _STRAY_RULES}
    if not strays:
        return problems
    errors = {place(p) for p in problems if p.is_error}
    kept = []
    for problem in problems:
        stray = strays.get(place(problem))
        if stray and problem.is_error:
            kept.append(replace(problem, fix=stray.fix, repair=stray.repair or problem.repair))
        elif not stray or (problem.rule in _STRAY_RULES and place(problem) not in errors):
            kept.append(problem)
    return kept
