import pytest
from django.urls import reverse
from playwright.sync_api import expect

from config.editing import delete_value, set_value
from config.tree import visible_folders
from reldens_admin.engine.config import ValueType
from reldens_admin.workspace.models import Action
from tests.support.config import setting
from tests.support.people import client_with

LIST = reverse("admin:config_config_changelist")
SPEED = "server/rooms/world/movementSpeed"


def save_speed(client, value):
    data = {"name": SPEED, "seen": "200.50", "type": 2, "value": value}
    return client.post(reverse("config:save_cell"), data, headers={"Accept": "application/json"})


def test_the_tree_unfolds_one_branch():
    paths = ["ui/chat/x", "ui/chat/tabs/y", "ui/map/zoom/z", "uint/a/b", "alone"]
    rows = [("client", path) for path in paths]
    folders = visible_folders(rows, "client", "ui/chat/")
    assert [(folder.depth, folder.name, folder.size) for folder in folders] == [
        (0, "client", 5),
        (1, "ui", 3),
        (2, "chat", 2),
        (3, "tabs", 1),
        (2, "map", 1),
        (1, "uint", 1),
    ]


@pytest.mark.parametrize("words", ["rooms/world", "server/rooms/world"])
def test_a_search_finds_a_path_with_or_without_its_scope(admin_client, edge_game, words):
    found = [str(row) for row in admin_client.get(LIST, {"q": words}).context["cl"].result_list]
    assert SPEED in found
    assert all(name.startswith("server/rooms/world/") for name in found)


def test_the_client_scope_is_marked_as_public(admin_client, edge_game):
    assert "Every player can read" in admin_client.get(LIST, {"scope": "client"}).text
    assert "Every player can read" not in admin_client.get(LIST, {"scope": "server"}).text


def test_the_list_says_what_a_misread_value_becomes(admin_client, edge_game):
    assert "“heavy” reads as NaN" in admin_client.get(LIST, {"q": "wallsMass"}).text


def test_markup_in_a_setting_stays_text(admin_client, edge_game):
    for value_type in (ValueType.STRING, ValueType.COMMA_SEPARATED):
        set_value(f'<b>/"><b>/{value_type}', '"><b>', value_type, author="test")
    text = admin_client.get(LIST, {"scope": "<b>"}).text
    assert "&quot;&gt;&lt;b&gt;" in text
    assert "<b>" not in text


def test_a_value_is_never_saved_over_somebody_elses(admin_client, edge_game):
    set_value(SPEED, 300, author="somebody")
    assert "now “300”" in save_speed(admin_client, "100").json()["error"]
    assert setting(SPEED).value == "300"


def test_a_deleted_setting_does_not_come_back(admin_client, edge_game):
    delete_value(SPEED, author="somebody")
    assert "deleted" in save_speed(admin_client, "100").json()["error"]
    assert setting(SPEED) is None


def test_a_viewer_gets_no_inputs_and_cannot_save(edge_game):
    viewer = client_with("view_config")
    assert "data-type" not in viewer.get(LIST).text
    assert save_speed(viewer, "100").status_code == 403


def test_values_are_edited_in_the_list_after_browsing_to_them(page, edge_game):
    page.goto(LIST)
    folders = page.get_by_role("navigation", name="Folders")
    folders.get_by_role("link", name="rooms").first.click()
    folders.get_by_role("link", name="world").first.click()
    page.wait_for_url("**/world/")
    speed = page.get_by_role("textbox", name=SPEED)
    for value in ("210", "220"):
        speed.fill(value)
        speed.press("Enter")
        expect(speed).to_have_attribute("value", value)
    expect(speed).to_be_focused()
    assert setting(SPEED).value == "220"

    misread = page.get_by_role("row").filter(has_text="bulletsStopOnObject")
    expect(misread).to_contain_text("1 error")
    misread.get_by_role("switch").press("Space")
    expect(misread).not_to_contain_text("1 error")
    assert setting("server/rooms/world/bulletsStopOnObject").value == "0"
    assert Action.objects.count() == 3

    speed.fill("1,5")
    speed.press("Tab")
    expect(page.locator("output.error")).to_contain_text("which the engine reads as 1")
    assert setting(SPEED).value == "220"


def test_a_refused_value_holds_the_page(page, edge_game):
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.goto(f"{LIST}?q={SPEED}")
    page.get_by_role("textbox", name=SPEED).fill("12px")
    with page.expect_event("dialog"):
        page.get_by_role("link", name="History").click(no_wait_after=True)
    expect(page.locator("output.error")).to_contain_text("which the engine reads as 12")
