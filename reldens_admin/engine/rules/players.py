"""Players' own rows. These rules go by what the last pull counted."""

from collections.abc import Iterator, Mapping

from reldens_admin.engine.content import players
from reldens_admin.engine.content.classes import ClassName
from reldens_admin.engine.content.items import STACKED, Item
from reldens_admin.engine.content.modifiers import Stat
from reldens_admin.engine.problems import Repair, RowProblem, Severity, record_rule
from reldens_admin.engine.rules.wording import players_have

_PULL_AGAIN = "in the game while they are offline, and pull again."


@record_rule("player-stat-missing", Severity.ERROR, Stat, facts=[players.players_without_stat])
def player_stat_missing(stat: Stat, lacking: Mapping[int, int]) -> Iterator[RowProblem]:
    """Players have no row for a stat. One that is added here is handed out by its release."""
    if number := lacking.get(stat.id):
        yield RowProblem(
            stat,
            "key",
            f"{players_have(number)} no {stat.key}. Whatever changes it for them stops the server, "
            "and attacks that read it go wrong.",
            f"Add their rows to players_stats {_PULL_AGAIN}",
        )


@record_rule("stack-split", Severity.ERROR, Item, facts=[players.players_with_two_rows])
def stack_split(item: Item, repeated: Mapping[int, int]) -> Iterator[RowProblem]:
    """Players have several rows of an item that stacks. Only the last counts."""
    if item.type in STACKED and (number := repeated.get(item.id)):
        yield RowProblem(
            item,
            "type",
            f"{players_have(number)} several rows of {item}. For an item that stacks, only the "
            "last one counts.",
            f"Merge their rows of items_inventory {_PULL_AGAIN}",
        )


@record_rule(
    "class-unavailable",
    Severity.ERROR,
    ClassName,
    facts=[players.players_by_level, players.players_without_class],
    joint=True,
)
def class_unavailable(
    row: ClassName, by_level: Mapping[int, Mapping[int, int]], classless: players.Classless
) -> Iterator[RowProblem]:
    """Players have a class that is not enabled, or have none. They cannot enter any room."""
    if not row.enabled and (number := sum(by_level.get(row.id, {}).values())):
        yield RowProblem(
            row,
            "enabled",
            f"{players_have(number)} the class {row}, and cannot enter any room while it is off.",
            f"Enable it. Or give them another class {_PULL_AGAIN}",
            str(row.id),
            Repair("Enable it", "enabled", 1),
        )
    if row.id == classless.shown_on:
        message = f"{players_have(classless.players)} no class at all, and cannot enter any room."
        fix = f"Add their rows to skills_owners_class_path {_PULL_AGAIN}"
        yield RowProblem(row, "key", message, fix)
