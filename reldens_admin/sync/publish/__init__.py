"""Applying releases to an environment. It never alters the workspace's own rows."""

from collections.abc import Sequence

from django.db import OperationalError

from reldens_admin.sync import environments, releases, reversals
from reldens_admin.sync.models import Release
from reldens_admin.sync.publish import delivery, pulled
from reldens_admin.sync.publish.database import Unfinished
from reldens_admin.sync.publish.plan import Plan
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace


def publish(plan: Plan, *, author: object, typed: str = "") -> list[str]:
    """Apply the plan's releases as one transaction. Returns notes on what was done.

    `typed` is what the person typed as the environment's name.
    """
    if obstacle := plan.obstacle:
        raise UserError(f"Nothing was published. {obstacle}")
    with moving_baseline():
        with Workspace.locked():
            delivery.admit(plan.shipment.visit, typed)
            if plan.draft:
                releases.save(plan.draft)
            plan.remember()
        try:
            notes = _apply(plan, str(author))
        except Unfinished as error:
            raise UserError(f"It is unfinished. {error} Publish again to finish.") from None
        except UserError as error:
            _make_pending_again(plan.draft)
            raise type(error)(f"Nothing was published. {error}") from None
    return [*(f"Published “{release}” to {plan.environment}." for release in plan.releases), *notes]


def _apply(plan: Plan, author: str) -> list[str]:
    environment, shipment = plan.environment, plan.shipment
    delivery.finish_interrupted(shipment.visit)
    notes: list[str] = []
    states: list[Row] = []
    if last := next(reversed(plan.releases or plan.caught_up), None):
        own = [change for release in plan.releases for change in release.changes]
        players = pulled.players_affected(own) if environment.is_pulled else []
        kept_as = "-".join(filter(None, [last.slug, environment.name]))
        notes, states = delivery.deliver(shipment, last.uid, kept_as, players, is_recorded=True)
    try:
        _note_published(plan, author, states)
    except OperationalError:
        raise Unfinished("The game has it, but the workspace could not record that.") from None
    return notes


def _note_published(plan: Plan, author: str, states: Sequence[Row]) -> None:
    visit = plan.shipment.visit
    records = visit.standing.records | {r.uid: r for r in map(reversals.record, plan.reversals)}
    with Workspace.locked() as workspace:
        environments.note_records(visit.environment, records)
        visit.environment.update(unwritten=None)
        if visit.environment.is_pulled:
            for release in Release.objects.waiting():
                if release.uid not in records:
                    break
                by = author if release in plan.releases else ""
                pulled.advance(release, str(visit.source.address), by)
            pulled.show_states(workspace, states, plan.ids)


def _make_pending_again(draft: Release | None) -> None:
    """The game has certainly not got the release that this publish cut."""
    with Workspace.locked():
        if draft and draft == Release.objects.only("pk").last():
            draft.delete()
