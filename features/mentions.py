from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Q

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.vocabulary.items import DEFAULT_REWARD_IMAGE, REWARD_IMAGES
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import JsonLink, NameInJson, NeedsFile


class EventItems(JsonLink):
    """The keys of `items` in a reward event's data."""

    is_checked = False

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


class EventImage(NeedsFile):
    """The picture in the list of rewards. An event that names none has the default one."""

    def __init__(self, column: str) -> None:
        super().__init__(column, REWARD_IMAGES)

    def values(self, row: Row) -> Iterable[str]:
        data = js.read_params(row[self.column])
        folder = js.to_string(data.get("rewardImagePath") or f"/assets/{self.folder}")
        name = data.get("rewardImage", DEFAULT_REWARD_IMAGE)
        if not (name and isinstance(name, str) and js.truthy(data.get("showRewardImage", True))):
            return []
        path = (folder + name).removeprefix("/").removeprefix("assets/")
        return [path] if path.startswith(self.folder) else []

    def _narrowed(self, values: Collection[Any]) -> Iterable[Q]:
        return [Q()]


class AdItem(NameInJson):
    is_checked = False

    def __init__(self) -> None:
        super().__init__("event_data", "rewardItemKey", "items.Item", by="key")
