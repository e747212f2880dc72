"""A player's page, read from the environment's database."""

import html
import re

from django.utils.html import strip_tags
from playwright.sync_api import expect

from items.models import ICON, Item
from reldens_admin.panel.files import file_url
from reldens_admin.panel.links import row_url
from reldens_admin.workspace.models import GameFile
from rooms.models import Room
from tests.support.games import edit
from tests.support.pages import text_of

MARKUP = "<i>x</i>\"'%s"


def card_html(response, name):
    return re.search(f'<section class="card" id="{name}">(.*?)</section>', response.text, re.S)[1]


def card(response, name):
    spaced = re.sub("</(dt|dd|small|strong(?=><small)|div)>", " ", card_html(response, name))
    return " ".join(html.unescape(strip_tags(spaced)).split())


def test_it_shows_the_player_whole(dev, admin_client):
    response = admin_client.get(dev.url())
    expected = {
        "account": ["Username ada", "2 h 30 min, in 2 logins", "Also plays Admiral"],
        # Levels 6 and 7 are filled in, at 507 and 761. The label came with level 5.
        "class": ["Class Old Traveler Level 6 Experience 600 161 more for level 7"],
        "stats": ["HP 45 / 120 MP 120 / 120 Atk 125 base 120 Def 120 Dodge", "Missing"],
        "equipment": ["Equipped Spear Weapon"],
        "inventory": ["Axe Weapon", "Coins × 1,200", "Heal Potion × 4", "Tree branch × 2"],
        "clan": ["Night Owls, 2 members", "1, with 70 points", "Leader Tom"],
        "scores": ["Score 1,350 Enemies killed 264 last on 2 May 2026 Players killed 3"],
        "logins": ["2 May 2026, 09:15 No logout yet perhaps online 1 May 2026, 18:00 2 h 30 min"],
        "chat": ["Global in reldens-town Selling branches 2 May 2026, 09:16 Room"],
        "saved-row": ["room_id 4 x 400 y 345 dir up scene never stored"],
        "login-state": ["scene reldens-town"],
    }
    for name, parts in expected.items():
        for part in parts:
            assert part in card(response, name)
    assert 'data-share="0.366"' in card_html(response, "class")
    assert "The game would accept the join." in text_of(response)
    assert "Tom talks" not in response.text


def test_it_shows_what_has_happened_since_the_pull(dev, admin_client):
    dev.query("UPDATE players_state SET room_id = 2, x = 99999 WHERE player_id = 2")
    dev.query("INSERT INTO players (id, user_id, name) VALUES (9, 4, 'Newcomer')")
    assert "The position is outside the room's map" in text_of(admin_client.get(dev.url()))
    text = text_of(admin_client.get(dev.url(9)))
    for part in ("would refuse", "No class yet", "In no clan", "No kills yet", "No messages"):
        assert part in text
    assert admin_client.get(dev.url(10)).status_code == 404


def test_the_highest_level_and_one_that_the_class_lacks(dev, admin_client):
    assert "highest level" in card(admin_client.get(dev.url(1)), "class")
    dev.query("UPDATE skills_owners_class_path SET currentLevel = 44")
    assert "The class has no level 44" in card(admin_client.get(dev.url()), "class")


def test_names_are_the_environments_and_links_go_by_key(prod, admin_client):
    prod.query("SET foreign_key_checks = 0")
    prod.query("UPDATE items_item SET label = 'Lance' WHERE `key` = 'spear'")
    prod.query("UPDATE items_item SET `key` = 'relic', label = 'Relic' WHERE `key` = 'axe'")
    response = admin_client.get(prod.url())
    equipment, spear = card_html(response, "equipment"), Item.objects.get(key="spear")
    assert f'<a href="{row_url("items_item", spear.pk)}">Lance</a>' in equipment
    assert file_url(GameFile.objects.get(path=ICON.path_of("spear"))) in equipment
    assert "Relic" in card(response, "inventory")
    assert "Relic</a>" not in response.text
    assert "room_id 5" in card(response, "saved-row")
    assert f'<a href="{row_url("rooms", 4)}">reldens-town</a>' in response.text
    assert "The pulled copy" not in response.text


def test_the_verdict_is_the_environments_own(prod, dev, admin_client):
    prod.query("UPDATE config SET value = '7' WHERE path = 'players/guestUser/roleId'")
    assert "does not let guests in" in admin_client.get(dev.url(4)).text
    assert "does not let guests in" not in admin_client.get(prod.url(4)).text


def test_a_room_that_never_opens_is_found_by_its_name(prod, admin_client):
    edit(Room.objects.get(name="reldens-town"), map_filename="gone.json")
    assert "keeps the game from creating it" in admin_client.get(prod.url()).text
    assert "keeps the game from creating it" not in admin_client.get(prod.url(1)).text


def test_the_room_chosen_at_login_has_the_environments_return_point(prod, admin_client):
    prod.query("UPDATE rooms_return_points SET x = 77 WHERE room_id = 4")
    chosen = card(admin_client.get(prod.url(), {"choose": 4}), "chosen-state")
    assert re.search("room_id 4 x 77 .* scene reldens-forest", chosen)


def test_rows_that_lead_nowhere_are_shown_as_such(dev, admin_client):
    dev.query("SET foreign_key_checks = 0, sql_mode = ''")
    dev.query("UPDATE users_login SET logout_date = '0000-00-00'")
    dev.query("UPDATE items_inventory SET item_id = 88 WHERE item_id = 2")
    dev.query("UPDATE players_state SET room_id = 88")
    dev.query("DELETE FROM users WHERE id = 2")
    text = text_of(admin_client.get(dev.url()))
    for part in ("Item 88 × 2 No longer in", "names no room", "user 2, who does not exist"):
        assert part in text


def test_players_text_stays_text(dev, admin_client):
    dev.query("UPDATE players SET name = CONCAT(%s, id)", MARKUP)
    dev.query("UPDATE users SET username = CONCAT(%s, id), email = CONCAT(%s, id)", MARKUP, MARKUP)
    for column in ("users.status", "clan.name", "chat.message", "players_state.dir"):
        dev.query(f"UPDATE {column.split('.')[0]} SET {column} = %s", MARKUP)
    for response in (admin_client.get(dev.url()), admin_client.get(dev.search_url, {"q": MARKUP})):
        assert "<i>" not in response.text
        assert f"{MARKUP}4" in text_of(response)


def test_in_a_browser_a_search_leads_to_the_page_with_its_icons_and_map(
    transactional_db, dev, page
):
    page.goto("/reldens-admin/")
    page.get_by_role("link", name="Find a player").click()
    page.get_by_role("searchbox").fill("mira")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?q=mira")
    page.get_by_role("link", name="Mira", exact=True).click()
    expect(page.locator("#equipment img")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".map-zoom span")).to_contain_text("%")
