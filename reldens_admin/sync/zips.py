"""Packing SQL with its files, for applying by hand."""

import io
import zipfile
from collections.abc import Mapping, Sequence

from reldens_admin.sync import pending, releases
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.models import Release
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.files import blob_path


def _contents(up: str, down: str, changes: Sequence[Change]) -> dict[str, bytes]:
    """up.sql with the files to copy, and down.sql with the files that those replace."""
    contents = {"up.sql": up.encode(), "down.sql": down.encode()}
    for change in changes:
        for folder, row in (("assets", change.after), ("assets-before", change.before)):
            if row and change.table == FILES:
                contents[f"{folder}/{row['path']}"] = blob_path(row["digest"]).read_bytes()
    return contents


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return packed.getvalue()


def as_zip(up: str, down: str, changes: Sequence[Change]) -> bytes:
    return _zipped(_contents(up, down, changes))


def unpublished_zip() -> bytes:
    """All that the game lacks: a folder for each waiting release, and one for the rest."""
    releases.adopt_old()
    with Workspace.reading():
        waiting = Release.objects.waiting().defer(None)
        folders = {r.slug: _contents(r.up, r.down, r.changes) for r in waiting}
        if changes := pending.changes():
            folders["pending"] = _contents(pending_sql(), pending_sql(down=True), changes)
    if not folders:
        raise UserError("There is nothing to download: the game has every change.")
    return _zipped({f"{name}/{path}": c for name in folders for path, c in folders[name].items()})
