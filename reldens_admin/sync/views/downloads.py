from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from reldens_admin.panel.pages import page, render_page
from reldens_admin.sync import export, pending, zips
from reldens_admin.workspace.errors import UserError
from rooms.models import Room

SQL = "application/sql; charset=utf-8"


def attachment(name: str, content: str | bytes, content_type: str = SQL) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition or ""})


@page("workspace.view_workspace")
@require_safe
def changes_sql(request: HttpRequest) -> HttpResponse:
    if not pending.changes():
        raise UserError("Nothing is pending. A release's SQL is in its own download.")
    down = "down" in request.GET
    return attachment("changes-down.sql" if down else "changes.sql", export.pending_sql(down=down))


@page("workspace.view_workspace", "workspace.view_gamefile")
def unpublished(request: HttpRequest) -> HttpResponse:
    return attachment("unpublished.zip", zips.unpublished_zip(), "application/zip")


class SeedForm(forms.Form):
    rooms = forms.ModelMultipleChoiceField(
        Room.objects.order_by("name").only("name"),
        error_messages={"required": "Tick at least one room."},
    )


@page("workspace.view_workspace")
def seed(request: HttpRequest) -> HttpResponse:
    if request.GET.get("of") == "all":
        return attachment("seed.sql", export.seed_sql())
    form = SeedForm(request.GET or None)
    if form.is_valid():
        names = [room.name for room in form.cleaned_data["rooms"]]
        return attachment("seed-rooms.sql", export.seed_sql(names))
    rooms = Room.objects.order_by("name").values_list("pk", "name")
    return render_page(request, "sync/seed.html", "Seed", form=form, rooms=rooms)
