"""Which releases each environment has, as it was last seen."""

from collections.abc import Iterable
from dataclasses import dataclass

from reldens_admin.sync.models import Environment, Release
from reldens_admin.sync.sources import Source, connection


@dataclass
class Status:
    environment: Environment
    source: Source | None
    has: list[Release]
    lacks: list[Release]
    #: The titles of the releases that it has from another workspace.
    foreign: list[str]

    def holds(self, release: Release) -> bool | None:
        """None for a release that no game is asked about."""
        return release in self.has or (False if release in self.lacks else None)


def statuses(environments: Iterable[Environment]) -> list[Status]:
    own = list(Release.objects.exclude(uid="").only("number", "name", "uid", "state"))
    wanted = set(Release.objects.recorded().values_list("uid", flat=True))
    uids, found = {release.uid for release in own}, []
    for environment in environments:
        titles = dict(environment.releases)
        found.append(
            Status(
                environment,
                connection.source_of(environment),
                has=[release for release in own if release.uid in titles],
                lacks=[r for r in own if r.uid in wanted and r.uid not in titles],
                foreign=[title for uid, title in titles.items() if uid not in uids],
            )
        )
    return found
