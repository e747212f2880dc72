"""What the last pull counted in players' rows, which the panel does not copy."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from reldens_admin.engine.content.classes import ClassName
from reldens_admin.engine.content.facts import columns, fact
from reldens_admin.engine.content.relations import Values

#: After a source's name: the holders who have no row, and those who have several for one thing.
LACKING, REPEATED = " lacking", " repeated"

_HOLDINGS = columns("player_holdings", "source", "value", "detail", "holders")
_STATS = "players_stats.stat_id"
_CLASSES = "skills_owners_class_path.class_path_id"
_ITEMS = "items_inventory.item_id"


def _counts(holdings: Collection[Values], wanted: str) -> dict[int, int]:
    return {value: holders for source, value, _, holders in holdings if source == wanted}


@fact(_HOLDINGS)
def players_without_stat(holdings: Collection[Values]) -> Mapping[int, int]:
    return _counts(holdings, _STATS + LACKING)


@fact(_HOLDINGS)
def players_with_two_rows(holdings: Collection[Values]) -> Mapping[int, int]:
    """By the item's id."""
    return _counts(holdings, _ITEMS + REPEATED)


@fact(_HOLDINGS)
def players_by_level(holdings: Collection[Values]) -> Mapping[int, Mapping[int, int]]:
    """By the class's id, and then by level."""
    found: dict[int, dict[int, int]] = {}
    for source, class_id, level, holders in holdings:
        if source == _CLASSES:
            found.setdefault(class_id, {})[level or 0] = holders
    return found


@dataclass(frozen=True)
class Classless:
    players: int
    #: They belong to no class, so the first one carries their problem.
    shown_on: int | None


@fact(_HOLDINGS, columns(ClassName.table, "id"))
def players_without_class(holdings: Collection[Values], classes: Collection[Values]) -> Classless:
    players = sum(_counts(holdings, _CLASSES + LACKING).values())
    return Classless(players, min((pk for (pk,) in classes if players), default=None))
