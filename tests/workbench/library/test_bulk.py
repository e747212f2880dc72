import json

import pytest

from reldens_admin.panel.links import list_url
from reldens_admin.workbench import admin
from reldens_admin.workspace.models import Action
from tests.support.games import edit
from tests.support.history import everything, named
from tests.support.uploads import complaints, said

pytestmark = pytest.mark.usefixtures("demo_game")


@pytest.fixture
def apply(admin_client):
    def post(keys, values):
        selection = {"action": "set_params", "_selected_action": [named(key).pk for key in keys]}
        return admin_client.post(list_url("objects"), selection | {"apply": ""} | values)

    return post


def test_values_get_their_types_and_every_other_byte_stays(apply):
    edit(named("innkeeper"), private_params='{ "mine": 1.0,\r\n "yFix": 2 }', client_params=None)
    actions = Action.objects.count()
    values = {
        "private_params.yFix": "6",
        "private_params.collisionType": "2",
        "client_params.content": "12",
        "client_params.autoStart": "true",
    }
    assert "on 2 objects" in said(apply(["innkeeper", "peddler"], values))
    keeper = named("innkeeper")
    assert keeper.private_params == '{ "mine": 1.0,\r\n "yFix": 6,\r\n "collisionType": 2 }'
    assert json.loads(keeper.client_params) == {"autoStart": True, "content": "12"}
    assert Action.objects.count() == actions + 1


def test_one_field_of_a_record_is_set_or_removed_alone(apply):
    edit(named("door_1"), client_params='{"asset_key":"door","positionFix":{"x":1,"y":2}}')
    values = {"client_params.positionFix.x": "5", "client_params.positionFix.y-remove": "on"}
    apply(["door_1"], values)
    assert named("door_1").client_params == '{"asset_key":"door","positionFix":{"x":5}}'


def test_removing_a_param_leaves_alone_those_that_lack_it(apply):
    edit(named("innkeeper"), private_params=None)
    response = apply(["innkeeper", "peddler"], {"private_params.playerVisible-remove": "on"})
    assert "on 1 object, of 2" in said(response)
    assert named("innkeeper").private_params is None
    assert "playerVisible" not in named("peddler").private_params


def test_a_value_goes_only_to_the_classes_that_read_it(apply):
    apply(["dewdrop", "door_1"], {"private_params.isAggressive": "true"})
    assert '"isAggressive":true' in named("dewdrop").private_params
    assert "isAggressive" not in named("door_1").private_params


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({}, "Give a value to a param"),
        ({"private_params.yFix": "six"}, "Enter a number"),
        ({"private_params.yFix": "1", "private_params.yFix-remove": "on"}, "not both"),
        ({"client_params.frameEnd": "1"}, "client_params of peddler cannot be read"),
        ({"private_params.randomMovement.maxTiles": "3"}, "Nothing was saved"),
    ],
)
def test_a_mistake_changes_nothing(apply, values, reason):
    edit(named("peddler"), client_params="{broken")
    before = everything()
    assert reason in complaints(apply(["innkeeper", "peddler"], values))
    assert everything() == before


def test_too_large_a_selection_is_refused(apply, monkeypatch):
    monkeypatch.setattr(admin, "MAX_EDITS", 1)
    assert "at most 1 " in said(apply(["door_1", "door_2"], {"private_params.yFix": "1"}))
