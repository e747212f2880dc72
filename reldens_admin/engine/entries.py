"""What scene data says of each object: the `objectsAnimationsData` entries."""

import random
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.game import Scene, Spawn
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import Layer, TiledMap
from reldens_admin.engine.rows import UNANIMATED, GameObject
from reldens_admin.engine.versions import ClassType

_ANIMATION = {
    "type": "anim",
    "enabled": True,
    "ui": True,
    "frameStart": 0,
    "frameEnd": 0,
    "repeat": 0,
    "hideOnComplete": False,
    "autoStart": False,
}


@dataclass(frozen=True)
class Entry:
    data: JsonObject
    source: GameObject
    #: The respawn row that made it, for a spawned child.
    spawn: Spawn | None = None


def _client_data(obj: GameObject) -> JsonObject:
    own = obj.client | {
        "key": obj.client_key,
        "id": obj.id,
        "targetName": obj.title,
        "layerName": obj.layer_name,
    }
    if obj.kind in UNANIMATED:
        return own
    data = _ANIMATION | own
    if obj.kind is ClassType.ANIMATION:
        return data
    if obj.kind is ClassType.DROP:
        return data | {"type": "rpu", "isInteractive": True}
    data |= {"type": "npc", "isInteractive": True} | own
    return data | {"type": "trader"} if obj.kind is ClassType.TRADER else data


def position(obj: GameObject, tiled_map: TiledMap, tile: int) -> JsonObject:
    x, y = tiled_map.centre(tile)
    x_fix, y_fix = obj.private.get("xFix"), obj.private.get("yFix")
    return {
        "x": x + x_fix if x_fix and js.is_number(x_fix) else x,
        "y": y + y_fix if y_fix and js.is_number(y_fix) else y,
    }


def body_tile(obj: GameObject, tiled_map: TiledMap | None) -> int | None:
    """The tile on which the engine gives a placed object its body, if it finds one."""
    return tiled_map.tile_named(obj.index) if tiled_map and obj.tile_index else None


def _placed(scene: Scene) -> dict[str, Entry]:
    entries = {}
    for obj in scene.loaded:
        if obj.class_type not in UNANIMATED:
            data = _client_data(obj)
            if scene.map and (tile := body_tile(obj, scene.map)) is not None:
                data |= position(obj, scene.map, tile)
            entries[obj.index] = Entry(data, obj)
    return entries


def draw_tiles(scene: Scene) -> dict[str, int]:
    """A tile for each spawned child. The engine draws at random; this draw repeats."""
    children: dict[Layer, list[str]] = defaultdict(list)
    for spawn in scene.spawns:
        children[spawn.layer] += map(spawn.child_index, range(spawn.respawn.instances_limit))
    tiles: dict[str, int] = {}
    for layer, indexes in children.items():
        drawn = random.Random(layer.name).sample(layer.painted, len(indexes))
        tiles.update(zip(indexes, drawn, strict=True))
    return tiles


def _spawned(spawn: Spawn, tiled_map: TiledMap, tiles: Mapping[str, int]) -> dict[str, Entry]:
    parent = spawn.parent
    shared = _client_data(parent) | {
        "asset_key": parent.assets[0].asset_key if parent.assets else None,
        "enabled": True,
        "animations": {
            row.animationKey: js.read_column(row.animationData, False) for row in parent.animations
        },
    }
    if not parent.assets:
        del shared["asset_key"]
    return {
        index: Entry(
            shared | {"key": index} | position(parent, tiled_map, tiles[index]), parent, spawn
        )
        for index in map(spawn.child_index, range(spawn.respawn.instances_limit))
    }


def build_entries(scene: Scene, tiles: Mapping[str, int] | None = None) -> dict[str, Entry]:
    entries = _placed(scene)
    if scene.map:
        tiles = tiles or draw_tiles(scene)
        for spawn in scene.spawns:
            entries |= _spawned(spawn, scene.map, tiles)
    return entries
