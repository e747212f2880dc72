"""Cutting releases from the pending changes, and packing them for download."""

import io
import zipfile
from collections.abc import Mapping, Sequence

from django.db.models import Max
from django.utils import timezone

from reldens_admin.engine.problems import Problem
from reldens_admin.panel.wording import counted
from reldens_admin.sync import pending
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.export.text import one_line
from reldens_admin.sync.models import MAX_NAME, Release
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.workspace.changes import Change, combine, fingerprint
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import ChangedSince, UserError
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.files import blob_path


def _sql(release: Release, field: str, since: Sequence[Change] = ()) -> str:
    return migration(release.changes, str(release), down=field == "down", since=since)


def new_errors() -> list[Problem]:
    """The errors that the game would have with every unpublished change, and has not now."""
    return ChangeCheck(pending.unpublished(), every_room=True).errors


def errors_sentence(errors: Sequence[Problem]) -> str:
    count, first = counted(len(errors), "error"), errors[0]
    return f"It would bring {count} into the game. {first.message} {first.fix}"


def cut_reviewed(name: str, seen: str | None, *, author: object) -> Release:
    """Cut the changes that have this fingerprint, unless they break the game."""
    with Workspace.locked():
        if seen not in (None, fingerprint(pending.changes())):
            raise ChangedSince
        if errors := new_errors():
            raise UserError(f"No release was cut. {errors_sentence(errors)}")
        return cut(name, author=author)


def cut(name: str, *, author: object) -> Release:
    with Workspace.locked():
        changes = pending.changes()
        if not changes:
            raise UserError("There are no pending changes to release.")
        name = (
            one_line(name).strip()[:MAX_NAME] or f"Changes of {timezone.now():%Y-%m-%d, %H:%M} UTC"
        )
        number = (Release.objects.aggregate(last=Max("number"))["last"] or 0) + 1
        release = Release(number=number, name=name, author=str(author))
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
    with moving_baseline(), Workspace.locked():
        release = Release.objects.waiting().last()
        if release is None or release.number != number:
            raise UserError("Only the last release that the game lacks can be withdrawn.")
        release.state = Release.State.WITHDRAWN
        release.save()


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


def as_zip(release: Release) -> bytes:
    return _zipped(_contents(release.up, release.down, release.changes))


def unpublished_zip() -> bytes:
    """All that the game lacks: a folder for each waiting release, and one for the rest."""
    with Workspace.reading():
        waiting = Release.objects.waiting().defer(None)
        folders = {r.slug: _contents(r.up, r.down, r.changes) for r in waiting}
        if changes := pending.changes():
            folders["pending"] = _contents(pending_sql(), pending_sql(down=True), changes)
    if not folders:
        raise UserError("There is nothing to download: the game has every change.")
    return _zipped({f"{name}/{path}": c for name in folders for path, c in folders[name].items()})
