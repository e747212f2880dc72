"""Filling the workspace's tables with a copy of the game."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import count

from django.db import DataError, IntegrityError
from django.db.models import Max

from config.models import Config
from reldens_admin.sync import baseline, extras, records, rows
from reldens_admin.sync.merge.known import Known
from reldens_admin.sync.models import ExtraColumns
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.sources import GameCopy
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.keys import KeyIndex
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.portable import Portable, UnknownName


def _insert(table: str, found: Iterable[Values]) -> None:
    model = tables.all_tables()[table]
    tables.empty(model)
    try:
        tables.insert_many(model, rows.columns_of(table), found)
    except (DataError, IntegrityError) as error:
        reason = str(error).partition("\n")[0]
        raise UserError(f"The workspace cannot hold a row of {table}: {reason}.") from None


class Incoming:
    """A table or an asset folder that the copy leaves out is taken from `known`, if there is one.

    `assumed` leads from the baseline to a game with just the copy's releases, for those parts.
    """

    def __init__(self, copy: GameCopy, known: Known | None, assumed: Sequence[Change] = ()) -> None:
        self.copy, self._known = copy, known
        self._seen = KeyIndex(assumed, known.last_seen) if known else None
        self._assumed = assumed
        #: The tables and the asset folders that were left out, and are not empty.
        self.kept: list[str] = []

    def store(self, workspace: Workspace, table_names: Collection[str]) -> None:
        given = {
            table: self.copy.tables[table] for table in table_names if table in self.copy.tables
        }
        if Config.table in given:
            given[Config.table] = list(filter(records.is_content, given[Config.table]))
        omitted = [table for table in table_names if table not in given and table != FILES]
        kept = {table: self._last_seen(table) for table in omitted}
        self.kept = [table for table in omitted if kept[table]]
        given[FILES] = [
            tuple(map(row.get, rows.columns_of(FILES))) for row in self._files(workspace)
        ]
        for table, found in given.items():
            _insert(table, found)
        numbering = self._numbering(kept, given.keys())
        for table, seen in kept.items():
            _insert(table, (tuple(numbering.row(table, row).values()) for row in seen))
        ExtraColumns.objects.exclude(table__in=omitted).delete()
        found_extras = self.copy.extras.items()
        extras.add({(table, pk): row for table, found in found_extras for pk, row in found.items()})
        for table, model in baseline.versioned_tables().items():
            workspace.reserve_id(table, model._base_manager.aggregate(pk=Max("pk"))["pk"] or 0)

    def _last_seen(self, table: str) -> list[Row]:
        if self._known is None:
            return []
        stored = tables.all_tables()[table].by_id(self._known.last_seen(table).values_list())
        changed = {change.row_id: change.after for change in self._assumed if change.table == table}
        forms = filter(None, (stored | changed).values())
        return [{column: row[column] for column in rows.columns_of(table)} for row in forms]

    def _files(self, workspace: Workspace) -> list[Row]:
        """Files have no ids in the game, so each keeps the one that its path has had."""
        seen, omitted = self._last_seen(FILES), self.copy.omitted_folders
        kept = [row for row in seen if row["path"].startswith(omitted)]
        if self.copy.files is not None:
            folders = (f for f in omitted if any(row["path"].startswith(f) for row in kept))
            self.kept += [f"assets/{folder}" for folder in folders]
        ids = {row["path"]: row["id"] for row in seen}
        unused = count(max([workspace.last_ids.get(FILES, 0), *ids.values()]) + 1)
        every = (*(self.copy.files or ()), *kept, *self.copy.known_files)
        found = {row["path"]: row for row in every}.values()
        return [row | {"id": ids.get(row["path"]) or next(unused)} for row in found]

    def _numbering(self, kept: dict[str, list[Row]], given: Collection[str]) -> Numbering:
        """The copy's ids for the rows that the kept ones refer to."""
        numbering = Numbering()
        if self._seen:
            old, new = Portable(self._seen), Portable(KeyIndex())
            named = {
                key for table in kept for row in kept[table] for key in rows.ids_in(table, row)
            }
            for key in (key for key in named if key[0] in given):
                with suppress(UnknownName):
                    numbering.assign(key, new.find(key[0], old.name(*key)))
        return numbering
