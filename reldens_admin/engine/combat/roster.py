"""Players and enemies, ready to be set against each other."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from reldens_admin.engine.combat import levels
from reldens_admin.engine.combat.damage import Hit, Miss, hit
from reldens_admin.engine.combat.enemies import (
    CombatSettings,
    Loot,
    enemy_skills,
    enemy_stats,
    loot,
)
from reldens_admin.engine.combat.modifiers import Stats
from reldens_admin.engine.content.classes import PlayerClass
from reldens_admin.engine.content.enemies import Enemy
from reldens_admin.engine.content.items import Item
from reldens_admin.engine.content.modifiers import Stat
from reldens_admin.engine.content.relations import Source, load
from reldens_admin.engine.content.skills import Skill
from reldens_admin.engine.game import Game


@dataclass(frozen=True)
class Fighter:
    stats: Stats
    skills: Sequence[Skill]


@dataclass(frozen=True)
class Player(Fighter):
    """A class at one level."""

    player_class: PlayerClass
    level: int
    required_experience: float
    #: None at the highest level.
    experience_to_next: float | None


@dataclass(frozen=True)
class Foe(Fighter):
    enemy: Enemy
    loot: Loot


class Strike(NamedTuple):
    skill: Skill
    hit: Hit


def _weakness(strike: Strike) -> tuple[float, float]:
    return strike.hit.hits_to_kill or math.inf, -strike.hit.damage


def kills_to_next_level(player: Player, foe: Foe) -> int | None:
    """None at the highest level, and for an enemy that gives no experience."""
    needed = player.experience_to_next
    if needed is None or not (math.isfinite(needed) and foe.loot.experience):
        return None
    # A chance such as 0.07 is inexact, which must not cost a whole kill.
    return max(1, math.ceil(round(needed / foe.loot.experience, 9)))


@dataclass
class Roster:
    game: Game
    source: Source

    @cached_property
    def settings(self) -> CombatSettings:
        return CombatSettings.read(self.game.config)

    @cached_property
    def stats(self) -> list[Stat]:
        return load(Stat, self.source)

    @cached_property
    def default_skill(self) -> Skill | None:
        return next(iter(load(Skill, self.source, key=[self.settings.enemy_skill])), None)

    def players(self, player_class: PlayerClass, equipment: Sequence[Item] = ()) -> list[Player]:
        """The class at each of its levels."""
        if not player_class.level_set:
            return []
        steps = list(levels.progression(player_class.level_set, levels.starting_stats(self.stats)))
        next_at = {step.level - 1: step.experience for step, _ in steps}
        skills = levels.unlocked(player_class)
        return [
            Player(
                levels.equipped(stats, equipment) if equipment else stats,
                [skill for level, skill in skills if level <= step.level],
                player_class,
                step.level,
                step.experience,
                next_at[step.level] - step.experience if step.level in next_at else None,
            )
            for step, stats in steps
        ]

    def foes(self, objects: Iterable[Enemy]) -> list[Foe]:
        """Those of the objects that are enemies."""
        keys: dict[int | None, str] = {stat.id: stat.key for stat in self.stats}
        return [
            Foe(
                enemy_stats(enemy, keys, self.settings),
                enemy_skills(enemy, self.default_skill),
                enemy,
                loot(enemy),
            )
            for enemy in objects
            if enemy.is_enemy
        ]

    def strike(self, skill: Skill, attacker: Fighter, target: Fighter) -> Strike:
        return Strike(skill, hit(skill, attacker.stats, target.stats, self.settings.life))

    def strikes(self, attacker: Fighter, target: Fighter) -> list[Strike]:
        """Each of the attacker's skills that is meant to hurt, with what it does to the target."""
        strikes = (self.strike(skill, attacker, target) for skill in attacker.skills)
        return [strike for strike in strikes if strike.hit.miss is not Miss.HARMLESS]

    def strongest(self, attacker: Fighter, target: Fighter) -> Strike | None:
        """The skill that kills soonest, or else the one that does the most damage."""
        return min(self.strikes(attacker, target), key=_weakness, default=None)
