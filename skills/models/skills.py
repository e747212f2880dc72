from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.vocabulary.skills import ACTION_ANIMATION, SKILL_DATA
from reldens_admin.workspace.declarations import Menu
from reldens_admin.workspace.fields import Flag, JsonText, Reference, Signed, Unsigned, Varchar
from reldens_admin.workspace.links import fits_file_name
from reldens_admin.workspace.models import Content
from skills.fields import PathField, PathsField
from skills.mentions import AnimationSprites, ControlIcon, StatPath, StatPaths
from skills.models.lookups import SkillType

_TOTALS = ("attackProperties", "defenseProperties", "aimProperties", "dodgeProperties")
_MOMENTS = {"cast": "While it is cast", "bullet": "In flight", "hit": "When it hits"}


class Skill(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    mentions = (ControlIcon(),)
    menu = Menu("Skills")
    list_columns = ("key", "label", "type", "range", "skillDelay")
    ignored_columns = ("label",)

    key = Varchar(
        validators=[fits_file_name], help_text="Its button and the settings follow a new key."
    )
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
    customData = JsonText("custom data", null=True, blank=True, vocabulary=SKILL_DATA)

    class Meta:
        db_table = "skills_skill"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class Attack(Content):
    natural_key = ("skill_id",)
    unique_keys = (natural_key,)
    parent_field = "skill"
    mentions = (StatPath("affectedProperty"), *map(StatPaths, _TOTALS))
    list_columns = ("hitDamage", "affectedProperty")

    skill = Reference(Skill, models.CASCADE, null=True, related_name="attacks")
    affectedProperty = PathField("takes from")
    allowEffectBelowZero = Flag("may go below 0", null=True, blank=True)
    hitDamage = Unsigned("damage", help_text="When attack and defence are equal.")
    applyDirectDamage = Flag("always does just that damage", null=True, blank=True)
    attackProperties = PathsField("attack is the sum of", null=True, blank=True)
    defenseProperties = PathsField("defence is the sum of", null=True, blank=True)
    aimProperties = PathsField("aim is the sum of", null=True, blank=True)
    dodgeProperties = PathsField("dodge is the sum of", null=True, blank=True)
    dodgeFullEnabled = Flag("can be dodged", null=True, blank=True, default=0)
    dodgeOverAimSuccess = Signed(
        "when dodge exceeds aim times",
        null=True,
        blank=True,
        default=1,
        validators=[MinValueValidator(-128), MaxValueValidator(127)],
    )
    damageAffected = Flag("dodge lessens the damage", null=True, blank=True)
    criticalAffected = Flag("dodge lessens criticals", null=True, blank=True)

    class Meta:
        db_table = "skills_skill_attack"

    def __str__(self) -> str:
        return f"{self.hitDamage} damage"


class Projectile(Content):
    natural_key = ("skill_id",)
    unique_keys = (natural_key,)
    parent_field = "skill"
    list_columns = ("magnitude", "objectWidth", "objectHeight")

    skill = Reference(Skill, models.CASCADE, null=True, related_name="projectiles")
    magnitude = Unsigned("speed")
    objectWidth = Unsigned("width (px)")
    objectHeight = Unsigned("height (px)")
    validateTargetOnHit = Flag("hits only its target", null=True, blank=True)

    class Meta:
        db_table = "skills_skill_physical_data"

    def __str__(self) -> str:
        return f"speed {self.magnitude}"


class SkillAnimation(Content):
    natural_key = ("skill_id", "key")
    unique_keys = (natural_key,)
    parent_field = "skill"
    mentions = (AnimationSprites(),)
    list_columns = ("key",)
    ignored_columns = ("classKey",)

    skill = Reference(Skill, models.CASCADE, null=True, related_name="animations")
    key = Varchar("plays", choices=_MOMENTS)
    classKey = Varchar("plugin class", null=True, blank=True)
    animationData = JsonText("frames", vocabulary=ACTION_ANIMATION)

    class Meta:
        db_table = "skills_skill_animations"
        verbose_name = "animation"

    @property
    def image_name(self) -> str:
        return f"{self.skill.key if self.skill else 'skill'}_{self.key}"

    @property
    def usual_timing(self) -> JsonObject:
        """A projectile loops while it flies, and a cast for as long as it takes."""
        if self.key == "cast" and self.skill and self.skill.castTime > 0:
            return {"repeat": -1, "destroyTime": self.skill.castTime}
        return {"repeat": -1} if self.key == "bullet" else {"depthByPlayer": "above"}


class SkillGroup(Content):
    natural_key = ("key",)
    is_short_list = is_ignored = True
    list_columns = ("key", "label", "sort")

    key = Varchar()
    label = Varchar()
    description = Varchar(blank=True)
    sort = Unsigned("position", default=0)

    class Meta:
        db_table = "skills_groups"
        ordering = ["sort", "pk"]


class GroupMembership(Content):
    natural_key = ("skill_id",)
    unique_keys = (natural_key,)
    parent_field = "skill"
    is_ignored = True
    list_columns = ("group",)

    skill = Reference(Skill, models.CASCADE, null=True, related_name="memberships")
    group = Reference(SkillGroup, models.DO_NOTHING, null=True, related_name="+")

    class Meta:
        db_table = "skills_skill_group_relation"
        verbose_name = "group"

    def __str__(self) -> str:
        return str(self.group or self.group_id)
