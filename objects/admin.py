from typing import Any

from django import forms
from django.contrib import admin

from items.models import Item
from objects.models import GameObject, Respawn
from objects.sprites import delete_objects
from reldens_admin.panel import slots
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.filters import ProblemFilter, RoomFilter
from reldens_admin.panel.forms import RowForm
from reldens_admin.panel.params.field import ParamsWidget, classes_of
from rooms.models import Room

slots.fill("row-tabs", "objects/room_tab.html", Room, order=4)
slots.fill("row-tabs", "objects/trader_tabs.html", GameObject)
slots.fill("form-head", "items/new_item.html", GameObject)
slots.fill("row-side", "objects/item_sources.html", Item)


class GameObjectForm(RowForm):
    class Meta:
        widgets = {"client_key": forms.TextInput}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            if isinstance(field.widget, ParamsWidget):
                chosen, private = self["class_type"].value(), self["private_params"].value()
                field.widget.classes = classes_of(chosen, private, field.widget.version)


@admin.register(GameObject)
class GameObjectAdmin(ContentAdmin):
    form = GameObjectForm
    list_filter = [RoomFilter, "class_type", "enabled", ProblemFilter]
    search_fields = ["object_class_key", "client_key", "title"]
    ordering = ["object_class_key"]
    empty_hint = "Open a room's map and click a tile to add a door, an NPC or enemies."
    fieldsets = [
        (
            None,
            {
                "fields": [
                    ("title", "class_type", "enabled"),
                    ("object_class_key", "client_key"),
                    ("room", "layer_name", "tile_index"),
                ]
            },
        ),
        ("Behaviour", {"fields": ["private_params"]}),
        ("Appearance", {"fields": ["client_params"]}),
    ]

    def delete_rows(self, rows: list[Any]) -> None:
        delete_objects(rows)


class ObjectRoomFilter(RoomFilter):
    lookup = "object__room_id"


@admin.register(Respawn)
class RespawnAdmin(ContentAdmin):
    list_filter = [ObjectRoomFilter, ProblemFilter]
    search_fields = ["layer", "object__object_class_key", "object__title"]
    empty_hint = "Open a room's map and add an enemy spawn area."
