"""Taking a publish to the running game, through the plugin if it has one."""

from collections.abc import Sequence

from django.utils.text import Truncator
from pymysql.cursors import Cursor

from reldens_admin.live import asking
from reldens_admin.live.channel import Channel
from reldens_admin.live.cleaning import clean_up
from reldens_admin.live.models import RestartNotice
from reldens_admin.live.progress import Progress
from reldens_admin.live.protocol import Publish, Verb
from reldens_admin.live.running import RunningGame
from reldens_admin.live.steps import steps_for
from reldens_admin.sync import environments
from reldens_admin.sync.courier import When
from reldens_admin.sync.models import Environment
from reldens_admin.sync.queries import GameDatabase
from reldens_admin.sync.sources.database import LOCK_SECONDS
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile

#: With their paths and hashes, this many keep a command far below a megabyte.
FILES_AT_ONCE = 500


def _in_parts(publish: Publish) -> list[Publish]:
    """Many files go ahead in commands of their own."""
    files = sorted(publish.files, key=lambda file: file.after is not None)
    *ahead, last = (files[n : n + FILES_AT_ONCE] for n in range(0, len(files) or 1, FILES_AT_ONCE))
    parts = [Publish(title=publish.title, files=batch) for batch in ahead]
    return [*parts, publish.model_copy(update={"files": last})]


class PluginCourier:
    """A `sync.courier.Courier`."""

    def __init__(self, environment: Environment) -> None:
        self.environment, self.game = environment, RunningGame()
        self.when = When.EMPTY if environment.is_protected else When.NOW
        self.steps = Publish()
        #: The digests of the files that the game has, or is about to write, by path.
        self._assets: dict[str, str | None] = {}
        self._restart_advice: str | None = None
        self._command_id: int | None = None
        source = environments.source_of(environment)
        if source.is_live:
            with asking.open_channel(environment, seconds=LOCK_SECONDS) as channel:
                self.game = RunningGame.read(channel)
                if self.game.has_plugin and not source.assets_folder:
                    self._read_assets(channel)
        self.carries_files = self.game.has_plugin

    def _read_assets(self, channel: Channel) -> None:
        name = self.game.current[0].name
        self._assets.update(channel.assets(name))
        for command in self.game.publishes:
            if name not in command.results:
                self._assets.update((file.path, file.after) for file in command.publish.files)

    def choose(self, when: str | None) -> None:
        if when and when not in When.values:
            raise UserError(f"Choose when to make rooms again: {' or '.join(When.values)}.")
        self.when = When(when or self.when)

    def known_files(self) -> list[Row]:
        rows = GameFile.rows().values() if self._assets else ()
        return [row for row in rows if self._assets.get(row["path"]) == row["digest"]]

    def prepare(self, title: str, changes: Sequence[Change], restart_advice: str | None) -> None:
        self._restart_advice = restart_advice
        if self.game.has_plugin:
            self.steps = steps_for(changes)
        self.steps.title = title
        # A publish that failed has left the game with the file that it was to replace.
        earlier = {(f.path, f.before) for c in self.game.publishes for f in c.publish.files}
        for file in self.steps.files:
            if (held := self._assets.get(file.path)) and (file.path, held) in earlier:
                file.before = held

    @property
    def remade_rooms(self) -> str:
        if not self.game.running:
            return ""
        return "every open room" if self.steps.all_rooms else _listed(self.steps.rooms)

    @property
    def advice(self) -> str | None:
        if mismatch := self.game.mismatch:
            return f"{mismatch} {self._restart_advice or ''}".strip()
        if not self.game.has_plugin:
            return None
        if not self.game.running:
            return "The game's plugin is not running. The game gets this when it next starts."
        if restart := " ".join(self.steps.restart):
            return f"The running game takes what it can, and the rest needs a restart. {restart}"
        return "The running game takes this with no restart."

    @property
    def obstacle(self) -> str | None:
        """Nothing here has a copy of such a file, so replacing it could not be rolled back."""
        known = self._assets.get
        foreign = [
            f.path for f in self.steps.files if known(f.path) not in (None, f.before, f.after)
        ]
        if not foreign:
            return None
        return (
            f"The game has another version of {_listed(foreign)} than the workspace has seen. "
            "Pull with a copy of its assets first, or delete the file there and restart the game."
        )

    def enclose(self, cursor: Cursor) -> None:
        if not self.game.has_plugin:
            return
        channel = Channel(GameDatabase(self.environment, cursor))
        clean_up(channel)
        for digest in filter(None, {file.after for file in self.steps.files}):
            channel.send_file(digest)
        for part in _in_parts(self.steps.model_copy(update={"when": self.when})):
            self._command_id = channel.queue(Verb.PUBLISH, part)

    def note_delivered(self) -> None:
        # A silent plugin may have been removed from a game that is running.
        if self._restart_advice and not (self.game.has_plugin and self.game.running):
            RestartNotice.objects.create(
                environment=self.environment, title=self.steps.title, reason=self._restart_advice
            )

    def outcome(self) -> Progress | None:
        return asking.wait_for(self.environment, self._command_id) if self._command_id else None


def _listed(names: Sequence[str]) -> str:
    return Truncator(", ".join(names)).chars(200)
