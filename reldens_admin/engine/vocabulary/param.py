from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

from reldens_admin.engine import js
from reldens_admin.engine.js import Json
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.versions import ClassType, Version
from reldens_admin.engine.vocabulary.ranges import Range


class Kind(Enum):
    BOOL = "true or false", (bool,)
    NUMBER = "a number", (int, float)
    TEXT = "text", (str,)
    SCALAR = "text, a number, true or false", (str, int, float, bool)
    #: For a key whose shape is not known.
    ANY = "any value", (str, int, float, bool, dict, list, type(None))
    #: An object with the keys in `Param.fields`.
    RECORD = "an object", (dict,)
    #: An object with keys of the maker's choice, each holding a `Param.item`.
    TABLE = "an object of entries", (dict,)
    #: An array of `Param.item`.
    LIST = "a list", (list,)

    def __init__(self, description: str, types: tuple[type, ...]) -> None:
        self.description, self.types = description, types


@dataclass(frozen=True, eq=False)
class Param:
    key: str
    kind: Kind
    label: str
    default: Json = UNSET
    help: str = ""
    #: Says the default in words, where no single value does.
    default_note: str = ""
    choices: Mapping[Json, str] = field(default_factory=dict)
    #: Every number has this, or `choices`.
    range: Range | None = None
    #: How many items a list must have.
    length: int | None = None
    fields: tuple["Param", ...] = ()
    item: "Param | None" = None
    #: The classes that read the key; None for all.
    classes: frozenset[ClassType] | None = None
    since: Version | None = None
    multiline: bool = False
    #: `false` turns it off, whatever its kind.
    can_be_off: bool = False

    def accepts(self, value: Json) -> bool:
        """Whether the value itself has the right type, whatever it contains."""
        return type(value) in self.kind.types

    @property
    def limits(self) -> str:
        """What a value of the right type must also be, in words. Empty if anything will do."""
        if self.length:
            return f"a list of {self.length} numbers"
        if self.kind is Kind.TEXT and self.choices:
            return f"one of {', '.join(self.choices)}"
        return str(self.range or "")

    def is_within_limits(self, value: Json) -> bool:
        if self.length:
            return len(value) == self.length
        if self.kind is Kind.TEXT and self.choices:
            return value in self.choices
        return self.range is None or value in self.range

    def describe(self, value: Json) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if not isinstance(value, dict | list) and value in self.choices:
            return self.choices[value]
        return js.stringify(value)

    @property
    def default_text(self) -> str:
        return self.default_note or ("" if self.default is UNSET else self.describe(self.default))

    def exists_in(self, version: Version) -> bool:
        return self.since is None or version.number >= self.since.number


def read_by(classes: Iterable[ClassType], *params: Param) -> tuple[Param, ...]:
    readers = frozenset(classes)
    return tuple(replace(param, classes=readers) for param in params)


def params_for(
    params: Iterable[Param], classes: Collection[int | None], version: Version
) -> list[Param]:
    """The params that an object of these classes reads in this version."""
    return [
        param
        for param in params
        if param.exists_in(version)
        and (param.classes is None or any(kind in classes for kind in param.classes))
    ]
