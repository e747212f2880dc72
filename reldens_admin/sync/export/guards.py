"""The checks that a database is as a migration expects it, or already as it would leave it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from reldens_admin.sync import rows
from reldens_admin.sync.export.script import expect, forbid
from reldens_admin.sync.export.steps import Step
from reldens_admin.sync.export.text import as_bytes, find, holds, listed, literal, message
from reldens_admin.sync.rows import Key
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.tables import content_tables
from reldens_admin.workspace.usage import FILE_COLUMNS

#: A migration deals with these itself when it deletes a room.
_USERS_OF_ROOMS = ("audio", "chat", "players_state")


def of_step(step: Step) -> Iterator[str]:
    change, table, name = step.change, step.table, step.name
    if not (change.before and change.after):
        known = holds(step.counterparts or change.rows, rows.own_columns(table))
        taken = "exists with other values" if step.is_matched else "is taken by a different row"
        complaint = taken if change.after else "has changed"
        yield forbid(table, f"{step.where} AND NOT {known}", message(f"{name} {complaint}"))
        # So that the reverse brings back what was really there.
        for column in step.extras if change.before else ():
            drifted = f"{step.where} AND NOT {holds([step.extras], [column])}"
            yield forbid(table, drifted, message(f"{name}: {column} has changed"))
        return
    same = holds(change.rows, rows.natural_key(table))
    yield expect(table, f"{step.where} AND {same}", f"{name} is missing or is a different row")
    for column in change.columns:
        drifted = f"{step.where} AND NOT {holds(change.rows, [column])}"
        yield forbid(table, drifted, message(f"{name}: {column} has changed"))


def referenced(steps: Sequence[Step]) -> set[Key]:
    """The rows whose ids the steps rely on, but do not change."""
    keys: set[Key] = set()
    for change in (step.change for step in steps):
        if change.after:
            keys.update(rows.targets(change.table, change.after, change.columns))
        for row in change.rows:
            keys.update(rows.targets(change.table, row, rows.natural_key(change.table)))
    return keys - {rows.key_of(step.change) for step in steps}


def of_references(referenced_rows: Mapping[Key, Row]) -> Iterator[str]:
    for (table, _), row in sorted(referenced_rows.items()):
        where = find(row, [rows.id_column(table)])
        if key := rows.natural_key(table):
            where += f" AND {holds([row], key)}"
        yield expect(table, where, f"{rows.describe(table, row)} is missing or is a different row")


def deleted_ids(steps: Sequence[Step]) -> dict[str, list[int]]:
    ids = defaultdict(list)
    for step in steps:
        if step.change.after is None and not step.is_matched:
            ids[step.table].append(step.change.row_id)
    return dict(ids)


def still_used(
    table: str, column: str, target: str, ids: list[int], but: Sequence[int] = ()
) -> str:
    pk = rows.id_column(table) if table in content_tables() else "id"
    where = f"`{column}` IN ({listed(ids)})" + (
        f" AND `{pk}` NOT IN ({listed(but)})" if but else ""
    )
    uses = literal(f" still uses {target} ")
    return forbid(table, where, literal(f"{table} "), f"`{pk}`", uses, f"`{column}`")


def of_deletions(steps: Sequence[Step]) -> Iterator[str]:
    """The game would delete or empty some rows along with the one that they refer to."""
    for target, ids in deleted_ids(steps).items():
        doomed = set(ids)
        for table, column in rows.referrers(target):
            changes = (step.change for step in steps if step.table == table)
            handled = [c.row_id for c in changes if c.before and c.before[column] in doomed]
            yield still_used(table, column, target, ids, but=handled)


def of_removed_files(changes: Sequence[Change], steps: Sequence[Step]) -> Iterator[str]:
    """Somebody else may have published a row that uses a file which these changes remove."""
    files = [change for change in changes if change.table == FILES]
    removed = {c.before["path"] for c in files if c.before}
    removed -= {c.after["path"] for c in files if c.after}
    for table, column, folder in FILE_COLUMNS if removed else ():
        pk = rows.id_column(table)
        changed = [step.change for step in steps if step.table == table]
        handled = [change.row_id for change in changed if column in change.columns]
        but = f" AND `{pk}` NOT IN ({listed(handled)})" if handled else ""
        for path in sorted(path for path in removed if path.startswith(folder)):
            name = literal(path.removeprefix(folder))
            where = f"FIND_IN_SET(CAST({name} AS BINARY), {as_bytes(column)}){but}"
            uses = message(f" still uses the file {path}")
            yield forbid(table, where, literal(f"{table} "), f"`{pk}`", uses)


def of_unknown_tables(deleted: Mapping[str, list[int]]) -> str:
    """A query that writes `still_used` for the foreign keys of plugins' tables."""
    ids = " ".join(f"WHEN {literal(table)} THEN '{listed(ids)}'" for table, ids in deleted.items())
    return f"""
  SELECT GROUP_CONCAT(', (SELECT CONCAT(''a row of ', TABLE_NAME, ' still uses ',
    REFERENCED_TABLE_NAME, ' '', `', COLUMN_NAME, '`) FROM `', TABLE_NAME, '` WHERE `', COLUMN_NAME,
    '` IN (', CASE REFERENCED_TABLE_NAME {ids} END, ') LIMIT 1 FOR UPDATE)' SEPARATOR '')
  FROM information_schema.KEY_COLUMN_USAGE
  WHERE TABLE_SCHEMA = DATABASE() AND REFERENCED_TABLE_SCHEMA = DATABASE()
    AND REFERENCED_COLUMN_NAME IN ({listed(sorted(set(map(rows.id_column, deleted))))})
    AND TABLE_NAME NOT IN ({listed([*content_tables(), *_USERS_OF_ROOMS])})"""
