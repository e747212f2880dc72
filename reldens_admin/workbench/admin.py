"""What the workbench adds to the pages of the game's tables."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from items.models import Item
from objects.models import GameObject
from reldens_admin.engine.action_sprites import ENDINGS_BY_DIR
from reldens_admin.panel import slots
from reldens_admin.panel.duplicating import MAX_COPIES, at_most
from reldens_admin.panel.outcomes import announce, saving
from reldens_admin.panel.pages import game_for, render_page
from reldens_admin.panel.permissions import WRITE, require_all
from reldens_admin.panel.wording import counted
from reldens_admin.workbench.balance import views as balance_views
from reldens_admin.workbench.library import bulk, copies
from reldens_admin.workbench.library.forms.params import BulkParamsForm
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.names import safe_stem
from rooms.models import Room
from skills.models import ClassPath, LevelUpAnimation, Skill

MAX_EDITS = 5000


slots.fill("form-head", "editor/form_pickers.html")
slots.fill("form-head", "library/sprite_previews.html", GameObject, script="library/object-form.js")
slots.fill("form-head", "library/sprite_previews.html", Item, script="library/item-form.js")
for animated in (Skill, ClassPath, LevelUpAnimation):
    slots.fill(
        "form-head",
        "library/sprite_previews.html",
        animated,
        script="library/skill-form.js",
        sprites="library:action_sprites",
        endings=ENDINGS_BY_DIR,
    )
slots.fill("row-actions", "editor/object_actions.html", GameObject)
slots.fill("row-actions", "library/object_actions.html", GameObject)
slots.fill("row-actions", "library/room_actions.html", Room)
slots.fill("row-side", "library/implied_files.html")
slots.fill("list-actions", "library/room_list_actions.html", Room)
slots.fill("problem-actions", "workbench/problem_actions.html")
for model in (GameObject, Skill, ClassPath, Item):
    slots.fill("live-side", "balance/slot.html", model)
slots.previews["balance"] = balance_views.preview
slots.add_tab(Room, "Map", "editor:room", order=0)
slots.add_tab(Room, "Payload", "workbench:payload", order=3)


@slots.list_action(GameObject)
@admin.action(description="Duplicate selected objects", permissions=["add"])
def duplicate_objects(_: Any, request: HttpRequest, queryset: QuerySet[GameObject]) -> None:
    objects = at_most(MAX_COPIES, queryset)
    with action(f"Duplicate {counted(len(objects), 'object')}", author=request.user) as draft:
        made = [str(copies.duplicate_object(obj)) for obj in objects]
        require_all(request, draft.changes)
    announce(request, draft, f"Added {', '.join(made)}.")


@slots.list_action(Room)
@admin.action(description="Duplicate selected rooms", permissions=["add"])
def duplicate_rooms(_: Any, request: HttpRequest, queryset: QuerySet[Room]) -> None:
    if not request.user.has_perm(WRITE):
        raise PermissionDenied
    rooms = at_most(MAX_COPIES, queryset)
    with action(f"Duplicate {counted(len(rooms), 'room')}", author=request.user) as draft:
        names = copies.room_names()
        made = copies.duplicate_rooms(
            {
                room: {"name": names.claim(safe_stem(room.name)), "title": room.title}
                for room in rooms
            }
        )
    announce(request, draft, f"Added {', '.join(map(str, made))}.")


@slots.list_action(GameObject)
@admin.action(description="Set params on selected objects", permissions=["change"])
def set_params(_: Any, request: HttpRequest, queryset: QuerySet[GameObject]) -> HttpResponse | None:
    objects, version = at_most(MAX_EDITS, queryset), game_for(request).version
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
