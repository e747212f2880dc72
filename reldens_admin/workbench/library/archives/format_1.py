"""Converting format 1, which held flat tables in JSON, and knew objects by their ids."""

import json
from collections import Counter
from typing import Any

from django.db.models import IntegerField

from objects.models import GameObject
from reldens_admin.engine import js
from reldens_admin.sync.folder.layout import FORMAT, RANK
from reldens_admin.sync.folder.names import comparable
from reldens_admin.sync.folder.parser import Node
from reldens_admin.sync.folder.scalars import MISSING
from reldens_admin.sync.folder.writer import needs_rank
from reldens_admin.workbench.library.archives import layout
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.keys import KeyIndex, key_columns
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.ownership import family, parent_of
from reldens_admin.workspace.portable import (
    Name,
    Orphan,
    Portable,
    id_columns,
    is_known_by_id,
    name_from,
)
from rooms.models import Room


def _invalid(reason: str) -> UserError:
    return UserError(js.printable(f"The archive's {layout.FORMAT_1_MANIFEST} {reason}."))


def _manifest(content: bytes) -> js.JsonObject:
    try:
        manifest = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise _invalid(f"is not valid JSON ({error})") from None
    if not isinstance(manifest, dict) or manifest.get("format") != 1:
        raise _invalid("is not in format 1")
    return manifest


def _tables(tables: js.Json) -> dict[str, list[Row]]:
    known = {model.table: model for model in family(Room)}
    if not isinstance(tables, dict) or not all(isinstance(rows, list) for rows in tables.values()):
        raise _invalid("has no usable tables")
    if unknown := tables.keys() - known:
        raise _invalid(f"has a table that is no part of a room, {min(unknown)[:80]}")
    if sum(map(len, tables.values())) > layout.MAX_ROWS:
        raise _invalid(f"has more than {layout.MAX_ROWS:,} rows")
    return {table: _rows(model, tables.get(table, [])) for table, model in known.items()}


def _rows(model: type[Content], rows: list[js.Json]) -> list[Row]:
    table, columns = model.table, model.columns()
    for row in rows:
        if not isinstance(row, dict) or row.keys() != columns.keys():
            raise _invalid(f"has a row of {table} whose columns are not {', '.join(columns)}")
        for column, field in columns.items():
            own = int if isinstance(field, IntegerField) else str
            types = [*((int, str) if field.is_relation else [own]), *[type(None)] * field.null]
            if type(value := row[column]) not in types or js.printable(f"{value}") != f"{value}":
                raise _invalid(f"has an unusable value in {table}.{column}")
    if len({row[str(model._meta.pk.column)] for row in rows}) < len(rows):
        raise _invalid(f"has two rows of {table} with one id")
    return rows


class _Converter(Portable):
    """The ids that it meets are those of the archive's objects, or those that never change."""

    def __init__(self) -> None:
        super().__init__(KeyIndex())
        self.objects: dict[int, Name] = {}

    def name(self, table: str, pk: int) -> Name:
        own = self.objects if table == GameObject.table else {}
        return pk if is_known_by_id(table) else own.get(pk, Orphan(pk))

    def convert(self, table: str, row: Row) -> Row:
        keys = {c: row[c] for c in id_columns(table) if isinstance(row[c], str)}
        return self.row(table, row | dict.fromkeys(keys)) | keys


def _node(value: Any) -> Node:
    if isinstance(value, Orphan):
        value = {MISSING: value.missing_id}
    if isinstance(value, dict):
        return Node({key: _node(each) for key, each in value.items()}, 0)
    if isinstance(value, list | tuple):
        return Node(list(map(_node, value)), 0)
    return Node(None if value is None else str(value), 0)


def convert(content: bytes) -> Node:
    """The document that the present format would have for the room."""
    manifest, converter = _manifest(content), _Converter()
    document: Row = {"format": FORMAT, "reldens": str(manifest.get("reldens"))}
    converted: dict[tuple[str, Name], Row] = {}
    for table, rows in _tables(manifest.get("tables")).items():
        parent: Any = parent_of(table)
        seen: Counter[Any] = Counter()
        for row in rows:
            key = tuple(row[column] for column in key_columns(table))
            name = name_from(key, rank := seen[comparable(key)])
            seen[comparable(key)] += 1
            if table == GameObject.table:
                converter.objects[row["id"]] = name
            converted[table, name] = new = converter.convert(table, row)
            if owner := parent and converted.get((parent.related_model.table, new[parent.column])):
                del new[parent.column]
            if rank and needs_rank(table, is_nested=bool(owner)):
                new[RANK] = rank
            (owner or document).setdefault(table, []).append(new)
    return _node(document)
