"""Plain data for testing the engine model with no database."""

import json
from itertools import count

from reldens_admin.engine.checks import check_game, check_room
from reldens_admin.engine.config import ConfigRow
from reldens_admin.engine.files import File, Files
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import read_map
from reldens_admin.engine.rows import Asset, GameObject, Respawn, Room
from reldens_admin.engine.versions import V39_9, ClassType

_ids = count(1)
RESPAWN_LAYER = "respawn-area"
STAT_KEYS = {1: "hp", 2: "atk"}
ITEM_KEYS = {1: "axe", 2: "coins"}
IMAGES = ("maps/tiles.png", "custom/sprites/sprite.png", "custom/sprites/other.png")


def tiled(layers=None, width=10, height=10, **overrides):
    """A map's JSON. `layers` gives the painted tiles by layer name."""
    layers = layers or {"ground": range(width * height), RESPAWN_LAYER: range(50, 70)}
    return {
        "orientation": "orthogonal",
        "width": width,
        "height": height,
        "tilewidth": 32,
        "tileheight": 32,
        "tilesets": [{"firstgid": 1, "name": "tiles", "image": "tiles.png"}],
        "layers": [
            {"name": name, "data": [int(tile in painted) for tile in range(width * height)]}
            for name, painted in layers.items()
        ],
    } | overrides


def make_files(maps, images=IMAGES):
    files = [File(f"maps/{name}.json", name) for name in maps]
    files += [File(path, path, 96, 128) for path in images]
    return Files({f.path: f for f in files}, lambda name: read_map(json.dumps(maps[name]).encode()))


def _text(params):
    return params if params is None or isinstance(params, str) else json.dumps(params)


def make_room(name="town", custom=None, **columns):
    defaults = {
        "id": 1,
        "title": name.title(),
        "map_filename": f"{name}.json",
        "scene_images": "tiles.png",
        "room_class_key": None,
        "server_url": None,
    }
    return Room(name=name, customData=_text(custom), **defaults | columns)


def make_object(class_type=3, private=None, client=None, version=V39_9, **columns):
    """An object with a sprite of its own."""
    pk = columns.pop("id", None) or next(_ids)
    key = columns.get("client_key", f"thing_{pk}")
    sprite = Asset(pk, pk, "spritesheet", key, "sprite.png", '{"frameWidth":32,"frameHeight":32}')
    defaults = {
        "room_id": 1,
        "layer_name": "ground",
        "tile_index": pk % 49 + 1,
        "object_class_key": f"thing_{pk}",
        "client_key": key,
        "title": None,
        "enabled": 1,
        "assets": [sprite],
    }
    return GameObject(
        id=pk,
        class_type=class_type,
        private_params=_text(private),
        client_params=_text(client),
        version=version,
        **defaults | columns,
    )


def make_parent(child_type=4, private=None, instances=3, layer=RESPAWN_LAYER, **columns):
    private = {"shouldRespawn": True, "childObjectType": child_type} | (private or {})
    parent = make_object(7, private, **{"layer_name": layer, "tile_index": None} | columns)
    parent.respawns.append(Respawn(next(_ids), parent.id, 1000, instances, layer))
    return parent


def make_scene(*objects, room=None, tiled_map=None, version=V39_9, files=None, config=()):
    room = room or make_room()
    files = files or make_files({room.name: tiled_map or tiled()})
    return Game(version, config, {room.id: room}, files).scene(room, objects)


def make_game(*rooms, objects=(), tiled_map=None, config=(), version=V39_9, files=None, **more):
    """A game whose rooms share one map. `config` holds (scope/path, value, type) in id order."""
    rooms = rooms or [make_room()]
    rows = [
        ConfigRow(pk, *path.split("/", 1), value, value_type)
        for pk, (path, value, value_type) in enumerate(config, 1)
    ]
    files = files or make_files({room.name: tiled_map or tiled() for room in rooms})
    teleports = [obj for obj in objects if obj.class_type == ClassType.TELEPORT]
    by_id = {room.id: room for room in rooms}
    return Game(version, rows, by_id, files, teleports, **more)


def problems_of(*objects, rooms=(), **options):
    """Every problem of a game that has these objects in its first room."""
    options.setdefault("version", objects[0].version if objects else V39_9)
    game = make_game(*rooms, objects=objects, **options)
    first, *others = game.rooms.values()
    keys = {"stat_keys": STAT_KEYS, "item_keys": ITEM_KEYS}
    scenes = [game.scene(first, objects, **keys), *(game.scene(room, ()) for room in others)]
    return check_game(game) + [p for scene in scenes for p in check_room(scene).problems]
