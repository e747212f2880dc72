"""Everything that a player's page shows, read in one snapshot."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpRequest

from reldens_admin.panel.pages import game_for
from reldens_admin.support.actions.kind import Case
from reldens_admin.support.actions.offers import offer_for
from reldens_admin.support.permissions import SEE_EMAIL, SEE_PRIVATE_CHAT
from reldens_admin.support.reading import account, inventory, place, progress, social
from reldens_admin.support.reading.people import Person
from reldens_admin.sync.queries import Denied, GameDatabase


@dataclass
class Cards:
    #: By the card's name.
    read: dict[str, Any]
    #: Why each of the others could not be read.
    left_out: dict[str, str]


def read_cards(request: HttpRequest, database: GameDatabase, person: Person) -> Cards:
    workspace, may = game_for(request), request.user.has_perm
    case = Case(database, [person], workspace, request.user)
    login = case.login
    readers: dict[str, Callable[[GameDatabase, Person], object]] = {
        "actions": lambda *_: offer_for(case),
        "account": partial(account.read_details, with_email=may(SEE_EMAIL)),
        "characters": account.read_other_characters,
        "class": progress.read_progress,
        "stats": progress.read_stats,
        "inventory": inventory.read_inventory,
        "clan": social.read_clan,
        "scores": social.read_scores,
        "logins": account.read_logins,
        "chat": partial(social.read_chat, with_private=may(SEE_PRIVATE_CHAT)),
        "place": partial(
            place.read_place, login=login, workspace=workspace, choose=request.GET.get("choose")
        ),
    }
    cards = Cards({"login": login}, {})
    for name, read in readers.items():
        try:
            cards.read[name] = read(database, person)
        except Denied as error:
            cards.left_out[name] = str(error)
    return cards
