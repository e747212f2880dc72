"""A class's levels as the engine fills them in, and a player's stats at each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Generic, TypeVar

from reldens_admin.engine.combat.modifiers import Stats, full_stats, modified
from reldens_admin.engine.combat.numbers import round_half_up
from reldens_admin.engine.content.classes import Level, LevelSet, PlayerClass, Threshold
from reldens_admin.engine.content.items import Item
from reldens_admin.engine.content.modifiers import Stat
from reldens_admin.engine.content.skills import Skill

#: The engine never passes a set's own multiplier on, so this one holds.
FILL_MULTIPLIER = 1.5
#: Gaps are filled no further. Long before it, a filled threshold has become infinite.
MAX_FILLED_LEVEL = 10_000

ThresholdT = TypeVar("ThresholdT", bound=Threshold)


@dataclass(frozen=True)
class Step(Generic[ThresholdT]):
    level: int
    #: The lifetime total that reaches it.
    experience: float
    #: Its own row. For a filled level, the one below, whose modifiers it repeats.
    row: ThresholdT

    @property
    def is_filled(self) -> bool:
        return self.level != self.row.key


def curve(levels: Iterable[ThresholdT], auto_fill: bool) -> list[Step[ThresholdT]]:
    """Every level in order, with those that auto-fill puts between the rows."""
    steps: list[Step[ThresholdT]] = []
    by_key = {row.key: row for row in levels}
    for key, row in sorted(by_key.items()):
        while auto_fill and steps and (below := steps[-1]).level + 1 < min(key, MAX_FILLED_LEVEL):
            experience = round_half_up(below.experience * FILL_MULTIPLIER)
            steps.append(Step(below.level + 1, experience, below.row))
        steps.append(Step(key, float(row.required_experience or 0), row))
    return steps


def starting_stats(stats: Iterable[Stat]) -> Stats:
    return full_stats({stat.key: stat.base_value for stat in stats})


def progression(level_set: LevelSet, start: Stats) -> Iterator[tuple[Step[Level], Stats]]:
    """Each level from 1 up, with the stats of a player who has climbed to it."""
    stats = start
    for step in curve(level_set.levels, bool(level_set.autoFillRanges)):
        if step.level > 1:  # Nobody climbs to the level that they start at.
            stats = modified(stats, step.row.modifiers)
        if step.level > 0:
            yield step, stats


def earned(steps: Sequence[Step[ThresholdT]], level: int, experience: float) -> int:
    """The level of a player at this one, once their experience has risen to this total.

    The engine adds one for each threshold that is passed. Across a gap, that is a level which the
    class lacks, and nobody rises from there.
    """
    if all(step.level != level for step in steps):
        return level
    above = (step for step in steps if step.level > level)
    return level + len(list(takewhile(lambda step: step.experience <= experience, above)))


def climbed(stats: Stats, steps: Sequence[Step[Level]], level: int, to: int) -> Stats:
    """The stats of a player who has risen from one level to another."""
    passed = (step for step in steps if max(level, 1) < step.level <= to)
    return modified(stats, (row for step in passed for row in step.row.modifiers))


def descended(
    stats: Stats, steps: Sequence[Step[Level]], start: Stats, level: int, to: int
) -> Stats:
    """The stats without what these levels give a new player. The game itself lowers no level."""
    low = climbed(start, steps, 1, to)
    high = climbed(low, steps, to, level)
    return {path: value - (high.get(path, 0) - low.get(path, 0)) for path, value in stats.items()}


def equipped(stats: Stats, items: Sequence[Item]) -> Stats:
    """The stats with these items put on in turn. Of two for one slot, the later stays."""
    by_slot = {item.slot: item for item in items if item.is_equipment}
    return modified(stats, (row for item in by_slot.values() for row in item.modifiers))


def unlocked(player_class: PlayerClass) -> list[tuple[int, Skill]]:
    """Each of the class's skills once, after the first level that has it."""
    rows = [(row.level.key, row.skill) for row in player_class.unlocks if row.level and row.skill]
    first: dict[int, tuple[int, Skill]] = {}
    for level, skill in sorted(rows, key=lambda pair: pair[0]):
        first.setdefault(skill.id, (level, skill))
    return list(first.values())
