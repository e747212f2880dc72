import json

import pytest

from reldens_admin.engine.combat.damage import Hit, Miss
from tests.support.fights import strike
from tests.support.games import shared


def test_every_recorded_hit_does_the_same_damage():
    cases = json.loads(shared("sample/expected/damage-cases.json").read_text())
    hits = [strike(**case) for case in cases]
    found = [h.critical if c["critical"] else h.damage for c, h in zip(cases, hits, strict=True)]
    assert len(cases) == 300
    assert found == [case["damage"] for case in cases]


@pytest.mark.parametrize(
    ("values", "damage"),
    [
        ({}, 10),
        ({"atk": 101}, 11),
        ({"atk": 99}, 10),
        ({"atk": 10_000, "hitDamage": 200}, 398),
        ({"def": 0}, 20),
        ({"atk": 0}, 1),
        ({"atk": 0, "applyDirectDamage": 1}, 10),
        ({"attackProperties": "stats/atk,stats/mgk-atk"}, 1),
        ({"defenseProperties": "stats/def, stats/hp"}, 20),
        ({"attackProperties": None, "defenseProperties": None}, 10),
        ({"damageAffected": 1, "aim": 0}, 0),
        ({"damageAffected": 1, "dodge": 300}, -10),
    ],
)
def test_stats_move_the_damage(values, damage):
    assert strike(**values).damage == damage


@pytest.mark.parametrize(
    ("values", "miss"),
    [
        ({"dodgeFullEnabled": 1, "dodgeOverAimSuccess": 1}, None),
        ({"dodgeFullEnabled": 1, "dodgeOverAimSuccess": 1, "dodge": 101}, Miss.DODGED),
        ({"dodgeFullEnabled": 1, "dodgeOverAimSuccess": None, "dodge": 1}, Miss.DODGED),
        ({"aimProperties": None}, None),
        ({"aimProperties": ""}, Miss.NO_STAT),
        ({"dodgeProperties": "stats/luck"}, Miss.NO_STAT),
        ({"affectedProperty": "stats/life"}, Miss.NO_STAT),
        ({"type": 3}, Miss.HARMLESS),
    ],
)
def test_a_hit_says_why_it_misses(values, miss):
    assert strike(**values) == (Hit(miss=miss) if miss else Hit(10, 10, 10))


@pytest.mark.parametrize(
    ("values", "hits"),
    [
        ({"hp": 101}, 11),
        ({"hp": 1}, 1),
        ({"hitDamage": 0}, None),
        ({"damageAffected": 1, "dodge": 300}, None),
        ({"affectedProperty": "stats/aim"}, None),
    ],
)
def test_only_damage_to_life_kills(values, hits):
    assert strike(**values).hits_to_kill == hits
