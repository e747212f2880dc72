import json

import pytest
from django.urls import reverse

from objects.models import Asset, GameObject
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.workbench.library.copies import duplicate_object, duplicate_rooms
from reldens_admin.workspace import loader
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.copies import with_parts
from reldens_admin.workspace.errors import Refused
from reldens_admin.workspace.names import Keys
from rooms.models import ReturnPoint, Room
from tests.support.games import edit
from tests.support.history import delete, everything, named
from tests.support.people import client_with
from tests.support.uploads import complaints, content_of, errors_of, said


def copy_of(obj):
    with action("Copy", author="test"):
        return duplicate_object(obj)


def copy_of_room(room):
    with action("Copy", author="test"):
        return duplicate_rooms({room: {"name": f"{room}-2", "title": "Two"}})[0]


def tables_of(row):
    return sorted(part._meta.db_table for part in with_parts(row))


def test_keys_are_free_as_mysql_compares_them():
    keys = Keys(["Door", "DOOR_COPY ", "x" * 255])
    assert [keys.claim(key) for key in ("gate", "dóor", "door_copy_2")] == [
        "gate",
        "dóor_copy_2",
        "door_copy_3",
    ]
    assert len(keys.claim("x" * 255)) <= 255


@pytest.mark.parametrize("key", ["peddler", "redcap", "door_1", "door_2"])
def test_a_copy_has_every_kind_of_part_and_changes_no_other_row(demo_game, key):
    before = everything()
    copy = copy_of(named(key))
    assert tables_of(copy) == tables_of(named(key))
    assert (copy.object_class_key, copy.client_key) == (f"{key}_copy", f"{key}_copy")
    assert errors_of(copy.room) == []
    delete(copy)
    assert everything() == before


def test_a_parents_copy_walks_under_its_own_id_and_has_given_no_reward(demo_game):
    edit(named("redcap").rewards.get(), was_given=1)
    copy = copy_of(named("redcap"))
    assert copy.tile_index is None
    assert copy.animations.earliest("pk").animationKey == f"respawn-area_{copy.pk}_down"
    assert copy.rewards.get().was_given == 0


def test_a_wanderers_copy_walks_under_its_own_client_key(demo_game):
    edit(named("peddler"), client_params='{"animations":{"peddler_up":{"start":9,"end":11}}}')
    copy = GameObject.objects.get(pk=copy_of(named("peddler")).pk)
    assert list(json.loads(copy.client_params)["animations"]) == ["peddler_copy_up"]


def test_a_copy_gets_the_sprite_that_another_object_lends_the_original(sample_game):
    copy = copy_of(named("npc_2"))
    assert list(copy.assets.values_list("asset_key", "asset_file")) == [
        ("healer_1_copy", "healer-1.png")
    ]


def test_on_39_8_the_only_sprite_of_a_room_is_copied_so_that_both_load(sample_game):
    delete(named("enemy_bot_2"))
    room = named("enemy_bot_1").room
    assert Asset.objects.filter(object__room=room).count() == 1
    sprite = copy_of(named("enemy_bot_1")).assets.earliest("pk")
    assert errors_of(room) == []
    assert sprite.asset_file == "monster-treant.png"


def test_copies_fill_the_free_tiles_nearest_the_original(demo_game):
    keeper = named("innkeeper")
    tiled = loader.load_scene(keeper.room_id).map
    tiles = [copy_of(keeper).tile_index for _ in range(3)]
    assert len({keeper.tile_index, *tiles} - tiled.walls) == 4
    assert {abs(tile - keeper.tile_index) for tile in tiles[:2]} <= {1, tiled.width}


def test_an_object_with_an_error_can_be_copied(demo_game):
    keeper = edit(named("innkeeper"), private_params='{"collisionType":3}')
    [error] = errors_of(keeper.room)
    copy_of(keeper)
    assert errors_of(keeper.room) == [error, error]


