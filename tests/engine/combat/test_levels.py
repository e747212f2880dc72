import math

import pytest

from reldens_admin.engine.combat.levels import MAX_FILLED_LEVEL, curve, equipped, progression
from reldens_admin.engine.combat.modifiers import full_stats, modified
from reldens_admin.engine.content.classes import LevelSet
from reldens_admin.engine.content.items import Item, ItemModifier
from tests.support.fights import level, make, modifier

START = full_stats({"atk": 50, "hp": 0})


@pytest.mark.parametrize(
    ("operation", "value", "result"),
    [
        (1, " 0x10 ", 66),
        (1, "", 50),
        (2, "1e1", 40),
        (3, 4, 12.5),
        (3, 0, math.inf),
        (4, ".5", 25),
        (5, 5, 53),
        (5, -5, 48),
        (6, 1, 49),
        (7, 3, 3),
        (8, 3, 50),
        (9, 3, 3),
        (10, 3, 50),
    ],
)
def test_a_modifier_reads_and_rounds_as_javascript_does(operation, value, result):
    assert modified(START, [modifier(operation, value)])["stats/atk"] == result


@pytest.mark.parametrize("value", ["5%", "1,5", "1_0", "inf", "٣"])
def test_a_value_that_is_no_number_spoils_the_stat(value):
    assert math.isnan(modified(START, [modifier(5, value)])["stats/atk"])


@pytest.mark.parametrize(
    ("operation", "limit", "result"),
    [
        (1, {"maxProperty": "statsBase/atk"}, 50),
        (2, {"minProperty": "statsBase/atk"}, 50),
        (1, {"maxProperty": "statsBase/hp"}, 60),
        (1, {"maxValue": "55"}, 60),
    ],
)
def test_only_a_stat_that_is_not_zero_is_a_limit(operation, limit, result):
    assert modified(START, [modifier(operation, 10, **limit)])["stats/atk"] == result


LEVELS = [level(5, 900, modifier(4, 2)), level(1, 0, modifier(1, 7)), level(2, 75, modifier(1, 1))]


def climb(auto_fill):
    steps = progression(LevelSet(1, auto_fill, levels=LEVELS), START)
    return [(step.level, step.experience, stats["stats/atk"]) for step, stats in steps]


def test_filled_levels_repeat_the_modifiers_of_the_level_below():
    assert climb(1) == [(1, 0, 50), (2, 75, 51), (3, 113, 52), (4, 170, 53), (5, 900, 106)]


def test_without_auto_fill_a_gap_stays_empty():
    assert climb(None) == [(1, 0, 50), (2, 75, 51), (5, 900, 102)]


def test_a_vast_gap_is_filled_only_so_far():
    assert len(curve([level(1, 1), level(4_000_000_000, 2)], True)) == MAX_FILLED_LEVEL


def test_a_slot_holds_the_last_item_put_in_it():
    def item(pk, kind, slot, bonus):
        made = make(Item, id=pk, type=kind, group_id=slot)
        made.modifiers = [modifier(1, bonus, cls=ItemModifier)]
        return made

    items = [item(1, 1, 1, 1), item(2, 4, 2, 10), item(3, 1, 1, 100), item(4, 2, 3, 1000)]
    assert equipped(START, items)["stats/atk"] == 160
