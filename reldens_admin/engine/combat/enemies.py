"""An enemy's stats, skills and loot."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.combat.modifiers import Stats, full_stats
from reldens_admin.engine.config import ConfigTree
from reldens_admin.engine.content.enemies import Enemy
from reldens_admin.engine.content.items import ItemType, Reward
from reldens_admin.engine.content.skills import Skill
from reldens_admin.engine.stat_paths import CURRENT

LIFE_STAT = "client/actions/skills/affectedProperty"
DEFAULT_SKILL = "server/enemies/default/skillKey"
DEFAULT_STATS = "server/enemies/initialStats"


@dataclass(frozen=True)
class CombatSettings:
    #: The path of the stat that kills at 0.
    life: str
    #: The key of the skill that every enemy has.
    enemy_skill: str
    #: By key, for an enemy that has no stats of its own.
    enemy_stats: Mapping[str, float]

    @classmethod
    def read(cls, config: ConfigTree) -> "CombatSettings":
        stats = js.spread(config.get(DEFAULT_STATS))
        return cls(
            life=f"{CURRENT}/{js.to_string(config.get(LIFE_STAT, 'hp'))}",
            enemy_skill=js.printable(js.to_string(config.get(DEFAULT_SKILL, ""))),
            enemy_stats={
                js.printable(key): value if js.is_number(value) else math.nan
                for key, value in stats.items()
            },
        )


def enemy_stats(
    enemy: Enemy, stat_keys: Mapping[int | None, str], settings: CombatSettings
) -> Stats:
    """Its own stats if it has any, else the config's. The two are never merged."""
    own = {stat_keys[row.stat_id]: row.value for row in enemy.stats if row.stat_id in stat_keys}
    return full_stats(own or settings.enemy_stats)


def enemy_skills(enemy: Enemy, default: Skill | None) -> list[Skill]:
    """What it picks from at random. It never lands an effect."""
    skills = filter(None, (default, *(row.skill for row in enemy.skills)))
    return list({skill.id: skill for skill in skills if skill.deals_damage}.values())


@dataclass(frozen=True)
class Loot:
    """What a kill gives a lone player, on average. Rewards that come only once are left out."""

    experience: float
    #: By the item's key.
    items: Mapping[str, float]


def chance(reward: Reward) -> float:
    """The engine draws 0 to 99 and pays at or below the rate, so 10 is 11%."""
    return min(reward.drop_rate + 1, 100) / 100 if reward.drop_rate and reward.drop_quantity else 0


def loot(enemy: Enemy) -> Loot:
    rewards = [row for row in enemy.rewards if row.is_unique != 1 and chance(row)]
    items: dict[str, float] = {}
    for row in rewards:
        if row.item:
            quantity = row.drop_quantity if row.falls or row.item.type == ItemType.STACK else 1
            items[row.item.key] = items.get(row.item.key, 0) + chance(row) * quantity
    return Loot(sum(chance(row) * row.experience for row in rewards), items)
