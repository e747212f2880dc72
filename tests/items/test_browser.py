import pytest
from django.urls import reverse
from playwright.sync_api import expect

from items.models import Item
from objects.models import GameObject, Price
from reldens_admin.panel.links import list_url, row_url
from tests.support.history import named
from tests.support.uploads import chosen, content_of, png

pytestmark = pytest.mark.usefixtures("demo_game")

ICON = chosen("picture.png", png("blue", (32, 32)))


def save(page, message):
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text(message)


def make_item(page, beside, name):
    beside.get_by_role("button", name="New item").first.click()
    dialog = page.get_by_role("dialog", name="New item")
    dialog.get_by_label("Name").fill(name)
    dialog.get_by_label("Strength").fill("7")
    dialog.get_by_label("Icon").set_input_files(ICON)
    dialog.get_by_role("button", name="Add the item").click()
    expect(dialog).to_have_count(0)


def test_the_preview_follows_what_is_typed_and_chosen(page):
    page.goto(list_url(Item.table))
    page.get_by_role("link", name="New potion").click()
    page.get_by_label("Name").fill("Brine")
    page.get_by_label("Value").fill("35")
    page.get_by_label("Icon").set_input_files(chosen("notes.png", b"no image"))
    expect(page.locator("#field-icon")).to_contain_text("notes.png is damaged")
    page.get_by_label("Icon").set_input_files(ICON)
    preview = page.locator("#item-preview")
    expect(preview.locator("img")).to_have_js_property("naturalWidth", 32)
    expect(preview).to_contain_text("Brine")
    expect(preview).to_contain_text("Health +35, up to Maximum Health")
    expect(page.locator("[data-prefix=drops] .sprite-preview")).to_contain_text("Frame 0, of 1")
    expect(page.locator("#verdict")).to_contain_text("No problems")
    save(page, "successfully")
    assert content_of("custom/items/brine.png") == ICON["buffer"]


def test_what_uses_an_item_is_listed_when_asked_for(page):
    page.goto(row_url(Item.table, Item.objects.get(key="kelp_tea").pk))
    page.get_by_role("heading", name="Used by").click()
    expect(page.get_by_role("link", name="Morning tea")).to_be_visible()


def test_an_enemy_is_given_a_new_item_without_leaving_its_page(page):
    page.goto(row_url(GameObject.table, named("redcap").pk))
    page.get_by_label("Title").fill("Old Redcap")
    make_item(page, page.locator("[data-prefix=rewards]"), "Cap Broth")
    expect(page.locator("[data-prefix=rewards] .select2").first).to_contain_text("Cap Broth")
    save(page, "successfully")
    enemy = named("redcap")
    item = enemy.rewards.get().item
    assert (enemy.title, item.key, item.modifiers.get().value) == ("Old Redcap", "cap_broth", "7")
    assert content_of(f"custom/sprites/{item.drops.get().file}") == ICON["buffer"]


def test_a_trader_is_given_a_new_item_without_leaving_its_wares(page):
    page.goto(reverse("objects:wares", args=[named("peddler").pk]))
    for _ in range(2):  # The line that stays empty is left out.
        page.get_by_role("button", name="Add an item").click()
    make_item(page, line := page.locator(".ware").last, "Fog Cure")
    line.get_by_label("Sells for").fill("14")
    save(page, "Saved")
    assert str(Price.objects.get(item="fog_cure")) == "fog_cure for 14 × coins"
