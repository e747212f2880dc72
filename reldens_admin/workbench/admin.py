"""List actions that span the apps, added to the admins that those apps have registered."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from objects.models import GameObject
from reldens_admin.panel.outcomes import announce, saving
from reldens_admin.panel.pages import game_for, render_page
from reldens_admin.panel.templatetags.panel import counted
from reldens_admin.workbench.library import bulk, copies
from reldens_admin.workbench.library.forms.params import BulkParamsForm
from reldens_admin.workbench.library.names import safe_stem
from reldens_admin.workbench.library.permissions import WRITE, require_all
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError
from rooms.models import Room

MAX_COPIES = 25
MAX_EDITS = 5000


def _at_most(limit: int, queryset: QuerySet[Any]) -> list[Any]:
    if len(rows := list(queryset[: limit + 1])) > limit:
        raise UserError(f"Select at most {limit:,} {queryset.model._meta.verbose_name_plural}.")
    return rows


@admin.action(description="Duplicate selected objects", permissions=["add"])
def duplicate_objects(_: Any, request: HttpRequest, queryset: QuerySet[GameObject]) -> None:
    objects = _at_most(MAX_COPIES, queryset)
    with action(f"Duplicate {counted(len(objects), 'object')}", author=request.user) as draft:
        made = [str(copies.duplicate_object(obj)) for obj in objects]
        require_all(request, draft.changes)
    announce(request, draft, f"Added {', '.join(made)}.")


@admin.action(description="Duplicate selected rooms", permissions=["add"])
def duplicate_rooms(_: Any, request: HttpRequest, queryset: QuerySet[Room]) -> None:
    if not request.user.has_perm(WRITE):
        raise PermissionDenied
    rooms = _at_most(MAX_COPIES, queryset)
    with action(f"Duplicate {counted(len(rooms), 'room')}", author=request.user) as draft:
        names = copies.room_names()
        made = copies.duplicate_rooms(
            {
                room: {"name": names.claim(safe_stem(room.name)), "title": room.title}
                for room in rooms
            }
        )
    announce(request, draft, f"Added {', '.join(map(str, made))}.")


@admin.action(description="Set params on selected objects", permissions=["change"])
def set_params(_: Any, request: HttpRequest, queryset: QuerySet[GameObject]) -> HttpResponse | None:
    objects, version = _at_most(MAX_EDITS, queryset), game_for(request).version
    form = BulkParamsForm(request.POST if "apply" in request.POST else None, objects, version)
    if form.is_valid():
        keys = ", ".join(setting.key for setting, _ in form.values)
        with saving(request, form, "Set params") as draft:
            # Read again under the lock, so that nobody's edit is written over.
            bulk.set_params(queryset.all(), form.values, version)
            changed = counted(len(draft.changes), "object")
            draft.label = f"Change {keys} on {changed}"
    if form.is_valid():
        announce(request, draft, f"Changed {keys} on {changed}, of {len(objects):,} selected.")
        return None
    title = f"Set params on {counted(len(objects), 'object')}"
    return render_page(request, "library/set_params.html", title, form=form, objects=objects)


for model, actions in ((GameObject, [set_params, duplicate_objects]), (Room, [duplicate_rooms])):
    model_admin: Any = admin.site.get_model_admin(model)
    model_admin.actions = [*model_admin.actions, *actions]
