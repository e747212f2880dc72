"""The checks that a database is as a migration expects it, or already as it would leave it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from reldens_admin.sync import rows
from reldens_admin.sync.export.script import expect, forbid
from reldens_admin.sync.export.steps import Step
from reldens_admin.sync.export.text import as_bytes, find, holds, listed, literal, message
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.graph import links_to, row_links
from reldens_admin.workspace.keys import KeyIndex, key_columns
from reldens_admin.workspace.links import Link
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.tables import content_tables
from reldens_admin.workspace.usage import file_columns

#: A migration deals with these itself when it deletes a room.
_USERS_OF_ROOMS = ("chat.room_id", "players_state.room_id")
#: The ids or keys that leave the game, by their table and column.
Lost = Mapping[tuple[str, str], list[Any]]


def _and_same(table: str, forms: Sequence[Row]) -> str:
    """Nothing for a table with no key, whose rows are known by their ids alone."""
    model = content_tables().get(table)
    return f" AND {holds(forms, model.natural_key)}" if model and model.natural_key else ""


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
    same = _and_same(table, change.rows)
    yield expect(table, f"{step.where}{same}", f"{name} is missing or is a different row")
    for column in change.columns:
        drifted = f"{step.where} AND NOT {holds(change.rows, [column])}"
        yield forbid(table, drifted, message(f"{name}: {column} has changed"))


def of_namesakes(steps: Sequence[Step], before: KeyIndex) -> Iterator[str]:
    """The game does not have a row that comes or goes under another id."""
    whole = {step.change.key for step in steps if len(step.change.rows) == 1}
    own: dict[tuple[str, str], set[int]] = defaultdict(set)
    checked = []
    for step in (step for step in steps if not step.is_matched):
        table, row, columns = step.table, step.change.rows[-1], key_columns(step.table)
        own[table, where := find(row, columns, "<=>")].add(step.change.row_id)
        # A part comes or goes with its parent, whose check covers it.
        if step.change.key in whole and whole.isdisjoint(rows.targets(table, row, columns)):
            checked.append((step, row, where))
    for step, row, where in checked:
        but = _but(step.table, {*own[step.table, where], *before.ids(step.table, row)})
        yield forbid(step.table, where + but, message(f"{step.name} exists under another id"))


def of_references(referenced_rows: Mapping[Key, Row]) -> Iterator[str]:
    for (table, _), row in sorted(referenced_rows.items()):
        where = find(row, [rows.id_column(table)]) + _and_same(table, [row])
        yield expect(table, where, f"{rows.describe(table, row)} is missing or is a different row")


def of_keys(written: Sequence[Change]) -> Iterator[str]:
    """The rows that these name by key, and do not bring themselves, are in the game."""
    brought = {handle for change in written for handle in rows.handles(change.table, change.after)}
    for change in written:
        for link in rows.foreign_keys(change.table) if change.after else ():
            is_new_name = not link.is_by_id and link.column in change.columns
            if is_new_name and not brought.issuperset(rows.named([link], change.after)):
                table, column = link.target.table, link.target_column
                value = change.rows[-1][link.column]
                yield expect(table, find({column: value}, [column]), f"{table} {value} is missing")


def lost_names(steps: Sequence[Step]) -> Lost:
    """Even a key that another row takes over is lost: what names it meant the first row."""
    lost = defaultdict(list)
    for change in (step.change for step in steps if not step.is_matched):
        columns = {rows.id_column(change.table), *rows.naming_columns(change.table)}
        for column in sorted(columns.intersection(change.columns)):
            if change.before:
                lost[change.table, column].append(change.before[column])
    return dict(lost)


def _but(table: str, ids: Iterable[int]) -> str:
    pk = rows.id_column(table) if table in content_tables() else "id"
    return f" AND `{pk}` NOT IN ({text})" if (text := listed(sorted(ids))) else ""


def still_used(
    table: str, column: str, target: str, values: list[Any], but: Iterable[int] = ()
) -> str:
    pk = rows.id_column(table) if table in content_tables() else "id"
    where = f"`{column}` IN ({listed(values)}){_but(table, but)}"
    uses = literal(f" still uses {target} ")
    return forbid(table, where, literal(f"{table} "), f"`{pk}`", uses, f"`{column}`")


def _of_foreign_key(link: Link, values: list[Any], changes: Sequence[Change]) -> str:
    gone = set(map(link.comparable, values))
    known = {
        c.row_id for c in changes for row in c.rows if link.comparable(row[link.column]) in gone
    }
    known.update(() if link.is_by_id else link.ids_naming(values))
    return still_used(link.source.table, link.column, link.target.table, values, but=known)


def _of_mention(link: Link, value: Any, changes: Sequence[Change]) -> Iterator[str]:
    """SQL cannot parse the text, so any unknown row that holds the name stops the script."""
    if text := link.as_written(value):
        table, pk = link.source.table, rows.id_column(link.source.table)
        stored = link.source._base_manager.filter(**{f"{link.field.attname}__contains": text})
        known = {c.row_id for c in changes for row in c.rows if text in (row[link.column] or "")}
        known.update(stored.values_list("pk", flat=True))
        holds_it = f"LOCATE(CAST({literal(text)} AS BINARY), {as_bytes(link.column)})"
        uses = message(f" still uses {link.target.table} {value}")
        yield forbid(table, holds_it + _but(table, known), literal(f"{table} "), f"`{pk}`", uses)


def of_lost_names(steps: Sequence[Step], lost: Lost) -> Iterator[str]:
    """The game has no row, unknown to the workspace, that names a deleted or renamed one."""
    for (target, column), values in lost.items():
        for link in row_links(links_to(target)):
            if link.target_column != column or link.source.table not in content_tables():
                continue
            changes = [step.change for step in steps if step.table == link.source.table]
            if link.is_foreign_key:
                yield _of_foreign_key(link, values, changes)
            else:
                yield from (check for v in values for check in _of_mention(link, v, changes))


def of_removed_files(changes: Sequence[Change], steps: Sequence[Step]) -> Iterator[str]:
    """Somebody else may have published a row that uses a file which these changes remove."""
    files = [change for change in changes if change.table == FILES]
    removed = {c.before["path"] for c in files if c.before}
    removed -= {c.after["path"] for c in files if c.after}
    for link in file_columns() if removed else ():
        table, column, pk = link.source.table, link.column, rows.id_column(link.source.table)
        changed = [step.change for step in steps if step.table == table]
        handled = [change.row_id for change in changed if column in change.columns]
        but = _but(table, handled)
        for path in sorted(filter(link.name_of, removed)):
            name = literal(link.name_of(path))
            where = f"FIND_IN_SET(CAST({name} AS BINARY), {as_bytes(column)}){but}"
            uses = message(f" still uses the file {path}")
            yield forbid(table, where, literal(f"{table} "), f"`{pk}`", uses)


def of_unknown_tables(lost: Lost, but: Iterable[str] = ()) -> str:
    """A query that writes `still_used` for the foreign keys that no model declares."""
    names = {".".join(place): listed(values) for place, values in lost.items()}
    cases = " ".join(f"WHEN {literal(name)} THEN {literal(text)}" for name, text in names.items())
    declared = [str(link) for table, _ in lost for link in rows.foreign_keys_to(table)]
    handled = [*declared, *but, *_USERS_OF_ROOMS]
    target = "CONCAT(REFERENCED_TABLE_NAME, '.', REFERENCED_COLUMN_NAME)"
    return f"""
  SELECT GROUP_CONCAT(', (SELECT CONCAT(''a row of ', TABLE_NAME, ' still uses ',
    REFERENCED_TABLE_NAME, ' '', `', COLUMN_NAME, '`) FROM `', TABLE_NAME, '` WHERE `', COLUMN_NAME,
    '` IN (', CASE {target} {cases} END, ') LIMIT 1 FOR UPDATE)' SEPARATOR '')
  FROM information_schema.KEY_COLUMN_USAGE
  WHERE TABLE_SCHEMA = DATABASE() AND REFERENCED_TABLE_SCHEMA = DATABASE()
    AND {target} IN ({listed(names)})
    AND CONCAT(TABLE_NAME, '.', COLUMN_NAME) NOT IN ({listed(handled)})"""
