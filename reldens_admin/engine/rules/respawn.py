"""Respawn areas that spawn nothing, or not as meant."""

from collections.abc import Iterator

from reldens_admin.engine.collation import fold
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.game import Scene
from reldens_admin.engine.maps import Role
from reldens_admin.engine.problems import Repair, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.rules.repairs import set_key


def _with_areas(scene: Scene) -> list[GameObject]:
    """The parents that should spawn, less those whose cause another rule gives."""
    return [
        obj
        for obj in scene.parents
        if obj.respawns
        and obj.layer_name not in scene.missing_layers
        and not unreadable(obj.private_params)
    ]


@rule("respawn-layer-mismatch", Severity.ERROR, Subject.ROOM)
def respawn_layer_mismatch(scene: Scene) -> Iterator[RowProblem]:
    """A respawn row's layer differs from its object's."""
    for obj in _with_areas(scene):
        own = obj.layer_name
        repair = Repair(f"Use {own}", "layer", own) if Role.RESPAWN in own else None
        for row in obj.respawns:
            if fold(row.layer) != fold(own):
                message = f"{obj} spawns nothing on “{row.layer}”, because it is on “{own}”."
                fix = "Put the object and its respawn area on the same respawn-area layer."
                yield RowProblem(row, "layer", message, fix, repair=repair)


@rule("respawn-layer-name", Severity.ERROR, Subject.ROOM)
def respawn_layer_name(scene: Scene) -> Iterator[RowProblem]:
    """The name of a respawn row's layer lacks `respawn-area`."""
    for obj in _with_areas(scene):
        layers = {fold(row.layer) for row in obj.respawns}
        if Role.RESPAWN not in obj.layer_name and fold(obj.layer_name) in layers:
            yield RowProblem(
                obj,
                "layer_name",
                f"{obj} spawns nothing: the name of its layer, “{obj.layer_name}”, lacks "
                f"“{Role.RESPAWN}”.",
                "Move the object and its respawn area to a layer with that in its name.",
            )


@rule("respawn-flag-missing", Severity.ERROR, Subject.ROOM)
def respawn_flag_missing(scene: Scene) -> Iterator[RowProblem]:
    """A respawn parent has no `shouldRespawn`."""
    for obj in _with_areas(scene):
        if "shouldRespawn" not in obj.private:
            yield RowProblem(
                obj,
                "private_params",
                f"{obj} spawns nothing, because it has no shouldRespawn.",
                "Set shouldRespawn to true.",
                "shouldRespawn",
                set_key(obj, "private_params", ("shouldRespawn",), True),
            )


@rule("respawn-child-missing", Severity.ERROR, Subject.ROOM)
def respawn_child_missing(scene: Scene) -> Iterator[RowProblem]:
    """A respawn parent names no class for its children."""
    for obj in _with_areas(scene):
        # Any other empty value is reported as the wrong type.
        if obj.kind is None and type(obj.private.get("childObjectType", 0)) is int:
            cause = "it names no class for its children"
            if "childObjectClassKey" in obj.private and not obj.version.has_child_class_key:
                cause = f"Reldens {obj.version.name} ignores childObjectClassKey"
            message = f"{obj} spawns nothing, because {cause}."
            fix = "Set childObjectType, which is 4 for enemies."
            yield RowProblem(obj, "private_params", message, fix, "childObjectType")


@rule("respawn-on-placed", Severity.ERROR, Subject.OBJECT)
def respawn_on_placed(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A respawn row points at an object that is not a respawn parent, and the engine skips it."""
    if not (obj.respawns and obj.is_placed):
        return
    if not any(area.parent is obj for area in scene.respawn_areas):
        yield RowProblem(
            obj,
            "class_type",
            f"The respawn area of {obj} spawns nothing, because it is not a respawn parent.",
            "Change its class to multiple (7) and set childObjectType, or delete the area.",
        )


@rule("respawn-flag-false", Severity.WARNING, Subject.ROOM)
def respawn_flag_false(scene: Scene) -> Iterator[RowProblem]:
    """`shouldRespawn` is false, which still spawns."""
    for obj in _with_areas(scene):
        if obj.private.get("shouldRespawn") is False:
            yield RowProblem(
                obj,
                "private_params",
                f"{obj} still spawns: the engine only looks whether shouldRespawn is there.",
                "To stop it, turn the object's enabled off.",
                "shouldRespawn",
            )


@rule("parent-no-area", Severity.WARNING, Subject.ROOM)
def parent_no_area(scene: Scene) -> Iterator[RowProblem]:
    """A respawn parent has no respawn row."""
    for obj in scene.parents:
        if not obj.respawns:
            message = f"{obj} spawns nothing, because it has no respawn area."
            yield RowProblem(obj, "class_type", message, "Add a respawn area on its layer.")


@rule("parent-no-sprite", Severity.WARNING, Subject.ROOM)
def parent_no_sprite(scene: Scene) -> Iterator[RowProblem]:
    """A respawn parent has no asset."""
    for obj in scene.parents:
        if not obj.assets:
            message = (
                f"The children of {obj} are invisible: they use its first asset, and it has none."
            )
            yield RowProblem(obj, "client_key", message, "Add a sprite to this object.")


@rule("respawn-limit-zero", Severity.WARNING, Subject.ROOM)
def respawn_limit_zero(scene: Scene) -> Iterator[RowProblem]:
    """A respawn row has a limit of 0."""
    for spawn in scene.spawns:
        if not spawn.respawn.instances_limit:
            message = f"{spawn.parent} spawns nothing, because its number of instances is 0."
            yield RowProblem(spawn.respawn, "instances_limit", message, "Raise it to 1 or more.")


@rule("respawn-in-walls", Severity.WARNING, Subject.ROOM)
def respawn_in_walls(scene: Scene) -> Iterator[RowProblem]:
    """Tiles of a respawn layer that is in use are walls."""
    for layer in dict.fromkeys(spawn.layer for spawn in scene.spawns):
        if count := scene.map and scene.map.respawn_tiles_in_walls[layer]:
            yield RowProblem(
                scene.room,
                "map_filename",
                f"Objects can spawn inside walls in {scene.room}: walls cover {count:,} of the "
                f"{len(layer.painted):,} tiles of {layer.name}.",
                "In Tiled, erase those tiles from that layer.",
                layer.name,
            )
