from playwright.sync_api import expect

from features.models import ChatType, RewardEvent
from items.models import Item
from tests.support.games import edit


def test_a_trader_sells_a_renamed_item_with_its_icon(reldens, glade):
    glade.place("trader", 57, "Elm")
    edit(Item.objects.get(key="axe"), key="hatchet", label="Hatchet")
    edit(Item.objects.get(key="coins"), key="gold", label="Gold")
    edit(ChatType(key="trade", also_show_in_id=1))
    edit(RewardEvent.objects.first(), active_from="2020-01-01 00:00:00")
    reldens.publish()
    player = reldens.join("glade")
    player.talk("Elm")
    player.dialog.get_by_role("button", name="Buy").click()
    expect(player.dialog).to_contain_text("Hatchet")
    icon = player.dialog.locator("img[src$='/items/hatchet.png']").first
    expect(icon).not_to_have_js_property("naturalWidth", 0)
