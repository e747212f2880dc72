"""Which of a patch's rows are which of the game's. Only keys decide."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from reldens_admin.sync import rows
from reldens_admin.sync.merge.new_ids import give_ids
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.patches import Patch
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.keys import is_keyless, key_columns, user_links
from reldens_admin.workspace.tables import all_tables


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
        """Pair the two, unless either is paired already."""
        if pk is not None and key not in self.numbering.ids and (key[0], pk) not in self.claimed:
            self.claimed[key[0], pk] = key
            self.numbering.assign(key, pk)

    def _find(self, table: str, row: Row, rank: int) -> int | None:
        ids = self._target.index.ids(table, self.numbering.row(table, row))
        return ids[rank] if rank < len(ids) else None

    def _by_users(self, key: Key) -> int | None:
        """The row that the same users have in the game. One that nothing uses has only its id."""
        index, change = self._target.index, self._patch.by_key.get(key)
        forms = self._patch.last_forms if change and not change.before else self._patch.first_forms
        users = [
            (link, row)
            for link in user_links(key[0])
            for (table, _), row in forms.items()
            if table == link.source.table and row[link.column] == key[1]
        ]
        for link, row in users:
            table = link.source.table
            for theirs in index.rows((table, pk) for pk in index.ids(table, row)).values():
                if index.key(key[0], pk := theirs[link.column]):
                    return int(pk)
        is_unused = not (users or index.users(*key))
        return key[1] if is_unused and index.rows([key]).get(key) == forms[key] else None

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
        self._claim_applied(rekeyed)
        for key in sorted(keys, key=added.__contains__):
            row, rank = patch.first_forms[key], patch.ranks.get(key, 0)
            is_named = not is_keyless(table, row)
            self._claim(key, self._find(table, row, rank) if is_named else self._by_users(key))
        for key in (key for key in keys if key not in added):
            if key in rekeyed and not is_keyless(table, rekeyed[key]):
                # The game may have given it the new key too.
                self._claim(key, self._find(table, rekeyed[key], 0))
            if key not in self.numbering.ids:
                self.missing.add(key)
                self.numbering.assign(key, -key[1])  # No row of the game has such an id.
        new = [key for key in added if key not in self.numbering.ids]
        give_ids(table, new, patch, self._target, self.numbering)

    def _claim_applied(self, forms: Mapping[Key, Row]) -> None:
        """Pending changes that were applied by hand leave no record, only their exact rows.

        Going by the old keys would swap two keys back.
        """
        for key, row in self._target.index.rows(forms).items():
            ours = self.numbering.row(key[0], forms[key])
            if rows.content(key[0], row) == rows.content(key[0], ours):
                self._claim(key, key[1])
