from skills.models.lookups import Operation, SkillType, Stat, Target
from skills.models.skills import EffectCondition, OwnerEffect, Skill

__all__ = ["EffectCondition", "Operation", "OwnerEffect", "Skill", "SkillType", "Stat", "Target"]
