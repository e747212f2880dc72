"""The record of actions."""

from contextlib import suppress

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from reldens_admin.panel.pages import page, render_page
from reldens_admin.support.actions.presence import online_after_all
from reldens_admin.support.actions.undoing import changes_of
from reldens_admin.support.models import PlayerAction
from reldens_admin.support.permissions import SEE
from reldens_admin.support.views.lookup import environment_or_404
from reldens_admin.sync.queries import Denied, Unavailable, connected, open_for_page

PER_PAGE = 50


@page(SEE)
def listing(request: HttpRequest, environment_id: int | None = None) -> HttpResponse:
    """Without an environment, of all: those that have been disconnected too."""
    actions = PlayerAction.objects.prefetch_related("undos")
    if environment := environment_or_404(environment_id) if environment_id else None:
        actions = actions.filter(environment=environment)
    if (account := request.GET.get("account", "")).isdecimal() and len(account) <= 10:
        actions = actions.filter(subjects__user_id=int(account)).distinct()
    return render_page(
        request,
        "support/actions/record.html",
        "Actions on players",
        environment=environment,
        environments=connected(),
        page=Paginator(actions, PER_PAGE).get_page(request.GET.get("page")),
    )


@page(SEE)
def show(request: HttpRequest, pk: int) -> HttpResponse:
    action = get_object_or_404(PlayerAction.objects.prefetch_related("subjects"), pk=pk)
    environment = action.environment if action.environment in connected() else None
    were_online = []
    if environment:
        with suppress(Unavailable, Denied), open_for_page(environment) as database:
            were_online = online_after_all(database, action.subjects.all())
    return render_page(
        request,
        "support/actions/action.html",
        action.summary,
        action=action,
        environment=environment,
        changes=changes_of(action),
        names={subject.player_id: subject.name for subject in action.subjects.all()},
        were_online=were_online,
    )
