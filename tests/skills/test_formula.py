import pytest

from skills.grid.formula import Formula, FormulaError
from skills.grid.gains import Gain


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("100 * (level - 1) ^ 1.5", 800),
        ("= 2 × Level ^ 2", 50),
        ("previous * 1.25", 13),
        ("max(0, -level) + floor(level / 2) + level % 2", 3),
        ("round(2.5) + ceil(sqrt(level))", 6),
    ],
)
def test_a_formula_gives_a_whole_number(text, value):
    assert Formula(text).at(level=5, previous=10) == value


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("level *", "not a whole formula"),
        ("lvl + 1", "cannot hold “lvl”"),
        ("level.real", "cannot hold"),
        ("open('x')", "cannot hold"),
        ("'a' * 9", "cannot hold"),
        ("1 / (level - 5)", "no number at level 5"),
        ("9 ^ 9 ^ 9 ^ 9", "no number"),
        ("(-8) ^ 0.5", "no number"),
        ("min()", "no number"),
        ("1e999", "no number"),
        ("1\0", "not a whole formula"),
        ("-" * 199 + "x", "cannot hold"),
        ("(" * 300, "at most 200"),
    ],
)
def test_anything_else_is_refused_with_the_reason(text, complaint):
    with pytest.raises(FormulaError, match=complaint):
        Formula(text).at(level=5, previous=10)


@pytest.mark.parametrize(
    ("typed", "operation", "shown"),
    [
        ("10", 1, "+10"),
        ("− 2", 2, "-2"),
        ("/2", 3, "÷2"),
        ("x1.5", 4, "×1.5"),
        ("5 %", 5, "+5%"),
        ("-5%", 6, "-5%"),
        ("=100", 9, "=100"),
    ],
)
def test_a_gain_reads_back_as_it_is_shown(typed, operation, shown):
    gain = Gain.parse(typed)
    assert (gain.operation, gain.text) == (operation, shown)
    assert Gain.parse(shown) == gain


@pytest.mark.parametrize("typed", ["ten", "x5%", "/0", "1e3", "--1"])
def test_a_gain_that_would_spoil_a_stat_is_refused(typed):
    with pytest.raises(ValueError, match="Write a gain"):
        Gain.parse(typed)
