"""The registered models, by the game's table names."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from graphlib import TopologicalSorter
from typing import Any, TypeVar

from django.apps import apps
from django.db import connection, models

from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content, Mirror, Table, Tracked

_T = TypeVar("_T")
_Table = TypeVar("_Table", bound=Table)


#: SQLite limits the parameters of a query.
QUERY_IDS = 10_000


def batched(items: Sequence[_T], size: int = QUERY_IDS) -> Iterator[Sequence[_T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def references(model: type[Table]) -> list[Reference[Any, Any]]:
    return [field for field in model.columns().values() if isinstance(field, Reference)]


def _registered(base: type[_Table]) -> dict[str, type[_Table]]:
    """Referenced tables come before those that refer to them."""
    found = [model for model in apps.get_models() if issubclass(model, base)]
    targets: dict[Any, list[Any]] = {
        model: [field.related_model for field in references(model)] for model in found
    }
    ordered = TopologicalSorter(targets).static_order()
    return {model._meta.db_table: model for model in ordered if model in found}


@cache
def all_tables() -> dict[str, type[Table]]:
    return _registered(Table)


@cache
def tracked_tables() -> dict[str, type[Tracked]]:
    return _registered(Tracked)


@cache
def content_tables() -> dict[str, type[Content]]:
    return _registered(Content)


@cache
def mirror_tables() -> dict[str, type[Mirror]]:
    return _registered(Mirror)


def parent_of(table: str) -> Reference[Any, Any] | None:
    """The reference from a content table to the room or object that its rows are part of."""
    model = content_tables().get(table)
    if model is None:
        return None
    return next((field for field in references(model) if field.name == model.parent_field), None)


def insert_many(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Insert plain values with no history, about five times as fast as `bulk_create`."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", list(rows))


def empty(model: type[models.Model]) -> None:
    """Delete every row, with no history and no cascade."""
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
