"""What other pages ask for about items: the dialog that makes one, and what uses one."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string

from items import images
from items.forms import free_key
from items.models import ICON, Drop, Item, ItemModifier
from items.presets import PRESETS, preset_named
from reldens_admin.engine.game import Game
from reldens_admin.engine.stat_paths import stat_key
from reldens_admin.panel.outcomes import saving
from reldens_admin.panel.pages import game_for, page
from reldens_admin.panel.uploads import UploadField, save_image
from reldens_admin.panel.used_by import used_by


class NewItemForm(forms.Form):
    preset = forms.ChoiceField(label="Kind", choices=PRESETS)
    label = forms.CharField(label="Name", max_length=255)
    description = forms.CharField(max_length=255, required=False)
    icon = UploadField("image", help_text="It also lies on the ground like this.")
    amount = forms.IntegerField(
        label="Strength",
        required=False,
        min_value=1,
        max_value=10**9,
        help_text="The life that a potion restores, or the attack that equipment adds.",
    )

    def save(self, game: Game) -> Item:
        data = self.cleaned_data
        preset: Any = preset_named(data["preset"], game)
        item = Item.objects.create(
            key=free_key(data["label"]),
            label=data["label"],
            description=data["description"] or None,
            type_id=preset.item["type"],
            group_id=preset.item.get("group"),
        )
        for effect in preset.effects:
            ItemModifier.objects.create(
                item=item,
                key=stat_key(effect["property_key"]) or effect["property_key"],
                property_key=effect["property_key"],
                operation_id=effect["operation"],
                value=str(data["amount"] or effect["value"]),
                maxProperty=effect.get("maxProperty"),
            )
        if data["icon"]:
            save_image(ICON.path_of(item.key), data["icon"])
            images.dress_drop(drop := Drop(item=item), item, None, {})
            drop.save()
        return item


@page("items.add_item", "items.add_itemmodifier", "items.add_drop")
def new_item(request: HttpRequest) -> JsonResponse:
    form = NewItemForm(request.POST or None, auto_id="new-item-%s")
    if form.is_valid():
        with saving(request, form, f"Add item {form.cleaned_data['label']}"):
            item = form.save(game_for(request))
    if form.is_valid():
        return JsonResponse({"item": {"id": item.pk, "key": item.key, "label": str(item)}})
    return JsonResponse({"html": render_to_string("panel/form_fields.html", {"form": form})})


@page("items.view_item")
def users(request: HttpRequest, item_id: int) -> HttpResponse:
    groups = used_by(request, get_object_or_404(Item, pk=item_id))
    return render(request, "items/used_by.html", {"groups": groups})
