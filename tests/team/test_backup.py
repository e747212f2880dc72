import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from players import moves
from players.models import Player
from reldens_admin.api.models import Token
from reldens_admin.engine.login import State
from reldens_admin.sync import baseline
from reldens_admin.sync.models import Release
from reldens_admin.team.backup import layout
from reldens_admin.workspace.models import Action, GameFile
from rooms.models import ReturnPoint, Room
from tests.support.games import ROOT, edit


def everything():
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models
    }


@pytest.fixture
def archive(demo_game, admin_user, tmp_path):
    edit(Room.objects.first(), title="Tab\t, backslash \\N, naïve 🌊\r\n")
    point = ReturnPoint.objects.first()
    moves.move(Player.objects.all(), State(point.room_id, point.x, point.y, "up"), author="test")
    Token(name="One").issue("test")
    Release.objects.create(number=1, name="First", changes=baseline.changes())
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_a_restore_brings_back_every_row_and_file(archive):
    saved, changes, blob = everything(), baseline.changes(), GameFile.objects.first().blob
    content = blob.read_bytes()
    edit(Room.objects.first(), title="Later")
    User.objects.create_user("later")
    blob.unlink()
    call_command("restore", archive, "--replace")
    assert everything() == saved
    assert baseline.changes() == changes
    assert blob.read_bytes() == content
    edit(Room.objects.first(), title="Work goes on")
    assert Action.objects.count() == len(saved["workspace.Action"]) + 1


def test_a_workspace_travels_to_a_new_sqlite_home_and_back(archive, tmp_path):
    """When the tests run on PostgreSQL, this crosses between the databases both ways."""
    saved, again = everything(), tmp_path / "again.zip"
    env = os.environ | {"RELDENS_ADMIN_HOME": str(tmp_path / "home"), "DATABASE_URL": ""}
    for command in (["restore", archive], ["backup", again]):
        subprocess.run([sys.executable, ROOT / "manage.py", *command], env=env, check=True)
    assert (tmp_path / "home/files" / GameFile.objects.first().digest).is_file()
    Token.objects.all().delete()
    call_command("restore", again, "--replace")
    assert everything() == saved


def test_only_the_owner_can_read_a_backup(archive):
    assert [(path.name, path.stat().st_mode & 0o777) for path in archive.parent.iterdir()] == [
        ("backup.zip", 0o600)
    ]


def test_a_game_is_overwritten_only_on_request(archive):
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", archive)


def test_an_empty_workspace_does_not_replace_a_backup(db, tmp_path):
    with pytest.raises(CommandError, match="empty"):
        call_command("backup", tmp_path / "backup.zip")


def test_a_home_without_the_files_does_not_replace_a_backup(archive, settings, tmp_path):
    good, settings.HOME = archive.read_bytes(), tmp_path / "another home"
    with pytest.raises(CommandError, match="Set RELDENS_ADMIN_HOME"):
        call_command("backup", archive)
    assert archive.read_bytes() == good


def test_a_damaged_backup_restores_nothing(archive, tmp_path):
    edit(Room.objects.first(), title="Later")
    current, cut, partial = everything(), tmp_path / "cut.zip", tmp_path / "partial.zip"
    cut.write_bytes(archive.read_bytes()[:5000])
    with zipfile.ZipFile(archive) as whole, zipfile.ZipFile(partial, "w") as part:
        for name in set(whole.namelist()) - {"tables/players"}:
            part.writestr(name, whole.read(name))
    for path in (cut, partial):
        with pytest.raises(CommandError, match="damaged"):
            call_command("restore", path, "--replace")
    assert everything() == current


def test_a_backup_of_a_later_version_is_refused(archive, monkeypatch):
    monkeypatch.setattr(layout, "schema", lambda: '{"migrations": [["api", "9999"]], "tables": {}}')
    call_command("backup", later := archive.with_name("later.zip"))
    monkeypatch.undo()
    with pytest.raises(CommandError, match="A later version"):
        call_command("restore", later, "--replace")


def test_a_backup_holds_the_files_that_a_publish_overwrote(archive):
    kept = layout.replaced_folder() / "0001/maps/old.png"
    kept.parent.mkdir(parents=True)
    kept.write_bytes(b"the only copy")
    call_command("backup", later := archive.with_name("later.zip"))
    shutil.rmtree(layout.replaced_folder())
    call_command("restore", later, "--replace")
    assert kept.read_bytes() == b"the only copy"
    shutil.rmtree(layout.replaced_folder())
