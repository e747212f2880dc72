"""Objects that are not where they should be, or cannot do their job."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.game import Scene
from reldens_admin.engine.problems import Repair, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.rules.duplicates import duplicates
from reldens_admin.engine.rules.wording import shown
from reldens_admin.engine.spelling import near_miss
from reldens_admin.engine.versions import ClassType


@rule("class-unknown", Severity.WARNING, Subject.OBJECT)
def class_unknown(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An object has no class, or it or its children have one that this version lacks."""
    if obj.is_loaded or (is_provided := scene.has_class(obj.object_class_key)):
        return
    column, key, what = "class_type", "", f"class {obj.class_type}"
    if obj.is_parent:
        column, key = "private_params", "childObjectType"
        if not js.is_number(obj.private[key]):
            return
        what = f"children of class {shown(obj.private[key])}"
    what = f"{what}, which Reldens {obj.version.name} lacks" if obj.class_type else "no class"
    message = f"{obj} has {what}, so the engine skips it unless a plugin provides one."
    fix = "Choose a stock class, or dismiss this for a plugin's."
    if is_provided is not None:
        message = f"{obj} has {what}, and no plugin of the game provides one, so it is skipped."
        fix = f"Choose a stock class, or register a plugin class under the key {obj}."
    yield RowProblem(obj, column, message, fix, key)


@rule("object-layer", Severity.ERROR, Subject.ROOM)
def object_layer(scene: Scene) -> Iterator[RowProblem]:
    """An object's layer is not in the map."""
    if scene.map is None or len(scene.missing_layers) != 1:
        return
    [name] = scene.missing_layers
    fix, repair = "Choose a layer of the map, or add this one in Tiled.", None
    if meant := near_miss(name, scene.map.layer_names):
        fix = f"The map has a layer named “{meant}”: choose that one."
        repair = Repair(f"Move it to {meant}", "layer_name", meant)
    for obj in scene.loaded:
        if obj.layer_name == name:
            effect = "spawns nothing" if obj.is_parent else "gets no body and no position"
            message = f"{obj} {effect}: the map of {scene.room} has no layer “{name}”."
            yield RowProblem(obj, "layer_name", message, fix, name, repair)


@rule("object-tile", Severity.ERROR, Subject.OBJECT)
def object_tile(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A placed object's tile is empty, 0 or off the map."""
    if obj.tile_index is None:
        cause = "it has no tile"
    elif obj.tile_index == 0:
        cause = "the engine takes tile 0 for no tile"
    elif scene.map and obj.tile_index >= scene.map.tile_count:
        cause = f"tile {obj.tile_index} is off the map, whose last is {scene.map.tile_count - 1}"
    else:
        return
    if obj.is_placed and not obj.respawns:
        message = f"{obj} gets no body and no position: {cause}."
        yield RowProblem(obj, "tile_index", message, "Choose a tile of the map other than 0.")


@rule("object-index-clash", Severity.ERROR, Subject.ROOM)
def object_index_clash(scene: Scene) -> Iterator[RowProblem]:
    """Two placed objects get one index, which is the layer's name followed by the tile."""
    placed = [obj for obj in scene.objects if obj.tile_index and obj.is_placed]
    for first, obj in duplicates(placed, lambda obj: obj.index):
        message = f"{obj} and {first} both get the index {obj.index}, so only one of them appears."
        yield RowProblem(obj, "tile_index", message, "Move one to another tile or layer.")


@rule("client-key-clash", Severity.ERROR, Subject.ROOM)
def client_key_clash(scene: Scene) -> Iterator[RowProblem]:
    """Two placed objects in a room share a `client_key`."""
    drawn = [obj for obj in scene.objects if obj.is_placed and obj.kind is not ClassType.BASE]
    for first, obj in duplicates(drawn, lambda obj: obj.client_key):
        yield RowProblem(
            obj,
            "client_key",
            f"{obj} and {first} share the client key “{obj.client_key}”, so the client mixes up "
            "their animations and messages.",
            "Give each a client key of its own. To share a sprite, set asset_key.",
        )


@rule("timing-duration", Severity.ERROR, Subject.OBJECT)
def timing_duration(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A timing object has no `timingDuration`."""
    if (
        obj.kind is ClassType.TIMING
        and "timingDuration" not in obj.client
        and not unreadable(obj.client_params)
    ):
        message = f"{obj} has no timingDuration, so it finishes the moment that it starts."
        fix = "Set timingDuration, in milliseconds."
        yield RowProblem(obj, "client_params", message, fix, "timingDuration")


@rule("enabled-ignored", Severity.WARNING, Subject.OBJECT)
def enabled_ignored(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """`enabled` is off on an object that is not a respawn parent, where it does nothing."""
    if obj.enabled == 0 and obj.is_placed and not obj.respawns:
        message = f"{obj} still appears: only respawn parents can be disabled."
        yield RowProblem(obj, "enabled", message, "To take it out of the game, delete it.")


@rule("enemy-placed", Severity.WARNING, Subject.OBJECT)
def enemy_placed(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An enemy is placed directly, not spawned."""
    if obj.class_type == ClassType.ENEMY and not obj.respawns:
        yield RowProblem(
            obj,
            "class_type",
            f"The enemy {obj} is placed directly, so it gets none of its own skills, never "
            "attacks on sight and never respawns.",
            "Make it a respawn parent (class 7) with childObjectType 4, and add a respawn area.",
        )


@rule("enemy-no-hp", Severity.WARNING, Subject.OBJECT)
def enemy_no_hp(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An enemy has some stats, but no `hp`."""
    if obj.stats and obj.kind is ClassType.ENEMY:
        keys = {scene.stat_keys.get(stat.stat_id) for stat in obj.stats}
        if keys.isdisjoint(("hp", None)):
            yield RowProblem(
                obj.stats[0],
                "stat_id",
                f"The enemy {obj} has no hp, since its own stats replace all of the default "
                "ones, so attacks cannot wear it down.",
                "Add an hp stat.",
            )
