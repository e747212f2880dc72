"""Bringing a game into the workspace."""

from django.db import DataError, IntegrityError
from django.utils import timezone

from reldens_admin.engine.versions import LATEST, Version
from reldens_admin.panel.wording import counted
from reldens_admin.sync import baseline, extras, rows
from reldens_admin.sync.models import ExtraColumns, Release
from reldens_admin.sync.pull import preconditions
from reldens_admin.sync.pull.conflicts import Choices
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.pull.local_state import State
from reldens_admin.sync.pull.merge import Repull
from reldens_admin.sync.releases import rewrite
from reldens_admin.sync.rows import ROOMS
from reldens_admin.sync.sources import GameCopy, Progress, Source, connection
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.workspace import reports, tables
from reldens_admin.workspace.changes import fingerprint
from reldens_admin.workspace.errors import ChangedSince, UserError
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.models import Action, Dismissal, Edit, Workspace
from reldens_admin.workspace.models.workspace import new_stamp
from reldens_admin.workspace.signals import tables_changed


def _store(incoming: Incoming, local: State) -> None:
    for table, model in tables.all_tables().items():
        tables.empty(model)
        try:
            tables.insert_many(model, rows.columns_of(table), incoming.table(table))
        except (DataError, IntegrityError) as error:
            reason = str(error).partition("\n")[0]
            raise UserError(f"The workspace cannot hold a row of {table}: {reason}.") from None
    baseline.reset()
    rows.overwrite(local)
    pulled = {table: ids for table, ids in incoming.values.items() if table in incoming.copy.tables}
    extras.store(incoming.copy.extras, pulled)


def _kept_notes(incoming: Incoming) -> list[str]:
    copy = incoming.copy
    paths = [row["path"] for row in incoming.rows(FILES)] if copy.files is not None else []
    folders = [f"assets/{f}" for f in copy.omitted_folders if any(p.startswith(f) for p in paths)]
    if kept := ", ".join([*incoming.kept_tables, *folders]):
        return [f"The source leaves these out, so they stay as they were: {kept}."]
    return []


def work_fingerprint() -> str:
    """Of all that a pull with `discard` can drop."""
    return fingerprint((), Action.last_id(), list(Release.objects.waiting().values_list("pk")))


def _take_in(
    workspace: Workspace, copy: GameCopy, choices: Choices, *, discard: bool, is_demo: bool
) -> tuple[bool, list[str]]:
    """Store the rows. Returns whether it is the same game, and what became of local work."""
    edits, is_first = baseline.changes(), workspace.is_empty
    same_game = workspace.is_demo == is_demo and preconditions.is_same_game(copy, edits)
    if not same_game:
        if not discard:
            preconditions.refuse_another_game(workspace, copy, edits)
        for model in (Edit, Action, Dismissal, ExtraColumns):
            tables.empty(model)
        workspace.last_ids = {}
        Release.objects.filter(state=Release.State.APPLIED).update(state=Release.State.FORMER)
    incoming = Incoming(copy, workspace.last_ids, same_game=same_game)
    for table, found in incoming.values.items():
        workspace.reserve_id(table, max(found, default=0))

    local: State = {}
    notes: list[str] = []
    if same_game and not is_first:
        if not discard:
            preconditions.refuse_large_removals(incoming, edits)
        repull = Repull(workspace, incoming, edits)
        local = repull.discard() if discard else repull.merge(choices)
        notes = [*repull.notes, *_kept_notes(incoming)]
    if discard or not same_game:
        Release.objects.waiting().update(state=Release.State.WITHDRAWN)
    _store(incoming, local)
    return same_game, notes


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
            notes = _pull(workspace, copy, version, discard, is_demo, choices or Choices(), source)
        connection.settle(workspace)
    for note in notes:
        tell(note)
    return workspace


def _pull(
    workspace: Workspace,
    copy: GameCopy,
    version: Version | None,
    discard: bool,
    is_demo: bool,
    choices: Choices,
    source: Source | None,
) -> list[str]:
    preconditions.refuse_stale(copy)
    connection.finish_interrupted(workspace)
    same_game, notes = _take_in(workspace, copy, choices, discard=discard, is_demo=is_demo)
    last_source = connection.remembered(workspace)
    source = source or (last_source if same_game else None)
    if last_source and last_source.is_live and not (source and source.is_live):
        notes.append(f"{last_source} is no longer connected. Pull from it again to publish.")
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
    reports.forget_all()
    notes += [f"The SQL of “{r}” has changed. Download it again." for r in rewrite()]
    tables_changed.send(Workspace, tables=set(tables.all_tables()))
    if source:
        connection.prepare(source, workspace, same_game=same_game)
    return notes


def summary(workspace: Workspace) -> str:
    count = baseline.twins()[ROOMS]._base_manager.count()
    return f"Pulled {counted(count, 'room')} for Reldens {workspace.version_name}."
