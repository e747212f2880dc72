"""Duplicating an object or a whole room. Each needs an open action."""

from typing import Any

from objects.models import Asset, GameObject
from reldens_admin.engine import js
from reldens_admin.engine.files import map_path
from reldens_admin.engine.game import Scene
from reldens_admin.engine.versions import ClassType
from reldens_admin.workbench.library.names import Keys
from reldens_admin.workbench.library.parts import room_rows, save_as_new, with_parts
from reldens_admin.workspace import snapshot
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile
from rooms.models import Room


def object_keys() -> Keys:
    return Keys(GameObject.objects.values_list("object_class_key", flat=True))


def duplicate_object(obj: GameObject, *, tile_index: int | None = None) -> GameObject:
    """A copy in the same room: on this tile, or else on the nearest free one."""
    scene = snapshot.load_scene(obj.room_id) if obj.room_id else None
    if scene is None:
        raise UserError(f"{obj} is in no room. Give it one, and then duplicate it.")
    copy: GameObject
    copy, *parts = with_parts(obj)
    old_key = copy.client_key
    client_key = Keys(other.client_key for other in scene.objects).claim(old_key)
    parts = _with_own_sprite(copy, parts, client_key)
    copy.object_class_key = object_keys().claim(copy.object_class_key)
    copy.client_key = client_key
    copy.tile_index = _free_tile(copy, scene) if tile_index is None else tile_index
    save_as_new([copy, *parts])
    copy.rename_animations(copy.animation_owner._replace(client_key=old_key))
    copy.save()
    return copy


def _with_own_sprite(obj: GameObject, parts: list[Any], key: str) -> list[Any]:
    """The parts, with the object's sprite under the key by which its copy will look for it.

    Sharing the original's by `asset_key` would not do: 39.8 would then send the values
    that the two have in common once, and restore them only for the copy.
    """
    assets = [part for part in parts if isinstance(part, Asset)]
    if obj.class_type_id == ClassType.MULTIPLE:
        sprite = next(iter(assets), None)
    elif "asset_key" in js.read_params(obj.client_params):
        sprite = None
    else:
        in_room = Asset.objects.filter(object__room=obj.room_id).order_by("pk")
        sprite = next((a for a in (*assets, *in_room) if a.asset_key == obj.client_key), None)
    if sprite is None:
        return parts
    sprite.asset_key, sprite.object_id = key, obj.pk
    return parts if sprite in parts else [*parts, sprite]


def _free_tile(obj: GameObject, scene: Scene) -> int | None:
    if obj.class_type_id == ClassType.MULTIPLE and obj.tile_index is None:
        return None
    taken = {other.tile_index or 0 for other in scene.objects}
    if scene.map is None:
        return max(taken) + 1
    taken |= {point.tile_index for point in scene.room.change_points}
    taken |= {scene.map.tile_at(point.x, point.y) or 0 for point in scene.room.return_points}
    width, walls = scene.map.width, scene.map.walls
    row, column = divmod(obj.tile_index or 0, width)

    def distance(tile: int) -> tuple[bool, int, int]:
        return tile in walls, (tile // width - row) ** 2 + (tile % width - column) ** 2, -tile

    if free := set(range(1, scene.map.tile_count)) - taken:
        return min(free, key=distance)
    raise UserError(f"{scene.room} has no free tile for a copy of {obj}.")


def duplicate_room(room: Room, *, name: str, title: str) -> Room:
    """A copy with a map file of its own, whose exits lead where the original's do."""
    rows = room_rows(room)
    copy: Room = rows[0]
    copy.name, copy.title = name, title
    if tiled := GameFile.objects.filter(path=map_path(room.map_filename)).first():
        copy.map_filename = f"{name}.json"
        _copy_file(tiled, map_path(copy.map_filename))
    keys = object_keys()
    for row in rows:
        if isinstance(row, GameObject):
            row.object_class_key = keys.claim(row.object_class_key)
    save_as_new(rows)
    return copy


def _copy_file(file: GameFile, path: str) -> None:
    existing = GameFile.objects.filter(path__iexact=path).first()
    if existing is None:
        GameFile.from_row(file.to_row() | {"id": None, "path": path}).save()
    elif (existing.path, existing.digest) != (path, file.digest):
        raise UserError(f"There is already a file {existing.path}. Choose another name.")
