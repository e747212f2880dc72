"""Generated games to measure on: `python -m benchmarks.games FOLDER [ROOMS]`.

A game has 100 objects, 200 players, 10 items and a skill for each room, and a class of 100 levels
for every 25 rooms. Room 1 is a big forest of 300 enemies, which have the config's stats.
The folder gets `content.sql`, `config.sql` (rows only, for Reldens 39.8) and `assets/`.
"""

import json
import random
import sys
from collections import defaultdict
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from PIL import Image
from pymysql.converters import escape_string

from benchmarks import content
from benchmarks.tables import Tables, as_json

SMALL, LARGE = 50, 500
OBJECTS_PER_ROOM, PLAYERS_PER_ROOM = 100, 200
SPRITES = 12
FOREST_ID = 1
#: The forest's first respawn parent, and its respawn row.
ENEMIES_ID = RESPAWN_ID = 1
#: The first enemy of room 2, which has stats, a skill and a reward.
ARMED_ENEMY_ID = 3
FIRST_PLAYER_ID = 1000
RESPAWN_LAYER = "respawn-area-woods"


def _map(side: int, extra_layers: int, rng: random.Random) -> str:
    def layer(name: str, tiles: list[int]) -> dict[str, Any]:
        return {"name": name, "type": "tilelayer", "width": side, "height": side, "data": tiles}

    cells = [divmod(tile, side) for tile in range(side * side)]
    edge = [int(0 in cell or side - 1 in cell) for cell in cells]
    layers = [
        layer("ground", [rng.randint(1, 4) for _ in cells]),
        layer("walls-collisions", edge),
        layer("change-points", [int(cell in ((1, 1), (1, 2))) for cell in cells]),
        layer(
            RESPAWN_LAYER,
            [int(row > side // 2 and not wall) for (row, _), wall in zip(cells, edge, strict=True)],
        ),
        *(
            layer(f"decor-{n}", [int(rng.random() < 0.02) for _ in cells])
            for n in range(extra_layers)
        ),
    ]
    tileset = {"firstgid": 1, "name": "tiles", "image": "tiles.png", "columns": 2, "tilecount": 4}
    size = {"tilewidth": 32, "tileheight": 32}
    image = {"imagewidth": 64, "imageheight": 64, "margin": 0, "spacing": 0}
    return json.dumps(
        {"type": "map", "orientation": "orthogonal", "width": side, "height": side, **size}
        | {"layers": layers, "tilesets": [tileset | size | image]}
    )


def _add_object(tables: Tables, room: int, key: str, sprite: int, **columns: Any) -> int:
    pk = len(tables["objects"]) + 1
    row = {"id": pk, "room_id": room, "layer_name": "ground", "tile_index": None, "class_type": 7}
    tables["objects"].append(
        row
        | {"object_class_key": f"{key}_{pk}", "client_key": f"{key}_{pk}", "title": key.title()}
        | {"private_params": as_json(columns.pop("private")), "enabled": 1}
        | {"client_params": as_json(columns.pop("client"))}
        | columns
    )
    tables["objects_assets"].append(
        {"object_asset_id": pk, "object_id": pk, "asset_type": "spritesheet"}
        | {"asset_key": f"{key}_{pk}", "asset_file": f"sprite-{sprite}.png"}
        | {"extra_params": as_json({"frameWidth": 32, "frameHeight": 32 + sprite})}
    )
    return pk


def _add_enemies(tables: Tables, room: int, sprite: int, instances: int) -> int:
    private = {"shouldRespawn": True, "childObjectType": 4, "isAggressive": True}
    pk = _add_object(
        tables,
        room,
        "wolf",
        sprite,
        layer_name=RESPAWN_LAYER,
        private=private,
        client={"autoStart": True},
    )
    tables["respawn"].append(
        {"id": len(tables["respawn"]) + 1, "object_id": pk, "respawn_time": 20_000}
        | {"instances_limit": instances, "layer": RESPAWN_LAYER}
    )
    return pk


def _add_room(tables: Tables, pk: int, rooms: int, side: int, rng: random.Random) -> None:
    name = f"room-{pk:03}"
    tables["rooms"].append(
        {"id": pk, "name": name, "title": f"Room {pk}", "map_filename": f"{name}.json"}
        | {"scene_images": "tiles.png", "customData": '{"allowGuest":true}'}
    )
    for column, other in enumerate([pk % rooms + 1, (pk - 2) % rooms + 1], start=1):
        tables["rooms_change_points"].append(
            {"room_id": pk, "tile_index": side + column, "next_room_id": other}
        )
        tables["rooms_return_points"].append(
            {"room_id": pk, "direction": "down", "x": 32 * column + 16, "y": 80}
            | {"is_default": int(column == 1), "from_room_id": other}
        )
    for sprite, instances in enumerate((100, 200) if pk == FOREST_ID else (4, 6)):
        enemy = _add_enemies(tables, pk, sprite, instances)
        if pk != FOREST_ID:
            content.arm_enemy(tables, enemy, random.Random(enemy))
    free = [row * side + column for row in range(3, side // 2) for column in range(1, side - 1)]
    for tile in rng.sample(free, 0 if pk == FOREST_ID else OBJECTS_PER_ROOM - 2):
        # One in ten can be pushed around, so that there are warnings to list.
        private = {"runOnAction": True} | ({"collisionType": 2} if rng.random() < 0.9 else {})
        client = {"content": f"I have stood on tile {tile} for {rng.randint(2, 99)} days."}
        sprite = rng.randrange(SPRITES)
        _add_object(
            tables,
            pk,
            "villager",
            sprite,
            tile_index=tile,
            class_type=3,
            private=private,
            client=client,
        )


def _add_players(tables: Tables, rooms: int, rng: random.Random) -> None:
    for pk in range(FIRST_PLAYER_ID, FIRST_PLAYER_ID + rooms * PLAYERS_PER_ROOM):
        tables["users"].append(
            {"id": pk, "email": f"u{pk}@example.com", "username": f"u{pk}", "password": "-"}
            | {"role_id": 1, "status": "1"}
        )
        tables["players"].append({"id": pk, "user_id": pk, "name": f"hero{pk}"})
        tables["players_state"].append(
            {"id": pk, "player_id": pk, "room_id": rng.randint(1, rooms), "dir": "down"}
            | {"x": rng.randint(28, 900), "y": rng.randint(40, 900)}
        )


def _config() -> Tables:
    """As many rows as a stock game has, and as many of them under `rooms/world`."""
    switches = {
        "onlyWalkable": "1",
        "tryClosestPath": "0",
        "bulletsStopOnPlayer": "1",
        "groupWallsVertically": "0",
        "groupWallsHorizontally": "1",
        "disableObjectsCollisionsOnChase": "0",
        "disableObjectsCollisionsOnReturn": "1",
    }
    rows = [
        ("server", "rooms/world/movementSpeed", "180", 2),
        *(("server", f"rooms/world/{name}", value, 3) for name, value in switches.items()),
        ("server", "rooms/world/timeStep", "0.04", 2),
        ("server", "players/initialState/room_id", "2", 2),
        ("server", "players/initialState/x", "48", 2),
        ("server", "players/initialState/y", "80", 2),
        ("server", "enemies/default/skillKey", content.DEFAULT_SKILL, 1),
        *(("server", f"enemies/initialStats/{stat}", "50", 2) for stat in content.STATS),
        *(("client", f"plugin/group{n // 12}/value{n}", str(n), 2) for n in range(339)),
    ]
    types = ["string", "float", "boolean", "json", "comma_separated"]
    classes = ["base", "animation", "npc", "enemy", "trader", "drop", "multiple"]
    return content.lookups() | {
        "config_types": [{"label": label} for label in types],
        "objects_types": [{"key": key} for key in classes],
        "config": [dict(zip(("scope", "path", "value", "type"), row, strict=True)) for row in rows],
    }


def _literal(value: str | int | None) -> str:
    if isinstance(value, str):
        return f"'{escape_string(value)}'"
    return "NULL" if value is None else str(value)


def _write_sql(path: Path, tables: Tables) -> None:
    with path.open("w") as file:
        file.write("SET NAMES utf8mb4, FOREIGN_KEY_CHECKS=0, UNIQUE_CHECKS=0;\n")
        for table, rows in filter(itemgetter(1), tables.items()):
            head = f"INSERT INTO `{table}` (`{'`, `'.join(rows[0])}`) VALUES\n"
            values = (f"({','.join(map(_literal, row.values()))})" for row in rows)
            while chunk := list(islice(values, 5000)):
                file.write(head + ",\n".join(chunk) + ";\n")


def write_game(folder: Path, rooms: int) -> None:
    rng = random.Random(rooms)
    maps, sprites = folder / "assets/maps", folder / "assets/custom/sprites"
    maps.mkdir(parents=True)
    sprites.mkdir(parents=True)
    Image.new("RGB", (64, 64), "seagreen").save(maps / "tiles.png")
    for n in range(SPRITES):
        Image.new("RGB", (96, 4 * (32 + n)), (20 * n, 60, 160)).save(sprites / f"sprite-{n}.png")
    tables: Tables = defaultdict(list)
    content.add_content(tables, rooms, random.Random(rooms))
    content.write_images(folder / "assets/custom", tables)
    for pk in range(1, rooms + 1):
        side, extra_layers = (145, 16) if pk == FOREST_ID else (rng.randint(30, 50), 4)
        (maps / f"room-{pk:03}.json").write_text(_map(side, extra_layers, rng))
        _add_room(tables, pk, rooms, side, rng)
    _add_players(tables, rooms, rng)
    _write_sql(folder / "content.sql", tables)
    _write_sql(folder / "config.sql", _config())


def pull_arguments(folder: Path) -> list[str]:
    files = [str(folder / "config.sql"), str(folder / "content.sql")]
    return ["pull", *files, "--assets", str(folder / "assets"), "--reldens", "39.8"]


if __name__ == "__main__":
    write_game(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else LARGE)
