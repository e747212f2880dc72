"""Which of a patch's rows are which of the game's. Only keys decide."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from reldens_admin.sync import rows
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.patches import Patch
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.tables import all_tables, tracked_tables


class Pairing:
    """Gives every row of the patch an id in the game, and changes nothing.

    `settled` has the ids that are known already.
    """

    def __init__(self, patch: Patch, target: Target, settled: Mapping[Key, int]) -> None:
        self._patch, self._target, self._settled = patch, target, settled
        self.numbering = Numbering()
        #: The game's rows that are paired, with the patch's row that each is.
        self.claimed: dict[Key, Key] = {}
        #: The rows that the patch does not add, and that the game lacks.
        self.missing: set[Key] = set()
        by_table = defaultdict(list)
        for key in sorted(patch.first_forms):
            by_table[key[0]].append(key)
        # In this order, the ids that a row's key holds are known by its turn.
        for table in filter(by_table.__contains__, all_tables()):
            self._pair(table, by_table[table])

    @cached_property
    def ours(self) -> dict[Key, Row]:
        """The patch's rows as it leaves them, in the game's ids."""
        forms = self._patch.last_forms.items()
        return {self.numbering.key(key): self.numbering.row(key[0], row) for key, row in forms}

    def _claim(self, key: Key, pk: int | None) -> None:
        is_open = pk is not None and key not in self.numbering.ids
        if is_open and self.claimed.setdefault((key[0], pk or 0), key) == key:
            self.numbering.assign(key, pk or 0)

    def _find(self, key: Key, row: Row, rank: int) -> int | None:
        ids = self._target.index.ids(key[0], self.numbering.row(key[0], row))
        return ids[rank] if rank < len(ids) else None

    def _pair(self, table: str, keys: Sequence[Key]) -> None:
        patch = self._patch
        changes = [patch.by_key[key] for key in keys if key in patch.by_key]
        added = dict.fromkeys(change.key for change in changes if change.before is None)
        rekeyed = {
            change.key: change.after
            for change in changes
            if change.after and not set(key_columns(table)).isdisjoint(change.columns)
        }
        for key in keys:
            self._claim(key, self._settled.get(key))
        # SQL that was applied by hand leaves no record, but leaves its rows exactly as it has them.
        for key, row in self._target.index.rows(rekeyed).items():
            if rows.content(table, row) == rows.content(
                table, self.numbering.row(table, rekeyed[key])
            ):
                self._claim(key, key[1])
        for key in sorted(keys, key=added.__contains__):
            self._claim(key, self._find(key, patch.first_forms[key], patch.ranks.get(key, 0)))
        for key in (key for key in keys if key not in added):
            if key in rekeyed:  # The game may have given it the new key too.
                self._claim(key, self._find(key, rekeyed[key], 0))
            if key not in self.numbering.ids:
                self.missing.add(key)
                self.numbering.assign(key, -key[1])
        self._give_ids(table, [key for key in added if key not in self.numbering.ids])

    def _give_ids(self, table: str, new: Sequence[Key]) -> None:
        """A new row keeps its id if that is free, and leaves it last among its siblings."""
        target, parent = self._target, parent_of(table)
        siblings = (str(parent.column),) if parent else ()
        is_ordered = table != FILES and bool(parent or tracked_tables()[table].matched_by)
        highest = max((pk for _, pk in new), default=0)
        unused = (pk for pk in target.unused_ids(table) if pk > highest)
        last: dict[Any, int] = {}
        for key in new:
            row = self.numbering.row(table, self._patch.first_forms[key])
            pk, group = key[1], parent and row[parent.column]
            if is_ordered and group not in last:
                ids = (
                    target.index.ids(table, row, siblings)
                    if parent
                    else target.index.all_ids(table)
                )
                last[group] = max(ids, default=0)
            is_early = pk < last.get(group, 0) and key not in self._patch.restored
            if key_columns(table) == (rows.id_column(table),):
                pass
            elif (table, former := target.ids.get(key, 0)) in target.deleted:
                pk = former
            elif is_early or key in target.deleted or target.index.key(table, pk):
                pk = next(unused)
            self.numbering.assign(key, pk)
            if is_ordered:
                last[group] = max(last[group], pk)
