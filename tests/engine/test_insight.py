from dataclasses import replace

import pytest

from reldens_admin.engine.checks import check_room
from reldens_admin.engine.config import ConfigRow
from reldens_admin.engine.game import Game
from reldens_admin.engine.insight import weights
from reldens_admin.engine.insight.advice import advise
from reldens_admin.engine.insight.groups import groups_of
from reldens_admin.engine.insight.losses import losses
from reldens_admin.engine.insight.traffic import Traffic
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.versions import V39_8, V39_9
from tests.support.scenes import make_game, make_object, make_parent, make_scene


def doors(*repeats):
    clients = [{"asset_key": "door", "repeat": repeat} for repeat in repeats]
    return [
        make_object(2, client=client, id=n, client_key="door" if n == 1 else f"door_{n}")
        for n, client in enumerate(clients, start=1)
    ]


def advice_for(*objects, version=V39_9):
    scene = make_scene(*objects, version=version)
    return scene, {
        a.idea.id.split(":")[0]: a for a in advise(check_room(scene), make_game(version=version))
    }


def test_the_sections_add_up_to_the_payload():
    payload = Payload(make_scene(make_parent(instances=20), make_object()))
    sections = dict(weights.by_section(payload))
    assert sum(sections.values()) == payload.bytes
    assert next(iter(sections)) == "Objects"
    assert [weight.entries for weight in weights.by_object(payload)] == [20, 1]


def test_a_group_names_the_odd_one_out():
    objects = doors(0, 0, 5)
    (group,) = groups_of(Payload(make_scene(*objects)))
    holdouts = {holdout.key: holdout for holdout in group.holdouts}
    assert "frameEnd" in group.defaults
    assert holdouts["repeat"].odd_ones == [objects[2]]
    assert holdouts["id"].odd_ones == []


def test_aligning_an_odd_value_saves_what_the_aligned_room_shows():
    scene, advice = advice_for(*doors(0, 0, 5))
    aligned = replace(scene, objects=doors(0, 0, 0))
    assert advice["align"].saved_bytes == Payload(scene).bytes - Payload(aligned).bytes > 0


def test_sharing_a_sprite_key_has_a_catch_only_on_39_8():
    for version, catch in ((V39_9, False), (V39_8, True)):
        objects = [make_object(2, version=version) for _ in range(3)]
        _, advice = advice_for(*objects, version=version)
        assert {obj.client["asset_key"] for obj in advice["share"].idea.objects} == {
            objects[0].client_key
        }
        assert bool(advice["share"].catch) == catch


def test_moving_a_dialog_keeps_its_text():
    _, advice = advice_for(make_object(client={"content": "Hello", "ui": True}))
    (moved,) = advice["dialogs"].idea.objects
    assert (moved.private, moved.client) == ({"content": "Hello"}, {"ui": True})
    assert advice["dialogs"].saved_bytes == len('"content":"Hello",')


def test_a_lean_room_gets_no_advice():
    assert advice_for(*doors(0, 0))[1] == {}


def test_the_39_8_client_loses_frame_sizes_that_all_sprites_share():
    old = make_scene(*(make_object(version=V39_8) for _ in range(2)), version=V39_8)
    assert "extra_params" in {loss.key for loss in losses(Payload(old))}
    assert losses(Payload(make_scene(make_object(), make_object()))) == []


def test_only_enemies_that_update_their_position_resend_the_scene():
    quiet = make_parent(private={"updateInitialPosition": False}, instances=4)
    scene = make_scene(make_parent(instances=3), quiet)
    traffic = Traffic(Payload(scene), Game(V39_9, [], {}, scene.files), players=10)
    assert (traffic.resending_enemies, traffic.resend_bytes) == (3, 10 * Payload(scene).bytes)
    off = ConfigRow(1, "server", "enemies/updateInitialPosition", "0", 3)
    assert replace(traffic, game=Game(V39_9, [off], {}, scene.files)).resending_enemies == 0


def test_npcs_are_never_advised_to_share_a_sprite_key():
    assert "share" not in advice_for(*(make_object(3) for _ in range(3)))[1]


def test_a_room_full_of_enemies_can_halve_them_or_stop_resending():
    scene, advice = advice_for(make_parent(instances=20, id=1))
    halved = replace(scene, objects=[make_parent(instances=10, id=1)])
    assert advice["halve"].saved_bytes == pytest.approx(
        Payload(scene).bytes - Payload(halved).bytes, abs=40
    )
    assert advice["resends"].idea.objects[0].private["updateInitialPosition"] is False
