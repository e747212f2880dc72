"""The rules about items, skills and levels, beyond their one case each."""

import pytest

from tests.support.record_cases import RECORD_CASES, SOFTENED, event, knights
from tests.support.records import (
    ANIMATION,
    ATTACK,
    CONDITION,
    COST,
    EFFECT,
    EVENT,
    GAIN,
    GAME,
    HELD,
    ITEM_EFFECT,
    LEVEL,
    LEVEL_UP,
    SKILL,
    STATS,
    UNLOCK,
    VIDEO,
    change,
    put,
    setting,
)

NO_OWN_STATS = GAME.without("objects_stats", *range(1, 7))
MEND_BUTTON = put("game_files", path="custom/actions/controls/mend.png")
DEFAULT_STATS = "{" + ",".join(f'"{key}":50' for key in STATS) + "}"

# fmt: off
MORE = [
    ("path-unknown", put(GAIN, 1, property_key="atk")),
    ("path-unknown", put(EFFECT, 1, maxProperty="statsbase/hp")),
    ("path-unknown", put(COST, 1, minProperty="stats/luck")),
    ("path-unknown", put(CONDITION, **change("luck", None, 1, skill_id=2, conditional="ge"))),
    ("path-unknown", put(ATTACK, 1, affectedProperty="")),
    ("path-unknown", put(SKILL, 1, rangeTargetPropertyX="state/X")),
    ("value-nan", put(GAIN, 1, operation=8)),
    ("value-nan", put(GAIN, 1, operation=3, value="0")),
    ("value-nan", put(CONDITION, 1, value="five")),
    ("value-nan", put(COST, 1, value="Infinity")),
    ("limit-ignored", put(GAIN, 1, maxValue="99")),
    ("skill-parts", GAME.without(ATTACK, 1)),
    ("skill-parts", put(SKILL, 2, type=5)),
    ("skill-parts", put(SKILL, 1, rangePropertyY="")),
    ("cost-unguarded", put(CONDITION, 1, value="4")),
    ("cost-unguarded", put(CONDITION, 1, conditional="le")),
    ("cost-unguarded", put(COST, **change("mp", 1, -1, skill_id=2))),
    ("animation-dead", put(ANIMATION, 1, key="atk")),
    ("animation-dead", put(LEVEL_UP, 1, level_id=2)),
    ("combat-path", put(ATTACK, 1, defenseProperties="stats/def,")),
    ("aim-path", put(ATTACK, 1, dodgeProperties="stats/doge")),
    ("damage-heals", SOFTENED.put("objects_stats", 5, value=24)),
    ("damage-heals", SOFTENED.put(GAIN, 1, property_key="stats/dodge")),
    ("enemy-stat-missing", GAME.without("objects_stats", 3)),
    ("enemy-stat-missing", NO_OWN_STATS.put("config", **setting("initialStats/hp", "9", 2))),
    ("enemy-effect", put("config", 1, value="mend")),
    ("equip-drift", put(ITEM_EFFECT, 1, maxProperty="statsBase/atk")),
    ("drop-missing", put("rewards", 1, has_drop_body=1)),
    ("item-key", put(VIDEO, 1, event_data='{"rewardItemKey":"Coin"}')),
    ("grant-quantity", event('{"sword":"2"}')),
    ("grant-quantity", put("rewards", 1, item_id=3)),
    ("event-dead", put(EVENT, 1, event_data='{"action":"dailylogin"}')),
    ("event-dead", put(EVENT, 1, active_to="2030-01-01 00:00:00")),
    ("level-one", knights(5)),
    ("level-one", GAME.without(LEVEL, 1, 2, 3)),
    ("class-unavailable", put(HELD, source="skills_owners_class_path.class_path_id lacking", value=0, holders=1)),  # noqa: E501
    ("audio-silent", put("audio", 1, category_id=None)),
    ("audio-silent", put("audio", 1, room_id=2)),
    ("audio-silent", put("audio_markers", audio_id=1, marker_key="knight_up")),
    ("file-missing", MEND_BUTTON),
    ("feature-teams", GAME.without("features", 2)),
]
# fmt: on
BROKEN = [*MORE, *((rule, games[0]) for rule, games in RECORD_CASES.items())]


@pytest.mark.parametrize(("rule", "game"), MORE)
def test_each_form_of_a_mistake_fires_its_rule_and_no_other(rule, game):
    assert {problem.rule for problem in game()} == {rule}


@pytest.mark.parametrize(
    "game",
    [
        put(ITEM_EFFECT, 1, property_key="customData/glow"),
        SOFTENED.put(ATTACK, 1, dodgeFullEnabled=1, dodgeOverAimSuccess=2).put(
            "objects_stats", 6, value=500
        ),
        NO_OWN_STATS.put("config", **setting("initialStats", DEFAULT_STATS, 4)),
        NO_OWN_STATS.put("objects", 1, class_type=7, private_params='{"childObjectType":3}'),
        put(ANIMATION, 1, animationData="{broken"),
        MEND_BUTTON.without(UNLOCK, 1),
    ],
)
def test_what_only_looks_like_a_mistake_is_left_alone(game):
    assert game() == []


def test_every_repair_cures_its_problem_and_causes_no_other():
    repairable = [(game, p) for _, game in BROKEN for p in game() if p.repair]
    assert len({problem.rule for _, problem in repairable}) > 20
    assert [problem for game, problem in repairable if game.repaired(problem)()] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("stats/HP", "stats/hp"),
        (" stats/hp", "stats/hp"),
        ("hp", "stats/hp"),
        ("stat/dodge", "stats/dodge"),
        ("statsBase/attk", "statsBase/atk"),
        ("stats/xp", None),
        ("stats/luck", None),
    ],
)
def test_a_path_is_repaired_only_where_one_stat_is_meant(typed, meant):
    [problem] = put(ITEM_EFFECT, 2, property_key=typed)()
    assert (problem.repair and problem.repair.value) == meant
