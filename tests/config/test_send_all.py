import pytest
from django.urls import reverse

from config.editing import set_value
from reldens_admin.engine.config import SEND_ALL, ValueType
from reldens_admin.workspace import lint
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.models import Report
from rooms.models import Room
from tests.support.config import setting
from tests.support.games import edit
from tests.support.people import client_with

pytestmark = pytest.mark.usefixtures("demo_game")
SWITCH = reverse("config:send_all")
ANY_PAGE = reverse("admin:config_configtype_changelist")


def growth():
    sizes = map(lint.describe_sizes, lint.check_rooms(load_game()))
    extras = {room["room"]: room["send_all_bytes"] - room["bytes"] for room in sizes}
    return {name: extra for name, extra in extras.items() if extra > 0}


def test_the_switch_goes_to_the_state_that_it_names(admin_client):
    for state, stored in [("on", "1"), ("on", "1"), ("off", "0")]:
        assert admin_client.post(SWITCH, {"state": state}).status_code == 302
        assert (setting(SEND_ALL).value, setting(SEND_ALL).type_id) == (stored, ValueType.BOOLEAN)


def test_the_switch_turns_off_a_row_of_the_wrong_type(admin_client):
    edit(set_value(SEND_ALL, "0", author="test"), type_id=ValueType.STRING)
    assert load_game().sends_all
    admin_client.post(SWITCH, {"state": "off"})
    assert not load_game().sends_all


def test_only_an_editors_post_moves_the_switch(admin_client):
    assert admin_client.get(SWITCH, {"state": "on"}).status_code == 405
    assert admin_client.post(SWITCH, {"state": "maybe"}).status_code == 400
    assert client_with("view_config").post(SWITCH, {"state": "on"}).status_code == 403
    assert not load_game().sends_all


def test_while_it_is_off_there_is_no_banner_and_no_room_is_measured(admin_client):
    assert "sendAll is on" not in admin_client.get(ANY_PAGE).text
    assert not Report.objects.filter(room_id__isnull=False).exists()


def test_the_banner_gives_the_cost_in_bytes(admin_client):
    set_value(SEND_ALL, True, author="test")
    extras = growth()
    worst = max(extras, key=extras.get)
    text = admin_client.get(ANY_PAGE).text
    assert f"{sum(extras.values()):,} bytes in all" in text
    assert f"{worst}: {extras[worst]:,} bytes more" in text


def test_the_banner_claims_no_cost_where_every_room_shrinks(admin_client):
    set_value(SEND_ALL, True, author="test")
    for room in Room.objects.filter(name__in=growth()):
        edit(room, map_filename="missing.json")
    assert "It adds no bytes" in admin_client.get(ANY_PAGE).text
