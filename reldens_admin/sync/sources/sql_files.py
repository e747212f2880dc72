from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from reldens_admin.sync.sources.copy import GameCopy, Progress
from reldens_admin.sync.sql.dump import Dump
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Holding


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
    if (holdings := dump.holdings.rows(tables)) is not None:
        tables[Holding.table] = holdings
    extras = {name: table.extras for name, table in dump.tables.items()}
    return GameCopy(label, tables, dump.version, extras=extras)


def open_all(paths: Iterable[Path]) -> Iterator[tuple[str, BinaryIO]]:
    for path in paths:
        try:
            file = path.open("rb")
        except OSError as error:
            raise UserError(f"Cannot read {path}: {error.strerror}.") from None
        with file:
            yield path.name, file
