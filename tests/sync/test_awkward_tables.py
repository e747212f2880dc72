"""References by key and to one's own table, dates, no key, and a parent's parent."""

import json

import pytest
from django.core.management import CommandError

from features.models import ChatType, RewardEvent
from items.models import Item
from objects.models import Price
from reldens_admin.sync import pending
from reldens_admin.sync.discard import discard
from reldens_admin.sync.export import pending_sql, seed_sql
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull import pull
from reldens_admin.workspace.errors import Refused, UserError
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.undo import undo
from skills.models import EffectCondition, Operation, OwnerEffect, Skill
from tests.support.games import edit
from tests.sync.helpers import (
    assert_stops,
    delete,
    in_game,
    in_workspace,
    publish,
    pull_from,
    read_dump,
    release,
)

THEIR_PRICE = """INSERT INTO objects_items_requirements
    (id, object_id, item_key, required_item_key, required_quantity)
    VALUES (90, 10, '{}', 'coins', 1)"""


def assert_travels(game):
    """The migration applies twice, its reverse takes it back, and a seed does the same."""
    before = in_game(game)
    for _ in range(2):
        game.load(pending_sql())
        assert in_game(game) == in_workspace()
    game.load(pending_sql(down=True))
    assert in_game(game) == before
    game.load(pending_sql())
    game.load(seed_sql())
    pull(read_dump(game))
    assert (in_game(game), pending.changes()) == (in_workspace(), [])


def add_rope():
    return edit(Item(key="rope", label="Rope", type_id=3))


def add_price(item_key):
    return edit(Price(object_id=10, item_id=item_key, required_item_id="coins"))


def test_a_renamed_item_takes_its_prices_and_gifts_along(game):
    edit(Item.objects.get(key="coins"), key="gold")
    assert set(Price.objects.values_list("required_item", flat=True)) == {"gold"}
    assert json.loads(RewardEvent.objects.first().event_data)["items"] == {"gold": 1}
    assert_travels(game)


def test_a_rename_stops_at_a_row_that_has_come_to_use_the_old_key(game):
    edit(Item.objects.get(key="branch"), key="stick")
    game.query(THEIR_PRICE.format("branch"))
    assert_stops(game, "objects_items_requirements 90 still uses items_item branch")


def test_a_key_that_passes_to_a_new_item_does_not_take_the_games_rows_along(game):
    edit(Item.objects.get(key="branch"), key="stick")
    edit(Item(key="branch", label="Another", type_id=3))
    add_price("branch")
    game.query(THEIR_PRICE.format("branch"))
    assert_stops(game, "objects_items_requirements 90 still uses items_item branch")
    game.query("DELETE FROM objects_items_requirements WHERE id = 90")
    assert_travels(game)


def test_swapped_keys_stop_at_a_table_that_the_panel_does_not_hold(game):
    foreign_key = "FOREIGN KEY (op) REFERENCES operation_types (`key`)"
    game.query(f"CREATE TABLE spells (op INT UNSIGNED, {foreign_key})")
    game.query("INSERT INTO spells VALUES (1)")
    for pk, key in ((1, 99), (2, 1), (1, 2)):
        edit(Operation.objects.get(pk=pk), key=key)
    assert_stops(game, "still uses operation_types 1")


def test_a_rename_stops_at_a_mention_that_the_game_has_gained_until_a_pull(game):
    edit(Item.objects.get(key="branch"), key="stick")
    game.query("""UPDATE rewards_events SET event_data = '{"items":{"branch":1}}' WHERE id = 1""")
    assert_stops(game, "rewards_events 1 still uses items_item branch")
    pull_from(game)
    assert RewardEvent.objects.get(pk=1).event_data == '{"items":{"stick":1}}'
    assert_travels(game)


def test_a_rename_names_the_icon_that_the_workspace_does_not_have(game):
    edit(Item.objects.get(key="branch"), key="stick")
    assert "-- The game needs this file: assets/custom/items/stick.png" in pending_sql()


def test_a_rename_that_overfills_another_rows_column_is_refused(game):
    edit(RewardEvent.objects.first(), event_data='{"items":{"coins":1}}'.ljust(253))
    with pytest.raises(UserError, match="at most 255 characters"):
        edit(Item.objects.get(key="coins"), key="golden_coins")


def test_a_seed_carries_a_key_in_another_letter_case(game):
    edit(Item.objects.get(key="axe"), key="Axe")
    game.load(seed_sql())
    assert in_game(game) == in_workspace()


def test_a_seed_spares_another_event_with_the_same_id(game):
    pk = edit(RewardEvent(label="Feast", event_data="{}")).pk
    game.query(
        "INSERT INTO rewards_events VALUES (%s, 'Theirs', '', '', '', '', 0, 1, NULL, NULL)", pk
    )
    assert f"rewards_events {pk} is a different row" in game.run(seed_sql()).stderr.decode()
    assert game.query("SELECT label FROM rewards_events WHERE id = %s", pk) == (("Theirs",),)


