from collections import Counter
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from objects.models import GameObject, Respawn
from reldens_admin.engine import js, rows
from reldens_admin.engine.checks import RoomCheck, check_room
from reldens_admin.engine.insight import weights
from reldens_admin.engine.insight.advice import advise
from reldens_admin.engine.insight.groups import groups_of
from reldens_admin.engine.insight.losses import losses
from reldens_admin.engine.insight.traffic import Traffic
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.problems import RULES
from reldens_admin.engine.sizes import size_text
from reldens_admin.panel.outcomes import announce
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.panel.permissions import require_all
from reldens_admin.workbench import scene_json
from reldens_admin.workspace import loader
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError

SHOWN = 8
VIEWS = {"filtered": "Filtered", "all": "With sendAll", "client": "What the client holds"}


class PlayersForm(forms.Form):
    players = forms.IntegerField(min_value=0, max_value=100_000)


def _check_room(room_id: int) -> RoomCheck:
    scene = loader.load_scene(room_id)
    if scene is None:
        raise Http404
    return check_room(scene, loader.processor())


def _json_context(payload: Payload, view: str | None) -> dict[str, Any]:
    lost = losses(payload)
    view = view if view in VIEWS else "filtered"
    text: str
    if view == "client":
        text = scene_json.client_view(payload, lost)
    else:
        text = scene_json.pretty(payload.complete if view == "all" else payload.filtered)
    summary = Counter((loss.section, loss.key) for loss in lost)
    return {"views": VIEWS, "view": view, "json": text, "lost": list(summary.items())}


@page("rooms.view_room")
def insight(request: HttpRequest, room_id: int) -> HttpResponse:
    check = _check_room(room_id)
    room, payload, game = check.scene.room, check.payload, game_for(request)
    context: dict[str, Any] = {
        "room": room,
        "causes": [p for p in check.problems if RULES[p.rule].stops_room],
    }
    if payload:
        form = PlayersForm({"players": request.GET.get("players", 10)})
        context |= _json_context(payload, request.GET.get("json")) | {
            "payload": payload,
            "saved": payload.send_all_bytes - payload.filtered_bytes,
            "sections": weights.by_section(payload),
            "objects": weights.by_object(payload)[:SHOWN],
            "groups": groups_of(payload),
            "advice": advise(check, game),
            "sends_all": game.sends_all,
            "form": form,
            "traffic": form.is_valid() and Traffic(payload, game, form.cleaned_data["players"]),
        }
    return render_page(request, "workbench/payload.html", f"{room} payload", **context)


@page("rooms.view_room")
def download(request: HttpRequest, room_id: int) -> HttpResponse:
    """The exact JSON that the game would send, or would compact."""
    payload = _check_room(room_id).payload
    if payload is None:
        raise UserError("This room never opens, so it has no scene data.")
    send_all = request.GET.get("json") == "all"
    name = f"{slugify(payload.scene.room.name)}.{'sendall' if send_all else 'filtered'}.json"
    response = HttpResponse(payload.text(send_all=send_all), content_type="application/json")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@page("objects.change_gameobject")
@require_POST
def take_advice(request: HttpRequest, room_id: int) -> HttpResponse:
    with action("Advice", author=request.user) as draft:
        found = advise(_check_room(room_id), loader.load_game())
        offered = {js.printable(advice.idea.id): advice for advice in found if not advice.catch}
        advice = offered.get(request.POST.get("idea", ""))
        if advice is None or request.POST.get("seen") not in (None, advice.idea.fingerprint):
            raise UserError("That advice no longer applies: the room has changed since.")
        draft.label = js.printable(advice.idea.title)
        for obj in advice.idea.objects:
            _write(obj)
        require_all(request, draft.changes)
    when = "at each respawn" if advice.idea.stops_resends else "at each join"
    announce(request, draft, f"The room now sends {size_text(advice.saved_bytes)} less {when}.")
    return redirect("workbench:payload", room_id)


def _write(obj: rows.GameObject) -> None:
    row = GameObject.objects.get(pk=obj.id)
    row.private_params, row.client_params = obj.private_params, obj.client_params
    row.save()
    for area in obj.respawns:
        Respawn.from_row(vars(area)).save()
