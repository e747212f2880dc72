"""Reading an environment, and trying changes on its content in a scratch workspace."""

from collections.abc import Iterator
from contextlib import contextmanager

from reldens_admin.engine.plugin import Plugin
from reldens_admin.sync import environments, releases, rows
from reldens_admin.sync.courier import courier_for
from reldens_admin.sync.incoming import Incoming
from reldens_admin.sync.interruptions import Interruption
from reldens_admin.sync.merge.conflicts import Choices
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.models import Environment, Release
from reldens_admin.sync.pull.preconditions import is_same_game
from reldens_admin.sync.standing import Standing
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change, fingerprint
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.scratch import scratch_workspace


def basis() -> str:
    """It differs once a pull, a cut, a publish or a rollback has outdated a visit."""
    states = list(Release.objects.values_list("pk", "state"))
    return fingerprint((), Workspace.load().pulled_at, states)


class Visit:
    """It changes neither the workspace's rows nor the game."""

    def __init__(self, environment: Environment) -> None:
        self.environment, self.source = environment, environments.source_of(environment)
        self._copy = copy = self.source.read(lambda note: None, with_mirrors=False)
        releases.adopt_old()
        self.workspace, self.basis = Workspace.load(), basis()
        if self.workspace.is_empty or self.workspace.is_demo or not is_same_game(copy):
            raise UserError(f"The workspace holds another game than {environment}. Pull it first.")
        if copy.records is None:
            raise UserError(f"{copy.label} has no config table, so its releases are not known.")
        self.standing = Standing(self.workspace, copy)
        self.identity = copy.identity
        self.interruption = Interruption.of(environment, self.standing.records)
        self.courier = courier_for(environment)
        copy.known_files = self.courier.known_files()
        #: The files that an interrupted publish or rollback has still to write.
        self.unwritten: list[Change] = []
        if copy.files is not None:
            copy.has_every_folder = True
            self.unwritten = self.interruption.files_left(copy.files) if self.interruption else []
            paths = {row["path"] for change in self.unwritten for row in change.rows}
            copy.files = [row for row in copy.files if row["path"] not in paths]
            copy.files += [change.after for change in self.unwritten if change.after]

    @contextmanager
    def tables(self, choices: Choices) -> Iterator[Target]:
        """Inside it, the ORM sees this game's content in place of the workspace's."""
        version = self._copy.version or self.workspace.version
        plugin = self._copy.plugin or Plugin.ABSENT
        held = tables.all_tables().keys() - tables.mirror_tables().keys() - {rows.MOVES}
        with scratch_workspace():
            workspace = Workspace(pk=1, version_name=version.name, plugin_seen=plugin)
            Incoming(self._copy, self.standing.known, self.standing.assumed).store(workspace, held)
            workspace.save()
            yield Target(workspace, self.standing.known, choices)
