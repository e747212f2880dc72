"""For each rule, a small game that breaks it and nothing else, and its sound counterpart."""

# ruff: noqa: E501 (one line for each game)

from functools import partial

from reldens_admin.engine.checks import check_links
from reldens_admin.engine.config import ValueType
from reldens_admin.engine.game import BrokenLink
from reldens_admin.engine.plugin import Plugin
from reldens_admin.engine.rows import (
    Animation,
    Asset,
    ChangePoint,
    ObjectStat,
    Price,
    Respawn,
    ReturnPoint,
    Reward,
    SaleReward,
    StockItem,
)
from reldens_admin.engine.versions import V39_8, V39_9
from reldens_admin.engine.vocabulary.client import TRADE_OPTIONS
from tests.support.record_cases import RECORD_CASES
from tests.support.scenes import (
    RESPAWN_LAYER,
    make_files,
    make_object,
    make_parent,
    make_room,
    problems_of,
    tiled,
)

STRING, FLOAT, BOOLEAN, JSON, COMMA_SEPARATED = ValueType
START = "server/players/initialState"
WORLD = "server/rooms/world"
LOGIN_ROOMS = "client/rooms/selection/loginAvailableRooms"
MASKS = {"1": 127, "2": 15, "4": 127, "8": 63, "16": 13, "32": 15, "64": 5}
WALKS = {"randomMovement": {"maxTiles": 2}, "collisionType": 4, "hasState": True}
DOOR = {"runOnHit": True, "collisionResponse": False}
#: The centre of tile 11.
SPOT = (48, 48)


def game(*objects, **options):
    """Call the result for the game's problems."""
    return partial(problems_of, *objects, **options)


def prop(private=None, client=None, **columns):
    return make_object(2, private, client, **columns)


def npc(private=None, client=None, class_type=3, **columns):
    return make_object(class_type, {"collisionType": 2} | (private or {}), client, **columns)


def sheet(pk=1, owner=1, key="thing_1", file="sprite.png", params='{"frameWidth":32}', **columns):
    return Asset(pk, owner, columns.get("asset_type", "spritesheet"), key, file, params)


def sprites(*assets, version=V39_9):
    return game(prop(id=1, assets=list(assets), version=version))


def parent(private, areas=(RESPAWN_LAYER,), class_type=7, **columns):
    rows = [Respawn(pk, 1, 1000, 3, layer) for pk, layer in enumerate(areas, 1)]
    columns = {"layer_name": RESPAWN_LAYER, "tile_index": None} | columns
    return make_object(class_type, private, id=1, respawns=rows, **columns)


def walker(key):
    return game(make_parent(id=1, animations=[Animation(1, 1, key, '{"start":0,"end":2}')]))


def room(name="town", pk=1, exits=(), arrivals=(), custom=None):
    """`exits` holds (tile, room id), and `arrivals` holds (x, y, room id of the origin)."""
    return make_room(
        name,
        custom,
        id=pk,
        change_points=[ChangePoint(pk * 10 + n, pk, *e) for n, e in enumerate(exits)],
        return_points=[
            ReturnPoint(pk * 10 + n, pk, "down", x, y, 0, origin)
            for n, (x, y, origin) in enumerate(arrivals)
        ],
    )


def custom(data, **columns):
    return game(rooms=[room(custom=data, **columns)])


def cave(pk=2, exits=(), arrivals=((*SPOT, None),), custom=None):
    return room(f"cave{pk}", pk, exits, arrivals, custom)


def town_with(*exits, objects=(), arrivals=(), caves=None, **options):
    rooms = [room(exits=exits, arrivals=arrivals), *(caves or [cave(2), cave(3)])]
    return game(*objects, rooms=rooms, **options)


def on_map(layers=None, *objects, **overrides):
    return game(*objects, tiled_map=tiled(layers, **overrides))


def with_layer(**layer):
    return game(tiled_map=tiled() | {"layers": [{"name": "ground"} | layer]})


def config(*rows, **options):
    return game(config=rows, **options)


def start(room_id=1, x=SPOT[0], y=SPOT[1]):
    values = {"room_id": room_id, "x": x, "y": y}
    return [(f"{START}/{key}", str(value), FLOAT) for key, value in values.items()]


def teleport(name):
    return npc({"destinations": {"1": {"room": name}}}, class_type=9)


