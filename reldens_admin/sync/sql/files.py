"""SQL files as people save them: packed or not, in UTF-8 or UTF-16."""

import bz2
import gzip
import json
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any, BinaryIO
from zipfile import ZipFile

from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.zips import read_member, unzipping

MAX_SQL_BYTES = 256 * 2**20
MAX_SQL_FILES = 20
_UNPACKERS: dict[str, Callable[[BinaryIO], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
SUFFIXES = (".sql", ".zip", *_UNPACKERS)
_DUMP_HEADER = re.compile(r"^-- (?:MySQL|MariaDB) dump \d", re.MULTILINE)


def _check_size(name: str, size: int) -> None:
    if size > MAX_SQL_BYTES:
        raise UserError(
            f"{name} holds more than {MAX_SQL_BYTES // 2**20} MB of SQL. "
            "Dump it without the chat table, or pull from the database itself."
        )


def _text(name: str, content: bytes) -> str:
    _check_size(name, len(content))
    if not content:
        raise UserError(f"{name} is empty. The export that made it may have failed.")
    try:
        # Tables that are skipped may hold binary data, so stray bytes are an error only in a value.
        text = content.decode(json.detect_encoding(content), "surrogateescape")
    except UnicodeError:
        text = "\0"
    if "\0" in text[:64]:
        raise UserError(f"{name} is not UTF-8 or UTF-16 text. Unpack it, or save it as UTF-8.")
    text = text.replace("\r\n", "\n")
    if _DUMP_HEADER.search(text, 0, 500) and "\n-- Dump completed" not in text:
        raise UserError(f"{name} is cut short: it lacks the closing line “-- Dump completed”.")
    return text


def _unzipped(name: str, file: BinaryIO) -> Iterator[tuple[str, str]]:
    with unzipping(name):
        archive = ZipFile(file)
    # macOS packs a hidden twin of each file.
    members = {
        member.filename: member
        for member in archive.infolist()
        if (path := PurePosixPath(member.filename)).suffix.lower() == ".sql"
        if not path.name.startswith(".")
    }
    if not 0 < len(members) <= MAX_SQL_FILES:
        raise UserError(f"{name} has {len(members):,} .sql files. Zip from 1 to {MAX_SQL_FILES}.")
    _check_size(name, sum(member.file_size for member in members.values()))
    for filename, member in sorted(members.items()):
        label = f"{filename} in {name}"
        yield label, _text(label, read_member(archive, member, member.file_size))


def read_texts(name: str, file: BinaryIO) -> Iterator[tuple[str, str]]:
    """The name and the text of the file, or of each SQL file in a zip, in order of name."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".zip":
        yield from _unzipped(name, file)
        return
    try:
        plain = _UNPACKERS[suffix](file) if suffix in _UNPACKERS else file
        content = plain.read(MAX_SQL_BYTES + 1)
    except (OSError, EOFError, MemoryError, zlib.error, lzma.LZMAError) as error:
        raise UserError(f"{name} cannot be read: {error}.") from None
    text = _text(name, content)
    del content  # A large dump would be held twice while it is read.
    yield name, text
