"""The world options: the whole game's, kept in the config, and a room's, kept in its customData."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from config.editing import WRITE_PERMISSIONS, delete_value, set_value
from config.physics import PhysicsForm
from reldens_admin.engine import js, json_edit
from reldens_admin.engine.config import WORLD
from reldens_admin.engine.game import Game
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.rows import Room
from reldens_admin.engine.vocabulary.settings import KNOWN_TYPES
from reldens_admin.engine.world import world_options
from reldens_admin.panel.forms import last_blank
from reldens_admin.panel.outcomes import announce
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.loader import load_game
from rooms import models

MakeForm = Callable[..., PhysicsForm]
Save = Callable[[JsonObject], None]


def _config_options(game: Game) -> JsonObject:
    options = game.config.get(WORLD)
    return options if isinstance(options, dict) else {}


def _submit(request: HttpRequest, label: str, make_form: MakeForm, save: Save) -> PhysicsForm:
    """The posted form: saved, unless it comes back with errors."""
    try:
        # Under the lock, so that the form compares with what it is about to replace.
        with action(label, author=request.user) as draft:
            form = make_form(request.POST)
            if form.is_valid() and form.cleaned_data:
                save(form.cleaned_data)
    except (UserError, ValidationError) as error:
        form.add_error(None, error if isinstance(error, ValidationError) else str(error))
    if not form.errors:
        announce(request, draft, "Saved." if draft.action else "Nothing had changed.")
    return form


def _edit(
    request: HttpRequest,
    *,
    template: str,
    title: str,
    permissions: tuple[str, ...],
    make_form: MakeForm,
    save: Save,
    **context: Any,
) -> HttpResponse:
    editable = request.user.has_perms(permissions)
    if request.method != "POST":
        form = make_form(None, disabled=not editable)
    elif not editable:
        raise PermissionDenied
    elif not (form := _submit(request, f"Edit {title}", make_form, save)).errors:
        return redirect(request.path)
    return render_page(request, template, title, form=form, editable=editable, **context)


@page("config.view_config")
def world(request: HttpRequest) -> HttpResponse:
    def make_form(data: QueryDict | None, disabled: bool = False) -> PhysicsForm:
        own = _config_options(load_game())
        return PhysicsForm(data, own=own, resolve=partial(world_options, {}), disabled=disabled)

    def save(values: JsonObject) -> None:
        for key, value in values.items():
            name = f"{WORLD}/{key}"
            if value is UNSET:
                delete_value(name, author=request.user)
            else:
                set_value(name, value, KNOWN_TYPES[name], author=request.user)

    return _edit(
        request,
        template="config/world.html",
        title="World physics",
        permissions=WRITE_PERMISSIONS,
        make_form=make_form,
        save=save,
    )


def _room(game: Game, room_id: int) -> Room:
    if room_id not in game.rooms:
        raise Http404
    return game.rooms[room_id]


def _patch_room(room_id: int, values: JsonObject) -> None:
    row = models.Room.objects.get(pk=room_id)
    if not (js.is_blank(row.customData) or isinstance(js.read_column(row.customData, None), dict)):
        raise UserError("The engine cannot read this room's customData. Correct it under Settings.")
    text = json_edit.patch(row.customData, values)
    row.columns()["customData"].run_validators(text)
    row.customData = last_blank(row, "customData", text) if js.is_blank(text) else text
    row.save()


@page("rooms.view_room")
def room_physics(request: HttpRequest, room_id: int) -> HttpResponse:
    def make_form(data: QueryDict | None, disabled: bool = False) -> PhysicsForm:
        game = load_game()
        resolve = partial(world_options, config=_config_options(game))
        return PhysicsForm(
            data, own=_room(game, room_id).custom, resolve=resolve, disabled=disabled
        )

    room = _room(game_for(request), room_id)
    return _edit(
        request,
        template="config/room_physics.html",
        title=f"{room.name} physics",
        permissions=("rooms.change_room",),
        make_form=make_form,
        save=partial(_patch_room, room_id),
        room=room,
    )
