"""Rows that only took a new id, which is a deletion and an addition to the game's database."""

from collections.abc import Hashable, Sequence

from reldens_admin.sync import rows
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.fields import Flag
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.tables import content_tables


def _likeness(change: Change) -> Hashable:
    """Flags are left out, since a return point's mark as the default is set as it moves."""
    fields, row = content_tables()[change.table].columns(), change.rows[0]
    columns = (c for c in rows.own_columns(change.table) if not isinstance(fields[c], Flag))
    return change.table, *(row[column] for column in columns)


def renumbered(changes: Sequence[Change]) -> list[tuple[Change, Change]]:
    """Each deleted child row, with the added one that stands for it."""
    parts = [change for change in changes if parent_of(change.table)]
    deleted = {_likeness(change): change for change in parts if change.after is None}
    added = (change for change in parts if deleted and change.before is None)
    return [(old, new) for new in added if (old := deleted.pop(_likeness(new), None))]


def joined(changes: Sequence[Change]) -> list[Change]:
    """The changes as a person reads them, with one for each row that took a new id."""
    found = rows.by_key(changes)
    for old, new in renumbered(changes):
        del found[old.key]
        found[new.key] = Change(new.table, new.row_id, old.before, new.after)
    return list(found.values())
