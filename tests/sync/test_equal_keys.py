"""Rows that a key alone does not tell apart: namesakes, swapped keys and fixed ids."""

import pytest
from django.core.management import CommandError

from features.models import ChatType
from items.models import Item
from objects.models import Reward
from reldens_admin.sync.export import pending_sql
from rooms.models import ChangePoint
from tests.support.games import edit
from tests.sync.helpers import delete, editing
from tests.sync.two_games import publish_to, renumber, run


def second_reward(game, quantity, rate=100):
    game.database.query(
        "INSERT INTO rewards (object_id, item_id, experience, drop_rate, drop_quantity, "
        "is_unique, was_given, has_drop_body) VALUES (2, 2, 10, %s, %s, 0, 0, 1)",
        rate,
        quantity,
    )


def test_an_edit_is_not_written_onto_the_sibling_of_a_row_that_the_game_deleted(dev):
    second_reward(dev, 50)
    run("pull", "dev")
    edit(Reward.objects.get(pk=1), experience=777)
    dev.database.query("DELETE FROM rewards WHERE id = 1")
    with pytest.raises(CommandError, match="The game has no reward"):
        publish_to("dev")
    assert dev.database.query("SELECT experience FROM rewards WHERE object_id = 2") == ((10,),)


def test_a_duplicate_that_both_sides_deleted_leaves_the_other(dev):
    second_reward(dev, 3)
    run("pull", "dev")
    delete(Reward.objects.get(pk=1))
    dev.database.load(pending_sql())
    run("pull", "dev")
    assert Reward.objects.filter(object_id=2).count() == 1


def exits(game):
    return game.database.query(
        "SELECT tile_index FROM rooms_change_points "
        "WHERE room_id = 2 AND next_room_id = 6 ORDER BY 1"
    )


def shift_door():
    edit(ChangePoint.objects.get(pk=12), tile_index=703)
    edit(ChangePoint.objects.get(pk=11), tile_index=663)


@pytest.mark.parametrize("options", [(), ("--ours",)])
def test_a_door_is_shifted_where_its_two_tiles_have_swapped_ids(dev, prod, options):
    renumber(prod.database, "rooms_change_points", {11: 12, 12: 11})
    shift_door()
    publish_to("dev")
    publish_to("prod", *options)
    assert exits(prod) == exits(dev)


def test_a_swap_that_was_applied_by_hand_is_not_swapped_back(dev, prod):
    first, second = Item.objects.get(pk=3), Item.objects.get(pk=5)
    with editing():
        first.key, second.key = second.key, first.key
        first.save()
        second.save()
    prod.database.load(run("export", "--to", "prod"))
    labels = "SELECT `key`, label FROM items_item ORDER BY 1"
    swapped = prod.database.query(labels)
    publish_to("prod")
    assert prod.database.query(labels) == swapped


def test_a_chat_type_is_not_taken_for_another_with_its_id(dev, prod):
    dev.database.query("INSERT INTO chat_message_types VALUES (11, 'trade', 0, 1)")
    prod.database.query("INSERT INTO chat_message_types VALUES (11, 'guild', 0, 1)")
    run("pull", "dev")
    edit(ChatType.objects.get(key="trade"), show_tab=1)
    with pytest.raises(CommandError, match=r"11 \(guild\): show_tab"):
        publish_to("prod")
    assert prod.database.query("SELECT show_tab FROM chat_message_types WHERE id = 11") == ((0,),)
