"""Uploading a map, for a new room or in place of a room's map."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.text import get_text_list

from objects.models import GameObject
from reldens_admin.engine.files import MAPS, map_path
from reldens_admin.engine.maps import TiledMap, map_key
from reldens_admin.workbench.library import intake, placing, remapping
from reldens_admin.workbench.library.forms.rooms import check_room_name, name_field
from reldens_admin.workbench.library.forms.uploads import ImagesInput, UploadForm
from reldens_admin.workbench.library.names import safe_stem
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.models.files import blob_path
from rooms.models import Room


class MapForm(UploadForm):
    map = forms.Field(
        # A .tmx file can be chosen, so that the answer can say how to export it.
        widget=forms.FileInput({"accept": ".json,.tmj,.tmx"}),
        required=False,
        help_text="From Tiled's File > Export As, as a JSON map file.",
    )
    images = forms.Field(
        label="Tileset images",
        widget=ImagesInput,
        required=False,
        help_text="Choose them all at once. You can leave out those that the game already has.",
    )

    #: The room whose own files may be overwritten without a question.
    owner: int | None = None

    def clean_map(self) -> None:
        if upload := self.cleaned_data["map"]:
            self.held.pop("map", None)
            self.take("map", upload, intake.check_map)
        elif "map" not in self.held:
            raise forms.ValidationError("Choose a map.")

    def clean(self) -> None:
        if "map" not in self.held:
            return
        [(self.filename, digest)] = self.held["map"].items()
        self.uploaded = intake.check_map(self.filename, blob_path(digest).read_bytes())
        brought = {name.lower(): digest for name, digest in self.held.get("images", {}).items()}
        self.tilesets = {
            n: brought[n.lower()] for n in self.uploaded.images if n.lower() in brought
        }
        if missing := placing.missing_tilesets(self.uploaded, self.tilesets):
            self.add_error("images", f"The map also needs {get_text_list([*missing], 'and')}.")
        for name, digest in self.tilesets.items():
            self.settle_image(MAPS, name, digest, self.owner)
        self.settle_map()

    def settle_map(self) -> None:
        raise NotImplementedError

    def add_tilesets(self) -> tuple[bytes, str]:
        images = {name: blob_path(digest).read_bytes() for name, digest in self.tilesets.items()}
        return placing.add_tilesets(self.uploaded, images, self.replace)


class NewRoomForm(MapForm):
    name = name_field("Leave it empty to use the map's.")
    title = forms.CharField(
        max_length=255, required=False, help_text="What players see, if not the name."
    )

    def settle_map(self) -> None:
        if "name" in self.errors:
            return
        self.room_name = self.cleaned_data["name"] or safe_stem(map_key(self.filename))
        try:
            check_room_name(self.room_name)
        except forms.ValidationError as error:
            self.add_error("name", error)
            return
        if (file := placing.namesake(MAPS, f"{self.room_name}.json")) is None:
            return
        if users := placing.rooms_using(file, self.game):
            self.add_error("name", f"{file.path} is the map of {users[0]}. Choose another name.")
        elif file.digest != self.held["map"][self.filename]:
            self.ask_to_replace(file, users)

    def save(self) -> Room:
        content, scene_images = self.add_tilesets()
        words = self.room_name.replace("-", " ").replace("_", " ")
        return Room.objects.create(
            name=self.room_name,
            title=self.cleaned_data["title"] or words.capitalize(),
            map_filename=placing.add_map(self.room_name, content, self.replace),
            scene_images=scene_images,
        )


class ReplaceMapForm(MapForm):
    def __init__(self, *args: Any, room: Room, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.room, self.owner = room, room.pk
        self.current = GameFile.objects.filter(path=map_path(room.map_filename)).first()
        self.room_ids = [room.pk]
        #: The old map's width, if objects and exits keep their column and row.
        self.old_width: int | None = None
        self.successors: dict[str, str] = {}

    def settle_map(self) -> None:
        is_misnamed = map_key(self.room.map_filename) != self.room.name
        if self.current and not (is_misnamed and self.game.version.loads_map_by_room_name):
            self._settle_file(self.current)
        if isinstance(old := self.game.files.map(self.room.map_filename), TiledMap):
            self._settle_width(old, self.uploaded.tiled)
            self._settle_layers(old, self.uploaded.tiled)

    def _settle_file(self, current: GameFile) -> None:
        users = placing.rooms_using(current, self.game)
        if others := [room for room in users if room.id != self.room.pk]:
            self.ask_to_replace(current, others, f"Give {self.room} a map file of its own")
        else:
            self.replace.add(current.path)
        if current.path in self.replace:
            self.room_ids = [room.id for room in users]

    def _rooms(self) -> QuerySet[Room]:
        return Room.objects.filter(pk__in=self.room_ids)

    def _settle_width(self, old: TiledMap, new: TiledMap) -> None:
        if old.width == new.width or not any(map(remapping.rows_on_tiles, self._rooms())):
            return
        question = f"The map was {old.width} tiles wide, and the new one is {new.width}."
        choices = {
            "columns": "Keep objects and exits on their column and row",
            "indexes": "Keep their tile numbers, which moves them on the map",
        }
        if self.ask("width", question, choices) == "columns":
            self.old_width = old.width

    def _settle_layers(self, old: TiledMap, new: TiledMap) -> None:
        objects = GameObject.objects.filter(room__in=self.room_ids)
        lost = set(objects.values_list("layer_name", flat=True)) & old.layer_names - new.layer_names
        choices = {"": "Choose a layer"} | {layer.name: layer.name for layer in new.layers}
        for number, layer in enumerate(old.layers):
            if layer.name in lost:
                question = f"The new map has no layer {layer.name}. Move its objects to:"
                answer = self.ask(f"layer-{number}", question, choices, forms.Select)
                self.successors[layer.name] = answer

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
            if self.old_width:
                remapping.keep_columns(room, self.old_width, self.uploaded.tiled.width)
            remapping.move_layers(room, self.successors)
