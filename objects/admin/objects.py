from typing import Any

from django import forms
from django.contrib import admin

from objects.admin.parts import INLINES
from objects.models import GameObject
from objects.sprites import delete_objects
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.filters import ProblemFilter, RoomFilter
from reldens_admin.panel.forms import RowForm
from reldens_admin.panel.params.field import ParamsWidget, classes_of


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
    list_display = [
        "object_class_key",
        "title",
        "class_type",
        "room",
        "layer_name",
        "tile_index",
        "problems",
    ]
    list_select_related = ["room", "class_type"]
    list_filter = [RoomFilter, "class_type", "enabled", ProblemFilter]
    search_fields = ["object_class_key", "client_key", "title"]
    autocomplete_fields = ["room"]
    ordering = ["object_class_key"]
    empty_hint = "Open a room's map and click a tile to add a door, an NPC or enemies."
    change_form_template = "objects/object_form.html"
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
    inlines = INLINES

    def delete_rows(self, rows: list[Any]) -> None:
        delete_objects(rows)
