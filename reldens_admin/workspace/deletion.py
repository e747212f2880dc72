"""What deleting some rows would take along, and what stands in its way."""

from collections import defaultdict
from collections.abc import Collection

from reldens_admin.workspace.graph import Use, links_to, row_links, uses_through
from reldens_admin.workspace.holdings import Holders, holders_of
from reldens_admin.workspace.links import ForeignKey
from reldens_admin.workspace.models import Tracked
from reldens_admin.workspace.tables import batched, content_tables


class Deletion:
    def __init__(self, model: type[Tracked], ids: Collection[int]) -> None:
        self._doomed: dict[str, set[int]] = defaultdict(set, {model.table: set(ids)})
        #: The rows that are deleted too.
        self.cascades: list[Use] = []
        others = self._spread(model.table, ids)
        #: The rows that stay, and would name a missing one.
        self.obstacles = list(filter(None, map(self._spared, others)))

    def holders(self) -> list[Holders]:
        """The players who have any of the rows that would go."""
        return [
            each
            for table, model in content_tables().items()
            for ids in batched(sorted(self._doomed[table]) if model.held_in else [])
            for each in holders_of(model, list(model.rows(pk__in=ids).values()))
        ]

    def _spared(self, use: Use) -> Use | None:
        ids = [pk for pk in use.ids if pk not in self._doomed[use.link.source.table]]
        return Use(use.link, ids) if ids else None

    def _spread(self, table: str, ids: Collection[int]) -> list[Use]:
        """Follow the cascades from these rows. Returns the uses that do not cascade."""
        others = []
        for use in uses_through((k for k in row_links(links_to(table)) if k.is_needed), ids):
            if not (isinstance(use.link, ForeignKey) and use.link.cascades):
                others.append(use)
            elif new := self._spared(use):
                self.cascades.append(new)
                self._doomed[new.link.source.table].update(new.ids)
                others += self._spread(new.link.source.table, new.ids)
        return others
