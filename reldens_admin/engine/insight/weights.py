"""A payload's bytes, by section and by object."""

from collections import Counter
from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.filter import ASSETS, OBJECTS
from reldens_admin.engine.js import Json
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.rows import GameObject

_SECTIONS = {
    OBJECTS.key: "Objects",
    OBJECTS.defaults_key: "Values that objects share",
    ASSETS.key: "Sprites",
    ASSETS.defaults_key: "Sprites",
    "worldConfig": "World options",
    "changePoints": "Exits and arrivals",
    "returnPoints": "Exits and arrivals",
    "returnPointDefault": "Exits and arrivals",
    "customData": "Custom data",
}
_REST = "The room itself"


def member_bytes(key: str, value: Json) -> int:
    """What `"key":value,` takes in its object."""
    return js.size(key) + js.size(value) + len(":,")


def by_section(payload: Payload) -> list[tuple[str, int]]:
    """Heaviest first. They add up to the filtered size."""
    sizes: Counter[str] = Counter()
    for key, value in payload.filtered.items():
        if key in _SECTIONS:
            sizes[_SECTIONS[key]] += member_bytes(key, value)
    sizes[_REST] = payload.filtered_bytes - sizes.total()
    return sizes.most_common()


@dataclass(frozen=True)
class ObjectWeight:
    object: GameObject
    #: More than one for a respawn parent.
    entries: int
    bytes: int


def by_object(payload: Payload) -> list[ObjectWeight]:
    """What each object sends beyond its group's defaults, heaviest first."""
    sizes: Counter[int] = Counter()
    counts: Counter[int] = Counter()
    for index, item in js.spread(payload.filtered.get(OBJECTS.key)).items():
        if entry := payload.entries.get(index):
            sizes[entry.source.id] += member_bytes(index, item)
            counts[entry.source.id] += 1
    objects = {obj.id: obj for obj in payload.scene.objects}
    return [ObjectWeight(objects[pk], counts[pk], size) for pk, size in sizes.most_common()]
