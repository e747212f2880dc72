from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from reldens_admin.panel.pages import page, render_page
from reldens_admin.sync import drift, environments
from reldens_admin.sync.models import Environment, Release
from reldens_admin.sync.status import statuses
from reldens_admin.sync.views.pull_forms import EnvironmentForm, refusal
from reldens_admin.workspace.errors import UserError

_RELEASES_SHOWN = 10


def grid(releases: Iterable[Release]) -> dict[str, Any]:
    """The context of sync/grid.html."""
    found = statuses(Environment.objects.all())
    return {
        "statuses": found,
        "shows_state": not any(status.environment.is_pulled for status in found),
        "grid": [(release, [status.holds(release) for status in found]) for release in releases],
    }


def _require_administrator(request: HttpRequest) -> None:
    """A source makes the server read its own disk and network."""
    if not getattr(request.user, "is_superuser", False):
        raise PermissionDenied


@page("workspace.view_workspace")
def index(request: HttpRequest) -> HttpResponse:
    latest = Release.objects.recorded().listed()[:_RELEASES_SHOWN]
    context = grid(latest) | {"form": EnvironmentForm()}
    return render_page(request, "sync/environments.html", "Environments", **context)


@page("workspace.pull")
@require_POST
@sensitive_post_parameters()
def connect(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    form = EnvironmentForm(request.POST)
    if not form.is_valid():
        raise refusal(form)
    # A box that was left empty does not lift the protection of a name that is connected again.
    protected = form.cleaned_data["protected"] or None
    environment = environments.connect(form.cleaned_data["name"], form.source, protected=protected)
    messages.success(request, f"Connected {environment}.")
    return redirect("sync:environments")


@page("workspace.pull")
@require_POST
def protect(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    environment = environments.named(request.POST.get("name", ""))
    if not environment.name:
        raise UserError("Connect it under a name first, since that is what people will type.")
    environment.update(is_protected="on" in request.POST)
    state = "protected" if environment.is_protected else "no longer protected"
    messages.success(request, f"{environment} is {state}.")
    return redirect("sync:environments")


@page("workspace.pull")
@require_POST
def disconnect(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    environments.disconnect(environment := environments.named(request.POST.get("name")))
    messages.success(request, f"Disconnected {environment}. The game itself is as it was.")
    return redirect("sync:environments")


@page("workspace.pull")
@require_POST
def compare(request: HttpRequest) -> HttpResponse:
    drift.compare(environments.named(request.POST.get("name")))
    return redirect("sync:environments")
