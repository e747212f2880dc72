"""The server's filter, which sends shared values once, and the client's merger, which undoes it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.rows import SPRITESHEET
from reldens_admin.engine.versions import Version


@dataclass(frozen=True)
class Section:
    key: str
    defaults_key: str
    group_by: str
    #: The one group that is sent, if the others are dropped.
    only: str | None = None

    def group_name(self, item: JsonObject) -> str | None:
        for key in (self.group_by, "key"):
            if (value := item.get(key, "")) != "":
                return js.to_string(value)
        return None

    def groups(self, items: Mapping[str, JsonObject]) -> dict[str, dict[str, JsonObject]]:
        groups: dict[str, dict[str, JsonObject]] = defaultdict(dict)
        for index in js.key_order(items):
            name = self.group_name(items[index])
            if name is not None and self.only in (None, name):
                groups[name][index] = items[index]
        return {name: groups[name] for name in js.key_order(groups)}

    def shared(self, members: Sequence[JsonObject]) -> JsonObject:
        """The properties that move into a group's defaults."""
        first, *rest = members
        return {
            key: value
            for key, value in (first.items() if rest else ())
            if key not in (self.group_by, "key") and _all_hold(rest, key, value)
        }


ASSETS = Section("preloadAssets", "preloadAssetsDefaults", "asset_type", only=SPRITESHEET)
OBJECTS = Section("objectsAnimationsData", "animationsDefaults", "asset_key")


def identical(first: Json, second: Json) -> bool:
    if isinstance(first, list):
        return False
    if first is second:
        return True
    if isinstance(first, dict):
        return isinstance(second, dict) and js.stringify(first) == js.stringify(second)
    return first == second and isinstance(first, bool) == isinstance(second, bool)


def _all_hold(items: Sequence[JsonObject], key: str, value: Json) -> bool:
    # Spawned children hold the very same values, so most of them need no comparing.
    others = (other for item in items if (other := item.get(key, UNSET)) is not value)
    return identical(value, value) and all(identical(value, other) for other in others)


def filter_scene_data(data: JsonObject, *, whole_assets: bool = False) -> JsonObject:
    """`whole_assets` is how the game plugin mends it for clients that restore no assets."""
    filtered = dict(data)
    for section in (ASSETS, OBJECTS):
        items, defaults = {}, {}
        for name, members in section.groups(data[section.key]).items():
            is_whole = whole_assets and section is ASSETS
            if shared := {} if is_whole else section.shared(list(members.values())):
                defaults[name] = shared
            for index, item in members.items():
                items[index] = {key: value for key, value in item.items() if key not in shared}
        filtered[section.key] = items
        filtered[section.defaults_key] = defaults
    return filtered


def merge_defaults(data: JsonObject, version: Version) -> JsonObject:
    """What the client holds once it has put the defaults back."""
    merged = dict(data)
    for section in (ASSETS, OBJECTS) if version.merges_all_defaults else (OBJECTS,):
        if section.key not in data or section.defaults_key not in data:
            continue
        defaults = merged.pop(section.defaults_key)
        merged[section.key] = items = dict(data[section.key])
        for index, item in items.items():
            if version.merges_all_defaults:
                items[index] = defaults.get(section.group_name(item), {}) | item
            elif section.group_by in item:
                restored = defaults.get(js.to_string(item[section.group_by]), {})
                items[index] = restored | item | {"key": index}
    return merged
