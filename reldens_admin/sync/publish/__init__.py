"""Applying releases to the connected game.

The game's database and the workspace cannot commit together. So a release is on record before the
game sees it, and its SQL is harmless the second time: after any failure, a retry finishes the job.
"""

from collections.abc import Sequence

from django.db import OperationalError

from players.models import PlayerState
from reldens_admin.sync import baseline, releases, rows
from reldens_admin.sync.models import Release
from reldens_admin.sync.publish import database, files
from reldens_admin.sync.publish.database import Unfinished
from reldens_admin.sync.publish.plan import Plan
from reldens_admin.sync.rows import ROOMS, STATES
from reldens_admin.sync.sources import Progress
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import ChangedSince, UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.workspace import new_stamp


def _settle_moves(workspace: Workspace, moves: Sequence[Change], states: Sequence[Row]) -> None:
    """The moves have had their turn, and the mirror shows where those players are now."""
    waiting = rows.fetch(move.key for move in moves)
    rows.overwrite({c.key: None for c in moves if waiting.get(c.key) == c.after})
    rows.overwrite({(STATES, state["id"]): state for state in states})
    workspace.stamps[STATES] = new_stamp()
    workspace.save(update_fields=["stamps"])


def _apply(release: Release, plan: Plan, author: str) -> list[str]:
    changed_files = files.by_path(release.changes)
    try:
        files.check(changed_files, plan.folders)
        files.check_needed(release.changes, plan.folders)
    except OSError as error:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from None
    moves = [change for change in release.changes if change.table == rows.MOVES]
    mirrored = _players_affected(release.changes, moves)
    notes, states = database.run(plan.address, release.up, mirrored)
    try:
        files.write(changed_files, plan.folders, files.backups(release.slug))
    except OSError as error:
        raise Unfinished(f"Cannot write {error.filename}: {error.strerror}.") from None
    try:
        with Workspace.locked() as workspace:
            baseline.advance([change for change in release.changes if change.table != rows.MOVES])
            _settle_moves(workspace, moves, states)
            release.mark_applied(str(plan.address), published_by=author)
    except OperationalError:
        raise Unfinished("The game has it, but the workspace could not record that.") from None
    if files.backups(release.slug).exists():
        notes.append(f"The files that it replaced are kept in {files.backups(release.slug)}.")
    return [f"Published “{release}”.", *notes]


def _players_affected(changes: Sequence[Change], moves: Sequence[Change]) -> list[int]:
    deleted = [c.row_id for c in changes if c.table == ROOMS and c.after is None]
    evicted = PlayerState.objects.filter(room_id__in=deleted).values_list("player_id", flat=True)
    return [*(change.rows[0]["player_id"] for change in moves), *evicted]


def publish(fingerprint: str, *, author: object, name: str = "", tell: Progress) -> str:
    """Apply the waiting releases in order, and then the pending changes as a new one.

    Returns whether the game needs a restart, as a sentence.
    """
    with moving_baseline():
        with Workspace.locked():
            plan = Plan.make()
            if plan.fingerprint != fingerprint:
                raise ChangedSince
            if obstacle := plan.obstacle:
                raise UserError(f"Nothing was published. {obstacle}")
            new = [releases.cut(name, author=author)] if plan.pending else []
        for release in [*plan.releases, *new]:
            for note in _publish_one(release, plan, str(author), new):
                tell(note)
    return plan.restart_advice


def _publish_one(release: Release, plan: Plan, author: str, new: Sequence[Release]) -> list[str]:
    try:
        return _apply(release, plan, author)
    except Unfinished as error:
        raise UserError(f"“{release}” is unfinished. {error} Publish again to finish.") from None
    except UserError as error:
        _make_pending_again(new)
        what = "The pending changes were" if release in new else f"“{release}” was"
        raise type(error)(f"{what} not published. {error}") from None


def _make_pending_again(new: Sequence[Release]) -> None:
    """The game has certainly not got the release that this publish cut."""
    with Workspace.locked():
        last = Release.objects.last()
        if last in new and last and last.state == Release.State.WAITING:
            last.delete()
