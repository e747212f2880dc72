"""The small values with which a model declares itself."""

from collections.abc import Mapping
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
    #: It shows only while its section is the current one, which keeps the menu short.
    is_minor: bool = False


class Words(NamedTuple):
    """What a sentence calls a row."""

    noun: str
    #: Where it is not the noun with an s.
    plural: str = ""
    #: Where it is not the row's `str()`.
    name: str = ""


class Given(NamedTuple):
    """Every holder needs a row for each of the table's rows, so a new one is handed out."""

    #: The game's table of the holders.
    to: str
    #: The other columns of a holder's row, each with the content's column that fills it.
    values: Mapping[str, str]


class HeldIn(NamedTuple):
    """A table of the running game, which the panel does not copy, that names a table's rows.

    A pull counts the holders of each row, and a row that has some cannot be deleted.
    """

    table: str
    #: It names the held row, by a whole number.
    column: str
    #: The column that tells one holder from another.
    holder: str
    noun: str = "player"
    #: The held row's column that `column` matches.
    by: str = "id"
    #: A further column of whole numbers. Its values are counted apart.
    detail: str | None = None
    given: Given | None = None
    #: The game's table of the holders, where each must hold one of the rows.
    one_for_each: str | None = None
    #: Also count the holders who have one row several times.
    counts_repeats: bool = False

    def __str__(self) -> str:
        return f"{self.table}.{self.column}"
