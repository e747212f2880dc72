from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode

from players.models import Player
from reldens_admin.panel.links import list_url
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.support.actions.kind import Case
from reldens_admin.support.permissions import SEE, SEE_EMAIL
from reldens_admin.support.reading.search import MOST_FOUND, newest, search
from reldens_admin.support.reading.world import read_rooms
from reldens_admin.support.views.lookup import environment_or_404
from reldens_admin.sync.models import Environment
from reldens_admin.sync.queries import Denied, Unavailable, connected, open_for_page


class SearchForm(forms.Form):
    q = forms.CharField(max_length=255, required=False)


@page(SEE)
def start(request: HttpRequest) -> HttpResponse:
    for environment in connected():
        return redirect("support:search", environment.pk)
    return render_page(request, "support/not_connected.html", "Find a player")


def _results(request: HttpRequest, environment: Environment, text: str) -> dict[str, Any]:
    with_email = request.user.has_perm(SEE_EMAIL)
    with open_for_page(environment) as database:
        case = Case(database, [], game_for(request), request.user)
        context: dict[str, Any] = {"login": case.login, "has_plugin": case.plugin.is_running}
        context["rooms"] = sorted(read_rooms(database).values(), key=str)
        if text:
            found = search(database, text, with_email=with_email)
        else:
            found = newest(database, with_email=with_email)
    return context | {"found": found[:MOST_FOUND], "has_more": len(found) > MOST_FOUND}


@page(SEE)
def find(request: HttpRequest, environment_id: int) -> HttpResponse:
    environment, form = environment_or_404(environment_id), SearchForm(request.GET)
    context = {"environment": environment, "environments": connected(), "form": form}
    if form.is_valid():
        try:
            context |= _results(request, environment, form.cleaned_data["q"])
        except (Unavailable, Denied) as error:
            if environment.is_pulled:
                messages.warning(request, f"{error} This is the pulled copy.")
                return redirect(f"{list_url(Player.table)}?{urlencode(form.cleaned_data)}")
            messages.error(request, f"{error} The workspace has no pulled copy of its players.")
    return render_page(request, "support/search.html", "Find a player", **context)