def test_an_error_that_only_the_copy_causes_is_refused(demo_game):
    redcap = edit(named("redcap"), client_params='{"frameEnd":"2"}')
    tiles = len(loader.load_scene(redcap.room_id).spawns[0].layer.painted)
    edit(redcap.respawns.get(), instances_limit=tiles // 2 + 1)
    with pytest.raises(Refused) as refusal:
        copy_of(redcap)
    assert [problem.rule for problem in refusal.value.problems] == ["respawn-overflow"]


def test_an_inherited_error_does_not_excuse_the_next_copy_in_the_action(demo_game, admin_client):
    keeper = edit(named("innkeeper"), private_params='{"collisionType":3}')
    redcap = named("redcap")
    tiles = len(loader.load_scene(redcap.room_id).spawns[0].layer.painted)
    edit(redcap.respawns.get(), instances_limit=tiles // 2 + 1)
    selection = {"action": "duplicate_objects", "_selected_action": [keeper.pk, redcap.pk]}
    before = everything()
    assert "never opens" in said(admin_client.post(list_url("objects"), selection))
    assert everything() == before


def test_a_rooms_copy_has_its_own_map_and_exits_that_work(demo_game):
    wood = Room.objects.get(name="whisper-wood")
    copy = copy_of_room(wood)
    assert tables_of(copy) == tables_of(wood)
    assert content_of("maps/whisper-wood-2.json") == content_of("maps/whisper-wood.json")
    assert (copy.map_filename, errors_of(copy)) == ("whisper-wood-2.json", [])
    assert sorted(copy.departures.values_list("room__name", "is_default")) == [
        ("gloomcap-hollow", 0),
        ("lantern-bay", 0),
    ]
    redcap = named("redcap_copy")
    assert redcap.animations.earliest("pk").animationKey == f"respawn-area_{redcap.pk}_down"


@pytest.mark.parametrize("game", ["edge_game", "sample_game"])
def test_every_room_can_be_copied_and_gains_no_error(db, game, request):
    request.getfixturevalue(game)
    for room in list(Room.objects.all()):
        assert set(errors_of(copy_of_room(room))) <= set(errors_of(room))


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Lantern-Bay", "already a room"),
        ("../inn", "such as inn"),
        ("crooked-lantern", "already another maps/crooked-lantern.json"),
    ],
)
def test_a_rooms_copy_needs_a_free_and_safe_name(demo_game, admin_client, name, reason):
    edit(Room.objects.get(name="crooked-lantern"), name="inn")
    before = everything()
    url = reverse("library:duplicate_room", args=[1])
    assert reason in complaints(admin_client.post(url, {"name": name, "title": "Two"}))
    assert everything() == before


def test_the_buttons_lead_to_the_copies(demo_game, admin_client):
    url = reverse("library:duplicate_object", args=[named("peddler").pk])
    assert url in admin_client.get(row_url("objects", named("peddler").pk)).text
    assert admin_client.post(url).url == row_url("objects", named("peddler_copy").pk)
    url = reverse("library:duplicate_room", args=[2])
    response = admin_client.post(url, admin_client.get(url).context["form"].initial)
    copy = Room.objects.get(name="crooked-lantern-copy")
    assert response.url == reverse("editor:room", args=[copy.pk])


@pytest.mark.parametrize(
    ("table", "name", "made"),
    [
        ("objects", "duplicate_objects", "door_2_copy"),
        ("rooms", "duplicate_rooms", "lantern-bay-copy"),
    ],
)
def test_a_list_duplicates_its_selection(demo_game, admin_client, table, name, made):
    before = len(everything()[table])
    response = admin_client.post(list_url(table), {"action": name, "_selected_action": [1, 2]})
    assert made in said(response)
    assert len(everything()[table]) == before + 2


@pytest.mark.parametrize(("table", "model"), [("objects", "gameobject"), ("rooms", "room")])
def test_a_list_copies_no_row_that_the_person_may_not_add(demo_game, table, model):
    client, before = client_with(f"view_{model}", f"add_{model}"), everything()
    selection = {"action": f"duplicate_{table}", "_selected_action": [1]}
    assert client.post(list_url(table), selection).status_code == 403
    assert everything() == before


def test_the_button_copies_only_the_parts_that_the_person_may_add(demo_game):
    url = reverse("library:duplicate_object", args=[named("innkeeper").pk])
    before = everything()
    assert client_with("add_gameobject").post(url).status_code == 403
    assert everything() == before
    assert client_with("add_gameobject", "add_asset").post(url).status_code == 302
    assert named("innkeeper_copy").assets.count() == 1


def test_players_from_a_copy_arrive_at_its_own_return_point(demo_game):
    wood = Room.objects.get(name="whisper-wood")
    town = wood.change_points.first().next_room
    with action("Test", author="test"):
        ReturnPoint.objects.create(room=town, x=624, y=272)
    before = loader.load_game().rooms[town.pk]
    copy = copy_of_room(wood)
    after = loader.load_game().rooms[town.pk]
    assert after.arrival_from(copy.pk).from_room_id == copy.pk
    assert after.default_return_point == before.default_return_point


def test_rooms_that_are_duplicated_together_lead_to_each_other(demo_game):
    bay, wood = (Room.objects.get(name=name) for name in ("lantern-bay", "whisper-wood"))
    with action("Copy", author="test"):
        names = {room: {"name": f"{room}-2", "title": "Two"} for room in (bay, wood)}
        new_bay, new_wood = duplicate_rooms(names)
    assert new_bay.change_points.filter(next_room=new_wood).exists()
    assert new_wood.return_points.filter(from_room=new_bay).exists()
    assert not new_bay.change_points.filter(next_room=wood).exists()


def destinations(room):
    teleport = room.game_objects.get(class_type=9)
    return {each["room"] for each in json.loads(teleport.private_params)["destinations"].values()}


def test_a_teleport_to_its_own_room_follows_a_copy_and_a_new_name(demo_game):
    room, others = named("peddler").room, {"whisper-wood"}
    places = {"1": {"room": room.name}, "2": {"room": "whisper-wood"}}
    edit(named("peddler"), class_type_id=9, private_params=json.dumps({"destinations": places}))
    assert destinations(copy := copy_of_room(room)) == {copy.name, *others}
    assert destinations(edit(room, name="harbour")) == {"harbour", *others}
