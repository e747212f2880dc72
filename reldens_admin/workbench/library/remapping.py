"""Keeping a room's contents in their places when its map is replaced. Needs an open action."""

from collections.abc import Mapping
from typing import Any

from django.utils.text import Truncator

from reldens_admin.workspace.errors import UserError
from rooms.models import Room


def rows_on_tiles(room: Room) -> list[Any]:
    return [*room.game_objects.exclude(tile_index=None), *room.change_points.all()]


def keep_columns(room: Room, old_width: int, new_width: int) -> None:
    """Give objects and exits the tile index that their column and row have on the new map."""
    rows = rows_on_tiles(room)
    if outside := [str(row) for row in rows if row.tile_index % old_width >= new_width]:
        raise UserError(
            f"The new map has {new_width} columns, which leaves these outside it: "
            f"{Truncator(', '.join(outside)).chars(300)}. Move or delete them first."
        )
    for row in rows:
        line, column = divmod(row.tile_index, old_width)
        row.tile_index = line * new_width + column
        row.save()


def move_layers(room: Room, successors: Mapping[str, str]) -> None:
    for obj in room.game_objects.filter(layer_name__in=successors):
        obj.layer_name = successors[obj.layer_name]
        obj.save()
