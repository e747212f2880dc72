"""Bodies that do not block, move or reach players as meant."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import Json
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.problems import Fault, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.rules.repairs import set_key
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary import COLLISION_GROUPS, NPC_KINDS, RANDOM_MOVEMENT

PUSHABLE, STATIC, KINEMATIC = 1, 2, 4
_MOVEMENT_DEFAULTS = {param.key: param.default for param in RANDOM_MOVEMENT.fields}


def _fault(
    obj: GameObject,
    key: str,
    message: str,
    fix: str,
    value: Json = UNSET,
    severity: Severity | None = None,
) -> Fault:
    repair = None if value is UNSET else set_key(obj, "private_params", key, value)
    return Fault(obj, "private_params", message, fix, key, repair, severity)


def _body(obj: GameObject) -> int | None:
    """The collision type, or None for nonsense, which has its own rule."""
    value = obj.private.get("collisionType", PUSHABLE)
    return value if js.is_number(value) and value in (PUSHABLE, STATIC, KINEMATIC) else None


def _lacks_state(obj: GameObject) -> bool:
    return not obj.has_state and isinstance(obj.private.get("hasState", False), bool)


def _asks_to_wander(obj: GameObject) -> bool:
    return js.truthy(obj.private.get("randomMovement"))


def _wanders(obj: GameObject) -> bool:
    return _asks_to_wander(obj) and obj.version.has_random_movement


@rule("collision-type", Severity.ERROR, Subject.OBJECT)
def collision_type(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """`collisionType` is not the number 1, 2 or 4."""
    if _body(obj) is None:
        value = obj.private["collisionType"]
        yield _fault(
            obj,
            "collisionType",
            f"{obj} has collisionType {js.stringify(value)}, so the physics engine cannot tell "
            "what kind of body it is.",
            "Use the number 1 (pushable), 2 (never moves) or 4 (moves by itself).",
            int(value) if value in ("1", "2", "4") else UNSET,
        )


@rule("collision-flag", Severity.ERROR, Subject.OBJECT)
def collision_flag(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """`hasState` or `collisionResponse` is not a boolean."""
    for key in ("hasState", "collisionResponse"):
        value = obj.private.get(key, False)
        if not isinstance(value, bool):
            meant = {"true": True, "1": True, "false": False, "0": False}
            yield _fault(
                obj,
                key,
                f"{obj} has {key} {js.stringify(value)}, which the engine reads as "
                f"{js.stringify(js.truthy(value))}.",
                "Use true or false, without quotes.",
                meant.get(js.to_string(value), UNSET),
            )


@rule("collision-group", Severity.ERROR, Subject.OBJECT)
def collision_group(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """`collisionGroup` is not one of the engine's groups."""
    value = obj.private.get("collisionGroup", 2)
    if not js.is_number(value) or value not in COLLISION_GROUPS:
        yield _fault(
            obj,
            "collisionGroup",
            f"{obj} is in collision group {js.stringify(value)}, which the engine has no mask for.",
            f"Use one of the numbers {', '.join(map(str, COLLISION_GROUPS))}; objects are 2.",
        )


