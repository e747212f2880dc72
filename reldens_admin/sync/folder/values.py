"""Reading a node as a value of a column. Each function raises ValueError, with advice."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db import connection

from reldens_admin.sync.folder.parser import Node
from reldens_admin.sync.folder.scalars import MISSING
from reldens_admin.sync.rows import is_number
from reldens_admin.workspace.fields import Spelt
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.portable import Name, Orphan, id_columns, name_from
from reldens_admin.workspace.tables import all_tables

_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,18}")


def number(value: Any) -> int:
    if isinstance(value, str) and _NUMBER.fullmatch(value) and abs(found := int(value)) < 2**63:
        return found
    seen = f", not “{value[:40]}”" if isinstance(value, str) else ""
    raise ValueError(f"Write a whole number in plain digits{seen}.")


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("Expected text. Put JSON in single quotes.")
    if "\0" in value and connection.vendor == "postgresql":
        raise ValueError("It holds a NUL character, which PostgreSQL cannot store.")
    return value


def _name(table: str, value: Any) -> Name:
    if isinstance(value, dict) and value.keys() == {MISSING}:
        return Orphan(number(value[MISSING].value))
    columns = key_columns(table)
    parts = value if isinstance(value, list) else [Node(value, 0)]
    if isinstance(value, dict) or len(parts) - len(columns) not in (0, 1):
        noun, key = all_tables()[table]._meta.verbose_name, ", ".join(columns)
        raise ValueError(f"Name the {noun} by its {f'[{key}]' if columns[1:] else key}.")
    values = (reader(table, c)(part.value) for c, part in zip(columns, parts, strict=False))
    return name_from(tuple(values), number(parts[-1].value) if parts[len(columns) :] else 0)


@cache
def reader(table: str, column: str) -> Callable[[Any], Any]:
    """Turns a node's value into the column's. It refuses only what the workspace cannot hold."""
    field, target = all_tables()[table].columns()[column], id_columns(table).get(column)
    convert: Any = partial(_name, target) if target else number if is_number(field) else _text

    def read(value: Any) -> Any:
        if value is not None:
            return convert(value)
        if not field.null:
            raise ValueError("It cannot be null.")
        return None

    return read


def check(table: str, column: str, value: Any) -> None:
    """Whether the game's column takes the value. A pull accepts some that it would not."""
    field = all_tables()[table].columns()[column]
    if value is None or column in id_columns(table):
        return
    if isinstance(field, Spelt) and (spelt := field.spell(value)) != value:
        raise ValueError(f"Write it as {spelt}.")
    try:
        field.run_validators(value)
    except ValidationError as error:
        raise ValueError(error.messages[0]) from None
