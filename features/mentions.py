from collections.abc import Iterable, Mapping
from typing import Any

from reldens_admin.engine import js, json_edit
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import JsonLink


class EventItems(JsonLink):
    """The keys of `items` in a reward event's data."""

    def __init__(self, column: str) -> None:
        super().__init__(column, "items.Item", by="key")

    def _items(self, row: Row) -> js.JsonObject:
        items = js.read_params(row[self.column]).get("items")
        return items if isinstance(items, dict) else {}

    def values(self, row: Row) -> Iterable[str]:
        return list(self._items(row))

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        items = self._items(row)
        if items.keys().isdisjoint(new):
            return row[self.column]
        renamed = {new.get(key, key): quantity for key, quantity in items.items()}
        return json_edit.patch(row[self.column], {"items": renamed})