@rule("static-spawn-without-state", Severity.ERROR, Subject.OBJECT)
def static_spawn_without_state(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """A respawn parent has `collisionType` 2 and no state."""
    if obj.is_parent and _body(obj) == STATIC and _lacks_state(obj) and not _wanders(obj):
        yield _fault(
            obj,
            "hasState",
            f"The children of {obj} never move and have no state, so they never reach the room "
            "state and players do not see them change.",
            "Set hasState to true.",
            True,
        )


@rule("wander-without-state", Severity.ERROR, Subject.OBJECT)
def wander_without_state(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """`randomMovement` on an object with no state."""
    if _wanders(obj) and _lacks_state(obj):
        message = f"{obj} should wander but has no state, so it will stand still."
        yield _fault(obj, "hasState", message, "Set hasState to true.", True)


@rule("wander-static", Severity.ERROR, Subject.OBJECT)
def wander_static(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """`randomMovement` with `collisionType` 2."""
    if _wanders(obj) and _body(obj) == STATIC:
        moving = PUSHABLE if obj.kind is ClassType.ENEMY else KINEMATIC
        yield _fault(
            obj,
            "collisionType",
            f"{obj} should wander, but a body with collisionType 2 never moves.",
            f"Set collisionType to {moving}, or remove randomMovement.",
        )


@rule("wandering-npc-pushable", Severity.ERROR, Subject.OBJECT)
def wandering_npc_pushable(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """An NPC has `randomMovement` and a `collisionType` other than 4."""
    if obj.kind in NPC_KINDS and _wanders(obj) and _body(obj) == PUSHABLE:
        message = f"{obj} wanders with a pushable body, so players will shove it off its path."
        yield _fault(obj, "collisionType", message, "Set collisionType to 4.", KINEMATIC)


@rule("wander-range", Severity.ERROR, Subject.OBJECT)
def wander_range(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """`minDelay` is above `maxDelay`, or `maxTiles` is below 1."""
    movement = obj.private.get("randomMovement")
    if not isinstance(movement, dict):
        return
    values = _MOVEMENT_DEFAULTS | {k: v for k, v in movement.items() if js.is_number(v)}
    if values["maxTiles"] < 1:
        message = f"{obj} has a range of {values['maxTiles']} tiles, so it has nowhere to wander."
        yield _fault(obj, "randomMovement.maxTiles", message, "Set maxTiles to 1 or more.")
    if values["minDelay"] > values["maxDelay"]:
        yield _fault(
            obj,
            "randomMovement.minDelay",
            f"The shortest pause of {obj} ({values['minDelay']} ms) is above its longest "
            f"({values['maxDelay']} ms), so it will not pause as meant.",
            "Lower minDelay, or raise maxDelay.",
        )


@rule("wander-unsupported", Severity.WARNING, Subject.OBJECT)
def wander_unsupported(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """`randomMovement` on 39.8, which ignores it."""
    if _asks_to_wander(obj) and not _wanders(obj):
        yield _fault(
            obj,
            "randomMovement",
            f"{obj} will stand still: Reldens {obj.version.name} ignores randomMovement.",
            "Upgrade the game to 39.9, or remove the key.",
        )


def is_door(obj: GameObject) -> bool:
    return obj.class_type == ClassType.ANIMATION and js.truthy(obj.private.get("runOnHit"))


@rule("solid-door", Severity.ERROR, Subject.OBJECT)
def solid_door(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """A door on a change point lacks `collisionResponse: false`. A warning on 39.8."""
    if (
        is_door(obj)
        and obj.private.get("collisionResponse", True) is True
        and any(point.tile_index == obj.tile_index for point in scene.room.change_points)
    ):
        blocks = obj.version.solid_doors_block_exits
        yield _fault(
            obj,
            "collisionResponse",
            f"The door {obj} is solid, so it {'stops' if blocks else 'may stop'} players before "
            "they reach the exit behind it.",
            "Set collisionResponse to false.",
            False,
            Severity.ERROR if blocks else Severity.WARNING,
        )


@rule("static-enemy", Severity.WARNING, Subject.OBJECT)
def static_enemy(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """An enemy has `collisionType` 2."""
    if obj.kind is ClassType.ENEMY and _body(obj) == STATIC and not _wanders(obj):
        message = f"The enemy {obj} has a body that never moves, so it cannot chase anyone."
        yield _fault(obj, "collisionType", message, "Remove collisionType, unless it is a turret.")


@rule("kinematic-without-state", Severity.WARNING, Subject.OBJECT)
def kinematic_without_state(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """`collisionType` 4 with no state."""
    if _body(obj) == KINEMATIC and _lacks_state(obj) and not _wanders(obj):
        message = f"{obj} can move by itself but has no state, so players would not see it move."
        yield _fault(obj, "hasState", message, "Set hasState to true.", True)


@rule("spawn-without-state", Severity.WARNING, Subject.OBJECT)
def spawn_without_state(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """Any other spawned object that is not an enemy has no state."""
    if (
        obj.is_parent
        and obj.kind not in (None, ClassType.ENEMY)
        and _body(obj) == PUSHABLE
        and _lacks_state(obj)
        and not _wanders(obj)
    ):
        message = f"The children of {obj} have no state, so players never see them move or change."
        yield _fault(obj, "hasState", message, "Set hasState to true.", True)


@rule("pushable-npc", Severity.WARNING, Subject.OBJECT)
def pushable_npc(obj: GameObject, scene: Scene) -> Iterator[Fault]:
    """An NPC has no `collisionType`."""
    if (
        obj.kind in NPC_KINDS
        and "collisionType" not in obj.private
        and obj.private.get("collisionResponse") is not False
        and not _wanders(obj)
    ):
        message = f"Players can push {obj} around, because it has no collisionType."
        yield _fault(obj, "collisionType", message, "Set collisionType to 2.", STATIC)
