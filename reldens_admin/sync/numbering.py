"""New ids for rows, carried into everything that holds one."""

from collections import defaultdict
from collections.abc import Mapping

from reldens_admin.sync import rows
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.graph import redirected


class Numbering:
    """An id that it does not know stays as it is."""

    def __init__(self, ids: Mapping[Key, int] | None = None) -> None:
        self.ids: dict[Key, int] = {}
        #: The ids that differ, as `redirected` takes them.
        self.changed: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
        for key, pk in (ids or {}).items():
            self.assign(key, pk)

    def assign(self, key: Key, new: int) -> None:
        table, old = key
        self.ids[key] = new
        if old != new:
            self.changed[table, rows.id_column(table)][old] = new

    def key(self, key: Key) -> Key:
        return key[0], self.ids.get(key, key[1])

    def row(self, table: str, row: Row) -> Row:
        if not self.changed:
            return row
        pk = rows.id_column(table)
        return redirected(table, row, self.changed) | {pk: self.key((table, row[pk]))[1]}

    def change(self, change: Change) -> Change:
        before, after = (r and self.row(change.table, r) for r in (change.before, change.after))
        return Change(*self.key(change.key), before, after)
