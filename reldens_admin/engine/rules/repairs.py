"""Repairs of one key in a JSON column, which leave the rest of its text as it was."""

from collections.abc import Callable
from functools import lru_cache

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.columns import Path, unreadable
from reldens_admin.engine.js import Json
from reldens_admin.engine.problems import Repair
from reldens_admin.engine.rows import TableRow
from reldens_admin.engine.rules.wording import dotted, shortened


def _changed(container: Json, path: Path, change: Callable[[Json], Json]) -> Json:
    """A copy in which the object or array at the path has been through `change`."""
    if not path:
        return change(container)
    return _with(container, path[0], _changed(container[path[0]], path[1:], change))


def _with(container: Json, key: str | int, value: Json) -> Json:
    copy = container.copy()
    copy[key] = value
    return copy


def _edit(text: str | None, path: Path, change: Callable[[Json], Json]) -> str:
    old = js.read_params(text)
    return json_edit.patch(text, json_edit.differences(old, _changed(old, path, change)))


# A large game repeats one mistake in thousands of objects.
@lru_cache(maxsize=256, typed=True)
def _set(column: str, text: str | None, path: Path, value: Json) -> Repair | None:
    if unreadable(text):
        return None
    edited = _edit(text, path[:-1], lambda container: _with(container, path[-1], value))
    return Repair(_label(f"Set {dotted(path)} to {js.stringify(value)}"), column, edited)


def _label(text: str) -> str:
    return js.printable(shortened(text))


def set_key(row: TableRow, column: str, path: Path, value: str | float | bool) -> Repair | None:
    return _set(column, getattr(row, column), path, value)


def remove_key(row: TableRow, column: str, key: str) -> Repair:
    edited = json_edit.patch(getattr(row, column), {key: json_edit.UNSET})
    return Repair(f"Remove {key}", column, edited)


def rename_key(row: TableRow, column: str, path: Path, new: str) -> Repair:
    text, old = getattr(row, column), str(path[-1])

    def rename(values: js.JsonObject) -> js.JsonObject:
        return {new if key == old else key: value for key, value in values.items()}

    edited = _edit(text, path[:-1], rename) if path[1:] else json_edit.rename(text, old, new)
    return Repair(_label(f"Rename {old} to {new}"), column, edited)
