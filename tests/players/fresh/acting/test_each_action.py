"""Mira, number 2, is at level 6, has 45 of 120 life, and wears a spear that adds 3%."""

import pytest

from reldens_admin.support.models import PlayerAction
from tests.support.acting import Desk, everything, items_of, stats_of

TOWN = {"to": 4, "x": 1266, "y": 670, "dir": "left"}


def career(game):
    sql = "SELECT currentLevel, currentExp FROM skills_owners_class_path WHERE owner_id = 2"
    return game.query(sql)[0]


def test_a_gift_joins_its_stack_and_an_item_that_does_not_stack_gets_a_row_each(dev, desk):
    desk.do(2, "give", item="coins", quantity=50)
    desk.do(3, "give", item="coins", quantity=50)
    desk.do(3, "give", item="axe", quantity=2)
    assert ("coins", 1250, False) in items_of(dev, 2)
    assert items_of(dev, 3) == [("axe", 1, False), ("axe", 1, False), ("coins", 50, False)]


def test_taking_spares_the_equipped_one_until_last_and_then_takes_its_bonus(dev, desk):
    desk.do(2, "give", item="spear", quantity=1)
    desk.do(2, "take", item="spear", quantity=1)
    assert ("spear", 1, True) in items_of(dev, 2)
    assert stats_of(dev, 2)["atk"] == (125, 120)
    desk.do(2, "take", item="spear", quantity=1)
    desk.do(2, "take", item="coins", quantity=200)
    desk.do(2, "take", item="heal_potion_20", quantity=4)
    assert [row[:2] for row in items_of(dev, 2)] == [
        ("axe", 1),
        ("branch", 1),
        ("branch", 1),
        ("coins", 1000),
    ]
    assert stats_of(dev, 2)["atk"] == (121, 120)


def test_experience_and_levels_bring_the_stats_of_each_level_passed(dev, desk):
    before = stats_of(dev, 2)
    desk.do(2, "experience", amount=160)
    assert (career(dev), stats_of(dev, 2)) == ((6, 760), before)
    assert desk.do(2, "experience", amount=1).summary.endswith("up to level 7")
    assert stats_of(dev, 2)["hp"] == (65, 140)
    desk.do(2, "level", level=9)
    assert (career(dev), stats_of(dev, 2)["atk"]) == ((9, 1713), (185, 180))
    desk.do(2, "level", level=6)
    assert (career(dev), stats_of(dev, 2)) == ((6, 507), before)
    desk.do(2, "level", level=1)
    assert stats_of(dev, 2)["hp"] == (1, 50)


def test_healing_fills_the_gauges_and_lowers_nothing(dev, desk):
    dev.query("UPDATE players_stats SET value = 7 WHERE player_id = 2 AND stat_id IN (2, 4)")
    dev.query("UPDATE players_stats SET value = 500 WHERE player_id = 2 AND stat_id = 8")
    desk.do(2, "heal")
    stats = stats_of(dev, 2)
    assert [stats[key][0] for key in ("hp", "mp", "def", "stamina")] == [120, 120, 7, 500]
    assert "Mira has nothing to heal" in desk.open(2, "heal").text


def test_many_move_at_once_but_guests_stay_out_of_a_closed_room(dev, desk):
    page = desk.page("move", players=[2, 3, 4], to=6, x=820, y=500, dir="up")
    assert "1 guest will not move" in page.text
    page.confirm()
    sql = "SELECT player_id, room_id, x FROM players_state ORDER BY player_id"
    assert dev.query(sql) == ((1, 5, 332), (2, 6, 820), (3, 6, 820), (4, 6, 400))
    desk.page("move", saved_in=6, **TOWN).confirm()
    assert dev.query(sql) == ((1, 5, 332), (2, 4, 1266), (3, 4, 1266), (4, 4, 1266))


def test_the_definitions_are_those_of_that_environment(dev, prod, support):
    prod.query("DELETE FROM users_login")
    prod.query("UPDATE items_item_modifiers SET value = 25 WHERE property_key = 'stats/atk'")
    prod.query("UPDATE skills_levels_modifiers SET value = 1")
    untouched, desk = everything(dev), Desk(support, prod.environment)
    desk.do(2, "take", item="spear", quantity=1)
    desk.do(2, "level", level=7)
    desk.do(3, "give", item="spear", quantity=1)
    assert stats_of(prod, 2)["atk"] == (101, 121)
    assert prod.query("SELECT item_id FROM items_inventory WHERE owner_id = 3") == ((3,),)
    assert "to reldens-town" in desk.do(2, "move", **TOWN | {"to": 5}).summary
    assert everything(dev) == untouched


def test_what_cannot_be_done_is_explained_and_writes_nothing(dev, desk):
    dev.query("UPDATE skills_levels_modifiers SET value = '1e12' WHERE level_id = 4")
    before = everything(dev)
    for player, slug, fields, words in [
        (2, "give", {"item": "axe", "quantity": 101}, "at most 100 at once"),
        (2, "give", {"item": "coins", "quantity": 2**31 - 1}, "A stack holds at most"),
        (2, "give", {"item": "x' OR 1", "quantity": 1}, "Select a valid choice"),
        (2, "take", {"item": "coins", "quantity": 1201}, "Mira has only 1,200 Coins"),
        (2, "take", {"item": "coins", "quantity": -1}, "greater than or equal to 1"),
        (2, "level", {"level": 6}, "at level 6 already"),
        (2, "level", {"level": 11}, "Select a valid choice"),
        (2, "level", {"level": 10}, "which the game cannot store"),
        (3, "experience", {"amount": 5}, "Admiral has no class"),
        (2, "move", TOWN | {"x": 99_999}, "outside the room's map"),
        (4, "move", {"to": 6, "x": 820, "y": 500, "dir": "up"}, "does not let guests in"),
        (2, "role", {"role": 1}, "has that role already"),
        (2, "unban", {}, "Mira is not banned"),
    ]:
        assert words in desk.open(player, slug, **fields).refusal(), (slug, fields)
    assert "This field is required" in desk.open(2, "heal").refusal(reason=" ")
    assert everything(dev) == before
    assert not PlayerAction.objects.exists()


@pytest.mark.parametrize("query", [{}, {"players": "1,x"}, {"saved_in": 7}])
def test_a_move_of_nobody_is_refused(desk, query):
    assert desk.page("move", **query).response.status_code == 422
