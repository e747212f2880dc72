from django.db import models

from items.mentions import UseAnimation
from reldens_admin.engine.files import ITEM_ICONS, SPRITES
from reldens_admin.engine.vocabulary.items import DROP_FRAMES, ITEM_DATA
from reldens_admin.workspace.declarations import HeldIn, Menu, ReadAt
from reldens_admin.workspace.fields import JsonText, Reference, Signed, Text, Varchar
from reldens_admin.workspace.links import ImpliesFile, NeedsFile, fits_file_name
from reldens_admin.workspace.models import Content
from skills.fields import PathField
from skills.mentions import StatPath
from skills.models import Operation

SLOT_ICONS = "custom/groups/"
ICON, USE_SHEET = ImpliesFile("key", ITEM_ICONS, ".png"), UseAnimation()


class Item(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    mentions = (ICON, USE_SHEET)
    ignored_columns = ("qty_limit", "uses_limit", "useTimeOut", "execTimeOut")
    menu = Menu("Items")
    list_columns = ("key", "label", "type", "group")
    held_in = (HeldIn("items_inventory", "item_id", "owner_id", counts_repeats=True),)

    key = Varchar(
        db_index=True,
        validators=[fits_file_name],
        help_text="Prices, rewards and its images follow a new key.",
    )
    type = Reference(
        "ItemType",
        models.PROTECT,
        null=True,
        db_column="type",
        related_name="+",
        verbose_name="kind",
    )
    group = Reference(
        "ItemGroup",
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        verbose_name="slot",
        help_text="Where equipment is worn.",
    )
    label = Varchar("name")
    description = Varchar(null=True, blank=True)
    qty_limit = Signed("most that a player can hold", default=0)
    uses_limit = Signed("uses", default=1)
    useTimeOut = Signed("time between uses (ms)", null=True, blank=True)
    execTimeOut = Signed("time until it acts (ms)", null=True, blank=True)
    customData = JsonText("custom data", null=True, blank=True, vocabulary=ITEM_DATA)

    class Meta:
        db_table = "items_item"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class Kind(models.IntegerChoices):
    """The ids by which the engine knows the rows of `ItemType`."""

    EQUIPMENT = 1, "Equipment"
    USABLE = 2, "Usable"
    STACKING = 3, "Stacks, like coins"
    STACKING_EQUIPMENT = 4, "Equipment that stacks"
    STACKING_USABLE = 5, "Usable, and stacks"
    PLAIN = 10, "Plain"


class ItemType(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    has_fixed_ids = True
    list_columns = ("key", "id")

    key = Varchar()

    class Meta:
        db_table = "items_types"
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(dict(Kind.choices).get(self.pk, self.key))


class ItemGroup(Content):
    """A place on the body, which holds one piece of equipment."""

    natural_key = ("key",)
    mentions = (NeedsFile("files_name", SLOT_ICONS),)
    is_short_list = True
    ignored_columns = ("items_limit", "limit_per_item")
    menu = Menu("Items", "Slots", is_minor=True)
    list_columns = ("key", "label", "sort")

    key = Varchar()
    label = Varchar()
    description = Text(null=True, blank=True)
    files_name = Varchar("icon", null=True, blank=True, help_text="In assets/custom/groups.")
    sort = Signed("position", null=True, blank=True)
    items_limit = Signed("most items", default=0)
    limit_per_item = Signed("most of each item", default=0)

    class Meta:
        db_table = "items_group"
        verbose_name = "slot"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class ItemModifier(Content):
    """What using or wearing an item does."""

    natural_key = ("item_id", "key")
    order_matters = True
    parent_field = "item"
    mentions = (StatPath("property_key"), StatPath("maxProperty"))
    list_columns = ("key", "property_key", "operation", "value")

    item = Reference(Item, models.CASCADE, null=True, related_name="modifiers")
    key = Varchar()
    property_key = PathField("stat")
    operation = Reference(
        Operation, models.PROTECT, null=True, db_column="operation", related_name="+"
    )
    value = Varchar()
    maxProperty = PathField("not above", null=True, blank=True)

    class Meta:
        db_table = "items_item_modifiers"
        verbose_name = "effect"


class Drop(Content):
    """How an item looks while it lies on the ground."""

    natural_key = ("item_id",)
    unique_keys = (natural_key,)
    parent_field = "item"
    mentions = (NeedsFile("file", SPRITES),)
    list_columns = ("file", "asset_key")

    item = Reference(Item, models.CASCADE, null=True, related_name="drops")
    asset_type = Varchar("type", null=True, blank=True)
    asset_key = Varchar("sprite key")
    file = Varchar(help_text="An image in assets/custom/sprites.")
    extra_params = JsonText("frames", null=True, blank=True, vocabulary=DROP_FRAMES)

    class Meta:
        db_table = "drops_animations"
        verbose_name = "ground drop"

    def __str__(self) -> str:
        return self.file


class BoundedModifier(Content):
    """The columns that the modifiers of rewards and of clan levels share."""

    mentions = tuple(map(StatPath, ("property_key", "minProperty", "maxProperty")))
    is_ignored = True
    list_columns = ("key", "property_key", "operation", "value")

    key = Varchar()
    property_key = PathField("stat")
    value = Varchar()
    minValue = Varchar("at least", null=True, blank=True)
    maxValue = Varchar("at most", null=True, blank=True)
    minProperty = PathField("not below", null=True, blank=True)
    maxProperty = PathField("not above", null=True, blank=True)

    class Meta:
        abstract = True


class RewardModifier(BoundedModifier):
    natural_key = ("key",)
    read_at = ReadAt.ROOM_CREATION

    operation = Reference(
        Operation, models.PROTECT, null=True, db_column="operation", related_name="+"
    )

    class Meta:
        db_table = "rewards_modifiers"
        ordering = ["key"]
