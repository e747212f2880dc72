"""Giving and taking items."""

from dataclasses import dataclass

from django import forms

from reldens_admin.engine.combat.modifiers import reverted
from reldens_admin.engine.content.items import STACKED, Item
from reldens_admin.engine.content.relations import load
from reldens_admin.support.actions.kind import Kind, Plan
from reldens_admin.support.actions.rows import INVENTORY, GameRows, RowChange
from reldens_admin.support.actions.stats import Sheet
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError

#: `qty` is a signed integer.
LARGEST_STACK = 2**31 - 1
#: Of an item that takes a row for each one.
MOST_SEPARATE = 100
_COLUMNS = ("owner_id", "item_id", "qty", "remaining_uses", "is_active")


@dataclass
class NamedItem(Item):
    label: str
    qty_limit: int

    def __str__(self) -> str:
        return self.label or self.key


def _count(row: Row) -> int:
    """The game shows an item for a row whose `qty` is 0, too."""
    return max(int(row["qty"]), 1)


def _is_worn(row: Row) -> bool:
    return bool(row["is_active"] == 1)


def _text(row: Row | None) -> str:
    return f"{row['qty']:,}{', equipped' * _is_worn(row)}" if row else "none"


def _choices(rows: GameRows, **where: list[int]) -> list[tuple[str, str]]:
    found = rows.rows(Item.table, ["key", "label"], where)
    return sorted(((key, f"{label or key} ({key})") for key, label in found), key=lambda c: c[1])


def clashes(rows: GameRows, change: RowChange) -> bool:
    """Whether a row that comes back would be a second stack, or a second item in its slot."""
    if change.table != INVENTORY or change.before is not None or change.after is None:
        return False
    back, held = change.after, rows.to_change(INVENTORY, _COLUMNS, owner_id=[change.player_id])
    ids = {row["item_id"] for row in (back, *held.values())}
    items = {item.id: item for item in load(Item, rows, id=ids)}
    if (item := items.get(back["item_id"])) is None:
        return True
    others = [(row, items[row["item_id"]]) for row in held.values() if row["item_id"] in items]
    return any(
        (other is item and item.type in STACKED)
        or (other.slot == item.slot and _is_worn(row) and _is_worn(back))
        for row, other in others
    )


class _ItemKind(Kind):
    item = forms.ChoiceField()
    quantity = forms.IntegerField(min_value=1, max_value=LARGEST_STACK, initial=1)

    def read(self, rows: GameRows) -> tuple[NamedItem, dict[int, Row]]:
        """The item, and the player's rows of it."""
        for item in load(NamedItem, rows, key=[self.cleaned_data["item"]]):
            held = rows.to_change(INVENTORY, _COLUMNS, owner_id=[self.case.person.id])
            return item, {pk: row for pk, row in held.items() if row["item_id"] == item.id}
        raise UserError("The game no longer has that item.")

    def change(self, item: NamedItem, pk: int, old: Row | None, new: Row | None) -> RowChange:
        words = (str(item), _text(old), _text(new))
        return RowChange(INVENTORY, pk, old, new, self.case.person.id, *words)


class Give(_ItemKind):
    slug, title = "give", "Give an item"

    def prepare(self, rows: GameRows) -> None:
        self.offer("item", _choices(rows))

    def plan(self, rows: GameRows) -> Plan:
        (item, held), person = self.read(rows), self.case.person
        quantity = self.cleaned_data["quantity"]
        plan = Plan(f"Give {quantity:,} {item} to {person}")
        new = dict(zip(_COLUMNS, (person.id, item.id, quantity, 0, 0), strict=True))
        if item.type not in STACKED:
            if quantity > MOST_SEPARATE:
                raise UserError(f"{item} does not stack. Give at most {MOST_SEPARATE} at once.")
            plan.changes = [self.change(item, 0, None, new | {"qty": 1})] * quantity
        elif held:
            # Of several rows for one stack, the game keeps the last.
            stack = held[pk := max(held)]
            if (total := stack["qty"] + quantity) > LARGEST_STACK:
                raise UserError(f"A stack holds at most {LARGEST_STACK:,}.")
            plan.changes = [self.change(item, pk, stack, stack | {"qty": total})]
        else:
            plan.changes = [self.change(item, 0, None, new)]
        if 0 < item.qty_limit < sum(map(_count, held.values())) + quantity:
            plan.notes.append(f"That is more than the item's limit of {item.qty_limit:,}.")
        return plan


class Take(_ItemKind):
    slug, title = "take", "Take an item"

    def prepare(self, rows: GameRows) -> None:
        held = rows.rows(INVENTORY, ["item_id"], {"owner_id": [self.case.person.id]})
        if not held:
            raise UserError(f"{self.case.person} has no items.")
        self.offer("item", _choices(rows, id=list({pk for (pk,) in held})))

    def plan(self, rows: GameRows) -> Plan:
        (item, held), person = self.read(rows), self.case.person
        left = self.cleaned_data["quantity"]
        if left > (total := sum(map(_count, held.values()))):
            raise UserError(f"{person} has only {total:,} {item}.")
        plan, sheet = Plan(f"Take {left:,} {item} from {person}"), Sheet(rows, person)
        stats, takes_worn = sheet.stats, False
        for pk in sorted(held, key=lambda pk: (_is_worn(held[pk]), -pk)):
            if not (taken := min(left, _count(row := held[pk]))):
                break
            left -= taken
            rest = row | {"qty": row["qty"] - taken} if taken < _count(row) else None
            plan.changes.append(self.change(item, pk, row, rest))
            if rest is None and _is_worn(row) and item.is_equipment:
                stats, takes_worn = reverted(stats, item.modifiers), True
        if takes_worn:
            plan.summary += ", with the equipped one"
            plan.notes.append("Its bonus goes with it, as if the player had taken it off.")
            plan.changes += sheet.changes(stats)
        return plan
