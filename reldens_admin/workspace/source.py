"""The workspace's rows for the engine's `load`: as they are, or as some changes leave them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from operator import itemgetter
from typing import Any

from django.db import connection

from reldens_admin.engine.content.relations import Values
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.tables import batched


def _select(
    what: str, table: str, conditions: Mapping[str, Sequence[Any]], ending: str = ""
) -> list[Values]:
    """Plain SQL, since building these with the ORM takes longer than running them."""
    tests = [f"{test} ({', '.join(['%s'] * len(values))})" for test, values in conditions.items()]
    where = f" WHERE {' AND '.join(tests)}" if tests else ""
    with connection.cursor() as cursor:
        sql = f"SELECT {what} FROM {connection.ops.quote_name(table)}{where}{ending}"
        cursor.execute(sql, [value for values in conditions.values() for value in values])
        return list(cursor.fetchall())


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, columns))


class StoredRows:
    """It gives the same answers whether or not the changes have been saved."""

    def __init__(self, changes: Iterable[Change] = ()) -> None:
        self._changed: dict[str, dict[int, Row | None]] = defaultdict(dict)
        for change in changes:
            self._changed[change.table][change.row_id] = change.after

    def _changed_rows(self, table: str) -> Iterator[Row]:
        return filter(None, self._changed[table].values())

    def rows(
        self, table: str, columns: Sequence[str], where: Mapping[str, Collection[Any]]
    ) -> list[Values]:
        wanted = ["id", *columns]
        tests = [f"{connection.ops.quote_name(column)} IN" for column in where]
        found = [
            row
            for some in product(*(batched(list(values)) for values in where.values()))
            for row in _select(_listed(wanted), table, dict(zip(tests, some, strict=True)))
        ]
        if changed := self._changed[table]:
            found = [row for row in found if row[0] not in changed]
            found += [
                tuple(row[column] for column in wanted)
                for row in self._changed_rows(table)
                if all(row[column] in values for column, values in where.items())
            ]
        return [row[1:] for row in sorted(found, key=itemgetter(0))]

    def may_have(self, table: str, where: Mapping[str, Collection[Any]]) -> bool:
        """False only if no row matches, with the changes or without."""
        tests = {f"{connection.ops.quote_name(c)} IN": list(v) for c, v in where.items()}
        return bool(self._changed[table] or _select("1", table, tests, " LIMIT 1"))

    def distinct(self, table: str, columns: Sequence[str]) -> set[Values]:
        changed, *more = list(batched(list(self._changed[table]))) or [[]]
        if more:
            return set(self.rows(table, columns, {}))
        others = {"id NOT IN": changed} if changed else {}
        stored = _select(f"DISTINCT {_listed(columns)}", table, others)
        return {*stored, *(tuple(row[c] for c in columns) for row in self._changed_rows(table))}
