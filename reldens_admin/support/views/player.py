from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from players.models import Player
from players.views import room_map, show_player
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.support.cards import read_cards
from reldens_admin.support.permissions import SEE
from reldens_admin.support.reading.people import find_person
from reldens_admin.support.views.lookup import environment_or_404
from reldens_admin.sync.models import Environment
from reldens_admin.sync.queries import Denied, Unavailable, open_for_page


def _pulled_copy(environment: Environment, player_id: int) -> Player | None:
    """In another environment, the same id is somebody else."""
    return Player.objects.filter(pk=player_id).first() if environment.is_pulled else None


def _nothing(request: HttpRequest, environment: Environment, why: str, status: int) -> HttpResponse:
    response = render_page(
        request, "support/nobody.html", "No player to show", environment=environment, why=why
    )
    response.status_code = status
    return response


@page(SEE)
def show(request: HttpRequest, environment_id: int, player_id: int) -> HttpResponse:
    environment = environment_or_404(environment_id)
    copy = _pulled_copy(environment, player_id)
    try:
        with open_for_page(environment) as database:
            if (person := find_person(database, player_id)) is None:
                why = f"There is no player with the id {player_id} in {environment}."
                return _nothing(request, environment, why, 404)
            cards = read_cards(request, database, person)
    except (Unavailable, Denied) as error:
        if copy is None:
            why = f"{error} The workspace has no pulled copy of this player."
            return _nothing(request, environment, why, 503)
        messages.warning(request, f"{error} This is the pulled copy. Reload to try again.")
        return show_player(request, copy)
    place = cards.read.get("place")
    return render_page(
        request,
        "support/player.html",
        person.name,
        environment=environment,
        person=person,
        cards=cards.read,
        left_out=cards.left_out,
        read_at=timezone.now(),
        copy=copy,
        map=place and room_map(game_for(request), place.saved.room, {person.name: person.state}),
    )
