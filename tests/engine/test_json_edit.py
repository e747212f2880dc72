import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reldens_admin.engine import js
from reldens_admin.engine.json_edit import UNSET, patch, rename

keys = st.text('abc,:{}"é1', max_size=3)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)
texts = st.builds(
    json.dumps, st.dictionaries(keys, values, max_size=4), indent=st.sampled_from([None, 2])
)


@given(texts, st.dictionaries(keys, values | st.just(UNSET), max_size=3))
def test_a_patch_sets_and_removes_exactly_its_keys(text, changes):
    expected = {k: v for k, v in (json.loads(text) | changes).items() if v is not UNSET}
    assert json.loads(patch(text, changes)) == expected


@given(texts, values)
def test_setting_then_removing_a_key_restores_every_byte(text, value):
    assert patch(patch(text, {"new": value}), {"new": UNSET}) == text


def test_other_keys_keep_their_spelling_also_inside_a_changed_one():
    text = '{ "n": 1.50, "fix": { "x": 1e1, "y": 2 } }'
    assert patch(text, {"fix": {"x": 10, "y": 3}}) == text.replace("2 }", "3 }")


def test_a_renamed_key_keeps_its_place():
    assert rename('{"a": 1.0, "b": 2}', "a", "z") == '{"z": 1.0, "b": 2}'


@pytest.mark.parametrize("text", ["{broken", "[1]", "3"])
def test_only_an_object_can_be_patched(text):
    with pytest.raises(js.JsonError):
        patch(text, {"a": 1})
