"""Reading a game from wherever it is kept."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from reldens_admin.engine.files import MAPS, SPRITES
from reldens_admin.engine.versions import Version
from reldens_admin.sync.sql.dump import Dump
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace import storage
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError

Progress = Callable[[str], None]

_SUFFIXES = {".json", ".png", ".jpg", ".jpeg", ".gif", ".webp"}


@dataclass
class GameCopy:
    #: Where it came from, in words that are safe to show.
    label: str
    #: Each table's rows, with their values in the order of the model's columns.
    tables: dict[str, list[Values]]
    #: None if the source does not show it.
    version: Version | None
    #: The values of GameFile rows. None keeps the workspace's files.
    files: list[Row] | None = None


def read_sql(files: Iterable[tuple[str, BinaryIO]], progress: Progress) -> GameCopy:
    dump, names = Dump(), []
    for name, file in files:
        progress(f"Reading {name}")
        dump.read(name, file)
        names.append(name)
    label = ", ".join(names)
    if not any(table.rows for table in dump.tables.values()):
        raise UserError(f"{label}: found no rows of Reldens' tables, such as rooms or config.")
    tables = {name: list(table.rows.values()) for name, table in dump.tables.items()}
    return GameCopy(label, tables, dump.version)


def open_all(paths: Iterable[Path]) -> Iterator[tuple[str, BinaryIO]]:
    for path in paths:
        try:
            file = path.open("rb")
        except OSError as error:
            raise UserError(f"Cannot read {path}: {error.strerror}.") from None
        with file:
            yield path.name, file


def read_assets(folder: Path, progress: Progress) -> list[Row]:
    if not (folder / MAPS).is_dir():
        raise UserError(f"{folder} has no maps folder. Name the game's assets folder.")
    progress(f"Copying maps and sprites from {folder}")
    files = []
    for path in sorted([*(folder / MAPS).iterdir(), *(folder / SPRITES).rglob("*")]):
        if path.is_file() and path.suffix.lower() in _SUFFIXES:
            with path.open("rb") as file:
                content = file.read(storage.MAX_FILE_BYTES + 1)
            files.append(storage.store(path.relative_to(folder).as_posix(), content))
    return files
