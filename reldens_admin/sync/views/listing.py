"""Changes arranged by room, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest

from objects.models import GameObject
from reldens_admin.engine.game import Game
from reldens_admin.panel.history.entries import Entry, describe
from reldens_admin.sync import rows
from reldens_admin.sync.renumbering import renumbered
from reldens_admin.sync.rows import ROOMS
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.loader import FILES, OBJECTS
from reldens_admin.workspace.tables import parent_of

PER_PAGE = 50


class Heading(NamedTuple):
    order: int
    title: str
    room_id: int | None = None


@dataclass
class Section:
    heading: Heading
    entries: list[Entry]


_OUTSIDE_ROOMS = {FILES: Heading(2, "Maps and images"), rows.MOVES: Heading(3, "Players")}


def _owner(change: Change) -> rows.Key | None:
    """The room or object that the row is, or is a part of."""
    if change.table in (ROOMS, OBJECTS):
        return rows.key_of(change)
    parent = parent_of(change.table)
    column = str(parent and parent.column)
    return (rows.id_references(change.table)[column], change.rows[-1][column]) if parent else None


def _arrange(changes: Sequence[Change], game: Game) -> list[tuple[Heading, Change]]:
    """An object's parts follow it."""
    owners = list(map(_owner, changes))
    names: dict[int | None, str] = {room.id: room.name for room in game.rooms.values()}
    names |= {c.row_id: c.rows[-1]["name"] for c in changes if c.table == ROOMS}
    homes = {c.row_id: c.rows[-1]["room_id"] for c in changes if c.table == OBJECTS}
    unknown = {key for key in owners if key and key[0] == OBJECTS and key[1] not in homes}
    for _, ids in rows.ids_by_table(unknown):
        homes.update(GameObject.objects.filter(pk__in=ids).values_list("pk", "room_id"))
    placed = []
    for change, owner in zip(changes, owners, strict=True):
        if owner is None:
            heading, object_id = _OUTSIDE_ROOMS.get(change.table, Heading(0, "Settings")), 0
        else:
            room_id, object_id = (
                (homes.get(owner[1]), owner[1]) if owner[0] == OBJECTS else (owner[1], 0)
            )
            heading = Heading(
                1, names.get(room_id, "In no room"), room_id if room_id in game.rooms else None
            )
        placed.append(
            ((heading[:2], object_id or 0, owner != rows.key_of(change)), heading, change)
        )
    return [(heading, change) for _, heading, change in sorted(placed, key=lambda item: item[0])]


def _join_renumbered(changes: Sequence[Change]) -> list[Change]:
    joined = rows.by_key(changes)
    for old, new in renumbered(changes):
        del joined[rows.key_of(old)]
        joined[rows.key_of(new)] = Change(new.table, new.row_id, old.before, new.after)
    return list(joined.values())


def listing(request: HttpRequest, changes: Sequence[Change], game: Game) -> dict[str, Any]:
    """The context of sync/listing.html."""
    arranged = _arrange(_join_renumbered(changes), game)
    page = Paginator(arranged, PER_PAGE).get_page(request.GET.get("page"))
    entries = zip(page, describe(change for _, change in page), strict=True)
    sections = [
        Section(heading, [entry for _, entry in group])
        for heading, group in groupby(entries, lambda pair: pair[0][0])
    ]
    return {"page": page, "sections": sections}
