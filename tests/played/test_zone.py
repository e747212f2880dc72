"""A whole zone, made in the panel's pages and nowhere else, and then played."""

import json

from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.demo.icons import icon
from reldens_admin.demo.tune import waltz
from rooms.models import Room
from tests.support.editor import GLADE, MapPage, drawable
from tests.support.uploads import chosen, png

#: Enemies appear on one tile, which is within reach of where players start.
DEN = GLADE | {
    "layers": [
        layer | {"data": [int(tile == 35) for tile in range(100)]}
        if layer["name"] == "respawn-area"
        else layer
        for layer in GLADE["layers"]
    ]
}


def follow(page, *links):
    for name in links:
        page.get_by_role("link", name=name, exact=True).first.click()


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist .success")).to_be_visible()
    assert page.locator(".messagelist :is(.warning, .error)").all_inner_texts() == []


def add_potion(page):
    follow(page, "Items", "New potion")
    page.get_by_label("Name", exact=True).fill("Ember Tonic")
    page.get_by_label("Icon").set_input_files(chosen("flask.png", icon("ember_tonic")))
    page.get_by_label("Stat", exact=True).select_option(label="MP")
    page.get_by_label("Value").fill("3")
    page.get_by_label("Not above").select_option(label="Maximum MP")
    save(page)


def add_skill(page):
    follow(page, "Skills", "New projectile")
    page.locator("#id_key").fill("dart")
    page.locator("#id_image").set_input_files(chosen("button.png", icon("spores")))
    page.locator("#id_attacks-0-hitDamage").fill("50")
    costs = page.locator("[data-prefix=owner_effects]")
    costs.locator("summary").first.click()
    costs.get_by_role("button", name="Add cost").click()
    costs.get_by_label("Stat", exact=True).select_option(label="MP")
    costs.get_by_label("Operation").select_option(label="Decrease")
    costs.get_by_label("Value").fill("10")
    save(page)
    follow(page, "Classes and levels")
    page.get_by_role("link", name="Journeyman").click()
    page.get_by_label("Unlock a skill at level 1", exact=True).click()
    page.get_by_label("Skill to unlock").select_option(label="dart")
    expect(page.get_by_label("Remove dart")).to_be_visible()
    save(page)


def add_room(page):
    page.goto(reverse("library:new_room"))
    tiled = json.dumps(drawable(DEN, "den.png")).encode()
    page.get_by_label("Map", exact=True).set_input_files(chosen("den.json", tiled))
    page.get_by_label("Tilesets").set_input_files(chosen("den.png", png("green")))
    page.get_by_label("Guests may enter").check()
    page.get_by_role("button", name="Add the room").click()
    follow(page, "Music")
    page.get_by_label("Or a new file").set_input_files(chosen("waltz.wav", waltz()))
    save(page)
    follow(page, "Map")


def new_item(page, beside, kind, name, picture, strength=""):
    beside.locator("..").get_by_role("button", name="New item").click()
    dialog = page.get_by_role("dialog", name="New item")
    dialog.get_by_label("Kind").select_option(label=kind)
    dialog.get_by_label("Name").fill(name)
    dialog.get_by_label("Strength").fill(strength)
    dialog.get_by_label("Icon").set_input_files(chosen("icon.png", icon(picture)))
    dialog.get_by_role("button", name="Add the item").click()
    expect(dialog).to_have_count(0)


def people_the_room(page):
    view = MapPage(page)
    view.click(5, 5)
    view.choose("Where players arrive")
    view.submit("return point")

    view.click(5, 3)
    view.choose("Enemy spawn area", "Stump", "monster-treant.png")
    for label, value in {"How many": 1, "Respawn after": 600, "Health": 20}.items():
        page.get_by_label(label).fill(str(value))
    new_item(page, page.get_by_label("Drops"), "Currency", "Amber", "amber")
    view.submit("Add Stump")
    follow(page, "Edit")
    page.locator("[data-prefix=rewards]").get_by_label("Quantity").fill("3")
    save(page)
    view.open(Room.objects.get(name="den"))

    view.click(7, 5)
    view.choose("Trader", "Elm", "people-b-x2.png")
    page.get_by_label("Is paid in").select_option(label="Amber")
    page.get_by_role("button", name="Add an item").click()
    potion, sword = page.locator(".ware").all()
    potion.get_by_label("Item", exact=True).fill("ember_tonic")
    potion.get_by_label("Sells for").fill("1")
    new_item(page, sword.get_by_label("Item", exact=True), "Equipment", "Cutlass", "cutlass", "12")
    sword.get_by_label("Sells for").fill("2")
    view.submit("Add Elm")


def test_a_zone_built_in_the_panel_is_played_in_reldens(page, reldens):
    page.goto(reverse("admin:index"))
    for step in (add_potion, add_skill, add_room, people_the_room):
        step(page)
    page.goto(reverse("sync:publish"))
    with page.expect_navigation():
        page.get_by_role("button", name="Publish to the game").click()
    reldens.restart()

    player = reldens.join("den")
    game, mana, attack = player.page, player.stat("mp"), player.stat("atk")
    player.wait_for_music("den")

    player.click("Stump")
    game.locator("img#dart").click()
    player.wait_for_stat("mp", mana - 10)
    for count in "123":
        player.wait_for_object("amber-drop")
        player.click("amber-drop")
        expect(player.item("Amber").locator(".item-qty")).to_have_text(count)

    player.buy("Elm", "Ember Tonic", "Cutlass")
    expect(player.item("Amber")).to_have_count(0)
    player.dialog.locator(".box-close").click()
    game.locator("#inventory-open").click()
    picture = player.item("Cutlass").locator("img").first
    expect(picture).to_have_js_property("naturalWidth", 32)

    player.item("Ember Tonic").locator("img").first.click()
    player.item("Ember Tonic").locator(".item-use").click()
    player.wait_for_stat("mp", mana - 7)
    picture.click()
    player.item("Cutlass").locator(".item-equip").click()
    player.wait_for_stat("atk", attack + 12)
