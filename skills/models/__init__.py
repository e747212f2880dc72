from skills.models.classes import ClassPath, ClassSkill, ClassTitle, LevelUpAnimation
from skills.models.effects import (
    EffectCondition,
    OwnerCondition,
    OwnerEffect,
    TargetEffect,
    TargetEffectCondition,
)
from skills.models.levels import Level, LevelModifier, LevelModifierCondition, LevelSet
from skills.models.lookups import Operation, SkillType, Target
from skills.models.skills import (
    Attack,
    GroupMembership,
    Projectile,
    Skill,
    SkillAnimation,
    SkillGroup,
)
from skills.models.stats import Stat

__all__ = [
    "Attack",
    "ClassPath",
    "ClassSkill",
    "ClassTitle",
    "EffectCondition",
    "GroupMembership",
    "Level",
    "LevelModifier",
    "LevelModifierCondition",
    "LevelSet",
    "LevelUpAnimation",
    "Operation",
    "OwnerCondition",
    "OwnerEffect",
    "Projectile",
    "Skill",
    "SkillAnimation",
    "SkillGroup",
    "SkillType",
    "Stat",
    "Target",
    "TargetEffect",
    "TargetEffectCondition",
]
