"""Every combination of collisionType, hasState and randomMovement, against the guide's advice."""

from itertools import product

import pytest

from reldens_admin.engine.versions import V39_8, V39_9
from tests.support.rule_cases import DOOR, prop, town_with
from tests.support.scenes import make_object, make_parent, problems_of, tiled

ABSENT = "-"
BODIES = (ABSENT, 1, 2, 4)
MAKERS = {
    "npc": lambda private, version: make_object(3, private, version=version),
    "enemy": lambda private, version: make_object(4, private, version=version),
    "npc parent": lambda private, version: make_parent(3, private, version=version),
    "enemy parent": lambda private, version: make_parent(4, private, version=version),
}
CLASS_RULES = ("enemy-placed", "spawn-mute")
#: Capitals are errors, and a dot is no problem.
RULE_BY_LETTER = {
    "R": "static-spawn-without-state",
    "S": "wander-without-state",
    "T": "wander-static",
    "P": "wandering-npc-pushable",
    "e": "static-enemy",
    "k": "kinematic-without-state",
    "s": "spawn-without-state",
    "p": "pushable-npc",
    "u": "wander-unsupported",
}
# fmt: off
EXPECTED = {
    #                         standing          wandering
    #        collisionType:   -   1  2   4      -   1   2   4
    ("npc", ABSENT):         "p   .  .   k      SP  SP  ST  S",
    ("npc", False):          "p   .  .   k      SP  SP  ST  S",
    ("npc", True):           "p   .  .   .      P   P   T   .",
    ("enemy", ABSENT):       ".   .  e   .      .   .   T   .",
    ("enemy", False):        ".   .  e   k      S   S   ST  S",
    ("enemy", True):         ".   .  e   .      .   .   T   .",
    ("npc parent", ABSENT):  "ps  s  R   k      SP  SP  ST  S",
    ("npc parent", False):   "ps  s  R   k      SP  SP  ST  S",
    ("npc parent", True):    "p   .  .   .      P   P   T   .",
    ("enemy parent", ABSENT): ".  .  e   .      .   .   T   .",
    ("enemy parent", False): ".   .  Re  k      S   S   ST  S",
    ("enemy parent", True):  ".   .  e   .      .   .   T   .",
}
# fmt: on


@pytest.mark.parametrize("version", [V39_8, V39_9], ids=lambda version: version.name)
@pytest.mark.parametrize(("kind", "state"), list(product(MAKERS, (ABSENT, False, True))))
def test_each_combination_gets_its_verdict(kind, state, version):
    cells = EXPECTED[kind, state].split()
    for body, standing, wandering in zip(BODIES, cells[:4], cells[4:], strict=True):
        if version is V39_8:
            wandering = f"{standing}u"
        for movement, letters in ((ABSENT, standing), (False, standing), ({}, wandering)):
            params = {"collisionType": body, "hasState": state, "randomMovement": movement}
            obj = MAKERS[kind]({k: v for k, v in params.items() if v != ABSENT}, version)
            found = {(p.rule, p.is_error) for p in problems_of(obj) if p.rule not in CLASS_RULES}
            expected = {(RULE_BY_LETTER[x], x.isupper()) for x in letters.replace(".", "")}
            assert found == expected, params


@pytest.mark.parametrize("value", [0, 3, "2", True, None, [2], {}])
def test_a_collision_type_of_nonsense_is_reported_once(value):
    parent = make_parent(2, {"collisionType": value, "hasState": True, "randomMovement": {}})
    assert [problem.rule for problem in problems_of(parent)] == ["collision-type"]


def test_only_an_enemy_takes_true_for_random_movement():
    private = {"randomMovement": True, "collisionType": 4, "hasState": True}
    assert problems_of(make_parent(4, private)) == []
    assert [problem.rule for problem in problems_of(make_object(3, private))] == ["key-type"]


def test_a_solid_door_is_only_a_warning_on_39_8():
    door = prop(DOOR | {"collisionResponse": True}, tile_index=5, version=V39_8)
    layers = tiled({"ground": (), "change-points": ()})
    [problem] = town_with((5, 2), objects=[door], tiled_map=layers)()
    assert (problem.rule, problem.is_error) == ("solid-door", False)


def test_a_plugins_class_may_bring_its_own_state():
    plugin = make_object(None, {"randomMovement": {}, "collisionType": 4})
    assert [problem.rule for problem in problems_of(plugin)] == ["class-unknown"]
