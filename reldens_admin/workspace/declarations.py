"""The small values with which a model declares itself."""

from enum import Enum, auto
from typing import NamedTuple


class ReadAt(Enum):
    """When the running game reads a table."""

    STARTUP = auto()
    ROOM_CREATION = auto()
    LOGIN = auto()


class Menu(NamedTuple):
    """Where the panel's menu shows a table's list."""

    section: str
    #: In place of the table's plural name.
    label: str = ""


class Words(NamedTuple):
    """What a sentence calls a row."""

    noun: str
    #: Where it is not the noun with an s.
    plural: str = ""
    #: Where it is not the row's `str()`.
    name: str = ""
