import pytest

from objects.models import Asset, GameObject
from reldens_admin.panel.links import row_url
from reldens_admin.workspace.actions import action, apply
from reldens_admin.workspace.changes import Change
from tests.support.games import edit
from tests.support.history import everything, named
from tests.support.pages import submit

pytestmark = pytest.mark.usefixtures("demo_game")
ROCKS = "respawn-area-rocks"


def keys_of(obj):
    return list(obj.animations.order_by("pk").values_list("animationKey", flat=True))


def walking_keys(layer, obj):
    return [f"{layer}_{obj.pk}_{way}" for way in ("down", "left", "right", "up")]


@pytest.fixture
def redcap():
    obj = named("redcap")
    edit(obj.respawns.get(), instances_limit=1)
    return obj


def test_a_move_to_another_layer_takes_animation_keys_and_respawn_rows_along(redcap):
    edit(redcap, layer_name=ROCKS)
    assert keys_of(redcap) == walking_keys(ROCKS, redcap)
    assert redcap.respawns.get().layer == ROCKS


def test_a_move_rewrites_the_keys_in_client_params_and_no_other_byte(redcap):
    text = '{ "autoStart": "%s_14_up",\r\n "x": 1.0 }'
    edit(redcap, client_params=text % "respawn-area")
    assert edit(redcap, layer_name=ROCKS).client_params == text % ROCKS


def test_a_move_leaves_the_keys_that_name_something_else(redcap):
    first, second, *_ = redcap.animations.order_by("pk")
    edit(first, animationKey="respawn-area_15_down")
    edit(second, animationKey=f"{ROCKS}_14_up")
    edit(redcap.respawns.get(), layer="elsewhere")
    edit(redcap, layer_name=ROCKS)
    assert keys_of(redcap) == [
        "respawn-area_15_down",
        f"{ROCKS}_14_up",
        f"{ROCKS}_14_right",
        "respawn-area_14_up",
    ]
    assert redcap.respawns.get().layer == "elsewhere"


def test_parts_edited_on_the_same_page_do_not_undo_the_move(redcap, admin_client):
    edits = {
        "layer_name": ROCKS,
        "respawns-0-respawn_time": "1234",
        "animations-0-animationData": '{"start":1,"end":2}',
        "animations-1-animationKey": "resting",
    }
    assert submit(admin_client, row_url("objects", redcap.pk), **edits).status_code == 302
    down, _, right, up = walking_keys(ROCKS, redcap)
    assert keys_of(redcap) == [down, "resting", right, up]
    assert redcap.animations.get(animationKey=down).animationData == '{"start":1,"end":2}'
    assert list(redcap.respawns.values_list("layer", "respawn_time")) == [(ROCKS, 1234)]


def test_an_applied_change_touches_only_its_own_row(redcap):
    expected, before = everything(), redcap.to_row()
    expected["objects"][redcap.pk] = after = before | {"layer_name": ROCKS}
    with action("Apply", author="test", guarded=False):
        apply([Change("objects", redcap.pk, before, after)])
    assert everything() == expected


def test_a_new_asset_avoids_the_id_sums_of_its_room():
    door = named("door_1")
    with action("Add", author="test", guarded=False):
        for obj in (named("door_2"), door):
            Asset.objects.create(object=obj, asset_key=f"extra_{obj}", asset_file="door.png")
    in_room = GameObject.objects.filter(room=door.room).exclude(assets=None)
    sums = list(map(sum, in_room.values_list("pk", "assets")))
    assert len(set(sums)) == len(sums)
