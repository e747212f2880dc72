"""Traders and rewards that give away more than was meant."""

from collections.abc import Iterator

from reldens_admin.engine import json_edit
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.game import Scene
from reldens_admin.engine.problems import Repair, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import GameObject, Price
from reldens_admin.engine.versions import ClassType
from reldens_admin.engine.vocabulary.client import TRADE_OPTIONS


@rule("trader-empty", Severity.WARNING, Subject.OBJECT)
def trader_empty(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A trader has nothing to sell."""
    if obj.kind is ClassType.TRADER and not obj.stock:
        message = f"The trader {obj} has no items, so it can neither sell nor buy."
        yield RowProblem(obj, "class_type", message, "Add an item for sale, or make it an NPC.")


@rule("trader-options", Severity.ERROR, Subject.OBJECT)
def trader_options(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A trader has no `options` in its client params."""
    text = obj.client_params
    if obj.kind is ClassType.TRADER and "options" not in obj.client and not unreadable(text):
        repaired = json_edit.patch(text, {"options": TRADE_OPTIONS})
        yield RowProblem(
            obj,
            "client_params",
            f"The buttons of the trader {obj} read “objects.trader.options.buy” and “….sell”, "
            "because it has no options of its own.",
            "Give it the dialog options buy and sell.",
            "options",
            Repair("Add Buy and Sell", "client_params", repaired),
        )


def _costs(obj: GameObject, item_key: str | None) -> list[Price]:
    """What a buyer really gives up for an item."""
    return [
        price
        for price in obj.prices
        if price.item_key == item_key and price.required_quantity and price.auto_remove_requirement
    ]


@rule("trade-free", Severity.WARNING, Subject.OBJECT)
def trade_free(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A trader's item has no price, a price of 0, or one that is not taken."""
    for row in obj.stock if obj.kind is ClassType.TRADER else ():
        if (key := scene.item_keys.get(row.item_id)) and not _costs(obj, key):
            message = f"The trader {obj} gives {key} away: buying it takes nothing from a player."
            yield RowProblem(row, "item_id", message, f"Give {key} a price above 0 that is taken.")


@rule("trade-profit", Severity.WARNING, Subject.OBJECT)
def trade_profit(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A trader buys an item back for more than it sells it."""
    for row in obj.sale_rewards if obj.kind is ClassType.TRADER else ():
        costs = _costs(obj, row.item_key)
        price = sum(cost.required_quantity for cost in costs)
        currencies = {cost.required_item_key for cost in costs}
        if currencies == {row.reward_item_key} and row.reward_quantity > price:
            yield RowProblem(
                row,
                "reward_quantity",
                f"Players can make endless {row.reward_item_key} at {obj}: it sells "
                f"{row.item_key} for {price:,} and buys it for {row.reward_quantity:,}.",
                f"Pay at most {price:,}, or raise the price.",
            )


@rule("drop-chance", Severity.ERROR, Subject.OBJECT)
def drop_chance(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A reward's chance is above 100%."""
    for row in obj.rewards:
        if row.drop_rate > 100:
            message = f"A reward of {obj} has a chance of {row.drop_rate:,}%, so it always drops."
            repair = Repair("Set it to 100", "drop_rate", 100)
            yield RowProblem(row, "drop_rate", message, "Write 0 to 100.", repair=repair)
