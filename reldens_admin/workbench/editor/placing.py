"""Finding tiles and layers for things, and moving them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from objects.models import GameObject
from reldens_admin.engine.game import Scene
from reldens_admin.engine.maps import Role, TiledMap
from reldens_admin.engine.rules.bodies import is_door
from reldens_admin.workspace.errors import UserError
from rooms.models import STEPS, ChangePoint, ReturnPoint

Movable = GameObject | ChangePoint | ReturnPoint

_SEARCH_RADIUS, _BESIDE = 12, 2


@dataclass(frozen=True)
class Place:
    """A tile of a room's map."""

    scene: Scene
    map: TiledMap
    tile: int

    @classmethod
    def at(cls, scene: Scene, tile: int) -> "Place":
        if scene.map is None:
            raise UserError(f"{scene.room} has no readable map. Upload one first.")
        if not 0 <= tile < scene.map.tile_count:
            raise UserError(f"Tile {tile} is not on the map of {scene.room}.")
        return cls(scene, scene.map, tile)

    @property
    def column(self) -> int:
        return self.tile % self.map.width

    @property
    def row(self) -> int:
        return self.tile // self.map.width

    @property
    def centre(self) -> tuple[int, int]:
        x, y = self.map.centre(self.tile)
        return int(x), int(y)

    @property
    def is_wall(self) -> bool:
        return self.tile in self.map.walls

    @property
    def is_exit(self) -> bool:
        return self.tile in self.scene.exit_tiles

    def step(self, across: int, down: int) -> "Place | None":
        column, row = self.column + across, self.row + down
        if 0 <= column < self.map.width and 0 <= row < self.map.height:
            return Place(self.scene, self.map, row * self.map.width + column)
        return None

    def neighbours(self) -> Iterator["Place"]:
        return filter(None, (self.step(*step) for step in STEPS.values()))

    def facing(self, other: "Place") -> str:
        across, down = other.column - self.column, other.row - self.row
        return max(STEPS, key=lambda name: STEPS[name][0] * across + STEPS[name][1] * down)

    @property
    def middle(self) -> "Place":
        tile = self.map.height // 2 * self.map.width + self.map.width // 2
        return Place(self.scene, self.map, tile)

    def _distance(self, other: "Place") -> int:
        return (self.column - other.column) ** 2 + (self.row - other.row) ** 2

    def is_beside(self, other: "Place") -> bool:
        return self._distance(other) <= _BESIDE**2

    def nearest_free(self) -> "Place":
        """The closest walkable tile with no object, from which a player touches no exit.

        This tile counts as an exit. In a tie, the one towards the middle wins.
        """
        taken = {self.tile, *self.map.painted_exits, *self.scene.exit_tiles}
        taken.update(obj.tile_index or 0 for obj in self.scene.objects)
        reach = range(-_SEARCH_RADIUS, _SEARCH_RADIUS + 1)
        around = filter(None, (self.step(across, down) for across in reach for down in reach))
        free = [p for p in around if p.tile not in taken and self.map.is_walkable(p.tile)]
        free.sort(key=lambda p: (p._distance(self), p._distance(self.middle)))
        exits = {self.tile, *self.scene.exit_tiles}
        for place in free:
            if not any(self.scene.touches_exit(*place.centre, tile) for tile in exits):
                return place
        raise UserError(f"There is no free tile near tile {self.tile} of {self.scene.room}.")

    def free_layer(self) -> str:
        """A layer with no object on this tile; if possible one with no role, such as the ground."""
        taken = {obj.layer_name for obj in self.scene.objects if obj.tile_index == self.tile}
        names = [layer.name for layer in self.map.layers if layer.name not in taken]
        if not names:
            raise UserError("Every layer already has an object on this tile. Choose another tile.")
        return min(names, key=lambda name: any(role in name for role in Role))


def _bring_way_back(exit: ChangePoint, to: Place) -> None:
    """Players who come back still arrive beside the exit, unless they do so beside another."""
    exits = ChangePoint.objects.filter(room=exit.room_id, next_room=exit.next_room_id)
    for point in ReturnPoint.objects.filter(room=exit.room_id, from_room__in=[exit.next_room_id]):
        if (tile := to.map.tile_at(point.x, point.y)) is None:
            continue
        arrival = replace(to, tile=tile)
        near = [e for e in exits if arrival.is_beside(replace(to, tile=e.tile_index))]
        if near == [exit]:
            beside = to.nearest_free()
            point.direction = to.facing(beside)
            move(point, beside)


def move(row: Movable, to: Place) -> None:
    if isinstance(row, ReturnPoint):
        row.x, row.y = to.centre
        row.save()
        return
    if isinstance(row, GameObject) and row.pk in {o.id for o in to.scene.objects if is_door(o)}:
        # A door leads nowhere without the exit beneath it.
        for point in ChangePoint.objects.filter(room=row.room_id, tile_index__in=[row.tile_index]):
            move(point, to)
    if isinstance(row, ChangePoint):
        _bring_way_back(row, to)
    row.tile_index = to.tile
    row.save()
