import json

import pytest

from items.models import Item
from objects.models import Asset, GameObject
from reldens_admin.engine.filter import merge_defaults
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.versions import VERSIONS
from reldens_admin.workbench.editor.presets import PRESETS
from reldens_admin.workspace import loader
from reldens_admin.workspace.models import Action
from rooms.models import Room
from tests.support.editor import Editor, problems_in
from tests.support.history import everything

OFFERED = [
    (name, version.name)
    for name, preset in PRESETS.items()
    for version in VERSIONS.values()
    if preset.runs_on(version)
]


def added(answer):
    return GameObject.objects.get(pk=answer["select"].removeprefix("object-"))


def sprites_the_client_loads(room):
    scene = loader.load_scene(room.pk)
    assets = merge_defaults(Payload(scene).filtered, scene.version)["preloadAssets"].values()
    return {
        a["asset_key"] for a in assets if {"asset_key", "asset_file", "extra_params"} <= a.keys()
    }


@pytest.mark.parametrize(("preset", "version"), OFFERED)
def test_a_preset_makes_one_action_and_no_problem_on_each_version_that_offers_it(
    editor_on, preset, version
):
    editor = editor_on(version)
    before = {problem.identity for problem in problems_in(editor.room)}
    actions = Action.objects.count()

    answer = editor.add(preset)

    assert answer["select"] in editor.things()
    assert Action.objects.count() == actions + 1
    assert [p.message for p in problems_in(editor.room) if p.identity not in before] == []


def test_an_old_game_is_not_offered_what_it_would_ignore(editor_on):
    editor = editor_on("39.8")
    assert {name for name in PRESETS if f'data-preset="{name}"' not in editor.panel("tile-55")} == {
        "wanderer",
        "resource",
    }
    assert "needs a later Reldens than 39.8" in editor.do("tile-55/wanderer/add")["error"]


@pytest.mark.parametrize("second_sprite", ["peddler.png", "innkeeper.png"])
def test_the_old_client_loads_every_sprite_of_a_room_whose_sheets_are_alike(
    editor_on, second_sprite
):
    editor = editor_on("39.8")
    keys = {
        added(editor.add("npc", 55)).client_key,
        added(editor.add("npc", 56, sprite=second_sprite)).client_key,
    }
    assert keys <= sprites_the_client_loads(editor.room)


def test_the_old_client_still_loads_them_after_a_duplicate_and_a_delete(editor_on):
    editor = editor_on("39.8")
    first = editor.add("npc", 55)
    odd = editor.add("obstacle", 57, sprite="amber-rock.png", frame_height=32)
    copy = editor.do(f"{first['select']}/duplicate")

    assert "error" not in editor.do(f"{odd['select']}/delete")
    assert {added(first).client_key, added(copy).client_key} <= sprites_the_client_loads(
        editor.room
    )


def test_a_new_game_gets_no_spare_sprite(editor):
    editor.add("npc", 55)
    editor.add("npc", 56)
    assert Asset.objects.filter(object__room=editor.room).count() == 2


def test_enemies_come_with_their_area_walks_stats_and_reward(editor):
    jelly = Item.objects.get(key="jelly")
    answer = editor.add("enemies", instances=20, seconds=7, health=80, strength=30, drop=jelly.pk)
    obj = added(answer)

    assert len(editor.things()[answer["select"]]["spots"]) == 20
    assert list(obj.respawns.values_list("layer", "respawn_time")) == [("respawn-area", 7000)]
    assert dict(obj.animations.values_list("animationKey", "animationData")) == {
        f"respawn-area_{obj.pk}_down": '{"start":0,"end":2}',
        f"respawn-area_{obj.pk}_left": '{"start":3,"end":5}',
        f"respawn-area_{obj.pk}_right": '{"start":6,"end":8}',
        f"respawn-area_{obj.pk}_up": '{"start":9,"end":11}',
    }
    stats = dict(obj.objectstats.values_list("stat__key", "value"))
    assert stats == {"hp": 80, "atk": 30, "def": 30, "speed": 30, "mp": 30}
    assert obj.rewards.get().item == jelly


def test_more_enemies_than_free_tiles_are_refused(editor):
    editor.add("enemies", instances=20)
    before = everything()

    assert "4 free tiles on respawn-area" in editor.panel("tile-55/enemies")
    assert "glade never opens" in editor.add("enemies", instances=5)["error"]
    assert everything() == before


def test_a_map_with_no_respawn_layer_says_what_to_paint(admin_client, demo_game):
    town = Editor(admin_client, Room.objects.get(name="lantern-bay"))
    assert "First paint a layer named respawn-area" in town.panel("tile-400")


def test_a_wanderer_carries_its_own_walks(editor):
    obj = added(editor.add("wanderer", range=2))
    assert json.loads(obj.private_params)["randomMovement"] == {"maxTiles": 2}
    assert json.loads(obj.client_params)["animations"][f"{obj.client_key}_up"]["start"] == 9


def test_a_trader_has_a_price_for_each_item(editor):
    wares = {"TOTAL_FORMS": 4, "0-price": 12, "0-refund": 4, "1-item": "cutlass", "1-price": 70}
    wares |= {"2-item": "jelly", "2-refund": 1}
    obj = added(editor.add("trader", **{f"wares-{name}": value for name, value in wares.items()}))
    assert [(row.item.key, row.qty) for row in obj.stock.all()] == [("amber", -1), ("cutlass", -1)]
    assert list(map(str, obj.prices.all())) == ["amber for 12 × coins", "cutlass for 70 × coins"]
    assert list(map(str, obj.salerewards.all())) == ["amber for 4 × coins", "jelly for 1 × coins"]


def test_a_trader_that_would_pay_more_than_it_asks_is_not_added(editor):
    assert "endless money" in editor.add("trader", **{"wares-0-refund": 11})["form"]


def test_an_obstacle_with_something_to_say_can_be_clicked(editor):
    assert added(editor.add("obstacle", 55)).class_type.key == "animation"
    assert added(editor.add("obstacle", 56, content="Locked.")).class_type.key == "npc"


def test_a_door_on_an_exit_asks_for_no_room_and_makes_no_second_exit(editor):
    editor.add("link", 55)
    assert 'name="room"' not in editor.panel("tile-55/door")
    assert added(editor.add("door", 55)).tile_index == editor.room.change_points.get().tile_index


def test_two_objects_on_one_tile_take_different_layers_and_keys(editor):
    first, second = (added(editor.add("npc", 55, title="森")) for _ in range(2))
    assert first.layer_name == "ground" != second.layer_name
    assert first.object_class_key != second.object_class_key


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"title": ""}, "This field is required"),
        ({"title": "a\0b"}, "Null characters"),
        ({"sprite": "../maps/glade.json"}, "Select a valid choice"),
        ({"frame_width": 97}, "larger than the image, 96 × 192"),
    ],
)
def test_a_wrong_form_comes_back_with_the_reason(editor, values, complaint):
    before = everything()
    assert complaint in editor.add("npc", **values)["form"]
    assert everything() == before
