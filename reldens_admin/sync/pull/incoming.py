"""The rows that a pull brings."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import count

from reldens_admin.sync import baseline, rows
from reldens_admin.sync.rows import Handle
from reldens_admin.sync.sources import GameCopy
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.models import GameFile, Holding
from reldens_admin.workspace.tables import content_tables, mirror_tables


def _row(table: str, values: Values) -> Row:
    return dict(zip(rows.columns_of(table), values, strict=True))


def _values(table: str, row: Row) -> Values:
    return tuple(row[column] for column in rows.columns_of(table))


def _files(copy: GameCopy, last_id: int, *, same_game: bool) -> list[Values]:
    """Files have no ids in the game, so each keeps the one that its path has had."""
    seen, omitted = baseline.rows_of(FILES) if same_game else [], copy.omitted_folders
    files = [*(copy.files or ()), *(row for row in seen if row["path"].startswith(omitted))]
    paths, fresh = {row["path"] for row in files}, count(last_id + 1)
    known = [*GameFile.rows().values(), *seen] if same_game else []
    # Through the ids, since a renamed file has two paths. The baseline has the last word.
    owners = {row["id"]: row["path"] for row in known if row["path"] in paths}
    ids = {row["path"]: row["id"] for row in known if owners.get(row["id"]) == row["path"]}
    numbered = (row | {"id": ids.get(row["path"]) or next(fresh)} for row in files)
    return [_values(FILES, row) for row in numbered]


def _last_seen(copy: GameCopy) -> dict[str, list[Values]]:
    twins = {table: baseline.twins()[table] for table in baseline.pulled_tables()}
    known = {Holding.table: Holding, **mirror_tables(), **content_tables(), **twins}
    omitted = known.keys() - copy.tables.keys() - {FILES}
    found = {table: list(known[table]._base_manager.values_list()) for table in omitted}
    return {table: values for table, values in found.items() if values}


class Incoming:
    """They stay tuples, and become rows only for the few that a merge looks at."""

    def __init__(self, copy: GameCopy, last_ids: Mapping[str, int], *, same_game: bool) -> None:
        self.copy = copy
        files = _files(copy, last_ids.get(FILES, 0), same_game=same_game)
        kept = _last_seen(copy) if same_game else {}
        #: The tables that the copy leaves out, and that stay as they were.
        self.kept_tables = sorted(kept)
        self._tables = found = kept | copy.tables | {FILES: files}
        #: The versioned tables' rows, by id.
        self.values: dict[str, dict[int, Values]] = {}
        for table in baseline.versioned_tables():
            place = rows.id_place(table)
            self.values[table] = {values[place]: values for values in found.get(table, ())}
        self.ids_by_match = cache(self._ids_by_match)
        self.unique_values = cache(self._unique_values)
        self.ids_by_handle = cache(self._ids_by_handle)

    def get(self, key: Key) -> Row | None:
        values = self.values[key[0]].get(key[1])
        return None if values is None else _row(key[0], values)

    def put(self, key: Key, row: Row | None) -> None:
        table, pk = key
        self.values[table].pop(pk, None)
        if row:
            self.values[table][pk] = _values(table, row)
        self.ids_by_match.cache_clear()
        self.unique_values.cache_clear()
        self.ids_by_handle.cache_clear()

    def table(self, table: str) -> Iterable[Values]:
        if table in self.values:
            return self.values[table].values()
        return self._tables.get(table, ())

    def rows(self, table: str) -> Iterator[Row]:
        return (_row(table, values) for values in self.table(table))

    def _ids_by_match(self, table: str) -> dict[Hashable, int]:
        return {rows.matching_key(table, row): row["id"] for row in self.rows(table)}

    def _ids_by_handle(self, table: str) -> dict[Handle, int]:
        found = ((pk, _row(table, values)) for pk, values in self.values[table].items())
        return {handle: pk for pk, row in found for handle in rows.handles(table, row)}

    def _unique_values(self, table: str) -> set[Hashable]:
        return {value for row in self.rows(table) for _, value in rows.unique_values(table, row)}

    def counterpart(self, table: str, row: Row) -> Row | None:
        """The row that a migration would take for this one."""
        if baseline.versioned_tables()[table].matched_by:
            pk = self.ids_by_match(table).get(rows.matching_key(table, row))
            return None if pk is None else self.get((table, pk))
        return self.get((table, row[rows.id_column(table)]))
