"""A player's page, and the page that moves players."""

import copy
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from players import moves
from players.forms import PlaceForm
from players.models import Player, PlayerQuerySet
from players.standing import Whereabouts, add_standings, named_room
from reldens_admin.engine.game import Game
from reldens_admin.engine.login import Login
from reldens_admin.engine.rows import Room
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.panel.pages import game_for, page, redirect_back, render_page
from reldens_admin.panel.wording import counted
from reldens_admin.workspace.errors import UserError
from rooms.maps import map_source

MOVE = ("players.view_player", "players.add_playermove")


def room_map(game: Game, room: Room | None, pins: dict[str, Any]) -> dict[str, Any] | None:
    if room is None:
        return None
    here = {label: at for label, at in pins.items() if at and at.room_id == room.id}
    return {
        "source": map_source(room.map_filename, game.files),
        "pins": [{"text": label, "x": at.x, "y": at.y} for label, at in here.items()],
    }


def show_player(request: HttpRequest, player: Any) -> HttpResponse:
    game = game_for(request)
    offered = sorted(Login(game).rooms_on_offer(player.account), key=str)
    # The game applies a choice only over a saved state.
    chosen = named_room(game, offered, request.GET.get("choose")) if player.saved_state else None
    login = add_standings([player], game, also=chosen)
    return render_page(
        request,
        "players/player.html",
        player.name,
        player=player,
        is_guest=login.is_guest(player.account),
        place=Whereabouts.of(login, player.account, player.saved_state, offered, chosen),
        map=room_map(
            game, player.standing.room, {player.name: player.saved_state, "Move": player.move}
        ),
    )


def _chosen_players(request: HttpRequest) -> tuple[PlayerQuerySet, int, str]:
    """The players that the list would show for this query string, their number, and that string."""
    as_list = copy.copy(request)
    query = request.GET.copy()
    query.pop("to", None)
    as_list.GET = query  # type: ignore[assignment]
    try:
        changelist = admin.site.get_model_admin(Player).get_changelist_instance(as_list)
    except IncorrectLookupParameters:
        raise UserError("The address does not name any players.") from None
    if not changelist.result_count:
        raise UserError("No players are chosen. Tick some in the list of players.")
    moves.check_count(changelist.result_count)
    players: Any = changelist.queryset
    return players, changelist.result_count, query.urlencode()


def _announce(request: HttpRequest, outcome: moves.Outcome, room: Room) -> None:
    who = counted(outcome.moved, "player")
    messages.success(request, f"{who} will move to {room} with the next migration.")
    if outcome.guests:
        left = counted(outcome.guests, "guest")
        messages.warning(request, f"{left} will not move: {room} is closed to guests.")


@page(*MOVE)
def move(request: HttpRequest) -> HttpResponse:
    game = game_for(request)
    players, count, query = _chosen_players(request)
    rooms = sorted((room for room in game.rooms.values() if room.is_enabled(game.version)), key=str)
    first = list(players[:5])
    saved = first[0].saved_state if count == 1 else None
    wanted = request.GET.get("to")
    room = named_room(game, rooms, wanted or str(saved and saved.room_id))
    if room is None or wanted not in (None, str(room.id)):
        raise UserError("There is no such room to move players to.")
    back = row_url("players", first[0].pk) if count == 1 else f"{list_url('players')}?{query}"
    start = Login(game).state_on_choosing(room)
    form = PlaceForm(request.POST if request.method == "POST" else None, initial=start._asdict())
    if form.is_valid():
        try:
            _announce(request, moves.move(players, form.state(room.id), author=request.user), room)
            return redirect(back)
        except UserError as error:
            form.add_error(None, str(error))
    return render_page(
        request,
        "players/move.html",
        f"Move {first[0] if count == 1 else counted(count, 'player')}",
        first=first,
        others=count - len(first),
        query=query,
        back=back,
        rooms=rooms,
        room=room,
        points=[(point, game.rooms.get(point.from_room_id)) for point in room.return_points],
        form=form,
        map=room_map(game, room, {first[0].name: saved}),
    )


@page("players.view_player", "players.delete_playermove")
@require_POST
def cancel_move(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    if moves.cancel(Player.objects.filter(pk=pk), author=request.user):
        messages.success(request, f"{player} will not be moved.")
    return redirect_back(request)
