"""Bringing a game into the workspace."""

from django.db.models import Max
from django.utils import timezone

from reldens_admin.engine.versions import LATEST, Version
from reldens_admin.sync import baseline
from reldens_admin.sync.sources import GameCopy
from reldens_admin.workspace import reports, tables
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.models.workspace import new_stamp


def _replace_rows(copy: GameCopy) -> None:
    for name, model in {**tables.content_tables(), **tables.mirror_tables()}.items():
        tables.empty(model)
        tables.insert_many(model, list(model.columns()), copy.tables.get(name, []))


def _replace_files(copy: GameCopy) -> None:
    tables.empty(GameFile)
    columns = list(GameFile.columns())
    rows = ({"id": pk} | row for pk, row in enumerate(copy.files or [], start=1))
    tables.insert_many(GameFile, columns, ([row[column] for column in columns] for row in rows))


def pull(
    copy: GameCopy, *, version: Version | None = None, discard: bool = False, is_demo: bool = False
) -> Workspace:
    with Workspace.locked() as workspace:
        if not discard and (edits := baseline.changes()):
            raise UserError(
                f"The workspace has {len(edits)} changes that this pull would discard. "
                "Export them first, or pull with --discard."
            )
        _replace_rows(copy)
        if copy.files is not None or workspace.is_demo:
            _replace_files(copy)
        baseline.reset()
        reports.forget_all()
        for name, model in tables.tracked_tables().items():
            workspace.reserve_id(name, model._base_manager.aggregate(pk=Max("pk"))["pk"] or 0)
        workspace.version_name = (version or copy.version or LATEST).name
        workspace.version_assumed = not (version or copy.version)
        workspace.source, workspace.is_demo = copy.label, is_demo
        workspace.pulled_at = timezone.now()
        workspace.epoch, workspace.stamps = new_stamp(), {}
        workspace.save()
    return workspace
