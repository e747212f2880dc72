from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from reldens_admin.workspace.fields import Flag, Reference, Unsigned, Varchar
from reldens_admin.workspace.models import Content
from skills.models.modifiers import Condition, Modifier

#: The column holds more, but JavaScript counts no further exactly.
MAX_EXPERIENCE = 2**53 - 1


class LevelSet(Content):
    """The levels of a class. Several classes may share one set."""

    natural_key = ("key",)
    unique_keys = (natural_key,)
    is_short_list = True
    list_columns = ("key", "label", "autoFillRanges")
    ignored_columns = ("autoFillExperienceMultiplier",)

    key = Varchar(null=True, blank=True, help_text="It tells this set from others in any database.")
    label = Varchar(null=True, blank=True)
    autoFillRanges = Flag(
        "fills gaps",
        null=True,
        blank=True,
        help_text="A missing level needs 1.5 times the experience of the one below, and repeats "
        "its gains.",
    )
    autoFillExperienceMultiplier = Unsigned("multiplier for gaps", null=True, blank=True)

    class Meta:
        db_table = "skills_levels_set"
        verbose_name = "set of levels"
        verbose_name_plural = "sets of levels"
        ordering = ["pk"]

    def __str__(self) -> str:
        if name := self.label or self.key:
            return name
        first = self.classes.first() if self.pk else None
        return f"Levels of {first}" if first else f"Set {self.pk}"


class Level(Content):
    natural_key = ("level_set_id", "key")
    unique_keys = (natural_key,)
    parent_field = "level_set"
    list_columns = ("key", "label", "required_experience")

    key = Unsigned("level")
    label = Varchar()
    required_experience = models.BigIntegerField(
        "experience",
        null=True,
        blank=True,
        validators=[MinValueValidator(0), MaxValueValidator(MAX_EXPERIENCE)],
        help_text="The total since level 1.",
    )
    level_set = Reference(
        LevelSet, models.CASCADE, null=True, related_name="levels", verbose_name="set"
    )

    class Meta:
        db_table = "skills_levels"
        ordering = ["level_set_id", "key"]

    def __str__(self) -> str:
        return f"Level {self.key}"


class LevelModifier(Modifier):
    natural_key = ("level_id", "key", "property_key")
    parent_field = "level"

    level = Reference(Level, models.CASCADE, null=True, related_name="modifiers")
    minValue = Varchar("at least", null=True, blank=True)
    maxValue = Varchar("at most", null=True, blank=True)

    class Meta:
        db_table = "skills_levels_modifiers"
        verbose_name = "gain"


class LevelModifierCondition(Condition):
    natural_key = ("levels_modifier_id", "key")
    parent_field = "levels_modifier"
    is_ignored = True

    levels_modifier = Reference(
        LevelModifier, models.CASCADE, null=True, related_name="conditions", verbose_name="gain"
    )

    class Meta:
        db_table = "skills_levels_modifiers_conditions"
        verbose_name = "condition"
