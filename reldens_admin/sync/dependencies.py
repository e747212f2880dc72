"""Which changes cannot reach the game before which others, by the tables' declarations."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from enum import Enum
from typing import NamedTuple

from reldens_admin.sync import rows
from reldens_admin.sync.renumbering import renumbered
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.graph import links_from, row_links
from reldens_admin.workspace.links import FileLink
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.tables import tracked_tables
from reldens_admin.workspace.uniqueness import folded


class Why(Enum):
    """Why a change is needed. The blank is for the one that needs it."""

    IS_USED = "{} uses it"
    LETS_GO = "it would otherwise name something that goes with {}"
    FREES_KEY = "{} takes over its key"
    TAKES_KEY = "it takes over the key of {}"
    FREES_PLACE = "{} takes the place or the name that it had"
    IS_SAME_ROW = "it shares a row with {}"
    IS_STOOD_ON = "{} has its place on that map"
    KEEPS_PLACE = "it keeps its place as the map changes with {}"
    IS_SAME_START = "it makes one starting position with {}"
    PREVENTS_ERROR = "the game would have an error without it. {}"


class Need(NamedTuple):
    change: Change
    needed: Change
    why: Why


_Values = Callable[[str, Row], Set[Hashable]]


def _names_held(table: str, row: Row) -> Set[Hashable]:
    return {(FILES, row["path"].lower())} if table == FILES else rows.handles(table, row)


def files_used(table: str, row: Row) -> set[str]:
    """In lower case."""
    links = (link for link in links_from(table) if isinstance(link, FileLink))
    return {path.lower() for link in links for path in link.values(row)}


def _names_used(table: str, row: Row) -> Set[Hashable]:
    files = ((FILES, path) for path in files_used(table, row))
    return {*rows.named(row_links(links_from(table)), row), *files}


def _places_held(table: str, row: Row) -> Set[Hashable]:
    """A natural key need not be unique, but another game knows the row by it."""
    places = {value for _, value in rows.unique_values(table, row)}
    if key := getattr(tracked_tables()[table], "natural_key", ()):
        places.add((table, *(folded([row[column]]) for column in key)))
    return places


class _Turnover:
    """The changes whose rows gain each value, and those whose rows lose it."""

    def __init__(self, changes: Iterable[Change], values: _Values) -> None:
        self.gained: dict[Hashable, list[Change]] = defaultdict(list)
        self.lost: dict[Hashable, list[Change]] = defaultdict(list)
        for change in changes:
            sides = change.before, change.after
            before, after = (values(change.table, row) if row else set() for row in sides)
            for value in after - before:
                self.gained[value].append(change)
            for value in before - after:
                self.lost[value].append(change)


def _pairs(
    needing: dict[Hashable, list[Change]], needed: dict[Hashable, list[Change]], why: Why
) -> Iterator[Need]:
    for value, changes in needing.items():
        for other in needed.get(value, ()):
            yield from (Need(change, other, why) for change in changes if change is not other)


def needs(changes: Sequence[Change]) -> Iterator[Need]:
    held, used, places = (_Turnover(changes, of) for of in (_names_held, _names_used, _places_held))
    replaced: dict[Hashable, list[Change]] = {
        (FILES, change.after["path"].lower()): [change]
        for change in changes
        if change.table == FILES and change.before and change.after
    }
    yield from _pairs(used.gained, replaced | held.gained, Why.IS_USED)
    yield from _pairs(held.lost, used.lost, Why.LETS_GO)
    yield from _pairs(held.gained, held.lost, Why.FREES_KEY)
    # Rows that have not changed may name the key, so it must never be without a row.
    yield from _pairs(held.lost, held.gained, Why.TAKES_KEY)
    yield from _pairs(places.gained, places.lost, Why.FREES_PLACE)
    for old, new in renumbered(changes):
        yield from (Need(old, new, Why.IS_SAME_ROW), Need(new, old, Why.IS_SAME_ROW))