@pytest.mark.parametrize("key", ["gold", "Coins"])
def test_discarding_a_rename_keeps_the_other_edits_of_what_followed_it(game, key):
    edit(RewardEvent.objects.first(), label="Kept")
    discard(("items_item", edit(Item.objects.get(key="coins"), key=key).pk), author="test")
    assert [change.columns for change in pending.changes()] == [["label"]]


def test_discarding_a_followers_edit_keeps_the_rename(game):
    price = edit(Price.objects.first(), required_quantity=77)
    edit(Item.objects.get(key="coins"), key="gold")
    discard((price.table, price.pk), author="test")
    [change] = (change for change in pending.changes() if change.key == (price.table, price.pk))
    assert change.columns == ["required_item_key"]
    with pytest.raises(UserError, match="only follows"):
        discard(change.key, author="test")


def test_swapped_keys_are_discarded_together(game):
    for pk, key in ((4, "spare"), (5, "axe"), (4, "spear")):
        edit(Item.objects.get(pk=pk), key=key)
    discard(("items_item", 4), author="test")
    assert pending.changes() == []


def test_a_pull_leads_that_row_to_the_new_key_within_the_release(game):
    edit(Item.objects.get(key="branch"), key="stick")
    release()
    game.query(THEIR_PRICE.format("branch"))
    pull_from(game)
    assert Price.objects.get(pk=90).item_id == "stick"
    game.load(Release.objects.get().up)
    assert (in_game(game), pending.changes()) == (in_workspace(), [])


def test_our_new_price_follows_the_games_rename(game):
    price = add_price("branch")
    game.query("UPDATE items_item SET `key` = 'twig' WHERE `key` = 'branch'")
    pull_from(game, "--renamed", "branch=twig")
    assert Price.objects.get(pk=price.pk).item_id == "twig"


@pytest.mark.parametrize(("side", "stays"), [("--ours", True), ("--theirs", False)])
def test_a_price_for_an_item_that_the_game_has_deleted_is_a_conflict(game, side, stays):
    add_rope()
    publish()
    add_price("rope")
    game.query("DELETE FROM items_item WHERE `key` = 'rope'")
    assert_stops(game, "items_item rope is missing")
    with pytest.raises(CommandError, match="The game has no item rope"):
        pull_from(game)
    pull_from(game, side)
    assert Item.objects.filter(key="rope").exists() is stays
    assert Price.objects.filter(item="rope").exists() is stays


def test_discarding_a_new_or_renamed_item_takes_what_names_it(game):
    rope = add_rope()
    add_price("rope")
    coins = edit(Item.objects.get(key="coins"), key="gold")
    for item in (rope, coins):
        discard((Item.table, item.pk), author="test")
    assert pending.changes() == []


def test_an_item_does_not_come_back_beside_another_with_its_key(game):
    delete(add_rope())
    removal = Action.objects.first()
    add_rope()
    with pytest.raises(Refused, match="Another item has this key"):
        undo(removal, author="test")


def test_chat_types_that_show_in_each_other_come_and_go(game):
    first, second = edit(ChatType(key="trade")), edit(ChatType(key="market"))
    edit(first, also_show_in=second)
    edit(second, also_show_in=first)
    assert_travels(game)
    delete(ChatType.objects.filter(key__in=["trade", "market"]))
    assert_travels(game)


def test_a_chat_type_with_lines_in_the_game_is_not_deleted(game):
    game.query("INSERT INTO chat VALUES (900, 1, 4, 'Hi', NULL, 4, NOW())")
    delete(ChatType.objects.get(pk=4))
    assert_stops(game, "a row of chat still uses chat_message_types 4")


def test_an_event_with_dates_and_no_key_travels(game):
    edit(RewardEvent.objects.first(), active_from="2030-12-24 18:00:00")
    edit(RewardEvent(label="Feast", event_data="{}", active_to="2031-01-01 00:00:00"))
    assert_travels(game)
    delete(RewardEvent.objects.get(label="Feast"))
    assert_travels(game)


def test_a_condition_is_filed_under_its_skill_and_goes_with_it(game, admin_client):
    effect = OwnerEffect.objects.get(skill__key="heal")
    values = {"key": "alive", "property_key": "stats/hp", "conditional": "gt", "value": "0"}
    edit(EffectCondition(skill_owner_effect=effect, **values))
    [listed] = admin_client.get("/reldens-admin/changes/").context["listed"]
    assert listed.thing.id == f"skills_skill:{effect.skill_id}"
    assert_travels(game)
    delete(Skill.objects.get(key="heal"))
    assert not EffectCondition.objects.exists()
