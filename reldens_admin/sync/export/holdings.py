"""Handing every player the rows that all must have, such as a new stat, and taking them back."""

from collections.abc import Iterator, Sequence

from reldens_admin.sync.export.script import Script
from reldens_admin.sync.export.steps import Step
from reldens_admin.sync.export.text import quoted
from reldens_admin.workspace.declarations import Given, HeldIn
from reldens_admin.workspace.tables import content_tables


def _given(table: str) -> Iterator[tuple[HeldIn, Given]]:
    return ((each, each.given) for each in content_tables()[table].held_in if each.given)


def give(script: Script, table: str, where: str = "TRUE") -> None:
    """Give these rows of the table to each holder who lacks them."""
    for held_in, given in _given(table):
        columns = quoted([held_in.holder, held_in.column, *given.values])
        values = ", ".join(f"added.`{column}`" for column in (held_in.by, *given.values.values()))
        script.comment(f"Every {held_in.noun} needs a row in {held_in.table}")
        script.add(
            f"INSERT INTO `{held_in.table}` ({columns})\n"
            f"  SELECT holder.`id`, {values}\n"
            f"  FROM `{given.to}` AS holder, (SELECT * FROM `{table}` WHERE {where}) AS added\n"
            f"  WHERE @safe AND NOT EXISTS (SELECT 1 FROM `{held_in.table}` AS held\n"
            f"    WHERE held.`{held_in.holder}` = holder.`id`"
            f" AND held.`{held_in.column}` = added.`{held_in.by}`)"
        )


def give_new(script: Script, steps: Sequence[Step]) -> None:
    for step in steps:
        if step.change.before is None:
            give(script, step.table, step.where)


def taken_back(steps: Sequence[Step]) -> list[str]:
    """The columns whose rows a reverse deletes itself, so that they need not stop it."""
    tables = dict.fromkeys(step.table for step in steps if step.change.after is None)
    return [str(held_in) for table in tables for held_in, _ in _given(table)]


def take_back(script: Script, steps: Sequence[Step]) -> None:
    """For a reverse: what it deletes is what the migration added, and handed out."""
    for step in steps:
        for held_in, _ in _given(step.table) if step.change.after is None else ():
            script.comment(f"Every {held_in.noun} loses {step.name}")
            script.add(
                f"DELETE FROM `{held_in.table}` WHERE @safe AND `{held_in.column}` IN\n"
                f"  (SELECT `{held_in.by}` FROM `{step.table}` WHERE {step.where})"
            )
