"""A player's class, level and stats."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from reldens_admin.engine import js
from reldens_admin.engine.combat.levels import Step, curve
from reldens_admin.engine.content.classes import Threshold
from reldens_admin.support.reading.people import Person
from reldens_admin.sync.queries import GameDatabase


class ClassRow(NamedTuple):
    key: str
    #: The one that the level has earned, else the class's own.
    label: str
    level: int
    experience: int
    level_set_id: int
    auto_fill: int | None


@dataclass(frozen=True)
class Progress:
    row: ClassRow
    steps: list[Step[Threshold]]

    @property
    def is_known_level(self) -> bool:
        return any(step.level == self.row.level for step in self.steps)

    @property
    def next(self) -> Step[Threshold] | None:
        above = (step for step in self.steps if step.level > self.row.level)
        return next((step for step in above if math.isfinite(step.experience)), None)

    @property
    def missing(self) -> int:
        """The experience still needed for the next level."""
        return max(int(self.next.experience) - self.row.experience, 0) if self.next else 0

    @property
    def share(self) -> float:
        """How much of the way from this level to the next lies behind the player."""
        start = next((step.experience for step in self.steps if step.level == self.row.level), 0)
        earned = max(self.row.experience - start, 0)
        return earned / (earned + self.missing) if self.missing else 1


class StatRow(NamedTuple):
    key: str
    label: str
    custom_data: str | None
    #: Both are None if the player has no row for the stat.
    value: int | None
    base: int | None

    @property
    def is_gauge(self) -> bool:
        """The game shows it against its base, like life."""
        return bool(self.base) and js.truthy(js.read_params(self.custom_data).get("showBase"))


def read_progress(database: GameDatabase, person: Person) -> Progress | None:
    row = database.first(
        ClassRow,
        """
        SELECT c.key,
               COALESCE((SELECT t.label FROM skills_class_path_level_labels t
                         JOIN skills_levels l ON l.id = t.level_id
                         WHERE t.class_path_id = c.id AND l.key <= o.currentLevel
                         ORDER BY l.key DESC LIMIT 1), NULLIF(c.label, ''), c.key),
               o.currentLevel, o.currentExp, c.levels_set_id, s.autoFillRanges
        FROM skills_owners_class_path o
        JOIN skills_class_path c ON c.id = o.class_path_id
        LEFT JOIN skills_levels_set s ON s.id = c.levels_set_id
        WHERE o.owner_id = %s ORDER BY o.id LIMIT 1
        """,
        person.id,
    )
    if row is None:
        return None
    levels = database.all(
        Threshold,
        "SELECT id, `key`, required_experience, level_set_id FROM skills_levels "
        "WHERE level_set_id = %s",
        row.level_set_id,
    )
    return Progress(row, curve(levels, bool(row.auto_fill)))


def read_stats(database: GameDatabase, person: Person) -> list[StatRow]:
    return database.all(
        StatRow,
        """
        SELECT s.key, s.label, s.customData, p.value, p.base_value
        FROM stats s LEFT JOIN players_stats p ON p.stat_id = s.id AND p.player_id = %s
        ORDER BY s.id
        """,
        person.id,
    )
