"""One table of a dump, filled as MySQL would fill it."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import Any

from django.db import models

from reldens_admin.sync.sql.literals import EXPRESSION, read_integer_literal, read_text_literal
from reldens_admin.sync.sql.statements import Statement
from reldens_admin.workspace.models import Table
from reldens_admin.workspace.uniqueness import folded

Values = tuple[Any, ...]


@cache
def _row_pattern(count: int) -> re.Pattern[str]:
    values = ",".join([f"({EXPRESSION})"] * count)
    return re.compile(rf"\s*\({values}\)\s*(,|\Z)", re.DOTALL)


def _reader(field: "models.Field[Any, Any]") -> Callable[[str], Any]:
    stored = field.target_field if isinstance(field, models.ForeignKey) else field
    return read_integer_literal if isinstance(stored, models.IntegerField) else read_text_literal


class DumpTable:
    def __init__(self, model: type[Table], defined: Sequence[str] | None = None) -> None:
        self.model, self.name = model, model._meta.db_table
        #: The columns of CREATE TABLE, in order, for an INSERT that names none.
        self.defined = defined
        #: By id; the values are in the order of the model's columns.
        self.rows: dict[int, Values] = {}
        self._fields = list(model.columns().values())
        self._pk = self._fields.index(model._meta.pk)
        self._last_id = 0
        self._unique: dict[Hashable, int] | None = None

    def insert(self, statement: Statement, start: int, columns: Sequence[str], verb: str) -> None:
        """Add the rows that begin at `start`. The verb is INSERT, REPLACE or IGNORE."""
        for offset, values in self._parse(statement, start, columns):
            pk = values[self._pk] = values[self._pk] or self._last_id + 1
            self._last_id = max(pk, self._last_id)
            if verb != "INSERT":
                self._put(pk, tuple(values), replace=verb == "REPLACE")
            elif pk in self.rows:
                raise statement.error(f"{self.name} already has a row with the id {pk}.", offset)
            else:
                self.rows[pk], self._unique = tuple(values), None

    def _parse(
        self, statement: Statement, position: int, columns: Sequence[str]
    ) -> Iterator[tuple[int, list[Any]]]:
        places = {column.lower(): place for place, column in enumerate(columns)}
        plan = [(f, places.get(str(f.column).lower()), _reader(f)) for f in self._fields]
        pattern, more = _row_pattern(len(columns)), ","
        while more:
            row = pattern.match(statement.text, position)
            if row is None:
                rest = statement.text[position:]
                raise statement.error(
                    f"expected a row of {len(columns)} values for {self.name}, "
                    "followed by a comma or a semicolon.",
                    position + len(rest) - len(rest.lstrip()),
                )
            *literals, more = row.groups()
            values = []
            for field, place, read in plan:
                literal = "DEFAULT" if place is None else literals[place]
                try:
                    values.append(self._value(field, literal, read))
                except ValueError as error:
                    reason = f"the value for {self.name}.{field.column} {error}."
                    raise statement.error(reason, row.start(1)) from None
            yield row.start(1), values
            position = row.end()

    @staticmethod
    def _value(field: "models.Field[Any, Any]", literal: str, read: Callable[[str], Any]) -> Any:
        if len(literal) < 16 and literal.strip().upper() == "DEFAULT":
            value = field.default if field.has_default() and not field.null else None
        else:
            value = read(literal)
        if value is None and not (field.null or field.primary_key):
            raise ValueError("is missing")
        return value

    def _keys(self, values: Values) -> list[Hashable]:
        row = dict(zip(self.model.columns(), values, strict=True))
        keys = [(key, folded(row[column] for column in key)) for key in self.model.unique_keys]
        return [key for key in keys if key[1]]

    def _put(self, pk: int, values: Values, *, replace: bool) -> None:
        if self._unique is None:
            self._unique = {key: n for n, row in self.rows.items() for key in self._keys(row)}
        keys = self._keys(values)
        clashes = {
            n for n in (pk, *map(self._unique.get, keys)) if n is not None and n in self.rows
        }
        if clashes and not replace:
            return
        for clash in clashes:
            for key in self._keys(self.rows.pop(clash)):
                self._unique.pop(key, None)
        self.rows[pk] = values
        self._unique.update(dict.fromkeys(keys, pk))
