"""Which of our rows are which of the game's, and which have lost their ids to the game."""

from collections import defaultdict
from collections.abc import Container, Hashable

from objects.models import Asset, GameObject
from reldens_admin.sync import baseline, rows
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.pull.local_state import Local
from reldens_admin.sync.pull.numbering import Numbering
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.models import Edit, Workspace
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.tables import ids_by_table
from reldens_admin.workspace.uniqueness import folded

#: For each id, the forms that its row has had, oldest first.
Versions = dict[int, list[Row]]

_ASSETS = Asset.table


def is_another_row(table: str, versions: list[Row], theirs: Row) -> bool:
    """A row with a new name is still itself, if most of the rest of it is as it was."""
    key = rows.identifying_columns(table)
    if any(all(row[column] == theirs[column] for column in key) for row in versions):
        return False
    if not isinstance(theirs[key[0]], str):
        return True
    old = versions[0]
    rest = [c for c in rows.own_columns(table) if c not in key and (old[c] or theirs[c])]
    return 2 * len([column for column in rest if old[column] == theirs[column]]) < len(rest)


def _identity_key(table: str) -> tuple[str, ...] | None:
    """The unique key, if there is one, that makes two new rows the same row."""
    keys, own = baseline.versioned_tables()[table].unique_keys, rows.identifying_columns(table)
    return next((key for key in keys if set(key) >= set(own)), None)


def _signature(table: str, row: Row) -> Hashable:
    key = _identity_key(table)
    return folded(row[column] for column in key) if key else rows.content(table, row)


class _Matcher:
    def __init__(self, workspace: Workspace, local: Local, incoming: Incoming) -> None:
        self.workspace, self.local, self.incoming = workspace, local, incoming
        self.numbering = Numbering()
        self.released = local.released_versions()
        #: New rows of ours that the game has too, under the game's ids.
        self.shared: set[Key] = set()
        self.ids = defaultdict(list)
        for table, pk in sorted(local.base):
            self.ids[table].append(pk)

    def _versions(self, table: str) -> tuple[Versions, Versions]:
        """The rows that a merge needs, and rows that only the history remembers."""
        live: Versions = {}
        remembered: Versions = defaultdict(list)
        for pk in self.ids[table]:
            key = table, pk
            forms = [self.local.base[key], *self.released.get(key, ()), self.local.ours[key]]
            if found := [self.numbering.row(table, row) for row in forms if row]:
                live[pk] = found
        for _, ids in ids_by_table((table, pk) for pk in self.ids[table] if pk not in live):
            for edit in Edit.objects.filter(table=table, row_id__in=ids):
                remembered[edit.row_id] += [self.numbering.row(table, r) for r in edit.change.rows]
        return live, remembered

    def _renumber(self, table: str, pk: int, avoid: Container[int] = (), offset: int = 0) -> int:
        new: int = self.workspace.last_ids[table] + 1
        while new + offset in avoid:
            new += 1
        self.workspace.reserve_id(table, new)
        self.numbering.assign(table, pk, new)
        return new

    def by_id(self, table: str) -> None:
        live, remembered = self._versions(table)
        added: Versions = {}
        free: dict[int, Row] = {}
        for pk in self.ids[table]:
            theirs, is_old = self.incoming.get((table, pk)), self.local.base[table, pk]
            if is_old and theirs and is_another_row(table, live[pk], theirs):
                self._renumber(table, pk)
            elif not is_old:
                added |= {pk: live[pk]} if pk in live else {}
                free |= {pk: theirs} if theirs else {}
        self._pair_off(table, added, remembered, free)
        if table == _ASSETS:
            self._renumber_assets(added)
        for pk in sorted({*added, *remembered}):
            if pk in self.incoming.values[table] and pk not in self.numbering.ids[table]:
                self._renumber(table, pk)

    def _pair_off(
        self, table: str, added: Versions, remembered: Versions, free: dict[int, Row]
    ) -> None:
        """Take the rows that both sides have out of the dictionaries."""
        for ours in (added, remembered):
            for pk in [
                pk for pk in ours if pk in free and self._is_same(table, ours[pk], free[pk])
            ]:
                self.shared.add((table, pk))
                del ours[pk], free[pk]
        by_signature = {_signature(table, row): pk for pk, row in free.items()}
        for pk, versions in list(added.items()):
            signatures = (_signature(table, row) for row in reversed(versions))
            if found := next((s for s in signatures if s in by_signature), None):
                new = by_signature.pop(found)
                self.numbering.assign(table, pk, new)
                self.shared.add((table, new))
                del added[pk]
                if new in remembered:
                    self._renumber(table, new)

    def _is_same(self, table: str, versions: list[Row], theirs: Row) -> bool:
        if _signature(table, theirs) in {_signature(table, row) for row in versions}:
            return True
        # A part with no key of its own, of a new row that both sides have.
        parent = parent_of(table)
        owners = [
            rows.targets(table, r, [str(parent.column)]) for r in (versions[-1], theirs) if parent
        ]
        same_owner = bool(owners) and owners[0] == owners[1] and self.shared.issuperset(owners[0])
        return same_owner and not _identity_key(table)

    def _renumber_assets(self, added: Versions) -> None:
        """A room's assets are keyed by object id + asset id, so new ids must make new sums."""
        pk_column = rows.id_column(_ASSETS)
        assets = [*self.incoming.rows(_ASSETS), *(v[-1] for v in added.values())] if added else []
        sums = {row["object_id"] + row[pk_column] for row in assets if row["object_id"]}
        moved = set(self.numbering.ids[GameObject.table].values())
        for pk, versions in added.items():
            owner = versions[-1]["object_id"] or 0
            if owner in moved or pk in self.incoming.values[_ASSETS]:
                sums.add(owner + self._renumber(_ASSETS, pk, avoid=sums, offset=owner))

    def by_key(self, table: str) -> None:
        live, remembered = self._versions(table)
        claimed: set[int] = set()
        for ours in (live, remembered):
            # Rows with the very same values first: the game may have had one of our releases.
            for exactly in (True, False):
                for pk, versions in list(ours.items()):
                    if new := self._find(table, versions, claimed, exactly=exactly):
                        self.numbering.assign(table, pk, new)
                        claimed.add(new)
                        del ours[pk]
        # New settings will get ids after the game's, and that order decides which of two wins.
        last = 0 if table == FILES else max(self.incoming.values[table], default=0)
        for pk in sorted({*live, *remembered}):
            is_new = pk in live and not self.local.base[table, pk]
            if pk in self.incoming.values[table] or (is_new and pk <= last):
                new = self._renumber(table, pk)
                last = new if is_new and last else last

    def _find(
        self, table: str, versions: list[Row], claimed: set[int], *, exactly: bool
    ) -> int | None:
        for row in versions:
            theirs = self.incoming.counterpart(table, row)
            if theirs is None or theirs["id"] in claimed:
                continue
            if not exactly or rows.content(table, theirs) == rows.content(table, row):
                return int(theirs["id"])
        return None


def match(workspace: Workspace, local: Local, incoming: Incoming) -> Numbering:
    """The game's ids must already be reserved in the workspace."""
    matcher, tables = _Matcher(workspace, local, incoming), baseline.versioned_tables()
    # Settings go last, because one of them holds a room's id.
    for table in sorted(tables, key=lambda name: bool(tables[name].matched_by)):
        if tables[table].matched_by:
            matcher.by_key(table)
        elif not getattr(tables[table], "has_fixed_ids", False):
            matcher.by_id(table)
    return matcher.numbering
