"""What release 0.1.0 wrote opens whole.

The files in `0.1.0/` were written by commit 322849e. It pulled the demo game, with a database as
its source, and added three people and two tokens. It retitled the inn and raised a price, and cut
those as a release. It then added a setting and a sprite, and deleted the peddler.
"""

import os
import subprocess
import sys
import uuid
import zipfile
from pathlib import Path

import psycopg
import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from items.models import Item
from objects.models import GameObject, Price
from reldens_admin.api.models import Token
from reldens_admin.demo.goods import ITEMS
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.sync import pending
from reldens_admin.sync.export import pending_sql, seed_sql
from reldens_admin.sync.merge.conflicts import Choices, Side
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull import pull
from reldens_admin.workspace import lint, loader
from reldens_admin.workspace.errors import NeedsPull
from reldens_admin.workspace.models import Action, GameFile
from reldens_admin.workspace.undo import undo
from rooms.models import Room
from skills.models import Stat
from tests.support.demo import _built
from tests.support.games import ROOT, edit
from tests.support.uploads import errors_of, upload

RELEASED = Path(__file__).with_name("0.1.0")
SHOW_SOURCE = """
from reldens_admin.sync.environments import pulled_source
print(pulled_source().address.password)
"""


@pytest.fixture
def old_home(db, tmp_path):
    """The environment of a released workspace, on the kind of database that the tests run on."""
    home = tmp_path / "home"
    env = os.environ | {"RELDENS_ADMIN_HOME": str(home), "DATABASE_URL": ""}
    if connection.vendor == "sqlite":
        zipfile.ZipFile(RELEASED / "sqlite-home.zip").extractall(home)
        yield env
        return
    zipfile.ZipFile(RELEASED / "postgres-home.zip").extractall(home)
    server, name = os.environ["TEST_DATABASE_URL"], f"test_upgrade_{uuid.uuid4().hex}"
    url = f"{server.rpartition('/')[0]}/{name}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        with psycopg.connect(url) as old:
            old.execute((home / "workspace.sql").read_text("utf-8"))
        yield env | {"DATABASE_URL": url}
        admin.execute(f"DROP DATABASE {name}")


def manage(env, *arguments):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout


def assert_whole(client):
    assert (Room.objects.count(), Item.objects.count()) == (4, 7)
    assert all(file.blob.stat().st_size == file.size for file in GameFile.objects.all())
    assert [p.message for p in lint.all_problems(loader.load_game()) if p.is_error] == []

    release = Release.objects.waiting().get()
    assert {change.table for change in release.changes} == {"rooms", Price.table}
    assert "The Straight Lantern" in release.up
    assert {change.table for change in pending.changes() if change.after} == {
        "config",
        "game_files",
    }

    for name, number, status in (("deploy", 0, 200), ("of-disabled", 1, 401)):
        bearer = {"Authorization": f"Bearer rat_only-a-test-{number}"}
        answer = client.get(reverse("api:scope", args=["server"]), headers=bearer)
        assert answer.status_code == status, name
    assert Token.objects.get(name="deploy").owner.username == "admin"
    assert User.objects.get(username="editor").has_perm("items.change_item")

    assert Action.objects.count() == 5
    undo(Action.objects.first(), author="test")
    assert GameObject.objects.get(object_class_key="peddler").prices.filter(required_quantity=99)
    assert len(pending.changes()) == 2


def test_a_released_workspace_opens_whole(old_home, client, tmp_path):
    assert manage(old_home, "shell", "-v", "0", "-c", SHOW_SOURCE) == "only-a-test\n"
    manage(old_home, "backup", tmp_path / "upgraded.zip")
    call_command("restore", tmp_path / "upgraded.zip")
    assert_whole(client)


@pytest.fixture
def restored(db):
    call_command("restore", RELEASED / "backup.zip")


def test_a_released_backup_restores_whole(restored, client):
    assert_whole(client)


def test_tables_that_were_only_mirrored_wait_for_a_pull(restored, client):
    client.force_login(User.objects.get(username="admin"))
    for url in (list_url("items_item"), row_url("items_item", 1), list_url("rewards_events")):
        page = client.get(url, follow=True)
        assert "Pull the game again to edit" in page.text
        assert not page.context["has_add_permission"]
    with pytest.raises(NeedsPull):
        edit(Item.objects.first(), label="Half")
    with pytest.raises(NeedsPull):
        edit(Stat.objects.first(), label="Half")
    assert "INTO `items_item`" not in seed_sql() + pending_sql()

    before = {change.table for change in pending.changes()}
    # The peddler, whom the workspace deleted, has gained wares in the demo since.
    pull(_built(), choices=Choices(otherwise=Side.OURS))
    assert {change.table for change in pending.changes()} == before
    assert Item.objects.filter(type__isnull=False).count() == len(ITEMS)
    edit(Stat.objects.get(key="hp"), description="Whole")
    edit(Item.objects.first(), label="Whole")
    assert "Whole" in pending_sql()
    assert "INTO `items_item`" in seed_sql()


def test_a_released_room_archive_opens_whole(demo_game, admin_client):
    archive = upload("room.zip", (RELEASED / "room.zip").read_bytes())
    admin_client.post(reverse("library:add_archive"), {"archive": archive, "name": "old-wood"})
    room = Room.objects.get(name="old-wood")
    assert (room.game_objects.count(), room.change_points.count()) == (3, 4)
    assert room.game_objects.filter(rewards__item__key="spores").exists()
    assert errors_of(room) == []
