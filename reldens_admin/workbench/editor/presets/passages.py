"""Ways in and out of a room."""

from django import forms
from django.http import QueryDict

from objects.models import GameObject
from objects.sprites import keep_sprites_loadable
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.versions import ClassType
from reldens_admin.workbench.editor import linking
from reldens_admin.workbench.editor.placing import Place
from reldens_admin.workbench.editor.presets.base import ObjectPreset, Preset
from reldens_admin.workbench.editor.stage import scene_or_404
from reldens_admin.workspace.errors import UserError
from rooms.models import DIRECTIONS, ChangePoint, ReturnPoint, Room

_ROOMS = Room.objects.order_by("name")
_DOOR_CLOSES_MS = 2000


class TileInput(forms.NumberInput):
    template_name = "editor/tile_input.html"


class Linking(Preset):
    """The fields that make an exit on the tile."""

    room = forms.ModelChoiceField(_ROOMS, label="Leads to", empty_label="Choose a room")
    tile_there = forms.IntegerField(
        widget=TileInput,
        error_messages={"required": "Pick a tile in that room."},
    )
    both_ways = forms.BooleanField(
        initial=True,
        required=False,
        help_text="That tile becomes the exit back, and players arrive beside each exit. "
        "One way, they arrive on it.",
    )

    def __init__(self, place: Place, data: QueryDict | None = None) -> None:
        super().__init__(place, data)
        self.fields["room"].queryset = _ROOMS.exclude(pk=self.scene.room.id)  # type: ignore[attr-defined]

    def link(self) -> ChangePoint:
        data = self.cleaned_data
        self.there = there = Place.at(scene_or_404(data["room"].pk), data["tile_there"])
        if data["both_ways"] and there.is_exit:
            raise UserError(f"That tile of {data['room']} is an exit already. Pick another.")
        point, self.remark = linking.link(self.place, there, both_ways=data["both_ways"])
        return point


class Link(Linking):
    name, heading, summary = "link", "Link to a room", "An exit and its return point"
    permission = "rooms.add_changepoint"

    @classmethod
    def hindrance(cls, place: Place) -> str:
        return "This tile is an exit already." if place.is_exit else ""

    @property
    def label(self) -> str:
        return f"Link {self.scene.room} to {self.cleaned_data['room']}"

    def save(self) -> ChangePoint:
        return self.link()


class Door(Linking, ObjectPreset):
    name, heading, summary = "door", "Door", "Opens, and leads to a room"
    class_type = ClassType.ANIMATION

    def __init__(self, place: Place, data: QueryDict | None = None) -> None:
        super().__init__(place, data)
        self.initial["title"] = "Door"
        if place.is_exit:
            for name in Linking.base_fields:
                del self.fields[name]

    def params(self, key: str) -> tuple[JsonObject, JsonObject]:
        sheet = self.sheet
        client: JsonObject = {"frameEnd": len(sheet.columns) - 1, "restartTime": _DOOR_CLOSES_MS}
        if rise := (sheet.frame_height - self.place.map.tile_height) // 2:
            # Sprites are centred on their tile, but a door stands on the tile's lower edge.
            client["positionFix"] = {"y": -rise}
        return {"runOnHit": True, "roomVisible": True, "collisionResponse": False}, client

    def save(self) -> GameObject:
        if self.place.is_exit:
            return super().save()
        self.link()
        if self.cleaned_data["both_ways"] and not self.hindrance(self.there):
            self._door_back()
        return super().save()

    def _door_back(self) -> None:
        back = Door(self.there)
        back.cleaned_data = self.cleaned_data
        ObjectPreset.save(back)
        keep_sprites_loadable(scene_or_404(self.there.scene.room.id))


class Arrival(Preset):
    name, heading, summary = "arrival", "Return point", "Where players arrive"
    permission = "rooms.add_returnpoint"

    origin = forms.ModelChoiceField(
        _ROOMS, label="Coming from", required=False, empty_label="Any room"
    )
    direction = forms.ChoiceField(label="Facing", choices=DIRECTIONS)

    @property
    def label(self) -> str:
        return f"Add a return point to {self.scene.room}"

    def save(self) -> ReturnPoint:
        origin = self.cleaned_data["origin"]
        direction = self.cleaned_data["direction"]
        return linking.add_return_point(self.place, direction, origin and origin.pk)
