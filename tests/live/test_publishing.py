"""Publishing to a game whose plugin is played by the test."""

import random

import pytest
from django.core.management import CommandError
from django.urls import reverse

from config.editing import set_value
from reldens_admin.live import asking, courier
from reldens_admin.sync import environments
from reldens_admin.sync.publish import publish
from reldens_admin.sync.publish.plan import Plan
from reldens_admin.workspace.errors import UserError
from tests.support.stand_in import StandIn, digest
from tests.sync.helpers import retitle, save_file
from tests.sync.two_games import run

TOWN, NPC, SOUND = "reldens-town", 5, "audio/theme.ogg"


def ship(name="Shipped"):
    """Publish, and do not wait for the game."""
    return publish(Plan.make(environments.named("dev"), name=name, author="test"), author="test")


def count(game, table):
    return game.query(f"SELECT COUNT(*) FROM reldens_admin_{table}")[0][0]


def test_a_publish_and_its_rollback_bring_files_to_a_game_known_by_mysql_alone(game, plugin):
    content = random.Random(1).randbytes(500_000)
    save_file(SOUND, content)
    retitle(NPC, "Smith")
    with game.account("SELECT, INSERT, UPDATE, DELETE") as limited, plugin.answering() as got:
        run("connect", "dev", limited.url)
        said = run("publish", "--yes", "--name", "A smith")
        assert "takes this with no restart" in said
        assert f"Made again now: {TOWN}." in said
        assert said.endswith("In the running game: Live.\n")
        run("rollback", "--yes", "--when", "empty")
    there, back = got
    assert (there["title"], there["rooms"], there["when"]) == ("Release 1: A smith", [TOWN], "now")
    sent = {"path": SOUND, "before": None, "after": digest(content), "size": len(content)}
    assert there["files"] == [sent]
    assert plugin.file(digest(content)) == content
    assert game.query("SELECT MAX(LENGTH(data)) FROM reldens_admin_chunks") == ((256 * 1024,),)
    assert (back["title"], back["when"]) == ("Rollback of Release 1: A smith", "empty")
    assert back["files"] == [sent | {"before": digest(content), "after": None, "size": 0}]


def test_the_release_and_its_command_are_kept_together_or_not_at_all(game, plugin):
    retitle(NPC, "Smith")
    game.query("ALTER TABLE reldens_admin_commands ADD CHECK (verb = 'none')")
    with pytest.raises(UserError, match="Nothing was published"):
        ship()
    assert game.query("SELECT id FROM objects WHERE title = 'Smith'") == ()


def test_a_failure_is_told_with_its_reason_until_a_rollback_settles_it(plugin, status):
    retitle(NPC, "Smith")
    failing = plugin.answering("failed", reason="The map <b>broke</b>.")
    with failing, pytest.raises(CommandError, match=r"running game: Failed\. The map <b>broke"):
        run("publish", "--yes")
    assert "The map &lt;b&gt;broke" in status()
    with plugin.answering():
        set_value("server/players/drop/percent", 7, author="test")
        run("send", "server/players/drop/percent", "--yes")
        assert "Failed" in status()
        run("rollback", "--yes")
    assert "Failed" not in status()


def test_trying_again_leaves_out_a_file_that_a_later_publish_has_replaced(plugin, admin_client):
    save_file(SOUND, b"first")
    save_file("audio/other.ogg", b"other")
    ship()
    (failed,) = plugin.answer("failed", reason="The disk is full.")
    save_file(SOUND, b"second")
    ship()
    plugin.answer()
    admin_client.post(reverse("live:try_again", args=[failed["id"]]))
    (again,) = plugin.commands()
    assert [file["path"] for file in again["files"]] == ["audio/other.ogg"]


def test_a_protected_game_waits_for_its_rooms_until_someone_hurries_it(
    plugin, status, admin_client
):
    environments.named("dev").update(is_protected=True)
    retitle(NPC, "Smith")
    with plugin.answering("waiting", rooms=[TOWN]) as got:
        said = run("publish", "--confirm", "dev")
    assert got[0]["when"] == "empty"
    assert f"Waiting for the room to empty. Players are in {TOWN}." in said
    assert "Do it now" in status()
    admin_client.post(reverse("live:hurry", args=[got[0]["id"]]))
    assert [(each["rooms"], each["when"]) for each in plugin.commands()] == [([TOWN], "now")]


