import pytest

from reldens_admin.engine import js
from reldens_admin.engine.config import ConfigRow, ConfigTree, ValueType, misreading, read_value


@pytest.mark.parametrize(
    ("value_type", "text", "read", "is_misread"),
    [
        (ValueType.STRING, " a ", '" a "', False),
        (ValueType.FLOAT, "0.040", "0.04", False),
        (ValueType.FLOAT, "1,5", "1", True),
        (ValueType.FLOAT, "12px", "12", True),
        (ValueType.FLOAT, "abc", "null", True),
        (ValueType.BOOLEAN, "false", "false", False),
        (ValueType.BOOLEAN, "False", "true", True),
        (ValueType.BOOLEAN, "no", "true", True),
        (ValueType.BOOLEAN, "", "true", True),
        (ValueType.JSON, "[0,9.80]", "[0,9.8]", False),
        (ValueType.JSON, "{a}", "false", True),
        (ValueType.JSON, "0", "false", True),
        (ValueType.COMMA_SEPARATED, "a, b", '["a"," b"]', False),
    ],
)
def test_values_are_read_as_the_engine_reads_them(value_type, text, read, is_misread):
    assert js.stringify(read_value(text, value_type)) == read
    assert bool(misreading(text, value_type)) == is_misread


def test_the_first_row_at_a_path_wins_and_later_ones_only_add_keys():
    rows = [
        ConfigRow(3, "server", "a/b/x", "9", ValueType.FLOAT),
        ConfigRow(1, "server", "a/b", '{"x":1}', ValueType.JSON),
        ConfigRow(2, "server", "a/b/y", "2", ValueType.FLOAT),
        ConfigRow(4, "server", "a/b/y/z", "3", ValueType.FLOAT),
        ConfigRow(5, "server", "alone", "4", ValueType.FLOAT),
    ]
    tree = ConfigTree.build(rows)
    assert tree.scopes == {"server": {"a": {"b": {"x": 1, "y": 2}}}}
    assert [row.id for row in tree.below_scalar] == [4]
    assert js.parse('{"x":1}') == {"x": 1}
