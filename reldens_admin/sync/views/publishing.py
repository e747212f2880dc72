from collections.abc import Sequence
from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.sync import environments, releases, selection, zips
from reldens_admin.sync.environments import NotConnected
from reldens_admin.sync.export.script import writes_of
from reldens_admin.sync.merge.conflicts import Choices, Conflicts
from reldens_admin.sync.models import Environment
from reldens_admin.sync.publish import publish
from reldens_admin.sync.publish.plan import Plan
from reldens_admin.sync.publish.rollback import Rollback
from reldens_admin.sync.publish.shipment import Shipment
from reldens_admin.sync.views import answers
from reldens_admin.sync.views.downloads import attachment
from reldens_admin.sync.views.listing import listing
from reldens_admin.sync.views.releases import SQL_SHOWN, NameForm
from reldens_admin.workspace.changes import Change, combine
from reldens_admin.workspace.errors import ChangedSince

_NOTES_SHOWN = 10


def may_write_to(request: HttpRequest, environment: Environment) -> bool:
    return not environment.is_protected or request.user.has_perm("workspace.publish_protected")


def writable(request: HttpRequest) -> Environment:
    environment = environments.named(request.GET.get("to"))
    if not may_write_to(request, environment):
        raise PermissionDenied
    return environment


def _plan(
    request: HttpRequest, environment: Environment, *, by_hand: bool = False
) -> tuple[Plan, list[str]]:
    """The address says what ships. Returns the plan, and why things come along unticked."""
    query, along = request.GET, []

    def choose(changes: list[Change]) -> list[Change]:
        chosen = selection.from_request(query, changes)
        along.extend(chosen.along)
        return chosen.changes

    through = query.get("through", "")
    plan = Plan.make(
        environment,
        choose=choose,
        through=int(through[:9]) if through.isdecimal() else None,
        choices=Choices(answers.answers_in(query), answers.winner_of_all(query)),
        name=request.POST.get("name", ""),
        author=request.user,
        by_hand=by_hand,
    )
    return plan, along


def _hidden(query: QueryDict) -> list[tuple[str, object]]:
    return [(name, value) for name, values in query.lists() for value in values]


def shipment_context(request: HttpRequest, shipment: Shipment) -> dict[str, object]:
    sql = shipment.sql if len(shipment.sql) <= SQL_SHOWN else ""
    may_write = may_write_to(request, shipment.visit.environment)
    return {"shipment": shipment, "sql": sql, "writes": writes_of(sql), "may_write": may_write}


def report(request: HttpRequest, notes: Sequence[str], shipment: Shipment) -> None:
    for note in notes[:_NOTES_SHOWN]:
        messages.success(request, note)
    if more := len(notes[_NOTES_SHOWN:]):
        messages.success(request, f"And {more:,} more notes like those.")
    messages.info(request, shipment.restart_advice)


@page("workspace.publish")
def confirm(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _publish(request)
    # Answers are about one game, so they do not follow to another.
    query = QueryDict(mutable=True)
    for name in filter(request.GET.__contains__, ("only", "choosing", "through")):
        query.setlist(name, request.GET.getlist(name))
    show = partial(
        render_page,
        request,
        "sync/publish.html",
        "Publish",
        environments=Environment.objects.all(),
        query=query,
    )
    try:
        environment = environments.named(request.GET.get("to"))
        plan, along = _plan(request, environment)
    except NotConnected:
        return show()
    except Conflicts as error:
        shown = error.conflicts[: answers.SHOWN]
        return show(
            environment=environment, error=error, conflicts=shown, hidden=_hidden(request.GET)
        )
    changes = [c for r in plan.releases for c in (*releases.patch_of(r).changes, *r.moves)]
    return show(
        environment=environment,
        plan=plan,
        along=along,
        form=NameForm(use_required_attribute=False),
        **shipment_context(request, plan.shipment),
        **listing(request, combine(changes), game_for(request)),
    )


def _publish(request: HttpRequest) -> HttpResponse:
    try:
        plan, _ = _plan(request, writable(request))
    except Conflicts:
        raise ChangedSince from None
    if plan.fingerprint != request.POST.get("fingerprint"):
        raise ChangedSince
    plan.shipment.courier.choose(request.POST.get("when"))
    notes = publish(plan, author=request.user, typed=request.POST.get("typed", ""))
    report(request, notes, plan.shipment)
    return redirect("sync:releases")


@page("workspace.publish", "workspace.view_gamefile")
def download(request: HttpRequest) -> HttpResponse:
    environment = environments.named(request.GET.get("to"))
    plan, _ = _plan(request, environment, by_hand=True)
    packed = zips.as_zip(*plan.export(), plan.shipment.changes)
    return attachment(f"for-{environment.name or 'the-game'}.zip", packed, "application/zip")


@page("workspace.publish")
def roll_back(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        rollback = Rollback.make(environment := environments.named(request.GET.get("to")))
        context = {"rollback": rollback, "environment": environment}
        return render_page(
            request,
            "sync/rollback.html",
            "Roll back",
            **context,
            **shipment_context(request, rollback.shipment),
        )
    rollback = Rollback.make(writable(request))
    if rollback.shipment.fingerprint != request.POST.get("fingerprint"):
        raise ChangedSince
    rollback.shipment.courier.choose(request.POST.get("when"))
    report(request, rollback.run(typed=request.POST.get("typed", "")), rollback.shipment)
    return redirect("sync:environments")
