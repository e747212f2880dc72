from django.conf import settings

from players.moves import MAX_MOVES
from reldens_admin.engine import js, maps
from reldens_admin.engine.conversion import layers, tilesets, tmx
from reldens_admin.engine.rules.opening import MAX_INSTANCES
from reldens_admin.panel.duplicating import MAX_COPIES
from reldens_admin.sync.sources import assets
from reldens_admin.sync.sql import table
from reldens_admin.sync.sql.files import MAX_SQL_BYTES, MAX_SQL_FILES
from reldens_admin.workbench.admin import MAX_EDITS
from reldens_admin.workbench.library.archives import layout
from reldens_admin.workbench.library.forms.uploads import MAX_UPLOAD_BYTES
from reldens_admin.workspace import fields, media, storage
from tests.support.games import ROOT


def mb(count):
    return f"{count / 2**20:g} MB"


def test_the_docs_state_the_limits_that_the_code_has():
    lines = (ROOT / "docs/deployment.md").read_text("utf-8").partition("## Limits")[2].splitlines()
    side = int(media.MAX_PIXELS**0.5)
    assert [line.split("|")[2].strip() for line in lines if line.startswith("|")][2:] == [
        mb(MAX_SQL_BYTES),
        f"{MAX_SQL_FILES}",
        f"{table.MAX_COLUMNS}",
        f"{assets.MAX_FILES:,} files, {assets.MAX_BYTES / 2**30:g} GB",
        mb(storage.MAX_FILE_BYTES),
        f"{side} × {side} pixels",
        f"{maps.MAX_TILES:,}",
        f"{tilesets.MAX_TILESETS} tilesets, {layers.MAX_LAYERS:,} layers, "
        f"{layers.MAX_CELLS:,} tiles in all layers, {tmx.MAX_ELEMENTS:,} XML elements",
        mb(MAX_UPLOAD_BYTES),
        f"{mb(layout.MAX_ZIP_BYTES)}, {mb(layout.MAX_EXPANDED_BYTES)} unpacked, "
        f"{layout.MAX_FILES:,} files, {layout.MAX_ROWS:,} rows",
        f"{fields.MAX_TEXT_BYTES:,} bytes",
        f"{js.MAX_DEPTH} levels",
        f"its painted tiles, up to {MAX_INSTANCES:,}",
        f"{MAX_COPIES}",
        f"{MAX_EDITS:,}",
        f"{MAX_MOVES:,}",
        mb(settings.DATA_UPLOAD_MAX_MEMORY_SIZE),
    ]
