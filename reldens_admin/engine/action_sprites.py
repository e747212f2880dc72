"""The images of skills: their buttons, and their animations and those of a new level."""

from reldens_admin.engine import js

CONTROLS = "custom/actions/controls/"
ACTION_SPRITES = "custom/actions/sprites/"
#: The endings of an animation's images, by its `dir`.
_ENDINGS = {
    0: ("",),
    1: ("_up", "_down", "_left", "_right"),
    2: ("_up", "_down"),
    3: ("_left", "_right"),
}


def sprite_paths(animation: js.JsonObject) -> list[str]:
    """The images that the game loads for an animation, once it is enabled."""
    name, directions = animation.get("img"), animation.get("dir", 0)
    if not (name and isinstance(name, str) and type(directions) in (int, float)):
        return []
    return [f"{ACTION_SPRITES}{name}{ending}.png" for ending in _ENDINGS.get(directions, ())]
