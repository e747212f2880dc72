import pytest

from reldens_admin.engine.combat.levels import climbed, curve, descended, earned
from reldens_admin.engine.combat.modifiers import full_stats, reverted
from reldens_admin.engine.content.modifiers import Operation
from tests.support.fights import level, modifier

START = full_stats({"atk": 100})
LEVELS = [
    level(1, 0, modifier(Operation.ADD, "1000")),
    level(2, 100, modifier(Operation.ADD, "10")),
    level(5, 900, modifier(Operation.SET_NUMBER, "300")),
]


@pytest.mark.parametrize(
    ("operation", "value", "result"),
    [
        (Operation.ADD, "4", 96),
        (Operation.SUBTRACT, "4", 104),
        (Operation.MULTIPLY, "4", 25),
        (Operation.DIVIDE, "4", 400),
        (Operation.ADD_PERCENT, "5", 95),
        (Operation.SUBTRACT_PERCENT, "20", 125),
        (Operation.SET_NUMBER, "7", 0),
    ],
)
def test_taking_an_item_off_reverts_each_operation(operation, value, result):
    assert reverted(START, [modifier(operation, value)])["stats/atk"] == result


@pytest.mark.parametrize(
    ("auto_fill", "start", "experience", "result"),
    [
        (True, 1, 99, 1),
        (True, 1, 150, 3),
        (True, 2, 10**9, 5),
        (False, 1, 900, 3),
        (False, 3, 900, 3),
    ],
)
def test_experience_earns_one_level_for_each_threshold(auto_fill, start, experience, result):
    assert earned(curve(LEVELS, auto_fill), start, experience) == result


def test_going_down_gives_back_the_stats_from_before_even_past_a_set():
    steps = curve(LEVELS, True)
    third = climbed(START, steps, 1, 3)
    fifth = climbed(third, steps, 3, 5)
    assert (third["stats/atk"], fifth["stats/atk"]) == (120, 300)
    assert descended(fifth, steps, START, 5, 3) == third
