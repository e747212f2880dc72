"""Keeping the baseline and the mirrors in step with what is done to the pulled game."""

from collections.abc import Mapping, Sequence

from players.models import PlayerState
from reldens_admin.sync import baseline, rows
from reldens_admin.sync.merge.known import Known
from reldens_admin.sync.models import Release
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.releases import rewrite
from reldens_admin.sync.rows import ROOMS, STATES
from reldens_admin.workspace.changes import Change, Key, Row, combine
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.workspace import new_stamp


def players_affected(changes: Sequence[Change]) -> list[int]:
    deleted = [c.row_id for c in changes if c.table == ROOMS and c.after is None]
    evicted = PlayerState.objects.filter(room_id__in=deleted).values_list("player_id", flat=True)
    return [*(c.rows[0]["player_id"] for c in changes if c.table == rows.MOVES), *evicted]


def show_states(workspace: Workspace, states: Sequence[Row], ids: Mapping[Key, int]) -> None:
    """`ids` has the game's ids by the workspace's."""
    own = Numbering({(key[0], pk): key[1] for key, pk in ids.items() if key[0] == ROOMS})
    rows.overwrite({(STATES, state["id"]): own.row(STATES, state) for state in states})
    workspace.stamps[STATES] = new_stamp()
    workspace.save(update_fields=["stamps"])


def advance(release: Release, label: str, published_by: str) -> None:
    """The game has the release, and its moves have had their turn."""
    baseline.advance([change for change in release.changes if change.table != rows.MOVES])
    waiting = rows.fetch(move.key for move in release.moves)
    rows.overwrite({c.key: None for c in release.moves if waiting.get(c.key) == c.after})
    release.mark_applied(label, published_by=published_by)


def take_back(workspace: Workspace, release: Release, undone: Sequence[Change]) -> None:
    """The release waits again, so its changes leave the baseline. The pending changes stay.

    `undone` is what the rollback did. It has the game's own old values, where the ids agree.
    """
    earlier = Release.objects.waiting().filter(number__lt=release.number)
    spoken_for = {change.key for each in earlier for change in each.changes}
    content = [c for c in release.changes if c.table != rows.MOVES and c.key not in spoken_for]
    seen = Known(workspace, ()).rows(change.key for change in content)
    changes, in_game = [], rows.by_key(undone)
    for change in content:
        before, after = change.before, seen.get(change.key)
        if before and change.after:
            before = after and after | {column: before[column] for column in change.columns}
        if before and (real := in_game.get(change.key)) and real.before == after:
            before = real.after or before
        changes.append(Change(*change.key, before, after))
    release.changes, release.state = combine(changes), Release.State.WAITING
    release.save(update_fields=["stored_changes", "change_count", "state"])
    baseline.advance(rows.undone(release.changes))
    rewrite()
