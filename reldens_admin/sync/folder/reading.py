"""Reading a whole folder, before anything is done with it."""

from collections.abc import Iterator
from pathlib import Path

from reldens_admin.engine.js import printable
from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync.folder import layout
from reldens_admin.sync.folder.disk import Disk
from reldens_admin.sync.folder.entries import Entry, read_entries, read_format
from reldens_admin.sync.folder.names import check_ranks, name_all
from reldens_admin.sync.folder.parser import BadFile, parse, refuse_conflict
from reldens_admin.sync.sources import assets
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.storage import check_size

_LFS_POINTER = b"version https://git-lfs"


class Folder:
    def __init__(self, path: Path) -> None:
        """Raises UserError."""
        self._disk = disk = Disk(path)
        self.label = printable(f"the folder {disk.root.name}")
        if layout.MANIFEST not in disk.sizes:
            raise UserError(
                f"{path} has no {layout.MANIFEST}. Name a folder that `export --files` wrote."
            )
        manifest = parse(layout.MANIFEST, disk.read(layout.MANIFEST))
        name, line = read_format(layout.MANIFEST, manifest)
        if str(name) not in VERSIONS:
            raise BadFile(layout.MANIFEST, line, f"reldens: Write one of {', '.join(VERSIONS)}.")
        self.version = VERSIONS[name]
        #: Where each of the game's files is in the folder, by its path in the game.
        self.assets = self._assets()
        self.tables = name_all(self._entries())
        check_ranks(self.tables)
        if not any(self.tables.values()):
            raise UserError(f"{path} has no rows in {layout.CONTENT}.")
        read = {layout.MANIFEST, layout.RECORD, *self.assets.values()}
        self.skipped = [p for p in disk.sizes if p not in read and not layout.is_content(p)]

    def _entries(self) -> Iterator[Entry]:
        places, rows = list(filter(layout.is_content, self._disk.sizes)), 0
        size = sum(self._disk.sizes[place] for place in places)
        check_size(layout.CONTENT, size, layout.MAX_CONTENT_BYTES)
        for place in places:
            for entry in read_entries(place, parse(place, self._disk.read(place))):
                layout.check_count("rows", rows := rows + 1, layout.MAX_ROWS)
                yield entry

    def _assets(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for place in (place for place in self._disk.sizes if place.startswith(layout.ASSETS)):
            if assets.is_asset(path := layout.asset_path(place)) and printable(path) == path:
                check_size(place, self._disk.sizes[place])
                if found.setdefault(path, place) != place:
                    raise UserError(f"{place} and {found[path]} are both {path}. Keep one.")
        layout.check_count("assets", len(found), assets.MAX_FILES)
        size = sum(self._disk.sizes[place] for place in found.values())
        check_size(layout.ASSETS, size, assets.MAX_BYTES)
        return found

    def forget_rows(self) -> None:
        """Free their memory. Each entry still knows where it was."""
        while self.tables:
            for entry in self.tables.popitem()[1].values():
                entry.row.clear()
                entry.name = None

    def asset(self, path: str) -> bytes:
        content = self._disk.read(place := self.assets[path])
        if content.startswith(_LFS_POINTER):
            raise BadFile(place, 1, "This only points to the file. Run `git lfs pull`.")
        refuse_conflict(place, content)
        return content
