"""The names under which the client looks for a walking object's animations."""

import re
from typing import NamedTuple

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.js import JsonObject

#: In the order of the rows of most spritesheets.
DIRECTIONS = ("down", "left", "right", "up")

_KEY = re.compile(rf"(.+)_([0-9]{{1,20}})_({'|'.join(DIRECTIONS)})", re.DOTALL)


class Parts(NamedTuple):
    layer: str
    object_id: int
    direction: str


class Owner(NamedTuple):
    """What an object's animation keys are made of."""

    layer: str
    object_id: int
    #: A placed object also answers to `<client key>_<direction>`.
    client_key: str | None = None


def build(layer: str, object_id: int, direction: str) -> str:
    return f"{layer}_{object_id}_{direction}"


def parse(key: str) -> Parts | None:
    match = _KEY.fullmatch(key)
    return Parts(match[1], int(match[2]), match[3]) if match else None


def rewrite(key: str, old: Owner, new: Owner) -> str:
    """The key once its owner has changed. A key that does not name the owner stays as it is."""
    name, _, direction = key.rpartition("_")
    if direction not in DIRECTIONS:
        return key
    if key == build(old.layer, old.object_id, direction):
        return build(new.layer, new.object_id, direction)
    return f"{new.client_key}_{direction}" if name == old.client_key else key


def rewrite_params(client_params: str | None, old: Owner, new: Owner) -> str | None:
    """Rewrite the keys that `animations` defines and that `autoStart` names."""
    params = js.read_params(client_params)
    renamed: JsonObject = {}
    if isinstance(animations := params.get("animations"), dict):
        renamed["animations"] = {rewrite(key, old, new): data for key, data in animations.items()}
    if isinstance(first := params.get("autoStart"), str):
        renamed["autoStart"] = rewrite(first, old, new)
    patch = json_edit.differences(params, params | renamed)
    return json_edit.patch(client_params, patch) if patch else client_params
