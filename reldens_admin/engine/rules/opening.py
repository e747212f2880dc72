"""Rooms that never open. Their clients retry until the server restarts."""

from collections import defaultdict
from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.game import Scene, Spawn
from reldens_admin.engine.maps import Defect, Layer
from reldens_admin.engine.problems import CONVERT_MAP, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rules.wording import listed
from reldens_admin.engine.world import MASKS, world_options

MAX_INSTANCES = 20_000
_CONVERTIBLE = (Defect.NOT_UTF8, Defect.INFINITE, Defect.LAYER_KIND)


def _map_problem(scene: Scene, defect: Defect) -> Iterator[RowProblem]:
    error = scene.map_error
    if error and error.defect is defect:
        message = f"{scene.room} never opens. {error.message}"
        repair = CONVERT_MAP if defect in _CONVERTIBLE else None
        yield RowProblem(scene.room, "map_filename", message, error.fix, repair=repair)


@rule("map-missing", Severity.ERROR, Subject.ROOM, stops_room=True)
def map_missing(scene: Scene) -> Iterator[RowProblem]:
    """The map file does not exist."""
    return _map_problem(scene, Defect.MISSING)


@rule("map-invalid", Severity.ERROR, Subject.ROOM, stops_room=True)
def map_invalid(scene: Scene) -> Iterator[RowProblem]:
    """The map file is not a Tiled JSON map in UTF-8 without a byte order mark."""
    yield from _map_problem(scene, Defect.INVALID)
    yield from _map_problem(scene, Defect.NOT_UTF8)


@rule("map-infinite", Severity.ERROR, Subject.ROOM, stops_room=True)
def map_infinite(scene: Scene) -> Iterator[RowProblem]:
    """The map is infinite."""
    return _map_problem(scene, Defect.INFINITE)


@rule("map-layer-kind", Severity.ERROR, Subject.ROOM, stops_room=True)
def map_layer_kind(scene: Scene) -> Iterator[RowProblem]:
    """The map has an object, group or image layer."""
    return _map_problem(scene, Defect.LAYER_KIND)


@rule("room-class-missing", Severity.WARNING, Subject.ROOM)
def room_class_missing(scene: Scene) -> Iterator[RowProblem]:
    """A room names a plugin class that the running game has not registered."""
    if (key := scene.room.room_class_key) and scene.has_class(key, "roomsClass") is False:
        yield RowProblem(
            scene.room,
            "room_class_key",
            f"Nobody can enter {scene.room}: no plugin of the game provides its class, {key}.",
            "Clear the class, or register it under customClasses.roomsClass.",
        )


@rule("missing-layers", Severity.ERROR, Subject.ROOM, stops_room=True)
def missing_layers(scene: Scene) -> Iterator[RowProblem]:
    """Objects name two or more layers that the map lacks."""
    if len(scene.missing_layers) > 1:
        first = {obj.layer_name: obj for obj in reversed(scene.loaded)}
        missing = [f"{first[name]} is on “{name}”" for name in scene.missing_layers]
        yield RowProblem(
            scene.room,
            "map_filename",
            f"{scene.room} never opens: its objects name layers that the map lacks "
            f"({listed(missing)}).",
            "Move those objects to layers of the map, or add the layers in Tiled.",
        )


@rule("respawn-overflow", Severity.ERROR, Subject.ROOM, stops_room=True, joint=True)
def respawn_overflow(scene: Scene) -> Iterator[RowProblem]:
    """More objects spawn on a layer than it has painted tiles, or than the panel can preview."""
    by_layer: dict[Layer, list[Spawn]] = defaultdict(list)
    for spawn in scene.spawns:
        by_layer[spawn.layer].append(spawn)
    for layer, spawns in by_layer.items():
        wanted = sum(spawn.respawn.instances_limit for spawn in spawns)
        if wanted > min(len(layer.painted), MAX_INSTANCES):
            effect, limit = "never opens", f"its painted tiles ({len(layer.painted):,})"
            if wanted <= len(layer.painted):
                effect, limit = "cannot be previewed", f"the panel's limit of {MAX_INSTANCES:,}"
            yield RowProblem(
                max(spawns, key=lambda spawn: spawn.respawn.instances_limit).respawn,
                "instances_limit",
                f"{scene.room} {effect}: the instances on {layer.name} ({wanted:,}) "
                f"outnumber {limit}.",
                "Lower the number of instances, or paint more tiles on that layer.",
                key=layer.name,
            )


@rule("respawn-not-parent", Severity.ERROR, Subject.ROOM, stops_room=True)
def respawn_not_parent(scene: Scene) -> Iterator[RowProblem]:
    """A respawn row points at an object that has `shouldRespawn` but is not of class 7."""
    for obj in {area.parent.id: area.parent for area in scene.respawn_areas}.values():
        if not obj.is_parent:
            yield RowProblem(
                obj,
                "class_type",
                f"{scene.room} never opens: {obj} has a respawn area but is not a respawn parent.",
                "Change its class to multiple (7) and set childObjectType, or delete the area.",
            )


@rule("masks-null", Severity.ERROR, Subject.ROOM, stops_room=True)
def masks_null(scene: Scene) -> Iterator[RowProblem]:
    """`collisionsGroupsByType` is null."""
    option = world_options(scene.room.custom, scene.world)[MASKS]
    if option.value is None:
        message = f"{scene.room} never opens: the {option.origin}'s {MASKS} is null."
        yield RowProblem(scene.room, "customData", message, "Remove it, to use the default.", MASKS)


def _joins_anywhere(scene: Scene) -> bool:
    return js.truthy(scene.room.custom.get("joinInRandomPlace"))


@rule("random-join-no-return-point", Severity.ERROR, Subject.ROOM, stops_room=True)
def random_join_no_return_point(scene: Scene) -> Iterator[RowProblem]:
    """`joinInRandomPlace` is on in a room with no return point."""
    if _joins_anywhere(scene) and not scene.room.return_points:
        yield RowProblem(
            scene.room,
            "customData",
            f"{scene.room} never opens: joinInRandomPlace needs a return point, and it has none.",
            "Add a return point, or turn joinInRandomPlace off.",
        )


@rule("random-join-no-path-finder", Severity.ERROR, Subject.ROOM, stops_room=True)
def random_join_no_path_finder(scene: Scene) -> Iterator[RowProblem]:
    """`joinInRandomPlace` is on and `usePathFinder` is off, from 39.9."""
    if (
        _joins_anywhere(scene)
        and scene.version.path_finder_is_optional
        and scene.room.custom.get("usePathFinder") is False
    ):
        yield RowProblem(
            scene.room,
            "customData",
            f"{scene.room} never opens: joinInRandomPlace picks its tile with the path finder, "
            "which is off.",
            "Remove usePathFinder, or turn joinInRandomPlace off.",
        )
