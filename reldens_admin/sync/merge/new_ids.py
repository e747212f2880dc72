"""The ids that a patch's new rows get in a game."""

from collections.abc import Sequence

from reldens_admin.sync import rows
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.patches import Patch
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.tables import tracked_tables


def _last_sibling(table: str, row: Row, target: Target) -> int:
    """The highest id that a new row must come after. The engine reads siblings in id order."""
    if parent := parent_of(table):
        return max(target.index.ids(table, row, (str(parent.column),)), default=0)
    is_setting = table != FILES and tracked_tables()[table].matched_by
    return max(target.index.all_ids(table), default=0) if is_setting else 0


def give_ids(
    table: str, new: Sequence[Key], patch: Patch, target: Target, numbering: Numbering
) -> None:
    """A new row keeps its own id if that is fixed, or is free and keeps it after its siblings."""
    is_fixed, parent = key_columns(table) == (rows.id_column(table),), parent_of(table)
    highest = max((pk for _, pk in new), default=0)
    unused = (pk for pk in target.unused_ids(table) if pk > highest)
    last: dict[int | None, int] = {}
    for key in new:
        row = numbering.row(table, patch.first_forms[key])
        pk, family = key[1], row[parent.column] if parent else None
        if family not in last:
            last[family] = _last_sibling(table, row, target)
        is_early = pk < last[family] and key not in patch.restored
        is_taken = key in target.deleted or target.index.key(*key)
        if (table, former := target.ids.get(key, 0)) in target.deleted:
            pk = former  # An earlier patch deleted this very row.
        elif (is_early or is_taken) and not is_fixed:
            pk = next(unused)
        numbering.assign(key, pk)
        if parent or last[family]:
            last[family] = max(last[family], pk)
