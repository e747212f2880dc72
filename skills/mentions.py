from collections.abc import Iterable, Mapping
from typing import Any

from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import Link

_GROUPS = ("stats", "statsBase")


class StatPath(Link):
    """A property of a player or an enemy. Those such as `stats/hp` name a stat."""

    def __init__(self, column: str) -> None:
        super().__init__(column, "skills.Stat", by="key")

    def values(self, row: Row) -> Iterable[str]:
        group, _, key = (row[self.column] or "").partition("/")
        return [key] if group in _GROUPS else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        text = row[self.column]
        renamed = (text.removesuffix(key) + new[key] for key in self.values(row) if key in new)
        return next(renamed, text)
