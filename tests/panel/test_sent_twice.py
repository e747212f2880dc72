"""Every button that writes, double-clicked in Chromium, with both requests reaching the server."""

import json
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import resolve, reverse
from playwright.sync_api import Page, expect

from config.models import Config
from objects.models import GameObject, Respawn
from players.models import Player
from reldens_admin.api.models import Token
from reldens_admin.live.models import RestartNotice
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.sync import environments
from reldens_admin.sync.models import Environment, Release
from reldens_admin.workspace.models import Action, Dismissal, GameFile
from rooms.models import Room
from tests.support.games import edit
from tests.support.scenes import tiled
from tests.support.uploads import chosen, png
from tests.sync.helpers import make_project, retitle
from tests.team.walk import routes

#: A browser drops the first answer when the second click submits the form again.
ADDRESS = """(button) => new URL(
  button.getAttribute("formaction") || button.form.getAttribute("action") || "", location.href)"""
SUBMIT_TWICE = """async (button, address) => {
  const body = new FormData(button.form, button);
  fetch(address, { method: "POST", body, redirect: "manual" });
  await new Promise((resolve) => setTimeout(resolve, 100));
}"""


@dataclass
class Clicker:
    page: Page
    views: set = field(default_factory=set)

    def open(self, name, *args, **query):
        self.page.goto(name if name.startswith("/") else reverse(name, args=args, query=query))
        return self.page

    def twice(self, label, model=Action, more=1):
        """It adds this many rows, and the page that follows reports no failure."""
        before = model.objects.count()
        button = self.page.get_by_role("button", name=label, exact=True).first
        address = button.evaluate(f"(button) => ({ADDRESS})(button).href")
        self.views.add(resolve(urlsplit(address).path).view_name)
        button.evaluate(SUBMIT_TWICE, address)
        with self.page.expect_navigation():
            button.dblclick(delay=50)
        expect(self.page.locator("main")).to_be_visible()
        assert (
            self.page.locator(".messagelist .error, .errornote, .errorlist").all_inner_texts() == []
        )
        assert model.objects.count() == before + more, label


def edit_rows(click):
    page = click.open(row_url("objects", 13))
    page.get_by_label("Title").fill("Twice")
    click.twice("Save")
    click.open(row_url("objects", 13))
    click.twice("Duplicate", GameObject)
    click.open("history:undo", Action.last_id())
    click.twice("Undo", GameObject, -1)
    click.open(
        "admin:objects_respawn_add",
        object=6,
        layer="respawn-area-monsters-lvl-1-2",
        instances_limit=1,
    )
    click.twice("Save", Respawn)
    click.open("admin:objects_gameobject_delete", 13)
    click.twice("Delete", GameObject, -1)
    click.open(list_url("objects")).locator("[name=_selected_action][value='12']").check()
    page.locator("select[name=action]").select_option("duplicate_objects")
    click.twice("Go", GameObject)
    click.open("objects:wares", 10).get_by_label("Sells for").first.fill("6")
    click.twice("Save")
    click.open("audio:room_music", 5).get_by_label("Music", exact=True).select_option(index=1)
    click.twice("Save")


def edit_rooms(click, archive):
    page = click.open("library:new_room")
    page.get_by_label("Map", exact=True).set_input_files(
        chosen("cave.json", json.dumps(tiled()).encode())
    )
    page.get_by_label("Tilesets").set_input_files(chosen("tiles.png", png()))
    click.twice("Add the room", Room)
    cave = Room.objects.get(name="cave")
    click.open("library:replace_map", cave.pk)
    page.get_by_label("Map", exact=True).set_input_files(
        chosen("cave.json", json.dumps(tiled(width=12)).encode())
    )
    click.twice("Replace the map")
    click.open("library:duplicate_room", cave.pk)
    click.twice("Duplicate the room", Room)
    click.open("library:add_archive").get_by_label("Archive").set_input_files(
        chosen("a.zip", archive)
    )
    page.get_by_label("Name").fill("zipped")
    click.twice("Add the room", Room)
    click.open("admin:rooms_room_delete", cave.pk)
    click.twice("Delete", Room, -1)
    click.open("library:upload_sprite").locator("[type=file]").set_input_files(
        chosen("x.png", png("blue"))
    )
    click.twice("Upload", GameFile)
    click.open("library:delete_file", GameFile.objects.get(path="custom/sprites/x.png").pk)
    click.twice("Delete the file", GameFile, -1)


