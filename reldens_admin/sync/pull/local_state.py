"""The workspace's side of a merge: the baseline, the waiting releases and the rows as they are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from reldens_admin.sync import baseline, rows
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace.changes import Change, Key, Row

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
    for table, model in baseline.pulled_tables().items():
        theirs = incoming.values[table]
        unseen, place = set(theirs), rows.id_place(table)
        stored: Iterator[Values] = model._base_manager.values_list().iterator()
        for values in stored:
            unseen.discard(pk := values[place])
            # An id says nothing about a setting or a file, so all of those are looked at.
            if model.matched_by or values != theirs.get(pk):
                yield table, pk
        yield from ((table, pk) for pk in unseen)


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
        released = (c.key for release in releases for c in content_changes(release))
        keys = sorted({*_differing(incoming), *edits, *released})
        stored = rows.fetch(key for key in keys if key not in edits)
        ours = {key: edits[key].after if key in edits else stored.get(key) for key in keys}
        return cls(ours | {key: edit.before for key, edit in edits.items()}, ours, releases)

    def released_versions(self) -> dict[Key, list[Row | None]]:
        """What each release, in order, makes of the rows that it changes."""
        versions: dict[Key, list[Row | None]] = {}
        for release in self.releases:
            for change in content_changes(release):
                versions.setdefault(change.key, []).append(change.after)
        return versions
