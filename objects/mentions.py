"""What objects and their parts name inside their text."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Q

from reldens_admin.engine import animation_keys, js, json_edit, stat_paths, travel
from reldens_admin.engine.files import ITEM_ICONS
from reldens_admin.engine.versions import ClassType
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import FileLink, JsonLink, Link


class TeleportRooms(JsonLink):
    is_checked = False
    only = Q(class_type=ClassType.TELEPORT.value)

    def __init__(self) -> None:
        super().__init__("private_params", "rooms.Room", by="name")

    def values(self, row: Row) -> Iterable[str]:
        is_teleport = row["class_type"] == ClassType.TELEPORT
        places = travel.destinations_in(js.read_params(row[self.column])) if is_teleport else ()
        return [name for _, name in places]

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        return travel.redirected(row[self.column], new)


class GatheredItems(JsonLink):
    """The items that a timing object gives."""

    # Checking it would read every object after each edit of one.
    is_checked = False
    only = Q(private_params__contains='"rewards"')

    def __init__(self) -> None:
        super().__init__("private_params", "items.Item", by="key")

    def _rewards(self, row: Row) -> list[js.Json]:
        rewards = js.read_params(row[self.column]).get("rewards")
        return rewards if isinstance(rewards, list) else []

    def values(self, row: Row) -> Iterable[str]:
        return list(filter(None, map(_item_key, self._rewards(row))))

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        old = self._rewards(row)
        rewards = [r | {"key": new[key]} if (key := _item_key(r)) in new else r for r in old]
        text = row[self.column]
        return text if rewards == old else json_edit.patch(text, {"rewards": rewards})


def _item_key(reward: js.Json) -> str | None:
    key = js.spread(reward).get("key")
    return key if isinstance(key, str) else None


class EnemyStats(JsonLink):
    """The stats that an enemy starts with, recovers and attacks."""

    is_checked = False
    _BY_STAT, _PATH = ("initialStats", "autoRecovery"), "defaultAffectedProperty"
    only = Q(*(("private_params__contains", key) for key in (*_BY_STAT, _PATH)), _connector=Q.OR)

    def __init__(self) -> None:
        super().__init__("private_params", "skills.Stat", by="key")

    def values(self, row: Row) -> Iterable[str]:
        params = js.read_params(row[self.column])
        tables = (table for name in self._BY_STAT if isinstance(table := params.get(name), dict))
        keys = [key for table in tables for key in table]
        return keys + list(filter(None, [stat_paths.stat_key(params.get(self._PATH))]))

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        text = row[self.column]
        if new.keys().isdisjoint(self.values(row)):
            return text
        params = js.read_params(text)
        patch: js.JsonObject = {
            name: {new.get(key, key): value for key, value in table.items()}
            for name in self._BY_STAT
            if isinstance(table := params.get(name), dict)
        }
        if isinstance(path := params.get(self._PATH), str):
            patch[self._PATH] = stat_paths.renamed(path, new)
        return json_edit.patch(text, patch)


class _OwnId(Link):
    """Animation keys repeat their object's id, so they follow when it gets another."""

    is_checked = is_use = False

    def __init__(self, column: str) -> None:
        super().__init__(column, "objects.GameObject")


class OwnIdInParams(_OwnId):
    def values(self, row: Row) -> Iterable[int]:
        return [row["id"]] if f"_{row['id']}_" in (row[self.column] or "") else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        """As text, so that every other byte stays."""
        text = row[self.column]
        for pk in filter(new.__contains__, self.values(row)):
            for direction in animation_keys.DIRECTIONS:
                keys = (
                    animation_keys.build(row["layer_name"], n, direction) for n in (pk, new[pk])
                )
                text = text.replace(*map(js.stringify, keys))
        return text


class OwnerIdInKey(_OwnId):
    def values(self, row: Row) -> Iterable[int]:
        parts = animation_keys.parse(row[self.column])
        return [parts.object_id] if parts and parts.object_id == row["object_id"] else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        parts = animation_keys.parse(row[self.column])
        if parts and parts.object_id == row["object_id"] and parts.object_id in new:
            return animation_keys.build(*parts._replace(object_id=new[parts.object_id]))
        return row[self.column]


def _options(row: Row) -> dict[str, js.JsonObject]:
    options = js.read_params(row["client_params"]).get("options")
    pairs = options.items() if isinstance(options, dict) else ()
    return {name: option for name, option in pairs if isinstance(option, dict)}


class OfferedItems(JsonLink):
    """The items that a dialog's options name, for a plugin to hand out."""

    is_checked = False
    only = Q(client_params__contains='"key"')

    def __init__(self) -> None:
        super().__init__("client_params", "items.Item", by="key")

    def values(self, row: Row) -> Iterable[str]:
        return list(filter(None, map(_item_key, _options(row).values())))

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        text, options = row[self.column], _options(row)
        renamed = {
            n: o | {"key": new[key]} for n, o in options.items() if (key := _item_key(o)) in new
        }
        if not renamed:
            return text
        return json_edit.patch(text, {"options": js.read_params(text)["options"] | renamed})


class OptionIcons(FileLink):
    """A dialog's option may show an item's icon."""

    only = Q(client_params__contains='"icon"')

    def __init__(self) -> None:
        super().__init__("client_params")

    def values(self, row: Row) -> Iterable[str]:
        icons = (option.get("icon") for option in _options(row).values())
        return [f"{ITEM_ICONS}{js.to_string(icon)}.png" for icon in icons if icon]
