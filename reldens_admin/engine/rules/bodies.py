"""What the rules and the editor ask of an object's body."""

from reldens_admin.engine import js
from reldens_admin.engine.game import Scene
from reldens_admin.engine.problems import RowProblem, Severity
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.rules.repairs import set_key
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary import RANDOM_MOVEMENT

PUSHABLE, STATIC, KINEMATIC = 1, 2, 4
WANDER_DEFAULTS = {param.key: param.default for param in RANDOM_MOVEMENT.fields}


def body_problem(
    obj: GameObject,
    key: str,
    message: str,
    fix: str,
    value: str | float | bool | None = None,
    severity: Severity | None = None,
) -> RowProblem:
    """A fault in a private param. With a `value`, its repair sets the key to that."""
    repair = None if value is None else set_key(obj, "private_params", (key,), value)
    return RowProblem(obj, "private_params", message, fix, key, repair, severity)


def body_type(obj: GameObject) -> int | None:
    """The collision type, or None for nonsense, which has its own rule."""
    value = obj.private.get("collisionType", PUSHABLE)
    return value if js.is_number(value) and value in (PUSHABLE, STATIC, KINEMATIC) else None


def lacks_state(obj: GameObject) -> bool:
    """False also for a plugin's class, which may set its own state, and for nonsense."""
    return (
        obj.kind is not None
        and not obj.has_state
        and isinstance(obj.private.get("hasState", False), bool)
    )


def asks_to_wander(obj: GameObject) -> bool:
    movement = obj.private.get("randomMovement")
    return movement is True or isinstance(movement, dict)


def wanders(obj: GameObject) -> bool:
    return obj.version.has_random_movement and asks_to_wander(obj)


def is_door(obj: GameObject) -> bool:
    return obj.class_type == ClassType.ANIMATION and js.truthy(obj.private.get("runOnHit"))


def solid_objects(scene: Scene) -> dict[int | None, GameObject]:
    """The placed objects that stand in a player's way, by tile. Doors have their own rule."""
    return {
        obj.tile_index: obj
        for obj in scene.objects
        if obj.tile_index and obj.is_placed and not is_door(obj) and not wanders(obj)
        if obj.private.get("collisionResponse", True) is True
    }