def dialog(value, destination="town"):
    options = {"options": {"1": {"label": "Yes", "value": value}}}
    return npc({"destinations": {"1": {"room": destination}}}, options, class_type=9)


def trader(price=10, refund=5, is_taken=1, client=None, **columns):
    rows = {
        "stock": [StockItem(1, 1, -1, 1)],
        "prices": [Price(1, 1, "axe", "coins", price, is_taken)],
        "sale_rewards": [SaleReward(1, 1, "axe", "coins", refund)],
    }
    client = {"options": TRADE_OPTIONS} if client is None else client
    return game(npc(client=client, class_type=5, **rows | columns))


def tileset(**values):
    return on_map(tilesets=[{"name": "tiles"} | values])


def cut(**values):
    """The image is 96 by 128 pixels."""
    return tileset(image="tiles.png", **{"tilewidth": 32, "tileheight": 32} | values)


def borrowing(make, version=V39_9, **options):
    """An object that is drawn with another's sprite."""
    return [
        prop(client_key="lent", version=version),
        make(client={"asset_key": "lent"}, assets=[], version=version, **options),
    ]


def links(*broken, version=V39_9):
    return partial(check_links, [BrokenLink("objects", 1, *link) for link in broken], version)


GUESTS = [("client/general/users/allowGuest", "1", BOOLEAN)]
DEATH = "server/players/death/teleportToTown"
NO_ROOM = ("room_id", None, "room")
STANDS = {"hasState": True, "collisionType": 2}
OPEN = {"allowGuest": True}
SPAWNS = {"shouldRespawn": True, "childObjectType": 4}
WALLED = tiled({"ground": (), "collisions": [11]})
PAINTED_EXIT = tiled({"ground": (), "change-points": [5]})
ANYWHERE = {"joinInRandomPlace": True}
ONE_ARRIVAL = [(*SPOT, None)]
TWO_DIGITS = {"ground": (), "ground1": ()}

