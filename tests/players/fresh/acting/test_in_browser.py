from playwright.sync_api import expect

from tests.support.acting import items_of


def test_an_item_is_taken_and_put_back_and_many_are_moved(page, dev):
    def press(name):
        page.get_by_role("button", name=name).click()

    def confirm(name):
        page.get_by_label("Reason").fill("Asked for in a ticket")
        if page.get_by_label("They are not online").count():
            page.get_by_label("They are not online").check()
        press(name)
        expect(page.locator(".messagelist")).to_contain_text("Done")

    before = items_of(dev, 2)
    page.goto(dev.url())
    page.get_by_role("link", name="Take an item").click()
    page.get_by_label("Item", exact=True).select_option("spear")
    press("Show what it will do")
    confirm("Take an item in dev")
    assert items_of(dev, 2) == before[:-1]
    page.get_by_role("link", name="Take 1 Spear from Mira").click()
    page.get_by_role("link", name="Undo").click()
    confirm("Undo in dev")
    assert items_of(dev, 2) == before

    page.goto(dev.search_url)
    for name in ("Mira", "Tom"):
        page.get_by_label(f"Choose {name}").check()
    press("Move the ticked players")
    page.get_by_label("Room", exact=True).select_option(label="reldens-house-1")
    press("From reldens-town 548")
    press("Show what it will do")
    confirm("Move in dev")
    assert dev.query("SELECT room_id, x FROM players_state WHERE player_id > 1") == ((2, 548),) * 2
