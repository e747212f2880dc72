"""From an uploaded map to a migration, with no JSON and no tile index typed."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.engine.versions import V39_9
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.pull import pull
from rooms.models import Room
from tests.support.editor import GLADE, MapPage, problems_in
from tests.support.games import read_game, shared

TOWN = (48, 28)


@pytest.fixture
def upgraded_sample(db):
    """NPCs wander only from 39.9."""
    pull(read_game(shared("sample/dump.sql"), assets=shared("sample/assets")), version=V39_9)


def upload_glade(page, folder):
    tilesets = [{"firstgid": 1, "name": "tiles", "image": "glade.png"}]
    (folder / "glade.json").write_text(json.dumps(GLADE | {"tilesets": tilesets}))
    (folder / "glade.png").write_bytes(shared("sample/assets/maps/reldens-town.png").read_bytes())
    page.goto(reverse("library:new_room"))
    page.set_input_files("[name=map]", folder / "glade.json")
    page.set_input_files("[name=images]", folder / "glade.png")
    page.get_by_role("button", name="Add the room").click()
    page.wait_for_url("**/map/")


def test_a_room_is_built_on_its_map_and_reaches_the_games_database(
    page, upgraded_sample, game_database, tmp_path
):
    view = MapPage(page)
    upload_glade(page, tmp_path)

    view.click(4, 9)
    view.choose("Link to a room")
    page.get_by_label("Leads to").select_option(label="reldens-town")
    page.get_by_role("button", name="Pick").click()
    page.wait_for_selector("dialog canvas")
    view.click(20, 12, size=TOWN)
    view.submit("Link glade to reldens-town")

    view.click(4, 9)  # The exit is selected, so this reaches the tile beneath.
    view.choose("Door", "Gate", "door-a-x2.png")
    view.submit("Add Gate")

    view.click(2, 6)
    view.choose("Wandering NPC", "Willow", "people-b-x2.png")
    view.submit("Add Willow")

    view.click(4, 2)
    view.choose("Enemy spawn area", "Treant", "monster-treant.png")
    page.get_by_label("How many").fill("20")
    view.submit("Add Treant")

    view.drag((2, 6), (6, 6))
    view.expect_toast("Move Willow")

    expect(page.locator("#meters")).to_contain_text("No problems")
    glade = Room.objects.get(name="glade")
    assert problems_in(glade) == []
    game_database.load(pending_sql())
    assert game_database.query(
        "SELECT title, tile_index, instances_limit FROM objects"
        " LEFT JOIN respawn ON object_id = objects.id WHERE room_id = %s ORDER BY title",
        glade.pk,
    ) == (("Gate", 94, None), ("Treant", None, 20), ("Willow", 66, None))
    assert game_database.query(
        "SELECT tile_index FROM rooms_change_points WHERE %s IN (room_id, next_room_id) ORDER BY 1",
        glade.pk,
    ) == ((94,), (95,), (12 * 48 + 20,))
