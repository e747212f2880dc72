"""Which rooms and settings use which files."""

import re
from collections import defaultdict
from pathlib import PurePosixPath
from typing import Any

from reldens_admin.engine.config import ConfigRow
from reldens_admin.engine.files import MAPS, SPRITES, map_path
from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import Asset
from reldens_admin.workspace.tables import all_tables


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


def settings_naming(path: str, game: Game) -> list[ConfigRow]:
    """Such as the players' fallback image, which is named with or without its extension."""
    file = PurePosixPath(path.lower())
    whole_name = re.compile(rf"(?<![\w.-]){re.escape(file.name)}(?![\w-])")
    return [
        row
        for row in game.config_rows
        if whole_name.search(value := row.value.lower()) or value == file.stem
    ]
