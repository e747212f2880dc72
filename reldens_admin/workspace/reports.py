"""Remembered sizes and problems, for lists and badges.

A write deletes the reports that it may have changed, and a reader makes the missing ones. Both
hold the workspace's lock, so a report that exists is current, in every process. A report may cover
thousands of items, so a write that reaches only a few of them mends it instead.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from reldens_admin.engine.checks import RoomCheck, check_game, check_room
from reldens_admin.engine.problems import Problem
from reldens_admin.workspace import affected, loader, tables
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.models import Report, StoredProblem, Workspace
from reldens_admin.workspace.record_checks import KINDS, Judge, RecordCheck
from reldens_admin.workspace.table_checks import check_table

#: Past this many records, a write leaves their report to the next reader.
_MOST_TO_MEND = 500


def forget_all() -> None:
    with Workspace.locked():
        tables.empty(StoredProblem)
        tables.empty(Report)


def update(changes: Sequence[Change], workspace: Workspace) -> None:
    """Leave no report stale, once these changes are saved."""
    if any(map(affected.reaches_every_room, changes)):
        forget_all()
        return
    scopes = [str(pk) for pk in affected.rooms_touched(changes, loader.load_game())]
    if any(loader.in_outline(c) and not affected.is_other_file(c) for c in changes):
        scopes.append(Report.GAME)
    if known := set(Report.objects.filter(room_id=None).values_list("scope", flat=True)):
        for scope, ids in _reached(changes, workspace):
            if ids is None or len(ids) > _MOST_TO_MEND:
                scopes.append(scope)
            elif ids and scope in known:
                StoredProblem.objects.filter(report=scope, record_id__in=ids).delete()
                _add_problems(scope, _check_scope(scope, workspace, ids))
    Report.objects.filter(scope__in=scopes).delete()


def _reached(
    changes: Sequence[Change], workspace: Workspace
) -> Iterator[tuple[str, set[int] | None]]:
    """The reports of tables and of kinds, each with the records to check again. None is all."""
    for table, rows in affected.tables_touched(changes).items():
        if rows.has_new_targets:
            rows.ids.update(
                StoredProblem.objects.filter(report=table).values_list("row_id", flat=True)
            )
        yield table, None if rows.is_whole else rows.ids
    for reach in RecordCheck(changes, workspace).reaches():
        yield reach.kind.__name__, None if reach.rules else reach.ids


def _add_problems(scope: str, by_record: Mapping[Any, Sequence[Problem]]) -> None:
    rows = [
        StoredProblem.values_of(problem) | {"report_id": scope, "record_id": record_id}
        for record_id, problems in by_record.items()
        for problem in problems
    ]
    if rows:
        tables.insert_many(StoredProblem, list(rows[0]), [list(row.values()) for row in rows])


def _room_report(check: RoomCheck) -> Report:
    room_id = check.scene.room.id
    report = Report(scope=str(room_id), room_id=room_id)
    if payload := check.payload:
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
    for batch in loader.batches(_missing(room_ids)):
        with Workspace.locked():
            for scene in loader.load_scenes(loader.load_game(), _missing(batch)):
                check = check_room(scene, loader.processor())
                report = _room_report(check)
                report.save(force_insert=True)
                _add_problems(report.scope, {None: check.problems})


def _wider_scopes() -> set[str]:
    return {Report.GAME, *tables.content_tables(), *KINDS}


def _check_scope(
    scope: str, workspace: Workspace, ids: Collection[int] | None = None
) -> Mapping[Any, Sequence[Problem]]:
    """By the id of the record, or of the table's row, whose check found them."""
    if scope == Report.GAME:
        return {None: check_game(loader.load_game())}
    if scope in KINDS:
        return Judge(workspace).check(KINDS[scope], ids)
    by_row = defaultdict(list)
    for problem in check_table(scope, workspace, **({} if ids is None else {"pk__in": ids})):
        by_row[problem.row_id].append(problem)
    return by_row


def refresh_game() -> None:
    """Make the reports that are not a room's: the game's, each table's, and each kind's."""
    known = Report.objects.filter(room_id=None).values_list("scope", flat=True)
    if _wider_scopes().difference(known.all()):
        with Workspace.locked() as workspace:
            missing = sorted(_wider_scopes().difference(known.all()))
            Report.objects.bulk_create(Report(scope=scope) for scope in missing)
            for scope in missing:
                _add_problems(scope, _check_scope(scope, workspace))


def refresh_all() -> None:
    refresh_rooms([room.id for room in loader.load_game().rooms.values()])
    refresh_game()


@contextmanager
def complete() -> Iterator[None]:
    """A transaction in which no report is missing."""
    refresh_all()
    with Workspace.reading():
        if Report.objects.count() == len(loader.load_game().rooms) + len(_wider_scopes()):
            yield
            return
    # A write has dropped some again. Under the lock none can.
    with Workspace.locked():
        refresh_all()
        yield
