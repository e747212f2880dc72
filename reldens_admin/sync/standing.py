"""Which of the workspace's releases a copy of the game has. Its records say so."""

from collections.abc import Sequence

from reldens_admin.sync import releases, rows
from reldens_admin.sync.merge.known import Known
from reldens_admin.sync.models import Release
from reldens_admin.sync.patches import Patch
from reldens_admin.sync.sources import GameCopy
from reldens_admin.workspace.changes import Change, combine
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.models import Workspace


class Standing:
    """With `revives`, a withdrawn release counts again if the copy has it."""

    def __init__(self, workspace: Workspace, copy: GameCopy, *, revives: bool = False) -> None:
        records = copy.records
        self.records = records or {}
        recorded, waiting = Release.objects.recorded(), list(Release.objects.waiting())
        had = recorded.filter(uid__in=list(self.records))
        if records is None:
            had = recorded.filter(state=Release.State.APPLIED)
        self.had = had
        self.lacking = list(recorded.exclude(pk__in=had))
        unseen = [Release.State.WAITING, *[Release.State.WITHDRAWN] * revives]
        #: Those that it has, and that the pulled game was last seen without.
        self.found = list(
            Release.objects.filter(uid__in=list(self.records), state__in=unseen).defer("up", "down")
        )
        self.known = Known(workspace, (c for release in waiting for c in release.changes))
        lost = [release for release in self.lacking if release.state == Release.State.APPLIED]
        #: From the baseline to a game with just the copy's releases.
        self.assumed: list[Change] = [
            *(change for release in reversed(lost) for change in rows.undone(release.changes)),
            *(c for release in self.found if release in waiting for c in release.changes),
        ]


def files_of(found: Sequence[Release]) -> list[tuple[str, Patch]]:
    """A patch for these releases' files, which whoever applied their SQL may have forgotten."""
    changes = (change for release in found for change in releases.patch_of(release).changes)
    files = combine(change for change in changes if change.table == FILES)
    return [("the files of a release that it has", Patch(files))] if files else []
