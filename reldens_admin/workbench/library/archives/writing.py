import io
import json
import zipfile
from collections import defaultdict
from functools import cache
from typing import Any

from objects.models import Asset
from reldens_admin.engine.files import MAPS, SPRITES, File, map_path
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import TiledMap
from reldens_admin.workbench.library.archives import layout
from reldens_admin.workbench.library.parts import room_rows
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models.files import blob_path
from reldens_admin.workspace.names import base_name
from reldens_admin.workspace.storage import check_size
from rooms.models import Room


def write_archive(room: Room, game: Game) -> bytes:
    tiled = game.files.map(room.map_filename)
    if not isinstance(tiled, TiledMap):
        raise UserError(f"{room} cannot be downloaded without a map. {tiled or 'Upload one.'}")
    rows = room_rows(room)
    manifest = {"format": layout.FORMAT, "reldens": game.version.name, "tables": _tables(rows)}
    entries = {layout.MANIFEST: json.dumps(manifest, ensure_ascii=False, indent=1).encode()}
    for file in _files(room, tiled, rows, game):
        entries[layout.ASSETS + file.path] = blob_path(file.digest).read_bytes()
    if len(rows) > layout.MAX_ROWS or len(entries) > layout.MAX_FILES:
        raise UserError(
            f"{room} is too large for an archive, which holds at most "
            f"{layout.MAX_ROWS:,} rows and {layout.MAX_FILES:,} files."
        )
    check_size(f"{room}, unpacked,", sum(map(len, entries.values())), layout.MAX_EXPANDED_BYTES)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    check_size(f"The archive of {room}", buffer.tell(), layout.MAX_ZIP_BYTES)
    return buffer.getvalue()


def _tables(rows: list[Any]) -> dict[str, list[Row]]:
    tables, keys_for = defaultdict(list), cache(layout.keys_for)
    for row in rows:
        values = row.to_row()
        for field in layout.outward_references(type(row)):
            values[field.column] = keys_for(field).get(values[field.column], values[field.column])
        tables[row.table].append(values)
    return tables


def _files(room: Room, tiled: TiledMap, rows: list[Any], game: Game) -> list[File]:
    paths = [map_path(room.map_filename)]
    paths += [MAPS + base_name(tileset.image) for tileset in tiled.tilesets if tileset.image]
    paths += [SPRITES + row.asset_file for row in rows if isinstance(row, Asset)]
    return list(dict.fromkeys(filter(None, map(game.files.in_any_case, paths))))
