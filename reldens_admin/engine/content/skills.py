"""Skills, with what they do."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from functools import lru_cache
from typing import ClassVar

from reldens_admin.engine.content.modifiers import BoundedModifier, Modifier
from reldens_admin.engine.content.relations import Record, part, parts, target


class SkillType(IntEnum):
    BASE = 1
    ATTACK = 2
    EFFECT = 3
    PROJECTILE_ATTACK = 4
    PROJECTILE_EFFECT = 5


ATTACKS = (SkillType.ATTACK, SkillType.PROJECTILE_ATTACK)
EFFECTS = (SkillType.EFFECT, SkillType.PROJECTILE_EFFECT)
PROJECTILES = (SkillType.PROJECTILE_ATTACK, SkillType.PROJECTILE_EFFECT)


@lru_cache(maxsize=1024)
def paths_in(text: str | None) -> tuple[str, ...]:
    """A list as the engine splits it: nothing is trimmed, and no text is one empty path."""
    return () if text is None else tuple(text.split(","))


@dataclass
class AttackOutline(Record):
    """What an attack reads of its user."""

    table: ClassVar[str] = "skills_skill_attack"

    skill_id: int
    attackProperties: str | None
    aimProperties: str | None


@dataclass
class Attack(AttackOutline):
    affectedProperty: str
    allowEffectBelowZero: int | None
    hitDamage: int
    applyDirectDamage: int | None
    defenseProperties: str | None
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
class SkillName(Record):
    table: ClassVar[str] = "skills_skill"

    key: str
    type: int | None

    def __str__(self) -> str:
        return self.key


@dataclass
class SkillOutline(SkillName):
    attack: AttackOutline | None = part("skill_id")


@dataclass
class Skill(SkillName):
    """What decides a skill's result."""

    criticalChance: int | None
    criticalMultiplier: int | None
    criticalFixedValue: int | None
    _: KW_ONLY
    attack: Attack | None = part("skill_id")
    target_effects: list[TargetEffect] = parts("skill_id")

    @property
    def deals_damage(self) -> bool:
        return self.attack is not None and self.type in ATTACKS


@dataclass
class Condition(Record):
    table: ClassVar[str] = "skills_skill_owner_conditions"

    skill_id: int
    key: str
    property_key: str
    conditional: str
    value: str


@dataclass
class Projectile(Record):
    table: ClassVar[str] = "skills_skill_physical_data"

    skill_id: int


@dataclass
class SkillAnimation(Record):
    table: ClassVar[str] = "skills_skill_animations"

    skill_id: int
    key: str
    animationData: str


@dataclass
class SkillUnlock(Record):
    table: ClassVar[str] = "skills_class_path_level_skills"

    skill_id: int


@dataclass
class WholeSkill(Skill):
    autoValidation: int | None
    skillDelay: int
    rangePropertyX: str
    rangePropertyY: str
    rangeTargetPropertyX: str | None
    rangeTargetPropertyY: str | None
    projectile: Projectile | None = part("skill_id")
    owner_effects: list[OwnerEffect] = parts("skill_id")
    conditions: list[Condition] = parts("skill_id")
    animations: list[SkillAnimation] = parts("skill_id")
    unlocks: list[SkillUnlock] = parts("skill_id")

    def owned_modifiers(self) -> Iterator[tuple[str, Modifier]]:
        return ((f"The skill {self}", row) for row in (*self.owner_effects, *self.target_effects))


@dataclass
class UnlockedSkill(SkillName):
    unlocks: list[SkillUnlock] = parts("skill_id")


@dataclass
class SoftenedAttack(Attack):
    """An attack whose damage the target's dodge takes from."""

    only = {"damageAffected": range(1, 256)}

    skill: UnlockedSkill | None = target("skill_id")
