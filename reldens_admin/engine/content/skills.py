"""Skills, with what they do."""

from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from reldens_admin.engine.content.modifiers import BoundedModifier
from reldens_admin.engine.content.relations import Record, part, parts


class SkillType(IntEnum):
    BASE = 1
    ATTACK = 2
    EFFECT = 3
    PROJECTILE_ATTACK = 4
    PROJECTILE_EFFECT = 5


ATTACKS = (SkillType.ATTACK, SkillType.PROJECTILE_ATTACK)
EFFECTS = (SkillType.EFFECT, SkillType.PROJECTILE_EFFECT)
PROJECTILES = (SkillType.PROJECTILE_ATTACK, SkillType.PROJECTILE_EFFECT)


def paths_in(text: str | None) -> list[str]:
    """A list as the engine splits it: nothing is trimmed, and no text is one empty path."""
    return [] if text is None else text.split(",")


@dataclass
class Attack(Record):
    table: ClassVar[str] = "skills_skill_attack"

    skill_id: int
    affectedProperty: str
    allowEffectBelowZero: int | None
    hitDamage: int
    applyDirectDamage: int | None
    attackProperties: str | None
    defenseProperties: str | None
    aimProperties: str | None
    dodgeProperties: str | None
    dodgeFullEnabled: int | None
    dodgeOverAimSuccess: int | None
    damageAffected: int | None
    criticalAffected: int | None


@dataclass
class OwnerEffect(BoundedModifier):
    table: ClassVar[str] = "skills_skill_owner_effects"

    skill_id: int


@dataclass
class TargetEffect(BoundedModifier):
    table: ClassVar[str] = "skills_skill_target_effects"

    skill_id: int


@dataclass
class Skill(Record):
    """What decides a skill's result."""

    table: ClassVar[str] = "skills_skill"

    key: str
    type: int | None
    criticalChance: int | None
    criticalMultiplier: int | None
    criticalFixedValue: int | None
    attack: Attack | None = part("skill_id")
    target_effects: list[TargetEffect] = parts("skill_id")

    def __str__(self) -> str:
        return self.key

    @property
    def deals_damage(self) -> bool:
        return self.type in ATTACKS and self.attack is not None
