"""Remembered sizes and problems, for lists and badges.

A write deletes the reports that it may have changed, and a reader makes the missing ones. Both
hold the workspace's lock, so a report that exists is current, in every process.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from reldens_admin.engine.inspection import Inspection, inspect_game, inspect_links, inspect_room
from reldens_admin.engine.problems import Problem
from reldens_admin.workspace import impact, snapshot, tables
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.links import broken_links
from reldens_admin.workspace.models import Finding, Report, Workspace


def forget_all() -> None:
    with Workspace.locked():
        tables.empty(Finding)
        tables.empty(Report)


def _can_break_links(change: Change) -> bool:
    model = tables.all_tables()[change.table]
    return len(change.rows) == 1 or any(
        field.column in change.columns for field in tables.references(model)
    )


def forget(changes: Sequence[Change]) -> None:
    if any(map(impact.reaches_every_room, changes)):
        forget_all()
        return
    scopes = [str(pk) for pk in impact.rooms_touched(changes, snapshot.load_game())]
    if any(map(snapshot.in_outline, changes)):
        scopes.append(Report.GAME)
    if any(map(_can_break_links, changes)):
        scopes.append(Report.LINKS)
    Report.objects.filter(scope__in=scopes).delete()


def _store(report: Report, problems: Sequence[Problem]) -> None:
    report.save(force_insert=True)
    rows = [Finding.values_of(problem) | {"report_id": report.scope} for problem in problems]
    if rows:
        tables.insert_many(Finding, list(rows[0]), [list(row.values()) for row in rows])


def _room_report(inspection: Inspection) -> Report:
    room_id = inspection.scene.room.id
    report = Report(scope=str(room_id), room_id=room_id)
    if payload := inspection.payload:
        report.bytes = payload.bytes
        report.send_all_bytes = payload.send_all_bytes
        report.state_bytes = payload.state_bytes()
        report.exact = not payload.approximations
    return report


def _missing(room_ids: Collection[int]) -> set[int]:
    known = Report.objects.filter(room_id__in=room_ids).values_list("room_id", flat=True)
    return set(room_ids).difference(known)


def refresh_rooms(room_ids: Collection[int]) -> None:
    # A batch at a time, so that writers get their turn.
    for batch in snapshot.batches(_missing(room_ids)):
        with Workspace.locked():
            for scene in snapshot.load_scenes(snapshot.load_game(), _missing(batch)):
                inspection = inspect_room(scene, snapshot.processor())
                _store(_room_report(inspection), inspection.problems)


def refresh_game() -> None:
    """The problems that belong to no one room's report."""
    finders = {
        Report.GAME: lambda: inspect_game(snapshot.load_game()),
        Report.LINKS: lambda: inspect_links(broken_links(), Workspace.load().version),
    }
    known = Report.objects.filter(scope__in=finders).values_list("scope", flat=True)
    if len(known.all()) < len(finders):
        with Workspace.locked():
            for scope in finders.keys() - set(known.all()):
                _store(Report(scope=scope), finders[scope]())


def refresh_all() -> None:
    refresh_rooms([room.id for room in snapshot.load_game().rooms.values()])
    refresh_game()


@contextmanager
def complete() -> Iterator[None]:
    """A transaction in which no report is missing."""
    refresh_all()
    with Workspace.reading():
        if Report.objects.count() == len(snapshot.load_game().rooms) + len(Report.WIDER_SCOPES):
            yield
            return
    # A write has dropped some again. Under the lock none can.
    with Workspace.locked():
        refresh_all()
        yield
