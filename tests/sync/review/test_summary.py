import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.models import Config
from items.models import Item
from objects.models import GameObject, Price
from reldens_admin.sync import pending
from reldens_admin.sync.summary import sentences, summarise
from rooms.models import Room
from tests.support.games import edit
from tests.sync.helpers import add_enemy, delete, editing, move_player, retitle, save_file
from tests.sync.review.zone import add_npc, add_zone, image

pytestmark = pytest.mark.usefixtures("sample_game")


def told():
    return sentences(pending.changes())


def test_a_new_zone_is_one_thing_with_its_map_and_its_ways_in():
    room = add_zone()
    changes = pending.changes()
    (thing,) = summarise(changes)
    assert thing.sentence == "New room Moss Hollow: 3 NPCs, 1 enemy area, linked to Town"
    assert thing.id == f"rooms:{room.pk}"
    assert thing.changes[0].key == ("rooms", room.pk)
    assert sorted(c.key for c in thing.changes) == sorted(c.key for c in changes)


def test_two_objects_of_an_old_room_are_two_things():
    retitle(5, "Bruce")
    add_enemy(room_id=4)
    assert told() == [
        "NPC Bruce in Town: title Alfred → Bruce",
        "New enemy area wolf in Town: 1 respawn area, 1 sprite, 1 animation",
    ]


def test_a_setting_shows_its_values():
    with editing():
        Config.objects.create(scope="server", path="a/b", value="4", type_id=2)
    edit(Config.objects.get(path="players/initialState/x"), value="5")
    assert told() == ["Setting server/players/initialState/x: 400 → 5", "New setting server/a/b: 4"]


def test_a_new_key_is_said_once():
    edit(Config.objects.get(path="ui/inventory/y"), path="ui/bag/y")
    edit(GameObject.objects.get(pk=5), object_class_key="butler", enabled=0)
    assert sorted(told()) == [
        "NPC Alfred in Town: renamed from npc_1 to butler, enabled on → off",
        "Setting client/ui/bag/y: renamed from client/ui/inventory/y",
    ]


def test_a_replaced_icon_is_told_with_its_item():
    edit(Item.objects.get(key="coins"), description="Shiny")
    save_file("custom/items/coins.png", image())
    assert told() == ["Item Coins: description and icon changed"]


def test_a_file_that_two_things_use_stands_alone():
    save_file("custom/sprites/twin.png", image())
    for key, tile in (("one", 50), ("two", 51)):
        add_npc(key, 4, tile, title="Twin", sprite="twin.png")
    assert told() == [
        "New NPC Twin (one) in Town: 1 sprite",
        "New NPC Twin (two) in Town: 1 sprite",
        "New image custom/sprites/twin.png",
    ]


def test_what_only_follows_a_rename_is_told_with_it():
    edit(Item.objects.get(key="coins"), key="gold")
    followers = len([c for c in pending.changes() if c.before]) - 1
    assert followers > 1
    assert told() == [
        f"Item Coins: renamed from coins to gold, {followers} rows updated to match, 1 icon added"
    ]


def test_parts_are_told_with_the_row_that_they_belong_to():
    first, second = Price.objects.order_by("pk")[:2]
    edit(first, required_quantity=77)
    delete(second)
    assert told() == ["Trader Gimly in Town: price changed, 1 price removed"]


def test_a_deleted_room_takes_the_exits_that_led_there():
    delete(Room.objects.get(pk=3))
    assert told() == ["Deleted room House - 2: was linked to Town and Gravity World!"]


def test_a_move_names_the_player_and_the_room():
    move_player()
    assert told() == ["Move ImRoot to reldens-house-1"]


def test_a_long_list_is_cut_short():
    for pk in (5, 8, 10):
        retitle(pk, "Same")
    assert sentences(pending.changes(), most=1)[1:] == ["And 2 more"]
    assert len(sentences(pending.changes(), most=3)) == 3


def test_changes_are_told_after_their_rows_have_gone():
    edit(Price.objects.order_by("pk")[0], required_quantity=77)
    retitle(5, "Bruce")
    changes = pending.changes()
    delete(Room.objects.get(pk=4))
    assert sentences(changes) == [
        "NPC Bruce in #4: title Alfred → Bruce",
        "Object #10: price changed",
    ]


def test_more_things_take_no_more_queries():
    def queries():
        changes = pending.changes()
        with CaptureQueriesContext(connection) as made:
            summarise(changes)
        return len(made)

    add_zone()
    retitle(5, "Bruce")
    few = queries()
    for row in GameObject.objects.all():
        edit(row, title="Other")
    assert queries() == few
