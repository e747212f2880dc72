"""Duplicating an object or a whole room. Each needs an open action."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from audio.models import Sound
from objects.models import Asset, GameObject
from objects.sprites import keep_sprites_loadable
from reldens_admin.engine import json_edit, rows
from reldens_admin.engine.files import MAPS, map_path
from reldens_admin.engine.game import Scene
from reldens_admin.engine.maps import map_key
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary import NPC_KINDS
from reldens_admin.workbench.library.parts import room_rows
from reldens_admin.workbench.library.placing import add_map
from reldens_admin.workspace import loader
from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.copies import Copies, redirect, save_as_new, with_parts
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.names import Keys, safe_stem
from rooms.models import ReturnPoint, Room


def object_keys() -> Keys:
    return Keys(GameObject.objects.values_list("object_class_key", flat=True))


def claim_object_keys(new_rows: list[Any]) -> dict[str, str]:
    """Give the objects among these rows keys that are free. Returns the new keys by the old."""
    keys, claimed = object_keys(), {}
    for row in new_rows:
        if isinstance(row, GameObject):
            old = row.object_class_key
            row.object_class_key = claimed[old] = keys.claim(old)
    return claimed


def claim_sound_keys(new_rows: list[Any]) -> None:
    keys = Keys(Sound.objects.values_list("audio_key", flat=True))
    for sound in (row for row in new_rows if isinstance(row, Sound)):
        sound.audio_key = keys.claim(sound.audio_key)


def room_names(map_digest: str = "") -> Keys:
    """Gives names that no room has, and no map file either, unless it has this very content."""
    files = GameFile.objects.filter(path__startswith=MAPS, path__endswith=".json")
    maps = map(map_key, files.exclude(digest=map_digest).values_list("path", flat=True))
    return Keys([*Room.objects.values_list("name", flat=True), *maps], "-")


def free_room_name(wanted: str, map_digest: str = "") -> str:
    return room_names(map_digest).claim(safe_stem(wanted))


def duplicate_object(obj: GameObject) -> GameObject:
    """A copy in the same room, on the nearest free tile."""
    scene, changes_before = _scene_of(obj), len(current_draft().changes)
    copy: GameObject
    copy, *parts = with_parts(obj)
    old_key = copy.client_key
    client_key = Keys(other.client_key for other in scene.objects).claim(old_key)
    original = next(other for other in scene.objects if other.id == obj.pk)
    parts = _with_own_sprite(parts, original, scene, client_key)
    if original.is_placed and original.kind in NPC_KINDS and "asset_key" in original.client:
        copy.client_params = json_edit.patch(copy.client_params, {"asset_key": json_edit.UNSET})
    claim_object_keys([copy])
    copy.client_key = client_key
    copy.tile_index = _free_tile(copy, scene)
    copies = save_as_new([copy, *parts])
    copy.rename_animations(copy.animation_owner._replace(client_key=old_key))
    copy.save()
    keep_sprites_loadable(_scene_of(copy))
    _excuse_inherited(copies, [scene.room.id], changes_before)
    return copy


def _scene_of(obj: GameObject) -> Scene:
    if obj.room_id is None or (scene := loader.load_scene(obj.room_id)) is None:
        raise UserError(f"{obj} is in no room. Give it one, and then duplicate it.")
    return scene


def _with_own_sprite(parts: list[Any], obj: rows.GameObject, scene: Scene, key: str) -> list[Any]:
    """The parts, with the object's sprite under the key by which its copy will look for it.

    Sharing the original's by `asset_key` would not do: 39.8 would then send the values
    that the two have in common once, and restore them only for the copy.
    """
    source = (scene.textures | {a.asset_key: a for a in obj.assets}).get(obj.texture_key or "")
    # An NPC that shared a key would never answer.
    shares = "asset_key" in obj.client and not obj.is_parent and obj.kind not in NPC_KINDS
    if source is None or shares:
        return parts
    sprite = Asset.objects.get(pk=source.id)
    sprite.asset_key, sprite.object_id = key, obj.id
    return [sprite, *(part for part in parts if part != sprite)]


def _free_tile(obj: GameObject, scene: Scene) -> int | None:
    if obj.class_type_id == ClassType.MULTIPLE and obj.tile_index is None:
        return None
    taken = {other.tile_index or 0 for other in scene.objects}
    if scene.map is None:
        return max(taken) + 1
    taken |= scene.exit_tiles
    taken |= {scene.map.tile_at(point.x, point.y) or 0 for point in scene.room.return_points}
    width, walls = scene.map.width, scene.map.walls
    row, column = divmod(obj.tile_index or 0, width)

    def distance(tile: int) -> tuple[bool, int, int]:
        return tile in walls, (tile // width - row) ** 2 + (tile % width - column) ** 2, -tile

    if free := set(range(1, scene.map.tile_count)) - taken:
        return min(free, key=distance)
    raise UserError(f"{scene.room} has no free tile for a copy of {obj}.")


def duplicate_rooms(wanted: Mapping[Room, Mapping[str, str]]) -> list[Room]:
    """Copies, each with the `name` and `title` given and a map file of its own.

    Their exits and teleports lead to each other, or else where the originals' do.
    """
    changes_before = len(current_draft().changes)
    new_rows = room_rows(*wanted)
    rooms: list[Room] = new_rows[: len(wanted)]
    for copy, values in zip(rooms, wanted.values(), strict=True):
        copy.name, copy.title = values["name"], values["title"]
        if tiled := GameFile.objects.filter(path=map_path(copy.map_filename)).first():
            copy.map_filename = add_map(copy.name, tiled.blob.read_bytes())
    redirect(new_rows, Room, "name", {room.name: values["name"] for room, values in wanted.items()})
    claim_object_keys(new_rows)
    claim_sound_keys(new_rows)
    copies = save_as_new(new_rows)
    for row in new_rows:
        if isinstance(row, ReturnPoint) and row.room not in rooms:
            row.overtake_general_points()
    _excuse_inherited(copies, [room.pk for room in wanted], changes_before)
    return rooms


def _excuse_inherited(copies: Copies, room_ids: list[int], changes_before: int) -> None:
    """Let through the errors that the originals have too."""
    draft = current_draft()
    for problem in ChangeCheck(draft.changes[changes_before:], also=room_ids, rows=copies).before:
        if copy := copies.get((problem.table, problem.row_id)):
            room = copies.get((Room.table, problem.room_id or 0))
            room_id = room.pk if room else problem.room_id
            draft.excused.add(replace(problem, row_id=copy.pk, room_id=room_id).identity)
