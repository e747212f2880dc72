"""The statements that change content rows. None of them does anything a second time."""

from collections.abc import Iterable, Sequence

from reldens_admin.sync import rows
from reldens_admin.sync.export.script import Script
from reldens_admin.sync.export.steps import Step
from reldens_admin.sync.export.text import assign, holds, literal, quoted
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.tables import content_tables


def keeps_foreign_keys(table: str, changed: Iterable[str] = ()) -> bool:
    """Whether the game can enforce them meanwhile. If not, the script's own checks stand in."""
    named_by = {link.target_column for link in rows.foreign_keys_to(table) if not link.is_by_id}
    return not rows.is_in_cycle(table) and named_by.isdisjoint(changed)


def delete(script: Script, step: Step) -> None:
    where = step.where
    if step.counterparts:
        where += f" AND {holds(step.change.rows, rows.own_columns(step.table))}"
    script.comment(f"Delete {step.name}")
    statement = f"DELETE FROM `{step.table}` WHERE @safe AND {where}"
    script.add(statement, foreign_keys=keeps_foreign_keys(step.table))


def update(script: Script, step: Step, row: Row) -> None:
    values = assign(row, step.change.columns)
    script.comment(f"Change {step.name}")
    statement = f"UPDATE `{step.table}` SET {values}\n  WHERE @safe AND {step.where}"
    script.add(statement, foreign_keys=keeps_foreign_keys(step.table, step.change.columns))


def insert(script: Script, step: Step, row: Row, *, restoring: bool) -> None:
    table, pk = step.table, rows.id_column(step.table)
    values = {column: literal(row[column]) for column in content_tables()[table].columns()}
    values |= {column: literal(value) for column, value in step.extras.items()}
    if step.is_matched and restoring:
        # Its id is its place in the order of settings, so it takes that back if it is free.
        taken = f"EXISTS (SELECT 1 FROM `{table}` WHERE `{pk}` = {values[pk]})"
        values[pk] = f"IF({taken}, NULL, {values[pk]})"
    elif step.is_matched:
        del values[pk]
    script.comment(f"Add {step.name}")
    script.add(
        f"INSERT INTO `{table}` ({quoted(values)})\n"
        f"  SELECT {', '.join(values.values())}\n"
        f"  FROM DUAL WHERE @safe AND NOT EXISTS (SELECT 1 FROM `{table}` WHERE {step.where})",
        foreign_keys=keeps_foreign_keys(table),
    )


def park(script: Script, table: str, column: str, where: str) -> None:
    """Give a unique column a value that no row has, until a later statement gives it its own."""
    pk = rows.id_column(table)
    field = content_tables()[table].columns()[column]
    value = f"4294967295 - `{pk}`" if rows.is_number(field) else f"CONCAT('~parked~', `{pk}`)"
    script.add(
        f"UPDATE `{table}` SET `{column}` = {value} WHERE @safe AND {where}",
        foreign_keys=keeps_foreign_keys(table, [column]) and not field.is_relation,
    )


def make_room(script: Script, steps: Sequence[Step]) -> None:
    """Park the unique values that pass from one row to another, as when two objects swap tiles."""
    wanted = {
        value: step
        for step in steps
        for _, value in rows.unique_values(step.table, step.change.after)
    }
    for step in steps:
        before = step.change.before
        for key, value in rows.unique_values(step.table, before):
            if not before or wanted.get(value, step) is step:
                continue
            if column := next((c for c in reversed(key) if c in step.change.columns), None):
                script.comment(f"Another row takes this {column} from {step.name}")
                park(script, step.table, column, f"{step.where} AND {holds([before], [column])}")
