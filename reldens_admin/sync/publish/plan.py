"""What a publish would do, for a person to agree to."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.template.defaultfilters import pluralize
from django.utils.text import Truncator, get_text_list

from reldens_admin.engine import js
from reldens_admin.engine.config import DISPOSE_TIMEOUT
from reldens_admin.engine.files import MAPS
from reldens_admin.engine.problems import Problem
from reldens_admin.panel.wording import counted
from reldens_admin.sync import pending
from reldens_admin.sync.models import Release
from reldens_admin.sync.publish import files
from reldens_admin.sync.releases import errors_sentence, new_errors
from reldens_admin.sync.sources import connection
from reldens_admin.sync.sources.database import Address
from reldens_admin.workspace import loader
from reldens_admin.workspace.changes import Change, fingerprint
from reldens_admin.workspace.declarations import ReadAt
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.tables import tracked_tables

#: How long the engine keeps an empty room open, unless the config says.
_DISPOSE_MS = 300_000


class NotConnected(UserError):
    pass


@dataclass
class Plan:
    address: Address
    folders: dict[str, Path]
    releases: list[Release]
    pending: list[Change]

    @classmethod
    def make(cls) -> "Plan":
        source = connection.remembered(Workspace.load())
        if source is None or not source.is_live:
            raise NotConnected(
                "No game is connected. Pull from a mysql:// URL or a project folder, "
                "or export the SQL and apply it yourself."
            )
        return cls(
            source.address,
            files.folders(source),
            list(Release.objects.waiting()),
            pending.changes(),
        )

    @cached_property
    def changes(self) -> list[Change]:
        return [*(change for release in self.releases for change in release.changes), *self.pending]

    @cached_property
    def files(self) -> list[files.FileChange]:
        return files.by_path(self.changes)

    @property
    def file_summary(self) -> str:
        deleted = [file.path for file in self.files if file.after is None]
        parts = [f"writes {counted(n, 'file')}"] if (n := len(self.files) - len(deleted)) else []
        if deleted:
            names = Truncator(", ".join(deleted)).chars(200)
            parts.append(f"deletes {counted(len(deleted), 'file')} ({names})")
        return " and ".join(parts)

    @cached_property
    def errors(self) -> list[Problem]:
        return new_errors()

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.changes, self.address, self.folders)

    @property
    def is_empty(self) -> bool:
        return not (self.releases or self.pending)

    @property
    def obstacle(self) -> str | None:
        if self.is_empty:
            return "There is nothing to publish: the game has every change."
        if self.files and not self.folders:
            return (
                "Maps or images have changed, and the game's assets folder is not known. Pull with "
                "--assets or from the project folder, or cut a release and apply its zip yourself."
            )
        return errors_sentence(self.errors) if self.errors else None

    @property
    def warning(self) -> str | None:
        if loader.load_game().sends_all:
            return "sendAll is on, so every room will send its players unfiltered scene data."
        return None

    @property
    def restart_advice(self) -> str:
        models = {tracked_tables()[change.table] for change in self.changes}
        read_once = [
            str(m._meta.verbose_name_plural) for m in models if m.read_at is ReadAt.STARTUP
        ]
        if any(file.path.startswith(MAPS) and file.path.endswith(".json") for file in self.files):
            read_once.append("maps")
        if read_once:
            names = get_text_list([*sorted(read_once)], "and")
            return f"The game needs a restart: it reads {names} only at startup."
        if all(model.read_at is ReadAt.LOGIN for model in models):
            return "The game needs no restart. Players see the changes when they next log in."
        wait = loader.load_game().config.get(DISPOSE_TIMEOUT)
        minutes = (wait if js.is_number(wait) else _DISPOSE_MS) / 60_000
        return (
            "A room that is open keeps its old objects until it has been empty for "
            f"{minutes:g} minute{pluralize(minutes)}. Restart the game to show the changes at once."
        )
