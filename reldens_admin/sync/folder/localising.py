"""Entries as rows, with ids in place of names."""

from collections.abc import Iterator, Mapping
from functools import cache

from reldens_admin.sync import rows
from reldens_admin.sync.folder import values
from reldens_admin.sync.folder.entries import Entry, suggestion
from reldens_admin.sync.folder.names import Named, comparable
from reldens_admin.sync.folder.parser import BadFile
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.keys import KeyIndex
from reldens_admin.workspace.portable import (
    Name,
    Orphan,
    Portable,
    UnknownName,
    in_words,
    is_known_by_id,
)
from reldens_admin.workspace.tables import content_tables


@cache
def _blank(table: str) -> Row:
    return {c: field.get_default() for c, field in content_tables()[table].columns().items()}


class Localiser(Portable):
    """It finds names among the entries, and leaves the rest to `find_elsewhere`."""

    def __init__(self, tables: Named, ids: Mapping[Entry, int]) -> None:
        super().__init__(KeyIndex())
        self.tables, self.ids = tables, ids

    def find(self, table: str, name: Name) -> int:
        entry = self.tables.get(table, {}).get(comparable(name))
        return self.ids[entry] if entry and entry in self.ids else self.find_elsewhere(table, name)

    def find_elsewhere(self, table: str, name: Name) -> int:
        """A folder is a whole game, so it names no row outside itself."""
        if isinstance(name, Orphan):
            return name.missing_id
        if isinstance(name, int) and is_known_by_id(table):
            return name
        raise UnknownName(table, name)

    def local_row(self, entry: Entry, stored: Row | None = None) -> Row:
        """What the file does not hold stays as it is stored. Raises UnknownName."""
        table, own_id = entry.table, {rows.id_column(entry.table): self.ids[entry]}
        return (stored or _blank(table)) | self.localised(table, entry.row) | own_id

    def row_of(self, entry: Entry, stored: Row | None = None) -> Row:
        """Raises BadFile."""
        try:
            return self.local_row(entry, stored)
        except UnknownName:
            raise next(self._unknown_names(entry)) from None

    def _unknown_names(self, entry: Entry) -> Iterator[BadFile]:
        for column, value in entry.row.items():
            try:
                self.localised(entry.table, {column: value})
            except UnknownName as error:
                known = [in_words(each.name) for each in self.tables.get(error.table, {}).values()]
                hint = suggestion(in_words(error.name), known)
                yield entry.bad(column, f"The folder has {str(error)[:200]}.{hint}")


def misfits(entry: Entry, row: Row, stored: Row | None = None) -> Iterator[BadFile]:
    """The new values that the game's columns would not take."""
    for column in entry.row:
        if stored is None or stored[column] != row[column]:
            try:
                values.check(entry.table, column, row[column])
            except ValueError as error:
                yield entry.bad(column, str(error))
