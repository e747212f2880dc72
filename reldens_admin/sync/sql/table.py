"""One table of a dump, filled as MySQL would fill it with foreign key checks off."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import call, itemgetter
from typing import Any

from django.db import connection, models

from reldens_admin.sync.extras import Extras, is_extra
from reldens_admin.sync.rows import is_number
from reldens_admin.sync.sql.literals import (
    EXPRESSION,
    read_any_literal,
    read_integer_literal,
    read_text_literal,
)
from reldens_admin.sync.sql.statements import Statement
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.fields import Spelt
from reldens_admin.workspace.models import Table
from reldens_admin.workspace.uniqueness import folded

Values = tuple[Any, ...]
#: The columns of CREATE TABLE in order, in lower case, each with its DEFAULT or an empty text.
Definition = Mapping[str, str]

#: In place of a DEFAULT, for a column whose value the database works out.
GENERATED = "(generated)"
MAX_COLUMNS = 200


@cache
def row_pattern(count: int) -> re.Pattern[str]:
    """The group after the values is always empty. It stands for the columns that are left out."""
    values = ",".join([f"({EXPRESSION})"] * count)
    return re.compile(rf"\s*+\({values}\)()\s*+(,?)", re.DOTALL)


def _reader(field: "models.Field[Any, Any]", default: str | None) -> Callable[[str], Any]:
    parse = read_integer_literal if is_number(field) else read_text_literal
    refuses_nul = connection.vendor == "postgresql"

    @lru_cache(maxsize=256)  # Most columns repeat a few values.
    def read(literal: str) -> Any:
        try:
            if literal and literal.strip().upper() != "DEFAULT":
                value = parse(literal)
            elif default:
                value = parse(default)
            else:
                value = field.default if field.has_default() and not field.null else None
            if value is None and not (field.null or field.primary_key):
                raise ValueError("is missing")
            if isinstance(value, str) and isinstance(field, Spelt):
                with suppress(ValueError):  # Such as MySQL's zero date, which stays as it is.
                    value = field.spell(value)
            if refuses_nul and isinstance(value, str) and "\0" in value:
                raise ValueError("holds a NUL character, which PostgreSQL cannot store")
        except ValueError as error:
            raise ValueError(f"{field.column} {error}") from None
        return value

    return read


@dataclass(frozen=True)
class Insert:
    statement: Statement
    #: Where its rows begin.
    start: int
    columns: tuple[str, ...]
    #: INSERT, REPLACE or IGNORE.
    verb: str
    #: Dumps turn NO_AUTO_VALUE_ON_ZERO on. Without it, an id of 0 asks for the next one.
    keeps_zero: bool


class DumpTable:
    def __init__(self, model: type[Table], defined: Definition | None = None) -> None:
        self.model, self.name = model, model.table
        self.defined = defined or {}
        #: By id; the values are in the order of the model's columns.
        self.rows: dict[int, Values] = {}
        self.extras: Extras = {}
        self.next_id = 1
        fields = {column.lower(): field for column, field in model.columns().items()}
        self._readers = {name: _reader(f, self.defined.get(name)) for name, f in fields.items()}
        self._pk = list(fields.values()).index(model._meta.pk)
        #: Made for the first REPLACE or INSERT IGNORE, which alone need it.
        self._unique: dict[Hashable, int] | None = None

    def clear(self) -> None:
        self.rows, self.extras, self._unique = {}, {}, None

    def insert(self, insert: Insert) -> None:
        if insert.verb != "INSERT" and self._unique is None:
            self._unique = {key: pk for pk, row in self.rows.items() for key in self._keys(row)}
        extra_places = {
            column: place
            for place, column in enumerate(insert.columns)
            if is_extra(self.model, column) and self.defined.get(column) != GENERATED
        }
        for offset, values, literals in self._parse(insert):
            pk = values[self._pk]
            if pk is None or not (pk or insert.keeps_zero):
                pk = values[self._pk] = self.next_id
            if pk >= self.next_id:
                self.next_id = pk + 1
            if insert.verb == "INSERT" and pk in self.rows:
                reason = f"{self.name} already has a row with the id {pk}."
                raise insert.statement.error(reason, offset)
            row = tuple(values)
            if self._unique is None:
                self.rows[pk] = row
            else:
                self._put(pk, row, insert.verb, self._unique)
            if extra_places and self.rows.get(pk) is row:
                self.extras[pk] = _plain_values(extra_places, literals)

    def _places(self, insert: Insert) -> Iterator[int]:
        """For each of the model's columns, its group in the row's pattern."""
        places = {column: place for place, column in enumerate(insert.columns)}
        if len(places) < len(insert.columns) or len(places) > MAX_COLUMNS:
            raise insert.statement.error(f"{self.name} has a column twice, or over {MAX_COLUMNS}.")
        if self.defined and (unknown := [name for name in places if name not in self.defined]):
            raise insert.statement.error(f"the table {self.name} has no column {unknown[0]}.")
        return (places.get(column, len(places)) for column in self._readers)

    def _parse(self, insert: Insert) -> Iterator[tuple[int, list[Any], Values]]:
        statement, position, more = insert.statement, insert.start, ","
        pick, readers = itemgetter(*self._places(insert)), self._readers.values()
        pattern = row_pattern(len(insert.columns))
        while more:
            row = pattern.match(statement.text, position)
            if row is None:
                expected = f"a row of {len(insert.columns)} values for {self.name}"
                raise _unexpected(statement, position, expected)
            literals = row.groups()
            try:
                values = list(map(call, readers, pick(literals)))
            except ValueError as error:
                raise statement.error(f"the value for {self.name}.{error}.", row.start(1)) from None
            yield row.start(1), values, literals
            position, more = row.end(), literals[-1]
        if statement.text[position : position + 2].upper() in ("ON", "AS"):
            raise statement.needs_running(position)
        if position < len(statement.text):
            raise _unexpected(statement, position, "a comma or a semicolon after the last row")

    def _keys(self, values: Values) -> list[Hashable]:
        row = dict(zip(self.model.columns(), values, strict=True))
        keys = [(key, folded(row[column] for column in key)) for key in self.model.unique_keys]
        return [key for key in keys if key[1]]

    def _put(self, pk: int, values: Values, verb: str, unique: dict[Hashable, int]) -> None:
        keys = self._keys(values)
        conflicts = {n for n in (pk, *map(unique.get, keys)) if n is not None and n in self.rows}
        if conflicts and verb == "IGNORE":
            return
        for conflict in conflicts if verb == "REPLACE" else ():
            for key in self._keys(self.rows.pop(conflict)):
                unique.pop(key, None)
        self.rows[pk] = values
        unique.update(dict.fromkeys(keys, pk))


def _plain_values(places: Mapping[str, int], literals: Values) -> dict[str, Any]:
    """An expression, such as NOW(), is left out: only running it would give its value."""
    values = {}
    for column, place in places.items():
        with suppress(ValueError):
            values[column] = read_any_literal(literals[place])
    return values


def _unexpected(statement: Statement, position: int, expected: str) -> UserError:
    offset = len(statement.text) - len(statement.text[position:].lstrip())
    return statement.error(f"expected {expected}.", offset)
