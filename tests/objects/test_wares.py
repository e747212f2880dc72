"""A trader's Wares tab: one line for each item."""

import pytest
from django.urls import reverse

from objects.models import Price, SaleReward
from objects.wares import lines_of
from reldens_admin.workspace.models import Action
from tests.support.games import edit
from tests.support.history import everything, named
from tests.support.pages import read_form, text_of
from tests.support.people import client_with

pytestmark = pytest.mark.usefixtures("demo_game")

#: The peddler's lines, and then a new one.
TEA, PICKAXE, JELLY, NEW = 0, 1, 5, 7


def url():
    return reverse("objects:wares", args=[named("peddler").pk])


def typed(line, **values):
    more = {"wares-TOTAL_FORMS": NEW + 1} if line == NEW else {}
    return {f"wares-{line}-{name}": value for name, value in values.items()} | more


def line(key):
    found = next((each for each in lines_of(named("peddler")) if each["item"] == key), None)
    return found and tuple(found.get(name) for name in ("price", "refund", "currency", "stock"))


@pytest.fixture
def send(admin_client):
    return lambda values: admin_client.post(url(), read_form(admin_client, url()) | values)


def test_saving_untouched_changes_nothing_even_where_a_line_cannot_show_all(send, admin_client):
    whose = {"object": named("peddler"), "item_id": "kelp_tea"}
    edit(Price(**whose, required_item_id="amber", required_quantity=2))
    edit(SaleReward(**whose, reward_item_id="coins", reward_quantity=99))
    before = everything()
    assert "also costs 2 × amber" in text_of(admin_client.get(url()))
    assert send({}).status_code == 302
    assert everything() == before


def test_lines_are_added_changed_and_deleted_in_one_action(send):
    send(
        typed(TEA, price=4, refund=1, stock=20)
        | typed(PICKAXE, DELETE="on")
        | typed(JELLY, price=9, refund="")
        | typed(NEW, item="spores", price=6, refund=2, currency="amber")
    )
    assert line("kelp_tea") == (4, 1, "coins", 20)
    assert line("pickaxe") is None
    assert not Price.objects.filter(item="pickaxe").exists()
    assert line("jelly") == (9, None, "coins", None)
    assert line("spores") == (6, 2, "amber", None)
    assert Action.objects.count() == 1


def test_what_somebody_else_changed_meanwhile_stays(admin_client):
    form = read_form(admin_client, url())
    edit(Price.objects.get(item="kelp_tea"), required_quantity=30)
    admin_client.post(url(), form | typed(TEA, refund=1))
    assert line("kelp_tea") == (30, 1, "coins", None)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (typed(TEA, refund=4), "endless money"),
        (typed(TEA, price=-1), "greater than or equal to 0"),
        (typed(NEW, item="nothing", price=1, currency="coins"), "No item has this key"),
        (typed(NEW, item="spores", currency="coins"), "Say what it sells for"),
        (typed(NEW, item="kelp_tea", price=1, currency="coins"), "kelp_tea has 2 lines"),
        ({"wares-TOTAL_FORMS": "x"}, "ManagementForm"),
    ],
)
def test_a_bad_line_saves_nothing(send, values, reason):
    assert reason in text_of(send(values | typed(PICKAXE, price=26)))
    assert not Action.objects.exists()


def test_a_price_needs_the_permission_to_change_prices():
    client = client_with("view_gameobject", "change_gameobject", "view_stockitem", "view_item")
    assert client.post(url(), read_form(client, url()) | typed(TEA, price=4)).status_code == 403
    assert not Action.objects.exists()
