"""Items, and the rewards that give them."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import ClassVar

from reldens_admin.engine.content.modifiers import Modifier
from reldens_admin.engine.content.relations import Record, part, parts, target


class ItemType(IntEnum):
    EQUIPMENT = 1
    USABLE = 2
    STACK = 3
    STACKED_EQUIPMENT = 4
    STACKED_USABLE = 5


EQUIPMENT = (ItemType.EQUIPMENT, ItemType.STACKED_EQUIPMENT)
USABLE = (ItemType.USABLE, ItemType.STACKED_USABLE)
STACKED = (ItemType.STACK, ItemType.STACKED_EQUIPMENT, ItemType.STACKED_USABLE)


@dataclass
class ItemModifier(Modifier):
    table: ClassVar[str] = "items_item_modifiers"

    item_id: int


@dataclass
class Drop(Record):
    table: ClassVar[str] = "drops_animations"

    item_id: int


@dataclass
class ItemOutline(Record):
    table: ClassVar[str] = "items_item"

    key: str
    type: int | None
    _: KW_ONLY
    drop: Drop | None = part("item_id")

    def __str__(self) -> str:
        return self.key


@dataclass
class Item(ItemOutline):
    group_id: int | None
    customData: str | None
    _: KW_ONLY
    modifiers: list[ItemModifier] = parts("item_id")

    @property
    def is_equipment(self) -> bool:
        return self.type in EQUIPMENT

    @property
    def slot(self) -> int:
        """Equal for two items that cannot be worn together."""
        return self.group_id or -self.id

    def owned_modifiers(self) -> Iterator[tuple[str, Modifier]]:
        return ((f"The item {self}", row) for row in self.modifiers)


@dataclass
class Reward(Record):
    table: ClassVar[str] = "rewards"

    object_id: int
    item_id: int | None
    modifier_id: int | None
    experience: int
    drop_rate: int
    drop_quantity: int
    is_unique: int | None
    has_drop_body: int | None
    item: ItemOutline | None = target("item_id")

    @property
    def falls(self) -> bool:
        """Whether it lands on the ground, and does not go straight to the inventory."""
        return bool(self.has_drop_body and self.item and self.item.drop)
