"""After a pull, the workspace has the game's ids. Whatever remembers its old ones follows."""

from collections.abc import Iterator

from players.models import PlayerMove
from reldens_admin.sync import baseline, extras, rows
from reldens_admin.sync.merge.pairing import Pairing
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.models import Release
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.patches import Patch, with_their_keys
from reldens_admin.sync.releases import patch_of
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.keys import KeyIndex
from reldens_admin.workspace.models import Dismissal, Edit


def _releases() -> Iterator[Release]:
    found = Release.objects.exclude(state=Release.State.FORMER).defer("up", "down")
    return found.iterator(chunk_size=20)


def _remembered() -> Iterator[tuple[str, Row]]:
    """Every form of a row that a release, the history or a move holds, oldest first."""
    for release in _releases():
        patch = patch_of(release)
        yield from ((table, row) for (table, _), row in patch.context.items())
        yield from ((c.table, row) for c in (*patch.changes, *release.changes) for row in c.rows)
    for edit in Edit.objects.iterator():
        yield from ((edit.table, row) for row in edit.change.rows)
    yield from ((rows.MOVES, move) for move in PlayerMove.rows().values())


class Memory:
    """Made before a pull replaces the rows, while their keys can still be read."""

    def __init__(self) -> None:
        versioned, index = baseline.versioned_tables(), KeyIndex()
        keys: set[Key] = set(Dismissal.objects.values_list("table", "row_id"))
        forms: dict[Key, Row] = {}
        for table, row in _remembered():
            forms[table, row[rows.id_column(table)]] = row
            keys.update(rows.ids_in(table, row))
        self._keys = {key for key in (*keys, *forms) if key[0] in versioned}
        stored = with_their_keys(index.rows(self._keys), index)
        self._keys.update(stored)
        gone = {key: row for key, row in forms.items() if key in self._keys and key not in stored}
        # A deleted row ranks after those that have its key now.
        ranks = {key: len(index.ids(key[0], row)) for key, row in gone.items()}
        self._patch = Patch([], stored | gone, ranks | {key: index.rank(*key) for key in stored})
        self._extras = extras.fetch(self._keys)

    def renumber(self, target: Target) -> Numbering:
        """Call it once the merge has ended. The waiting releases' `changes` are for the caller."""
        pairing = Pairing(self._patch, target, target.ids)
        numbering = Numbering({key: new[1] for new, key in pairing.claimed.items()})
        _follow_dismissals(numbering, target)
        # So that an undo never reaches the game's row that now has one of the old ids.
        for key in sorted(self._keys - numbering.ids.keys()):
            if key in pairing.claimed or key in target.deleted or target.index.key(*key):
                numbering.assign(key, next(target.unused_ids(key[0])))
                target.workspace.reserve_id(*numbering.key(key))
        unmodelled = {numbering.key(key): values for key, values in self._extras.items()}
        extras.add({key: unmodelled[key] for key in unmodelled if not target.index.key(*key)})
        if numbering.changed:
            _follow_edits(numbering)
            for release in _releases():
                release.changes = map(numbering.change, release.changes)
                if stored := release.stored_patch:
                    release.stored_patch = Patch.from_json(stored).renumbered(numbering).to_json()
                release.save(update_fields=["stored_changes", "stored_patch"])
        return numbering


def _follow_edits(numbering: Numbering) -> None:
    edits = [
        Edit(pk=edit.pk, action_id=edit.action_id, **vars(new))
        for edit in Edit.objects.iterator()
        if (new := numbering.change(edit.change)) != edit.change
    ]
    Edit.objects.bulk_update(edits, ["row_id", "before", "after"], batch_size=200)


def _follow_dismissals(found: Numbering, target: Target) -> None:
    """A dismissal follows its row, and ends with it."""
    kept = []
    for dismissal in Dismissal.objects.all():
        key = dismissal.table, dismissal.row_id
        dismissal.row_id = found.key(key)[1]
        is_there = key in found.ids and target.index.key(*found.key(key))
        if is_there or dismissal.table not in baseline.versioned_tables() or not key[1]:
            kept.append(dismissal)
    Dismissal.objects.all().delete()
    Dismissal.objects.bulk_create(kept, ignore_conflicts=True)
