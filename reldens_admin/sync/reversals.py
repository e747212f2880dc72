"""Remembering what a release does to one game, so that it can be rolled back from there."""

from collections.abc import Sequence

from reldens_admin.sync import rows
from reldens_admin.sync.models import Release, Reversal
from reldens_admin.sync.patches import Patch
from reldens_admin.sync.records import Record
from reldens_admin.workspace.changes import Change, combine, fingerprint
from reldens_admin.workspace.keys import key_columns


def of(release: Release, changes: Sequence[Change], since: Sequence[Change] = ()) -> Reversal:
    """Unsaved. `since` leads from the state after the changes to the tables as they are now."""
    undone = rows.undone(changes)
    patch = Patch.of(undone, combine([*changes, *since]))
    # Only what the reversal depends on, so that the game's other edits leave the SQL as it is.
    written = {str(c.key): [[row[n] for n in sorted(c.columns)] for row in c.rows] for c in changes}
    keys = {str(k): [row[c] for c in key_columns(k[0])] for k, row in patch.first_forms.items()}
    return Reversal(
        release=release,
        digest=fingerprint((), written, keys, sorted(patch.extras.items()))[:16],
        stored_patch=patch.to_json(),
        stored_moves=rows.packed(change for change in undone if change.table == rows.MOVES),
    )


def keep(reversal: Reversal) -> None:
    stored = {"stored_patch": reversal.stored_patch, "stored_moves": reversal.stored_moves}
    Reversal.objects.update_or_create(stored, release=reversal.release, digest=reversal.digest)


def record(reversal: Reversal) -> Record:
    return Record(reversal.release.uid, str(reversal.release), reversal.digest)