def edit_settings(click):
    for name, args in (("config:world", ()), ("config:room_physics", (4,))):
        click.open(name, *args).locator("[name=timeStep]").fill(f"0.0{len(args) + 2}")
        click.twice("Save")
    click.open("admin:index")
    click.twice("Send unfiltered data")
    click.twice("Turn off")


def take_help(click):
    click.open("workbench:payload", 9)
    click.twice("Apply")
    page = click.open("workbench:problems", rule="pushable-npc")
    click.twice("Dismiss", Dismissal)
    page.locator("a[href*='/repair/']").first.click()
    click.twice("Apply the repair")


def move_players(click):
    player = Player.objects.get()
    click.open("players:move", to=2)
    click.twice("Move")
    click.open(row_url("players", player.pk))
    click.twice("Cancel the move")


def ship(click):
    click.open("sync:changes").get_by_label("Release name").fill("One")
    click.twice("Cut a release", Release)
    click.twice("Withdraw", Action, 0)
    click.open("sync:discard_all")
    click.twice("Discard all")
    retitle(5, "Bruce"), retitle(8, "Mamun")
    click.open("sync:changes")
    click.twice("Discard: NPC Bruce in Town: title Alfred → Bruce")
    click.open("sync:publish")
    click.twice("Publish to the game", Release)
    click.twice("Dismiss", RestartNotice, -1)
    click.open(
        row_url("config", edit(Config.objects.get(path="players/initialState/x"), value="401").pk)
    )
    click.twice("Send to the pulled game", Action, 0)
    page = click.open("sync:environments")
    page.get_by_label("Name").fill("dev")
    page.get_by_label("Project folder or database URL").fill(environments.pulled_source().folder)
    click.twice("Connect", Action, 0)
    for button in ("Compare dev", "Protect", "Stop protecting"):
        click.twice(button, Action, 0)
    click.open("sync:rollback")
    click.twice("Roll back", Action, 0)
    click.twice("Disconnect dev", Environment, -1)


def manage_access(click):
    page = click.open("admin:api_token_add")
    page.get_by_label("Name").fill("deploy")
    click.twice("Save", Token)
    expect(page.locator("#secret")).to_contain_text("rat_")
    click.open("admin:auth_user_add").get_by_label("Username").fill("member")
    for box in page.locator("[type=password]").all():
        box.fill("a long new phrase")
    page.get_by_label("Editor").check()
    click.twice("Save", User)
    click.open("admin:auth_user_delete", User.objects.get(username="member").pk)
    click.twice("Remove member", User, -1)


#: They leave the game and the team as they are, or the page's script sends them.
NOT_CLICKED = {"admin:login", "admin:logout", "admin:password_change", "sync:pull", "sync:decide"}


POSTED_FORM = re.compile(r'(<form[^>]*method="post"[^>]*>)(.*?)</form>', re.DOTALL)


def views_with_buttons(client):
    """Our own views to which some page posts a form. Django's share the code of those above."""
    found = set()
    for route in routes():
        response = client.get(route.url)
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            for form, inside in re.findall(POSTED_FORM, response.text):
                for button in re.findall(r"<button[^>]*>", inside):
                    action = re.search(r'action="(/[^"?]+)', button + form)
                    found.add(resolve(action[1]).view_name if action else route.name)
    return {name for name in found - NOT_CLICKED if not name.startswith("admin:")}


def test_every_button_acts_once(page, admin_client, game_database, tmp_path):
    call_command("pull", make_project(tmp_path / "game", game_database))
    click = Clicker(page)
    edit_rows(click)
    offered = views_with_buttons(admin_client)
    edit_rooms(click, admin_client.get(reverse("library:download_room", args=[3])).getvalue())
    for work in (edit_settings, take_help, move_players, ship, manage_access):
        work(click)
    assert len(offered) > 10
    assert offered - click.views == set()
