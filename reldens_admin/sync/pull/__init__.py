"""Bringing a game into the workspace."""

from django.utils import timezone

from reldens_admin.engine.plugin import Plugin
from reldens_admin.engine.versions import LATEST, Version
from reldens_admin.panel.wording import counted
from reldens_admin.sync import baseline, environments
from reldens_admin.sync.incoming import Incoming
from reldens_admin.sync.merge.conflicts import Choices
from reldens_admin.sync.models import Environment, ExtraColumns, Release
from reldens_admin.sync.pull import preconditions
from reldens_admin.sync.pull.rebase import rebase
from reldens_admin.sync.releases import rewrite
from reldens_admin.sync.rows import ROOMS
from reldens_admin.sync.sources import GameCopy, Progress, Source, connection
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.workspace import reports, tables
from reldens_admin.workspace.changes import fingerprint
from reldens_admin.workspace.errors import ChangedSince
from reldens_admin.workspace.models import Action, Dismissal, Edit, Workspace
from reldens_admin.workspace.models.workspace import new_stamp
from reldens_admin.workspace.plugin import known_plugin
from reldens_admin.workspace.signals import tables_changed


def work_fingerprint() -> str:
    """Of all that a pull with `discard` can drop."""
    return fingerprint((), Action.last_id(), list(Release.objects.waiting().values_list("pk")))


def pull(
    copy: GameCopy,
    *,
    version: Version | None = None,
    discard: bool = False,
    seen: str | None = None,
    is_demo: bool = False,
    choices: Choices | None = None,
    source: Source | None = None,
    tell: Progress = lambda note: None,
) -> Workspace:
    """Merge the copy into the workspace, or change nothing and raise a UserError.

    `source` is where to pull from next time. `tell` hears what became of local work.
    `seen` is the `work_fingerprint` that somebody agreed to discard.
    """
    with moving_baseline():
        with Workspace.locked() as workspace:
            if seen not in (None, work_fingerprint()):
                raise ChangedSince
            preconditions.refuse_stale(copy)
            same_game = workspace.is_demo == is_demo and preconditions.is_same_game(copy)
            notes = _connect(source) if source or not same_game else []
            # The merge checks local work against the game, so it must know this first.
            former = workspace.plugin if same_game else Plugin.ABSENT
            workspace.plugin_seen = known_plugin(former, copy.plugin)
            if copy.plugin is not None or not same_game:
                workspace.classes = copy.classes
            workspace.save(update_fields=["plugin_seen", "classes_seen"])
            if same_game and not workspace.is_empty:
                notes += _merge(workspace, copy, choices or Choices(), discard=discard)
            else:
                if not discard:
                    preconditions.refuse_another_game(workspace, copy)
                _replace(workspace, copy)
            _describe(workspace, copy, version, is_demo=is_demo, same_game=same_game)
            reports.forget_all()
            # Drift is measured against the baseline.
            Environment.objects.update(compared_at=None, drift=[], drift_count=0)
            notes += [f"The SQL of “{r}” has changed. Download it again." for r in rewrite()]
            tables_changed.send(Workspace, tables=set(tables.all_tables()))
            if source and (environment := environments.pulled()):
                environments.note_read(environment, copy)
                connection.keep(environment, source)
        connection.forget_unused()
    for note in notes:
        tell(note)
    return workspace


def _merge(workspace: Workspace, copy: GameCopy, choices: Choices, *, discard: bool) -> list[str]:
    environment = environments.pulled() or Environment()
    notes, answers = rebase(workspace, copy, choices.after(environment.answers), discard=discard)
    environment.update(answers=answers)
    return notes


def _replace(workspace: Workspace, copy: GameCopy) -> None:
    for model in (Edit, Action, Dismissal, ExtraColumns):
        tables.empty(model)
    workspace.last_ids = {}
    Release.objects.waiting().update(state=Release.State.WITHDRAWN)
    Release.objects.filter(state=Release.State.APPLIED).update(state=Release.State.FORMER)
    Incoming(copy, None).store(workspace, tables.all_tables())
    baseline.reset()


def _describe(
    workspace: Workspace, copy: GameCopy, version: Version | None, *, is_demo: bool, same_game: bool
) -> None:
    if version := version or copy.version:
        workspace.version_name, workspace.version_assumed = version.name, False
    elif not (same_game and workspace.pulled_at):
        workspace.version_name, workspace.version_assumed = LATEST.name, True
    workspace.source, workspace.is_demo = copy.label, is_demo
    waiting = tables.unpulled_tables(workspace) - copy.tables.keys() if same_game else set()
    workspace.pulled_tables = sorted(tables.content_tables().keys() - waiting)
    workspace.pulled_at = timezone.now()
    workspace.epoch, workspace.stamps = new_stamp(), {}
    workspace.save()


def _connect(source: Source | None) -> list[str]:
    last, last_source = environments.pulled(), environments.pulled_source()
    environment = environments.make_pulled(source)
    if last and not last.name and last != environment and last_source and last_source.is_live:
        return [f"{last_source} is no longer connected. To keep several, name them with `connect`."]
    return []


def summary(workspace: Workspace) -> str:
    count = baseline.twins()[ROOMS]._base_manager.count()
    return f"Pulled {counted(count, 'room')} for Reldens {workspace.version_name}."
