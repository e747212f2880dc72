"""Uploading a map in place of a room's map."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from objects.models import GameObject
from reldens_admin.engine.files import MAPS, File, map_path
from reldens_admin.engine.maps import MAX_TILES, TiledMap, map_key
from reldens_admin.panel.files import file_url
from reldens_admin.workbench.library import placing, remapping
from reldens_admin.workbench.library.forms.maps import MapForm
from reldens_admin.workbench.library.remapping import Shift
from reldens_admin.workspace import storage
from reldens_admin.workspace.changes import fingerprint
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.names import base_name
from reldens_admin.workspace.usage import rooms_using
from rooms.models import Room


class ReplaceMapForm(MapForm):
    def __init__(self, *args: Any, room: Room, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.room, self.owner = room, room.pk
        self.current = GameFile.objects.filter(path=map_path(room.map_filename)).first()
        self.room_ids = [room.pk]
        #: How the rooms' contents move, if the map's grid has changed.
        self.shift: Shift | None = None
        #: The new map with those contents on it, for static/library/map-preview.js.
        self.preview: dict[str, Any] | None = None
        self.successors: dict[str, str] = {}

    def settle_map(self) -> None:
        is_misnamed = map_key(self.room.map_filename) != self.room.name
        if self.current and not (is_misnamed and self.game.version.loads_map_by_room_name):
            self._settle_file(self.current)
        found = self.game.files.map(self.room.map_filename)
        old = found if isinstance(found, TiledMap) else None
        self._settle_layers(old, self.uploaded.tiled)
        self._settle_shift(old, self.uploaded.tiled)

    def _settle_file(self, current: GameFile) -> None:
        users = rooms_using([current.path], self.game)
        if others := [room for room in users if room.id != self.room.pk]:
            self.ask_to_replace(current, others, f"Give {self.room} a map file of its own")
        else:
            self.replace.add(current.path)
        if current.path in self.replace:
            self.room_ids = [room.id for room in users]

    def _rooms(self) -> QuerySet[Room]:
        return Room.objects.filter(pk__in=self.room_ids)

    def _ask_number(self, name: str, label: str, initial: int, low: int) -> int | None:
        self.fields[name] = field = forms.IntegerField(
            label=label, min_value=low, max_value=MAX_TILES
        )
        self.data.setdefault(name, str(initial))  # type: ignore[attr-defined]
        try:
            return int(field.clean(self.data[name]))
        except forms.ValidationError as error:
            self.add_error(name, error)
            return None

    def _settle_shift(self, old: TiledMap | None, new: TiledMap) -> None:
        """Only its maker knows on which side a map has grown."""
        is_same_grid = old and (old.width, old.extent) == (new.width, new.extent)
        if is_same_grid or not any(map(remapping.has_contents, self._rooms())):
            return
        width = (
            old.width if old else self._ask_number("width", "Columns in the old map", new.width, 1)
        )
        columns = self._ask_number("columns", "Columns added on the left", 0, -MAX_TILES)
        rows = self._ask_number("rows", "Rows added at the top", 0, -MAX_TILES)
        self.fields["columns"].help_text = "Below 0 if columns were cut off there."
        if width is None or columns is None or rows is None:
            return
        tiles = (old or new).tile_width, (old or new).tile_height
        self.shift = Shift(width, *tiles, columns, rows, new)
        pins = remapping.pins(self.room, self.shift)
        self.preview = {"source": self._source(), "pins": pins}
        shown = fingerprint((), pins, self.preview["source"], self.room_ids)
        self.fields["shown"] = forms.CharField(widget=forms.HiddenInput, required=False)
        if self.data.get("shown") != shown:
            self.add_error(
                None, "Check where the room's contents land. Correct the numbers, or go on."
            )
        self.data["shown"] = shown  # type: ignore[index]

    def _source(self) -> dict[str, Any]:
        def url(name: str) -> str | None:
            held = name in self.tilesets and File(name, self.tilesets[name])
            file = held or placing.namesake(MAPS, name)
            return file_url(file) if file else None

        stored = GameFile(**storage.store("map.json", self.uploaded.content))
        images = [url(base_name(tileset.image or "")) for tileset in self.uploaded.tiled.tilesets]
        return {"error": "", "url": file_url(stored), "images": images}

    def _settle_layers(self, old: TiledMap | None, new: TiledMap) -> None:
        objects = GameObject.objects.filter(room__in=self.room_ids)
        used = set(objects.values_list("layer_name", flat=True))
        names = [layer.name for layer in old.layers] if old else sorted(used)
        choices = {"": "Choose a layer"} | {layer.name: layer.name for layer in new.layers}
        for number, name in enumerate(names):
            if name in used - new.layer_names:
                question = f"The new map has no layer {name}. Move its objects to:"
                self.successors[name] = self.ask(f"layer-{number}", question, choices, forms.Select)

    def save(self) -> None:
        content, scene_images = self.add_tilesets()
        in_place = self.current and self.current.path in self.replace
        name = self.room.map_filename if in_place else f"{self.room.name}.json"
        file = placing.add_file(MAPS, f"{map_key(name)}.json", content, self.replace)
        for room in self._rooms():
            room.scene_images = scene_images
            if map_path(room.map_filename) != file.path:
                room.map_filename = file.path.removeprefix(MAPS)
            room.save()
            if self.shift:
                remapping.shift_contents(room, self.shift)
            remapping.move_layers(room, self.successors)
