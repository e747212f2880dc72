from django.db import models

from reldens_admin.workspace.declarations import Menu
from reldens_admin.workspace.fields import Flag, JsonText, Reference, Signed, Varchar
from reldens_admin.workspace.models import Content
from skills.mentions import StatPath
from skills.models.lookups import Operation, SkillType

PROPERTY_HELP = "Such as stats/hp, or statsBase/hp for its maximum."
_COMPARISONS = {"eq": "=", "ne": "≠", "lt": "<", "gt": ">", "le": "≤", "ge": "≥"}


class Skill(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    menu = Menu("Skills")
    list_columns = ("key", "label", "type", "range", "skillDelay")

    key = Varchar()
    type = Reference(SkillType, models.PROTECT, null=True, db_column="type", related_name="+")
    label = Varchar(null=True, blank=True)
    autoValidation = Flag("validates itself", null=True, blank=True)
    skillDelay = Signed("cooldown (ms)", default=0)
    castTime = Signed("cast time (ms)", default=0)
    usesLimit = Signed("uses", default=0, help_text="0 has no limit.")
    range = Signed("range (px)", default=0)
    rangeAutomaticValidation = Flag("checks its range", null=True, blank=True)
    rangePropertyX = Varchar("owner's x", default="state/x")
    rangePropertyY = Varchar("owner's y", default="state/y")
    rangeTargetPropertyX = Varchar("target's x", null=True, blank=True)
    rangeTargetPropertyY = Varchar("target's y", null=True, blank=True)
    allowSelfTarget = Flag("may target its owner", null=True, blank=True)
    criticalChance = Signed("critical chance (%)", null=True, blank=True)
    criticalMultiplier = Signed("critical multiplier", null=True, blank=True)
    criticalFixedValue = Signed("critical bonus", null=True, blank=True)
    customData = JsonText("custom data", null=True, blank=True)

    class Meta:
        db_table = "skills_skill"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class OwnerEffect(Content):
    """What using a skill does to its user, such as taking mana."""

    natural_key = ("skill_id", "key")
    parent_field = "skill"
    mentions = tuple(map(StatPath, ("property_key", "minProperty", "maxProperty")))
    list_columns = ("key", "property_key", "operation", "value")

    skill = Reference(Skill, models.CASCADE, null=True, related_name="owner_effects")
    key = Varchar()
    property_key = Varchar("property", help_text=PROPERTY_HELP)
    operation = Reference(
        Operation,
        models.PROTECT,
        null=True,
        to_field="key",
        db_column="operation",
        related_name="+",
    )
    value = Varchar()
    minValue = Varchar("at least", blank=True)
    maxValue = Varchar("at most", blank=True)
    minProperty = Varchar("at least the property", null=True, blank=True)
    maxProperty = Varchar("at most the property", null=True, blank=True)

    class Meta:
        db_table = "skills_skill_owner_effects"
        verbose_name = "effect on its user"
        verbose_name_plural = "effects on its user"


class EffectCondition(Content):
    natural_key = ("skill_owner_effect_id", "key")
    parent_field = "skill_owner_effect"
    mentions = (StatPath("property_key"),)
    list_columns = ("key", "property_key", "conditional", "value")

    skill_owner_effect = Reference(
        OwnerEffect, models.CASCADE, null=True, related_name="conditions", verbose_name="effect"
    )
    key = Varchar()
    property_key = Varchar("property", help_text=PROPERTY_HELP)
    conditional = Varchar("comparison", max_length=2, choices=_COMPARISONS)
    value = Varchar()

    class Meta:
        db_table = "skills_skill_owner_effects_conditions"
        verbose_name = "condition"
