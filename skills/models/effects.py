"""What a skill asks of its user, and what it does to its user's and its target's stats."""

from django.db import models

from reldens_admin.workspace.fields import Reference
from skills.models.modifiers import Condition, Modifier
from skills.models.skills import Skill


class OwnerCondition(Condition):
    natural_key = ("skill_id", "property_key")
    unique_keys = (natural_key,)
    parent_field = "skill"

    skill = Reference(Skill, models.CASCADE, null=True, related_name="owner_conditions")

    class Meta:
        db_table = "skills_skill_owner_conditions"
        verbose_name = "requirement"


class OwnerEffect(Modifier):
    """What using a skill does to its user, such as taking mana."""

    natural_key = ("skill_id", "key")
    parent_field = "skill"

    skill = Reference(Skill, models.CASCADE, null=True, related_name="owner_effects")

    class Meta:
        db_table = "skills_skill_owner_effects"
        verbose_name = "effect on its user"
        verbose_name_plural = "effects on its user"


class EffectCondition(Condition):
    natural_key = ("skill_owner_effect_id", "key")
    parent_field = "skill_owner_effect"
    is_ignored = True

    skill_owner_effect = Reference(
        OwnerEffect, models.CASCADE, null=True, related_name="conditions", verbose_name="effect"
    )

    class Meta:
        db_table = "skills_skill_owner_effects_conditions"
        verbose_name = "condition"


class TargetEffect(Modifier):
    natural_key = ("skill_id", "key")
    parent_field = "skill"

    skill = Reference(Skill, models.CASCADE, null=True, related_name="target_effects")

    class Meta:
        db_table = "skills_skill_target_effects"
        verbose_name = "effect on its target"
        verbose_name_plural = "effects on its target"


class TargetEffectCondition(Condition):
    natural_key = ("skill_target_effect_id", "key")
    parent_field = "skill_target_effect"
    is_ignored = True

    skill_target_effect = Reference(
        TargetEffect, models.CASCADE, null=True, related_name="conditions", verbose_name="effect"
    )

    class Meta:
        db_table = "skills_skill_target_effects_conditions"
        verbose_name = "condition"
