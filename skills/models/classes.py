from django.db import models

from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.vocabulary.skills import ACTION_ANIMATION
from reldens_admin.workspace.declarations import HeldIn, Menu
from reldens_admin.workspace.fields import Flag, JsonText, Reference, Varchar
from reldens_admin.workspace.links import ImpliesFile, fits_file_name
from reldens_admin.workspace.models import Content
from skills.mentions import AnimationSprites
from skills.models.levels import Level, LevelSet
from skills.models.skills import Skill


class ClassPath(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    mentions = (ImpliesFile("key", SPRITES, ".png"),)
    held_in = (
        HeldIn(
            "skills_owners_class_path",
            "class_path_id",
            "owner_id",
            detail="currentLevel",
            one_for_each="players",
        ),
    )
    menu = Menu("Skills", "Classes and levels")
    list_columns = ("key", "label", "enabled")

    key = Varchar(validators=[fits_file_name], help_text="Its sprite follows a new key.")
    label = Varchar("name", null=True, blank=True)
    levels_set = Reference(
        LevelSet, models.DO_NOTHING, null=True, related_name="classes", verbose_name="set of levels"
    )
    enabled = Flag(null=True, blank=True, default=1)

    class Meta:
        db_table = "skills_class_path"
        verbose_name = "class"
        verbose_name_plural = "classes"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class ClassTitle(Content):
    """What a class is called from some level on."""

    natural_key = ("class_path_id", "level_id")
    unique_keys = (natural_key,)
    parent_field = "class_path"
    list_columns = ("level", "label")

    class_path = Reference(
        ClassPath, models.CASCADE, null=True, related_name="titles", verbose_name="class"
    )
    level = Reference(Level, models.CASCADE, null=True, related_name="titles")
    label = Varchar("title")

    class Meta:
        db_table = "skills_class_path_level_labels"
        verbose_name = "title"

    def __str__(self) -> str:
        return self.label


class ClassSkill(Content):
    natural_key = ("class_path_id", "level_id", "skill_id")
    unique_keys = (natural_key,)
    parent_field = "class_path"
    list_columns = ("level", "skill")

    class_path = Reference(
        ClassPath, models.CASCADE, null=True, related_name="unlocks", verbose_name="class"
    )
    level = Reference(Level, models.CASCADE, null=True, related_name="unlocks")
    skill = Reference(Skill, models.DO_NOTHING, null=True, related_name="unlocks")

    class Meta:
        db_table = "skills_class_path_level_skills"
        verbose_name = "unlocked skill"

    def __str__(self) -> str:
        return f"{self.skill or self.skill_id} at level {self.level.key if self.level else '?'}"


class LevelUpAnimation(Content):
    natural_key = ("class_path_id", "level_id")
    unique_keys = (natural_key,)
    mentions = (AnimationSprites(),)
    menu = Menu("Skills")

    class_path = Reference(
        ClassPath,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="level_up_animations",
        verbose_name="class",
        help_text="Leave it empty for every class that has none of its own.",
    )
    level = Reference(Level, models.CASCADE, null=True, blank=True, related_name="+")
    animationData = JsonText("frames", vocabulary=ACTION_ANIMATION)

    class Meta:
        db_table = "skills_class_level_up_animations"
        verbose_name = "level-up animation"

    def __str__(self) -> str:
        return f"{self.class_path or 'Every class'}{f', {self.level}' if self.level else ''}"

    @property
    def image_name(self) -> str:
        return f"{self.class_path.key}_level_up" if self.class_path else "level_up"

    @property
    def usual_timing(self) -> JsonObject:
        return {"repeat": -1, "destroyTime": 2000, "depthByPlayer": "above"}
