"""What items, skills and levels do to stats."""

import math
from collections.abc import Iterator

from reldens_admin.engine.combat.numbers import to_number
from reldens_admin.engine.content import known
from reldens_admin.engine.content.classes import WholeLevelSet
from reldens_admin.engine.content.items import Item
from reldens_admin.engine.content.modifiers import BoundedModifier, Operation
from reldens_admin.engine.content.relations import Record
from reldens_admin.engine.content.skills import WholeSkill
from reldens_admin.engine.problems import Repair, RowProblem, Severity, record_rule
from reldens_admin.engine.rules.paths import is_unknown, meant
from reldens_admin.engine.rules.wording import shown

Owner = Item | WholeSkill | WholeLevelSet
_OWNERS = (Item, WholeSkill, WholeLevelSet)
_RANGE_PATHS = ("rangePropertyX", "rangePropertyY", "rangeTargetPropertyX", "rangeTargetPropertyY")
_PERCENTAGES = (Operation.ADD_PERCENT, Operation.SUBTRACT_PERCENT)


def _path_columns(owner: Owner) -> Iterator[tuple[str, Record, str]]:
    """Each column that holds one path, after its row and the name of that row's owner."""
    for name, modifier in owner.owned_modifiers():
        yield name, modifier, "property_key"
        if modifier.floor_path:
            yield name, modifier, "minProperty"
        if modifier.maxProperty:
            yield name, modifier, "maxProperty"
    if isinstance(owner, WholeSkill):
        name = f"The skill {owner}"
        yield from ((name, condition, "property_key") for condition in owner.conditions)
        yield from ((name, owner, column) for column in _RANGE_PATHS if getattr(owner, column))
        if owner.attack:
            yield name, owner.attack, "affectedProperty"


@record_rule("path-unknown", Severity.ERROR, *_OWNERS, facts=[known.stat_paths])
def path_unknown(owner: Owner, stat_paths: frozenset[str]) -> Iterator[RowProblem]:
    """A modifier, an effect, a condition, the stat that an attack lowers or a range property names
    no property. Using it stops the server."""
    for name, row, column in _path_columns(owner):
        if is_unknown(path := getattr(row, column), stat_paths):
            close = meant(path, stat_paths)
            yield RowProblem(
                row,
                column,
                f"{name} names {shown(path)}, which players do not have. That stops the server "
                "as soon as it is used.",
                f"Did you mean {close}?" if close else "Choose one of the game's stats.",
                path,
                Repair(f"Use {close}", column, close) if close else None,
            )


@record_rule("value-nan", Severity.ERROR, *_OWNERS)
def value_nan(owner: Owner) -> Iterator[RowProblem]:
    """A modifier or a condition has a value that is no number, such as `5%`. Or a modifier divides
    by 0, or has operation 8, which needs code."""
    for name, row in owner.owned_modifiers():
        value = to_number(row.value)
        if row.operation == Operation.METHOD:
            message = f"{name} changes {row.property_key} by a method, which a row cannot supply."
            yield RowProblem(row, "operation", message, "Choose another operation.")
        elif not math.isfinite(value):
            bare = row.value.strip().removesuffix("%").strip()
            is_percent = row.operation in _PERCENTAGES and bare and math.isfinite(to_number(bare))
            yield RowProblem(
                row,
                "value",
                f"{name} has the value {shown(row.value)}, which is no number, so "
                f"{row.property_key} stops being one too.",
                "Write a plain number, with a dot for decimals. For a percentage, choose that "
                "operation.",
                repair=Repair(f"Write {bare}", "value", bare) if is_percent else None,
            )
        elif row.operation == Operation.DIVIDE and not value:
            message = f"{name} divides {row.property_key} by 0, so it stops being a number."
            yield RowProblem(row, "value", message, "Divide by another number.")
    for condition in owner.conditions if isinstance(owner, WholeSkill) else ():
        if math.isnan(to_number(condition.value)):
            message = (
                f"The skill {owner} compares {condition.property_key} with "
                f"{shown(condition.value)}, which is no number, so the stat makes no difference."
            )
            yield RowProblem(condition, "value", message, "Write a plain number.")


@record_rule("limit-ignored", Severity.WARNING, WholeSkill, WholeLevelSet)
def limit_ignored(owner: Owner) -> Iterator[RowProblem]:
    """A modifier has a `minValue` or a `maxValue`, which the engine skips."""
    for name, row in owner.owned_modifiers():
        if isinstance(row, BoundedModifier) and (row.minValue or row.maxValue):
            for column, end in (("minValue", "above"), ("maxValue", "below")):
                if limit := (getattr(row, column) or "").strip():
                    yield RowProblem(
                        row,
                        column,
                        f"{name} does not keep {row.property_key} at or {end} {shown(limit)}: the "
                        "engine skips limits that are numbers.",
                        "Clear it. Only another stat works as a limit.",
                        repair=Repair("Clear the limit", column, ""),
                    )