def test_a_restart_is_needed_until_every_process_has_had_one(game, plugin, status):
    other = StandIn(game, "host:8081").start()
    set_value("server/actions/pvp/battleTimeOff", 7, author="test")
    ship()
    plugin.answer()
    assert "Being applied" in status()
    other.answer()
    assert "Needs a restart" in status()
    assert "The game reads server/actions/pvp/battleTimeOff only at startup." in status()
    plugin.start()
    assert "Needs a restart" in status()
    other.start()
    assert "Live Release 1: Shipped" in status()


def test_a_stopped_game_finds_its_commands_and_its_start_ends_the_notice(plugin, status):
    plugin.stop()
    plugin.has_file("audio/unrelated.ogg", b"")
    retitle(NPC, "Smith")
    for content in (b"first", b"second"):
        save_file(SOUND, content)
        assert "Waiting for the game to start" in run("publish", "--yes")
    assert "Not running" in status()
    assert environments.named("dev").restart_notices.count() == 1
    assert [plugin.file(c["files"][0]["after"]) for c in plugin.start().answer()] == [
        b"first",
        b"second",
    ]
    assert "Live" in status()
    assert environments.named("dev").restart_notices.count() == 0


def test_with_no_plugin_a_notice_stays_until_it_is_dismissed(game, admin_client, status):
    retitle(NPC, "Smith")
    assert "running game" not in run("publish", "--yes")
    assert "It has no plugin" in status()
    assert "Restart needed" in admin_client.get(reverse("admin:index")).text
    notice = environments.named("dev").restart_notices.get()
    admin_client.post(reverse("live:dismiss", args=[notice.pk]))
    assert "Restart needed" not in admin_client.get(reverse("admin:index")).text


def test_a_removed_plugin_can_be_forgotten_and_a_running_one_cannot(plugin, admin_client, status):
    admin_client.post(reverse("live:forget"))
    assert "Running" in status()
    plugin.stop()
    admin_client.post(reverse("live:forget"))
    assert "It has no plugin" in status()


def test_a_plugin_of_another_protocol_is_named_and_gets_no_command(plugin, status):
    for protocol, cure in ((0, "Install the plugin again."), (2, "Update the panel.")):
        plugin.start(protocol, rooms="another shape")
        retitle(NPC, cure)
        assert cure in run("publish", "--yes")
        assert cure in status()
    assert plugin.commands() == []


def test_the_games_own_files_are_neither_replaced_unseen_nor_deleted_by_a_rollback(plugin):
    plugin.has_file(SOUND, b"theirs")
    save_file(SOUND, b"ours")
    with pytest.raises(UserError, match=f"another version of {SOUND}"):
        ship()
    save_file(SOUND, b"theirs")
    with plugin.answering() as got:
        run("publish", "--yes")
        run("rollback", "--yes")
    assert [command["files"] for command in got] == [[], []]


def test_a_mended_file_replaces_the_one_that_a_failed_publish_left(plugin):
    for content, state in ((b"good", "live"), (b"broken", "failed"), (b"mended", "live")):
        save_file(SOUND, content)
        ship()
        (last,) = plugin.answer(state)
        plugin.has_file(SOUND, b"good")
    assert last["files"][0]["before"] == digest(b"good")


def test_many_files_go_ahead_in_commands_of_their_own(plugin, monkeypatch):
    monkeypatch.setattr(courier, "FILES_AT_ONCE", 2)
    for number in range(3):
        save_file(f"audio/{number}.ogg", b"x" * number)
    ship()
    assert [(len(c["files"]), c["reload"]) for c in plugin.commands()] == [(2, []), (1, ["audio"])]
    assert count(plugin.database, "chunks") == 3


def test_old_commands_and_their_chunks_go_once_every_process_has_them(game, plugin):
    absent = StandIn(game, "host:8081").start()
    save_file(SOUND, b"old")
    ship()
    plugin.answer()
    game.query("UPDATE reldens_admin_commands SET created_at = created_at - INTERVAL 8 DAY")
    absent.stop(seconds_ago=9 * 86_400)
    retitle(NPC, "One")
    ship()
    assert plugin.file(digest(b"old")) == b"old"
    absent.stop(seconds_ago=31 * 86_400)
    retitle(NPC, "Two")
    ship()
    assert [count(game, t) for t in ("chunks", "commands", "results", "processes")] == [0, 2, 0, 1]


def test_a_game_that_does_not_answer_is_not_called_live(plugin, monkeypatch):
    monkeypatch.setattr(asking, "WAIT_SECONDS", 0)
    retitle(NPC, "Smith")
    assert "Being applied. The game has not answered yet." in run("publish", "--yes")
