"""Config rows, and the tree of typed values that the engine builds from them."""

import copy
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import ClassVar

from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject

SEND_ALL = "server/rooms/data/sendAll"
#: Only the game plugin reads it.
COMPACT = "server/rooms/data/compact"
WORLD = "server/rooms/world"
INITIAL_STATE = "server/players/initialState"
DEATH_ROOM = "server/players/death/teleportToTown/roomId"
PLAYER_BODY = "client/players/physicalBody"
DISPOSE_TIMEOUT = "server/rooms/disposeTimeout"
#: The settings that hold a room's id.
ROOM_IDS = (f"{INITIAL_STATE}/room_id", DEATH_ROOM)
#: The settings that hold rooms' names, with commas between them.
ROOM_LISTS = (
    "client/rooms/selection/loginAvailableRooms",
    "client/rooms/selection/registrationAvailableRooms",
)

_LEADING_NUMBER = re.compile(r"[+-]?(?:Infinity|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)")


class ValueType(IntEnum):
    STRING = 1
    FLOAT = 2
    BOOLEAN = 3
    JSON = 4
    COMMA_SEPARATED = 5


def _parse_float(text: str) -> int | float:
    match = _LEADING_NUMBER.match(text.lstrip())
    return js.number(match[0]) if match else math.nan


def read_value(text: str, value_type: int | None) -> Json:
    match value_type:
        case ValueType.FLOAT:
            return _parse_float(text)
        case ValueType.BOOLEAN:
            return text not in ("0", "false")
        case ValueType.JSON:
            return js.read_column(text, False)
        case ValueType.COMMA_SEPARATED:
            return text.split(",")
    return text


def misreading(text: str, value_type: int | None) -> str | None:
    """How to write the value instead, if the engine would not read what it seems to say."""
    match value_type:
        case ValueType.FLOAT if not _LEADING_NUMBER.fullmatch(text.strip()):
            return "Write a plain number, with a dot for decimals and no unit."
        case ValueType.BOOLEAN if text not in ("0", "1", "true", "false"):
            return "Write 1 or 0, or choose the type that fits the value."
        case ValueType.JSON:
            try:
                value = js.parse(text)
            except js.JsonError as error:
                return f"Correct the JSON: {error}."
            if js.truthy(value) and read_value(text, value_type) is False:
                return f"Remove the keys named {', '.join(sorted(js.POISONED_KEYS & set(value)))}."
            if not js.truthy(value) and value is not False:
                return "Choose the type that fits the value: the json type turns it into false."
    return None


@dataclass
class ConfigRow:
    table: ClassVar[str] = "config"

    id: int
    scope: str
    path: str
    value: str
    type: int | None

    def __str__(self) -> str:
        return f"{self.scope}/{self.path}"

    @property
    def parsed(self) -> Json:
        return read_value(self.value, self.type)


@dataclass
class ConfigTree:
    scopes: JsonObject = field(default_factory=dict)
    #: Rows whose path lies below a scalar, which stops the server.
    below_scalar: list[ConfigRow] = field(default_factory=list)
    #: Rows that lose to a value that was already at their path.
    shadowed: list[ConfigRow] = field(default_factory=list)

    @classmethod
    def build(cls, rows: Iterable[ConfigRow]) -> "ConfigTree":
        tree = cls()
        for row in sorted(rows, key=lambda row: row.id):
            tree._add(row)
        return tree

    def _add(self, row: ConfigRow) -> None:
        node = self.scopes.setdefault(row.scope, {})
        *folders, leaf = row.path.split("/")
        if not folders:
            return
        for folder in folders:
            node = node.setdefault(folder, {})
            if isinstance(node, list):
                self.shadowed.append(row)
                return
            if not isinstance(node, dict):
                self.below_scalar.append(row)
                return
        if leaf in node:
            self.shadowed.append(row)
        else:
            # Later rows may add keys, and parsed JSON is shared.
            node[leaf] = copy.deepcopy(row.parsed)

    def get(self, path: str, default: Json = None) -> Json:
        """The value at `scope/path`."""
        node = self.scopes
        for part in path.split("/"):
            if not isinstance(node, dict) or part not in node:
                return default
            node = node[part]
        return node
