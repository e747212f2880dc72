from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.engine.config import SEND_ALL, ValueType
from reldens_admin.panel.links import row_url
from reldens_admin.workspace.models import Action
from tests.support.config import setting
from tests.support.games import edit
from tests.support.pages import field_errors, read_form, submit
from tests.support.people import client_with

ADD = reverse("admin:config_config_add")
WALKABLE = "server/rooms/world/onlyWalkable"


def url_of(name):
    return row_url("config", setting(name).pk)


def test_a_misread_value_is_refused_beside_its_field(admin_client, edge_game):
    response = submit(admin_client, url_of(WALKABLE), value="no")
    assert "Write 1 or 0" in field_errors(response)["value"]
    assert setting(WALKABLE).value == "false"


def test_a_new_setting_starts_in_the_open_folder(admin_client, edge_game):
    form = read_form(admin_client, f"{ADD}?_changelist_filters=scope=client%26path__startswith=ui/")
    assert (form["scope"], form["path"]) == ("client", "ui/")


def test_removing_a_line_break_is_a_change(admin_client, edge_game):
    edit(setting(WALKABLE), value="1\n")
    submit(admin_client, url_of(WALKABLE), value="1")
    assert setting(WALKABLE).value == "1"


def test_a_viewer_can_read_a_setting(edge_game):
    assert "onlyWalkable" in client_with("view_config").get(url_of(WALKABLE)).text


def test_the_guides_way_creates_send_all(page, edge_game):
    page.goto(ADD)
    page.get_by_label("Scope").focus()
    for text in ("server", "rooms/data/sendAll", "1"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.get_by_label("Type").select_option(label="boolean")
    expect(page.locator("select[name=value]")).to_have_value("1")
    expect(page.get_by_text("The engine reads true.")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#send-all-banner")).to_be_visible()
    assert (setting(SEND_ALL).value, setting(SEND_ALL).type_id) == ("1", ValueType.BOOLEAN)


def test_the_text_survives_every_change_of_type(page, edge_game):
    page.goto(ADD)
    page.get_by_label("Value").fill("1,5")
    for label, tag, read in [
        ("boolean", "select", "true"),
        ("json", "textarea", "false"),
        ("float", "input", "1"),
        ("comma_separated", "input", '["1","5"]'),
    ]:
        page.get_by_label("Type").select_option(label=label)
        expect(page.locator("#id_value_helptext")).to_contain_text(f"The engine reads {read}.")
        expect(page.locator(f"{tag}[name=value]")).to_have_value("1,5")


def test_a_reading_that_cannot_be_renewed_gives_way_to_the_reason(page, edge_game):
    page.goto(ADD)
    Session.objects.all().delete()
    page.get_by_label("Value").fill("1,5")
    expect(page.locator("#id_value_helptext")).to_contain_text("Your login has expired")


def test_a_repair_from_the_verdict_changes_the_input_too(page, edge_game):
    page.goto(f"{ADD}?scope=server&path=shop/delay&value=30000")
    page.get_by_label("Type").select_option(label="boolean")
    expect(page.locator("select[name=value]")).to_be_visible()
    page.locator("button[data-repair=type]").click()
    expect(page.locator("input[name=value]")).to_have_value("30000")


def test_saving_an_odd_value_untouched_changes_nothing(page, edge_game):
    odd = {"": 3, " yes ": 3, "1\r\n": 3, "12px": 2, "\n{ broken": 4, "a\tb": 1, "x": 9}
    for value, value_type in odd.items():
        edit(setting(WALKABLE), value=value, type_id=value_type)
        page.goto(url_of(WALKABLE))
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator(".messagelist")).to_contain_text("Nothing")
    assert set(Action.objects.values_list("label", flat=True)) == {"Test"}