# fmt: off
CASES = {
    "map-missing": (game(files=make_files({"Town": tiled()})), game()),
    "map-invalid": (game(tiled_map=tiled() | {"width": "10"}), game()),
    "map-infinite": (on_map(infinite=True), on_map(infinite=False)),
    "map-layer-kind": (with_layer(objects=[]), with_layer(data=[0] * 100)),
    "map-encoded": (with_layer(data="AAAA", compression="zlib"), with_layer(data="AAAA")),
    "missing-layers": (
        game(prop(layer_name="roof"), prop(layer_name="attic")),
        on_map({"roof": (), "attic": ()}, prop(layer_name="roof"), prop(layer_name="attic")),
    ),
    "respawn-overflow": (
        game(make_parent(instances=10), make_parent(instances=11)),
        game(make_parent(instances=20), make_parent(instances=11, enabled=0)),
    ),
    "respawn-not-parent": (game(parent(SPAWNS, class_type=4, enabled=0)), game(parent(SPAWNS))),
    "masks-null": (custom({"collisionsGroupsByType": None}), custom({"collisionsGroupsByType": MASKS})),
    "random-join-no-return-point": (custom(ANYWHERE), custom(ANYWHERE, arrivals=ONE_ARRIVAL)),
    "random-join-no-path-finder": (
        custom(ANYWHERE | {"usePathFinder": False}, arrivals=ONE_ARRIVAL),
        game(rooms=[room(custom=ANYWHERE | {"usePathFinder": False}, arrivals=ONE_ARRIVAL)], version=V39_8),
    ),

    "collision-type": (game(npc({"collisionType": "2"})), game(npc({"collisionType": 1}))),
    "collision-flag": (game(make_parent(2, {"collisionType": 2, "hasState": "true"})), game(npc({"hasState": False}))),
    "collision-group": (
        game(npc({"collisionGroup": 128})),
        game(npc({"collisionGroup": 128}), rooms=[room(custom={"collisionsGroupsByType": MASKS | {"128": 1}})]),
    ),
    "static-spawn-without-state": (
        game(make_parent(2, {"collisionType": 2})),
        game(make_parent(2, {"collisionType": 2, "hasState": True})),
    ),
    "solid-door": (
        town_with((5, 2), objects=[prop({"runOnHit": True}, tile_index=5)]),
        town_with((5, 2), objects=[prop(DOOR, tile_index=5)]),
    ),
    "static-enemy": (game(make_parent(4, {"collisionType": 2})), game(make_parent(4))),
    "kinematic-without-state": (game(npc({"collisionType": 4})), game(npc({"collisionType": 4, "hasState": True}))),
    "spawn-without-state": (game(make_parent(2)), game(make_parent(2, {"hasState": True}))),
    "pushable-npc": (game(make_object(3)), game(make_object(3, {"collisionResponse": False}))),

    "wander-without-state": (game(npc(WALKS | {"hasState": False})), game(npc(WALKS))),
    "wander-static": (game(npc(WALKS | {"collisionType": 2})), game(npc({"randomMovement": False}))),
    "wandering-npc-pushable": (
        game(npc(WALKS | {"collisionType": 1})),
        game(parent({"shouldRespawn": True, "childObjectClassKey": "wolf"} | WALKS | {"collisionType": 1})),
    ),
    "wander-range": (
        game(npc(WALKS | {"randomMovement": {"minDelay": 8001}})),
        game(npc(WALKS | {"randomMovement": {"minDelay": 8000, "maxTiles": 1}})),
    ),
    "wander-unsupported": (game(npc(WALKS | {"randomMovement": {"maxTiles": 0}}, version=V39_8)), game(npc(WALKS))),

    "json-invalid": (game(make_object(8, "{'collisionType':2}", "[]")), game(prop("", " "))),
    "key-type": (game(prop({"yFix": "6"})), game(prop({"yFix": 6.5}, {"restartTime": False}))),
    "key-range": (game(prop(client={"frameEnd": -2.5}), prop(client={"frameRate": -10})), game(prop(client={"frameEnd": 2, "frameRate": 10}))),
    "key-reserved": (game(prop({"type": "door"})), game(prop(client={"type": "door"}))),
    "key-misspelt": (game(make_object(3, {"colisionType": 2})), game(npc({"itemKey": "ore", "fishCooldown": 1}))),
    "key-misplaced": (game(make_object(3, client={"collisionType": 2})), game(npc({"content": "Hello"}))),

    "files-unknown": (game(prop(), files=make_files({}, images=())), game(prop())),
    "map-too-large": (on_map({"ground": ()}, width=400, height=400), on_map({"ground": ()}, width=350, height=350)),
    "map-orientation": (on_map(orientation="isometric"), game()),
    "map-name": (
        game(rooms=[make_room("inn", map_filename="town.json")], files=make_files({"town": tiled()}), version=V39_8),
        game(rooms=[make_room("inn", map_filename="town.json")], files=make_files({"town": tiled()})),
    ),
    "layer-duplicate": (game(tiled_map=tiled() | {"layers": tiled()["layers"] * 2}), game()),
    "layer-misspelt": (on_map({"house-Collisions": ()}), on_map({"house-collisions-over-player": (), "path": ()})),
    "layer-offset": (with_layer(data=[0] * 100, offsetx=16), with_layer(data=[0] * 100, offsetx=0)),
    "tileset-duplicate": (
        on_map(tilesets=[{"name": "tiles", "image": "tiles.png"}] * 2),
        on_map(tilesets=[{"name": name, "image": "tiles.png"} for name in "ab"]),
    ),
    "tileset-image-small": (cut(imagewidth=128, imageheight=128), cut(imagewidth=96, imageheight=128)),
    "tileset-grid": (cut(margin=1, spacing=2), cut(margin=1, spacing=2, tilewidth=30, tileheight=30)),
    "tileset-external": (tileset(source="tiles.tsx"), tileset(image="tiles.png")),
    "tileset-image-missing": (tileset(image="../art/tiles.png"), tileset(image="tiles.png")),
    "tileset-not-preloaded": (
        game(rooms=[make_room(scene_images="roofs.png, tiles.png")]),
        game(rooms=[make_room(scene_images="roofs.png,tiles.png")]),
    ),

    "class-unknown": (game(make_object(8, version=V39_8)), game(npc(client={"timingDuration": 1}, class_type=8))),
    "room-class-missing": (
        game(rooms=[make_room(room_class_key="arena")], plugin_classes=frozenset({"objects/arena"})),
        game(rooms=[make_room(room_class_key="arena")], plugin_classes=frozenset({"roomsClass/arena"})),
    ),
    "object-layer": (game(make_parent(layer="respawn-areas")), game(prop(layer_name=RESPAWN_LAYER))),
    "object-tile": (game(prop(tile_index=100), prop(tile_index=0), prop(tile_index=None)), game(prop(tile_index=99))),
    "object-index-clash": (
        on_map(TWO_DIGITS, prop(tile_index=12), prop(layer_name="ground1", tile_index=2)),
        on_map(TWO_DIGITS, prop(tile_index=12), prop(layer_name="ground1", tile_index=12)),
    ),
    "client-key-clash": (
        game(prop(client_key="twin"), prop(client_key="twin")),
        game(make_parent(client_key="twin"), make_parent(client_key="twin")),
    ),
    "click-ignored": (game(*borrowing(npc)), game(*borrowing(prop))),
    "door-frozen": tuple(
        town_with((5, 2), objects=borrowing(partial(prop, DOOR), version, tile_index=5), tiled_map=tiled({"ground": (), "change-points": ()}))
        for version in (V39_8, V39_9)
    ),
    "spawn-mute": (game(make_parent(3, STANDS)), game(make_parent(3, STANDS | {"childObjectClassKey": "guide"}))),
    "option-needs-plugin": (game(npc(client={"options": {"1": {"label": "Yes", "value": 1}}})), game(dialog(1))),
    "option-value": (game(dialog("yes")), game(dialog(1), dialog("1"))),
    "timing-duration": (game(npc(class_type=8)), game(npc(client={"timingDuration": 500}, class_type=8))),
    "enabled-ignored": (game(prop(enabled=0)), game(make_parent(enabled=0))),
    "enemy-placed": (game(make_object(4)), game(make_parent(4))),
    "enemy-no-hp": (
        game(make_parent(stats=[ObjectStat(1, 1, 2)])),
        game(make_parent(stats=[ObjectStat(1, 1, 2), ObjectStat(2, 1, 1)])),
    ),
    "trader-empty": (trader(stock=[]), trader()),
    "trader-options": (trader(client={}), trader()),
    "trade-free": (trader(prices=[]), trader(price=1, refund=0)),
    "trade-profit": (trader(refund=11), trader(refund=10)),
    "drop-chance": (game(make_parent(rewards=[Reward(1, 1, 5000)])), game(make_parent(rewards=[Reward(1, 1, 100)]))),


    "sprite-missing": (
        game(prop(client={"asset_key": "ghost"})),
        game(prop(client_key="door"), prop(client={"asset_key": "door"}, assets=[]), prop(client={"enabled": False}, assets=[])),
    ),
    "sprite-file": (sprites(sheet(file="Sprite.png")), sprites(sheet())),
    "sprite-frame-width": (sprites(sheet(params=None)), sprites(sheet())),
    "sprite-too-small": (sprites(sheet(params='{"frameWidth":97}')), sprites(sheet(params='{"frameWidth":96}'))),
    "asset-id-clash": (
        game(prop(id=1, assets=[sheet(2, 1)]), prop(id=2, assets=[sheet(1, 2, "thing_2")])),
        game(prop(id=1, assets=[sheet(1, 1)]), prop(id=2, assets=[sheet(2, 2, "thing_2")])),
    ),
    "sprites-all-alike": (
        sprites(sheet(), sheet(2, key="other", file="other.png"), version=V39_8),
        sprites(sheet(), sheet(2, key="other", file="other.png")),
    ),
    "asset-type": (sprites(sheet(asset_type="image", params=None)), sprites(sheet())),
    "asset-key-two-files": (sprites(sheet(), sheet(2, file="other.png")), sprites(sheet(), sheet(2))),

    "animation-not-sent": (game(prop(animations=[Animation(1, 1, "spin", "{}")])), walker("spin")),
    "animation-key": (walker(f"{RESPAWN_LAYER}_2_up"), walker(f"{RESPAWN_LAYER}_1_up")),
    "frame-out-of-range": (game(prop(client={"frameEnd": 12})), game(prop(client={"frameEnd": 11}))),

    "respawn-layer-mismatch": (game(parent(SPAWNS, ["respawn-area-2"])), game(parent(SPAWNS, ["Respawn-Area"]))),
    "respawn-layer-name": (game(make_parent(layer="ground")), game(make_parent())),
    "respawn-flag-missing": (game(parent({"childObjectType": 4})), game(parent({"childObjectType": 4}, enabled=0))),
    "respawn-child-missing": (
        game(parent({"shouldRespawn": True, "childObjectClassKey": "rock", "hasState": True}, version=V39_8)),
        game(parent({"shouldRespawn": True, "childObjectClassKey": "rock", "hasState": True})),
    ),
    "respawn-on-placed": (game(parent({}, class_type=4)), game(parent(SPAWNS))),
    "respawn-flag-false": (game(make_parent(4, {"shouldRespawn": False})), game(make_parent())),
    "parent-no-area": (game(parent(SPAWNS, [])), game(parent(SPAWNS))),
    "parent-no-sprite": (game(make_parent(assets=[])), game(make_parent())),
    "respawn-limit-zero": (game(make_parent(instances=0)), game(make_parent(instances=1))),
    "respawn-in-walls": (
        on_map({RESPAWN_LAYER: range(9), "collisions": [8]}, make_parent()),
        on_map({RESPAWN_LAYER: range(9), "collisions": [9]}, make_parent()),
    ),

    "exit-no-arrival": (
        town_with((5, 2), caves=[cave(2, arrivals=[(*SPOT, 3)]), cave(3)]),
        town_with((5, 2), caves=[cave(2, arrivals=[(*SPOT, 1)])]),
    ),
    "exit-to-closed-room": (
        town_with((5, 2), caves=[cave(arrivals=(), custom={"enabled": False})]),
        town_with((5, 2), caves=[cave(custom={"enabled": True})]),
    ),
    "exit-bars-guests": tuple(
        game(rooms=[room(exits=[(5, 2)], custom=OPEN), cave(custom=custom)], config=GUESTS, version=V39_8, tiled_map=tiled({"change-points": ()}))
        for custom in (None, OPEN)
    ),
    "exit-obstructed": (
        town_with((5, 2), objects=[npc(tile_index=5)]),
        town_with((5, 2), objects=[npc({"collisionResponse": False}, tile_index=5)]),
    ),
    "exit-off-map": (town_with((100, 2)), town_with((99, 2))),
    "exit-clash": (town_with((5, 2), (5, 3)), town_with((5, 2), (6, 3))),
    "exit-layer-missing": (
        town_with((5, 2), version=V39_8),
        town_with((5, 2), version=V39_8, tiled_map=tiled({"change-points": ()})),
    ),
    "exit-blocked": (
        town_with((5, 2), tiled_map=tiled({"pathfinder": [6]})),
        town_with((5, 2), caves=[cave(exits=[(5, 1)])], arrivals=ONE_ARRIVAL, tiled_map=tiled({"pathfinder": [6], "change-points": [5]})),
    ),
    "exit-without-row": (
        game(tiled_map=PAINTED_EXIT),
        game(rooms=[room(exits=[(5, 1)], arrivals=ONE_ARRIVAL)], tiled_map=PAINTED_EXIT),
    ),
    "door-without-exit": (
        town_with((6, 2), objects=[prop(DOOR, tile_index=5)]),
        town_with((5, 2), objects=[prop(DOOR, tile_index=5)]),
    ),
    "teleport-unknown-room": (game(teleport("Town")), game(teleport("town"))),
    "room-unreachable": (
        town_with(caves=[cave(exits=[(5, 1)])], arrivals=ONE_ARRIVAL, config=start()),
        town_with(objects=[teleport("cave2")], caves=[cave(exits=[(5, 1)])], arrivals=ONE_ARRIVAL, config=start()),
    ),
    "room-dead-end": (
        town_with((5, 2), caves=[cave()], config=start()),
        town_with((5, 2), caves=[cave(exits=[(5, 1)])], arrivals=ONE_ARRIVAL, config=start()),
    ),

    "arrival-off-map": (custom(None, arrivals=[(48, 320, None)]), custom(None, arrivals=[(0, 319, None)])),
    "arrival-in-wall": (
        game(rooms=[room(arrivals=ONE_ARRIVAL)], tiled_map=WALLED),
        game(rooms=[room(arrivals=[(64, 48, None)])], tiled_map=WALLED),
    ),
    "arrival-on-exit": (town_with((11, 2), arrivals=ONE_ARRIVAL), town_with((12, 2), arrivals=ONE_ARRIVAL)),
    "arrival-hidden": (town_with(arrivals=[(*SPOT, None), (80, 80, 2)]), town_with(arrivals=[(*SPOT, None), (*SPOT, 2)])),
    "arrival-blocked": (town_with(arrivals=ONE_ARRIVAL, objects=[npc(tile_index=11)]), town_with(arrivals=ONE_ARRIVAL, objects=[npc(tile_index=13)])),
    "start-missing": (config(*start()[1:]), config(*start())),
    "death-room": (config(*start(), (f"{DEATH}/roomId", "9", FLOAT)), config(*start(), (f"{DEATH}/roomId", "1", FLOAT))),
    "start-room": (config((START, '{"room_id":2,"x":48,"y":48}', JSON)), config(*start())),
    "start-off-map": (config(*start(y=320)), config(*start(y=319))),
    "start-in-wall": (config(*start(), tiled_map=WALLED), config(*start(x=64), tiled_map=WALLED)),

    "room-masks-partial": (custom({"collisionsGroupsByType": {"1": 127}}), custom({"collisionsGroupsByType": MASKS})),
    "config-masks-partial": (
        config((f"{WORLD}/collisionsGroupsByType/1", "127", FLOAT)),
        config(*((f"{WORLD}/collisionsGroupsByType/{bit}", "1", FLOAT) for bit in MASKS)),
    ),
    "room-walls-both-ways": (
        config((f"{WORLD}/groupWallsHorizontally", "1", BOOLEAN), rooms=[room(custom={"groupWallsVertically": True})]),
        custom({"groupWallsVertically": True}),
    ),
    "config-walls-both-ways": (
        config((f"{WORLD}/groupWallsHorizontally", "1", BOOLEAN), (f"{WORLD}/groupWallsVertically", "1", BOOLEAN)),
        config((f"{WORLD}/groupWallsHorizontally", "1", BOOLEAN), (f"{WORLD}/groupWallsVertically", "0", BOOLEAN)),
    ),
    "send-all": (config(("server/rooms/data/sendAll", "1", BOOLEAN)), config(("server/rooms/data/sendAll", "0", BOOLEAN))),
    "compact-unused": (
        game(config=[("server/rooms/data/compact", "1", BOOLEAN)], plugin=Plugin.SERVER),
        game(config=[("server/rooms/data/compact", "1", BOOLEAN)], plugin=Plugin.SERVER_AND_CLIENT),
    ),
    "state-over-buffer": (
        game(npc(client={"content": "a" * 8192}, version=V39_8)),
        game(npc(client={"content": "a" * 8192})),
    ),

    "config-value": (config(("server/pets/enabled", "no", BOOLEAN)), config(("server/pets/enabled", "false", BOOLEAN))),
    "config-range": (config((f"{WORLD}/timeStep", "0", FLOAT)), config((f"{WORLD}/timeStep", "0.04", FLOAT))),
    "config-scope": (config(("my scope/pets/max", "1", FLOAT)), config(("client/pets/max", "1", FLOAT))),
    "config-short-path": (config(("server/pets", "1", FLOAT)), config(("server/pets/max", "1", FLOAT))),
    "config-below-scalar": (
        config(("server/pets/cat", "1", FLOAT), ("server/pets/cat/lives", "9", FLOAT)),
        config(("server/pets/cat", '{"age":1}', JSON), ("server/pets/cat/lives", "9", FLOAT)),
    ),
    "config-room-list": (config((LOGIN_ROOMS, "inn,town", STRING), version=V39_8), config((LOGIN_ROOMS, "inn,town", STRING))),
    "config-list-type": (config((LOGIN_ROOMS, "*", COMMA_SEPARATED)), config((LOGIN_ROOMS, "*", STRING), version=V39_8)),
    "config-type": (config((f"{WORLD}/onlyWalkable", "0", STRING)), config((f"{WORLD}/onlyWalkable", "0", BOOLEAN))),
    "config-shadowed": (
        config(("server/pets/cat", '{"lives":1}', JSON), ("server/pets/cat/lives", "9", FLOAT)),
        config(("server/pets/cat", '{"age":1}', JSON), ("server/pets/cat/lives", "9", FLOAT)),
    ),
    "config-misspelt": (config(("server/room/data/sendall", "0", BOOLEAN)), config(("server/rooms/data/cache", "0", BOOLEAN))),

    "broken-link": (links(NO_ROOM, version=V39_8), links()),
    "file-missing": (links(("title", "custom/items/axe.png", "file", None, True)), links()),
    "object-no-room": (links(NO_ROOM), links()),
    **RECORD_CASES,
}
# fmt: on
