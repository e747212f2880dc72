"""Cutting releases from the pending changes, and packing them for download."""

import io
import zipfile
from collections.abc import Sequence

from django.db.models import Max

from reldens_admin.sync import pending
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.export.text import one_line
from reldens_admin.sync.models import MAX_NAME, Release
from reldens_admin.workspace.changes import Change, combine
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.files import blob_path
from reldens_admin.workspace.snapshot import FILES


def _sql(release: Release, field: str, since: Sequence[Change] = ()) -> str:
    return migration(release.changes, str(release), down=field == "down", since=since)


def cut(name: str, *, author: object) -> Release:
    with Workspace.locked():
        changes = pending.changes()
        if not changes:
            raise UserError("There are no pending changes to release.")
        number = (Release.objects.aggregate(last=Max("number"))["last"] or 0) + 1
        release = Release(number=number, name=one_line(name).strip()[:MAX_NAME], author=str(author))
        release.changes = changes
        release.up, release.down = _sql(release, "up"), _sql(release, "down")
        release.save()
    return release


def _refresh(release: Release, field: str, since: Sequence[Change]) -> bool:
    """The database compares the texts, since a large release's run to many megabytes."""
    sql = {field: _sql(release, field, since)}
    return bool(Release.objects.filter(pk=release.pk).exclude(**sql).update(**sql))


def rewrite() -> list[str]:
    """Write the waiting releases' SQL afresh, after a pull. Names those whose SQL differs."""
    since = pending.changes() if Release.objects.waiting().exists() else []
    rewritten: list[str] = []
    for release in Release.objects.waiting().reverse():
        if _refresh(release, "up", since) | _refresh(release, "down", since):
            rewritten.insert(0, str(release))
        since = combine([*release.changes, *since])
    return rewritten


def withdraw(number: int) -> None:
    """Make a release's changes pending again. Later ones build on it, so it must be the last."""
    with Workspace.locked():
        release = Release.objects.waiting().last()
        if release is None or release.number != number:
            raise UserError("Only the last release that the game lacks can be withdrawn.")
        release.state = Release.State.WITHDRAWN
        release.save()


def as_zip(release: Release) -> bytes:
    """up.sql with the files to copy, and down.sql with the files that those replace."""
    contents = {"up.sql": release.up.encode(), "down.sql": release.down.encode()}
    for change in release.changes:
        for folder, row in (("assets", change.after), ("assets-before", change.before)):
            if row and change.table == FILES:
                contents[f"{folder}/{row['path']}"] = blob_path(row["digest"]).read_bytes()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return packed.getvalue()
