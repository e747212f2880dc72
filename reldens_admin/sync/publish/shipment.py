"""What a publish or a rollback would do to one environment, for a person to agree to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from django.template.defaultfilters import pluralize
from django.utils.text import Truncator, get_text_list

from players.models import PlayerState
from reldens_admin.engine import js
from reldens_admin.engine.config import DISPOSE_TIMEOUT
from reldens_admin.engine.files import MAPS
from reldens_admin.engine.problems import Problem
from reldens_admin.panel.wording import counted
from reldens_admin.sync import rows, summary
from reldens_admin.sync.publish import files
from reldens_admin.sync.releases import errors_sentence
from reldens_admin.sync.visit import Visit
from reldens_admin.workspace import loader
from reldens_admin.workspace.changes import Change, Key, Row, fingerprint
from reldens_admin.workspace.declarations import ReadAt
from reldens_admin.workspace.tables import ids_by_table, tracked_tables

#: How long the engine keeps an empty room open, unless the config says.
_DISPOSE_MS = 300_000
_NO_RESTART = "The game needs no restart. Players see the changes when they next log in."


def players_of(moves: Sequence[Change]) -> dict[Key, Row]:
    """The mirrors' rows that the SQL of these moves needs, to store in a scratch workspace."""
    keys = [(rows.PLAYERS, move.rows[0]["player_id"]) for move in moves]
    states = (PlayerState.rows(player_id__in=ids) for _, ids in ids_by_table(keys))
    return rows.fetch(keys) | {(rows.STATES, pk): row for s in states for pk, row in s.items()}


def _restart_advice(changes: Sequence[Change]) -> str | None:
    models = {tracked_tables()[change.table] for change in changes}
    read_once = [str(m._meta.verbose_name_plural) for m in models if m.read_at is ReadAt.STARTUP]
    if any(f.path.startswith(MAPS) and f.path.endswith(".json") for f in files.by_path(changes)):
        read_once.append("maps")
    if read_once:
        names = get_text_list([*sorted(read_once)], "and")
        return f"The game needs a restart: it reads {names} only at startup."
    if all(model.read_at is ReadAt.LOGIN for model in models):
        return None
    wait = loader.load_game().config.get(DISPOSE_TIMEOUT)
    minutes = (wait if js.is_number(wait) else _DISPOSE_MS) / 60_000
    return (
        "A room that is open keeps its old objects until it has been empty for "
        f"{minutes:g} minute{pluralize(minutes)}. Restart the game to show the changes at once."
    )


@dataclass
class Shipment:
    """Make it inside `Visit.tables`, once the changes are in them."""

    visit: Visit
    #: In the game's ids.
    changes: list[Change]
    sql: str
    errors: list[Problem]
    #: The conflicts that were answered on the way, each with its answer.
    decisions: list[str] = field(default_factory=list)
    title: str = ""

    def __post_init__(self) -> None:
        self.sentences = summary.sentences(self.changes)
        self.courier, without_plugin = self.visit.courier, _restart_advice(self.changes)
        self.courier.prepare(self.title, self.changes, without_plugin)
        self.restart_advice = self.courier.advice or without_plugin or _NO_RESTART
        self.sends_all = loader.load_game().sends_all
        self.folders: dict[str, Path] = files.folders(self.visit.source)

    @property
    def warning(self) -> str | None:
        if self.sends_all:
            return "sendAll is on, so every room will send its players unfiltered scene data."
        return None

    @cached_property
    def files(self) -> list[files.FileChange]:
        return files.by_path(self.changes)

    @property
    def file_summary(self) -> str:
        every = files.by_path([*self.visit.unwritten, *self.changes])
        deleted = [file.path for file in every if file.after is None]
        parts = [f"writes {counted(n, 'file')}"] if (n := len(every) - len(deleted)) else []
        if deleted:
            names = Truncator(", ".join(deleted)).chars(200)
            parts.append(f"deletes {counted(len(deleted), 'file')} ({names})")
        return " and ".join(parts)

    @property
    def fingerprint(self) -> str:
        visit = self.visit
        context = visit.source, self.folders, visit.basis, list(visit.standing.records)
        return fingerprint(self.changes, *map(str, context))

    @property
    def obstacle(self) -> str | None:
        """Why the panel cannot apply it. The SQL can be applied by hand unless it has errors."""
        if self.errors:
            return errors_sentence(self.errors)
        if not self.visit.source.is_live:
            return (
                "No game is connected there, only SQL files. Export the SQL and apply it yourself."
            )
        if self.files and not (self.folders or self.courier.carries_files):
            return (
                "Maps or images have changed, and the game's assets folder is not known. Name it "
                "with --assets, use the project folder, install the plugin, or apply the zip "
                "yourself."
            )
        return self.courier.obstacle
