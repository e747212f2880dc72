from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from items.forms import DropForm, ItemForm, SlotForm
from items.models import ICON, USE_SHEET, Drop, Item, ItemGroup, ItemModifier
from items.presets import PRESETS, Preset, preset_named
from reldens_admin.panel import slots
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.files import url_of_path
from reldens_admin.panel.filters import ProblemFilter
from reldens_admin.panel.pages import game_for
from skills.forms import StatRowForm

slots.fill("list-actions", "panel/presets.html", Item, presets=PRESETS)


def _preset(request: HttpRequest) -> Preset | None:
    return preset_named(request.GET.get("preset", ""), game_for(request))


@admin.register(Item)
class ItemAdmin(ContentAdmin):
    form = ItemForm
    change_form_template = "items/item.html"
    list_display = ["name", "key", "type", "group", "problems"]
    list_filter = ["type", "group", ProblemFilter]
    empty_hint = "Start from a potion, a piece of equipment or a currency."
    fieldsets = [
        (None, {"fields": [("label", "key"), ("type", "group"), "description"]}),
        ("Images", {"fields": [("icon", "use_sheet")]}),
        ("On death and on use", {"fields": ["customData"], "classes": ["collapse", "last"]}),
    ]
    part_options = {
        ItemModifier: {
            "form": StatRowForm,
            "fields": ["property_key", "operation", "value", "maxProperty", "key"],
        },
        Drop: {
            "form": DropForm,
            "fields": ["image", "file", "asset_key", "extra_params", "asset_type"],
        },
    }

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        super().prepare_rows(request, rows)
        for item in rows:
            item.icon_url = url_of_path(request, ICON.path_of(item.key))

    @admin.display(ordering="label")
    def name(self, item: Any) -> str:
        if not item.icon_url:
            return format_html('<span class="thumb"></span>{}', item)
        return format_html('<img class="thumb" src="{}" alt="">{}', item.icon_url, item)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        preset = _preset(request)
        return (preset.item if preset else {}) | super().get_changeform_initial_data(request)

    def starting_parts(self, request: HttpRequest) -> dict[Any, list[dict[str, Any]]]:
        preset = _preset(request)
        return {ItemModifier: preset.effects, Drop: [{}]} if preset else {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["presets"] = PRESETS
        if item := kwargs.get("obj"):
            context["icon_url"] = url_of_path(request, ICON.path_of(item.key))
            context["sheet_url"] = url_of_path(request, USE_SHEET.path_of(item.key))
        return super().render_change_form(request, context, *args, **kwargs)


@admin.register(ItemGroup)
class SlotAdmin(ContentAdmin):
    form = SlotForm
    fieldsets = [
        (None, {"fields": [("label", "key", "sort"), ("files_name", "image"), "description"]})
    ]
    empty_hint = "Equipment needs one to be worn in, such as a weapon hand."


@admin.register(Drop)
class DropAdmin(ContentAdmin):
    """A drop's problems lead here."""

    form = DropForm
    fieldsets = [
        (None, {"fields": [("item", "image"), ("file", "asset_key", "asset_type"), "extra_params"]})
    ]
