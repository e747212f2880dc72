import gzip

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from config.models import Config
from objects.models import GameObject
from reldens_admin.sync import pending
from reldens_admin.sync.export import pending_sql, seed_sql
from reldens_admin.sync.models import Release
from reldens_admin.sync.views import changes
from rooms.models import Room
from tests.support.games import edit, shared
from tests.sync.helpers import (
    add_enemy,
    delete,
    in_game,
    in_workspace,
    move_player,
    pull_from,
    release,
    retitle,
    save_file,
)


def url(name, *args):
    return reverse(f"sync:{name}", args=args)


def upload(client, **data):
    dump = SimpleUploadedFile("dump.sql.gz", gzip.compress(shared("sample/dump.sql").read_bytes()))
    return client.post(
        url("pull"), {"how": "upload", "sql": dump} | data, headers={"Accept": "application/json"}
    )


@pytest.fixture
def client_with(client, django_user_model):
    def log_in(*codenames):
        user = django_user_model.objects.create_user("member", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client.force_login(user)
        return client

    return log_in


def test_changes_are_listed_by_thing_with_their_effects_and_sql(admin_client, sample_game):
    edit(GameObject.objects.get(pk=5), title="<b>Bruce", private_params='{"collisionType":3}')
    delete(Room.objects.get(pk=8))
    edit(Config.objects.get(path="players/initialState/x"), value="401")
    save_file("custom/sprites/new.json", b"{}")
    move_player()
    response = admin_client.get(url("changes"))
    tables = [each.thing.changes[0].table for each in response.context["listed"]]
    assert sorted(tables) == ["config", "game_files", "objects", "player_moves", "rooms"]
    assert response.context["sql"] == pending_sql()
    assert response.context["writes"].startswith("-- Delete ")
    assert "@drift" not in response.context["writes"]
    assert "<b>Bruce" not in response.text
    assert "new problem" in response.text
    assert "All of it together would bring" in response.text
    assert {e.room.id for e in response.context["effects"]["resized"]} == {4, 8}


def test_the_pages_queries_do_not_grow_with_the_changes(admin_client, sample_game):
    def queries(keys):
        for key in keys:
            add_enemy(key)
        with CaptureQueriesContext(connection) as captured:
            admin_client.get(url("changes"))
        return len(captured)

    assert queries("ab") >= queries("cdefghij")


def test_a_long_list_leaves_the_slow_parts_until_they_are_asked_for(
    admin_client, sample_game, monkeypatch
):
    monkeypatch.setattr(changes, "_ROOMS_JUDGED", 0)
    monkeypatch.setattr(changes, "_CHANGES_AS_SQL", 0)
    retitle(5, "Bruce")
    text = admin_client.get(url("changes")).text
    assert "Check payloads and problems" in text
    assert "too long to show" in text
    assert "No new problems" in admin_client.get(url("changes"), {"effects": 1}).text


def test_downloads_are_what_the_command_writes(admin_client, sample_game):
    retitle(5, "Bruce")
    assert admin_client.get(url("changes_sql") + "?down").text == pending_sql(down=True)
    assert admin_client.get(url("seed"), {"of": "all"}).text == seed_sql()
    assert admin_client.get(url("seed"), {"rooms": [5]}).text == seed_sql(["reldens-forest"])
    assert "Tick at least one room" in admin_client.get(url("seed"), {"of": "rooms"}).text


def test_changes_are_discarded_one_at_a_time_or_all_at_once(admin_client, sample_game):
    for pk in (5, 8, 10):
        retitle(pk, "New")
    admin_client.post(url("discard"), {"table": "objects", "row_id": 5})
    assert "2 pending changes" in admin_client.get(url("discard_all")).text
    admin_client.post(url("discard_all"))
    assert "Nothing is pending" in admin_client.get(url("changes")).text


def test_a_release_is_cut_shown_downloaded_and_published(admin_client, game):
    retitle(5, "Bruce")
    assert "Bruce" in admin_client.post(url("cut"), {"name": 'A "b"/c'}, follow=True).text
    assert '"0001-a-bc.zip"' in admin_client.get(url("release_zip", 1))["Content-Disposition"]
    plan = admin_client.get(url("publish")).context["plan"]
    assert in_game(game) != in_workspace()
    done = admin_client.post(url("publish"), {"fingerprint": plan.fingerprint}, follow=True)
    assert "Has it" in done.text
    assert (in_game(game), Release.objects.get().published_by) == (in_workspace(), "admin")


def test_the_publish_page_says_why_it_cannot_publish(admin_client, sample_game, game_database):
    assert "No game is connected" in admin_client.get(url("publish")).text
    pull_from(game_database)
    assert "nothing to publish" in admin_client.get(url("publish")).text
    edit(GameObject.objects.get(pk=5), private_params='{"collisionType":3}')
    text = admin_client.get(url("publish")).text
    assert "would bring 1 error" in text
    assert "Publish to the game" not in text


@pytest.mark.parametrize(
    "target", ["discard", "discard_all", "cut", "publish", "pull", "pull_progress", "decide"]
)
def test_reading_is_not_enough_to_write(client_with, sample_game, target):
    assert client_with("view_workspace").post(url(target)).status_code == 403


def test_nothing_can_be_read_without_the_permission(client_with, sample_game):
    retitle(5, "Bruce")
    release()
    client = client_with()
    urls = [*map(url, ("changes", "changes_sql", "seed", "releases"))]
    urls += [url(name, 1) for name in ("release", "release_zip", "withdraw")]
    assert {client.get(address).status_code for address in urls} == {403}


def test_only_a_superuser_names_a_source_on_the_server(client_with, admin_client, game_database):
    client, connect = client_with("pull"), {"how": "connect", "connect-place": game_database.url}
    assert client.post(url("pull"), connect).status_code == 403
    admin_client.post(url("pull"), connect)
    upload(client)
    game_database.query("UPDATE rooms SET title = 'Again'")
    client.post(url("pull"), {"how": "again"})
    assert Room.objects.filter(title="Again").count() == 9


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"sql": []}, "Choose at least one"),
        ({"sql": SimpleUploadedFile("a.sql", b"UPDATE rooms SET x = 1;")}, "a.sql, line 1"),
        ({"zip": SimpleUploadedFile("a.zip", b"text")}, "is not a zip"),
        ({"bundle": SimpleUploadedFile("b", b"x"), "listing": "[3]"}, "did not arrive whole"),
        ({"bundle": SimpleUploadedFile("b", b"x"), "listing": '[["a", 9]]'}, "did not arrive"),
    ],
)
def test_a_bad_upload_says_why_and_changes_nothing(admin_client, data, complaint):
    assert complaint in upload(admin_client, **data).json()["error"]
    assert not Room.objects.exists()


def test_replacing_an_edited_demo_waits_for_a_yes(admin_client, demo_game):
    edit(Room.objects.first(), title="Mine")
    assert upload(admin_client).json() == {"next": url("decide")}
    assert "would lose 1 unpublished change" in admin_client.get(url("decide")).text
    admin_client.post(url("decide"), {"cancel": ""})
    admin_client.post(url("decide"), {"discard": ""})
    assert len(pending.changes()) == 1
    upload(admin_client)
    admin_client.post(url("decide"), {"discard": ""})
    assert (pending.changes(), Room.objects.count()) == ([], 9)


def test_a_choice_does_not_apply_to_a_value_that_changed_after_it_was_shown(admin_client, game):
    retitle(5, "Bruce")
    game.query("UPDATE objects SET title = 'Edgar' WHERE id = 5")
    admin_client.post(url("pull"), {"how": "again"})
    retitle(5, "Later work")
    assert "Later work" in admin_client.post(url("decide"), {"all": "theirs"}, follow=True).text
    assert GameObject.objects.get(pk=5).title == "Later work"
