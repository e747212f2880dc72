"""What the models say about rows: their names, their identities and what they refer to."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from django.db import models

from players.models import Player, PlayerMove, PlayerState
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.uniqueness import folded
from rooms.models import Room

#: A table and an id.
Key = tuple[str, int]

ROOMS, PLAYERS, STATES, MOVES = (m._meta.db_table for m in (Room, Player, PlayerState, PlayerMove))


def key_of(change: Change) -> Key:
    return change.table, change.row_id


def by_key(changes: Iterable[Change]) -> dict[Key, Change]:
    return {key_of(change): change for change in changes}


def undone(changes: Sequence[Change]) -> list[Change]:
    return [change.reversed() for change in changes]


def ids_by_table(keys: Iterable[Key]) -> Iterator[tuple[str, Sequence[int]]]:
    """In batches that fit in a query."""
    ids = defaultdict(list)
    for table, pk in keys:
        ids[table].append(pk)
    return ((table, batch) for table in ids for batch in tables.batched(ids[table]))


def fetch(keys: Iterable[Key]) -> dict[Key, Row]:
    """Those of these rows that are in the workspace."""
    return {
        (table, pk): row
        for table, ids in ids_by_table(keys)
        for pk, row in tables.all_tables()[table].rows(pk__in=ids).items()
    }


def overwrite(
    state: Mapping[Key, Row | None], into: Mapping[str, type[models.Model]] | None = None
) -> None:
    """Store these rows, and delete those that are None. It is no edit, so it has no history."""
    for table, ids in ids_by_table(state):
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


def id_place(table: str) -> int:
    """Where the id is among a row's values."""
    return columns_of(table).index(id_column(table))


@cache
def own_columns(table: str) -> tuple[str, ...]:
    """The columns that hold what its maker wrote: not its id, nor what the running game writes."""
    model = tables.all_tables()[table]
    others = {id_column(table), *getattr(model, "runtime_columns", ())}
    return tuple(column for column in model.columns() if column not in others)


def content(table: str, row: Row) -> tuple[Hashable, ...]:
    return tuple(row[column] for column in own_columns(table))


@cache
def id_references(table: str) -> dict[str, str]:
    """The columns that hold another row's id, with that row's table."""
    return {
        str(field.column): field.target_field.model._meta.db_table
        for field in tables.references(tables.all_tables()[table])
        if field.target_field.primary_key
    }


def targets(table: str, row: Row, columns: Iterable[str] | None = None) -> list[Key]:
    """The rows that this one refers to, through these columns or through any."""
    references = id_references(table)
    return [
        (references[column], row[column])
        for column in (references if columns is None else columns)
        if column in references and row[column] is not None
    ]


@cache
def referrers(table: str) -> list[tuple[str, str]]:
    """The content tables, and their columns, that hold ids of this table."""
    return [
        (other, column)
        for other in tables.content_tables()
        for column, target in id_references(other).items()
        if target == table
    ]


@cache
def natural_key(table: str) -> tuple[str, ...]:
    """The columns that tell a row from a different one with the same id."""
    model = tables.all_tables()[table]
    declared = getattr(model, "natural_key", ()) or getattr(model, "matched_by", ())
    return declared or next(iter(model.unique_keys), ())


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
    name = "/".join(row[c] for c in natural_key(table) if isinstance(row[c], str))[:100]
    if getattr(tables.all_tables()[table], "matched_by", ()):
        return f"{table} {name}"
    return f"{table} {row[id_column(table)]}" + (f" ({name})" if name else "")
