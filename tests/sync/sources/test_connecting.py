import io

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from reldens_admin.sync.sources.database import Address
from reldens_admin.sync.sources.project import Project
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile, Workspace
from rooms.models import Room
from tests.support.games import shared
from tests.sync.helpers import add_room, in_workspace, make_project, pull_from

PASSWORD = "s3cr@t/p#ss${x}é"


def test_a_database_gives_the_same_rows_as_its_dump_and_needs_only_select(
    sample_game, game_database
):
    expected = in_workspace()
    with game_database.account("SELECT") as reader:
        assert "9 rooms for Reldens 39.8" in pull_from(reader)
    assert in_workspace() == expected


def test_it_reads_one_consistent_snapshot(db, game_database):
    class Meddler(io.StringIO):
        def write(self, text):
            game_database.query("UPDATE rooms SET title = 'Too late'")

    call_command("pull", game_database.url, stderr=Meddler())
    assert not Room.objects.filter(title="Too late")


def test_the_password_is_kept_only_in_a_private_file(admin_client, game_database):
    with game_database.account("SELECT", "hunter2") as reader:
        said = pull_from(reader)
        game_database.query("UPDATE rooms SET title = 'Again'")
        call_command("pull")
    assert Room.objects.filter(title="Again")
    pages = [
        admin_client.get(f"/reldens-admin/{path}").text
        for path in ("", "pull/", "changes/publish/")
    ]
    assert "hunter2" not in "".join([said, *pages, str(vars(Workspace.load()))])
    assert (settings.HOME / "source.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda url: url.replace("hunter2", "hunter2/#"), "Access denied"),
        (lambda url: url + "_other", "Cannot connect"),
        (lambda url: url.replace("mysql:", "msql:"), "Write the database's URL"),
        (lambda url: url.removeprefix("mysql://"), "Write the database's URL"),
        (lambda url: url.rpartition("/")[0], "Write the database's URL"),
        (lambda url: url + "?sslmode=require", "only TLS option"),
    ],
)
def test_no_error_shows_the_password(db, empty_database, mistake, complaint):
    with (
        empty_database.account("SELECT", "hunter2") as reader,
        pytest.raises(CommandError, match=complaint) as error,
    ):
        call_command("pull", mistake(reader.url))
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("DROP TABLE respawn", "has no table respawn"),
        ("ALTER TABLE rooms DROP server_url", "the table rooms has no column server_url"),
    ],
)
def test_a_missing_table_or_column_is_named(db, game_database, damage, complaint):
    game_database.query(damage)
    with pytest.raises(CommandError, match=complaint):
        pull_from(game_database)


def test_a_project_folder_gives_the_database_the_theme_and_the_version(db, game_database, tmp_path):
    with game_database.account("SELECT", PASSWORD) as reader:
        folder = make_project(tmp_path / "game", reader)
        package = folder / "node_modules/reldens/package.json"
        package.parent.mkdir(parents=True)
        package.write_text('{"version": "4.0.0-beta.39.10"}')
        call_command("pull", folder)
    assert (Room.objects.count(), Workspace.load().version_name) == (9, "39.9")
    assert GameFile.objects.filter(path="maps/reldens-town.json")
    assert "s3cr" not in (settings.HOME / "source.json").read_text()


def test_a_project_may_name_its_database_by_url(tmp_path):
    (tmp_path / ".env").write_text("RELDENS_DB_URL=mysql://me:a%40b@db.example/game?pool=2")
    assert Project(tmp_path).address == Address("db.example", 3306, "game", "me", "a@b")


def test_a_folder_that_is_no_project_says_so(tmp_path):
    with pytest.raises(UserError, match=r"has no \.env file"):
        _ = Project(tmp_path).address


def test_naming_files_says_that_the_connection_ends(db, game_database):
    pull_from(game_database)
    add_room()
    said = io.StringIO()
    call_command("pull", shared("sample/dump.sql"), stderr=said)
    assert f"{game_database.name} is no longer connected" in said.getvalue()
    assert "Pulled 9 rooms" in said.getvalue()


def test_with_no_source_it_reads_the_last_files_again_from_anywhere(db, monkeypatch, tmp_path):
    with pytest.raises(CommandError, match=r"Name \.sql files"):
        call_command("pull")
    monkeypatch.chdir(shared("sample"))
    call_command("pull", "dump.sql", "--assets", "assets", "--reldens", "39.9")
    monkeypatch.chdir(tmp_path)
    said = io.StringIO()
    call_command("pull", stderr=said)
    assert "Copying maps" in said.getvalue()
    assert "9 rooms for Reldens 39.9" in said.getvalue()
