from django.db import models

from items.mentions import UseAnimation
from reldens_admin.engine.vocabulary.items import ITEM_DATA
from reldens_admin.workspace.declarations import Menu
from reldens_admin.workspace.fields import JsonText, Reference, Signed, Text, Varchar
from reldens_admin.workspace.links import ImpliesFile, NamesFile, fits_file_name
from reldens_admin.workspace.models import Content, Mirror
from skills.mentions import StatPath
from skills.models import Operation
from skills.models.skills import PROPERTY_HELP


class Item(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    mentions = (ImpliesFile("key", "custom/items/", ".png"), UseAnimation())
    menu = Menu("Items")
    list_columns = ("key", "label", "type", "group")

    key = Varchar(
        db_index=True,
        validators=[fits_file_name],
        help_text="Prices, rewards and its images follow a new key.",
    )
    type = Reference("ItemType", models.PROTECT, null=True, db_column="type", related_name="+")
    group = Reference("ItemGroup", models.DO_NOTHING, null=True, blank=True, related_name="+")
    label = Varchar()
    description = Varchar(null=True, blank=True)
    qty_limit = Signed("most that a player can hold", default=0, help_text="0 has no limit.")
    uses_limit = Signed("uses", default=1)
    useTimeOut = Signed("time between uses (ms)", null=True, blank=True)
    execTimeOut = Signed("time until it acts (ms)", null=True, blank=True)
    customData = JsonText("custom data", null=True, blank=True, vocabulary=ITEM_DATA)

    class Meta:
        db_table = "items_item"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class ItemType(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    has_fixed_ids = True
    list_columns = ("key", "id")

    key = Varchar()

    class Meta:
        db_table = "items_types"
        ordering = ["pk"]


class ItemGroup(Content):
    natural_key = ("key",)
    mentions = (NamesFile("files_name", "custom/groups/"),)
    menu = Menu("Items", "Groups")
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
        ordering = ["key"]


class ItemModifier(Content):
    """What using or wearing an item does."""

    natural_key = ("item_id", "key")
    parent_field = "item"
    mentions = (StatPath("property_key"), StatPath("maxProperty"))
    list_columns = ("key", "property_key", "operation", "value")

    item = Reference(Item, models.CASCADE, null=True, related_name="modifiers")
    key = Varchar()
    property_key = Varchar("property", help_text=PROPERTY_HELP)
    operation = Reference(
        Operation, models.PROTECT, null=True, db_column="operation", related_name="+"
    )
    value = Varchar()
    maxProperty = Varchar("at most the property", null=True, blank=True)

    class Meta:
        db_table = "items_item_modifiers"
        verbose_name = "modifier"


class RewardModifier(Mirror):
    list_columns = ("key", "property_key", "value")

    key = Varchar()
    property_key = Varchar()
    value = Varchar()

    class Meta(Mirror.Meta):
        db_table = "rewards_modifiers"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.key
