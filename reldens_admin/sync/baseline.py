"""The game's content as last seen, and how the workspace differs from it.

Each versioned table has a twin with the same columns. The database compares the two, so only the
rows that differ reach Python.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connection, models
from django.db.models import Q

from reldens_admin.sync import rows
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.models import GameFile, Tracked, Workspace


def versioned_tables() -> dict[str, type[Tracked]]:
    return {**tables.content_tables(), GameFile.table: GameFile}


def pulled_tables() -> dict[str, type[Tracked]]:
    """The versioned tables, without those that wait for their first pull."""
    waiting = tables.unpulled_tables(Workspace.load())
    return {table: model for table, model in versioned_tables().items() if table not in waiting}


def _plain(field: "models.Field[Any, Any]") -> "models.Field[Any, Any]":
    if field.primary_key:
        return models.BigIntegerField(primary_key=True)
    return (models.BigIntegerField if rows.is_number(field) else models.TextField)(null=True)


def _twin(table: str, model: type[Tracked]) -> type[models.Model]:
    # In the table's own app, so that one migration makes both.
    place = {"app_label": model._meta.app_label, "db_table": f"baseline_{table}"}
    options = place | {"default_permissions": ()}
    fields = {column: _plain(field) for column, field in model.columns().items()}
    # No module holds it, and `shell` would try to import it from one.
    body = {"__module__": "", "Meta": type("Meta", (), options), **fields}
    return type(f"Baseline{model.__name__}", (models.Model,), body)


@cache
def twins() -> dict[str, type[models.Model]]:
    return {table: _twin(table, model) for table, model in versioned_tables().items()}


def reset() -> None:
    """Take the workspace as it stands for the game's content."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for table, twin in twins().items():
            columns = ", ".join(map(quote, rows.columns_of(table)))
            tables.empty(twin)
            target = f"{quote(twin._meta.db_table)} ({columns})"
            cursor.execute(f"INSERT INTO {target} SELECT {columns} FROM {quote(table)}")


def rows_of(table: str, *conditions: Q) -> list[Row]:
    return list(twins()[table]._base_manager.filter(*conditions).order_by("pk").values())


def advance(changes: Sequence[Change]) -> None:
    """The game has had these changes."""
    rows.overwrite({change.key: change.after for change in changes}, twins())


@cache
def _differing_ids_sql(table: str) -> str:
    """Plain SQL, since building this with the ORM takes longer than running it."""
    quote, model = connection.ops.quote_name, versioned_tables()[table]
    ours, theirs, pk = quote(table), quote(f"baseline_{table}"), quote(rows.id_column(table))
    same = " AND ".join(
        f"(a.{c} = b.{c} OR a.{c} IS NULL AND b.{c} IS NULL)" if field.null else f"a.{c} = b.{c}"
        for c, field in zip(map(quote, model.columns()), model.columns().values(), strict=True)
    )
    return (
        f"SELECT '{table}', a.{pk} FROM {ours} a "
        f"WHERE NOT EXISTS (SELECT 1 FROM {theirs} b WHERE {same}) "
        f"UNION ALL SELECT '{table}', b.{pk} FROM {theirs} b "
        f"WHERE NOT EXISTS (SELECT 1 FROM {ours} a WHERE a.{pk} = b.{pk})"
    )


def changes() -> list[Change]:
    """From the baseline to the workspace, computed from the rows themselves."""
    places = {table: place for place, table in enumerate(pulled_tables())}
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(map(_differing_ids_sql, places)))
        keys = sorted(cursor.fetchall(), key=lambda key: (places[key[0]], key[1]))
    after, before = rows.fetch(keys), {}
    for table, ids in tables.ids_by_table(keys):
        for row in rows_of(table, Q(pk__in=ids)):
            new = after.get(key := (table, row[rows.id_column(table)]), {})
            # One copy of the unchanged texts serves both rows, which matters for a large change.
            before[key] = row | {c: value for c, value in new.items() if value == row[c]}
    found = (
        Change(table, pk, before.get((table, pk)), after.get((table, pk))) for table, pk in keys
    )
    # Somebody may have put a row back between the two queries.
    return [change for change in found if change.before != change.after]
