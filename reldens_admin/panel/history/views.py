"""Who changed what, and going back on it."""

import hashlib
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from reldens_admin.engine.js import printable
from reldens_admin.panel.history.entries import about, describe
from reldens_admin.panel.links import row_url
from reldens_admin.panel.outcomes import warn
from reldens_admin.panel.pages import page, render_page
from reldens_admin.workspace.actions import action as open_action
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.models import Action, Edit
from reldens_admin.workspace.tables import tracked_tables
from reldens_admin.workspace.undo import Reversal, undo

PER_PAGE = 30
#: Judging more rows than this would hold the page up for seconds.
MAX_JUDGED = 500


def _page_of(request: HttpRequest, items: Any) -> "Page[Any]":
    return Paginator(items, PER_PAGE).get_page(request.GET.get("page"))


def _filtered(request: HttpRequest) -> QuerySet[Action]:
    actions = Action.objects.all()
    author, words, table = (printable(request.GET.get(key, "")) for key in ("author", "q", "table"))
    if author:
        actions = actions.filter(author=author)
    if table:
        actions = actions.filter(pk__in=Edit.objects.filter(table=table).values("action"))
    return actions.filter(label__icontains=words.strip())


@page("workspace.view_workspace")
def action_list(request: HttpRequest) -> HttpResponse:
    shown = _page_of(request, _filtered(request))
    edits = Edit.objects.filter(action__in=[action.pk for action in shown]).order_by()
    counts = dict(edits.values_list("action").annotate(Count("pk")))
    kinds = {name: model._meta.verbose_name_plural for name, model in tracked_tables().items()}
    return render_page(
        request,
        "history/list.html",
        "History",
        page=shown,
        actions=[(action, counts.get(action.pk, 0)) for action in shown],
        authors=Action.objects.order_by("author").values_list("author", "author").distinct(),
        tables=sorted(kinds.items(), key=lambda pair: str(pair[1])),
    )


@page("workspace.view_workspace")
def action_detail(request: HttpRequest, pk: int) -> HttpResponse:
    action = get_object_or_404(Action, pk=pk)
    shown = _page_of(request, action.edits.all())
    entries = describe(edit.change for edit in shown)
    return render_page(
        request, "history/action.html", action.label, action=action, page=shown, entries=entries
    )


@page("workspace.view_workspace")
def row_history(request: HttpRequest, table: str, row_id: int) -> HttpResponse:
    model = tracked_tables().get(table)
    if model is None or row_id >= 2**63:
        raise Http404
    stored = model._base_manager.filter(pk=row_id).first()
    last = Edit.objects.filter(table=table, row_id=row_id).last()
    row = stored or (last and model.from_row(last.change.rows[-1]))
    if row is None:
        raise Http404
    edits = Edit.objects.filter(about(table, [row_id])).select_related("action")
    shown = _page_of(request, edits.order_by("-action_id", "pk"))
    entries = describe(edit.change for edit in shown)
    return render_page(
        request,
        "history/row.html",
        f"History of {model._meta.verbose_name} {row}",
        row=row,
        row_url=stored and admin.site.is_registered(model) and row_url(table, row_id),
        page=shown,
        edits=[
            {"action": e.action, "entry": entry} for e, entry in zip(shown, entries, strict=True)
        ],
    )


def _fingerprint(reversal: Reversal) -> str:
    """Agreeing to overwrite covers only the work that was on the page."""
    return hashlib.sha256(ascii((reversal.warning, reversal.later_work)).encode()).hexdigest()


@page("workspace.view_workspace", "workspace.change_workspace")
def undo_action(request: HttpRequest, pk: int) -> HttpResponse:
    action = get_object_or_404(Action, pk=pk)
    if request.method == "POST":
        agreed = request.POST.get("overwrite")
        with open_action(f"Undo: {action}", author=request.user, guarded=False) as draft:
            overwrite = bool(agreed) and agreed == _fingerprint(Reversal(action))
            undo(action, author=request.user, overwrite=overwrite)
        messages.success(request, f"Undid “{action}”.")
        if len(draft.changes) <= MAX_JUDGED:
            warn(request, draft)
        return redirect("history:list")
    reversal = Reversal(action)
    is_judged = not reversal.obstacle and len(reversal.changes) <= MAX_JUDGED
    shown = _page_of(request, reversal.later_work or reversal.changes)
    return render_page(
        request,
        "history/undo.html",
        f"Undo “{action}”",
        action=action,
        reversal=reversal,
        fingerprint=_fingerprint(reversal),
        problems=ChangeCheck(reversal.changes).introduced if is_judged else [],
        page=shown,
        entries=describe(shown),
    )
