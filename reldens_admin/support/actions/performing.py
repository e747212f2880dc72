"""Showing what an action will do, and doing it."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict, dataclass

import pymysql
from django.db import OperationalError, transaction

from reldens_admin.panel.wording import listed
from reldens_admin.support.actions import accounts, presence
from reldens_admin.support.actions.kind import Kind, Plan
from reldens_admin.support.actions.rows import GameRows, RowChange, write
from reldens_admin.support.models import PlayerAction, Subject
from reldens_admin.support.reading.people import Person
from reldens_admin.sync.sources.database import reason
from reldens_admin.workspace.errors import ChangedSince, UserError


@dataclass(frozen=True)
class Consent:
    #: The summary of the plan that the person saw.
    seen: str
    reason: str
    says_offline: bool = False
    typed_name: str = ""


def make_plan(kind: Kind, *, locks: bool = False) -> Plan:
    case, rows = kind.case, GameRows(kind.case.database, locks)
    if why := kind.hindrance(case):
        raise UserError(why)
    plan = kind.plan(rows)
    for change in plan.changes:
        accounts.guard(case, rows, change)
    return plan


def at_risk(kind: Kind) -> list[Person]:
    """The players whose rows the game may be about to overwrite."""
    if kind.case.plugin.is_running or not kind.needs_logout:
        return []
    return presence.seeming_online(kind.case.database, kind.case.people)


def needs_name(kind: Kind) -> bool:
    return kind.case.database.environment.is_protected and kind.is_sweeping


def _admit(kind: Kind, consent: Consent) -> Plan:
    environment = kind.case.database.environment
    plan = make_plan(kind, locks=True)
    if plan.summary.split() != consent.seen.split():  # A form does not keep line ends.
        raise ChangedSince
    if needs_name(kind) and consent.typed_name != environment.name:
        raise UserError(f"Nothing was done: {environment} is protected. Type its name to confirm.")
    if not consent.says_offline and (people := at_risk(kind)):
        raise UserError(
            f"Nothing was done: {listed(map(str, people))} may be online, "
            "and the game would then overwrite it."
        )
    return plan


def _record(kind: Kind, plan: Plan, changes: list[RowChange], consent: Consent) -> PlayerAction:
    case, by_player = kind.case, defaultdict(list)
    for change in changes:
        by_player[change.player_id].append(asdict(change))
    is_blind = kind.needs_logout and not case.plugin.is_running
    logins = presence.last_logins(case.database, case.people) if is_blind else {}
    with transaction.atomic():
        action = PlayerAction.objects.create(
            environment=case.database.environment,
            environment_name=str(case.database.environment),
            author=str(case.author),
            summary=plan.summary,
            reason=consent.reason,
            undoes=kind.undoes,
        )
        Subject.objects.bulk_create(
            Subject(
                action=action,
                player_id=person.id,
                user_id=person.user_id,
                name=person.name,
                changes=by_player[person.id],
                login_id=login.id if (login := logins.get(person.user_id)) else None,
                login_saved_at=login.saved_at if login else "",
            )
            for person in case.people
            if by_player[person.id] or not changes
        )
    return action


def _amend(action: PlayerAction, **values: object) -> None:
    vars(action).update(values)
    with suppress(
        OperationalError
    ):  # The game has it, and a busy workspace must not say otherwise.
        action.save(update_fields=list(values))


def _write(kind: Kind, consent: Consent) -> PlayerAction:
    database = kind.case.database
    database.roll_back()  # What was read before is out of date.
    plan = _admit(kind, consent)
    try:
        changes = write(database, plan.changes)
    except (pymysql.IntegrityError, pymysql.DataError) as error:
        raise UserError(f"Nothing was done. The game's database says: {reason(error)}.") from None
    # The record comes first, so that nothing happens in the game without one.
    action = _record(kind, plan, changes, consent)
    try:
        database.commit()
    except pymysql.Error:
        return action  # It may have gone through, so it must not be offered again.
    _amend(action, is_confirmed=True)
    return action


def _tell(kind: Kind, consent: Consent) -> PlayerAction:
    action = _record(kind, _admit(kind, consent), [], consent)
    try:
        kind.tell_game()
    except UserError as error:
        _amend(action, remark=str(error))
        raise
    _amend(action, is_confirmed=True)
    return action


def perform(kind: Kind, consent: Consent) -> PlayerAction:
    """Raises a UserError, having done nothing, if the plan is no longer the one that was seen."""
    case = kind.case
    if not kind.writes:
        return _tell(kind, consent)
    if not case.plugin.is_running:
        return _write(kind, consent)
    with case.plugin.holding(case.people, accounts_only=not kind.needs_logout) as outcome:
        action = _write(kind, consent)
    _amend(action, remark=outcome.remark)
    return action
