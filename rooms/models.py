import re

from django.db import models

from reldens_admin.engine.files import MAPS, map_path
from reldens_admin.engine.vocabulary.room import CUSTOM_DATA
from reldens_admin.workspace import loader, storage
from reldens_admin.workspace.declarations import Menu, Words
from reldens_admin.workspace.fields import Flag, JsonText, Reference, Unsigned, Varchar
from reldens_admin.workspace.links import NamesFile
from reldens_admin.workspace.models import Content, GameFile

#: One step in each direction, in columns and rows.
STEPS = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}
DIRECTIONS = [(name, name.title()) for name in STEPS]


class NamesMap(NamesFile):
    """The game finds a map whether or not the column has its extension."""

    def path_of(self, name: str) -> str:
        return map_path(name)


class Room(Content):
    natural_key = ("name",)
    unique_keys = (natural_key,)
    mentions = (NamesMap("map_filename", MAPS), NamesFile("scene_images", MAPS, is_list=True))
    menu = Menu("Rooms")
    list_columns = ("name", "title", "map_filename")

    name = Varchar(db_index=True, help_text="The room's key in the game, such as harbour-town.")
    title = Varchar(help_text="What players see.")
    map_filename = Varchar("map file", help_text="A Tiled JSON map in assets/maps.")
    scene_images = Varchar("tileset images", help_text="File names, with commas and no spaces.")
    room_class_key = Varchar("plugin class", null=True, blank=True)
    server_url = Varchar(
        "server URL", null=True, blank=True, help_text="Only if another server hosts the room."
    )
    customData = JsonText(
        "custom data",
        null=True,
        blank=True,
        help_text="Every player can read it.",
        vocabulary=CUSTOM_DATA,
    )

    class Meta:
        db_table = "rooms"

    def __str__(self) -> str:
        return self.name

    def in_words(self) -> Words:
        return Words("room", name=self.title)

    def take_map_under_own_name(self) -> None:
        """Point the room at a copy of its map, if its name is fit and free for a file."""
        source = GameFile.objects.filter(path=map_path(self.map_filename)).first()
        if source is None or not re.fullmatch(r"[\w-]+", self.name, re.ASCII):
            return
        filename = f"{self.name}.json"
        file = GameFile.objects.filter(path__iexact=map_path(filename)).first()
        file = file or storage.save_file(map_path(filename), source.blob.read_bytes())
        if (file.path, file.digest) == (map_path(filename), source.digest):
            self.map_filename = filename


class ChangePoint(Content):
    """An exit: a tile that takes players to another room."""

    natural_key = ("room_id", "tile_index")
    parent_field = "room"
    menu = Menu("Rooms", is_minor=True)
    list_columns = ("tile_index", "next_room")

    room = Reference(Room, models.CASCADE, null=True, related_name="change_points")
    tile_index = Unsigned("tile")
    next_room = Reference(
        Room, models.CASCADE, null=True, related_name="entrances", verbose_name="leads to"
    )

    class Meta:
        db_table = "rooms_change_points"

    def __str__(self) -> str:
        return f"Exit on tile {self.tile_index}"

    def in_words(self) -> Words:
        return Words("exit")


class ReturnPoint(Content):
    """Where players arrive in a room."""

    natural_key = ("room_id", "from_room_id")
    order_matters = True
    parent_field = "room"
    menu = Menu("Rooms", is_minor=True)
    list_columns = ("x", "y", "direction", "from_room", "is_default")

    room = Reference(Room, models.CASCADE, null=True, related_name="return_points")
    direction = Varchar("facing", max_length=5, choices=DIRECTIONS, default="down")
    x = Unsigned("x (px)")
    y = Unsigned("y (px)")
    is_default = Flag("default", null=True, blank=True)
    from_room = Reference(
        Room,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="departures",
        verbose_name="coming from",
        help_text="Leave it empty to receive players from any room.",
    )

    class Meta:
        db_table = "rooms_return_points"

    def __str__(self) -> str:
        return f"Return point at {self.x}, {self.y}"

    def overtake_general_points(self) -> None:
        """Players take the first point that fits, so those for any room get later ids."""
        room = loader.load_game().rooms.get(self.room_id)
        if self.from_room_id is None or room is None or not (default := room.default_return_point):
            return
        for point in ReturnPoint.objects.filter(room=room.id, from_room=None).order_by("pk"):
            # The order also decides which one is the default, and that must not change.
            point.is_default = int(point.pk == default.id)
            point.delete()
            point.save()
