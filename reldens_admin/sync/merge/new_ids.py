"""The ids that a patch's new rows get in a game."""

from collections.abc import Sequence
from typing import Any

from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.patches import Patch
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.portable import is_known_by_id
from reldens_admin.workspace.tables import batched, content_tables, tracked_tables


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
    is_fixed, parent = is_known_by_id(table), parent_of(table)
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


def without_equal_sums(table: str, new: Sequence[int], target: Target) -> dict[int, int]:
    """Other ids for the stored new rows that the engine would mix up with their neighbours.

    It tells them apart by adding each one's id to its parent's, within the parent's own parent.
    """
    parent: Any = parent_of(table)
    place = f"{parent.name}__{parent.related_model.parent_field}"
    stored = content_tables()[table]._base_manager.order_by("pk")
    found = stored.exclude(**{place: None}).values_list("pk", parent.attname, place)
    added = [each for some in batched(new) for each in found.filter(pk__in=some)]
    neighbours = found.filter(**{f"{place}__in": {where for _, _, where in added}})
    sums = {(where, owner + pk) for pk, owner, where in set(neighbours).difference(added)}
    better, unused = {}, target.unused_ids(table)
    for pk, owner, where in added:
        if (where, owner + pk) in sums:
            better[pk] = next(other for other in unused if (where, owner + other) not in sums)
        sums.add((where, owner + better.get(pk, pk)))
    return better
