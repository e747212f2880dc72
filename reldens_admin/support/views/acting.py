"""The page of an action: its fields, what it will do, and the button that does it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode

from players.views import room_map
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.support.actions.kind import Case, Kind, Plan
from reldens_admin.support.actions.kinds import FOR_ONE_PLAYER
from reldens_admin.support.actions.messages import Notice
from reldens_admin.support.actions.moving import Move
from reldens_admin.support.actions.performing import (
    Consent,
    at_risk,
    make_plan,
    needs_name,
    perform,
)
from reldens_admin.support.actions.undoing import Undo
from reldens_admin.support.models import PlayerAction
from reldens_admin.support.permissions import ACT, SEE
from reldens_admin.support.reading.people import Person, find_people
from reldens_admin.support.views.lookup import environment_or_404
from reldens_admin.sync.queries import GameDatabase, open_database
from reldens_admin.workspace.errors import UserError

MOST_PLAYERS = 1000


class ConsentForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    reason = forms.CharField(max_length=500, help_text="For the record. Players do not see it.")
    says_offline = forms.BooleanField(label="They are not online", required=False)
    typed_name = forms.CharField(required=False)


class ChosenPlayers(forms.Form):
    """Players by their ids, or all who are saved in a room."""

    players = forms.RegexField(r"^[0-9]{1,10}(,[0-9]{1,10})*$", required=False)
    saved_in = forms.IntegerField(min_value=1, required=False)


def _back(case: Case) -> str:
    environment_id = case.database.environment.pk
    if len(case.people) == 1:
        return reverse("support:player", args=[environment_id, case.person.id])
    return reverse("support:record", args=[environment_id])


def _preview(kind: Kind) -> Plan | None:
    try:
        return make_plan(kind) if kind.is_valid() else None
    except UserError as error:
        kind.add_error(None, str(error))
        return None


def _act(request: HttpRequest, kind: Kind, **context: Any) -> HttpResponse:
    case = kind.case
    consent = ConsentForm(request.POST if request.method == "POST" else None)
    if consent.is_valid() and kind.is_valid():
        try:
            action = perform(kind, Consent(**consent.cleaned_data))
        except UserError as error:
            case.database.roll_back()
            consent.add_error(None, str(error))
        else:
            if not action.is_confirmed:
                return redirect("support:action", action.pk)
            messages.success(request, f"Done: {action}.")
            if action.remark:
                messages.warning(request, action.remark)
            return redirect(_back(case))
    hindrance = kind.hindrance(case)
    return render_page(
        request,
        kind.template,
        kind.title,
        environment=case.database.environment,
        people=case.people,
        names={person.id: person.name for person in case.people},
        back=_back(case),
        kind=kind,
        hindrance=hindrance,
        plan=None if hindrance else _preview(kind),
        consent=consent,
        at_risk=at_risk(kind),
        needs_name=needs_name(kind),
        **context,
    )


def _show(request: HttpRequest, make: type[Kind], case: Case, **chosen: Any) -> HttpResponse:
    """The action's fields travel in the address, beside those that have `chosen` the players."""
    is_filled = request.GET.keys() - chosen.keys() or not make.base_fields
    kind = make(case, request.GET if is_filled else None)
    context: dict[str, Any] = {"chosen": chosen, "query": urlencode(chosen)}
    if isinstance(kind, Move):
        pins = {case.person.name: case.person.state} if len(case.people) == 1 else {}
        context["map"] = room_map(case.workspace, kind.room, pins)
    return _act(request, kind, **context)


def _case(request: HttpRequest, database: GameDatabase, people: Sequence[Person]) -> Case:
    return Case(database, people, game_for(request), request.user)


@page(SEE, ACT)
def on_player(request: HttpRequest, environment_id: int, player_id: int, slug: str) -> HttpResponse:
    with open_database(environment_or_404(environment_id)) as database:
        people = find_people(database, [player_id])
        if not people or slug not in FOR_ONE_PLAYER:
            raise Http404
        return _show(request, FOR_ONE_PLAYER[slug], _case(request, database, people))


def _chosen_ids(database: GameDatabase, players: str, saved_in: int | None) -> list[int]:
    if saved_in is None:
        return [int(pk) for pk in players.split(",") if pk]
    sql = "SELECT player_id FROM players_state WHERE room_id = %s LIMIT %s"
    return database.all(int, sql, saved_in, MOST_PLAYERS + 1)


@page(SEE, ACT)
def move_many(request: HttpRequest, environment_id: int) -> HttpResponse:
    ticked = ",".join(request.GET.getlist("players"))
    form = ChosenPlayers({"players": ticked, "saved_in": request.GET.get("saved_in")})
    if not form.is_valid():
        raise UserError("The address does not name any players.")
    with open_database(environment_or_404(environment_id)) as database:
        if len(ids := _chosen_ids(database, **form.cleaned_data)) > MOST_PLAYERS:
            raise UserError(
                f"At most {MOST_PLAYERS:,} players can be moved at once. Move more by migration."
            )
        if not (people := find_people(database, ids)):
            raise UserError("No players are chosen. Tick some, or choose a room that has some.")
        chosen = {name: value for name, value in form.cleaned_data.items() if value}
        return _show(request, Move, _case(request, database, people), **chosen)


@page(SEE, ACT)
def notice(request: HttpRequest, environment_id: int) -> HttpResponse:
    with open_database(environment_or_404(environment_id)) as database:
        return _show(request, Notice, _case(request, database, []))


@page(SEE, ACT)
def undo(request: HttpRequest, environment_id: int, pk: int) -> HttpResponse:
    environment = environment_or_404(environment_id)
    action = get_object_or_404(PlayerAction, environment=environment, pk=pk)
    with open_database(environment) as database:
        people = find_people(database, [subject.player_id for subject in action.subjects.all()])
        return _act(request, Undo(_case(request, database, people), action))
