from dataclasses import replace
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.text import slugify

from items.models import Item
from objects.models import GameObject
from objects.sprites import Sheet, add_asset, game_sheets
from reldens_admin.engine import js
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.versions import ClassType, Version
from reldens_admin.workbench.editor.placing import Movable, Place
from reldens_admin.workbench.library.copies import object_keys
from reldens_admin.workspace.actions import current_draft

MAX_AMOUNT = 10**9
DAY_SECONDS = 24 * 3600


def amount(label: str, initial: int, low: int = 1, high: int = MAX_AMOUNT) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, min_value=low, max_value=high)


def item_choice(label: str, empty: str = "Choose an item", **options: Any) -> forms.Field:
    """The page puts a button beside it that makes a new item."""
    widget = forms.Select({"data-table": Item.table, "data-by": "id"})
    items = Item.objects.all()
    return forms.ModelChoiceField(items, label=label, empty_label=empty, widget=widget, **options)


class Preset(forms.Form):
    #: Its name in addresses, and that of its icon.
    name: ClassVar[str]
    heading: ClassVar[str]
    summary: ClassVar[str]
    #: Offered to those who have it. Saving checks the permission for every row as well.
    permission: ClassVar[str]
    #: What the maker should know about the result.
    remark = ""

    def __init__(self, place: Place, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.place, self.scene = place, place.scene

    @classmethod
    def runs_on(cls, version: Version) -> bool:
        return True

    @classmethod
    def hindrance(cls, place: Place) -> str:
        """Why it cannot be added here, if it cannot."""
        return ""

    @property
    def label(self) -> str:
        """For the history."""
        raise NotImplementedError

    def save(self) -> Movable:
        """Make the rows, inside an open action. Returns the one to select."""
        raise NotImplementedError


class SpriteSelect(forms.RadioSelect):
    template_name = "editor/sprite_select.html"


class ObjectPreset(Preset):
    permission = "objects.add_gameobject"
    class_type: ClassVar[ClassType]

    title = forms.CharField(label="Name", max_length=255)
    sprite = forms.ChoiceField(widget=SpriteSelect)
    frame_width = forms.IntegerField(label="Frame width", min_value=1)
    frame_height = forms.IntegerField(label="Frame height", min_value=1)

    def __init__(self, place: Place, data: QueryDict | None = None) -> None:
        super().__init__(place, data)
        self.sheets = game_sheets(self.scene.files)
        self.fields["sprite"].choices = self.sheets.items()  # type: ignore[attr-defined]

    @classmethod
    def hindrance(cls, place: Place) -> str:
        return "" if place.tile else "The game puts nothing on the very first tile."

    def clean(self) -> None:
        data = self.cleaned_data
        if data.keys() >= {"sprite", "frame_width", "frame_height"} and not self.sheet.frame_count:
            file = self.sheet.file
            self.add_error(
                "sprite", f"The frame is larger than the image, {file.width} × {file.height}."
            )

    @property
    def label(self) -> str:
        return f"Add {self.cleaned_data['title']} to {self.scene.room}"

    @property
    def sheet(self) -> Sheet:
        data = self.cleaned_data
        sheet = self.sheets[data["sprite"]]
        size = {"frameWidth": data["frame_width"], "frameHeight": data["frame_height"]}
        gaps = {key: sheet.params[key] for key in ("margin", "spacing") if sheet.params.get(key)}
        return replace(sheet, params=size | gaps)

    def params(self, key: str) -> tuple[JsonObject, JsonObject]:
        """The private and the client params of an object with this key."""
        raise NotImplementedError

    def columns(self) -> dict[str, Any]:
        return {"layer_name": self.place.free_layer(), "tile_index": self.place.tile}

    def _free_key(self) -> str:
        """The client keeps sprites from room to room, so its key is unique in the game too."""
        name = slugify(self.cleaned_data["title"])[:40] or self.name
        number = current_draft().next_id(GameObject)
        return object_keys().claim(f"{name.replace('-', '_')}_{number}")

    def save(self) -> GameObject:
        key = self._free_key()
        private, client = self.params(key)
        obj = GameObject.objects.create(
            room_id=self.scene.room.id,
            object_class_key=key,
            client_key=key,
            title=self.cleaned_data["title"],
            private_params=js.stringify(private),
            client_params=js.stringify(client),
            **{"class_type_id": self.class_type.value} | self.columns(),
        )
        add_asset(obj, key, self.sheet)
        return obj
