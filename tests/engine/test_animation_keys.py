import pytest

from reldens_admin.engine.animation_keys import Owner, build, parse, rewrite, rewrite_params

OLD, NEW = Owner("area_1", 6, "wolf"), Owner("cave", 60, "wolf_copy")


def test_a_key_comes_apart_into_what_it_was_built_from():
    assert parse(build("area_1", 6, "up")) == ("area_1", 6, "up")


@pytest.mark.parametrize("key", ["", "wolf_up", "area_6_sideways", "_6_up", "area_٦_up"])
def test_other_keys_do_not_come_apart(key):
    assert parse(key) is None


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("area_1_6_left", "cave_60_left"),
        ("wolf_down", "wolf_copy_down"),
        ("area_1_66_left", "area_1_66_left"),
        ("area_6_left", "area_6_left"),
        ("wolf_howl", "wolf_howl"),
    ],
)
def test_only_a_key_that_names_the_owner_is_rewritten(key, expected):
    assert rewrite(key, OLD, NEW) == expected


def test_params_follow_in_animations_and_auto_start():
    text = '{"autoStart":"wolf_up","animations":{"wolf_up":{"end":2}},"content":"wolf_up"}'
    assert rewrite_params(text, OLD, NEW) == text.replace("wolf_up", "wolf_copy_up", 2)


@pytest.mark.parametrize("text", [None, "", "{broken", "[1]", '{"animations":[],"autoStart":true}'])
def test_params_with_no_keys_stay_as_they_are(text):
    assert rewrite_params(text, OLD, NEW) == text
