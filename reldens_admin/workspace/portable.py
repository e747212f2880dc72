"""Rows with keys in place of ids, which are equal in any two games that have the same content."""

import json
import re
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from django.db.models import IntegerField

from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.graph import links_from
from reldens_admin.workspace.keys import KeyIndex, key_columns
from reldens_admin.workspace.links import Link
from reldens_admin.workspace.tables import all_tables

#: A row's key. It is the value alone where that says all. Otherwise it is a tuple of the values,
#: and ends with the row's rank if an earlier row has the same ones.
Name = Any

#: Stands for an id while a link finds its place in the text. No game has one so high.
_MARK = 876_543_210_000_000
#: An id inside text, or else the escape of text that only looks like one.
_ID_IN_TEXT = re.compile(r"<id:(\w+):([^<>]*)>|<id!")


class Orphan(NamedTuple):
    """A reference to a row that does not exist, and so has no key."""

    missing_id: int


class UnknownName(LookupError):
    def __init__(self, table: str, name: Name) -> None:
        self.table, self.name = table, name
        noun = model._meta.verbose_name if (model := all_tables().get(table)) else None
        super().__init__(f"no {noun} {in_words(name)}" if noun else f"no table {table}")


@cache
def id_links(table: str) -> list[Link]:
    """The links by which the table's rows hold ids, alone in a column or inside text."""
    return [link for link in links_from(table) if link.is_by_id]


@cache
def portable_columns(table: str) -> tuple[str, ...]:
    """All but what the running game writes, and an id that is not the key."""
    model = all_tables()[table]
    left_out = {model._meta.pk.column, *getattr(model, "runtime_columns", ())}
    return tuple(c for c in model.columns() if c not in left_out or c in key_columns(table))


@cache
def _links_by_column(table: str) -> dict[str, list[Link]]:
    columns = {link.column for link in id_links(table)}
    return {column: [k for k in id_links(table) if k.column == column] for column in columns}


@cache
def id_columns(table: str) -> dict[str, str]:
    """The columns that hold nothing but an id, each with the table that it is of."""
    whole = (k for k in id_links(table) if k.is_foreign_key or isinstance(k.field, IntegerField))
    return {link.column: link.target.table for link in whole}


def is_known_by_id(table: str) -> bool:
    return key_columns(table) == (all_tables()[table]._meta.pk.column,)


def in_words(name: Name) -> str:
    if isinstance(name, tuple):
        return "/".join(in_words(part) for part in name if part is not None)
    return _ID_IN_TEXT.sub(lambda match: match[2] or "<id", str(name))


def name_from(key: tuple[Any, ...], rank: int = 0) -> Name:
    """The name of a row that has these portable values in its key's columns."""
    if rank:
        return (*key, rank)
    # Alone, NULL would read as no reference at all.
    return key[0] if len(key) == 1 and isinstance(key[0], str | int) else key


def as_name(value: Any) -> Name:
    """A name that has been through JSON, where a tuple becomes a list."""
    return tuple(map(as_name, value)) if isinstance(value, list) else value


class Portable:
    """Turns the rows of one game into portable rows, and back."""

    def __init__(self, index: KeyIndex) -> None:
        self._index = index
        self._names: dict[tuple[str, int], Name] = {}

    def name(self, table: str, pk: int) -> Name:
        if (table, pk) not in self._names:
            self._names[table, pk] = self._name(table, pk)
        return self._names[table, pk]

    def _name(self, table: str, pk: int) -> Name:
        key = self._index.key(table, pk)
        if key is None:
            return pk if is_known_by_id(table) else Orphan(pk)
        values = tuple(self._spelt(table, key, column) for column in key)
        return name_from(values, self._index.rank(table, pk))

    def row(self, table: str, row: Row) -> Row:
        result = {column: row[column] for column in portable_columns(table)}
        return result | {c: self._spelt(table, row, c) for c in _links_by_column(table)}

    def _spelt(self, table: str, row: Row, column: str) -> Any:
        value, links = row[column], _links_by_column(table).get(column)
        if value is None or not links:
            return value
        if isinstance(value, int):
            return self.name(links[0].target.table, value)
        value = value.replace("<id", "<id!")
        for link in links:
            for pk in link.values(row):
                if not isinstance(name := self.name(link.target.table, pk), Orphan):
                    marked = link.rewritten(row | {column: value}, {pk: _MARK})
                    spelt = (
                        name if isinstance(name, str) and name[:1].isalpha() else json.dumps(name)
                    )
                    value = marked.replace(str(_MARK), f"<id:{link.target.table}:{quote(spelt)}>")
        return value

    def find(self, table: str, name: Name) -> int:
        """The id of the row that has this name. Raises UnknownName."""
        if isinstance(name, Orphan):
            return name.missing_id
        if is_known_by_id(table) and isinstance(name, int):
            return name
        columns = key_columns(table)
        values = name if isinstance(name, tuple) else (name,)
        rank, *rest = (*values[len(columns) :], 0)
        if len(values) >= len(columns) and len(rest) < 2 and isinstance(rank, int):
            key = self.localised(table, dict(zip(columns, values, strict=False)))
            if 0 <= rank < len(ids := self._index.ranked(table, key)):
                return ids[rank]
        raise UnknownName(table, name)

    def localised(self, table: str, portable: Row) -> Row:
        """These columns with this game's ids. Raises UnknownName."""
        result = dict(portable)
        for column in _links_by_column(table):
            if (value := portable.get(column)) is None:
                continue
            if target := id_columns(table).get(column):
                result[column] = self.find(target, value)
            elif isinstance(value, str):
                result[column] = _ID_IN_TEXT.sub(self._id_in_text, value)
        return result

    def _id_in_text(self, match: re.Match[str]) -> str:
        if match[1] is None:
            return "<id"
        if match[1] not in all_tables():
            raise UnknownName(match[1], match[2])
        return str(self.find(match[1], _read_name(match[1], unquote(match[2]))))


def _read_name(table: str, spelt: str) -> Name:
    """A name from inside text, where a person may have mistyped it."""
    try:
        name = spelt if spelt[:1].isalpha() else as_name(json.loads(spelt))
        hash(name)
    except (ValueError, TypeError, RecursionError):
        raise UnknownName(table, spelt[:100]) from None
    return name
