import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from reldens_admin.engine.sizes import size_text
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.workspace.models import Action
from rooms.models import Room
from tests.support.games import EDGE, shared
from tests.support.pages import text_of


def output(*arguments):
    call_command(*arguments, stdout=(out := StringIO()), stderr=StringIO())
    return out.getvalue()


def test_the_command_prints_the_exact_string(edge_game):
    for flags, name in (((), "filtered"), (("--send-all",), "sendall")):
        recorded = (EDGE / f"expected/edge-json.{name}.json").read_text()
        assert output("payload", "edge-json", "--raw", *flags) == recorded


def test_the_command_gives_no_size_to_a_room_that_never_opens(edge_game):
    rooms = {room["room"]: room for room in json.loads(output("payload", "--json"))}
    assert rooms["edge-fail-no-map"]["bytes"] is None
    assert rooms["edge-doors"] == {
        "room": "edge-doors",
        "bytes": 7069,
        "max_bytes": 7069,
        "send_all_bytes": 8828,
        "state_bytes": 7078,
        "exact": True,
    }
    assert "7,069" in output("payload")
    with pytest.raises(CommandError, match="There is no file maps/edge-fail-no-map"):
        output("payload", "edge-fail-no-map", "--raw")


@pytest.mark.parametrize("command", ["payload", "lint"])
def test_an_empty_workspace_does_not_pass_for_a_sound_game(db, command):
    with pytest.raises(CommandError, match="Pull a game first"):
        output(command)


def test_lint_exits_with_1_on_an_error(sample_game):
    with pytest.raises(SystemExit, match="1"):
        call_command("lint", "--json", stdout=(out := StringIO()), stderr=StringIO())
    problem = next(p for p in json.loads(out.getvalue()) if p["rule"] == "sprites-all-alike")
    assert list(problem) == ["rule", "severity", "room", "table", "row_id", "message", "fix"]


class Marker:
    def process(self, room_data, filter):
        return {"only": filter(room_data)["roomName"]}


def test_a_setting_names_a_processor(edge_game, settings, admin_client):
    settings.SCENE_DATA_PROCESSOR = f"{__name__}.Marker"
    assert output("payload", "edge-doors", "--raw") == '{"only":"edge-doors"}'
    page = admin_client.get(reverse("workbench:payload", args=[3]), {"json": "client"})
    assert "<del>" in page.text


def test_every_edge_room_has_a_page_for_each_view(edge_game, admin_client):
    for room in Room.objects.all():
        for view in ("filtered", "all", "client"):
            page = admin_client.get(reverse("workbench:payload", args=[room.pk]), {"json": view})
            assert ("never opens" in page.text) == room.name.startswith("edge-fail")


def test_the_page_marks_what_the_client_loses_and_sizes_the_buffer(sample_game, admin_client):
    page = admin_client.get(
        reverse("workbench:payload", args=[9]), {"json": "client", "players": 50}
    )
    assert "<del>&quot;extra_params&quot;" in page.text
    assert "RELDENS_ENCODER_BUFFER_KB=80" in page.text


def test_a_setting_overrides_the_buffer(settings, request, admin_client):
    settings.STATE_BUFFER_KB = 128
    request.getfixturevalue("sample_game")
    page = admin_client.get(reverse("workbench:payload", args=[9]))
    assert "of the 131.1 KB buffer" in text_of(page)


def test_advice_saves_the_bytes_that_it_promised(sample_game, admin_client):
    url = reverse("workbench:payload", args=[4])
    before = admin_client.get(url).context
    advice = next(item for item in before["advice"] if not item.catch)
    admin_client.post(reverse("workbench:advice", args=[4]), {"idea": advice.idea.id})
    assert (
        admin_client.get(url).context["payload"].bytes
        == before["payload"].bytes - advice.saved_bytes
    )
    assert Action.objects.get().label == advice.idea.title


def test_the_download_is_the_exact_string(sample_game, admin_client):
    response = admin_client.get(reverse("workbench:scene_data", args=[4]))
    assert response.content == shared("sample/expected/reldens-town.filtered.json").read_bytes()


def test_a_room_id_past_64_bits_is_no_room(admin_client, demo_game):
    assert admin_client.get(f"/reldens-admin/rooms/room/{10**30}/payload/").status_code == 404
    repair = admin_client.get("/reldens-admin/problems/repair/", {"room_id": "9" * 5000})
    assert "That problem is gone" in repair.text


def test_every_page_gives_the_size_that_send_all_really_sends(sample_game, admin_client):
    admin_client.post(reverse("config:send_all"), {"state": "on"})
    sent = admin_client.get(reverse("workbench:payload", args=[9])).context["payload"]
    for url in (
        reverse("admin:index"),
        list_url("rooms"),
        row_url("rooms", 9),
    ):
        assert size_text(sent.send_all_bytes) in text_of(admin_client.get(url)), url
    assert f"{sent.send_all_bytes:,} B" in text_of(admin_client.get(reverse("sync:changes")))


def test_the_heaviest_room_has_advice(sample_game, admin_client):
    advice = admin_client.get(reverse("workbench:payload", args=[9])).context["advice"]
    assert {item.idea.id.partition(":")[0] for item in advice} == {"halve", "resends"}
