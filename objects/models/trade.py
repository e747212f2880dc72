"""What a trader sells, what that costs, and what the trader pays."""

from typing import Any

from django.db import models

from items.models import Item
from objects.models.objects import GameObject, ObjectPart
from reldens_admin.workspace.declarations import ReadAt
from reldens_admin.workspace.fields import Flag, Reference, Signed, Unsigned
from reldens_admin.workspace.models import Content

_BY_KEY: dict[str, Any] = {"to_field": "key", "related_name": "+"}


class StockItem(Content):
    natural_key = ("owner_id", "item_id")
    order_matters = True
    parent_field = "owner"
    read_at = ReadAt.ROOM_CREATION
    ignored_columns = ("remaining_uses",)
    list_columns = ("item", "qty")

    owner = Reference(GameObject, models.CASCADE, null=True, related_name="stock")
    item = Reference(Item, models.DO_NOTHING, null=True, related_name="+")
    qty = Signed("quantity", default=0, help_text="-1 never runs out.")
    remaining_uses = Signed(null=True, blank=True)
    is_active = Flag("active", null=True, blank=True)

    class Meta:
        db_table = "objects_items_inventory"
        verbose_name = "item for sale"
        verbose_name_plural = "items for sale"

    def __str__(self) -> str:
        return str(self.item or self.item_id)


class Price(ObjectPart):
    natural_key = ("object_id", "item_key", "required_item_key")
    list_columns = ("item", "required_item", "required_quantity")

    item = Reference(Item, models.DO_NOTHING, null=True, db_column="item_key", **_BY_KEY)
    required_item = Reference(
        Item,
        models.DO_NOTHING,
        null=True,
        db_column="required_item_key",
        verbose_name="costs",
        **_BY_KEY,
    )
    required_quantity = Unsigned("quantity", default=0)
    auto_remove_requirement = Flag("is taken", null=True, blank=True)

    class Meta:
        db_table = "objects_items_requirements"

    def __str__(self) -> str:
        return f"{self.item_id} for {self.required_quantity} × {self.required_item_id}"


class SaleReward(ObjectPart):
    natural_key = ("object_id", "item_key", "reward_item_key")
    list_columns = ("item", "reward_item", "reward_quantity")

    item = Reference(Item, models.DO_NOTHING, null=True, db_column="item_key", **_BY_KEY)
    reward_item = Reference(
        Item,
        models.DO_NOTHING,
        null=True,
        db_column="reward_item_key",
        verbose_name="pays",
        **_BY_KEY,
    )
    reward_quantity = Unsigned("quantity", default=0)
    reward_item_is_required = Flag("from its own stock", null=True, blank=True)

    class Meta:
        db_table = "objects_items_rewards"
        verbose_name = "item that it buys"
        verbose_name_plural = "items that it buys"

    def __str__(self) -> str:
        return f"{self.item_id} for {self.reward_quantity} × {self.reward_item_id}"
