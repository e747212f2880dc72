"""Copying a game's maps and sprites from a folder, a zip, or a browser's upload of a folder."""

import re
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import IO, NamedTuple

from reldens_admin.engine.files import AUDIO_SUFFIXES, MAPS, SPRITES
from reldens_admin.sync.sources.copy import Progress
from reldens_admin.workspace import storage
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.usage import asset_folders
from reldens_admin.workspace.zips import read_member, unzipping

MAX_FILES = 20_000
MAX_BYTES = 2**30
#: Just enough for the store to see that a file is too large.
_TOO_LARGE = storage.MAX_FILE_BYTES + 1

#: No part of a path is hidden, climbs out of its folder or holds a control character.
_PART = r"[^./\\\0-\x1f][^/\\\0-\x1f]*"
_IMAGE_FOLDERS = [folder for folder in asset_folders() if folder != MAPS]
_SUFFIXES = "|".join(["json|ts[xj]|png|jpe?g|gif|webp", *AUDIO_SUFFIXES])
_ASSET = re.compile(
    rf"(?:{MAPS}|(?:{'|'.join(_IMAGE_FOLDERS)})(?:{_PART}/)*){_PART}\.(?i:{_SUFFIXES})"
)
_MAP = re.compile(rf"(|.*/){MAPS}{_PART}\.json")


class Entry(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]


def is_asset(path: str) -> bool:
    return bool(_ASSET.fullmatch(path))


def _store(entries: Iterable[Entry], progress: Progress) -> list[Row]:
    wanted = {entry.path: entry for entry in entries if is_asset(entry.path)}
    if len(wanted) > MAX_FILES or sum(entry.size for entry in wanted.values()) > MAX_BYTES:
        raise UserError(f"A pull takes at most {MAX_FILES:,} maps and sprites, of 1 GB in all.")
    files = []
    for done, path in enumerate(sorted(wanted), 1):
        files.append(storage.store(path, wanted[path].read()))
        if done % 200 == 0 or done == len(wanted):
            progress(f"Copying maps and sprites: {done:,} of {len(wanted):,}")
    return files


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_TOO_LARGE)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def read_assets(folder: Path, progress: Progress) -> list[Row]:
    try:
        if not (folder / MAPS).is_dir():
            raise UserError(f"{folder} has no maps folder. Name the game's assets folder.")
        images = (path for name in _IMAGE_FOLDERS for path in (folder / name).rglob("*"))
        paths = [*(folder / MAPS).iterdir(), *images]
        entries = [
            Entry(
                path.relative_to(folder).as_posix(),
                path.stat().st_size,
                partial(_read_file, path),
            )
            for path in paths
            if path.is_file()
        ]
    except OSError as error:
        raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from None
    return _store(entries, progress)


def _store_upload(name: str, entries: list[Entry], progress: Progress) -> list[Row]:
    """The assets folder may be the upload itself, or lie anywhere inside it."""
    roots = {match[1] for entry in entries if (match := _MAP.fullmatch(entry.path))}
    roots = {root for root in roots if not root.endswith(SPRITES)}
    if not roots:
        raise UserError(f"{name} has no maps folder. Choose the game's assets folder.")
    if len(roots) > 1:
        first, second, *_ = sorted(roots)
        raise UserError(f"{name} has both {first}maps and {second}maps. Choose one assets folder.")
    root = roots.pop()
    inside = (
        e._replace(path=e.path.removeprefix(root)) for e in entries if e.path.startswith(root)
    )
    return _store(inside, progress)


def read_zip(name: str, file: IO[bytes], progress: Progress) -> list[Row]:
    with unzipping(name):
        archive = zipfile.ZipFile(file)
    entries = [
        Entry(
            member.filename.replace("\\", "/"),
            member.file_size,
            partial(read_member, archive, member, min(member.file_size, _TOO_LARGE)),
        )
        for member in archive.infolist()
    ]
    return _store_upload(name, entries, progress)


def read_bundle(listing: list[tuple[str, int]], file: IO[bytes], progress: Progress) -> list[Row]:
    """A folder's files end to end, with their paths and sizes: form uploads lose their paths."""

    def read(start: int, size: int) -> bytes:
        file.seek(start)
        return file.read(min(size, _TOO_LARGE))

    starts = accumulate((size for _, size in listing), initial=0)
    entries = [
        Entry(path, size, partial(read, start, size))
        for (path, size), start in zip(listing, starts, strict=False)
    ]
    return _store_upload("The folder", entries, progress)
