"""The game's content as last seen, and how the workspace differs from it.

Each versioned table has a twin with the same columns. The database compares the two, so only the
rows that differ reach Python.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import connection, models
from django.db.models import Exists, OuterRef, Q
from django.db.models.lookups import IsNull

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


def _equal_to_outer_row(model: type[Tracked]) -> Q:
    equal = Q()
    for column, field in model.columns().items():
        same, theirs = Q(**{column: OuterRef(field.attname)}), OuterRef(field.attname)
        equal &= same | Q(IsNull(theirs, True), **{column: None}) if field.null else same
    return equal


def _table_changes(table: str, model: type[Tracked]) -> list[Change]:
    unchanged = twins()[table]._base_manager.filter(_equal_to_outer_row(model))
    after = model.rows(~Q(Exists(unchanged)))
    gone = ~Exists(model._base_manager.filter(pk=OuterRef("pk")))
    before = {}
    for some in [Q(gone), *(Q(pk__in=ids) for ids in tables.batched(list(after)))]:
        for row in rows_of(table, some):
            new = after.get(pk := row[rows.id_column(table)], {})
            # One copy of the unchanged texts serves both rows, which matters for a large change.
            before[pk] = row | {c: value for c, value in new.items() if value == row[c]}
    return [Change(table, pk, before.get(pk), after.get(pk)) for pk in sorted({*before, *after})]


def changes() -> list[Change]:
    """From the baseline to the workspace, computed from the rows themselves."""
    return [
        change
        for table, model in pulled_tables().items()
        for change in _table_changes(table, model)
    ]
