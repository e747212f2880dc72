import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from benchmarks.client import form_data
from config.editing import set_value
from reldens_admin.engine.config import WORLD, ValueType
from reldens_admin.engine.vocabulary import WORLD_OPTIONS
from reldens_admin.workspace.models import Action
from rooms.models import Room
from tests.support.config import setting
from tests.support.games import edit
from tests.support.pages import read_form, submit
from tests.support.people import client_with

WORLD_PAGE = reverse("config:world")
GRID = "collisionsGroupsByType"
MASKS = {"1": 127, "2": 15, "4": 127, "8": 63, "16": 13, "32": 15, "64": 5}


@pytest.fixture
def room(edge_game):
    return edit(Room.objects.get(name="edge-empty"), customData=None)


def tab(room):
    return reverse("config:room_physics", args=[room.pk])


def custom(room):
    return Room.objects.get(pk=room.pk).customData


def shown(response):
    options = response.context["form"].options()
    return {option["field"].name: (option["value"], option["origin"]) for option in options}


def test_the_world_page_explains_all_22_options(admin_client, edge_game):
    response = admin_client.get(WORLD_PAGE)
    assert len(shown(response)) == 22
    assert all(param.help in response.text for param in WORLD_OPTIONS)


def test_a_rooms_options_say_where_they_come_from(admin_client, room):
    edit(room, customData='{"applyGravity":true}')
    options = shown(admin_client.get(tab(room)))
    assert options["applyGravity"] == ("yes", "room")
    assert options["jumpSpeed"] == ('"600"', "config")
    assert options["jumpTimeMs"] == ("180", "default")
    assert options["movementSpeed"] == ("160", "gravity")


def test_options_are_added_changed_and_cleared_in_one_action(admin_client, edge_game):
    values = {"applyGravity": "true", "gravity": "0, 625", "jumpSpeed": "500", "timeStep": ""}
    assert submit(admin_client, WORLD_PAGE, **values).status_code == 302
    rows = [setting(f"{WORLD}/{key}") for key in values]
    assert [row and (row.value, row.type_id) for row in rows] == [
        ("1", ValueType.BOOLEAN),
        ("[0,625]", ValueType.JSON),
        ("500", ValueType.FLOAT),
        None,
    ]
    assert Action.objects.get().edits.count() == 4


def test_saving_untouched_keeps_every_odd_value(admin_client, room):
    odd = {"applyGravity": 1, "timeStep": None, "gravity": " ", GRID: {"1": 3, "2": "x"}}
    edit(room, customData=json.dumps(odd))
    before = Action.objects.count()
    assert submit(admin_client, WORLD_PAGE).status_code == 302
    assert submit(admin_client, tab(room)).status_code == 302
    assert Action.objects.count() == before


@pytest.mark.parametrize(
    ("key", "text"),
    [("jumpSpeed", "1,5"), ("jumpSpeed", "nan"), ("gravity", "9.8"), ("applyGravity", "maybe")],
)
def test_a_wrong_value_is_refused_beside_its_option(admin_client, room, key, text):
    response = submit(admin_client, tab(room), jumpTimeMs="90", **{key: text})
    assert list(response.context["form"].errors) == [key]
    assert custom(room) is None


def test_a_rooms_other_bytes_stay(admin_client, room):
    edit(room, customData='{\n  "allowGuest": true,\n  "timeStep": 0.50\n}')
    submit(admin_client, tab(room), jumpSpeed="1e2")
    assert custom(room) == '{\n  "allowGuest": true,\n  "timeStep": 0.50,\n  "jumpSpeed": 100\n}'


def test_setting_then_clearing_an_option_leaves_no_trace(admin_client, room):
    submit(admin_client, tab(room), onlyWalkable="true")
    assert custom(room) == '{"onlyWalkable":true}'
    submit(admin_client, tab(room), onlyWalkable="")
    assert custom(room) is None


def test_broken_custom_data_is_not_overwritten(admin_client, room):
    edit(room, customData="{broken")
    assert "cannot read this room" in submit(admin_client, tab(room), jumpSpeed="1").text
    assert custom(room) == "{broken"


def test_somebody_elses_change_is_kept_or_pointed_out(admin_client, edge_game):
    form = read_form(admin_client, WORLD_PAGE) | {"maxSubSteps": "7"}
    set_value(f"{WORLD}/movementSpeed", 1, author="somebody")
    set_value(f"{WORLD}/maxSubSteps", 2, author="somebody")
    response = admin_client.post(WORLD_PAGE, form)
    assert "Somebody changed this" in response.text
    assert setting(f"{WORLD}/maxSubSteps").value == "2"

    admin_client.post(WORLD_PAGE, form_data(response.text))
    assert setting(f"{WORLD}/maxSubSteps").value == "7"
    assert setting(f"{WORLD}/movementSpeed").value == "1"


def test_the_grid_keeps_a_plugins_groups(admin_client, room):
    edit(room, customData=json.dumps({GRID: MASKS | {"64": 128 + 5, "128": 64}}))
    submit(admin_client, tab(room), **{f"{GRID}-64-2": "on"})
    assert json.loads(custom(room))[GRID] == MASKS | {"64": 128 + 7, "128": 64}


def test_a_viewer_sees_the_options_and_cannot_save(room):
    viewer = client_with("view_config", "view_room")
    for url in (WORLD_PAGE, tab(room)):
        assert ">Save<" not in viewer.get(url).text
        assert viewer.post(url, {"jumpSpeed": "1"}).status_code == 403
        assert client_with().get(url).status_code == 403


def test_a_missing_room_is_not_found(admin_client, edge_game):
    assert admin_client.get(reverse("config:room_physics", args=[9999])).status_code == 404


def test_a_tick_in_the_grid_writes_a_whole_table_that_rooms_inherit(page, room):
    def save():
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Saved.")).to_be_visible()

    page.goto(WORLD_PAGE)
    page.get_by_label("Players hit players", exact=True).uncheck()
    save()
    assert setting(f"{WORLD}/{GRID}").parsed == MASKS | {"1": 126}

    page.goto(tab(room))
    page.get_by_label("Drops hit walls").uncheck()
    save()
    assert json.loads(custom(room)) == {GRID: MASKS | {"1": 126, "64": 1}}

    page.goto(tab(room))
    page.get_by_label("Go back to the inherited table").check()
    save()
    assert custom(room) is None
