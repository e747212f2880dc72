from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from reldens_admin.engine.game import Game
from reldens_admin.panel.pages import game_for, page, redirect_back, render_page
from reldens_admin.panel.wording import counted
from reldens_admin.sync import discard, pending, rows
from reldens_admin.sync.export import PENDING_TITLE
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.export.script import writes_of
from reldens_admin.sync.models import Release
from reldens_admin.sync.views.listing import listing
from reldens_admin.sync.views.releases import NameForm
from reldens_admin.workspace import affected
from reldens_admin.workspace.changes import Change, fingerprint
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.lint import without_dismissed

#: Past these, the page leaves out what would take seconds, and offers it instead.
_ROOMS_JUDGED, _CHANGES_JUDGED, _CHANGES_AS_SQL = 25, 2000, 300
_MOVES_LISTED = 10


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
        "resolved": len(check.resolved),
    }


@page("workspace.view_workspace")
def review(request: HttpRequest) -> HttpResponse:
    changes, game = pending.changes(), game_for(request)
    moves = [change for change in changes if change.table == rows.MOVES]
    content = [change for change in changes if change.table != rows.MOVES]
    is_judged = "effects" in request.GET or _is_quick_to_judge(content, game)
    sql = migration(changes, PENDING_TITLE) if 0 < len(changes) <= _CHANGES_AS_SQL else ""
    return render_page(
        request,
        "sync/changes.html",
        "Changes",
        count=len(changes),
        seen=fingerprint(changes),
        more_moves=len(moves[_MOVES_LISTED:]),
        effects=_effects(content) if changes and is_judged else None,
        sql=sql,
        writes=writes_of(sql),
        waiting=Release.objects.waiting().count(),
        form=NameForm(),
        **listing(request, [*content, *moves[:_MOVES_LISTED]], game),
    )


class RowForm(forms.Form):
    table = forms.CharField()
    row_id = forms.IntegerField()


@page("workspace.change_workspace")
@require_POST
def discard_one(request: HttpRequest) -> HttpResponse:
    form = RowForm(request.POST)
    if not form.is_valid():
        raise UserError("Choose a change to discard.")
    key = form.cleaned_data["table"], form.cleaned_data["row_id"]
    _report(request, discard.discard(key, author=request.user, seen=request.POST.get("seen")))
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
    messages.success(
        request, f"Discarded {counted(len(dropped), 'change')}. History can undo that."
    )
