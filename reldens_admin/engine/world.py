"""A room's physics options: its own value, else the config's, else the engine's default."""

from dataclasses import dataclass
from enum import StrEnum

from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.vocabulary import WORLD_OPTIONS

MASKS = "collisionsGroupsByType"
WALL_OPTIONS = ("groupWallsVertically", "groupWallsHorizontally")

_WITH_GRAVITY = {"timeStep": 0.012, "maxSubSteps": 2, "movementSpeed": 160}
_NULL_MEANS_DEFAULT = {*_WITH_GRAVITY, "useFixedWorldStep", "allowPassWallsFromBelow"}


class Origin(StrEnum):
    ROOM = "room"
    CONFIG = "config"
    DEFAULT = "default"
    GRAVITY = "gravity"


@dataclass(frozen=True)
class Option:
    #: UNSET for an option that has no default and is left out of scene data.
    value: Json
    origin: Origin


def world_options(custom: JsonObject, config: JsonObject) -> dict[str, Option]:
    gravity = js.truthy(custom.get("applyGravity", config.get("applyGravity")))
    options = {}
    for param in WORLD_OPTIONS:
        key = param.key
        if key in custom:
            options[key] = Option(custom[key], Origin.ROOM)
        elif gravity and key in _WITH_GRAVITY:
            options[key] = Option(_WITH_GRAVITY[key], Origin.GRAVITY)
        elif key in config and not (config[key] is None and key in _NULL_MEANS_DEFAULT):
            options[key] = Option(config[key], Origin.CONFIG)
        elif gravity and key == "useFixedWorldStep":
            options[key] = Option(False, Origin.GRAVITY)
        else:
            options[key] = Option(param.default, Origin.DEFAULT)
    return options


def world_config(custom: JsonObject, config: JsonObject) -> JsonObject:
    options = world_options(custom, config).items()
    return {key: option.value for key, option in options if option.value is not UNSET} | custom
