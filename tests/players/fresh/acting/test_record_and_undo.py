from django.urls import reverse

from reldens_admin.support.models import PlayerAction
from reldens_admin.sync import environments
from tests.support.acting import everything, items_of
from tests.support.pages import text_of

TOWN = {"to": 4, "x": 1266, "y": 670, "dir": "left"}


def record_of(desk, action):
    return text_of(desk.client.get(reverse("support:action", args=[action.pk])))


def test_the_record_has_the_author_the_reason_and_both_values(dev, desk):
    page = desk.open(2, "take", item="spear", quantity=1)
    rows = "Spear 1, equipped none items_inventory 5 Atk 125 (base 120) 121 (base 120)"
    assert rows in page.text
    action = page.confirm(reason="<b>Duplicated</b>")
    assert "Take 1 Spear from Mira" in text_of(desk.client.get(dev.url()))

    environments.disconnect(dev.environment)
    assert "Take 1 Spear from Mira" in text_of(desk.client.get(reverse("support:record")))
    record = record_of(desk, action)
    assert rows in record
    assert "By sam in dev" in record
    assert "Reason: <b>Duplicated</b>" in record
    assert "Undo" not in record


def test_each_action_is_undone_exactly_and_only_once(dev, desk):
    before = everything(dev)
    for player, slug, fields in [
        (2, "give", {"item": "coins", "quantity": 5}),
        (2, "give", {"item": "axe", "quantity": 3}),
        (2, "take", {"item": "spear", "quantity": 1}),
        (2, "experience", {"amount": 5000}),
        (2, "level", {"level": 2}),
        (2, "heal", {}),
        (2, "move", TOWN),
        (3, "move", TOWN),
        (2, "role", {"role": 7}),
    ]:
        action = desk.do(player, slug, **fields)
        assert everything(dev) != before
        page = desk.undoing(action)
        page.confirm()
        assert everything(dev) == before, slug
    assert "undone already" in page.refusal()


def test_an_undo_is_refused_where_the_player_has_built_on_it(dev, desk):
    gift = desk.do(3, "give", item="axe", quantity=1)
    dev.query("UPDATE items_inventory SET is_active = 1 WHERE owner_id = 3")
    assert "changed since: Axe" in desk.undoing(gift).refusal()

    taking = desk.do(2, "take", item="coins", quantity=1200)
    dev.query("INSERT INTO items_inventory (owner_id, item_id, qty) VALUES (2, 1, 3)")
    assert "changed since: Coins" in desk.undoing(taking).refusal()

    taking = desk.do(2, "take", item="spear", quantity=1)
    dev.query("UPDATE items_inventory SET is_active = 1 WHERE item_id = 4")
    assert "changed since: Spear" in desk.undoing(taking).refusal()


def test_a_move_of_many_is_undone_for_those_who_have_stayed(dev, desk):
    action = desk.page("move", players=[1, 2], **TOWN).confirm()
    dev.query("UPDATE players_state SET x = 1200 WHERE player_id = 2")
    page = desk.undoing(action)
    assert "stay as they are: Mira" in page.text
    page.confirm()
    assert dev.query("SELECT x FROM players_state WHERE player_id < 3") == ((332,), (1200,))


def test_a_request_that_is_sent_twice_acts_once(dev, desk):
    page = desk.open(3, "give", item="coins", quantity=5)
    for _ in range(2):
        page.confirm(csrfmiddlewaretoken="the same form")
    assert (items_of(dev, 3), PlayerAction.objects.count()) == ([("coins", 5, False)], 1)
