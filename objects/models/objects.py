from collections.abc import Hashable, Sequence
from typing import Any, ClassVar, Self

from django.db import models

from objects.mentions import (
    EnemyStats,
    GatheredItems,
    OfferedItems,
    OptionIcons,
    OwnIdInParams,
    TeleportRooms,
)
from reldens_admin.engine import animation_keys
from reldens_admin.engine.collation import fold
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary.client import CLIENT_PARAMS
from reldens_admin.engine.vocabulary.private import PRIVATE_PARAMS
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.declarations import Menu, ReadAt, Words
from reldens_admin.workspace.fields import Flag, JsonText, Reference, Text, Unsigned, Varchar
from reldens_admin.workspace.models import Content
from rooms.models import Room

_KINDS: dict[int | None, Words] = {
    ClassType.NPC: Words("NPC"),
    ClassType.ENEMY: Words("enemy", "enemies"),
    ClassType.TRADER: Words("trader"),
    ClassType.MULTIPLE: Words("enemy area"),
    ClassType.TIMING: Words("resource"),
    ClassType.TELEPORT: Words("teleport"),
}


class GameObject(Content):
    natural_key = ("object_class_key",)
    order_matters = True
    unique_keys = (("object_class_key",), ("room_id", "layer_name", "tile_index"))
    parent_field = "room"
    mentions = (
        TeleportRooms(),
        GatheredItems(),
        OfferedItems(),
        OptionIcons(),
        EnemyStats(),
        OwnIdInParams("client_params"),
    )
    read_at = ReadAt.ROOM_CREATION
    menu = Menu("Game Objects")
    list_columns = ("object_class_key", "title", "class_type", "room", "layer_name", "tile_index")

    room = Reference(Room, models.CASCADE, null=True, related_name="game_objects")
    layer_name = Varchar("layer")
    tile_index = Unsigned(
        "tile", null=True, blank=True, help_text="Leave it empty for a respawn parent."
    )
    class_type = Reference(
        "ObjectType",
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
    private_params = JsonText(
        null=True, blank=True, help_text="These stay on the server.", vocabulary=PRIVATE_PARAMS
    )
    client_params = JsonText(
        null=True, blank=True, help_text="Every player can read these.", vocabulary=CLIENT_PARAMS
    )
    enabled = Flag(null=True, blank=True, default=1, help_text="Only respawn parents obey it.")

    class Meta:
        db_table = "objects"
        verbose_name = "object"

    def __str__(self) -> str:
        return self.object_class_key

    def save(self, **kwargs: Any) -> None:
        # A row made from plain values, as by an undo, is stored exactly as given.
        stored = None if self._state.adding else GameObject.objects.filter(pk=self.pk).first()
        if stored and stored.layer_name != self.layer_name:
            self.rename_animations(self.animation_owner._replace(layer=stored.layer_name))
            for respawn in Respawn.objects.filter(object=self):
                if fold(respawn.layer) == fold(stored.layer_name):
                    respawn.layer = self.layer_name
                    respawn.save()
        super().save(**kwargs)

    def in_words(self) -> Words:
        return _KINDS.get(self.class_type_id, Words("object"))._replace(name=self.title or "")

    @classmethod
    def order_groups(cls, siblings: Sequence[Row]) -> Sequence[Hashable]:
        """The engine loads objects by their tiles, so ids only settle ties."""
        return [row["tile_index"] for row in siblings]

    @property
    def is_trader(self) -> bool:
        return self.class_type_id == ClassType.TRADER

    @property
    def animation_owner(self) -> animation_keys.Owner:
        return animation_keys.Owner(self.layer_name, self.pk, self.client_key)

    def rename_animations(self, old: animation_keys.Owner) -> None:
        """Make the keys that named `old` name this object, which is left for the caller to save."""
        new = self.animation_owner
        self.client_params = animation_keys.rewrite_params(self.client_params, old, new)
        animations = {row.animationKey: row for row in self.animations.order_by("pk")}
        for key, row in animations.items():
            row.animationKey = animation_keys.rewrite(key, old, new)
            if row.animationKey not in animations:
                row.save()


class ObjectType(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    has_fixed_ids = True
    menu = Menu("Game Objects", is_minor=True)
    list_columns = ("key", "id")

    key = Varchar()

    class Meta:
        db_table = "objects_types"
        verbose_name = "class type"
        ordering = ["pk"]


class ObjectPart(Content):
    """A row that belongs to an object."""

    parent_field = "object"
    read_at = ReadAt.ROOM_CREATION

    object = Reference(GameObject, models.CASCADE, null=True, related_name="%(class)ss")

    class Meta:
        abstract = True


class LayerPart(ObjectPart):
    """A part with a column that names its object's layer, and is rewritten when that changes."""

    layer_column: ClassVar[str]
    _as_loaded: str | None = None

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        # The admin loads an object's parts, saves the object, and only then saves the parts.
        if not self._state.adding and getattr(self, self.layer_column) == self._as_loaded:
            self.refresh_from_db(fields=[self.layer_column])
        super().save(**kwargs)
        self._as_loaded = getattr(self, self.layer_column)

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        part = super().from_db(*args, **kwargs)
        part._as_loaded = vars(part).get(cls.layer_column)
        return part


class Respawn(LayerPart):
    natural_key = ("object_id", "layer")
    menu = Menu("Respawn")
    list_columns = ("object__room", "layer", "instances_limit", "respawn_time")
    layer_column = "layer"

    respawn_time = Unsigned("respawns after (ms)", default=0)
    instances_limit = Unsigned("instances", default=0)
    layer = Varchar(help_text="The object's own layer. Its name must contain respawn-area.")

    class Meta:
        db_table = "respawn"
        verbose_name = "respawn area"

    def __str__(self) -> str:
        return f"{self.instances_limit} on {self.layer}"
