"""The rows that a pull brings."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cache
from itertools import count

from reldens_admin.sync import baseline, rows
from reldens_admin.sync.rows import Key
from reldens_admin.sync.sources import GameCopy
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.snapshot import FILES
from reldens_admin.workspace.tables import all_tables


def _files(copy: GameCopy, last_id: int, *, same_game: bool) -> list[Values]:
    """Files have no ids in the game, so each keeps the one that its path has had."""
    seen = baseline.rows_of(FILES) if same_game else []
    files = seen if copy.files is None else copy.files
    paths, fresh = {row["path"] for row in files}, count(last_id + 1)
    known = [*GameFile.rows().values(), *seen] if same_game else []
    # Through the ids, since a renamed file has two paths. The baseline has the last word.
    owners = {row["id"]: row["path"] for row in known if row["path"] in paths}
    ids = {row["path"]: row["id"] for row in known if owners.get(row["id"]) == row["path"]}
    numbered = (row | {"id": ids.get(row["path"]) or next(fresh)} for row in files)
    return [tuple(row[column] for column in GameFile.columns()) for row in numbered]


class Incoming:
    """They stay tuples, and become rows only for the few that a merge looks at."""

    def __init__(self, copy: GameCopy, last_ids: Mapping[str, int], *, same_game: bool) -> None:
        self.copy = copy
        files = _files(copy, last_ids.get(FILES, 0), same_game=same_game)
        self.tables = copy.tables | {FILES: files}
        self.values: dict[str, dict[int, Values]] = {}
        for table in baseline.versioned_tables():
            place = list(all_tables()[table].columns()).index(rows.id_column(table))
            self.values[table] = {values[place]: values for values in self.tables.get(table, ())}
        self.ids_by_match = cache(self._ids_by_match)

    def get(self, key: Key) -> Row | None:
        table, pk = key
        values = self.values[table].get(pk)
        return (
            None
            if values is None
            else dict(zip(all_tables()[table].columns(), values, strict=True))
        )

    def rows(self, table: str) -> Iterator[Row]:
        columns = list(all_tables()[table].columns())
        found = self.tables.get(table, [])
        return (dict(zip(columns, values, strict=True)) for values in found)

    def _ids_by_match(self, table: str) -> dict[Hashable, int]:
        return {rows.matching_key(table, row): row["id"] for row in self.rows(table)}

    def counterpart(self, table: str, row: Row) -> Row | None:
        """The row that a migration would take for this one."""
        if baseline.versioned_tables()[table].matched_by:
            pk = self.ids_by_match(table).get(rows.matching_key(table, row))
            return None if pk is None else self.get((table, pk))
        return self.get((table, row[rows.id_column(table)]))
