"""Equipment that leaves its mark, and items that cannot fall."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.content import known
from reldens_admin.engine.content.enemies import OwnedReward
from reldens_admin.engine.content.items import Item
from reldens_admin.engine.content.modifiers import Operation
from reldens_admin.engine.problems import Repair, RowProblem, Severity, record_rule

_SETS = (Operation.SET, Operation.SET_NUMBER)
_SCALES = (Operation.DIVIDE, Operation.MULTIPLY, Operation.ADD_PERCENT, Operation.SUBTRACT_PERCENT)


@record_rule("equip-set", Severity.ERROR, Item)
def equip_set(item: Item) -> Iterator[RowProblem]:
    """Equipment sets a stat, with operation 7 or 9. Taking it off sets the stat to false."""
    for row in item.modifiers if item.is_equipment else ():
        if row.operation in _SETS:
            message = f"Taking off {item} wipes out {row.property_key}, because the item sets it."
            yield RowProblem(row, "operation", message, "Add to the stat or subtract from it.")


@record_rule("equip-drift", Severity.WARNING, Item, facts=[known.raised_by_levels])
def equip_drift(item: Item, raised: frozenset[str]) -> Iterator[RowProblem]:
    """Equipment has a `maxProperty`, or scales a stat that levels raise. Taking it off then takes
    more than it gave."""
    for row in item.modifiers if item.is_equipment else ():
        if row.maxProperty:
            yield RowProblem(
                row,
                "maxProperty",
                f"Players lose {row.property_key} for good when they take off {item}: the limit "
                "cuts what it gives, but not what it takes back.",
                "Remove the limit.",
                repair=Repair("Remove the limit", "maxProperty", None),
            )
        elif row.operation in _SCALES and row.property_key in raised:
            yield RowProblem(
                row,
                "operation",
                f"Players who gain a level while they wear {item} lose {row.property_key} for "
                "good when they take it off: it takes its share of the larger stat.",
                "Add a fixed amount instead.",
            )


@record_rule("drop-missing", Severity.WARNING, Item, OwnedReward)
def drop_missing(row: Item | OwnedReward) -> Iterator[RowProblem]:
    """An item has no ground drop, though a reward falls as it, or it may drop when its owner
    dies."""
    if isinstance(row, OwnedReward):
        if row.has_drop_body and row.item and not row.falls:
            message = (
                f"{row} goes straight to the inventory, because {row.item} has no ground drop."
            )
            yield RowProblem(row, "has_drop_body", message, f"Give {row.item} a ground drop.")
    elif not row.drop and js.truthy(js.read_params(row.customData).get("canBeDropped")):
        message = f"A player who dies can lose {row} unseen, because it has no ground drop."
        fix = "Give it a ground drop, or stop it from dropping."
        yield RowProblem(row, "customData", message, fix, "canBeDropped")
