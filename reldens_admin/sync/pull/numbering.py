"""New ids for the workspace's rows, carried into everything that holds one."""

from collections import defaultdict
from typing import Any

from config.models import Config
from objects.models import Animation
from reldens_admin.engine import animation_keys, js, json_edit
from reldens_admin.engine.config import ROOM_IDS
from reldens_admin.sync import rows
from reldens_admin.sync.pull.local_state import State
from reldens_admin.sync.rows import ROOMS
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.loader import OBJECTS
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
        holders = rows.id_references(table) | {rows.id_column(table): table}
        new = row | {column: self.id(target, row[column]) for column, target in holders.items()}
        if table == OBJECTS and new["id"] != row["id"]:
            owners = (animation_keys.Owner(row["layer_name"], r["id"]) for r in (row, new))
            new["client_params"] = animation_keys.rewrite_params(row["client_params"], *owners)
        elif table == Animation._meta.db_table:
            parts = animation_keys.parse(row["animationKey"])
            if parts and parts.object_id == row["object_id"] != new["object_id"]:
                new["animationKey"] = animation_keys.build(
                    *parts._replace(object_id=new["object_id"])
                )
        elif table == Config._meta.db_table:
            new["value"] = self._setting(f"{row['scope']}/{row['path']}", row["value"])
        return new

    def _setting(self, name: str, value: str) -> str:
        rooms = {str(old): new for old, new in self.ids[ROOMS].items()}
        if name in ROOM_IDS:
            return str(rooms.get(value.strip(), value))
        for folder, _, key in (path.rpartition("/") for path in ROOM_IDS):
            room_id = js.to_string(js.read_params(value).get(key)) if name == folder else ""
            if room_id in rooms:
                return json_edit.patch(value, {key: rooms[room_id]})
        return value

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
        touched = {*renumbered, rows.MOVES, Config._meta.db_table}
        touched.update(other for table in renumbered for other, _ in rows.referrers(table))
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
