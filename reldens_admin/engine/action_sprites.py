"""The images of skills: their buttons, and their animations and those of a new level."""

from reldens_admin.engine import js
from reldens_admin.engine.rows import SPRITESHEET

CONTROLS = "custom/actions/controls/"
ACTION_SPRITES = "custom/actions/sprites/"
#: An animation plays only with these.
PLAYS: js.JsonObject = {"enabled": True, "type": SPRITESHEET}
#: How the names of an animation's images end, by its `dir`.
ENDINGS_BY_DIR = {
    0: ("",),
    1: ("_up", "_down", "_left", "_right"),
    2: ("_up", "_down"),
    3: ("_left", "_right"),
}
ENDINGS = ENDINGS_BY_DIR[0] + ENDINGS_BY_DIR[1]


def endings(animation: js.JsonObject) -> tuple[str, ...]:
    directions = animation.get("dir", 0)
    return ENDINGS_BY_DIR.get(directions, ()) if js.is_number(directions) else ()


def sprite_path(name: object, ending: str) -> str:
    return f"{ACTION_SPRITES}{name}{ending}.png"


def sprite_paths(animation: js.JsonObject) -> list[str]:
    """The images that the game loads for an animation, once it is enabled."""
    name = animation.get("img")
    is_named = name and isinstance(name, str)
    return [sprite_path(name, ending) for ending in endings(animation)] if is_named else []
