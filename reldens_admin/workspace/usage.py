"""Which rooms and settings use which files."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any

from reldens_admin.engine.config import ConfigRow
from reldens_admin.engine.files import MAPS, SPRITES, map_path
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import TiledMap
from reldens_admin.engine.rows import Asset, Room
from reldens_admin.engine.tilesets import image_path
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.tables import all_tables

#: The columns that name files, with commas between several, and the folder that those are in.
FILE_COLUMNS = (
    (Room.table, "map_filename", MAPS),
    (Room.table, "scene_images", MAPS),
    (Asset.table, "asset_file", SPRITES),
)


def files_named(table: str, row: Row, columns: Collection[str]) -> list[str]:
    return [
        folder + name
        for own, column, folder in FILE_COLUMNS
        if own == table and column in columns
        for name in row[column].split(",")
    ]


def file_users(game: Game) -> dict[str, set[int]]:
    """The ids of the rooms whose rows name each path, by the path in lower case."""
    users = defaultdict(set)
    for room in game.rooms.values():
        users[map_path(room.map_filename).lower()].add(room.id)
        for image in room.scene_images.split(","):
            users[f"{MAPS}{image}".lower()].add(room.id)
    assets: Any = all_tables()[Asset.table]._base_manager
    for name, room_id in assets.values_list("asset_file", "object__room_id").distinct():
        if room_id in game.rooms:
            users[f"{SPRITES}{name}".lower()].add(room_id)
    return dict(users)


def _tileset_paths(room: Room, game: Game) -> set[str]:
    tiled = game.files.map(room.map_filename)
    tilesets = tiled.tilesets if isinstance(tiled, TiledMap) else ()
    return {image_path(tileset.image or tileset.source or "").lower() for tileset in tilesets}


def rooms_using(paths: Collection[str], game: Game) -> list[Room]:
    """Slower than `file_users`, as it also asks each map for tilesets that its room omits."""
    lower, users = {path.lower() for path in paths}, file_users(game) if paths else {}
    named = {pk for path in lower for pk in users.get(path, ())}
    tilesets = {p for p in lower if p.startswith(MAPS) and not (p.endswith(".json") and p in users)}
    return [
        room
        for room in game.rooms.values()
        if room.id in named or (tilesets and tilesets & _tileset_paths(room, game))
    ]


def settings_naming(path: str, game: Game) -> list[ConfigRow]:
    """Such as the players' fallback image, which is named with or without its extension."""
    file = PurePosixPath(path.lower())
    whole_name = re.compile(rf"(?<![\w.-]){re.escape(file.name)}(?![\w-])")
    return [
        row
        for row in game.config_rows
        if whole_name.search(value := row.value.lower()) or value == file.stem
    ]
