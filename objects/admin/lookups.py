from django.contrib import admin

from objects.models import Item, ObjectType, RewardModifier, Skill, Stat, Target
from reldens_admin.panel.admin import ContentAdmin, MirrorAdmin


@admin.register(ObjectType)
class ObjectTypeAdmin(ContentAdmin):
    list_display = ["key", "id"]
    search_fields = fields = ("key",)
    empty_hint = "These come with a pull from the game."


@admin.register(Item, Skill, Stat)
class LabelledAdmin(MirrorAdmin):
    list_display = search_fields = ("key", "label")


@admin.register(Target)
class TargetAdmin(MirrorAdmin):
    list_display = search_fields = ("target_key", "target_label")


@admin.register(RewardModifier)
class RewardModifierAdmin(MirrorAdmin):
    list_display = search_fields = ("key", "property_key", "value")
