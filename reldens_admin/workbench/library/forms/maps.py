"""Uploading a map with its tilesets, and making a room of it."""

from typing import Any

from django import forms
from django.utils.text import get_text_list

from reldens_admin.engine import js
from reldens_admin.engine.files import MAPS
from reldens_admin.engine.login import Login
from reldens_admin.engine.maps import map_key
from reldens_admin.workbench.library import intake, placing
from reldens_admin.workbench.library.forms.rooms import check_room_name, name_field
from reldens_admin.workbench.library.forms.uploads import ImagesInput, UploadForm
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models.files import blob_path
from reldens_admin.workspace.names import base_name, safe_stem
from reldens_admin.workspace.storage import digest_of
from reldens_admin.workspace.usage import rooms_using
from rooms.models import Room


class MapForm(UploadForm):
    map = forms.Field(
        widget=forms.FileInput({"accept": ".tmx,.tmj,.json"}),
        required=False,
        help_text="As Tiled saves it: a .tmx, .tmj or .json file.",
    )
    images = forms.Field(
        label="Tilesets",
        widget=ImagesInput(*intake.TILESET_SUFFIXES),
        required=False,
        help_text="Their images, and any .tsx or .tsj files. You can leave out those that the game "
        "already has.",
    )
    check_image = staticmethod(intake.check_tileset_or_image)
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
        brought = {name.lower(): digest for name, digest in self.held.get("images", {}).items()}

        def find_tileset(source: str) -> bytes | None:
            own = brought.get(base_name(source).lower())
            return blob_path(own).read_bytes() if own else placing.game_tileset(source)

        try:
            content, version = blob_path(digest).read_bytes(), self.game.version
            self.uploaded = intake.convert_map(self.filename, content, find_tileset, version)
        except UserError as error:
            self.add_error("map", str(error))
            return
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
    guests = forms.BooleanField(label="Guests may enter", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        start = self.game.starting_room
        self.initial["guests"] = start is not None and Login(self.game).admits_guests(start)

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
        if users := rooms_using([file.path], self.game):
            self.add_error("name", f"{file.path} is the map of {users[0]}. Choose another name.")
        elif file.digest != digest_of(self.uploaded.content):
            self.ask_to_replace(file, users)

    def save(self) -> Room:
        content, scene_images = self.add_tilesets()
        words = self.room_name.replace("-", " ").replace("_", " ")
        return Room.objects.create(
            name=self.room_name,
            title=self.cleaned_data["title"] or words.capitalize(),
            map_filename=placing.add_map(self.room_name, content, self.replace),
            scene_images=scene_images,
            customData=js.stringify({"allowGuest": True}) if self.cleaned_data["guests"] else None,
        )
