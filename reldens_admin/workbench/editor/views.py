"""The editor's page, and the panels that it shows beside the map."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse

from objects.models import GameObject
from reldens_admin.engine.maps import Role
from reldens_admin.panel.once import View
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.panel.permissions import may
from reldens_admin.workbench.editor.access import KINDS, READ
from reldens_admin.workbench.editor.placing import Place
from reldens_admin.workbench.editor.presets import PRESETS, find_preset
from reldens_admin.workbench.editor.stage import Stage, find_row, scene_or_404
from reldens_admin.workbench.editor.steps import next_steps
from reldens_admin.workbench.editor.things import owner_id
from reldens_admin.workspace.models import Action
from rooms.maps import map_source


def _description(stage: Stage) -> dict[str, object]:
    scene = stage.scene
    return {
        "name": scene.room.name,
        "source": map_source(scene.room.map_filename, scene.files),
        "layers": [layer.name for layer in scene.map.layers] if scene.map else [],
        "drawing": stage.drawing(),
    }


@page(*READ)
def room(request: HttpRequest, room_id: int) -> HttpResponse:
    stage = Stage(room_id)
    return render_page(
        request,
        "editor/room.html",
        stage.scene.room.name,
        room=stage.scene.room,
        stage=stage,
        last_action=Action.last_id(),
        description=_description(stage),
        movable=[kind for kind, model in KINDS.items() if may(request, "change", model)],
    )


@page(*READ)
def source(request: HttpRequest, room_id: int) -> HttpResponse:
    """For the pickers. A form may hold the id of a room that is gone, which is no failure."""
    if room_id not in game_for(request).rooms:
        return JsonResponse({"error": "That room does not exist."})
    return JsonResponse(_description(Stage(room_id)))


@page(*READ)
def steps(request: HttpRequest, room_id: int, since: str) -> HttpResponse:
    if (shown := game_for(request).rooms.get(room_id)) is None:
        raise Http404
    found = next_steps(shown, request.user, int(since))
    return JsonResponse(
        {way: step and {"id": step.pk, "label": step.label} for way, step in found.items()}
    )


@page(*READ)
def object_source(request: HttpRequest, pk: int) -> HttpResponse:
    """For the form of a respawn area, which names an object and no room."""
    obj = GameObject.objects.filter(pk=pk).first()
    if obj is None or obj.room is None:
        return JsonResponse({"error": "That object is in no room."})
    return redirect("editor:source", obj.room_id)


def panel(render: Callable[..., str]) -> View:
    """A panel for the page's script. A browser sent here, as after a repair, gets the page."""

    @page(*READ)
    @wraps(render)
    def view(request: HttpRequest, room_id: int, **arguments: Any) -> HttpResponse:
        if request.headers.get("Accept") == "application/json":
            return JsonResponse({"html": render(request, room_id, **arguments)})
        url = reverse("editor:room", args=[room_id])
        return redirect(f"{url}#{request.path.removeprefix(url).partition('/')[0]}")

    return view


@panel
def outline(request: HttpRequest, room_id: int) -> str:
    return render_to_string("editor/outline.html", {"stage": Stage(room_id)}, request)


@panel
def thing(request: HttpRequest, room_id: int, kind: str, pk: str) -> str:
    stage = Stage(room_id)
    row = find_row(stage.scene, kind, pk)
    shown = next(thing for thing in stage.things if (thing.kind, thing.pk) == (kind, row.pk))
    context = {
        "room_id": room_id,
        "thing": shown,
        "row": row,
        "table": row.table,
        "problems": [problem for problem in stage.problems if owner_id(problem) == shown.id],
        "can_delete": may(request, "delete", type(row)),
        "can_move": may(request, "change", type(row)),
    }
    return render_to_string("editor/thing.html", context, request)


@panel
def tile(request: HttpRequest, room_id: int, tile: int) -> str:
    place = Place.at(scene_or_404(room_id), tile)
    allowed = [preset for preset in PRESETS.values() if request.user.has_perm(preset.permission)]
    version = place.scene.version
    context = {
        "place": place,
        "areas": [a.name for a in place.map.layers_for(Role.RESPAWN) if tile in a.painted],
        "presets": [
            (preset.name, preset.heading, preset.summary, preset.hindrance(place))
            for preset in allowed
            if preset.runs_on(version)
        ],
        "too_new": [preset.heading for preset in allowed if not preset.runs_on(version)],
    }
    return render_to_string("editor/tile.html", context, request)


@panel
def preset(request: HttpRequest, room_id: int, tile: int, name: str) -> str:
    place = Place.at(scene_or_404(room_id), tile)
    return render_to_string(
        "editor/preset.html", {"form": find_preset(name, place)(place)}, request
    )
