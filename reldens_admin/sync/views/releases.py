from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.sync import releases, selection, zips
from reldens_admin.sync.export.script import writes_of
from reldens_admin.sync.models import MAX_NAME, Release
from reldens_admin.sync.views.downloads import attachment
from reldens_admin.sync.views.environments import grid
from reldens_admin.sync.views.listing import PER_PAGE, listing
from reldens_admin.workspace.changes import combine
from reldens_admin.workspace.errors import UserError

SQL_SHOWN = 200_000


class NameForm(forms.Form):
    name = forms.CharField(
        label="Release name",
        max_length=MAX_NAME,
        widget=forms.TextInput({"placeholder": "Wolves in the forest"}),
    )


@page("workspace.view_workspace")
def index(request: HttpRequest) -> HttpResponse:
    shown = Paginator(Release.objects.listed(), PER_PAGE).get_page(request.GET.get("page"))
    return render_page(request, "sync/releases.html", "Releases", page=shown, **grid(shown))


@page("workspace.view_workspace")
def detail(request: HttpRequest, number: int) -> HttpResponse:
    releases.adopt_old()
    release = get_object_or_404(Release, number=number)
    changes = combine([*releases.patch_of(release).changes, *release.moves])
    sql = release.up if len(release.up) <= SQL_SHOWN else ""
    return render_page(
        request,
        "sync/release.html",
        str(release),
        release=release,
        sql=sql,
        writes=writes_of(sql),
        is_last=number == Release.objects.waiting().values_list("number", flat=True).last(),
        **grid([release]),
        **listing(request, changes, game_for(request)),
    )


@page("workspace.view_workspace", "workspace.view_gamefile")
def download(request: HttpRequest, number: int) -> HttpResponse:
    releases.adopt_old()
    release = get_object_or_404(Release, number=number)
    packed = zips.as_zip(release.up, release.down, release.changes)
    return attachment(f"{release.slug}.zip", packed, "application/zip")


@page("workspace.release")
@require_POST
def cut(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        raise UserError(f"Give the release a name of at most {MAX_NAME} characters.")
    release = releases.cut_reviewed(
        form.cleaned_data["name"],
        request.POST.get("seen"),
        lambda changes: selection.from_request(request.POST, changes).changes,
        author=request.user,
    )
    messages.success(
        request, "The release is cut. Publish it, or download it and apply it yourself."
    )
    return redirect("sync:release", release.number)


@page("workspace.release")
@require_POST
def withdraw(request: HttpRequest, number: int) -> HttpResponse:
    releases.withdraw(number)
    messages.success(request, f"Release {number} is withdrawn, and its changes are pending again.")
    return redirect("sync:changes")
