"""Content as a seed: SQL that adds its rows to a game, or brings them up to date."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from django.db.models import Q

from reldens_admin.sync import baseline, rows
from reldens_admin.sync.export import guards, holdings, writes
from reldens_admin.sync.export.script import Script, forbid
from reldens_admin.sync.export.text import find, holds, in_batches, listed, literal, quoted
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.ownership import family, is_part
from reldens_admin.workspace.tables import batched, content_tables, unpulled_tables
from reldens_admin.workspace.usage import file_columns
from rooms.models import ReturnPoint, Room

Contents = dict[str, list[Row]]
Batches = dict[str, list[list[Row]]]

_ROWS_AT_ONCE = 200
_DIFFERENT = "is a different row. If it was renamed then apply that migration first"


def _select(room_names: Collection[str]) -> Contents:
    if not room_names:
        waiting = unpulled_tables(Workspace.load())
        return {t: list(m.rows().values()) for t, m in content_tables().items() if t not in waiting}
    ids = dict(Room.objects.filter(name__in=room_names).values_list("name", "pk"))
    if unknown := set(room_names).difference(ids):
        raise UserError(f"There is no room named {min(unknown)}.")
    contents = {
        model.table: list(model.rows(**{f"{lookup}__in": ids.values()}).values())
        for model, lookup in family(Room).items()
    }
    # An exit does nothing without its return point in the room that it leads to.
    targets = Room.objects.filter(entrances__room__name__in=room_names)
    needed = Q(room__name__in=room_names) | Q(from_room__name__in=room_names, room__in=targets)
    return contents | {ReturnPoint.table: list(ReturnPoint.rows(needed).values())}


def _batches(contents: Contents) -> Batches:
    return {
        table: list(in_batches(found, _ROWS_AT_ONCE, lambda row: len(str(row))))
        for table, found in contents.items()
    }


def _among(columns: Sequence[str], batch: Sequence[Row]) -> str:
    """A condition that is never NULL for a row that has values in these columns."""
    tuples = [[row[column] for column in columns] for row in batch]
    values = ", ".join(f"({listed(values)})" for values in tuples if None not in values)
    return f"({quoted(columns)}) IN ({values})" if values else "FALSE"


def _ids(table: str, batch: Sequence[Row]) -> str:
    pk = rows.id_column(table)
    return f"`{pk}` IN ({listed(row[pk] for row in batch)})"


def _differs(table: str, batch: Sequence[Row], columns: Sequence[str]) -> str:
    same = _among([rows.id_column(table), *columns], batch)
    filled = "".join(f" AND `{column}` IS NOT NULL" for column in columns)
    return f"{_ids(table, batch)}{filled} AND NOT {same}"


def _complaint(table: str, text: str) -> list[str]:
    return [literal(f"{table} "), f"`{rows.id_column(table)}`", literal(f" {text}")]


def _batches_by_id(batches: Batches) -> Iterator[tuple[str, Sequence[Row]]]:
    for table, found in batches.items():
        if not content_tables()[table].matched_by:
            yield from ((table, batch) for batch in found)


def _keyless_checks(table: str, found: Sequence[Row]) -> Iterator[str]:
    """With no key to tell by, the game's row must be as the seed has it or as it was pulled."""
    pk = rows.id_column(table)
    pulled = {row[pk]: row for row in baseline.rows_of(table)}
    for row in found:
        known = holds([row, pulled.get(row[pk], row)], rows.own_columns(table))
        complaint = _complaint(table, "is a different row or has changed")
        yield forbid(table, f"{find(row, [pk])} AND NOT {known}", *complaint)


