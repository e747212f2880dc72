from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from reldens_admin.engine.game import Game
from reldens_admin.engine.problems import RULES, Severity
from reldens_admin.panel.outcomes import announce
from reldens_admin.panel.pages import game_for, page, redirect_back, render_page
from reldens_admin.panel.permissions import require_all
from reldens_admin.workbench.repairs import apply_repair, find_repair
from reldens_admin.workspace import reports
from reldens_admin.workspace.actions import action, dry_run
from reldens_admin.workspace.changes import fingerprint
from reldens_admin.workspace.errors import ChangedSince, UserError
from reldens_admin.workspace.models import Dismissal, StoredProblem
from reldens_admin.workspace.tables import all_tables, content_tables

PER_PAGE = 50


def with_rooms(problems: Any, game: Game) -> list[StoredProblem]:
    shown = list(problems)
    for problem in shown:
        problem.room = game.rooms.get(problem.room_id)
    return shown


@page("workspace.view_workspace")
def problems(request: HttpRequest) -> HttpResponse:
    reports.refresh_all()
    game, query = game_for(request), request.GET
    problems = (
        StoredProblem.objects.dismissed()
        if query.get("dismissed")
        else StoredProblem.objects.active()
    )
    room = next((r for r in game.rooms.values() if str(r.id) == query.get("room")), None)
    if room:
        problems = problems.filter(room_id=room.id)
    counts = problems.values_list("severity", "rule").annotate(Count("pk"))
    chosen = {
        name: query[name] for name in ("severity", "rule") if query.get(name) in (*RULES, *Severity)
    }
    listed = problems.filter(**chosen).order_by("severity", "room_id", "pk")
    shown = Paginator(listed, PER_PAGE).get_page(query.get("page"))
    # The chosen rule stays among the choices when its last problem has gone.
    by_rule = Counter({chosen["rule"]: 0} if "rule" in chosen else {})
    by_severity: Counter[str] = Counter()
    for severity, rule, count in counts:
        by_rule[rule] += count
        by_severity[severity] += count
    return render_page(
        request,
        "workbench/problems.html",
        "Problems",
        page=shown,
        problems=with_rooms(shown, game),
        rooms=[(r.id, r.name) for r in sorted(game.rooms.values(), key=str)],
        severities=[(s, f"{s.title()}s ({by_severity[s]})") for s in Severity],
        rules=[(rule, f"{rule} ({count})") for rule, count in sorted(by_rule.items())],
        is_filtered=bool(room or chosen),
    )


@page("workspace.change_workspace")
def repair(request: HttpRequest) -> HttpResponse:
    """Shows what a repair would do, and on a POST does it."""
    write = action("Repair", author=request.user) if request.method == "POST" else dry_run()
    with write as draft:
        problem, found = find_repair(request.GET)
        meta = content_tables()[problem.table]._meta
        draft.label = f"Repair {meta.verbose_name} {problem.row_id}: {found.label}"
        notes = apply_repair(problem, found)
        require_all(request, draft.changes)
        check, seen = draft.check, fingerprint(draft.changes)
        if request.POST.get("seen") not in (None, seen):
            raise ChangedSince
    if request.method == "POST":
        announce(request, draft, " ".join([f"Repaired. {found.label}.", *notes]))
        return (
            redirect_back(request) if request.POST.get("next") else redirect("workbench:problems")
        )
    return render_page(
        request,
        "workbench/repair.html",
        found.label,
        problem=problem,
        check=check,
        notes=notes,
        seen=seen,
    )


class DismissalForm(forms.Form):
    rule = forms.ChoiceField(choices=lambda: [(rule, rule) for rule in RULES])
    table = forms.ChoiceField(choices=lambda: [(table, table) for table in all_tables()])
    row_id = forms.IntegerField(min_value=0, max_value=2**62)


@page("workspace.change_workspace")
@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    form = DismissalForm(request.POST)
    if not form.is_valid():
        raise UserError("There is no such warning.")
    if "restore" in request.POST:
        Dismissal.objects.filter(**form.cleaned_data).delete()
    else:
        Dismissal.objects.get_or_create(**form.cleaned_data)
        messages.success(request, "Dismissed. The Problems page can bring it back.")
    return redirect_back(request)
