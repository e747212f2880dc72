"""Bodies that do not block or reach players as meant."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.game import Scene
from reldens_admin.engine.problems import RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.rules.bodies import (
    KINEMATIC,
    PUSHABLE,
    STATIC,
    body_problem,
    body_type,
    is_door,
    lacks_state,
    wanders,
)
from reldens_admin.engine.rules.keys import meant_value
from reldens_admin.engine.rules.wording import shown
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary import COLLISION_GROUPS, NPC_KINDS, Kind
from reldens_admin.engine.world import MASKS, world_options


@rule("collision-type", Severity.ERROR, Subject.OBJECT)
def collision_type(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`collisionType` is not the number 1, 2 or 4."""
    if body_type(obj) is None:
        value = obj.private["collisionType"]
        yield body_problem(
            obj,
            "collisionType",
            f"{obj} has collisionType {shown(value)}, so the physics engine cannot tell "
            "what kind of body it is.",
            "Use the number 1 (pushable), 2 (never moves) or 4 (moves by itself).",
            int(value) if value in ("1", "2", "4") else None,
        )


@rule("collision-flag", Severity.ERROR, Subject.OBJECT)
def collision_flag(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`hasState` or `collisionResponse` is not a boolean."""
    for key in ("hasState", "collisionResponse"):
        value = obj.private.get(key, False)
        if not isinstance(value, bool):
            yield body_problem(
                obj,
                key,
                f"{obj} has {key} {shown(value)}, which the engine reads as "
                f"{shown(js.truthy(value))}.",
                "Use true or false, without quotes.",
                meant_value(value, Kind.BOOL),
            )


@rule("collision-group", Severity.ERROR, Subject.OBJECT)
def collision_group(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`collisionGroup` is neither one of the engine's groups nor in `collisionsGroupsByType`."""
    if "collisionGroup" not in obj.private:
        return
    value = obj.private["collisionGroup"]
    masks = world_options(scene.room.custom, scene.world)[MASKS].value
    groups = list(dict.fromkeys([*map(str, COLLISION_GROUPS), *js.spread(masks)]))
    if not js.is_number(value) or js.stringify(value) not in groups:
        yield body_problem(
            obj,
            "collisionGroup",
            f"{obj} is in collision group {shown(value)}, which is not the number of a group, "
            "so it may collide with nothing.",
            f"Use one of the numbers {', '.join(groups)}; objects are 2.",
            meant_value(value, Kind.NUMBER) if value in groups else None,
        )


def _stands_stateless(obj: GameObject, body: int) -> bool:
    """An object that wanders without state has its own rule."""
    return body_type(obj) == body and lacks_state(obj) and not wanders(obj)


@rule("static-spawn-without-state", Severity.ERROR, Subject.OBJECT)
def static_spawn_without_state(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A respawn parent has `collisionType` 2 and no state."""
    if obj.is_parent and _stands_stateless(obj, STATIC):
        yield body_problem(
            obj,
            "hasState",
            f"The children of {obj} never move and have no state, so they never reach the room "
            "state and players do not see them change.",
            "Set hasState to true.",
            True,
        )


@rule("solid-door", Severity.ERROR, Subject.OBJECT)
def solid_door(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A door on a change point lacks `collisionResponse: false`. A warning on 39.8."""
    if (
        obj.tile_index in scene.exit_tiles
        and is_door(obj)
        and obj.private.get("collisionResponse", True) is True
    ):
        blocks = obj.version.solid_doors_block_exits
        yield body_problem(
            obj,
            "collisionResponse",
            f"The door {obj} is solid, so it {'stops' if blocks else 'may stop'} players before "
            "they reach the exit behind it.",
            "Set collisionResponse to false.",
            False,
            Severity.ERROR if blocks else Severity.WARNING,
        )


@rule("static-enemy", Severity.WARNING, Subject.OBJECT)
def static_enemy(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An enemy has `collisionType` 2."""
    if obj.kind is ClassType.ENEMY and body_type(obj) == STATIC and not wanders(obj):
        message = f"The enemy {obj} has a body that never moves, so it cannot chase anyone."
        fix = "Remove collisionType, unless it is a turret."
        yield body_problem(obj, "collisionType", message, fix)


@rule("kinematic-without-state", Severity.WARNING, Subject.OBJECT)
def kinematic_without_state(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`collisionType` 4 with no state."""
    if _stands_stateless(obj, KINEMATIC):
        message = f"{obj} can move by itself but has no state, so players would not see it move."
        yield body_problem(obj, "hasState", message, "Set hasState to true.", True)


@rule("spawn-without-state", Severity.WARNING, Subject.OBJECT)
def spawn_without_state(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """Any other spawned object that is not an enemy has no state."""
    if obj.is_parent and obj.kind is not ClassType.ENEMY and _stands_stateless(obj, PUSHABLE):
        message = f"The children of {obj} have no state, so players never see them move or change."
        yield body_problem(obj, "hasState", message, "Set hasState to true.", True)


@rule("pushable-npc", Severity.WARNING, Subject.OBJECT)
def pushable_npc(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An NPC has no `collisionType`."""
    if (
        obj.kind in NPC_KINDS
        and "collisionType" not in obj.private
        and obj.private.get("collisionResponse") is not False
        and not (wanders(obj) or obj.has_plugin_children or unreadable(obj.private_params))
    ):
        message = f"Players can push {obj} around, because it has no collisionType."
        yield body_problem(obj, "collisionType", message, "Set collisionType to 2.", STATIC)
