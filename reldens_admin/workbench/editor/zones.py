"""What is painted on a room's map: its walls, respawn areas and exits."""

from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import Layer, Role, TiledMap


def painted_areas(tiled_map: TiledMap) -> list[Layer]:
    return [layer for layer in tiled_map.layers_for(Role.RESPAWN) if layer.painted]


def instances_on(layer: Layer, scene: Scene) -> int:
    return sum(spawn.respawn.instances_limit for spawn in scene.spawns if spawn.layer is layer)


def _area(layer: Layer, scene: Scene, tiled_map: TiledMap) -> JsonObject:
    # Over the middle of its top row, where it hides the least.
    width = tiled_map.width
    top = [tile for tile in layer.painted[:width] if tile // width == layer.painted[0] // width]
    x, y = tiled_map.centre(top[len(top) // 2])
    text = f"{layer.name}: {instances_on(layer, scene):,} on {len(layer.painted):,} tiles"
    return {"x": x, "y": y, "text": text}


def zones_in(scene: Scene) -> JsonObject:
    """The places in the map's list of the layers that have each role, and the areas' labels."""
    if not (tiled_map := scene.map):
        return {}
    roles = {"walls": Role.COLLISIONS, "areas": Role.RESPAWN, "exits": Role.CHANGE_POINTS}
    return {
        "layers": {
            name: [tiled_map.layers.index(layer) for layer in tiled_map.layers_for(role)]
            for name, role in roles.items()
        },
        "labels": [_area(layer, scene, tiled_map) for layer in painted_areas(tiled_map)],
    }
