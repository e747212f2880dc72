"""Which of a patch's rows are which of the game's. Only keys decide."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse

from reldens_admin.sync import rows
from reldens_admin.sync.merge.new_ids import give_ids
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.patches import Patch
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.keys import is_keyless, key_columns, user_links
from reldens_admin.workspace.portable import id_links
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

    def _namesakes(self, table: str, row: Row) -> list[int]:
        return self._target.index.ids(table, self.numbering.row(table, row))

    def _equals(self, table: str, row: Row) -> list[int]:
        """The game's rows with this key and these values. Ids outside the key are not compared."""
        with_ids = {link.column for link in id_links(table)}
        values = {c: row[c] for c in rows.own_columns(table) if c not in with_ids}.items()
        found = self._target.index.rows((table, pk) for pk in self._namesakes(table, row))
        return sorted(pk for (_, pk), theirs in found.items() if values <= theirs.items())

    def _claim_first(self, key: Key, ids: Iterable[int]) -> None:
        for pk in ids:
            self._claim(key, pk)

    def _by_users(self, key: Key) -> int | None:
        """The row that the same users have in the game. One that nothing uses has only its id."""
        index, patch = self._target.index, self._patch
        forms = patch.last_forms if patch.adds(key) else patch.first_forms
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
        moving = [c for c in changes if not set(key_columns(table)).isdisjoint(c.columns)]
        for key in keys:
            self._claim(key, self._settled.get(key))
        self._claim_applied(table, moving)
        groups = defaultdict(list)
        for key in sorted(keys, key=lambda key: patch.ranks.get(key, 0)):
            if is_keyless(table, row := patch.first_forms[key]):
                self._claim(key, self._by_users(key))
            elif ids := self._namesakes(table, row):
                groups[tuple(ids)].append(key)
        for theirs, ours in groups.items():
            self._pair_group(table, ours, theirs)
        for change in moving:  # The game may have given it the new key too.
            if change.before and change.after and not is_keyless(table, change.after):
                self._claim_first(change.key, self._namesakes(table, change.after)[:1])
        unpaired = [key for key in keys if key not in self.numbering.ids]
        for key in filterfalse(patch.adds, unpaired):
            self.missing.add(key)
            self.numbering.assign(key, -key[1])  # No row of the game has such an id.
        give_ids(table, list(filter(patch.adds, unpaired)), patch, self._target, self.numbering)

    def _pair_group(self, table: str, ours: Sequence[Key], theirs: Sequence[int]) -> None:
        """Rows with equal keys pair in order, unless the game has gained or lost one of them."""
        patch = self._patch
        old = list(filterfalse(patch.adds, ours))
        if len(old) != len(theirs) and (ours[1:] or theirs[1:]):
            # Rows that stay have the first pick, so a deletion never takes one of them.
            for key in sorted(ours, key=lambda key: key not in patch.last_forms):
                for forms in (patch.first_forms, patch.last_forms):
                    self._claim_first(key, self._equals(table, forms[key]) if key in forms else ())
        if len(old) <= len(theirs):
            for key in ours:
                self._claim_first(key, theirs)

    def _claim_applied(self, table: str, moving: Sequence[Change]) -> None:
        """Pending changes that were applied by hand leave no record, only their result.

        Going by the old keys would swap two keys back. Where the game's rows are just as well the
        old ones, only the very ids that the SQL would have left tell that it has run.
        """
        after = {c.key: c.after for c in moving if c.after and not is_keyless(table, c.after)}
        if not all(self._equals(table, row) for row in after.values()):
            return
        is_also_as_before = all(self._equals(table, c.before) for c in moving if c.before)
        equals = {key: self._equals(table, row) for key, row in after.items()}
        if is_also_as_before and not all(key[1] in ids for key, ids in equals.items()):
            return
        for key, ids in equals.items():
            self._claim_first(key, sorted(ids, key=lambda pk: pk != key[1]))
