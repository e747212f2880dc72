"""The released game: the baseline with the waiting releases, and none of the pending changes."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from reldens_admin.sync import baseline
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.keys import KeyIndex
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.ownership import children_of, is_part, parent_of
from reldens_admin.workspace.portable import Name, Portable, UnknownName
from reldens_admin.workspace.scratch import real_alias


def _id_in(game: KeyIndex, names: Portable, table: str, name: Name) -> int | None:
    try:
        pk = names.find(table, name)
    except UnknownName:
        return None
    return pk if game.key(table, pk) else None


class Known(KeyIndex):
    """A merge asks it for what a patch does not carry, such as the parts of a row to bring back."""

    def __init__(self, workspace: Workspace, released: Iterable[Change]) -> None:
        super().__init__(released, self.last_seen)
        self._unpulled = tables.unpulled_tables(workspace)
        self.portable = Portable(self)

    def last_seen(self, table: str) -> QuerySet[Any]:
        """A table's rows as the pulled game had them, even from inside a scratch workspace."""
        twin = None if table in self._unpulled else baseline.twins().get(table)
        return (twin or tables.all_tables()[table])._base_manager.using(real_alias.get())

    def id_of(self, table: str, name: Name) -> int | None:
        return _id_in(self, self.portable, table, name)

    def with_parts(self, key: Key, game: KeyIndex) -> dict[Key, Row]:
        """The row and all that belongs to it, apart from what that game has in another place."""
        keys, theirs = [key], Portable(game)
        for table, pk in keys:
            model = tables.content_tables().get(table)
            for child in children_of(model) if model else ():
                column = str(parent_of(child.table).column)  # type: ignore[union-attr]
                for part in self.ids(child.table, {column: pk}, (column,)):
                    name = self.portable.name(child.table, part)
                    if is_part(child) or _id_in(game, theirs, child.table, name) is None:
                        keys.append((child.table, part))
        return self.rows(keys)
