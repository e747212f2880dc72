from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from reldens_admin.engine.game import Game
from reldens_admin.panel.pages import game_for, page, redirect_back, render_page, workspace_for
from reldens_admin.panel.wording import counted
from reldens_admin.sync import discard, pending, pending_count, rows, summary
from reldens_admin.sync.export import PENDING_TITLE
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.export.script import writes_of
from reldens_admin.sync.models import Release
from reldens_admin.sync.views.choosing import choice_context
from reldens_admin.sync.views.listing import listing, listing_of
from reldens_admin.sync.views.releases import NameForm
from reldens_admin.workspace import affected
from reldens_admin.workspace.changes import Change, fingerprint
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.lint import without_dismissed
from reldens_admin.workspace.models import Workspace

#: Past these, the page leaves out what would take seconds, and offers it instead.
_ROOMS_JUDGED, _CHANGES_JUDGED, _CHANGES_AS_SQL = 25, 2000, 300
_DISCARDS_TOLD = 3


def _is_quick_to_judge(changes: Sequence[Change], game: Game) -> bool:
    if len(changes) > _CHANGES_JUDGED:
        return False
    everywhere = any(map(affected.can_resize_any_room, changes))
    return len(game.rooms if everywhere else affected.rooms_touched(changes, game)) <= _ROOMS_JUDGED


def _effects(changes: Sequence[Change]) -> dict[str, Any]:
    check = ChangeCheck(changes, every_room=True)
    resized = [effect for effect in check.rooms if effect.bytes_before != effect.bytes_after]
    return {
        "resized": sorted(resized, key=lambda effect: -(effect.bytes_after or 0)),
        "problems": sorted(without_dismissed(check.introduced), key=lambda p: not p.is_error),
        "errors": len(check.errors),
        "resolved": len(check.resolved),
    }


@page("workspace.view_workspace")
def review(request: HttpRequest) -> HttpResponse:
    game, changes = game_for(request), pending.changes()
    groups = summary.group(changes)
    pending_count.remember(workspace_for(request), len(groups))
    content = [change for change in changes if change.table != rows.MOVES]
    is_judged = "effects" in request.GET or _is_quick_to_judge(content, game)
    sql = migration(changes, PENDING_TITLE) if 0 < len(changes) <= _CHANGES_AS_SQL else ""
    listed = listing_of(request, groups, game)
    return render_page(
        request,
        "sync/changes.html",
        "Changes",
        seen=fingerprint(changes),
        effects=_effects(content) if changes and is_judged else None,
        sql=sql,
        writes=writes_of(sql),
        waiting=Release.objects.waiting().count(),
        form=NameForm(),
        **listed,
        **choice_context(request, groups, changes, {each.thing.id for each in listed["listed"]}),
    )


@page("workspace.view_workspace")
def choice(request: HttpRequest) -> HttpResponse:
    """The part of the page that follows the ticks."""
    changes = pending.changes()
    if request.GET.get("seen") != fingerprint(changes):
        return JsonResponse({"error": "Something else has changed since this page was drawn."})
    context = choice_context(request, summary.group(changes), changes)
    html = render_to_string("sync/choice.html", context, request)
    along = list(context["selection"].reasons)
    return JsonResponse({"html": html, "along": along, "query": context["choice_query"]})


@page("workspace.view_workspace")
def count(request: HttpRequest) -> HttpResponse:
    workspace = Workspace.load()
    if (things := pending_count.known(workspace)) is None:
        pending_count.remember(workspace, things := len(summary.group(pending.changes())))
    return JsonResponse({"things": things})


class RowForm(forms.Form):
    table = forms.CharField()
    row_id = forms.IntegerField()


@page("workspace.change_workspace")
@require_POST
def discard_one(request: HttpRequest) -> HttpResponse:
    form = RowForm(request.POST)
    row = (form.cleaned_data["table"], form.cleaned_data["row_id"]) if form.is_valid() else None
    if not (only := request.POST.get("thing") or row):
        raise UserError("Choose a change to discard.")
    _report(request, discard.discard(only, author=request.user, seen=request.POST.get("seen")))
    return redirect_back(request)


@page("workspace.change_workspace")
def discard_all(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        changes = pending.changes()
        return render_page(
            request,
            "sync/discard.html",
            "Discard all changes",
            count=len(changes),
            seen=fingerprint(changes),
            **listing(request, changes, game_for(request)),
        )
    _report(request, discard.discard(None, author=request.user, seen=request.POST.get("seen")))
    return redirect("sync:changes")


def _report(request: HttpRequest, dropped: Sequence[Change]) -> None:
    told = "; ".join(summary.sentences(dropped, _DISCARDS_TOLD))
    what = counted(len(dropped), "change") + (f" ({told})" if told else "")
    messages.success(request, f"Discarded {what}. History can undo that.")
