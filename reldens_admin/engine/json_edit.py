"""Changing some keys of a JSON object while every other byte of its text stays as it was."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum

from reldens_admin.engine import js
from reldens_admin.engine.js import Json


class Unset(Enum):
    """The absence of a key, which the engine treats differently from null."""

    UNSET = "unset"


UNSET = Unset.UNSET

_decoder = json.JSONDecoder(parse_int=float)
_GAP = re.compile(r"\s*[,:]?\s*")


@dataclass(frozen=True)
class _Member:
    key: str
    lead: str
    name: str
    colon: str
    value: str


def _skip_gap(text: str, start: int) -> int:
    match = _GAP.match(text, start)
    return match.end() if match else start


def _members(text: str, position: int) -> Iterator[_Member]:
    while text[start := _skip_gap(text, position)] != "}":
        key, name_end = _decoder.raw_decode(text, start)
        value_start = _skip_gap(text, name_end)
        _, end = _decoder.raw_decode(text, value_start)
        yield _Member(
            key,
            lead=text[position:start],
            name=text[start:name_end],
            colon=text[name_end:value_start],
            value=text[value_start:end],
        )
        position = end


def _join(members: list[_Member]) -> str:
    return "".join(f"{m.lead}{m.name}{m.colon}{m.value}" for m in members)


def _split(text: str | None) -> tuple[str, list[_Member], str]:
    text = text if text and text.strip() else "{}"
    if not isinstance(js.parse(text), dict):
        raise js.JsonError("not a JSON object")
    opening = text.index("{") + 1
    members = list(_members(text, opening))
    return text[:opening], members, text[opening + len(_join(members)) :]


def differences(old: js.JsonObject, new: js.JsonObject) -> dict[str, Json]:
    """The patch that turns `old` into `new`."""
    changed = {
        key: value
        for key, value in new.items()
        if key not in old or js.stringify(old[key]) != js.stringify(value)
    }
    return changed | {key: UNSET for key in old if key not in new}


def _rewrite(member: _Member, value: Json) -> _Member:
    if isinstance(value, dict) and member.value.startswith("{"):
        return replace(
            member, value=patch(member.value, differences(js.parse(member.value), value))
        )
    return replace(member, value=js.stringify(value))


def patch(text: str | None, values: Mapping[str, Json]) -> str:
    """Set each key to its value, or remove it for UNSET. Raises JsonError on a non-object."""
    head, members, tail = _split(text)
    first_lead = members[0].lead if members else ""
    lead = members[-1].lead if len(members) > 1 else f",{first_lead}"
    colon = members[-1].colon if members else ":"
    present = {member.key for member in members}
    members = [
        _rewrite(member, values[member.key]) if member.key in values else member
        for member in members
        if values.get(member.key) is not UNSET
    ] + [
        _Member(key, lead, js.stringify(key), colon, js.stringify(value))
        for key, value in values.items()
        if key not in present and value is not UNSET
    ]
    if members:
        members[0] = replace(members[0], lead=first_lead)
    return head + _join(members) + tail


def rename(text: str | None, old: str, new: str) -> str:
    """Give a key another name, in its place."""
    return rename_keys(text, {old: new})


def rename_keys(text: str | None, new: Mapping[str, str]) -> str:
    head, members, tail = _split(text)
    renamed = [replace(m, name=js.stringify(new[m.key])) if m.key in new else m for m in members]
    return head + _join(renamed) + tail
