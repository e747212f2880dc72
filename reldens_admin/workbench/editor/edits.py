"""What can be done on the map. Each is one action, and answers with the room as it then is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from objects.models import GameObject
from objects.sprites import delete_objects, keep_sprites_loadable
from reldens_admin.engine.game import Scene
from reldens_admin.panel.once import View
from reldens_admin.panel.outcomes import consequences
from reldens_admin.panel.pages import page
from reldens_admin.panel.permissions import may, require_all
from reldens_admin.panel.side_panel import Size
from reldens_admin.workbench.editor import placing
from reldens_admin.workbench.editor.access import KINDS, READ
from reldens_admin.workbench.editor.placing import Movable, Place
from reldens_admin.workbench.editor.presets import Preset, find_preset
from reldens_admin.workbench.editor.stage import Stage, find_row, scene_or_404
from reldens_admin.workbench.library.copies import duplicate_object
from reldens_admin.workspace import undo as history
from reldens_admin.workspace.actions import Draft, action, current_draft
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Action


@dataclass(frozen=True)
class Done:
    #: For the history, and for the maker.
    label: str
    select: Movable | None = None
    remark: str = ""


def _answer(request: HttpRequest, room_id: int, draft: Draft, done: Done) -> dict[str, Any]:
    stage = Stage(room_id)
    effects = (effect for effect in draft.check.rooms if effect.room.id == room_id)
    growth = sum(Size(e.room.name, e.bytes_before, e.bytes_after).growth for e in effects)
    kind = next((kind for kind, model in KINDS.items() if isinstance(done.select, model)), None)
    return {
        "action": draft.action and draft.action.pk,
        "message": f"Saved: {done.label}.{done.remark}",
        "warnings": consequences(draft),
        "select": done.select and f"{kind}-{done.select.pk}",
        "drawing": stage.drawing(),
        "meters": render_to_string("editor/meters.html", {"stage": stage, "growth": growth}),
    }


def edit(work: Callable[..., Done | Preset]) -> View:
    """A view that does the work as one action, or shows again the form that it returns."""

    @page(*READ)
    @require_POST
    @wraps(work)
    def view(request: HttpRequest, room_id: int, **arguments: Any) -> HttpResponse:
        verbs = ("add", "change", "delete")
        if not any(may(request, verb, model) for model in KINDS.values() for verb in verbs):
            raise PermissionDenied
        try:
            with action("", author=request.user) as draft:
                done = work(request, scene_or_404(room_id), **arguments)
                if isinstance(done, Preset):
                    form = render_to_string("editor/preset.html", {"form": done})
                    return JsonResponse({"form": form})
                draft.label = done.label
                require_all(request, draft.changes)
        except PermissionDenied as error:
            return JsonResponse({"error": str(error)}, status=403)
        return JsonResponse(_answer(request, room_id, draft, done))

    return view


def _number(request: HttpRequest, name: str) -> int:
    try:
        return int(forms.IntegerField().clean(request.POST.get(name)))
    except forms.ValidationError:
        raise UserError(f"The {name} must be a whole number.") from None


def _name(row: Movable) -> str:
    if isinstance(row, GameObject):
        return row.title or str(row)
    return f"a {row._meta.verbose_name}"


@edit
def add(request: HttpRequest, scene: Scene, tile: int, name: str) -> Done | Preset:
    place = Place.at(scene, tile)
    form = find_preset(name, place)(place, request.POST)
    if not form.is_valid():
        return form
    row = form.save()
    if isinstance(row, GameObject):
        keep_sprites_loadable(scene_or_404(scene.room.id))
    return Done(form.label, row, form.remark)


@edit
def move(request: HttpRequest, scene: Scene, kind: str, pk: str) -> Done:
    row = find_row(scene, kind, pk)
    place = Place.at(scene, _number(request, "tile"))
    placing.move(row, place)
    return Done(f"Move {_name(row)} to tile {place.tile} of {scene.room}", row)


@edit
def duplicate(request: HttpRequest, scene: Scene, pk: int) -> Done:
    original: Any = find_row(scene, "object", pk)
    return Done(f"Duplicate {_name(original)} in {scene.room}", duplicate_object(original))


@edit
def delete(request: HttpRequest, scene: Scene, kind: str, pk: str) -> Done:
    row = find_row(scene, kind, pk)
    remark = ""
    if isinstance(row, GameObject):
        delete_objects([row])
        if row.tile_index in scene.exit_tiles:
            remark = " The exit on its tile still works: select it to delete it too."
    else:
        row.delete()
    return Done(f"Delete {_name(row)} from {scene.room}", remark=remark)


@edit
def undo(request: HttpRequest, scene: Scene) -> Done:
    done = Action.objects.filter(pk=_number(request, "action"), author=str(request.user)).first()
    if done is None:
        raise UserError("Only your own actions can be undone here. The history has the others.")
    current_draft().guarded = False  # Going back may bring an old error back.
    try:
        history.undo(done, author=request.user)
    except UserError as error:
        raise UserError(f"“{done}” was not undone. {error} History has the details.") from None
    if done.label.startswith("Undo: "):
        return Done(f"Redo: {done.label.removeprefix('Undo: ')}")
    return Done(f"Undo: {done.label.removeprefix('Redo: ')}")