def _check_identities(script: Script, contents: Contents, batches: Batches) -> None:
    script.comment("Check that no id belongs to a different row")
    for table, batch in _batches_by_id(batches):
        if key := rows.identifying_columns(table):
            differs = _differs(table, batch, key)
            script.check([forbid(table, differs, *_complaint(table, _DIFFERENT))])
    for table, found in contents.items():
        if not (content_tables()[table].matched_by or rows.identifying_columns(table)):
            script.check(_keyless_checks(table, found))
    held = {(table, row[rows.id_column(table)]) for table in contents for row in contents[table]}
    needed = {
        key for table in contents for row in contents[table] for key in rows.targets(table, row)
    }
    script.comment("Check the rows that the seed refers to, but does not hold")
    script.check(guards.of_references(rows.fetch(needed - held)))
    keyed = (table for table in contents if rows.has_key_links(table))
    script.check(guards.of_keys([Change(t, 0, None, row) for t in keyed for row in contents[t]]))
    script.stop_on_drift()


def _check_unique_keys(script: Script, batches: Batches) -> None:
    keyed = [
        (table, batch, key)
        for table, batch in _batches_by_id(batches)
        for key in content_tables()[table].unique_keys
    ]
    script.comment("Free the unique values that the seed's own rows give up")
    for table, batch, key in keyed:
        if key != rows.identifying_columns(table):
            writes.park(script, table, key[-1], _differs(table, batch, key))
    script.comment("Check that no other row has a unique value that the seed needs")
    for table, batch, key in keyed:
        taken = f"{_among(key, batch)} AND NOT {_ids(table, batch)}"
        complaint = _complaint(table, f"has the {' and '.join(key)} of a row in the seed")
        script.check([forbid(table, taken, *complaint)])
    script.stop_on_drift()


def _upsert(table: str, batch: Sequence[Row]) -> str:
    model = content_tables()[table]
    columns = [c for c in model.columns() if not (model.matched_by and c == rows.id_column(table))]
    first = ", ".join(f"{literal(batch[0][column])} AS `{column}`" for column in columns)
    values = [first, *(listed(row[column] for column in columns) for row in batch[1:])]
    updates = ", ".join(f"`{table}`.`{c}` = seed.`{c}`" for c in rows.own_columns(table))
    selects = "\n  UNION ALL SELECT ".join(values)
    return (
        f"INSERT INTO `{table}` ({quoted(columns)}) SELECT * FROM (\n  SELECT {selects}\n"
        f") AS seed WHERE @safe\nON DUPLICATE KEY UPDATE {updates}"
    )


def _drop_replaced_parts(script: Script, table: str, found: Sequence[Row]) -> None:
    """The game may have one of the seed's parts under another id, and would prefer that one."""
    model = content_tables()[table]
    key = model.natural_key if is_part(model) and not rows.foreign_keys_to(table) else ()
    twins = defaultdict(list)
    for row in found if key else ():
        twins[tuple(row[column] for column in key)].append(row)
    for batch in batched(list(twins.values()), _ROWS_AT_ONCE):
        same = " OR ".join(f"({find(first, key, equals='<=>')})" for first, *_ in batch)
        seeded = _ids(table, [row for group in batch for row in group])
        script.add(f"DELETE FROM `{table}` WHERE @safe AND ({same}) AND NOT {seeded}")


def _file_notes(contents: Contents) -> list[str]:
    paths = {
        path
        for link in file_columns()
        for row in contents.get(link.source.table, ())
        for path in link.values(row)
    }
    return [f"The game needs this file: assets/{path}" for path in sorted(paths)]


def seed(room_names: Collection[str] = ()) -> str:
    """All content, or these rooms with their exits, return points and objects."""
    contents = {table: found for table, found in _select(room_names).items() if found}
    title = f"Seed: {', '.join(sorted(set(room_names))) or 'all content'}"
    waiting = [] if room_names else sorted(unpulled_tables(Workspace.load()))
    left_out = [f"This leaves out {table}, which has not been pulled yet." for table in waiting]
    script = Script(title, *left_out, *_file_notes(contents))
    batches = _batches(contents)
    _check_identities(script, contents, batches)
    _check_unique_keys(script, batches)
    for table, found in contents.items():
        script.comment(table)
        for batch in batches[table]:
            script.add(
                _upsert(table, batch), foreign_keys=writes.keeps_foreign_keys(table, batch[0])
            )
        _drop_replaced_parts(script, table, found)
        holdings.give(script, table)
    return str(script)
