"""The places where players appear."""

from collections.abc import Iterator

from reldens_admin.engine.game import Scene
from reldens_admin.engine.maps import TiledMap
from reldens_admin.engine.problems import RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import ReturnPoint
from reldens_admin.engine.rules.bodies import solid_objects


def _tiles(scene: Scene) -> Iterator[tuple[ReturnPoint, int | None, TiledMap]]:
    if tiled_map := scene.map:
        for point in scene.room.return_points:
            yield point, tiled_map.tile_at(point.x, point.y), tiled_map


def _arriving(point: ReturnPoint, scene: Scene) -> str:
    return f"Players who arrive at ({point.x}, {point.y}) in {scene.room}"


@rule("arrival-off-map", Severity.ERROR, Subject.ROOM)
def arrival_off_map(scene: Scene) -> Iterator[RowProblem]:
    """A return point is off the map."""
    for point, tile, tiled_map in _tiles(scene):
        if tile is None:
            extent = tiled_map.extent
            yield RowProblem(
                point,
                "y" if 0 <= point.x < extent["x"] else "x",
                f"{_arriving(point, scene)} are outside the map and cannot walk into it.",
                f"Choose a position within its {extent['x']} × {extent['y']} pixels.",
            )


@rule("arrival-in-wall", Severity.ERROR, Subject.ROOM)
def arrival_in_wall(scene: Scene) -> Iterator[RowProblem]:
    """A return point is in a wall."""
    for point, tile, tiled_map in _tiles(scene):
        if tile in tiled_map.walls:
            message = f"{_arriving(point, scene)} are inside a wall."
            yield RowProblem(point, "x", message, "Move the return point to a free tile.")


@rule("arrival-on-exit", Severity.WARNING, Subject.ROOM)
def arrival_on_exit(scene: Scene) -> Iterator[RowProblem]:
    """A player at a return point stands on an exit, or touches one."""
    for point, tile, _ in _tiles(scene):
        exits = scene.exit_tiles
        if tile in exits or any(scene.touches_exit(point.x, point.y, other) for other in exits):
            message = f"{_arriving(point, scene)} touch an exit, which may send them on at once."
            yield RowProblem(
                point, "x", message, "Move the return point a tile away from the exit."
            )


@rule("arrival-blocked", Severity.WARNING, Subject.ROOM)
def arrival_blocked(scene: Scene) -> Iterator[RowProblem]:
    """A solid object stands on a return point."""
    solid = solid_objects(scene) if scene.room.return_points else {}
    for point, tile, _ in _tiles(scene):
        if obj := solid.get(tile):
            message = f"{_arriving(point, scene)} are inside {obj}, which is solid."
            yield RowProblem(obj, "tile_index", message, "Move one of the two.", str(point.id))


@rule("arrival-hidden", Severity.WARNING, Subject.ROOM)
def arrival_hidden(scene: Scene) -> Iterator[RowProblem]:
    """A return point is never used: an earlier one elsewhere has the same origin, or none."""
    room, default = scene.room, scene.room.default_return_point
    for point in room.return_points:
        first = room.arrival_from(point.from_room_id)
        if first is None or (first.x, first.y) == (point.x, point.y):
            continue
        is_twin = first.from_room_id == point.from_room_id
        origin = scene.room_names.get(point.from_room_id)
        # The default also receives those who choose the room at login.
        if (is_twin and point is default) or not (origin or point.from_room_id is None):
            continue
        yield RowProblem(
            point,
            "from_room_id",
            f"Players from {origin or 'other rooms'} never arrive at ({point.x}, {point.y}) in "
            f"{room}: the return point at ({first.x}, {first.y}) takes them, and comes first.",
            "Delete one of the two."
            if is_twin
            else "Give that one an origin, or delete it and add it again so that it comes last.",
        )
