"""Getting a shipment into its game.

The game's database, its files and the workspace cannot commit together. So the SQL records itself
in the game, and the files are noted beforehand: after any failure, a retry finishes the job.
"""

from collections.abc import Sequence
from pathlib import Path

from reldens_admin.sync.interruptions import Interruption
from reldens_admin.sync.models import Environment
from reldens_admin.sync.publish import database, files
from reldens_admin.sync.publish.database import Unfinished
from reldens_admin.sync.publish.shipment import Shipment
from reldens_admin.sync.visit import Visit, basis
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import ChangedSince, UserError
from reldens_admin.workspace.loader import FILES


def admit(visit: Visit, typed: str) -> None:
    """Raise unless the visit still holds, and a protected environment's name has been typed."""
    environment = Environment.objects.filter(pk=visit.environment.pk).first()
    if environment is None or visit.basis != basis():
        raise ChangedSince
    twins = Environment.objects.filter(is_protected=True, identity=visit.identity)
    if not environment.name and (twin := twins.first()):
        raise UserError(f"Nothing was done: that is the protected {twin}. Choose it by that name.")
    if environment.is_protected and typed.strip() != environment.name:
        raise UserError(f"Nothing was done: {environment} is protected. Type its name to confirm.")


def _check(changes: Sequence[Change], folders: dict[str, Path]) -> None:
    try:
        files.check(files.by_path(changes), folders)
    except OSError as error:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from None


def _write(changes: Sequence[Change], visit: Visit, keep_in: Path) -> None:
    try:
        files.write(files.by_path(changes), files.folders(visit.source), keep_in)
    except OSError as error:
        raise Unfinished(f"Cannot write {error.filename}: {error.strerror}.") from None


def finish_interrupted(visit: Visit) -> None:
    if visit.interruption:
        _check(visit.unwritten, files.folders(visit.source))
        _write(visit.unwritten, visit, files.backups(visit.interruption.kept_as))


def deliver(
    shipment: Shipment, uid: str, kept_as: str, player_ids: Sequence[int], *, is_recorded: bool
) -> tuple[list[str], list[Row]]:
    """The SQL adds the record of this uid, or removes it. Returns notes, and these players' states.

    Raises Unfinished if the game may have a part of it, and another UserError if it has none.
    """
    visit, keep_in = shipment.visit, files.backups(kept_as)
    _check(shipment.changes, shipment.folders)
    changed_files = [change for change in shipment.changes if change.table == FILES]
    Interruption(uid, is_recorded, kept_as, changed_files).note(visit.environment)
    try:
        notes, states = database.run(
            visit.source.address, shipment.sql, player_ids, visit.courier.enclose
        )
    except Unfinished:
        raise
    except UserError:
        visit.environment.update(unwritten=None)
        raise
    visit.courier.note_delivered()
    _write(shipment.changes, visit, keep_in)
    if keep_in.exists():
        notes.append(f"The files that it replaced are kept in {keep_in}.")
    return notes, states
