"""Writing the workspace's content into a folder."""

import os
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from pathlib import Path

from reldens_admin.panel.wording import counted, listed
from reldens_admin.sync.folder import layout
from reldens_admin.sync.folder.disk import Disk, is_same
from reldens_admin.sync.folder.entries import read_entries, read_format
from reldens_admin.sync.folder.parser import parse
from reldens_admin.sync.folder.staging import Staging, staged
from reldens_admin.sync.folder.writer import Writer, header
from reldens_admin.sync.sources import Progress
from reldens_admin.workspace import storage
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import NeedsPull, UserError
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.models.files import blob_path
from reldens_admin.workspace.tables import content_tables, unpulled_tables

#: Written where there is none. Two branches that each add a file then merge with no conflict.
_GIT_ATTRIBUTES = {
    f"{layout.CONTENT}.gitattributes": b"/.exported merge=union\n",
    f"{layout.ASSETS}.gitattributes": b"* -text\n",
}


def _files(workspace: Workspace) -> Iterator[tuple[str, bytes]]:
    rows_in_all = sum(model._base_manager.count() for model in content_tables().values())
    layout.check_count("rows", rows_in_all, layout.MAX_ROWS)
    yield layout.MANIFEST, header(workspace.version).encode()
    writer = Writer((table, model.rows()) for table, model in content_tables().items())
    for table, rows in writer.tops.items():
        files: dict[str, dict[int, Row]] = defaultdict(dict)
        for pk, row in rows.items():
            files[layout.content_path(table, writer.portable.name(table, pk))][pk] = row
        for place, some in files.items():
            yield place, writer.text(table, some).encode()
    digests = dict(GameFile.objects.order_by("pk").values_list("path", "digest"))
    for path, place in layout.asset_places(digests).items():
        yield place, blob_path(digests[path]).read_bytes()


def _things(place: str, content: bytes) -> set[Hashable]:
    tops = (entry for entry in read_entries(place, parse(place, content)) if not entry.parent)
    return {(each.table, *map(each.row.get, key_columns(each.table))) for each in tops}


def _is_earlier_version(place: str, old: bytes, new: bytes) -> bool:
    """True for a file that somebody added by hand, and that the workspace has taken in since."""
    if place.startswith(layout.ASSETS):
        return blob_path(storage.digest_of(old)).exists()
    with suppress(UserError):
        return place == layout.MANIFEST or set() < _things(place, old) <= _things(place, new)
    return False


class _Export:
    def __init__(self, disk: Disk, staging: Staging) -> None:
        self._disk, self._staging = disk, staging
        record = disk.read(layout.RECORD) if layout.RECORD in disk.sizes else b""
        lines = record.decode("utf-8-sig", "replace").replace("\r", "").split("\n")
        #: The files that are there, and that an earlier export wrote.
        self._own = disk.sizes.keys() & set(lines) - {layout.RECORD}
        others = disk.sizes.keys() - self._own
        self._others = {layout.on_any_disk(place): place for place in others}
        self._record = record
        self.wanted: set[str] = set()
        self.written: list[str] = []
        self.taken_over: list[str] = []
        self.in_the_way: list[str] = []

    def put(self, place: str, content: bytes) -> None:
        storage.check_size(place, len(content))
        self.wanted.add(place)
        layout.check_count("files", len(self.wanted), layout.MAX_FILES)
        old = self._disk.read(place) if place in self._disk.sizes else None
        if old is not None and is_same(place, old, content):
            return
        if place not in self._own and (other := self._others.get(layout.on_any_disk(place))):
            is_known = old is not None and _is_earlier_version(place, old, content)
            (self.taken_over if is_known else self.in_the_way).append(other)
        self._staging.write(place, content)
        self.written.append(place)

    def finish(self) -> list[str]:
        """Stage the removals and the record. Returns the files that go."""
        if self.in_the_way:
            raise UserError(
                f"Nothing was written, because it would replace files that no export wrote: "
                f"{listed(self.in_the_way)}. Import them, or move them away."
            )
        for place in (gone := sorted(self._own - self.wanted)):
            self._staging.remove(place)
        own = sorted(self._own.intersection(self.wanted).union(self.written))
        record = "".join(f"{place}\n" for place in own).encode()
        if not is_same(layout.RECORD, record, self._record):
            self._staging.write(layout.RECORD, record)
        for place, content in _GIT_ATTRIBUTES.items():
            if not os.path.lexists(self._disk.root / place):
                self._staging.write(place, content)
        return gone


def export_folder(folder: Path, tell: Progress) -> None:
    """Bring the folder up to date, or raise and leave it as it was."""
    disk = Disk(folder)
    if layout.MANIFEST in disk.sizes:
        read_format(layout.MANIFEST, parse(layout.MANIFEST, disk.read(layout.MANIFEST)))
    with Workspace.reading(), staged(disk.root) as staging:
        workspace = Workspace.load()
        # Importing such a folder would take away the rows that this workspace has not read.
        for table in sorted(unpulled_tables(workspace)):
            raise NeedsPull(content_tables()[table], "export")
        export = _Export(disk, staging)
        for place, content in _files(workspace):
            export.put(place, content)
        gone = export.finish()
    total = counted(len(export.wanted), "file")
    tell(f"{folder} has the game's {total}: wrote {len(export.written):,}, removed {len(gone):,}.")
    if gone:
        tell(f"Removed these, which the workspace does not have: {listed(gone)}.")
    if export.taken_over:
        tell(f"Replaced these, which had been added by hand: {listed(export.taken_over)}.")
    left = sorted(disk.sizes.keys() - export.wanted - set(gone))
    if strays := list(filter(layout.is_content, left)):
        tell(f"Left these, which no export wrote, and which `import` will read: {listed(strays)}.")
