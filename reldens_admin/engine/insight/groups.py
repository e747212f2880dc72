"""What the filter could and could not share within each group of objects."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.entries import Entry
from reldens_admin.engine.filter import OBJECTS
from reldens_admin.engine.insight.weights import member_bytes
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.rows import GameObject

#: These tell a group's members apart, so nobody would want them alike.
_OWN = ("key", "asset_key", "x", "y")


@dataclass(frozen=True)
class Holdout:
    """A property that stays in every member, because they do not all agree on it."""

    key: str
    bytes: int
    #: The value of most members; UNSET if most lack the key.
    usual: Json
    #: Those that differ from most. Empty if no value has a majority.
    odd_ones: list[GameObject]

    @property
    def is_list(self) -> bool:
        """The filter never shares a list, even among equals."""
        return isinstance(self.usual, list)


@dataclass(frozen=True)
class Group:
    name: str
    members: int
    #: The members and their defaults together.
    bytes: int
    defaults: JsonObject
    holdouts: list[Holdout]


def _holdout(key: str, members: Mapping[str, Entry]) -> Holdout:
    texts = {
        index: js.stringify(entry.data[key]) if key in entry.data else ""
        for index, entry in members.items()
    }
    commonest, count = Counter(texts.values()).most_common(1)[0]
    odd = {members[i].source.id: members[i].source for i in texts if texts[i] != commonest}
    return Holdout(
        key=key,
        bytes=sum(member_bytes(key, e.data[key]) for e in members.values() if key in e.data),
        usual=next(members[i].data.get(key, UNSET) for i in texts if texts[i] == commonest),
        odd_ones=list(odd.values()) if count * 2 > len(members) else [],
    )


def _group(name: str, members: Mapping[str, Entry]) -> Group:
    defaults = OBJECTS.shared([entry.data for entry in members.values()])
    kept = {
        index: {key: value for key, value in entry.data.items() if key not in defaults}
        for index, entry in members.items()
    }
    keys = dict.fromkeys(key for item in kept.values() for key in item if key not in _OWN)
    return Group(
        name=name,
        members=len(members),
        bytes=sum(member_bytes(index, item) for index, item in kept.items())
        + (member_bytes(name, defaults) if defaults else 0),
        defaults=defaults,
        holdouts=sorted((_holdout(key, members) for key in keys), key=lambda h: -h.bytes),
    )


def groups_of(payload: Payload) -> list[Group]:
    """The groups of two or more, heaviest first."""
    groups = [
        _group(name, {index: payload.entries[index] for index in members})
        for name, members in OBJECTS.groups(payload.complete[OBJECTS.key]).items()
        if len(members) > 1
    ]
    return sorted(groups, key=lambda group: -group.bytes)
