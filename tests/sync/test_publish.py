import errno
import io
import json
import os
import signal
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command
from pymysql.cursors import Cursor

from config.models import Config
from objects.models import GameObject
from players.models import PlayerState
from reldens_admin.sync import environments, pending
from reldens_admin.sync import publish as publishing
from reldens_admin.sync.models import Release
from reldens_admin.sync.publish import files
from reldens_admin.sync.publish.plan import Plan
from reldens_admin.sync.pull import pull
from reldens_admin.sync.sources import Source
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile
from rooms.models import Room
from tests.support.games import ROOT, edit, quiet, shared
from tests.support.uploads import png
from tests.sync.helpers import (
    delete,
    everything,
    in_game,
    in_workspace,
    make_project,
    move_player,
    publish,
    pull_from,
    release,
    retitle,
    save_file,
)

TOWN = "maps/reldens-town.json"


@pytest.fixture
def project(db, game_database, tmp_path):
    folder = make_project(tmp_path / "game", game_database)
    call_command("pull", folder)
    return folder


def change_map():
    old = GameFile.objects.get(path=TOWN).blob.read_bytes()
    save_file(TOWN, old + b"\n")
    return old, old + b"\n"


def assert_finished(game):
    assert (in_game(game), pending.unpublished()) == (in_workspace(), [])
    assert not Release.objects.waiting()


def test_publishing_applies_releases_and_then_the_pending_changes(game):
    retitle(5, "One")
    release()
    retitle(5, "Two")
    assert "empty for 5 minutes" in publish()
    assert_finished(game)
    assert [r.published_by for r in Release.objects.all()] == ["command line"] * 2
    assert "nothing to publish" in publish()


def test_it_warns_of_send_all_and_says_when_to_restart(game):
    edit(Config(scope="server", path="rooms/data/sendAll", value="1", type_id=3))
    said = publish()
    assert "Warning: sendAll is on" in said
    assert "needs a restart" in said


@pytest.mark.parametrize("answer", ["", "n\n"])
def test_it_asks_first(game, monkeypatch, answer):
    retitle(5, "Bruce")
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    with pytest.raises(CommandError, match="Nothing was done"):
        call_command("publish")
    assert in_game(game) != in_workspace()


def test_a_yes_holds_only_for_what_was_shown(game):
    retitle(5, "Bruce")
    plan = Plan.make(environments.pulled())
    retitle(8, "Unseen")
    publishing.publish(plan, author="test")
    assert [change.row_id for change in pending.changes()] == [8]
    assert not game.query("SELECT id FROM objects WHERE title = 'Unseen'")


def test_a_plan_does_not_outlast_a_pull(game):
    retitle(5, "Bruce")
    plan = Plan.make(environments.pulled())
    pull_from(game)
    with pytest.raises(UserError, match="changed since you saw it"):
        publishing.publish(plan, author="test")


def test_a_change_in_the_game_after_the_plan_was_made_stops_it_whole(game):
    retitle(5, "Bruce")
    plan = Plan.make(environments.pulled())
    game.query("UPDATE objects SET title = 'Edgar' WHERE id = 5")
    before = everything(game)
    with pytest.raises(UserError, match=r"objects 5 \(npc_1\): title has changed"):
        publishing.publish(plan, author="test")
    assert (everything(game), Release.objects.count(), len(pending.changes())) == (before, 0, 1)


def test_it_refuses_changes_that_introduce_errors(game):
    edit(GameObject.objects.get(pk=5), private_params='{"collisionType":3}')
    release()
    with pytest.raises(CommandError, match="would bring 1 error"):
        publish()


def test_it_needs_a_connected_game(sample_game):
    with pytest.raises(CommandError, match="No game is connected"):
        publish()


def test_drift_changes_nothing_and_a_pull_lets_a_retry_finish(game):
    retitle(5, "Bruce")
    game.query("UPDATE objects SET title = 'Edgar' WHERE id = 5")
    before = everything(game)
    with pytest.raises(CommandError, match="“Bruce” in the workspace and “Edgar” in the game"):
        publish()
    assert (everything(game), Release.objects.count(), len(pending.changes())) == (before, 0, 1)
    pull_from(game, "--ours")
    publish()
    assert_finished(game)


def test_a_row_blocked_by_a_plugins_table_goes_once_that_lets_it(game):
    game.query("CREATE TABLE quests (o INT UNSIGNED, FOREIGN KEY (o) REFERENCES objects (id))")
    game.query("INSERT INTO quests VALUES (13)")
    delete(GameObject.objects.get(pk=13))
    with pytest.raises(CommandError, match="quests still uses objects 13"):
        publish()
    game.query("DELETE FROM quests")
    publish()
    assert_finished(game)


