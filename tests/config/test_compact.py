import io

import pytest
from django.core.management import call_command
from django.urls import reverse

from config.editing import set_value
from reldens_admin.engine.config import COMPACT, SEND_ALL
from reldens_admin.engine.plugin import Plugin
from reldens_admin.workspace import reports
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.models import Report
from reldens_admin.workspace.plugin import note_plugin
from rooms.models import Room
from tests.support.people import client_with

pytestmark = pytest.mark.usefixtures("demo_game")
SWITCH = reverse("config:compact")
HOME = reverse("admin:index")


def stored_bytes():
    reports.refresh_rooms([pk := Room.objects.first().pk])
    return Report.objects.get(room_id=pk).bytes


@pytest.mark.parametrize("plugin", Plugin)
def test_the_switch_is_offered_once_the_client_script_has_been_seen(admin_client, plugin):
    note_plugin(plugin)
    assert ("Send compact data" in admin_client.get(HOME).text) == plugin.has_client_script
    admin_client.post(SWITCH, {"state": "on"})
    assert load_game().asks_for_compact == plugin.has_client_script


def test_it_can_always_be_turned_off(admin_client):
    set_value(COMPACT, True, author="test")
    assert "Send plain data" in admin_client.get(HOME).text
    admin_client.post(SWITCH, {"state": "off"})
    assert not load_game().asks_for_compact


def test_only_an_editors_post_moves_the_switch(admin_client):
    note_plugin(Plugin.SERVER_AND_CLIENT)
    assert admin_client.get(SWITCH, {"state": "on"}).status_code == 405
    assert admin_client.post(SWITCH, {"state": "maybe"}).status_code == 400
    assert client_with("view_config").post(SWITCH, {"state": "on"}).status_code == 403
    assert not load_game().asks_for_compact


def test_stored_sizes_follow_the_switch_and_the_plugin():
    note_plugin(Plugin.SERVER_AND_CLIENT)
    filtered = stored_bytes()
    set_value(COMPACT, True, author="test")
    assert stored_bytes() < filtered / 2
    note_plugin(Plugin.ABSENT)
    assert stored_bytes() > filtered / 2


def test_the_command_lists_the_compact_size_under_that_name():
    note_plugin(Plugin.SERVER_AND_CLIENT)
    set_value(COMPACT, True, author="test")
    call_command("payload", Room.objects.first().name, stdout=(out := io.StringIO()))
    assert "Compact" in out.getvalue()
    assert f"{stored_bytes():,}" in out.getvalue()


def test_the_payload_tab_says_which_size_is_sent(admin_client):
    def sent():
        text = admin_client.get(reverse("workbench:payload", args=[Room.objects.first().pk])).text
        forms = ("Filtered", "Compact", "With sendAll")
        return [form for form in forms if f"{form}, as it is sent" in text]

    set_value(COMPACT, True, author="test")
    assert sent() == ["Filtered"]
    note_plugin(Plugin.SERVER_AND_CLIENT)
    assert sent() == ["Compact"]
    set_value(SEND_ALL, True, author="test")
    assert sent() == ["With sendAll"]
