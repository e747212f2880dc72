"""Reading a JSON column against the vocabulary."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.rows import SPRITESHEET, Animation, Asset, GameObject, Room, TableRow
from reldens_admin.engine.spelling import near_miss
from reldens_admin.engine.versions import Version
from reldens_admin.engine.vocabulary import RESERVED_KEYS, SCENE_COLUMNS, Param, params_for

Path = tuple[str | int, ...]
Classes = tuple[int | None, ...]

#: Each flaw gets a repair that is as long as the column, so their number needs a bound.
MAX_FLAWS = 25
OTHER_COLUMN = {"private_params": "client_params", "client_params": "private_params"}


@dataclass(frozen=True)
class Unreadable:
    reason: str


@dataclass(frozen=True)
class Mistyped:
    path: Path
    param: Param
    value: Json


@dataclass(frozen=True)
class OutOfRange:
    path: Path
    param: Param
    value: Json


@dataclass(frozen=True)
class Misspelt:
    path: Path
    meant: str
    #: The key that was meant is there as well.
    is_spare: bool


@dataclass(frozen=True)
class Misplaced:
    key: str


Flaw = Unreadable | Mistyped | OutOfRange | Misspelt | Misplaced


@dataclass(frozen=True)
class Column:
    row: TableRow
    name: str
    flaws: tuple[Flaw, ...]


def unreadable(text: str | None) -> str | None:
    """Why the engine makes nothing of a column that holds something."""
    if not text or text.isspace():
        return None
    try:
        value = js.parse(text)
    except js.JsonError as error:
        return f"is not valid JSON ({error})"
    if not isinstance(value, dict):
        return "is not a JSON object"
    if poisoned := js.POISONED_KEYS.intersection(value):
        return f"has a key named {min(poisoned)}"
    return None


@cache
def _params(column: str, classes: Classes, version: Version) -> dict[str, Param]:
    return {
        param.key: param for param in params_for(SCENE_COLUMNS[column].values(), classes, version)
    }


def _misspelt(key: str, values: JsonObject, names: Iterable[str], path: Path) -> Iterator[Flaw]:
    if meant := near_miss(key, frozenset(names)):
        yield Misspelt((*path, key), meant, meant in values)


def value_flaws(param: Param, value: Json, path: Path) -> Iterator[Flaw]:
    if not param.accepts(value):
        if not (param.can_be_off and value is False):
            yield Mistyped(path, param, value)
    elif not param.is_within_limits(value):
        yield OutOfRange(path, param, value)
    elif param.item:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from value_flaws(param.item, item, (*path, key))
    elif param.fields:
        fields = {field.key: field for field in param.fields}
        for key, item in value.items():
            if key in fields:
                yield from value_flaws(fields[key], item, (*path, key))
            else:
                yield from _misspelt(key, value, fields, path)


def _key_flaws(
    values: JsonObject, known: Container[str], own: Mapping[str, Param], other: Mapping[str, Param]
) -> Iterator[Flaw]:
    for key, value in values.items():
        if key in own:
            yield from value_flaws(own[key], value, (key,))
        elif key in RESERVED_KEYS:
            continue
        elif key in other:
            yield Misplaced(key)
        elif key not in known:
            yield from _misspelt(key, values, own, ())


def _flaws(
    text: str, known: Container[str], own: Mapping[str, Param], other: Mapping[str, Param]
) -> tuple[Flaw, ...]:
    if reason := unreadable(text):
        return (Unreadable(reason),)
    return tuple(islice(_key_flaws(js.read_params(text), known, own, other), MAX_FLAWS))


def read_column(row: Any, name: str, vocabulary: Iterable[Param], version: Version) -> Column:
    own = {param.key: param for param in params_for(vocabulary, (), version)}
    return Column(row, name, _flaws(getattr(row, name) or "", own, own, {}))


@lru_cache(maxsize=4096)
def _scene_flaws(column: str, text: str, classes: Classes, version: Version) -> tuple[Flaw, ...]:
    other = _params(OTHER_COLUMN[column], classes, version) if column in OTHER_COLUMN else {}
    return _flaws(text, SCENE_COLUMNS[column], _params(column, classes, version), other)


def flawed_columns(room: Room, objects: Iterable[GameObject], version: Version) -> list[Column]:
    columns: list[tuple[Room | GameObject | Asset | Animation, str, Classes]]
    columns = [(room, "customData", ())]
    for obj in objects:
        classes = (obj.class_type, obj.kind)
        columns += ((obj, "private_params", classes), (obj, "client_params", classes))
        columns += [(a, "extra_params", ()) for a in obj.assets if a.asset_type == SPRITESHEET]
        columns += [(animation, "animationData", ()) for animation in obj.animations]
    return [
        Column(row, name, flaws)
        for row, name, classes in columns
        if (text := getattr(row, name)) and (flaws := _scene_flaws(name, text, classes, version))
    ]
