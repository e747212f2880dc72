"""A room's complete scene data, before the filter."""

from collections.abc import Mapping

from reldens_admin.engine import js
from reldens_admin.engine.entries import Entry
from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import map_key
from reldens_admin.engine.rows import ReturnPoint
from reldens_admin.engine.world import world_config


def _return_point(point: ReturnPoint, scene: Scene) -> JsonObject:
    origin = scene.room_names.get(point.from_room_id, False)
    data = {"d": point.direction, "x": point.x, "y": point.y, "p": origin}
    return data | {"de": point.is_default} if point.is_default else data


def build_scene_data(scene: Scene, entries: Mapping[str, Entry]) -> JsonObject:
    room = scene.room
    data: JsonObject = {
        "roomId": room.id,
        "roomName": room.name,
        "roomTitle": room.title,
        "serverUrl": room.server_url,
        "roomMap": map_key(room.map_filename),
        "sceneImages": room.scene_images.split(","),
        "changePoints": [
            {"i": point.tile_index, "n": scene.room_names.get(point.next_room_id)}
            for point in room.change_points
        ],
        "returnPoints": [_return_point(point, scene) for point in room.return_points],
        "roomClassPath": room.room_class_key,
    }
    if default := room.default_return_point:
        data["returnPointDefault"] = _return_point(default, scene)
    if scene.version.rooms_can_be_disabled:
        data["enabled"] = room.is_enabled(scene.version)
    return data | {
        "customData": js.read_column(room.customData, {}),
        "preloadAssets": {
            str(asset.slot): dict(vars(asset)) for obj in scene.loaded for asset in obj.assets
        },
        "objectsAnimationsData": {index: entry.data for index, entry in entries.items()},
        "worldConfig": world_config(room.custom, scene.world),
    }
