import pytest

from reldens_admin.engine.columns import MAX_FLAWS
from reldens_admin.engine.rows import Animation, StockItem
from reldens_admin.engine.vocabulary import SCENE_COLUMNS
from reldens_admin.engine.vocabulary.client import TRADE_OPTIONS
from tests.support.rule_cases import (
    SPAWNS,
    START,
    STRING,
    WALKS,
    npc,
    parent,
    prop,
    room,
    sheet,
    start,
)
from tests.support.scenes import make_object, make_parent, make_room, problems_of


@pytest.mark.parametrize(
    ("private", "client", "key"),
    [
        ({"yFix": None}, None, "yFix"),
        ({"runOnHit": "false"}, None, "runOnHit"),
        (WALKS | {"randomMovement": {"minDelay": "9000"}}, None, "randomMovement.minDelay"),
        (None, {"positionFix": {"y": "-18"}}, "positionFix.y"),
        (None, {"options": {"1": {"value": None}}}, "options.1.value"),
        (None, {"options": ["Yes"]}, "options"),
    ],
)
def test_a_wrong_type_is_one_error_at_any_depth(private, client, key):
    [problem] = [p for p in problems_of(npc(private, client)) if p.rule != "option-needs-plugin"]
    assert (problem.rule, problem.key, problem.is_error) == ("key-type", key, True)


@pytest.mark.parametrize("private", [{"isAggressive": 1}, {"childObjectType": "4"}])
def test_a_wrong_type_that_works_is_a_warning(private):
    [problem] = problems_of(make_parent(4, private))
    assert (problem.rule, problem.is_error) == ("key-type", False)


def test_a_zero_does_not_close_a_room():
    [problem] = problems_of(rooms=[room(custom={"enabled": 0})])
    assert problem.is_error
    assert problem.repair.value == '{"enabled": false}'


def test_a_key_that_the_class_does_not_read_is_left_to_plugins():
    assert problems_of(prop({"isAggressive": "very", "interactionRadius": 3})) == []


@pytest.mark.parametrize("text", ["{", "[1]", '"text"', "null", '{"constructor":1,"yFix":"6"}'])
def test_an_unreadable_column_silences_its_other_rules(text):
    obj = parent(text, animations=[Animation(1, 1, "spin", text)], assets=[sheet(params=text)])
    problems = problems_of(obj, make_object(3, text, text, assets=[]), rooms=[room(custom=text)])
    assert [problem.rule for problem in problems] == ["json-invalid"] * 6


def test_a_misspelt_key_is_named_with_the_one_that_was_meant():
    [problem] = problems_of(make_parent(4, {"interactionRadius": 70}))
    assert not problem.is_error
    assert problem.fix == "Rename interactionRadius to interactionRadio."


def test_a_misspelt_key_beside_the_right_one_is_not_renamed_over_it():
    [problem] = problems_of(npc({"colisionType": 4}))
    assert (problem.fix, problem.repair) == ("Remove colisionType.", None)


def test_the_error_that_a_misspelling_causes_names_it_and_stands_alone():
    [problem] = problems_of(parent({"shouldrespawn": True, "childObjectType": 4}))
    assert (problem.rule, problem.is_error) == ("respawn-flag-missing", True)
    assert problem.fix == "Rename shouldrespawn to shouldRespawn."
    assert problems_of(parent(problem.repair.value)) == problems_of(parent(SPAWNS)) == []


def test_the_error_that_a_misplaced_key_causes_says_where_it_belongs():
    [problem] = problems_of(npc({"timingDuration": 500}, class_type=8))
    assert problem.rule == "timing-duration"
    assert problem.fix == "Move timingDuration from private_params to client_params."


def test_a_trader_takes_its_dialog_from_the_client_params_only():
    private, client = {"options": {"buy": {"value": "sell"}}}, {"options": TRADE_OPTIONS}
    trader = npc(private, client, class_type=5, stock=[StockItem(1, 1, -1)])
    assert problems_of(trader) == []


def test_a_column_full_of_mistakes_gets_a_bounded_report():
    options = {str(number): number for number in range(5000)}
    problems = problems_of(npc({"options": options}))
    assert [problem.rule for problem in problems].count("key-type") == MAX_FLAWS


@pytest.mark.parametrize(
    "custom",
    [
        {"timeStep": 0},
        {"timeStep": -1},
        {"movementSpeed": -5},
        '{"movementSpeed":1e999}',
        {"gravity": [700]},
    ],
)
def test_a_world_option_out_of_range_is_an_error(custom):
    [problem] = problems_of(rooms=[make_room(custom=custom)])
    assert (problem.rule, problem.is_error) == ("key-range", True)


def test_a_direction_that_does_not_exist_is_an_error():
    [problem] = problems_of(config=[*start(), (f"{START}/dir", "sideways", STRING)])
    assert (problem.rule, problem.is_error) == ("config-range", True)


@pytest.mark.parametrize("recovery", [{"hp": 5}, False])
def test_later_games_weather_and_recovery_are_known(recovery):
    room = make_room(custom={"weather": {"clouds": {"alpha": 0.5, "quantity": 3}, "rain": True}})
    assert problems_of(make_parent(4, {"autoRecovery": recovery}), rooms=[room]) == []
    misspelt = make_room(custom={"weather": {"clouds": {"quantty": 3}}})
    assert [problem.rule for problem in problems_of(rooms=[misspelt])] == ["key-misspelt"]


def test_the_label_of_random_joining_says_who_is_scattered():
    param = SCENE_COLUMNS["customData"]["joinInRandomPlace"]
    assert "except those at the default return point" in param.help
