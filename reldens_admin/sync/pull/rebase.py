"""Pulling the game that the workspace already holds: its rows come in, and the work goes on top."""

from itertools import chain

from django.utils.text import Truncator

from players.models import PlayerMove
from reldens_admin.sync import baseline, pending, releases, rows
from reldens_admin.sync.incoming import Incoming
from reldens_admin.sync.merge import merge
from reldens_admin.sync.merge.conflicts import Answer, Choices
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.models import Release
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.patches import Patch
from reldens_admin.sync.pull import preconditions
from reldens_admin.sync.pull.history import Memory
from reldens_admin.sync.pull.moves import Moves
from reldens_admin.sync.sources import GameCopy
from reldens_admin.sync.standing import Standing, files_of
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import combine
from reldens_admin.workspace.models import Workspace


def rebase(
    workspace: Workspace, copy: GameCopy, choices: Choices, *, discard: bool
) -> tuple[list[str], dict[str, Answer]]:
    """Returns what became of the workspace's own work, in words, and the answers that it used."""
    releases.adopt_old()
    standing, own = Standing(workspace, copy, revives=True), Patch.of(pending.changes())
    if not discard:
        preconditions.refuse_large_removals(copy, standing.lacking)
    lacking = [] if discard else standing.lacking
    patches = [(f"“{release}”", releases.patch_of(release)) for release in lacking]
    if not discard:
        patches += [*files_of(standing.found), ("the pending changes", own)]
    # A release that waits again has had its moves.
    unmade = {r: r.moves for r in lacking if r.state == Release.State.WAITING}
    memory, moves = Memory(), Moves(chain.from_iterable(unmade.values()))
    incoming = Incoming(copy, standing.known, standing.assumed)
    incoming.store(workspace, tables.all_tables().keys() - {rows.MOVES})

    target = Target(workspace, standing.known, choices)
    merged = list(merge(patches, target))
    baseline.reset()
    baseline.advance(rows.undone(combine(change for changes in merged for change in changes)))
    numbering = memory.renumber(target)
    notes = _settle_states(standing, copy, discard=discard)
    if discard:
        tables.empty(PlayerMove)
    else:
        notes += moves.settle(numbering)
    for release, changes in zip(lacking, merged, strict=False):
        waiting = map(numbering.change, unmade.get(release, ()))
        release.changes = [*changes, *(move for move in waiting if moves.awaits(move.rows[-1]))]
        release.save(update_fields=["stored_changes", "change_count"])
    if any(merged[len(lacking) : -1]):
        notes.append("It has a release without that one's files, so those are pending again.")
    if incoming.kept:
        kept = ", ".join(sorted(incoming.kept))
        notes.append(f"The source leaves these out, so they stay as they were: {kept}.")
    notes += _new_ids([patch for _, patch in patches], numbering)
    return notes, {conflict.id: answer for conflict, answer in target.decided}


def _settle_states(standing: Standing, copy: GameCopy, *, discard: bool) -> list[str]:
    notes = []
    for release in standing.found:
        if release.published_by:  # A dump's name must not replace where it was published to.
            Release.objects.filter(pk=release.pk).update(state=Release.State.APPLIED)
        else:
            release.mark_applied(copy.label)
        notes.append(f"The game has “{release}”.")
    lost = [release for release in standing.lacking if release.state == Release.State.APPLIED]
    state = Release.State.WITHDRAWN if discard else Release.State.WAITING
    Release.objects.filter(pk__in=[release.pk for release in standing.lacking]).update(state=state)
    fate = "is withdrawn" if discard else "waits again"
    return notes + [f"{copy.label} lacks “{release}”, so that {fate}." for release in lost]


def _new_ids(patches: list[Patch], numbering: Numbering) -> list[str]:
    added = (change for patch in patches for change in patch.changes if change.before is None)
    moved = [
        f"{rows.describe(new.table, new.rows[0])} was {change.row_id}"
        for change in added
        if not baseline.versioned_tables()[change.table].matched_by
        if (new := numbering.change(change)).key != change.key
    ]
    listed = Truncator("; ".join(moved)).chars(300)
    return [f"The game uses some of the workspace's ids. Renumbered: {listed}"] if moved else []
