"""New ids for the workspace's rows, carried into everything that holds one."""

from collections import defaultdict
from typing import Any

from reldens_admin.sync import rows
from reldens_admin.sync.pull.local_state import State
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.graph import links_to, redirected
from reldens_admin.workspace.models import Dismissal, Edit


class Numbering:
    def __init__(self) -> None:
        #: For each table, new ids by old ones.
        self.ids: dict[str, dict[int, int]] = defaultdict(dict)

    def __bool__(self) -> bool:
        return any(self.ids.values())

    def assign(self, table: str, old: int, new: int) -> None:
        if old != new:
            self.ids[table][old] = new

    def id(self, table: str, pk: int) -> int:
        return self.ids[table].get(pk, pk)

    def row(self, table: str, row: Row) -> Row:
        if not self:
            return row
        pk = rows.id_column(table)
        new_ids = {(target, rows.id_column(target)): ids for target, ids in self.ids.items() if ids}
        return redirected(table, row, new_ids) | {pk: self.id(table, row[pk])}

    def change(self, change: Change) -> Change:
        before, after = (
            row and self.row(change.table, row) for row in (change.before, change.after)
        )
        return Change(change.table, self.id(change.table, change.row_id), before, after)

    def state(self, state: State) -> State:
        """An id that was given up stays in the state, and holds no row."""
        emptied: State = dict.fromkeys(state)
        return emptied | {
            (table, self.id(table, pk)): self.row(table, row)
            for (table, pk), row in state.items()
            if row
        }

    def rewrite_history(self) -> None:
        """So that an undo never reaches the game's row that now has one of our old ids."""
        renumbered = [table for table, ids in self.ids.items() if ids]
        touched = {*renumbered, *(link.source.table for t in renumbered for link in links_to(t))}
        edits = [
            Edit(pk=edit.pk, action_id=edit.action_id, **vars(new))
            for edit in Edit.objects.filter(table__in=touched).iterator()
            if (new := self.change(edit.change)) != edit.change
        ]
        Edit.objects.bulk_update(edits, ["row_id", "before", "after"], batch_size=200)

    def rewrite_dismissals(self, merged: State) -> None:
        """A dismissal follows its row, and ends with it."""
        dismissals: list[Any] = list(Dismissal.objects.all())
        for dismissal in dismissals:
            dismissal.row_id = self.id(dismissal.table, dismissal.row_id)
        Dismissal.objects.all().delete()
        kept = [d for d in dismissals if merged.get((d.table, d.row_id), True)]
        Dismissal.objects.bulk_create(kept, ignore_conflicts=True)
