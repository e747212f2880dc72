"""The rows that change a stat, which several tables hold in the same columns."""

from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from reldens_admin.engine.content.relations import Record


class Operation(IntEnum):
    ADD = 1
    SUBTRACT = 2
    DIVIDE = 3
    MULTIPLY = 4
    ADD_PERCENT = 5
    SUBTRACT_PERCENT = 6
    SET = 7
    METHOD = 8
    SET_NUMBER = 9


@dataclass
class Stat(Record):
    table: ClassVar[str] = "stats"

    key: str
    base_value: int


@dataclass
class Modifier(Record):
    property_key: str
    operation: int | None
    value: str
    maxProperty: str | None

    @property
    def floor_path(self) -> str | None:
        return None


@dataclass
class BoundedModifier(Modifier):
    """All but an item's have these columns too."""

    minProperty: str | None
    minValue: str | None
    maxValue: str | None

    @property
    def floor_path(self) -> str | None:
        return self.minProperty
