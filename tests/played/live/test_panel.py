"""The panel's pages and commands, with the real plugin at the other end."""

from django.urls import reverse

from reldens_admin.sync import environments
from tests.sync.helpers import save_file
from tests.sync.two_games import run

TOWN, FOREST = "reldens-town", "reldens-forest"


def test_an_installed_plugin_takes_files_by_mysql_alone_and_plays_here(
    reldens, game_database, admin_client
):
    run("plugin", "install", str(reldens.folder), "--yes")
    run("connect", "dev", game_database.url)
    reldens.restart()
    player = reldens.join(TOWN)

    save_file("audio/bell.ogg", b"ding")
    assert run("publish", "--yes").endswith("Live.\n")
    assert (reldens.folder / "dist/assets/audio/bell.ogg").read_bytes() == b"ding"

    [(player_id,)] = game_database.query("SELECT id FROM players WHERE name = 'Guest1'")
    chosen = {"character": f"{environments.named('dev').pk}:{player_id}"}
    answer = admin_client.post(
        reverse("live:play_here"), chosen | {"room": FOREST, "x": 640, "y": 720}
    )
    assert "Moved Guest1 here" in answer.text
    player.wait_for_room(FOREST)
    assert player.position == (640, 720)
