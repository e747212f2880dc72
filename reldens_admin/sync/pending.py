"""The changes that the game lacks, and those of them that are in no release yet."""

from players.models import PlayerMove
from reldens_admin.sync import baseline, rows
from reldens_admin.sync.models import Release
from reldens_admin.workspace.changes import Change, combine


def unpublished() -> list[Change]:
    moves = [Change(rows.MOVES, pk, None, move) for pk, move in PlayerMove.rows().items()]
    return [*baseline.changes(), *moves]


def changes() -> list[Change]:
    """From the last waiting release, or else from the baseline, to the workspace."""
    released = {
        change.key: change.after
        for release in Release.objects.waiting()
        for change in release.changes
    }
    edited = rows.by_key(unpublished())
    current = rows.fetch(key for key in released if key not in edited)
    current |= {key: change.after for key, change in edited.items() if change.after}
    return combine(
        [
            *(change for key, change in edited.items() if key not in released),
            *(Change(*key, row, current.get(key)) for key, row in released.items()),
        ]
    )
