"""Finding rows by their keys, since an id means nothing in another database."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any

from django.db.models import QuerySet

from reldens_admin.engine.collation import fold
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.graph import links_to
from reldens_admin.workspace.links import Link
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.tables import all_tables, ids_by_table

Columns = tuple[str, ...]


@cache
def key_columns(table: str) -> Columns:
    """The columns that say which row it is. That is the id only where the engine fixes it."""
    model = all_tables()[table]
    declared: Columns = getattr(model, "natural_key", ()) or getattr(model, "matched_by", ())
    if declared and not getattr(model, "has_fixed_ids", False):
        return declared
    return (str(model._meta.pk.column),)


def is_keyless(table: str, row: Row) -> bool:
    """True for a row whose key may be left empty, and is. The rows that use it tell it apart."""
    columns = all_tables()[table].columns()
    return all(row[c] is None and not columns[c].is_relation for c in key_columns(table))


def user_links(table: str) -> list[Link]:
    """The foreign keys to a table, apart from those of its own parts."""
    links = (link for link in links_to(table) if link.is_foreign_key and link.is_by_id)
    return [link for link in links if link.field is not parent_of(link.source.table)]


class _Groups:
    """A table's ids, grouped by their values in some columns as the game compares them."""

    def __init__(self, table: str, found: Iterable[tuple[Any, ...]]) -> None:
        self._minds_case = table == GameFile.table
        self.values: dict[int, tuple[Any, ...]] = {}
        self._ids: dict[Hashable, list[int]] = defaultdict(list)
        for each in found:
            self.put(each[0], each[1:])

    def ids(self, values: tuple[Any, ...]) -> list[int]:
        if not self._minds_case:
            values = tuple([fold(value) if isinstance(value, str) else value for value in values])
        return self._ids[values]

    def put(self, pk: int, values: tuple[Any, ...] | None) -> None:
        if pk in self.values:
            self.ids(self.values.pop(pk)).remove(pk)
        if values is not None:
            self.values[pk] = values
            insort(self.ids(values), pk)


def _workspace_rows(table: str) -> QuerySet[Any]:
    return all_tables()[table]._base_manager.all()


class KeyIndex:
    """The stored rows by key, as some changes would leave them. A table is read when first needed.

    `stored` selects a table's rows, if those are not to be the workspace's own.
    """

    def __init__(
        self,
        changes: Iterable[Change] = (),
        stored: Callable[[str], QuerySet[Any]] = _workspace_rows,
    ) -> None:
        self._stored = stored
        self._changed: dict[str, dict[int, Row | None]] = defaultdict(dict)
        self._groups: dict[str, dict[Columns, _Groups]] = defaultdict(dict)
        self.apply(changes)

    def apply(self, changes: Iterable[Change]) -> None:
        for change in changes:
            self._changed[change.table][change.row_id] = row = change.after
            for columns, groups in self._groups[change.table].items():
                groups.put(change.row_id, _picked(row, columns))

    def _grouped(self, table: str, columns: Columns | None = None) -> _Groups:
        columns = columns or key_columns(table)
        if columns not in self._groups[table]:
            stored = self._stored(table).order_by()
            names = {field.column: field.attname for field in stored.model._meta.concrete_fields}
            found = stored.values_list("pk", *(names[column] for column in columns))
            self._groups[table][columns] = groups = _Groups(table, found)
            for pk, row in self._changed[table].items():
                groups.put(pk, _picked(row, columns))
        return self._groups[table][columns]

    def ids(self, table: str, row: Row, columns: Columns | None = None) -> list[int]:
        """The rows that have this one's key, or its values in these columns, in id order."""
        values = tuple(row[column] for column in columns or key_columns(table))
        return list(self._grouped(table, columns).ids(values))

    def key(self, table: str, pk: int) -> Row | None:
        """The key's columns of the row with this id, or None if there is no such row."""
        values = self._grouped(table).values.get(pk)
        return None if values is None else dict(zip(key_columns(table), values, strict=True))

    def users(self, table: str, pk: int) -> list[Key]:
        return [
            (link.source.table, user)
            for link in user_links(table)
            for user in self.ids(link.source.table, {link.column: pk}, (link.column,))
        ]

    def ranked(self, table: str, row: Row) -> list[int]:
        """The rows with this key, in the order in which they pair with another game's."""

        def users_keys(pk: int) -> list[str]:
            return sorted(str(self.key(*user)) for user in self.users(table, pk))

        ids = self.ids(table, row)
        return sorted(ids, key=users_keys) if ids[1:] and is_keyless(table, row) else ids

    def rank(self, table: str, pk: int) -> int:
        """How many rows with the same key come before it."""
        groups = self._grouped(table)
        if pk not in groups.values or len(groups.ids(groups.values[pk])) == 1:
            return 0
        return self.ranked(table, self.key(table, pk) or {}).index(pk)

    def all_ids(self, table: str) -> Iterable[int]:
        return self._grouped(table).values.keys()

    def rows(self, keys: Iterable[Key]) -> dict[Key, Row]:
        """Those of these rows that exist."""
        found: dict[Key, Row] = {}
        for table, ids in ids_by_table(keys):
            stored = all_tables()[table].by_id(self._stored(table).filter(pk__in=ids).values_list())
            changed = self._changed[table]
            found |= {(table, pk): row for pk in ids if (row := changed.get(pk, stored.get(pk)))}
        return found


def _picked(row: Row | None, columns: Columns) -> tuple[Any, ...] | None:
    return None if row is None else tuple(row[column] for column in columns)
