"""The registered models, by the game's table names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from django.apps import apps
from django.db import connection, models

from reldens_admin.workspace.changes import Key
from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content, Mirror, Table, Tracked, Workspace

_T = TypeVar("_T")
_Table = TypeVar("_Table", bound=Table)


#: SQLite limits the parameters of a query.
QUERY_IDS = 10_000


def batched(items: Sequence[_T], size: int = QUERY_IDS) -> Iterator[Sequence[_T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def references(model: type[Table]) -> list[Reference[Any, Any]]:
    return [field for field in model.columns().values() if isinstance(field, Reference)]


def ids_by_table(keys: Iterable[Key]) -> Iterator[tuple[str, Sequence[int]]]:
    """In batches that fit in a query."""
    ids = defaultdict(list)
    for table, pk in keys:
        ids[table].append(pk)
    return ((table, batch) for table in ids for batch in batched(ids[table]))


def _registered(base: type[_Table]) -> dict[str, type[_Table]]:
    """Each table after its parent and, unless they refer to each other, after its other targets."""
    ordered: list[Any] = []
    seen: set[Any] = set()

    def place(model: Any) -> None:
        if model not in seen and issubclass(model, Table):
            seen.add(model)
            for field in references(model):
                if model not in _ancestors(field.related_model):
                    place(field.related_model)
            ordered.append(model)

    for model in apps.get_models():
        for ancestor in reversed(_ancestors(model)):
            place(ancestor)
    return {model.table: model for model in ordered if issubclass(model, base)}


def _ancestors(model: Any) -> list[Any]:
    """The model, its parent, and so on. It ends on a declaration that is wrong, too."""
    found = [model]
    while isinstance(model, type) and issubclass(model, Content):
        parents = (f.related_model for f in references(model) if f.name == model.parent_field)
        if (model := next(parents, None)) is None or model in found:
            break
        found.append(model)
    return found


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


def unpulled_tables(workspace: Workspace) -> set[str]:
    """The content tables that have come with an upgrade, and that no pull has filled yet."""
    return content_tables().keys() - workspace.pulled_tables if workspace.pulled_at else set()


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
