from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from reldens_admin.panel.pages import page, render_page
from reldens_admin.sync import environments
from reldens_admin.sync.merge.conflicts import Choices, Conflicts
from reldens_admin.sync.models import Environment
from reldens_admin.sync.pull import pull, summary, work_fingerprint
from reldens_admin.sync.pull.preconditions import WouldDiscard
from reldens_admin.sync.sources import GameCopy, Progress, Source, assets
from reldens_admin.sync.status import statuses
from reldens_admin.sync.views import answers
from reldens_admin.sync.views.pull_forms import MAX_UPLOAD_BYTES, ConnectForm, UploadForm, refusal
from reldens_admin.sync.views.staging import Held, Stage
from reldens_admin.workspace.errors import ChangedSince
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.usage import asset_folders


def _read(request: HttpRequest, progress: Progress) -> tuple[GameCopy, Source | None]:
    how = request.POST.get("how")
    if how == "again":
        source = environments.source_of(environments.named(request.POST.get("name")))
        return source.read(progress), source
    if how == "connect" and not getattr(request.user, "is_superuser", False):
        raise PermissionDenied
    form = (
        ConnectForm(request.POST) if how == "connect" else UploadForm(request.POST, request.FILES)
    )
    if not form.is_valid():
        raise refusal(form)
    return form.read(progress)


def _attempt(request: HttpRequest, held: Held, *, discard: bool = False) -> HttpResponse:
    stage = Stage(request.user.pk)
    stage.report("Merging it into the workspace")
    try:
        workspace = pull(
            held.copy,
            source=held.source,
            choices=Choices(held.choices),
            discard=discard,
            seen=request.POST.get("seen") if discard else None,
            tell=partial(messages.info, request),
        )
    except Conflicts as error:
        stage.hold(Held(held.copy, held.source, held.choices, list(error.conflicts), error.subject))
        return _go_to(request, "sync:decide")
    except WouldDiscard as error:
        stage.hold(Held(held.copy, held.source, reason=error.reason, seen=work_fingerprint()))
        return _go_to(request, "sync:decide")
    except ChangedSince as error:
        messages.error(request, str(error))
        return _attempt(request, held)
    stage.clear()
    messages.success(request, summary(workspace))
    if workspace.version_assumed:
        messages.warning(request, "The files show no version, so that one is assumed.")
    return _go_to(request, "admin:index")


def _go_to(request: HttpRequest, name: str) -> HttpResponse:
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"next": reverse(name)})
    return redirect(name)


@page("workspace.pull", upload_bytes=MAX_UPLOAD_BYTES)
@sensitive_post_parameters()
def start(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        stage = Stage(request.user.pk)
        stage.report("Reading the game")
        return _attempt(request, Held(*_read(request, stage.report)))
    workspace = Workspace.load()
    return render_page(
        request,
        "sync/pull.html",
        "Pull",
        workspace=workspace,
        statuses=statuses(Environment.objects.order_by("-is_pulled", "pk")),
        upload=UploadForm(),
        connect=ConnectForm(),
        limits={"files": assets.MAX_FILES, "bytes": assets.MAX_BYTES},
        folders=asset_folders(),
    )


@page("workspace.pull")
def progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"progress": Stage(request.user.pk).progress})


@page("workspace.pull")
def decide(request: HttpRequest) -> HttpResponse:
    stage = Stage(request.user.pk)
    held = stage.held()
    if held is None or "cancel" in request.POST:
        stage.clear()
        messages.info(request, "No pull is waiting, and the workspace is as it was.")
        return redirect("sync:pull")
    if request.method == "POST":
        held.choices |= answers.answers_in(request.POST)
        if winner := answers.winner_of_all(request.POST):
            held.choices |= {conflict.id: winner for conflict in held.conflicts}
        return _attempt(request, held, discard=bool(held.reason) and "discard" in request.POST)
    shown = held.conflicts[: answers.SHOWN]
    title = "Replace the game?" if held.reason else "Choose between the two sides"
    return render_page(
        request, "sync/decide.html", title, held=held, conflicts=shown, seen=held.seen
    )
