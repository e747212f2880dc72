"""Opening an archive that may come from anywhere. Nothing in it is unpacked to disk by its name."""

import unicodedata
import zipfile
from itertools import islice
from typing import IO

from reldens_admin.engine import js
from reldens_admin.sync.folder.entries import HEADER_KEYS, read_entries, read_format
from reldens_admin.sync.folder.names import Named, name_all
from reldens_admin.sync.folder.parser import Node, parse
from reldens_admin.workbench.library.archives import format_1, layout
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.ownership import family
from reldens_admin.workspace.storage import check_size
from reldens_admin.workspace.zips import read_member, unzipping
from rooms.models import Room

_MANIFESTS = (layout.MANIFEST, layout.FORMAT_1_MANIFEST)


def _spelling(path: str) -> str:
    """The same for a path however the zip was packed again, on whichever system."""
    return unicodedata.normalize("NFC", path).replace("\\", "/").lower()


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        check_size("The archive", file.seek(0, 2), layout.MAX_ZIP_BYTES)
        with unzipping("The file"):
            self._zip = zipfile.ZipFile(file)
        entries = [entry for entry in self._zip.infolist() if not entry.filename.endswith("/")]
        if len(entries) > layout.MAX_FILES:
            raise UserError(f"The archive has more than {layout.MAX_FILES:,} files.")
        expanded = sum(entry.file_size for entry in entries)
        check_size("The archive, unpacked,", expanded, layout.MAX_EXPANDED_BYTES)
        self._entries = {_spelling(entry.filename): entry for entry in entries}
        manifests = [path for path in self._entries if path.rpartition("/")[2] in _MANIFESTS]
        if not manifests:
            raise UserError(f"The zip has no {layout.MANIFEST}. Use one made by a room's Download.")
        folder, slash, name = min(manifests, key=len).rpartition("/")
        self._folder = folder + slash
        content = self._read(name) or b""
        document = parse(name, content) if name == layout.MANIFEST else format_1.convert(content)
        self.version = js.printable(str(read_format(name, document).value)[:20])
        self.tables = _tables(name, document)

    def asset(self, path: str) -> bytes | None:
        return self._read(layout.ASSETS + path)

    def _read(self, path: str) -> bytes | None:
        if (entry := self._entries.get(self._folder + _spelling(path))) is None:
            return None
        check_size(path, entry.file_size)
        return read_member(self._zip, entry, entry.file_size)


def _tables(name: str, document: Node) -> Named:
    entries = list(islice(read_entries(name, document, skip=HEADER_KEYS), layout.MAX_ROWS + 1))
    if len(entries) > layout.MAX_ROWS:
        raise UserError(f"The archive has more than {layout.MAX_ROWS:,} rows.")
    if sum(entry.table == Room.table for entry in entries) != 1:
        raise UserError("The archive must hold exactly one room.")
    known = {model.table for model in family(Room)}
    for entry in entries:
        if entry.table not in known:
            raise entry.bad("", f"This is no part of a room, {entry.table}.")
    return name_all(entries)
