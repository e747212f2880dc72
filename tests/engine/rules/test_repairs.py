import pytest

from reldens_admin.engine.problems import Repair
from reldens_admin.engine.rows import Animation
from reldens_admin.engine.versions import V39_8
from tests.support.rule_cases import (
    BOOLEAN,
    CASES,
    config,
    game,
    npc,
    parent,
    prop,
    sheet,
    sprites,
    town_with,
)
from tests.support.scenes import make_object, make_parent, problems_of


def with_private(class_type):
    return lambda text: game(make_object(class_type, text))


def door(text):
    return town_with((5, 2), objects=[prop(text, tile_index=5)])


def second_sheet(text):
    return sprites(sheet(), sheet(2, key="other", file="other.png", params=text), version=V39_8)


ROCK = '{"shouldRespawn":true,"childObjectType":2,"collisionType":2'


@pytest.mark.parametrize(
    ("make", "before", "after"),
    [
        (lambda text: game(parent(text)), ROCK + "}", ROCK + ',"hasState":true}'),
        (
            door,
            '{\r\n  "runOnHit": true\r\n}',
            '{\r\n  "runOnHit": true,\r\n  "collisionResponse": false\r\n}',
        ),
        (with_private(3), None, '{"collisionType":2}'),
        (with_private(2), '{ "yFix": "6", "z": 1.0 }', '{ "yFix": 6, "z": 1.0 }'),
        (with_private(2), '{"collisionType":"2"}', '{"collisionType":2}'),
        (with_private(2), '{"collisionGroup":"4"}', '{"collisionGroup":4}'),
        (with_private(2), '{"hasState":"False"}', '{"hasState":false}'),
        (with_private(3), '{"colisionType" : 2,"z":1}', '{"collisionType" : 2,"z":1}'),
        (
            lambda text: game(prop(client=text)),
            '{"positionFix": {"x": 1.0, "y": "-18"}}',
            '{"positionFix": {"x": 1.0, "y": -18}}',
        ),
        (
            lambda text: game(prop(client=text)),
            '{"animations":{"spin":{"framerate":8}}}',
            '{"animations":{"spin":{"frameRate":8}}}',
        ),
        (
            lambda text: game(npc({"destinations": {"a": {"room": "town"}}}, text, class_type=9)),
            '{"options":{"a":{"label":"Yes"}}}',
            '{"options":{"a":{"label":"Yes","value":"a"}}}',
        ),
        (second_sheet, '{"frameWidth":32}', '{ "frameWidth":32}'),
        (lambda name: sprites(sheet(file=name)), "SPRITE.png", "sprite.png"),
        (lambda name: game(prop(layer_name=name)), "Ground", "ground"),
        (
            lambda key: game(make_parent(id=1, animations=[Animation(1, 1, key, "{}")])),
            "old-layer_6_up",
            "respawn-area_1_up",
        ),
        (lambda value: config(("server/pets/enabled", value, BOOLEAN)), "No", "0"),
        (lambda type_id: config(("server/pets/wait", "30000", type_id)), 3, 2),
        (lambda scope: config((f"{scope}/rooms/data/sendAll", "0", BOOLEAN)), "client", "server"),
        (
            lambda path: config((f"server/{path}", "0", BOOLEAN)),
            "server/rooms/data/sendAll",
            "rooms/data/sendAll",
        ),
    ],
)
def test_a_repair_changes_only_the_mistake_and_cures_it(make, before, after):
    [problem] = make(before)()
    assert problem.repair.value == after
    assert make(after)() == []


def test_the_newer_of_two_clashing_assets_is_renumbered():
    [problem] = CASES["asset-id-clash"][0]()
    assert problem.row_id == 2
    assert problem.repair == Repair("Give it a free id", "object_asset_id", None)


@pytest.mark.parametrize("private", [{"yFix": "6px"}, {"yFix": "1e999"}, {"collisionType": 3}])
def test_no_repair_is_offered_where_the_meaning_is_a_guess(private):
    [problem] = problems_of(prop(private))
    assert problem.repair is None
