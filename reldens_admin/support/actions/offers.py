"""What the pages of players offer, as things stand in the environment."""

from typing import NamedTuple

from reldens_admin.engine.login import BANNED_STATUS
from reldens_admin.support.actions import presence
from reldens_admin.support.actions.accounts import ban_hindrance
from reldens_admin.support.actions.kind import Case, Kind
from reldens_admin.support.actions.kinds import FOR_ONE_PLAYER
from reldens_admin.support.models import PlayerAction, Subject

RECENT = 10


class Offer(NamedTuple):
    #: Slugs and titles.
    buttons: list[tuple[str, str]]
    #: Why the others are missing.
    hindrances: list[str]
    presence: str
    is_banned: bool
    #: Why a ban has no effect just now.
    ban_hindrance: str
    recent: list[PlayerAction]
    #: Recent actions that the game may have overwritten.
    doubtful: list[PlayerAction]


def _presence(case: Case) -> str:
    if not case.plugin.is_running:
        return "May be online" if presence.seeming_online(case.database, case.people) else ""
    if room := case.plugin.room_of(case.person):
        return f"Online in {room}"
    return "Offline" if case.plugin.lists_everybody else ""


def offer_for(case: Case) -> Offer:
    kinds: dict[type[Kind], str] = {
        kind: kind.hindrance(case) for kind in FOR_ONE_PLAYER.values() if kind.suits(case)
    }
    subjects = Subject.objects.filter(
        action__environment=case.database.environment, user_id=case.person.user_id
    )
    latest = list(subjects.select_related("action").order_by("-pk")[:RECENT])
    own = (subject for subject in latest if subject.player_id == case.person.id)
    actions = PlayerAction.objects.filter(pk__in=[subject.action_id for subject in latest])
    return Offer(
        buttons=[(kind.slug, kind.title) for kind, why in kinds.items() if not why],
        hindrances=[why for why in kinds.values() if why],
        presence=_presence(case),
        is_banned=case.person.status == BANNED_STATUS != case.login.starting_status,
        ban_hindrance=ban_hindrance(case),
        recent=list(actions.prefetch_related("undos")),
        doubtful=[subject.action for subject in presence.online_after_all(case.database, own)],
    )
