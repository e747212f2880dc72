"""What the models say about rows: their names, their identities and what they refer to."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from django.db import models

from players.models import Player, PlayerMove, PlayerState
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.graph import links_from, links_to, row_links
from reldens_admin.workspace.links import Link
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.portable import id_links
from reldens_admin.workspace.uniqueness import folded
from rooms.models import Room

#: What a row is named by: its table, a column, and that column's value as MySQL compares it.
Handle = tuple[str, str, Hashable]

ROOMS, PLAYERS, STATES, MOVES = (m.table for m in (Room, Player, PlayerState, PlayerMove))


def by_key(changes: Iterable[Change]) -> dict[Key, Change]:
    return {change.key: change for change in changes}


def undone(changes: Sequence[Change]) -> list[Change]:
    return [change.reversed() for change in changes]


def packed(changes: Iterable[Change]) -> list[Any]:
    """As JSON: for each, its table, its id, the row before, and the columns that differ after."""
    return [
        [c.table, c.row_id, c.before, c.after and {name: c.after[name] for name in c.columns}]
        for c in changes
    ]


def unpacked(stored: Iterable[Any]) -> list[Change]:
    return [
        Change(table, pk, before, before | after if before and after else after)
        for table, pk, before, after in stored
    ]


def fetch(keys: Iterable[Key]) -> dict[Key, Row]:
    """Those of these rows that are in the workspace."""
    return {
        (table, pk): row
        for table, ids in tables.ids_by_table(keys)
        for pk, row in tables.all_tables()[table].rows(pk__in=ids).items()
    }


def overwrite(
    state: Mapping[Key, Row | None], into: Mapping[str, type[models.Model]] | None = None
) -> None:
    """Store these rows, and delete those that are None. It is no edit, so it has no history."""
    for table, ids in tables.ids_by_table(state):
        model, columns = (into or tables.all_tables())[table], columns_of(table)
        old = model._base_manager.filter(pk__in=ids)
        old._raw_delete(old.db)
        found = (state[table, pk] for pk in ids)
        tables.insert_many(model, columns, [[row[c] for c in columns] for row in found if row])


def is_number(field: "models.Field[Any, Any]") -> bool:
    stored = field.target_field if isinstance(field, models.ForeignKey) else field
    return isinstance(stored, models.IntegerField)


@cache
def columns_of(table: str) -> tuple[str, ...]:
    return tuple(tables.all_tables()[table].columns())


@cache
def id_column(table: str) -> str:
    return str(tables.all_tables()[table]._meta.pk.column)


@cache
def own_columns(table: str) -> tuple[str, ...]:
    """The columns that hold what its maker wrote: not its id, nor what the running game writes."""
    model = tables.all_tables()[table]
    others = {id_column(table), *getattr(model, "runtime_columns", ())}
    return tuple(column for column in model.columns() if column not in others)


def content(table: str, row: Row) -> tuple[Hashable, ...]:
    return tuple(row[column] for column in own_columns(table))


@cache
def foreign_keys(table: str) -> list[Link]:
    return [link for link in links_from(table) if link.is_foreign_key]


@cache
def needing_links(table: str) -> list[Link]:
    """Those whose values mean nothing without their targets: foreign keys, and ids inside text."""
    return [k for k in links_from(table) if k.is_foreign_key or (k.is_by_id and k.is_use)]


def place_of(table: str, column: str) -> tuple[str, ...]:
    """The column with the rest of its unique key. A tile means nothing in another room."""
    keys = tables.all_tables()[table].unique_keys
    return next((key for key in keys if column in key), (column,))


@cache
def foreign_keys_to(table: str) -> list[Link]:
    """Those in content tables."""
    links = (link for link in links_to(table) if link.is_foreign_key)
    return [link for link in links if link.source.table in tables.content_tables()]


def has_key_links(table: str) -> bool:
    """Whether a foreign key by something other than an id leads from the table or to it."""
    return not all(link.is_by_id for link in (*foreign_keys(table), *foreign_keys_to(table)))


def targets(table: str, row: Row, columns: Collection[str] | None = None) -> list[Key]:
    """The rows that this one refers to by id, through these columns or through any."""
    return [
        (link.target.table, pk)
        for link in foreign_keys(table)
        if link.is_by_id and (columns is None or link.column in columns)
        for pk in link.values(row)
    ]


def ids_in(table: str, row: Row, columns: Collection[str] | None = None) -> list[Key]:
    """The rows whose ids this one holds, in foreign keys or inside text."""
    links = (link for link in id_links(table) if columns is None or link.column in columns)
    return [(link.target.table, pk) for link in links for pk in link.values(row)]


@cache
def naming_columns(table: str) -> set[str]:
    """The columns by which other rows name this table's."""
    return {link.target_column for link in row_links(links_to(table))}


def handle(table: str, column: str, value: Any) -> Handle:
    return table, column, folded([value])


def handles(table: str, row: Row | None) -> set[Handle]:
    return (
        {handle(table, column, row[column]) for column in naming_columns(table)} if row else set()
    )


def named(links: Iterable[Link], row: Row | None) -> list[Handle]:
    """What the row names through these links."""
    return [
        handle(link.target.table, link.target_column, value)
        for link in (links if row else ())
        for value in link.values(row or {})
    ]


@cache
def is_in_cycle(table: str) -> bool:
    """Whether no order of writing suits its foreign keys, as when it refers to itself."""
    place = list(tables.all_tables()).index
    links = (*foreign_keys(table), *foreign_keys_to(table))
    return any(place(link.target.table) >= place(link.source.table) for link in links)


@cache
def identifying_columns(table: str) -> tuple[str, ...]:
    """The columns that tell a row from a different one with the same id.

    For a part that is its parent, since the rest of its key is edited freely.
    """
    model, parent = tables.all_tables()[table], parent_of(table)
    key = getattr(model, "natural_key", ()) or getattr(model, "matched_by", ())
    if parent and parent.column in key:
        return (str(parent.column),)
    return key or next(iter(model.unique_keys), ())


def matching_key(table: str, row: Row) -> Hashable:
    """How the game finds a row whose id means nothing to it. Only file names mind their case."""
    values = tuple(row[column] for column in tables.tracked_tables()[table].matched_by)
    return values if table == FILES else folded(values)


def unique_values(table: str, row: Row | None) -> Iterator[tuple[tuple[str, ...], Hashable]]:
    """Each unique key that the row holds a value of, with something that equals only that value."""
    model = tables.tracked_tables()[table]
    if row and model.matched_by:
        yield model.matched_by, (table, matching_key(table, row))
    elif row:
        for key in model.unique_keys:
            if value := folded(row[column] for column in key):
                yield key, (table, key, value)


def describe(table: str, row: Row) -> str:
    """A row as somebody who reads the game's database would look for it."""
    name = "/".join(row[c] for c in identifying_columns(table) if isinstance(row[c], str))[:100]
    if getattr(tables.all_tables()[table], "matched_by", ()):
        return f"{table} {name}"
    return f"{table} {row[id_column(table)]}" + (f" ({name})" if name else "")
