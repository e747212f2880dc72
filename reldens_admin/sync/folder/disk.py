"""A folder that may come from anywhere. No link in it is followed."""

import os
from collections.abc import Iterator
from pathlib import Path

from reldens_admin.engine.js import printable
from reldens_admin.sync.folder import layout
from reldens_admin.workspace import storage
from reldens_admin.workspace.errors import UserError

_TEXT_SUFFIXES = (".yaml", ".yml", ".json", ".tsj", ".tsx", ".exported")


def _refuse_links(root: Path, place: str) -> None:
    path = root / place
    is_odd = path.exists() and not (path.is_file() or path.is_dir())
    # Resolving also finds the junctions of Windows.
    if is_odd or path.is_symlink() or (path.is_dir() and path.resolve() != path):
        raise UserError(printable(f"{place} is a link or a device. Put a real file or folder."))


def _walk(root: Path, place: str) -> Iterator[str]:
    _refuse_links(root, place)
    if (root / place).is_dir():
        layout.check_count("levels of folders", place.count("/"), layout.MAX_FOLDER_DEPTH)
        for name in sorted(os.listdir(root / place)):  # noqa: PTH208
            if not name.startswith("."):
                yield from _walk(root, f"{place}/{name}")
    elif (root / place).exists():
        yield place


class Disk:
    def __init__(self, folder: Path) -> None:
        self.root = Path(os.path.realpath(folder))
        if self.root.exists() and not self.root.is_dir():
            raise UserError(f"{folder} is not a folder.")
        #: The size of each file that could be the game's, by its place in the folder.
        self.sizes: dict[str, int] = {}
        for top in (layout.MANIFEST, layout.CONTENT, layout.ASSETS, layout.RECORD):
            for place in _walk(self.root, top.rstrip("/")):
                self.sizes[place] = (self.root / place).stat().st_size
                layout.check_count("files", len(self.sizes), layout.MAX_FILES)

    def read(self, place: str) -> bytes:
        storage.check_size(place, self.sizes[place])
        return (self.root / place).read_bytes()


def is_same(place: str, one: bytes, other: bytes) -> bool:
    """Git and editors change the line ends of text, and add a BOM. Neither is an edit."""

    def plain(content: bytes) -> bytes:
        return content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")

    return one == other or (place.lower().endswith(_TEXT_SUFFIXES) and plain(one) == plain(other))
