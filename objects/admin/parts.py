"""An object's child rows, which are edited on the object's page."""

from django.contrib import admin

from objects import models
from reldens_admin.panel.admin import ContentAdmin, ContentInline
from reldens_admin.panel.filters import ProblemFilter, RoomFilter


class AssetInline(ContentInline):
    model = models.Asset
    verbose_name, verbose_name_plural = "sprite", "sprites"
    fields = ["asset_key", "asset_file", "asset_type", "extra_params"]


class AnimationInline(ContentInline):
    model = models.Animation
    fields = ["animationKey", "animationData"]


class RespawnInline(ContentInline):
    model = models.Respawn
    fields = ["layer", "instances_limit", "respawn_time"]


class StatInline(ContentInline):
    model = models.ObjectStat
    fields = ["stat", "base_value", "value"]


class SkillInline(ContentInline):
    model = models.ObjectSkill
    fields = ["skill", "target"]


class RewardInline(ContentInline):
    model = models.Reward
    fields = [
        "item",
        "drop_quantity",
        "drop_rate",
        "experience",
        "modifier",
        "is_unique",
        "has_drop_body",
    ]
    autocomplete_fields = ["item"]


class StockInline(ContentInline):
    model = models.StockItem
    fields = ["item", "qty", "remaining_uses", "is_active"]
    autocomplete_fields = ["item"]


class PriceInline(ContentInline):
    model = models.Price
    fields = ["item", "required_item", "required_quantity", "auto_remove_requirement"]
    autocomplete_fields = ["item", "required_item"]


class SaleRewardInline(ContentInline):
    model = models.SaleReward
    fields = ["item", "reward_item", "reward_quantity", "reward_item_is_required"]
    autocomplete_fields = ["item", "reward_item"]


INLINES: tuple[type[ContentInline], ...] = (
    AssetInline,
    AnimationInline,
    RespawnInline,
    StatInline,
    SkillInline,
    RewardInline,
    StockInline,
    PriceInline,
    SaleRewardInline,
)


class ObjectRoomFilter(RoomFilter):
    lookup = "object__room_id"


@admin.register(models.Respawn)
class RespawnAdmin(ContentAdmin):
    list_display = [
        "object",
        "object__room",
        "layer",
        "instances_limit",
        "respawn_time",
        "problems",
    ]
    list_select_related = ["object__room"]
    list_filter = [ObjectRoomFilter, ProblemFilter]
    search_fields = ["layer", "object__object_class_key", "object__title"]
    fields = ["object", *RespawnInline.fields]
    autocomplete_fields = ["object"]
    empty_hint = "Open a room's map and add an enemy spawn area."


# A part whose object is gone is on no object's page, so each table also has one of its own.
for inline in INLINES:
    if not admin.site.is_registered(inline.model):
        parent = inline.model.parent_field
        admin.site.register(
            inline.model,
            ContentAdmin,
            list_display=["pk", parent, "problems"],
            list_select_related=[parent],
            list_filter=[ProblemFilter],
            search_fields=[f"{parent}__object_class_key"],
            fields=[parent, *(inline.fields or ())],
            autocomplete_fields=[parent, *inline.autocomplete_fields],
        )
