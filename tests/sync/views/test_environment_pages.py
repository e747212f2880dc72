import io
import zipfile

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from config.models import Config
from reldens_admin.sync import pending
from reldens_admin.sync.models import Environment, Release
from tests.support.games import edit
from tests.support.people import client_with
from tests.support.uploads import said
from tests.sync.helpers import move_player, release, retitle
from tests.sync.two_games import run

PUBLISH = reverse("sync:publish")


def publish_with(client, query, **data):
    plan = client.get(PUBLISH + query).context["plan"]
    return client.post(PUBLISH + query, {"fingerprint": plan.fingerprint, **data})


def title_in(game):
    return game.database.query("SELECT title FROM objects WHERE id = 5")[0][0]


def test_a_protected_environment_takes_its_own_permission_and_its_name(dev, prod):
    Environment.objects.filter(name="prod").update(is_protected=True)
    retitle(5, "Bruce")
    publisher = client_with("view_workspace", "publish")
    assert "do not have the permission" in publisher.get(f"{PUBLISH}?to=prod").text
    assert publish_with(publisher, "?to=prod", typed="prod").status_code == 403
    assert publisher.post(reverse("sync:rollback") + "?to=prod").status_code == 403
    trusted = client_with("view_workspace", "publish", "publish_protected")
    assert "Type its name" in said(publish_with(trusted, "?to=prod", typed="dev"))
    assert (title_in(prod), Release.objects.count()) == ("Alfred", 0)
    publish_with(trusted, "?to=prod", typed="prod")
    assert (title_in(prod), title_in(dev)) == ("Bruce", "Alfred")


@pytest.mark.parametrize("view", ["connect", "protect", "disconnect"])
def test_only_an_administrator_manages_environments(dev, view):
    response = client_with("view_workspace", "pull").post(reverse(f"sync:{view}"), {"name": "dev"})
    assert response.status_code == 403


def test_unsticking_a_player_ships_no_draft(admin_client, dev):
    edit(Config.objects.get(path="players/initialState/x"), value="401")
    move_player()
    publish_with(admin_client, "?only=player_moves")
    assert dev.database.query("SELECT room_id FROM players_state") == ((2,),)
    assert [change.table for change in pending.changes()] == ["config"]
    assert dev.database.query("SELECT value FROM config WHERE path LIKE %s", "%State/x") == (
        ("400",),
    )


def test_a_releases_page_publishes_nothing_later(admin_client, dev, prod):
    for title in ("One", "Two"):
        retitle(5, title)
        release()
    retitle(5, "Pending")
    publish_with(admin_client, "?to=prod&through=1")
    assert (title_in(prod), Release.objects.count()) == ("One", 2)


def test_a_yes_does_not_hold_once_the_game_has_changed(admin_client, dev, prod):
    retitle(5, "Bruce")
    shown = admin_client.get(f"{PUBLISH}?to=prod&all=ours").context["plan"].fingerprint
    prod.change_npc("npc_1", title="Edgar")
    response = admin_client.post(f"{PUBLISH}?to=prod&all=ours", {"fingerprint": shown})
    assert "changed since you saw it" in said(response)
    assert title_in(prod) == "Edgar"


def test_the_zip_for_an_environment_holds_its_sql_and_the_reverse(admin_client, dev, prod):
    retitle(8, "Bruce")
    release()
    start = prod.database.query("SELECT id, title FROM objects")
    response = admin_client.get(reverse("sync:publish_zip") + "?to=prod")
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    prod.database.load(archive.read("up.sql").decode())
    assert prod.database.query("SELECT id FROM objects WHERE title = 'Bruce'") == ((10,),)
    prod.database.load(archive.read("down.sql").decode())
    assert prod.database.query("SELECT id, title FROM objects") == start


def test_from_connecting_production_to_rolling_it_back(page, dev, prod):
    run("disconnect", "prod")
    retitle(5, "<b>Bruce</b>")
    retitle(13, "Kilometres")
    run("publish", "--yes", "--name", "Butler")
    prod.change_npc("npc_1", title="Edgar")
    prod.change_npc("npc_5", object_class_key="ranger")

    page.goto(reverse("sync:environments"))
    page.get_by_label("Name").fill("prod")
    page.get_by_label("Project folder or database URL").fill(str(prod.folder))
    page.get_by_label("Protected").check()
    page.get_by_role("button", name="Connect", exact=True).click()
    page.get_by_role("button", name="Compare prod").click()
    expect(page.get_by_text("Object ranger is only in the game.")).to_be_visible()
    expect(page.get_by_role("row", name="Butler")).to_contain_text("Lacks it")

    page.locator("section", has_text="Protected").get_by_role("link", name="Publish…").click()
    expect(page.locator(".conflict pre")).to_have_text(["<b>Bruce</b>", "Edgar"])
    page.get_by_label("It was renamed").check()
    page.get_by_role("group", name="title is").get_by_label("workspace's side").check()
    page.get_by_role("button", name="Go on").click()
    page.get_by_label("Type its name").fill("prod")
    page.get_by_role("button", name="Publish to prod").click()
    expect(page.get_by_role("row", name="Butler")).not_to_contain_text("Lacks it")
    titles = "SELECT title FROM objects WHERE id IN (5, 13) ORDER BY id"
    assert prod.database.query(titles) == (("<b>Bruce</b>",), ("Kilometres",))

    page.goto(reverse("sync:environments"))
    page.locator("section", has_text="Protected").get_by_role("link", name="Roll back…").click()
    page.get_by_label("Type its name").fill("prod")
    page.get_by_role("button", name="Roll back").click()
    expect(page.get_by_role("row", name="Butler")).to_contain_text("Lacks it")
    assert prod.database.query(titles) == (("Edgar",), ("Miles",))
