from typing import Any

from django.db import models

from items.models import Item, RewardModifier
from objects.mentions import OwnerIdInKey
from objects.models.objects import LayerPart, ObjectPart
from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.vocabulary.client import ANIMATION_DATA, EXTRA_PARAMS
from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.fields import Flag, JsonText, Reference, Unsigned, Varchar
from reldens_admin.workspace.links import NamesFile
from skills.models import Skill, Stat, Target


class Asset(ObjectPart):
    natural_key = ("object_id", "asset_key")
    order_matters = adds_id_to_parents = True
    mentions = (NamesFile("asset_file", SPRITES),)
    list_columns = ("asset_key", "asset_file", "asset_type")

    object_asset_id = models.BigAutoField(primary_key=True)
    asset_type = Varchar("type", default="spritesheet")
    asset_key = Varchar("sprite key")
    asset_file = Varchar("file", help_text="An image in assets/custom/sprites.")
    extra_params = JsonText("frames", null=True, blank=True, vocabulary=EXTRA_PARAMS)

    class Meta:
        db_table = "objects_assets"
        verbose_name = "sprite"

    def __str__(self) -> str:
        return self.asset_key

    def save(self, **kwargs: Any) -> None:
        if self.pk is None:
            self.pk = self.free_id()
        super().save(**kwargs)

    def free_id(self) -> int:
        """A new id. A room's assets are keyed by object id + asset id, so sums must differ."""
        pk = current_draft().next_id(Asset)
        if self.object is None or self.object.room_id is None:
            return pk
        neighbours = Asset.objects.filter(object__room_id=self.object.room_id)
        slots = neighbours.annotate(slot=models.F("object_id") + models.F("pk"))
        sums = set(slots.filter(slot__gte=self.object.pk + pk).values_list("slot", flat=True))
        while self.object.pk + pk in sums:
            pk += 1
        return pk


class Animation(LayerPart):
    natural_key = ("object_id", "animationKey")
    unique_keys = (natural_key,)
    mentions = (OwnerIdInKey("animationKey"),)
    list_columns = ("animationKey",)
    layer_column = "animationKey"

    animationKey = Varchar("key", help_text="For walking: layer_objectId_direction.")
    animationData = JsonText("frames", vocabulary=ANIMATION_DATA)

    class Meta:
        db_table = "objects_animations"

    def __str__(self) -> str:
        return self.animationKey


class ObjectStat(ObjectPart):
    natural_key = ("object_id", "stat_id")
    unique_keys = (natural_key,)
    list_columns = ("stat", "base_value", "value")

    stat = Reference(Stat, models.DO_NOTHING, null=True, related_name="+")
    base_value = Unsigned()
    value = Unsigned()

    class Meta:
        db_table = "objects_stats"
        verbose_name = "stat"

    def __str__(self) -> str:
        return f"{self.stat or self.stat_id}: {self.value}"


class ObjectSkill(ObjectPart):
    natural_key = ("object_id", "skill_id")
    list_columns = ("skill", "target")

    skill = Reference(Skill, models.DO_NOTHING, null=True, related_name="+")
    target = Reference(Target, models.DO_NOTHING, null=True, related_name="+")

    class Meta:
        db_table = "objects_skills"
        verbose_name = "skill"

    def __str__(self) -> str:
        return str(self.skill or self.skill_id)


class Reward(ObjectPart):
    natural_key = ("object_id", "item_id")
    runtime_columns = ("was_given",)
    ignored_columns = ("modifier_id",)
    list_columns = ("item", "drop_quantity", "drop_rate", "experience")

    item = Reference(Item, models.DO_NOTHING, null=True, blank=True, related_name="+")
    modifier = Reference(RewardModifier, models.DO_NOTHING, null=True, blank=True, related_name="+")
    experience = Unsigned(default=0)
    drop_rate = Unsigned("chance (%)")
    drop_quantity = Unsigned("quantity")
    is_unique = Flag("only once", null=True, blank=True)
    was_given = Flag(null=True, editable=False, default=0)
    has_drop_body = Flag("falls on the ground", null=True, blank=True)

    class Meta:
        db_table = "rewards"

    def __str__(self) -> str:
        return f"{self.drop_quantity} × {self.item}" if self.item else f"{self.experience} XP"
