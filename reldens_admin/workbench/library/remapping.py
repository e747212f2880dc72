"""Keeping a room's contents in their places when its map is replaced. Needs an open action."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.text import Truncator

from config.models import Config
from objects.models import GameObject
from reldens_admin.engine import js, json_edit
from reldens_admin.engine.config import INITIAL_STATE
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import TiledMap
from reldens_admin.engine.travel import with_destinations
from reldens_admin.engine.versions import ClassType
from reldens_admin.workspace import loader
from reldens_admin.workspace.errors import UserError
from rooms.models import Room


@dataclass(frozen=True)
class Shift:
    """From the old map's grid to the new one's."""

    old_width: int
    old_tile_width: int
    old_tile_height: int
    #: Where the old map's top left tile lies on the new one.
    columns: int
    rows: int
    new: TiledMap

    def tile(self, index: int) -> int | None:
        """None if it falls off the new map."""
        row, column = divmod(index, self.old_width)
        row, column = row + self.rows, column + self.columns
        is_inside = 0 <= column < self.new.width and 0 <= row < self.new.height
        return row * self.new.width + column if is_inside else None

    def point(self, x: float, y: float) -> tuple[int, int]:
        return (
            round((x / self.old_tile_width + self.columns) * self.new.tile_width),
            round((y / self.old_tile_height + self.rows) * self.new.tile_height),
        )


def _rows_on_tiles(room: Room) -> list[Any]:
    return [*room.game_objects.exclude(tile_index=None), *room.change_points.all()]


def has_contents(room: Room) -> bool:
    return bool(_rows_on_tiles(room)) or room.return_points.exists()


def pins(room: Room, shift: Shift) -> list[dict[str, Any]]:
    """Where the room's contents land on the new map, in pixels."""
    places = [
        (getattr(row, "title", "Exit") or str(row), shift.new.centre(tile))
        for row in _rows_on_tiles(room)
        if (tile := shift.tile(row.tile_index)) is not None
    ]
    places += [("Return point", shift.point(p.x, p.y)) for p in room.return_points.all()]
    return [{"text": text, "x": x, "y": y} for text, (x, y) in places]


def _shift_place(place: JsonObject, shift: Shift) -> JsonObject:
    if not all(js.is_number(place.get(axis)) and abs(place[axis]) < 2**32 for axis in "xy"):
        return place
    return place | dict(zip("xy", shift.point(place["x"], place["y"]), strict=True))


def _shift_start(room: Room, shift: Shift) -> None:
    game = loader.load_game()
    if not (game.starting_room and game.starting_room.id == room.pk):
        return
    old = js.spread(game.config.get(INITIAL_STATE))
    for axis, value in json_edit.differences(old, _shift_place(old, shift)).items():
        if row := game.config_row(f"{INITIAL_STATE}/{axis}"):
            setting = Config.objects.get(pk=row.id)
            is_whole = str(row) == INITIAL_STATE
            setting.value = (
                json_edit.patch(setting.value, {axis: value}) if is_whole else str(value)
            )
            setting.save()


def _shift_teleports(room: Room, shift: Shift) -> None:
    def moved(place: JsonObject) -> JsonObject:
        return _shift_place(place, shift) if place["room"] == room.name else place

    for obj in GameObject.objects.filter(class_type=ClassType.TELEPORT.value):
        obj.private_params = with_destinations(obj.private_params, moved)
        obj.save()


def shift_contents(room: Room, shift: Shift) -> None:
    """Move all that has a place in the room: its own rows, the start, and teleports' arrivals."""
    rows, points = _rows_on_tiles(room), list(room.return_points.all())
    outside = [row for row in rows if shift.tile(row.tile_index) is None]
    outside += [p for p in points if shift.new.tile_at(*shift.point(p.x, p.y)) is None]
    if outside:
        raise UserError(
            f"The new map has {shift.new.width} × {shift.new.height} tiles, which leaves these "
            f"outside it: {Truncator(', '.join(map(str, outside))).chars(300)}. "
            "Move or delete them first."
        )
    for row in rows:
        row.tile_index = shift.tile(row.tile_index)
        row.save()
    for point in points:
        point.x, point.y = shift.point(point.x, point.y)
        point.save()
    _shift_start(room, shift)
    _shift_teleports(room, shift)


def move_layers(room: Room, successors: Mapping[str, str]) -> None:
    for obj in room.game_objects.filter(layer_name__in=successors):
        obj.layer_name = successors[obj.layer_name]
        obj.save()
