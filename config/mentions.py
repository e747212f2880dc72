"""What settings name in their values."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Q

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.config import ROOM_IDS, ROOM_LISTS
from reldens_admin.engine.files import MAPS, SPRITES
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import FileLink, Link

#: The settings that hold a room's id under a key of their JSON, with that key.
_ROOM_ID_KEYS = dict(name.rsplit("/", 1) for name in ROOM_IDS)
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


class FilesInValue(FileLink):
    """Such as the players' fallback image, which is named with or without its extension."""

    def __init__(self) -> None:
        super().__init__("value")

    def values(self, row: Row) -> Iterable[str]:
        words = (word for word in _FILE_NAME.findall(row["value"]) if "." in word)
        written = [*words, f"{row['value'][:255]}.png"]
        names = {name for path in written for name in (path, path.rpartition("/")[2])}
        return [folder + name for name in names for folder in (MAPS, SPRITES)]