@pytest.mark.parametrize("lost_at", ["UPDATE `objects`", "COMMIT", "after COMMIT"])
def test_a_retry_finishes_after_a_lost_connection(game, monkeypatch, lost_at):
    edit(Room.objects.get(pk=5), title="Woods")
    retitle(5, "Bruce")
    start, execute = in_game(game), Cursor.execute

    def execute_unluckily(cursor, query, args=None):
        if query.startswith(lost_at.removeprefix("after ")):
            if lost_at.startswith("after"):
                execute(cursor, query)
            game.query(f"KILL {cursor.connection.thread_id()}")
        return execute(cursor, query, args)

    with monkeypatch.context() as patch:
        patch.setattr(Cursor, "execute", execute_unluckily)
        with pytest.raises(CommandError):
            publish()
    assert in_game(game) == (in_workspace() if lost_at.startswith("after") else start)
    retitle(5, "Edited meanwhile")
    publish()
    assert_finished(game)


KILLED_AFTER_THE_GAME_COMMITS = """
import os, signal, django
django.setup()
from django.core.management import call_command
from reldens_admin.sync.publish import files
files.write = lambda *args: os.kill(os.getpid(), signal.SIGKILL)
call_command("publish", "--yes")
"""


def test_a_retry_finishes_after_a_kill_between_the_games_commit_and_ours(game_database, tmp_path):
    env = os.environ | {
        "RELDENS_ADMIN_HOME": str(tmp_path),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "reldens_admin.settings",
    }

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    def start_x():
        return game_database.query("SELECT value FROM config WHERE path LIKE '%%initialState/x'")

    python("manage.py", "pull", game_database.url)
    python("manage.py", "config", "set", "server/players/initialState/x", "401")
    assert python("-c", KILLED_AFTER_THE_GAME_COMMITS).returncode == -signal.SIGKILL
    assert start_x() == (("401",),)
    python("manage.py", "config", "set", "server/players/initialState/x", "402")
    assert python("manage.py", "publish", "--yes").stderr.count("Published “Release") == 1
    status = json.loads(python("manage.py", "status", "--json").stdout)
    assert [release["state"] for release in status["releases"]] == ["applied"] * 2
    assert start_x() == (("402",),)


def test_the_mirror_follows_the_players_that_a_publish_moves(game):
    move_player()
    publish()
    assert PlayerState.objects.get().room_id == 2
    move_player(3)
    game.query("UPDATE players_state SET x = 1")
    assert "Skipped players 1 (ImRoot)" in publish()
    assert (PlayerState.objects.get().x, pending.changes()) == (1, [])


def test_a_copy_read_before_a_publish_is_not_merged_after_it(game):
    copy = Source(url=game.url).read(quiet)
    retitle(5, "Bruce")
    publish()
    with pytest.raises(UserError, match="Pull again"):
        pull(copy)


def test_files_go_into_the_theme_and_dist_and_what_they_replace_is_kept(project):
    old, new = change_map()
    save_file("custom/sprites/new/a.json", b"{}")
    publish()
    kept = files.backups(Release.objects.get().slug)
    for folder, backup in (("theme/mine/assets", "assets"), ("dist/assets", "dist")):
        assert (project / folder / TOWN).read_bytes() == new
        assert (project / folder / "custom/sprites/new/a.json").stat().st_mode & 0o777 == 0o644
        assert (kept / backup / TOWN).read_bytes() == old
    call_command("pull")
    assert pending.unpublished() == []


def test_a_deleted_file_is_announced_and_kept(project):
    save_file("maps/spare.json", b"{}")
    assert "it writes 1 file." in publish()
    delete(GameFile.objects.get(path="maps/spare.json"))
    assert "it deletes 1 file (maps/spare.json)." in publish()
    assert not list(project.rglob("spare.json"))
    assert len(list(files.backups(Release.objects.last().slug).rglob("spare.json"))) == 2


def test_a_file_that_has_changed_in_the_game_stops_everything(project, game_database):
    change_map()
    retitle(5, "Bruce")
    (project / "theme/mine/assets" / TOWN).write_text("theirs")
    before = everything(game_database)
    with pytest.raises(CommandError, match=r"reldens-town\.json was changed on both sides"):
        publish()
    assert everything(game_database) == before


def test_a_retry_writes_the_files_that_a_full_disk_stopped(project, game_database, monkeypatch):
    _, new = change_map()
    retitle(5, "Bruce")

    def fail(path, *args):
        raise OSError(28, "No space left on device", path)

    with monkeypatch.context() as patch:
        patch.setattr(files.storage, "write_atomically", fail)
        with pytest.raises(CommandError, match=r"No space left on device\. Publish again"):
            publish()
    publish()
    assert (project / "dist/assets" / TOWN).read_bytes() == new
    assert_finished(game_database)


def test_files_are_not_published_without_a_folder_for_them(game):
    pull_from(game, "--assets", shared("sample/assets"))
    pull_from(game)
    change_map()
    with pytest.raises(CommandError, match="assets folder is not known"):
        publish()


def test_a_full_disk_is_named_and_leaves_no_stray_file(project, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_file("custom/sprites/new.png", png())
    before = set(project.rglob("*"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CommandError, match=r"Cannot write .*new\.png: No space left"):
        publish()
    assert set(project.rglob("*")) == before
