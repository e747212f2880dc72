"""Changes arranged by room or by kind, a page at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.text import capfirst

from reldens_admin.engine.game import Game
from reldens_admin.panel.history.entries import Entry, describe
from reldens_admin.sync import rows
from reldens_admin.sync.renumbering import renumbered
from reldens_admin.sync.rows import ROOMS
from reldens_admin.workspace.changes import Change, Key
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import Owners, family
from reldens_admin.workspace.tables import content_tables
from rooms.models import Room

PER_PAGE = 50


class Heading(NamedTuple):
    order: int
    title: str
    room_id: int | None = None


@dataclass
class Section:
    heading: Heading
    entries: list[Entry]


_NOT_CONTENT = {FILES: Heading(2, "Maps and images"), rows.MOVES: Heading(3, "Players")}


def _heading(top: Key, room_names: Mapping[int, str], game: Game) -> Heading:
    table, pk = top
    if table == ROOMS and pk in room_names:
        return Heading(1, room_names[pk], pk if pk in game.rooms else None)
    if table in _NOT_CONTENT:
        return _NOT_CONTENT[table]
    if (model := content_tables()[table]) in family(Room):
        return Heading(1, "In no room")
    return Heading(0, str(capfirst(model._meta.verbose_name_plural)))


def _arrange(changes: Sequence[Change], game: Game) -> list[tuple[Heading, Change]]:
    """Each row is followed by the rows that belong to it."""
    owners = Owners(changes)
    names = {room.id: room.name for room in game.rooms.values()}
    names |= {c.row_id: c.rows[-1]["name"] for c in changes if c.table == ROOMS}
    placed = []
    for change in changes:
        path = [*reversed(owners.above(change.table, change.rows[-1])), change.key]
        placed.append((_heading(path[0], names, game), path, change))
    placed.sort(key=lambda item: (item[0][:2], item[1]))
    return [(heading, change) for heading, _, change in placed]


def _join_renumbered(changes: Sequence[Change]) -> list[Change]:
    joined = rows.by_key(changes)
    for old, new in renumbered(changes):
        del joined[old.key]
        joined[new.key] = Change(new.table, new.row_id, old.before, new.after)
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
