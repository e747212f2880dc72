"""A change to a row as a person reads it: field by field, and key by key inside JSON."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from reldens_admin.engine import js
from reldens_admin.engine.json_edit import UNSET, differences
from reldens_admin.panel.files import file_url
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.fields import JsonText
from reldens_admin.workspace.models import GameFile, Table
from reldens_admin.workspace.tables import tracked_tables

Names = Callable[[type[Table]], Mapping[int, str]]

_INVISIBLE = str.maketrans({" ": "·", "\t": "→", "\r": "␍", "\n": "↵\n", "\xa0": "⍽"})
_MAX_NAMED = 2000
_IS_JSON = re.compile(r"\s*\{")


@dataclass(frozen=True)
class Value:
    text: str = ""
    #: What the text alone does not show, such as "empty" or "not valid JSON".
    remark: str = ""


@dataclass(frozen=True)
class Line:
    label: str
    #: The path of a key inside the field's JSON.
    key: str
    #: None on the side where the row does not exist.
    before: Value | None
    after: Value | None


def _as_object(text: Any) -> js.JsonObject | None:
    try:
        return js.parse(text) if isinstance(text, str) and _IS_JSON.match(text) else None
    except js.JsonError:
        return None


def _keys(old: js.JsonObject, new: js.JsonObject, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    for key, after in differences(old, new).items():
        before = old.get(key, UNSET)
        inner = [{} if side is UNSET else side for side in (before, after)]
        nested = all(isinstance(side, dict) for side in inner)
        lines = list(_keys(inner[0], inner[1], f"{path}{key}.")) if nested else []
        yield from lines or [(path + key, before, after)]


def _json_value(value: js.Json) -> Value:
    return Value(remark="not set") if value is UNSET else Value(js.stringify(value))


def names_in(model: type[Table]) -> dict[int, str]:
    """What people call each row of a table, unless it has too many to read for this."""
    rows = model._base_manager.all()
    return {} if rows[_MAX_NAMED:].exists() else {row.pk: str(row) for row in rows}


def _cell(field: Any, value: Any, reveal: bool, names: Names) -> Value:
    if value in (None, ""):
        return Value(remark="NULL" if value is None else "empty")
    if field.is_relation and field.target_field.primary_key:
        return Value(js.printable(names(field.related_model).get(value, "")), f"id {value}")
    text = js.printable(str(dict(field.flatchoices).get(value, value)))
    shown = text.translate(_INVISIBLE) if reveal or text != text.strip() else text
    if isinstance(field, JsonText):
        try:
            js.parse(value)
        except js.JsonError:
            return Value(shown, "not valid JSON")
    return Value(shown)


def _field_lines(field: Any, change: Change, names: Names) -> list[Line]:
    label = str(capfirst(field.verbose_name))
    old, new = (row[field.column] if row else None for row in (change.before, change.after))

    def line(key: str, before: Value, after: Value) -> Line:
        return Line(label, key, before if change.before else None, after if change.after else None)

    before, after = (_as_object(text) if text else {} for text in (old, new))
    are_objects = before is not None and after is not None
    if keys := list(_keys(before or {}, after or {})) if are_objects else []:
        return [line(js.printable(key), _json_value(a), _json_value(b)) for key, a, b in keys]
    only_spacing = "".join(str(old).split()) == "".join(str(new).split())
    return [line("", *(_cell(field, value, only_spacing, names) for value in (old, new)))]


def lines(change: Change, names: Names = names_in) -> list[Line]:
    """What differs. A new or a deleted row lists the fields that hold something."""
    fields = tracked_tables()[change.table].columns()
    return [
        line
        for column in fields
        if column in change.columns and not fields[column].primary_key
        if any(row[column] is not None for row in change.rows)
        for line in _field_lines(fields[column], change, names)
    ]


@dataclass(frozen=True)
class FileVersion:
    file: GameFile
    url: str


def _file_version(row: Row | None) -> FileVersion | None:
    file = row and GameFile.from_row(row)
    return FileVersion(file, file_url(file)) if file else None


def file_versions(change: Change) -> list[FileVersion | None]:
    """Before and after, if the change is to a file."""
    if change.table != GameFile.table:
        return []
    return [_file_version(change.before), _file_version(change.after)]
