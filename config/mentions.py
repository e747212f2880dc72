"""What settings name in their values."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Q

from reldens_admin.engine import js, json_edit, stat_paths
from reldens_admin.engine.action_sprites import sprite_paths
from reldens_admin.engine.config import ROOM_IDS, ROOM_LISTS
from reldens_admin.engine.files import MAPS, SPRITES
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import FileLink, Link

#: The settings that hold a room's id under a key of their JSON, with that key.
_ROOM_ID_KEYS = dict(name.rsplit("/", 1) for name in ROOM_IDS)
_FIRST_CLASS = "server/players/actions/initialClassPathId"
_SKILL_KEYS = ("server/enemies/default/skillKey", "client/ui/controls/defaultActionKey")
_ENEMY_STATS = "server/enemies/initialStats"
_LIFE_KEY = "client/actions/skills/affectedProperty"
_LIFE_PATH = "server/enemies/default/affectedProperty"
#: JSON whose keys are those of stats.
_BY_STAT = ("client/players/barsProperties", _ENEMY_STATS)
#: JSON whose entries hold paths.
_SHARED_STATS = ("client/ui/teams/sharedProperties", "client/ui/clan/sharedProperties")
_ID = re.compile(r"[0-9]{1,18}")
_FILE_NAME = re.compile(r"[\w./-]+")


def _name(row: Row) -> str:
    return f"{row['scope']}/{row['path']}"


def _at(*names: str) -> Q:
    return Q(path__in=[name.partition("/")[2] for name in names])


class RoomIdInValue(Link):
    """Such as the starting room."""

    is_checked = False
    only = _at(*ROOM_IDS, *_ROOM_ID_KEYS)

    def __init__(self) -> None:
        super().__init__("value", "rooms.Room")

    def values(self, row: Row) -> Iterable[int]:
        text = row["value"].strip() if _name(row) in ROOM_IDS else ""
        if key := _ROOM_ID_KEYS.get(_name(row)):
            text = js.to_string(js.read_params(row["value"]).get(key))
        return [int(text)] if _ID.fullmatch(text) else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        for pk in filter(new.__contains__, self.values(row)):
            if not (key := _ROOM_ID_KEYS.get(_name(row))):
                return row["value"].replace(str(pk), str(new[pk]))
            is_text = isinstance(js.read_params(row["value"])[key], str)
            return json_edit.patch(row["value"], {key: str(new[pk]) if is_text else new[pk]})
        return row["value"]


class RoomNamesInValue(Link):
    """Such as the rooms on offer at login."""

    is_checked = False
    only = _at(*ROOM_LISTS)

    def __init__(self) -> None:
        super().__init__("value", "rooms.Room", by="name")

    def values(self, row: Row) -> Iterable[str]:
        names = row["value"].split(",") if _name(row) in ROOM_LISTS else []
        return [name for name in names if name not in ("", "*")]

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        if new.keys().isdisjoint(self.values(row)):
            return row["value"]
        return ",".join(new.get(name, name) for name in row["value"].split(","))


class ClassIdInValue(Link):
    """The class of a player who chooses none."""

    is_checked = False
    only = _at(_FIRST_CLASS)

    def __init__(self) -> None:
        super().__init__("value", "skills.ClassPath")

    def values(self, row: Row) -> Iterable[int]:
        text = row["value"].strip() if _name(row) == _FIRST_CLASS else ""
        return [int(text)] if _ID.fullmatch(text) else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        return next((str(new[pk]) for pk in self.values(row) if pk in new), row["value"])


class SkillKeyInValue(Link):
    """Such as the skill that every enemy has."""

    is_checked = False
    only = _at(*_SKILL_KEYS)

    def __init__(self) -> None:
        super().__init__("value", "skills.Skill", by="key")

    def values(self, row: Row) -> Iterable[str]:
        return [row["value"]] if _name(row) in _SKILL_KEYS else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        return next((new[key] for key in self.values(row) if key in new), row["value"])


class StatsInValue(Link):
    """The stat that is life, and those that have bars."""

    is_checked = False
    only = _at(_LIFE_KEY, _LIFE_PATH, *_BY_STAT, *_SHARED_STATS)

    def __init__(self) -> None:
        super().__init__("value", "skills.Stat", by="key")

    def values(self, row: Row) -> Iterable[str]:
        name, text = _name(row), row["value"]
        if name == _LIFE_KEY:
            return [text]
        if name in _BY_STAT:
            return list(js.read_params(text))
        entries = js.read_params(text).values() if name in _SHARED_STATS else ()
        paths = [path for entry in entries for path in js.spread(entry).values()]
        return list(filter(None, map(stat_paths.stat_key, [text] if name == _LIFE_PATH else paths)))

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        name, text = _name(row), row["value"]
        if new.keys().isdisjoint(self.values(row)):
            return text
        if name == _LIFE_KEY:
            return new[text]
        if name == _LIFE_PATH:
            return stat_paths.renamed(text, new)
        if name in _BY_STAT:
            return json_edit.rename_keys(text, new)
        entries = {
            key: {k: stat_paths.renamed(v, new) for k, v in entry.items()}
            for key, entry in js.read_params(text).items()
            if isinstance(entry, dict)
        }
        return json_edit.patch(text, entries)


class StatInPath(Link):
    """Each of the enemies' default stats is a setting that is named after it."""

    is_checked = False
    only = Q(path__startswith=_ENEMY_STATS.partition("/")[2])

    def __init__(self) -> None:
        super().__init__("path", "skills.Stat", by="key")

    def values(self, row: Row) -> Iterable[str]:
        group, _, key = _name(row).rpartition("/")
        return [key] if group == _ENEMY_STATS else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        path = row["path"]
        return next((path.removesuffix(k) + new[k] for k in self.values(row) if k in new), path)


class AnimationInValue(FileLink):
    """The images of the animations that play for a skill that has none of its own."""

    def __init__(self) -> None:
        super().__init__("value")

    def values(self, row: Row) -> Iterable[str]:
        data = js.read_params(row["value"]) if '"animationData"' in row["value"] else {}
        return sprite_paths(js.spread(data.get("animationData")))


class FilesInValue(FileLink):
    """Such as the players' fallback image, which is named with or without its extension."""

    def __init__(self) -> None:
        super().__init__("value")

    def values(self, row: Row) -> Iterable[str]:
        words = (word for word in _FILE_NAME.findall(row["value"]) if "." in word)
        written = [*words, f"{row['value'][:255]}.png"]
        names = {name for path in written for name in (path, path.rpartition("/")[2])}
        return [folder + name for name in names for folder in (MAPS, SPRITES)]
