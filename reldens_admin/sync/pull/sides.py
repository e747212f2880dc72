"""The workspace's side of a merge: the baseline, the waiting releases and the rows as they are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from reldens_admin.sync import baseline, rows
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.rows import Key
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.snapshot import FILES

#: Rows by table and id, with None for one that does not exist.
State = dict[Key, Row | None]


def patched(row: Row | None, change: Change) -> Row | None:
    if row and change.before and change.after:
        return row | {column: change.after[column] for column in change.columns}
    return change.after


def has_result(row: Row | None, change: Change) -> bool:
    """Whether a row is as this change leaves it."""
    if row is None or change.after is None:
        return row is change.after
    columns = set(change.columns) & set(rows.own_columns(change.table))
    return all(row[column] == change.after[column] for column in columns)


def content_changes(release: Release) -> list[Change]:
    return [change for change in release.changes if change.table != rows.MOVES]


def _differing(incoming: Incoming) -> Iterator[Key]:
    for table, model in baseline.versioned_tables().items():
        theirs = incoming.values[table]
        unseen = set(theirs)
        for pk, *values in model._base_manager.values_list("pk", *_attnames(table)).iterator():
            unseen.discard(pk)
            # An id says nothing about a setting or a file, so all of those are looked at.
            if model.matched_by or tuple(values) != theirs.get(pk):
                yield table, pk
        yield from ((table, pk) for pk in unseen)


def _attnames(table: str) -> list[str]:
    return [field.attname for field in baseline.versioned_tables()[table].columns().values()]


@dataclass
class Local:
    """Holds only rows that differ somewhere. Every other row is the same on all sides."""

    base: State
    ours: State
    releases: list[Release]

    @classmethod
    def load(cls, incoming: Incoming, changes: Iterable[Change]) -> "Local":
        releases = list(Release.objects.waiting())
        edits = rows.by_key(changes)
        released = (rows.key_of(c) for release in releases for c in content_changes(release))
        keys = sorted({*_differing(incoming), *edits, *released})
        stored = rows.fetch(key for key in keys if key not in edits)
        ours = {key: edits[key].after if key in edits else stored.get(key) for key in keys}
        return cls(ours | {key: edit.before for key, edit in edits.items()}, ours, releases)

    def released_versions(self) -> dict[Key, list[Row | None]]:
        """What each release, in order, makes of the rows that it changes."""
        versions: dict[Key, list[Row | None]] = {}
        for release in self.releases:
            for change in content_changes(release):
                versions.setdefault(rows.key_of(change), []).append(change.after)
        return versions

    def take_back_missing_releases(self, incoming: Incoming) -> list[Release]:
        """Wait again for the last releases, if this is an older copy of the game that lacks them.

        If the database that had a release has lost it, that is a change made in the game.
        """
        copy, missing = incoming.copy, []
        for release in (
            Release.objects.filter(state=Release.State.APPLIED).reverse().defer("up", "down")
        ):
            changes = content_changes(release)
            visible = [c for c in changes if c.table != FILES or copy.files is not None]
            if not visible or (copy.read_at and copy.label == release.applied_to):
                break
            if not all(self._is_lacking(incoming, change) for change in visible):
                break
            release.changes = [self._take_back(change) for change in visible]
            release.state = Release.State.WAITING
            self.releases.insert(0, release)
            missing.append(release)
        return missing

    def _is_lacking(self, incoming: Incoming, change: Change) -> bool:
        key = rows.key_of(change)
        theirs = incoming.counterpart(change.table, change.rows[0])
        had_it = has_result(self.base.get(key), change)
        return had_it and has_result(theirs, change.reversed())

    def _take_back(self, change: Change) -> Change:
        key = rows.key_of(change)
        after = self.base.get(key)
        self.ours.setdefault(key, after)
        self.base[key] = patched(after, change.reversed())
        return Change(*key, self.base[key], after)
