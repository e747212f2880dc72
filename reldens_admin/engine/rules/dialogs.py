"""Objects that do not answer players."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.columns import MAX_FLAWS
from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.problems import RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.rules.bodies import is_door
from reldens_admin.engine.rules.repairs import remove_key, set_key
from reldens_admin.engine.rules.wording import listed, shown
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary import NPC_KINDS
from reldens_admin.engine.vocabulary.client import TRADE_OPTIONS


def _sprite_key_problem(obj: GameObject, effect: str) -> RowProblem:
    has_own = any(asset.asset_key == obj.client_key for asset in obj.assets)
    return RowProblem(
        obj,
        "client_params",
        f"{obj} {effect}, because it has an asset_key.",
        f"Remove asset_key, and give it a sprite with the key “{obj.client_key}”.",
        "asset_key",
        remove_key(obj, "client_params", "asset_key") if has_own else None,
    )


@rule("click-ignored", Severity.ERROR, Subject.OBJECT)
def click_ignored(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An NPC's `asset_key` is not its client key, so a click does not send its id. On 39.8 any
    `asset_key` has that effect.
    """
    if obj.is_placed and obj.kind in NPC_KINDS and "asset_key" in obj.client:
        key = obj.client_key if obj.version.merges_all_defaults else obj.index
        if obj.client["asset_key"] != key and js.truthy(obj.client.get("isInteractive", True)):
            yield _sprite_key_problem(obj, "never answers a click")


@rule("door-frozen", Severity.WARNING, Subject.OBJECT)
def door_frozen(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """On 39.8, a door has an `asset_key`, so the client files it under another name."""
    is_renamed = "asset_key" in obj.client and not obj.version.merges_all_defaults
    if is_renamed and is_door(obj) and obj.client_key != obj.index:
        yield _sprite_key_problem(obj, f"never plays its animation on Reldens {obj.version.name}")


@rule("spawn-mute", Severity.WARNING, Subject.OBJECT)
def spawn_mute(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A respawn parent's children are stock NPCs, traders, timing objects or teleports."""
    if obj.is_parent and obj.kind in NPC_KINDS and not obj.has_plugin_children:
        yield RowProblem(
            obj,
            "private_params",
            f"The children of {obj} never answer: only placed objects of their class hear clicks.",
            "Place them one by one, or name a plugin's class in childObjectClassKey.",
            "childObjectType",
        )


def _options(obj: GameObject) -> tuple[str, JsonObject]:
    """The dialog options that the engine uses, and the column that holds them."""
    is_private = "options" in obj.private and obj.kind is not ClassType.TRADER
    options = (obj.private if is_private else obj.client).get("options")
    column = "private_params" if is_private else "client_params"
    return column, options if isinstance(options, dict) and obj.kind in NPC_KINDS else {}


@rule("option-needs-plugin", Severity.WARNING, Subject.OBJECT)
def option_needs_plugin(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A dialog option is one that the object's stock class does nothing with."""
    column, options = _options(obj)
    if not options or scene.has_class(obj.object_class_key):
        return
    handled = {
        ClassType.TRADER: TRADE_OPTIONS,
        ClassType.TELEPORT: js.spread(obj.private.get("destinations")),
    }
    known = handled.get(obj.kind, {}) if obj.kind and obj.is_placed else options
    if idle := [shown(key) for key in options if key not in known]:
        yield RowProblem(
            obj,
            column,
            f"The buttons for the options {listed(idle)} of {obj} do nothing without a plugin.",
            f"Register a plugin class under the key {obj}"
            + (", and dismiss this." if scene.plugin_classes is None else "."),
            "options",
        )


@rule("option-value", Severity.ERROR, Subject.OBJECT)
def option_value(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A dialog option's value differs from its id."""
    column, options = _options(obj)
    wrong = [
        key
        for key, option in options.items()
        if isinstance(option, dict)
        and isinstance(value := option.get("value", ""), str | int | float)
        and js.to_string(value) != key
    ]
    for key in wrong[:MAX_FLAWS]:
        yield RowProblem(
            obj,
            column,
            f"Option {shown(key)} of {obj} does not work: its button sends its value, and the "
            "server looks that up among the ids.",
            f"Set its value to {shown(key)}.",
            f"options.{key}.value",
            set_key(obj, column, ("options", key, "value"), key),
        )
