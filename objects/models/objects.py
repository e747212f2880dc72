from django.db import models

from reldens_admin.workspace.fields import Flag, JsonText, Reference, Text, Unsigned, Varchar
from reldens_admin.workspace.models import Content
from rooms.models import Room


class ObjectType(Content):
    natural_key = ("key",)
    unique_keys = (("key",),)

    key = Varchar()

    class Meta:
        db_table = "objects_types"
        verbose_name = "class type"
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.key


class GameObject(Content):
    natural_key = ("object_class_key",)
    unique_keys = (("object_class_key",), ("room_id", "layer_name", "tile_index"))
    parent_field = "room"

    room = Reference(Room, models.CASCADE, null=True, related_name="game_objects")
    layer_name = Varchar("layer")
    tile_index = Unsigned(
        "tile", null=True, blank=True, help_text="Leave it empty for a respawn parent."
    )
    class_type = Reference(
        ObjectType,
        models.PROTECT,
        null=True,
        blank=True,
        db_column="class_type",
        related_name="+",
        verbose_name="class",
    )
    object_class_key = Varchar(
        "key", db_index=True, help_text="Unique in the game. A plugin can attach a class to it."
    )
    client_key = Text(
        help_text="Unique in the room. It is also the sprite's key, unless set below."
    )
    title = Varchar(null=True, blank=True, help_text="The name that players see.")
    private_params = JsonText(null=True, blank=True, help_text="These stay on the server.")
    client_params = JsonText(null=True, blank=True, help_text="Every player can read these.")
    enabled = Flag(null=True, blank=True, default=1, help_text="Only respawn parents obey it.")

    class Meta:
        db_table = "objects"
        verbose_name = "object"

    def __str__(self) -> str:
        return self.object_class_key


class ObjectPart(Content):
    """A row that belongs to an object."""

    natural_key = ("object_id",)
    parent_field = "object"

    object = Reference(GameObject, models.CASCADE, null=True, related_name="%(class)ss")

    class Meta:
        abstract = True


class Respawn(ObjectPart):
    respawn_time = Unsigned("respawns after (ms)", default=0)
    instances_limit = Unsigned("instances", default=0)
    layer = Varchar(help_text="The object's own layer. Its name must contain respawn-area.")

    class Meta:
        db_table = "respawn"
        verbose_name = "respawn area"

    def __str__(self) -> str:
        return f"{self.instances_limit} on {self.layer}"
