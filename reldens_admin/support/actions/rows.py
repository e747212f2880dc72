"""Reading a player's rows, and writing changes to them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from reldens_admin.engine.content.relations import Values
from reldens_admin.sync.export.text import quoted
from reldens_admin.sync.queries import GameDatabase
from reldens_admin.workspace.changes import Change, Row

ACCOUNTS = "users"
INVENTORY = "items_inventory"
PROGRESS = "skills_owners_class_path"
STATES = "players_state"
STATS = "players_stats"


@dataclass(frozen=True)
class RowChange(Change):
    """A new row has the id 0 until it is written. An update holds only the columns it minds."""

    player_id: int
    #: The row, and its two sides, as people read them.
    label: str
    was: str
    becomes: str

    def reversed(self) -> "RowChange":
        return replace(
            self, before=self.after, after=self.before, was=self.becomes, becomes=self.was
        )


@dataclass(frozen=True)
class GameRows:
    """An environment's rows, in its own ids. It is a `Source` for the engine model."""

    database: GameDatabase
    #: Whether the game must wait with the players' rows that have been read.
    locks: bool = False

    def _select(
        self, table: str, columns: Sequence[str], where: Mapping[str, Collection[Any]], end: str
    ) -> list[Values]:
        tests = " AND ".join(f"{quoted([column])} IN %s" for column in where) or "TRUE"
        return self.database.all(
            lambda *values: values,
            f"SELECT {quoted(columns)} FROM {quoted([table])} WHERE {tests} ORDER BY id {end}",
            *(list(values) or [None] for values in where.values()),
        )

    def rows(
        self, table: str, columns: Sequence[str], where: Mapping[str, Collection[Any]]
    ) -> list[Values]:
        return self._select(table, columns, where, "")

    def distinct(self, table: str, columns: Sequence[str]) -> Collection[Values]:
        return set(self.rows(table, columns, {}))

    def to_change(
        self, table: str, columns: Sequence[str], **where: Collection[Any]
    ) -> dict[int, Row]:
        """Rows that a plan depends on, by id."""
        found = self._select(table, ["id", *columns], where, "FOR UPDATE" * self.locks)
        return {pk: dict(zip(columns, values, strict=True)) for pk, *values in found}

    def outdated(self, changes: Iterable[RowChange]) -> list[RowChange]:
        """Those of the changes whose row is not as they expect to find it."""
        alike: dict[tuple[str, tuple[str, ...]], list[RowChange]] = defaultdict(list)
        for change in changes:
            alike[change.table, tuple(change.rows[0])].append(change)
        found = []
        for (table, columns), some in alike.items():
            now = self.to_change(table, columns, id=[change.row_id for change in some])
            found += [change for change in some if now.get(change.row_id) != change.before]
        return found


def write(database: GameDatabase, changes: Iterable[RowChange]) -> list[RowChange]:
    """Returns the changes with the ids that new rows got. The rows must be locked already."""
    written = []
    updates: dict[tuple[str, tuple[tuple[str, Any], ...]], list[int]] = defaultdict(list)
    for change in changes:
        table, row_id = quoted([change.table]), change.row_id
        if change.after is None:
            database.execute(f"DELETE FROM {table} WHERE id = %s", row_id)
        elif change.before is None:
            row = {"id": row_id or None, **change.after}
            database.execute(f"INSERT INTO {table} ({quoted(row)}) VALUES %s", list(row.values()))
            row_id = row_id or database.cursor.lastrowid
        else:
            updates[table, tuple(change.after.items())].append(row_id)
        written.append(replace(change, row_id=row_id))
    for (table, values), ids in updates.items():
        settings = ", ".join(f"{quoted([column])} = %s" for column, _ in values)
        sql = f"UPDATE {table} SET {settings} WHERE id IN %s"
        database.execute(sql, *(value for _, value in values), ids)
    return written
