"""Rewards, events and ads that give less than they say."""

from collections.abc import Iterator, Mapping

from reldens_admin.engine import js
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.combat.numbers import to_number
from reldens_admin.engine.content import known
from reldens_admin.engine.content.enemies import OwnedReward
from reldens_admin.engine.content.features import AdVideo, RewardEvent
from reldens_admin.engine.content.items import ItemType
from reldens_admin.engine.problems import Repair, RowProblem, Severity, record_rule
from reldens_admin.engine.rules.repairs import rename_key, set_key
from reldens_admin.engine.rules.wording import shown
from reldens_admin.engine.spelling import near_miss

ItemTypes = Mapping[str, int | None]
_HANDLER = "login"
_ACTIONS = ("dailyLogin", "straightDaysLogin")


@record_rule("item-key", Severity.ERROR, RewardEvent, AdVideo, facts=[known.item_types])
def item_key(giver: RewardEvent | AdVideo, items: ItemTypes) -> Iterator[RowProblem]:
    """A reward event or an ad names an item that does not exist."""
    # With no items at all, they were most likely left out of the pull.
    for key in (key for key in giver.gifts if items and key not in items):
        repair = None
        if (close := near_miss(key, frozenset(items))) and isinstance(giver, AdVideo):
            repair = set_key(giver, "event_data", ("rewardItemKey",), close)
        elif close and close not in giver.gifts:
            repair = rename_key(giver, "event_data", ("items", key), close)
        message = f"{giver} gives nothing for {shown(key)}: there is no such item."
        fix = f"Did you mean {close}?" if close else "Choose one of the game's items."
        yield RowProblem(giver, "event_data", message, fix, key, repair)


@record_rule(
    "grant-quantity", Severity.WARNING, RewardEvent, AdVideo, OwnedReward, facts=[known.gift_types]
)
def grant_quantity(
    giver: RewardEvent | AdVideo | OwnedReward, items: ItemTypes
) -> Iterator[RowProblem]:
    """An event, an ad or a reward that does not fall gives several of an item that is not of type
    3, a plain stack. The player gets one."""
    if isinstance(giver, OwnedReward):
        item = giver.item
        if item and item.type != ItemType.STACK and giver.drop_quantity > 1 and not giver.falls:
            message = f"{giver} gives one {item}, not {giver.drop_quantity:,}."
            fix = "Give one, let it fall on the ground, or make the item a plain stack."
            yield RowProblem(giver, "drop_quantity", message, fix)
        return
    for key, quantity in giver.gifts.items():
        is_several = to_number(js.to_string(quantity)) > 1
        if is_several and items.get(key, ItemType.STACK) != ItemType.STACK:
            message = f"{giver} gives one {key}, not {shown(quantity)}."
            fix = "Give one, or make the item a plain stack."
            yield RowProblem(giver, "event_data", message, fix, key)


@record_rule("reward-quantity", Severity.ERROR, OwnedReward)
def reward_quantity(reward: OwnedReward) -> Iterator[RowProblem]:
    """A reward's quantity is 0, so it gives no experience either."""
    if not reward.drop_quantity:
        yield RowProblem(
            reward,
            "drop_quantity",
            f"{reward} gives nothing, not even experience, because its quantity is 0.",
            "Make it 1, even if it has no item.",
            repair=Repair("Set it to 1", "drop_quantity", 1),
        )


@record_rule("reward-modifier", Severity.WARNING, OwnedReward)
def reward_modifier(reward: OwnedReward) -> Iterator[RowProblem]:
    """A reward has a modifier, which the engine never applies."""
    if reward.modifier_id is not None:
        yield RowProblem(
            reward,
            "modifier_id",
            f"{reward} has a modifier, which is never applied.",
            "Give an item with that effect instead.",
            repair=Repair("Remove the modifier", "modifier_id", None),
        )


@record_rule("event-dead", Severity.WARNING, RewardEvent)
def event_dead(event: RewardEvent) -> Iterator[RowProblem]:
    """A reward event has an unknown handler or action, so nobody can claim it without a plugin. Or
    it has dates, which are looked at only when the server starts."""
    action = js.read_params(event.event_data).get("action")
    if event.handler_key != _HANDLER:
        yield RowProblem(
            event,
            "handler_key",
            f"{event} can never be claimed: Reldens has no handler {shown(event.handler_key)}.",
            f"Use {_HANDLER}, unless a plugin handles it.",
            repair=Repair(f"Use {_HANDLER}", "handler_key", _HANDLER),
        )
    elif action not in _ACTIONS and not unreadable(event.event_data):
        close = near_miss(js.to_string(action), frozenset(_ACTIONS))
        yield RowProblem(
            event,
            "event_data",
            f"{event} can never be claimed: Reldens has no action {shown(action)}.",
            f"Use {' or '.join(_ACTIONS)}.",
            "action",
            set_key(event, "event_data", ("action",), close) if close else None,
        )
    if event.active_from or event.active_to:
        yield RowProblem(
            event,
            "active_from" if event.active_from else "active_to",
            f"{event} does not begin or end by itself: its dates are looked at only when the "
            "server starts.",
            "Restart the server at those times.",
        )
