from dataclasses import replace
from itertools import permutations

from reldens_admin.engine.payload import Payload
from reldens_admin.engine.versions import V39_8
from tests.support.scenes import (
    RESPAWN_LAYER,
    make_object,
    make_parent,
    make_room,
    make_scene,
    tiled,
)


def test_the_draw_repeats_and_takes_distinct_painted_tiles():
    scene = make_scene(make_parent(instances=20))
    positions = {(entry.data["x"], entry.data["y"]) for entry in Payload(scene).entries.values()}
    assert {scene.map.tile_at(*position) for position in positions} == set(range(50, 70))
    assert Payload(scene).text() == Payload(scene).text()


def test_the_upper_bound_is_within_a_byte_a_child_of_the_largest_draw():
    painted = [0, 1, 4, 43, 44]
    scene = make_scene(make_parent(instances=2), tiled_map=tiled({RESPAWN_LAYER: painted}))
    children = list(Payload(scene).entries)
    sizes = {
        Payload(scene, tiles=dict(zip(children, draw, strict=True))).bytes
        for draw in permutations(painted, 2)
    }
    assert len(sizes) > 1
    assert max(sizes) <= Payload(scene).max_bytes <= max(sizes) + len(children)


def test_39_9_says_whether_a_room_is_enabled_and_indexes_tileless_objects_by_id():
    room = make_room(custom={"enabled": False})
    new = Payload(make_scene(make_object(id=7, tile_index=None), room=room)).complete
    old_object = make_object(id=7, tile_index=None, version=V39_8)
    old = Payload(make_scene(old_object, room=room, version=V39_8)).complete
    assert (new["enabled"], list(new["objectsAnimationsData"])) == (False, ["ground-idx-7"])
    assert ("enabled" in old, list(old["objectsAnimationsData"])) == (False, ["ground-idx-1"])


def test_39_9_keeps_placed_bodies_in_the_state():
    private = {"hasState": True, "collisionType": 4}
    old = make_scene(make_object(private=private, version=V39_8), version=V39_8)
    assert Payload(make_scene(make_object(private=private, client_key="a"))).body_keys == ["a"]
    assert Payload(old).body_keys == []


def test_children_of_a_plugin_class_are_previewed_as_npcs():
    parent = make_parent(None, {"childObjectClassKey": "rock"}, instances=1)
    payload = Payload(make_scene(parent))
    assert [entry.data["type"] for entry in payload.entries.values()] == ["npc"]
    assert "plugin" in payload.approximations[0]


class Stamping:
    def process(self, room_data, filter):
        room_data["customData"]["stamp"] = 1
        return filter(room_data)


class Broken:
    def process(self, room_data, filter):
        raise KeyError("oops")


def test_a_processor_replaces_the_filter_but_send_all_wins():
    payload = Payload(make_scene(room=make_room(custom={"a": 1})), Stamping())
    assert payload.filtered["customData"] == {"a": 1, "stamp": 1}
    assert "stamp" not in payload.text(send_all=True)


def test_a_failing_processor_is_named_as_the_reason_for_an_approximate_preview():
    assert "KeyError('oops')" in Payload(make_scene(), Broken()).approximations[0]


def test_an_index_that_two_layers_can_spell_is_placed_by_the_later_one():
    def tile_with(*layers):
        tiled_map = tiled(dict.fromkeys(layers, ()))
        scene = make_scene(make_object(tile_index=10), tiled_map=tiled_map)
        entry = Payload(scene).entries["ground10"].data
        return scene.map.tile_at(entry["x"], entry["y"])

    assert tile_with("ground", "ground1") == 0
    assert tile_with("ground1", "ground") == 10


def test_a_plugins_room_class_or_a_key_that_javascript_drops_makes_it_approximate():
    assert not Payload(make_scene(make_object())).approximations
    assert Payload(make_scene(make_object(client={"asset_key": "__proto__"}))).approximations
    assert Payload(make_scene(room=replace(make_room(), room_class_key="arena"))).approximations
