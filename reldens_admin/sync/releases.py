"""Cutting releases from the pending changes, and writing their SQL for the pulled game."""

from collections.abc import Callable, Iterator, Sequence

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from reldens_admin.engine.problems import Problem
from reldens_admin.panel.wording import counted
from reldens_admin.sync import pending, reversals, rows
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.export.records import Recording
from reldens_admin.sync.export.text import one_line
from reldens_admin.sync.models import MAX_NAME, Environment, Release
from reldens_admin.sync.patches import Patch
from reldens_admin.sync.records import Record
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.workspace.changes import Change, combine, fingerprint
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import ChangedSince, UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.workspace import new_stamp

#: Picks the changes that ship from all the pending ones.
Choose = Callable[[list[Change]], list[Change]]


def everything(changes: list[Change]) -> list[Change]:
    return changes


def nothing(changes: list[Change]) -> list[Change]:
    return []


def patch_of(release: Release) -> Patch:
    return Patch.from_json(release.stored_patch) if release.stored_patch else Patch(release.changes)


def errors_sentence(errors: Sequence[Problem]) -> str:
    count, first = counted(len(errors), "error"), errors[0]
    return f"It would bring {count} into the game. {first.message} {first.fix}"


def mended_rules(check: ChangeCheck) -> list[str]:
    return sorted({problem.rule for problem in check.resolved if problem.is_error})


def _check_without(rest: Sequence[Change]) -> ChangeCheck:
    """The check of every unpublished change but these. Call it while the workspace is locked."""
    with transaction.atomic():
        rows.overwrite({change.key: change.before for change in rest})
        if rest:
            Workspace.objects.update(epoch=new_stamp(), stamps={})
        check = ChangeCheck(pending.unpublished(), every_room=True)
        transaction.set_rollback(True)
    return check


def draft(name: str, choose: Choose = everything, *, author: object) -> Release | None:
    """The release that these pending changes would be, unsaved. None if there are none."""
    changes = pending.changes()
    if not (chosen := choose(changes)):
        return None
    name = one_line(name).strip()[:MAX_NAME] or f"Changes of {timezone.now():%Y-%m-%d, %H:%M} UTC"
    number = (Release.objects.aggregate(last=Max("number"))["last"] or 0) + 1
    release = Release(number=number, uid=new_stamp(), name=name, author=str(author))
    release.changes = chosen
    release.stored_patch = Patch.of(chosen, combine([*rows.undone(chosen), *changes])).to_json()
    return release


def save(release: Release) -> None:
    """Call it while the workspace is locked."""
    release.save()
    _write_sql(release, pending.changes())


def cut(name: str, choose: Choose = everything, *, author: object) -> Release:
    adopt_old()
    with Workspace.locked():
        if (release := draft(name, choose, author=author)) is None:
            raise UserError("There are no pending changes to release.")
        save(release)
    return release


def cut_reviewed(name: str, seen: str | None, choose: Choose, *, author: object) -> Release:
    """Cut from the changes that have this fingerprint, unless the release breaks the game."""
    with Workspace.locked():
        if seen not in (None, fingerprint(pending.changes())):
            raise ChangedSince
        release = cut(name, choose, author=author)
        check = _check_without(pending.changes())
        if check.errors:
            raise UserError(f"No release was cut. {errors_sentence(check.errors)}")
        release.mended = mended_rules(check)
        release.save(update_fields=["mended"])
        return release


def record_before(release: Release) -> Record | None:
    previous = (
        Release.objects.recorded()
        .filter(number__lt=release.number)
        .only("uid", "number", "name")
        .last()
    )
    return Record(previous.uid, str(previous)) if previous else None


def _write_sql(release: Release, since: Sequence[Change]) -> bool:
    """Returns whether it differs. The database compares, as a large release's runs to megabytes."""
    changes, title = release.changes, str(release)
    reversal = reversals.of(release, changes, since)
    reversals.keep(reversal)
    recording = Recording([reversals.record(reversal)], record_before(release))
    release.up = migration(changes, title, since=since, recording=recording)
    release.down = migration(changes, title, since=since, recording=recording, down=True)
    sql = {"up": release.up, "down": release.down}
    return bool(Release.objects.filter(pk=release.pk).exclude(**sql).update(**sql))


def _waiting_with_since() -> Iterator[tuple[Release, list[Change]]]:
    """Newest first, each with the changes from it to the workspace as it is."""
    since = pending.changes() if Release.objects.waiting().exists() else []
    for release in Release.objects.waiting().reverse():
        yield release, since
        since = combine([*release.changes, *since])


def rewrite() -> list[str]:
    """Write the waiting releases' SQL afresh. Names those whose SQL differs."""
    return [str(r) for r, since in _waiting_with_since() if _write_sql(r, since)][::-1]


def adopt_old() -> None:
    """Give a record to each release that 0.1.0 cut, and that is still to be published."""
    if Release.objects.waiting().filter(uid="").exists():
        with Workspace.locked():
            for release, since in _waiting_with_since():
                patch = Patch.of(release.changes, since).to_json()
                Release.objects.filter(pk=release.pk, uid="").update(
                    uid=new_stamp(), stored_patch=patch
                )
            rewrite()


def withdraw(number: int) -> None:
    """Make a release's changes pending again. Later ones build on it, so it must be the last."""
    with moving_baseline(), Workspace.locked():
        release = Release.objects.waiting().last()
        later = Release.objects.recorded().filter(number__gt=number)
        if release is None or release.number != number or later.exists():
            raise UserError("Only the last release can be withdrawn, while the game lacks it.")
        if holders := [str(each) for each in Environment.objects.all() if each.has(release)]:
            raise UserError(f"“{release}” is in {', '.join(holders)}. Roll it back there first.")
        release.state = Release.State.WITHDRAWN
        release.save(update_fields=["state"])
