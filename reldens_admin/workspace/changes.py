"""A change to one row: the currency of history, checks, diffs and migrations."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

#: A row's values by the game's column names.
Row = dict[str, Any]
#: A table and an id.
Key = tuple[str, int]


@dataclass(frozen=True)
class Change:
    table: str
    row_id: int
    #: None for a new row.
    before: Row | None
    #: None for a deleted row.
    after: Row | None

    @property
    def key(self) -> Key:
        return self.table, self.row_id

    @property
    def rows(self) -> list[Row]:
        return [row for row in (self.before, self.after) if row is not None]

    @property
    def columns(self) -> list[str]:
        """The columns that differ: all of them for a new or a deleted row."""
        if self.before is None or self.after is None:
            return list(self.rows[0])
        return [column for column, value in self.after.items() if self.before.get(column) != value]

    def reversed(self) -> "Change":
        return Change(self.table, self.row_id, self.after, self.before)


def combine(changes: Iterable[Change]) -> list[Change]:
    """The net effect of changes made one after another."""
    net: dict[Key, Change] = {}
    for change in changes:
        first = net.get(change.key, change)
        net[change.key] = Change(*change.key, first.before, change.after)
    return [change for change in net.values() if change.before != change.after]


def fingerprint(changes: Iterable[Change], *context: object) -> str:
    """It differs if anything does, so that a yes applies only to what a page showed."""
    ordered = sorted(changes, key=lambda change: change.key)
    text = json.dumps([list(map(vars, ordered)), context], sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()
