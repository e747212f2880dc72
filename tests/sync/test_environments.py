import io
import json

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from reldens_admin.sync.models import Environment
from tests.support.games import EDGE
from tests.sync.helpers import move_player, pull_from, release, retitle
from tests.sync.two_games import add_npc, publish_to, run


def status():
    return {each["name"]: each for each in json.loads(run("status", "--json"))["environments"]}


def test_connecting_the_pulled_place_names_it(game):
    run("connect", "dev", game.url)
    assert list(Environment.objects.values_list("name", "is_pulled")) == [("dev", True)]
    with pytest.raises(CommandError, match="connected already, as dev"):
        run("connect", "other", game.url)


def test_a_password_is_only_in_the_private_file_and_goes_with_its_environment(
    admin_client, game_database
):
    path = settings.HOME / "source.json"
    with game_database.account("SELECT", "hunter2") as reader:
        said = [
            run("connect", "prod", reader.url),
            run("pull", "prod"),
            run("status"),
            run("status", "--json"),
        ]
    said += [
        admin_client.get("/reldens-admin/environments/").text,
        str(Environment.objects.values()),
    ]
    assert "hunter2" not in "".join(said)
    assert (path.stat().st_mode & 0o777, "hunter2" in path.read_text()) == (0o600, True)
    run("disconnect", "prod")
    assert "hunter2" not in path.read_text()


@pytest.mark.parametrize("name", ["", "a b", "../x", "x" * 41])
def test_a_name_is_a_plain_word(game, name):
    with pytest.raises(CommandError, match="Name it with"):
        run("connect", name, game.url)


def test_a_place_that_cannot_be_read_is_not_connected(db, empty_database):
    with pytest.raises(CommandError, match="has no table"):
        run("connect", "prod", empty_database.url)
    assert not Environment.objects.exists()


def test_an_unknown_name_lists_the_known_ones(dev):
    with pytest.raises(CommandError, match=r"named staging\. These are: dev"):
        run("publish", "--to", "staging")


def test_another_game_gets_no_release(dev):
    run("connect", "edge", EDGE / "content.sql")
    with pytest.raises(CommandError, match="another game"):
        run("export", "--to", "edge")


def test_status_shows_releases_and_only_real_drift(dev, prod):
    add_npc("twin", 100)
    run("publish", "--yes")
    retitle(5, "Released")
    release()
    retitle(8, "Pending")
    found = status()
    assert [(each["has"], each["lacks"], each["drift"]) for each in found.values()] == [
        ([1], [2], []),
        ([], [1, 2], []),
    ]
    prod.add_npc("twin-banker", 101)
    prod.change_npc("npc_1", title="Edgar", enabled=0)
    (prod.assets / "maps/reldens-town.png").unlink()
    assert status()["prod"]["drift"] == [
        "Object npc_1 differs in title and enabled.",
        "Object twin-banker is only in the game.",
        "File maps/reldens-town.png is only in the workspace.",
    ]
    assert "Has drifted in 3 places" in run("status")


def test_status_goes_on_past_a_game_that_is_down_and_then_fails(dev, prod):
    (dev.folder / ".env").write_text("")
    out = io.StringIO()
    with pytest.raises(CommandError, match="Could not compare dev"):
        call_command("status", stdout=out)
    assert "Has not drifted" in out.getvalue()


@pytest.mark.parametrize("command", ["publish", "rollback"])
def test_a_protected_environment_takes_its_name(dev, monkeypatch, command):
    retitle(5, "Bruce")
    run("publish", "--yes")
    retitle(5, "Edgar")
    run("connect", "dev", dev.folder, "--protected")
    pull_from(dev.database)  # By another road, it is still the same environment.
    for options, typed in ((["--yes"], ""), (["--confirm", "prod"], ""), ([], "y\n")):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(CommandError, match=r"protected|not prod"):
            run(command, *options)
    assert status()["dev"]["has"] == [1]
    monkeypatch.setattr("sys.stdin", io.StringIO("dev\n"))
    run(command)
    assert status()["dev"]["has"] == ([1, 2] if command == "publish" else [])


def restore_backup():
    (settings.HOME / "source.json").unlink()


def test_connecting_again_after_a_restore_keeps_it_the_pulled_game(dev):
    move_player()
    restore_backup()
    run("connect", "dev", dev.folder)
    publish_to("dev")
    assert dev.database.query("SELECT room_id FROM players_state") == ((2,),)


def test_a_restored_workspace_does_not_write_to_a_protected_game_unasked(dev):
    run("connect", "dev", dev.folder, "--protected")
    restore_backup()
    run("pull", dev.folder)
    retitle(5, "Bruce")
    with pytest.raises(CommandError, match="protected"):
        run("publish", "--yes")


def test_a_protected_game_is_protected_under_another_host_name(dev):
    run("connect", "dev", dev.folder, "--protected")
    run("pull", dev.database.url.replace("127.0.0.1", "localhost"))
    retitle(5, "Bruce")
    with pytest.raises(CommandError, match="protected"):
        run("publish", "--yes")


def test_a_url_in_place_of_a_name_shows_no_password(dev):
    with pytest.raises(CommandError) as error:
        publish_to("mysql://user:s3cret@127.0.0.1/game")
    assert "s3cret" not in str(error.value)
