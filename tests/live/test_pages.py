"""What pages show of the running game."""

import socket

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.live.models import Character
from reldens_admin.sync import environments
from reldens_admin.sync.sources import Source, connection
from tests.support.people import client_with
from tests.support.stand_in import StandIn
from tests.sync.helpers import retitle

TOWN = "reldens-town"
ANA, BEN = ({"player_id": n, "name": name, "room": TOWN} for n, name in ((1, "Ana"), (2, "<Ben>")))
REPORT = {
    "rooms": [{"name": TOWN, "players": 2}],
    "online": [ANA, BEN],
    "online_count": 2,
    "measured": {TOWN: {"bytes": 4321, "encoding": "filtered"}},
}
PLACE = {"room": TOWN, "x": 16, "y": 48}


def test_the_processes_of_a_game_add_up_and_names_need_a_permission(game, plugin, status):
    plugin.start(**REPORT)
    StandIn(game, "host:8081").start(**REPORT)
    StandIn(game, "host:8082").start(**REPORT).stop()
    assert f"Reldens 39.8, in 2 processes Open rooms: {TOWN} (4). 4 players online: " in status()
    assert "Ana" not in client_with("view_workspace").get(reverse("live:status")).text


def test_no_page_waits_for_a_database_that_never_answers(game, admin_client, status):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"mysql://nobody@127.0.0.1:{mute.getsockname()[1]}/game"
        connection.keep(environments.named("dev"), Source(url=url))
        for page in (reverse("admin:index"), reverse("workbench:payload", args=[4])):
            assert "data-follow" in admin_client.get(page).text
        mute.setblocking(False)
        with pytest.raises(BlockingIOError):
            mute.accept()
    assert "Cannot connect to mysql://nobody@127.0.0.1" in status()


def test_play_here_never_moves_a_character_that_was_not_chosen(plugin, admin_client):
    def play(**more):
        headers = {"Accept": "application/json"}
        return str(
            admin_client.post(reverse("live:play_here"), PLACE | more, headers=headers).json()
        )

    plugin.start(online=[ANA])
    assert "Which character is yours?" in play()
    assert "has just left" in play(character="999:1")
    assert plugin.commands() == []
    with plugin.answering("failed", reason="The game has no such room."):
        key = f"{environments.named('dev').pk}:1"
        assert "Ana was not moved. The game has no such room." in play(character=key)
    assert "Which character is yours?" in play(another="1")
    assert "Which character is yours?" in play()
    with plugin.answering():
        assert "Moved Ana here" in play(character=key)
    plugin.start(online=[ANA | {"name": "Another with her id"}])
    assert "Ana is not online in dev." in play()
    environments.named("dev").update(is_protected=True)
    editor = client_with("view_player", "add_playermove")
    editor.post(reverse("live:play_here"), PLACE | {"character": key})
    assert (plugin.commands(), Character.objects.count()) == ([], 1)


def test_in_a_browser_a_publish_is_followed_until_it_is_live(page, plugin):
    plugin.start(**REPORT)
    retitle(5, "Smith")
    page.goto(reverse("sync:publish"))
    page.get_by_label("When the room is empty").check()
    page.get_by_role("button", name="Publish to dev").click()
    expect(page.locator(".publishes")).to_contain_text("Being applied")
    assert plugin.answer()[0]["when"] == "empty"
    expect(page.locator(".publishes .badge")).to_have_text("Live")
    expect(page.locator(".running-games")).to_contain_text("2 players online: <Ben>, Ana.")

    page.goto(reverse("workbench:payload", args=[4]))
    expect(page.locator(".meter", has_text="Measured in dev")).to_contain_text("4,321 bytes")

    page.goto(f"{reverse('editor:room', args=[4])}#tile-588")
    with plugin.answering() as got:
        page.get_by_role("button", name="Play here").click()
        page.get_by_label("Which character is yours?").select_option(label="<Ben>, in dev")
        page.get_by_role("button", name="Move it here").click()
        expect(page.get_by_text("Moved <Ben> here")).to_be_visible()
        page.reload()
        page.get_by_role("button", name="Play here").click()
        expect(page.get_by_text("Moved <Ben> here")).to_be_visible()
    moves = [(c["verb"], c["player_id"], c["room"], c["x"], c["y"]) for c in got]
    assert moves == [("move", 2, TOWN, 400, 400)] * 2
