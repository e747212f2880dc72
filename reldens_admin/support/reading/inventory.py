"""What a player carries and wears."""

from dataclasses import dataclass
from typing import NamedTuple

from reldens_admin.support.reading.people import Person
from reldens_admin.sync.queries import GameDatabase

MOST_ROWS = 500


class Belonging(NamedTuple):
    """Rows of `items_inventory` that are alike, as one."""

    #: None if the environment no longer has the item.
    key: str | None
    label: str
    slot: str | None
    is_equipped: int
    quantity: int


@dataclass(frozen=True)
class Inventory:
    belongings: list[Belonging]
    is_cut_short: bool

    @property
    def equipped(self) -> list[Belonging]:
        return [each for each in self.belongings if each.is_equipped]

    @property
    def carried(self) -> list[Belonging]:
        return [each for each in self.belongings if not each.is_equipped]


def read_inventory(database: GameDatabase, person: Person) -> Inventory:
    found = database.all(
        Belonging,
        """
        SELECT i.key, COALESCE(NULLIF(i.label, ''), i.key, CONCAT('Item ', h.item_id)) AS shown,
               g.label, h.is_equipped, h.quantity
        FROM (SELECT item_id, COALESCE(is_active, 0) = 1 AS is_equipped,
                     CAST(SUM(qty) AS SIGNED) AS quantity
              FROM items_inventory WHERE owner_id = %s GROUP BY item_id, is_equipped) h
        LEFT JOIN items_item i ON i.id = h.item_id
        LEFT JOIN items_group g ON g.id = i.group_id
        ORDER BY h.is_equipped DESC, shown LIMIT %s
        """,
        person.id,
        MOST_ROWS + 1,
    )
    return Inventory(found[:MOST_ROWS], len(found) > MOST_ROWS)
