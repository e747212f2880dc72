"""Objects that do not wander as meant."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.game import Scene
from reldens_admin.engine.problems import RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.rules.bodies import (
    KINEMATIC,
    PUSHABLE,
    STATIC,
    WANDER_DEFAULTS,
    asks_to_wander,
    body_problem,
    body_type,
    lacks_state,
    wanders,
)
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary import NPC_KINDS


@rule("wander-without-state", Severity.ERROR, Subject.OBJECT)
def wander_without_state(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`randomMovement` on an object with no state."""
    if wanders(obj) and lacks_state(obj):
        message = f"{obj} should wander but has no state, so it will stand still."
        yield body_problem(obj, "hasState", message, "Set hasState to true.", True)


@rule("wander-static", Severity.ERROR, Subject.OBJECT)
def wander_static(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`randomMovement` with `collisionType` 2."""
    if wanders(obj) and body_type(obj) == STATIC:
        moving = PUSHABLE if obj.kind is ClassType.ENEMY else KINEMATIC
        yield body_problem(
            obj,
            "collisionType",
            f"{obj} should wander, but a body with collisionType 2 never moves.",
            f"Set collisionType to {moving}, or remove randomMovement.",
        )


@rule("wandering-npc-pushable", Severity.ERROR, Subject.OBJECT)
def wandering_npc_pushable(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An NPC has `randomMovement` and a `collisionType` other than 4."""
    if (
        wanders(obj)
        and obj.kind in NPC_KINDS
        and not obj.has_plugin_children
        and body_type(obj) == PUSHABLE
    ):
        message = f"{obj} wanders with a pushable body, so players will shove it off its path."
        yield body_problem(obj, "collisionType", message, "Set collisionType to 4.", KINEMATIC)


@rule("wander-range", Severity.ERROR, Subject.OBJECT)
def wander_range(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`minDelay` is above `maxDelay`."""
    movement = obj.private.get("randomMovement")
    if not isinstance(movement, dict) or not wanders(obj):
        return
    values = WANDER_DEFAULTS | movement
    least, most = values["minDelay"], values["maxDelay"]
    if js.is_number(least) and js.is_number(most) and least > most:
        yield body_problem(
            obj,
            "randomMovement.minDelay",
            f"The shortest pause of {obj} ({least} ms) is above its longest ({most} ms), "
            "so it will not pause as meant.",
            "Lower minDelay, or raise maxDelay.",
        )


@rule("wander-unsupported", Severity.WARNING, Subject.OBJECT)
def wander_unsupported(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`randomMovement` on 39.8, which ignores it."""
    if not obj.version.has_random_movement and asks_to_wander(obj):
        yield body_problem(
            obj,
            "randomMovement",
            f"{obj} will not wander: Reldens {obj.version.name} ignores randomMovement.",
            "Upgrade the game to 39.9, or remove the key.",
        )
