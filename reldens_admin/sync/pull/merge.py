"""Pulling the game that the workspace already holds: its changes come in, and local edits stay."""

from collections.abc import Callable, Sequence

from django.utils.text import Truncator

from players.models import PlayerMove
from reldens_admin.sync import baseline, rows
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull import between_rows, rebase, releases
from reldens_admin.sync.pull.conflicts import Choices, Conflicts, Side
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.pull.local_state import Local, State, content_changes, patched
from reldens_admin.sync.pull.matching import match
from reldens_admin.sync.pull.numbering import Numbering
from reldens_admin.sync.pull.three_way import Merge
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.models import Workspace


class Repull:
    """Saves what becomes of releases and the history. The caller stores the rows."""

    def __init__(self, workspace: Workspace, incoming: Incoming, edits: Sequence[Change]) -> None:
        self._workspace, self._incoming = workspace, incoming
        self._local = Local.load(incoming, edits)
        self.notes: list[str] = []

    def discard(self) -> State:
        numbering = self._renumber()
        numbering.rewrite_dismissals({key: self._incoming.get(key) for key in self._local.ours})
        return {}

    def merge(self, choices: Choices) -> State:
        """The rows that are to differ from the game's."""
        local, incoming = self._local, self._incoming
        for release in releases.wait_again(local, incoming):
            self.notes.append(f"{incoming.copy.label} lacks “{release}”, so that waits again.")
        numbering = self._renumber()
        players = rebase.Whereabouts(incoming, local.releases)
        self._drop_applied(rebase.count_applied(local.releases, incoming, players))
        merge = Merge(local, incoming, choices)
        disputed = between_rows.settle(merge)
        if merge.undecided:
            raise Conflicts(merge.undecided)
        numbering.rewrite_dismissals(merge.result)

        def is_possible(move: Row) -> bool:
            return players.awaits(move) and rebase.room_exists(move, merge.result, incoming)

        moves = {pk: numbering.row(rows.MOVES, row) for pk, row in PlayerMove.rows().items()}
        skipped = [m for m in moves.values() if not (is_possible(m) or players.has_arrived(m))]
        self._note_skipped([players.name(move) for move in skipped])
        fitting = rebase.rebase(local.releases, merge.sides[Side.THEIRS], incoming, disputed)
        self._save_releases(list(fitting), is_possible)
        self._note_new_ids(numbering, merge.result)
        kept: State = {(rows.MOVES, pk): move for pk, move in moves.items() if is_possible(move)}
        return kept | {key: row for key, row in merge.result.items() if row != incoming.get(key)}

    def _renumber(self) -> Numbering:
        local = self._local
        numbering = match(self._workspace, local, self._incoming)
        if numbering:
            local.base, local.ours = numbering.state(local.base), numbering.state(local.ours)
            numbering.rewrite_history()
            for release in Release.objects.defer("up", "down"):
                release.revise(map(numbering.change, release.changes))
            local.releases = list(Release.objects.waiting())
            released = (c.key for r in local.releases for c in content_changes(r))
            for key in {*local.base, *local.ours, *released}:
                local.base.setdefault(key, None)
                local.ours.setdefault(key, None)
        return numbering

    def _drop_applied(self, count: int) -> None:
        local = self._local
        for release in local.releases[:count]:
            for change in content_changes(release):
                local.base[change.key] = patched(local.base[change.key], change)
            if release.published_by and not self._incoming.copy.read_at:
                # A dump's name must not replace the database that it was published to.
                release.state = Release.State.APPLIED
                release.save()
            else:
                release.mark_applied(self._incoming.copy.label)
            self.notes.append(f"The game has “{release}”.")
        del local.releases[:count]

    def _save_releases(
        self, kept: list[tuple[Release, list[Change]]], is_possible: Callable[[Row], bool]
    ) -> None:
        for release, changes in kept:
            moves = (c for c in release.changes if c.table == rows.MOVES)
            release.revise([*changes, *(c for c in moves if is_possible(c.rows[-1]))])
        for release in self._local.releases[len(kept) :]:
            release.state = Release.State.WITHDRAWN
            release.save()
            self.notes.append(
                f"“{release}” no longer fits the game, so it is withdrawn. "
                "The changes that you kept are pending again."
            )

    def _note_skipped(self, names: list[str]) -> None:
        if names:
            self.notes.append(
                f"Dropped the moves of players who have moved since, or whose room is gone "
                f"({len(names):,}): {Truncator(', '.join(names)).chars(200)}"
            )

    def _note_new_ids(self, numbering: Numbering, merged: State) -> None:
        moved = [
            f"{rows.describe(table, row)} was {old}"
            for table, model in baseline.versioned_tables().items()
            for old, new in numbering.ids[table].items()
            if not model.matched_by and (row := merged.get((table, new)))
        ]
        if moved:
            listed = Truncator("; ".join(moved)).chars(300)
            self.notes.append(f"The game uses some of the workspace's ids. Renumbered: {listed}")
