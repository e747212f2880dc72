"""Games whose servers are slow, small, old or shared."""

import threading
import time

import pytest
from django.core.management import CommandError, call_command
from django.db import connection as workspace_database
from django.urls import reverse

from config.models import Config
from objects.models import GameObject
from reldens_admin.api.models import Token
from reldens_admin.sync import environments, pending
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.sources import connection
from reldens_admin.workspace.models import GameFile
from rooms.models import Room
from tests.support.games import edit, shared
from tests.support.uploads import png
from tests.sync.helpers import (
    delete,
    editing,
    in_game,
    in_workspace,
    make_project,
    publish,
    pull_from,
    retitle,
)


def test_the_panel_works_on_while_a_publish_waits_on_the_game(transactional_db, game, client):
    bearer = {"Authorization": f"Bearer {Token(name='game').issue('test')}"}
    edit(Config.objects.filter(type=1).first(), value="changed")
    game.query("LOCK TABLES config READ")
    publishing = threading.Thread(target=lambda: (publish(), workspace_database.close()))
    publishing.start()
    try:
        while not any("Waiting for table" in str(row) for row in game.query("SHOW PROCESSLIST")):
            assert publishing.is_alive()
            time.sleep(0.02)
        retitle(5, "Saved meanwhile")
        assert client.get(reverse("api:scope", args=["client"]), headers=bearer).status_code == 200
    finally:
        game.query("UNLOCK TABLES")
        publishing.join()
    assert game.query("SELECT COUNT(*) FROM config WHERE value = 'changed'") == ((1,),)
    assert [change.after["title"] for change in pending.changes()] == ["Saved meanwhile"]


def test_latin1_tables_take_one_publish_after_another(game):
    game.query("ALTER TABLE objects MODIFY title varchar(255) CHARACTER SET latin1")
    for title in ("José", "Joe"):
        retitle(5, title)
        publish()
        assert game.query("SELECT title FROM objects WHERE id = 5") == ((title,),)


def test_no_statement_outgrows_a_small_packet(game):
    with editing():
        for number in range(30):
            Config.objects.create(
                scope="server", path=f"big/n{number}", value="a" * 40_000, type_id=1
            )
    result = game.run(pending_sql(), "--max-allowed-packet=1M")
    assert result.returncode == 0, result.stderr[-300:]
    assert max(map(len, pending_sql().split(";\n"))) < 2**20
    assert in_game(game) == in_workspace()


def test_the_reverse_of_a_deletion_brings_back_a_plugins_columns(game):
    game.query("ALTER TABLE objects ADD mood varchar(20) DEFAULT 'calm', ADD seal blob")
    game.query("UPDATE objects SET mood = 'it''s grim', seal = x'00ff' WHERE id = 13")
    pull_from(game)
    delete(GameObject.objects.get(pk=13))
    game.load(pending_sql())
    game.load(pending_sql(down=True))
    assert game.query("SELECT mood, seal FROM objects WHERE id = 13") == (("it's grim", b"\0\xff"),)


def test_a_room_with_audio_in_the_game_is_not_deleted_without_a_choice(game):
    game.query("UPDATE audio SET room_id = 7 LIMIT 1")
    delete(Room.objects.get(pk=7))
    with pytest.raises(CommandError, match="the game changed or added audio"):
        publish()


def test_a_file_that_somebody_else_has_come_to_use_is_not_deleted(db, game_database, tmp_path):
    folder = make_project(tmp_path / "game", game_database)
    for assets in ("theme/mine/assets", "dist/assets"):
        (folder / assets / "custom/sprites/x.png").write_bytes(png())
    call_command("pull", folder)
    game_database.query("UPDATE objects_assets SET asset_file = 'x.png' WHERE object_id = 13")
    delete(GameFile.objects.get(path="custom/sprites/x.png"))
    with pytest.raises(CommandError, match=r"x\.png"):
        publish()
    assert (folder / "theme/mine/assets/custom/sprites/x.png").exists()


def test_a_pull_that_dies_before_its_commit_keeps_the_connection(game, monkeypatch):
    def keep_and_die(*args, **kwargs):
        keep(*args, **kwargs)
        raise KeyboardInterrupt

    keep, before = connection.keep, environments.pulled_source()
    monkeypatch.setattr(connection, "keep", keep_and_die)
    with pytest.raises(KeyboardInterrupt):
        call_command("pull", shared("sample/dump.sql"))
    assert environments.pulled_source() == before


def test_an_earlier_backup_is_still_connected(game, tmp_path):
    call_command("backup", tmp_path / "backup.zip")
    pull_from(game)
    call_command("restore", tmp_path / "backup.zip", "--replace")
    assert environments.pulled_source().is_live


def test_a_home_folder_of_nobody_is_a_plain_error(db):
    with pytest.raises(CommandError, match="nosuchuser"):
        call_command("pull", "~nosuchuser/game")
