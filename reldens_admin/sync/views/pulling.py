from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from reldens_admin.panel.history.entries import describe
from reldens_admin.panel.pages import page, render_page
from reldens_admin.sync.pull import pull, summary, work_fingerprint
from reldens_admin.sync.pull.conflicts import Choices, Conflicts, Side, WouldDiscard
from reldens_admin.sync.sources import GameCopy, Progress, Source, assets, connection
from reldens_admin.sync.views.pull_forms import MAX_UPLOAD_BYTES, ConnectForm, UploadForm
from reldens_admin.sync.views.staging import Held, Stage
from reldens_admin.workspace.errors import ChangedSince, UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.usage import asset_folders

_CONFLICTS_SHOWN, _ROWS_SHOWN = 100, 5


def _read(request: HttpRequest, progress: Progress) -> tuple[GameCopy, Source | None]:
    how = request.POST.get("how")
    if how == "again":
        source = connection.remembered(Workspace.load())
        if source is None:
            raise UserError("The last source is not known. Upload the game, or connect to it.")
        return source.read(progress), source
    if how == "connect" and not getattr(request.user, "is_superuser", False):
        raise PermissionDenied
    form = (
        ConnectForm(request.POST) if how == "connect" else UploadForm(request.POST, request.FILES)
    )
    if not form.is_valid():
        # The form is not shown again, because a URL in it would hold a password.
        raise UserError(" ".join(str(error) for errors in form.errors.values() for error in errors))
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
        stage.hold(Held(held.copy, held.source, held.choices, conflicts=list(error.conflicts)))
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
        source=connection.remembered(workspace),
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
        sides = {side.value: side for side in Side}
        chosen = {
            conflict.id: sides.get(request.POST.get(conflict.id, "")) for conflict in held.conflicts
        }
        winner = sides.get(request.POST.get("all", ""))
        held.choices |= {
            conflict: side for conflict, choice in chosen.items() if (side := winner or choice)
        }
        return _attempt(request, held, discard=bool(held.reason) and "discard" in request.POST)
    shown = [
        (
            conflict,
            [
                (side, describe(getattr(conflict, side)[:_ROWS_SHOWN]), conflict.costs.get(side))
                for side in Side
            ],
        )
        for conflict in held.conflicts[:_CONFLICTS_SHOWN]
    ]
    title = "Replace the game?" if held.reason else "Choose between the two sides"
    return render_page(
        request, "sync/decide.html", title, held=held, conflicts=shown, seen=held.seen
    )
