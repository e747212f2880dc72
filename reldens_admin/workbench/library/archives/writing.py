import io
import zipfile
from collections import defaultdict
from typing import Any

from reldens_admin.engine.files import MAPS, File, map_path
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import TiledMap
from reldens_admin.sync.folder.writer import Writer, header
from reldens_admin.workbench.library.archives import layout
from reldens_admin.workbench.library.parts import room_rows
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models.files import blob_path
from reldens_admin.workspace.names import base_name
from reldens_admin.workspace.storage import check_size
from reldens_admin.workspace.usage import files_named
from rooms.models import Room


def write_archive(room: Room, game: Game) -> bytes:
    tiled = game.files.map(room.map_filename)
    if not isinstance(tiled, TiledMap):
        raise UserError(f"{room} cannot be downloaded without a map. {tiled or 'Upload one.'}")
    rows = room_rows(room)
    entries = {layout.MANIFEST: (header(game.version) + _text(rows)).encode()}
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


def _text(rows: list[Any]) -> str:
    tables: dict[str, dict[int, Row]] = defaultdict(dict)
    for row in rows:
        tables[row.table][row.pk] = row.to_row()
    writer = Writer(tables.items())
    return "".join(writer.text(table, tops) for table, tops in writer.tops.items())


def _files(room: Room, tiled: TiledMap, rows: list[Any], game: Game) -> list[File]:
    paths = [map_path(room.map_filename)]
    paths += [MAPS + base_name(tileset.image) for tileset in tiled.tilesets if tileset.image]
    for part in rows[1:]:
        paths += files_named(part.table, part.to_row(), part.columns())
    return list(dict.fromkeys(filter(None, map(game.files.in_any_case, paths))))
