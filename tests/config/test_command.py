import json

import pytest
from django.core.management import CommandError, call_command

from config.values import TYPES
from reldens_admin.workspace.models import Action
from tests.support.config import setting

pytestmark = pytest.mark.usefixtures("edge_game")


@pytest.fixture
def get(capsys):
    def run(name):
        call_command("config", "get", name)
        return json.loads(capsys.readouterr().out)

    return run


def test_get_prints_a_value_or_a_folder_as_the_engine_reads_it(get):
    assert get("server/rooms/world/timeStep") == 0.05
    assert get("server/rooms/world/")["jumpSpeed"] == "600"


def test_get_names_a_path_that_holds_nothing(get):
    with pytest.raises(CommandError, match="Nothing is set at rooms/world"):
        get("rooms/world")


def test_set_keeps_the_type_and_the_text_and_enters_the_history(get):
    call_command("config", "set", "server/rooms/world/movementSpeed", "90.0")
    assert setting("server/rooms/world/movementSpeed").value == "90.0"
    assert get("server/rooms/world/movementSpeed") == 90
    assert Action.objects.get().label == "Set server/rooms/world/movementSpeed"


@pytest.mark.parametrize(
    ("name", "arguments", "label"),
    [
        ("server/rooms/data/sendAll", ["0"], "boolean"),
        ("server/rooms/world/applyGravity", ["1"], "boolean"),
        ("server/shop/tax", ["-0.5"], "float"),
        ("server/shop/open", ["false"], "boolean"),
        ("server/shop/hours", ["[9, 17]"], "json"),
        ("server/shop/name", ["Café 🐉"], "string"),
        ("server/shop/code", ["7", "--type", "string"], "string"),
    ],
)
def test_a_new_setting_gets_the_type_that_fits(name, arguments, label):
    call_command("config", "set", name, *arguments)
    assert (setting(name).value, setting(name).type_id) == (arguments[0], TYPES[label])


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("server/rooms/world/onlyWalkable", "no", "which the engine reads as true"),
        ("server/rooms/world/movementSpeed", "1,5", "which the engine reads as 1"),
        ("server/rooms/world/gravity", "[0,", "Correct the JSON"),
        ("server/alone", "1", "only one segment"),
        ("server", "1", "path: This field cannot be blank"),
        ("server/shop//name", "x", "one slash between them"),
        ("server/shop/name ", "x", "no space or slash at either end"),
        ("server/rooms/world/timeStep/below", "1", "will not start"),
        ("server/rooms/WORLD/timeStep", "1", "Another setting has this"),
        ("server/rooms/world", "{}", "would ignore"),
        ("server/rooms/world/gravity/0", "1", "would ignore"),
        ("server/shop/name", "a\0b", "NUL"),
        ("server/shop/name", "\udcff", "not Unicode"),
        pytest.param("server/shop/name", "é" * 40_000, "at most 65,535 bytes", id="too long"),
    ],
)
def test_set_refuses_what_would_not_work_and_saves_nothing(name, value, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("config", "set", name, value)
    assert not Action.objects.exists()
