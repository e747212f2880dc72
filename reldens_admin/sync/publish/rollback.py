"""Taking back the last release that an environment has."""

from dataclasses import dataclass

from reldens_admin.sync import environments, reversals, rows
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.export.records import Recording
from reldens_admin.sync.export.text import one_line
from reldens_admin.sync.merge import merge
from reldens_admin.sync.merge.conflicts import Choices, Conflicts
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.models import Environment, Release, Reversal
from reldens_admin.sync.patches import Patch
from reldens_admin.sync.publish import delivery, pulled
from reldens_admin.sync.publish.database import Unfinished
from reldens_admin.sync.publish.shipment import Shipment, players_of
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.sync.visit import Visit
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.tables import tracked_tables

_NAMED = 5


def _last_reversal(visit: Visit) -> Reversal:
    environment = visit.environment
    if (record := next(reversed(visit.standing.records.values()), None)) is None:
        raise UserError(f"There is nothing to roll back: {environment} has no record of a release.")
    found = Reversal.objects.filter(release__uid=record.uid, digest=record.digest)
    if (reversal := found.select_related("release").first()) is None:
        raise UserError(
            f"The last release of {environment} is “{record.title}”, which another workspace "
            "wrote for it. Only that one can roll it back."
        )
    return reversal


def _undo(patch: Patch, target: Target, title: str) -> list[Change]:
    """Merge a reversal. Any conflict means that the game has built on the release."""
    added = (change.key for change in patch.changes if change.after is None)
    # A reversal's ids are this game's own, so a row that has one is the row that was added.
    standing = target.index.rows(key for key in added if not tracked_tables()[key[0]].matched_by)
    target.has_own_ids = True
    try:
        (changes,) = merge([(title, patch)], target)
        renamed = (key for key in standing if key not in target.ids)
        reasons = [
            f"{target.describe(key[0], standing[key], {})} has a new key." for key in renamed
        ]
    except Conflicts as error:
        changes, reasons = [], [conflict.in_game for conflict in error.conflicts]
    if reasons:
        opening = f"“{title}” cannot be rolled back, because the game has built on it:"
        raise UserError("\n  ".join([opening, *map(one_line, reasons[:_NAMED])]))
    return changes


@dataclass
class Rollback:
    shipment: Shipment
    release: Release
    #: True if the game has had the SQL of an interrupted rollback.
    only_finishes: bool = False

    @classmethod
    def make(cls, environment: Environment) -> "Rollback":
        visit = Visit(environment)
        if (left := visit.interruption) and not left.is_recorded:
            with visit.tables(Choices()):
                shipment = Shipment(visit, [], "", [])
            return cls(shipment, Release.objects.get(uid=left.uid), only_finishes=True)
        reversal = _last_reversal(visit)
        release, patch = reversal.release, Patch.from_json(reversal.stored_patch)
        moves = rows.unpacked(reversal.stored_moves) if environment.is_pulled else []
        players, recording = players_of(moves), Recording([reversals.record(reversal)])
        with visit.tables(Choices()) as target:
            rows.overwrite(players)
            changes = _undo(patch, target, str(release)) + moves
            undone = rows.undone(changes)
            sql = migration(undone, str(release), down=True, since=changes, recording=recording)
            errors = [e for e in ChangeCheck(changes).errors if e.rule not in release.mended]
            shipment = Shipment(visit, changes, sql, errors, title=f"Rollback of {release}")
        return cls(shipment, release)

    def run(self, *, typed: str = "") -> list[str]:
        """Returns notes on what was done. `typed` is what was typed as the environment's name."""
        if obstacle := self.shipment.obstacle:
            raise UserError(f"Nothing was rolled back. {obstacle}")
        with moving_baseline():
            delivery.admit(self.shipment.visit, typed)
            try:
                notes = self._apply()
            except Unfinished as error:
                raise UserError(f"It is unfinished. {error} Roll back again to finish.") from None
            except UserError as error:
                raise type(error)(f"Nothing was rolled back. {error}") from None
        return [f"Rolled back “{self.release}” from {self.shipment.visit.environment}.", *notes]

    def _apply(self) -> list[str]:
        visit, release = self.shipment.visit, self.release
        environment = visit.environment
        delivery.finish_interrupted(visit)
        players = pulled.players_affected(self.shipment.changes) if environment.is_pulled else []
        kept_as = "-".join(filter(None, [release.slug, environment.name, "rollback"]))
        notes, states = (
            ([], [])
            if self.only_finishes
            else delivery.deliver(self.shipment, release.uid, kept_as, players, is_recorded=False)
        )
        left = {uid: record for uid, record in visit.standing.records.items() if uid != release.uid}
        with Workspace.locked() as workspace:
            environments.note_records(environment, left)
            environment.update(unwritten=None)
            if environment.is_pulled:
                pulled.show_states(workspace, states, {})
                if release.state == Release.State.APPLIED:
                    pulled.take_back(workspace, release, self.shipment.changes)
        return notes
