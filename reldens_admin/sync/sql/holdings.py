"""Counting, in a dump, how many players hold each row.

These tables are no part of the workspace, so nothing in them stops a pull: a row that only running
the files would show is left out. A migration still checks the game itself.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from reldens_admin.engine.content.players import REPEATED
from reldens_admin.sync.sql.literals import read_integer_literal
from reldens_admin.sync.sql.table import MAX_COLUMNS, Values, row_pattern
from reldens_admin.workspace import holdings
from reldens_admin.workspace.declarations import HeldIn

#: The holders, by the held value and the detail.
_Holders = defaultdict[tuple[int, int | None], set[int | None]]


@lru_cache(maxsize=4096)
def _number(literal: str) -> int | None:
    with suppress(ValueError):
        return read_integer_literal(literal)
    return None


def _rows(text: str, position: int, width: int) -> Iterator[Sequence[str]]:
    pattern = row_pattern(width)
    while row := pattern.match(text, position):
        yield row.groups()
        position = row.end()


class DumpHoldings:
    def __init__(self) -> None:
        #: By the declaration's name, for each table that the files mention.
        self._found: dict[str, _Holders] = {}

    def _declared(self, table: str) -> list[HeldIn]:
        return [held_in for held_in in holdings.declarations() if held_in.table == table]

    def clear(self, table: str) -> None:
        for held_in in self._declared(table):
            self._found[str(held_in)] = defaultdict(set)
            self._found.pop(f"{held_in}{REPEATED}", None)

    def insert(self, table: str, columns: Sequence[str], text: str, start: int) -> None:
        """The rows begin at `start`, and `columns` are in lower case."""
        for held_in in self._declared(table):
            names = [
                name.lower() for name in (held_in.column, held_in.holder, held_in.detail) if name
            ]
            if len(columns) > MAX_COLUMNS or not set(names) <= set(columns):
                continue
            column, holder, *detail = map(columns.index, names)
            found = self._found.setdefault(str(held_in), defaultdict(set))
            for row in _rows(text, start, len(columns)):
                if (value := _number(row[column])) is not None:
                    key = value, _number(row[detail[0]]) if detail else None
                    who = _number(row[holder])
                    if held_in.counts_repeats and who in found[key]:
                        self._found.setdefault(f"{held_in}{REPEATED}", defaultdict(set))[key].add(
                            who
                        )
                    found[key].add(who)

    def rows(self, tables: Mapping[str, list[Values]]) -> list[Values] | None:
        """None if the files say nothing of what players hold."""
        counts = {
            (source, *key): len(holders)
            for source, found in self._found.items()
            for key, holders in found.items()
        }
        counts |= holdings.lacking(counts, self._found, tables)
        return holdings.as_rows(counts) if self._found else None
