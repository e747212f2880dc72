"""Changes as sentences with their rows folded beneath, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from reldens_admin.engine.game import Game
from reldens_admin.panel.history.entries import Entry, describe
from reldens_admin.sync import summary
from reldens_admin.sync.renumbering import joined
from reldens_admin.workspace.changes import Change
from rooms.models import Room

PER_PAGE = 50
#: The things on a page share these. One that has more gets pages of its own.
_ROWS_PER_PAGE = 200


@dataclass(frozen=True)
class Listed:
    thing: summary.Thing
    entries: list[Entry]
    row_count: int
    #: If it is a room that the workspace has.
    room_id: int | None


def _share(counts: Sequence[int]) -> int:
    """The most rows that each thing can show. What the small ones leave goes to the large ones."""
    left = _ROWS_PER_PAGE
    for done, count in enumerate(sorted(counts)):
        if count > (share := left // (len(counts) - done)):
            return share
        left -= count
    return _ROWS_PER_PAGE


def listing_of(request: HttpRequest, groups: Sequence[summary.Group], game: Game) -> dict[str, Any]:
    """`listing`, for a caller that has grouped the changes already."""
    alone = [each for each in groups if each.id == request.GET.get("thing")]
    paged: Sequence[Any] = joined(alone[0].changes) if alone else groups
    page = Paginator(paged, PER_PAGE).get_page(request.GET.get("page"))
    shown = alone or list(page)
    rows = [joined(each.changes) for each in shown]
    most = _share(list(map(len, rows)))
    drawn = [list(page)] if alone else [own[:most] for own in rows]
    entries = iter(describe(change for own in drawn for change in own))
    listed = [
        Listed(
            thing,
            list(islice(entries, len(some))),
            len(own),
            each.key[1] if each.key[0] == Room.table and each.key[1] in game.rooms else None,
        )
        for each, thing, own, some in zip(shown, summary.tell(shown), rows, drawn, strict=True)
    ]
    return {"page": page, "listed": listed, "is_alone": bool(alone)}


def listing(request: HttpRequest, changes: Sequence[Change], game: Game) -> dict[str, Any]:
    """The context of sync/listing.html."""
    return listing_of(request, summary.group(changes), game)
