"""How a folder differs from the workspace. It needs an open action, and changes no row."""

from collections.abc import Iterator
from itertools import count

from reldens_admin.sync import rows
from reldens_admin.sync.folder.disk import is_same
from reldens_admin.sync.folder.entries import Entry
from reldens_admin.sync.folder.localising import Localiser, misfits
from reldens_admin.sync.folder.numbering import Numbering
from reldens_admin.sync.folder.parser import BadFile
from reldens_admin.sync.folder.reading import Folder
from reldens_admin.workspace import storage
from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.graph import links_to, redirected, row_links
from reldens_admin.workspace.links import ForeignKey
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.models.files import blob_path
from reldens_admin.workspace.portable import Orphan, id_columns
from reldens_admin.workspace.tables import all_tables, batched, content_tables, ids_by_table


class Differences:
    def __init__(self, folder: Folder) -> None:
        """Raises BadFile."""
        self._folder = folder
        numbering = Numbering(folder.tables)
        self.ids, self._matches = numbering.ids, numbering.matches
        self._localiser = Localiser(folder.tables, self.ids)
        #: The rows that are new or edited.
        self.changes: list[Change] = []
        #: The deletions of the rows and files that the folder lacks.
        self.lacking: list[Change] = []
        self.misfits: list[BadFile] = []
        self._new_ids: dict[tuple[str, str], dict[int, int]] = {}
        for table in content_tables():
            self._refuse_adoptions(table)
            self._compare(table)
        self._files = {row["path"]: row for row in GameFile.rows().values()}
        gone = (row for path, row in self._files.items() if path not in folder.assets)
        self.lacking += [Change(GameFile.table, row["id"], row, None) for row in gone]

    def _refuse_adoptions(self, table: str) -> None:
        """A reference that dangled where it was exported must not land on a stranger here."""
        for column, target in id_columns(table).items():
            entries = self._folder.tables[table].values()
            orphans = {v.missing_id: e for e in entries if isinstance(v := e.row[column], Orphan)}
            model = all_tables()[target]
            for ids in batched(list(orphans)):
                for row in model._base_manager.filter(pk__in=ids)[:1]:
                    reason = f"Here that id is the {model._meta.verbose_name} {row}."
                    raise orphans[row.pk].bad(column, f"{reason} Name a row, or delete this one.")

    def _compare(self, table: str) -> None:
        stored = content_tables()[table].rows()
        for entry in self._folder.tables[table].values():
            old_id = self._matches.get(entry)
            self._compare_row(entry, None if old_id is None else stored.pop(old_id))
        self.lacking += [Change(table, pk, row, None) for pk, row in stored.items()]

    def _compare_row(self, entry: Entry, old: Row | None) -> None:
        if (new := self._localiser.row_of(entry, old)) == old:
            return
        table, pk = entry.table, self.ids[entry]
        self.misfits += misfits(entry, new, old)
        if old and (old_id := self._matches[entry]) != pk:
            self._new_ids.setdefault((table, rows.id_column(table)), {})[old_id] = pk
            self.changes.append(Change(table, old_id, old, None))
            old = None
        self.changes.append(Change(table, pk, old, new))

    def deletions(self) -> Iterator[Change]:
        """Of what the folder lacks, and of the waiting work, such as a move, that goes with it."""
        yield from self.lacking
        for table, ids in ids_by_table(change.key for change in self.lacking):
            for link in row_links(links_to(table)):
                is_outside = link.source.table not in content_tables()
                if is_outside and isinstance(link, ForeignKey) and link.cascades:
                    for pk, row in link.rows_naming(ids).items():
                        yield Change(link.source.table, pk, row, None)

    def kept(self) -> Iterator[Change]:
        """For leaving what the folder lacks: those rows follow the ones that get new ids."""
        for change in self.lacking if self._new_ids else ():
            row = change.rows[0]
            yield Change(*change.key, row, redirected(change.table, row, self._new_ids))

    def files(self) -> Iterator[Change]:
        """Of the new and the altered files, whose content it stores."""
        fresh = count(current_draft().next_id(GameFile))
        for path in self._folder.assets:
            old, content = self._files.get(path), self._folder.asset(path)
            if not (old and is_same(path, content, blob_path(old["digest"]).read_bytes())):
                pk = old["id"] if old else next(fresh)
                yield Change(GameFile.table, pk, old, {"id": pk} | storage.store(path, content))
