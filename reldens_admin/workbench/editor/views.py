"""The editor's page, and the panels that it shows beside the map."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from objects.models import GameObject
from reldens_admin.engine.maps import Role
from reldens_admin.panel.pages import page, render_page
from reldens_admin.workbench.editor.access import KINDS, READ, may
from reldens_admin.workbench.editor.placing import Place
from reldens_admin.workbench.editor.presets import PRESETS, find_preset
from reldens_admin.workbench.editor.stage import Stage, find_row, scene_or_404
from reldens_admin.workbench.editor.things import owner_id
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
        description=_description(stage),
        movable=[kind for kind, model in KINDS.items() if may(request, "change", model)],
    )


@page(*READ)
def source(request: HttpRequest, room_id: int) -> HttpResponse:
    """For the pickers."""
    return JsonResponse(_description(Stage(room_id)))


@page(*READ)
def object_source(request: HttpRequest, pk: int) -> HttpResponse:
    """For the form of a respawn area, which names an object and no room."""
    obj = get_object_or_404(GameObject, pk=pk, room__isnull=False)
    return redirect("editor:source", obj.room_id)


@page(*READ)
def outline(request: HttpRequest, room_id: int) -> HttpResponse:
    return render(request, "editor/outline.html", {"stage": Stage(room_id)})


@page(*READ)
def thing(request: HttpRequest, room_id: int, kind: str, pk: str) -> HttpResponse:
    stage = Stage(room_id)
    row = find_row(stage.scene, kind, pk)
    shown = next(thing for thing in stage.things if (thing.kind, thing.pk) == (kind, row.pk))
    context = {
        "room_id": room_id,
        "thing": shown,
        "row": row,
        "table": row._meta.db_table,
        "problems": [finding for finding in stage.findings if owner_id(finding) == shown.id],
        "can_delete": may(request, "delete", type(row)),
        "can_move": may(request, "change", type(row)),
    }
    return render(request, "editor/thing.html", context)


@page(*READ)
def tile(request: HttpRequest, room_id: int, tile: int) -> HttpResponse:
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
    return render(request, "editor/tile.html", context)


@page(*READ)
def preset(request: HttpRequest, room_id: int, tile: int, name: str) -> HttpResponse:
    place = Place.at(scene_or_404(room_id), tile)
    return render(request, "editor/preset.html", {"form": find_preset(name, place)(place)})
