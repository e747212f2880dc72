import pytest
from django.http import QueryDict
from django.urls import reverse
from playwright.sync_api import expect

from config.models import Config
from reldens_admin.sync import pending
from reldens_admin.sync.selection import from_request
from reldens_admin.sync.summary import sentences
from reldens_admin.sync.views import listing
from reldens_admin.workspace.models import Action
from tests.support.games import edit
from tests.support.people import client_with
from tests.sync.helpers import editing, in_workspace, move_player, release, retitle
from tests.sync.review.zone import add_zone

CHANGES = reverse("sync:changes")
ZONE = "New room Moss Hollow: 3 NPCs, 1 enemy area, linked to Town"
BRUCE = "NPC Bruce in Town: title Alfred → Bruce"
MOVE = "Move ImRoot to moss-hollow"


@pytest.fixture
def drafts(sample_game):
    retitle(5, "Bruce")
    move_player(add_zone().pk)


@pytest.fixture
def scriptless(browser, page, live_server):
    context = browser.new_context(base_url=live_server.url, java_script_enabled=False)
    context.add_cookies(page.context.cookies())
    yield context.new_page()
    context.close()


def box(page, sentence):
    return page.get_by_role("checkbox", name=sentence)


def to_publish(page):
    query = page.get_by_role("link", name="Publish…").get_attribute("href").partition("?")[2]
    return sentences(from_request(QueryDict(query), pending.changes()).changes, most=100)


def test_ticking_by_keyboard_says_what_comes_along_and_cuts_that(page, drafts):
    page.goto(CHANGES)
    page.get_by_label("Release name").fill("Unstick")
    for sentence in (BRUCE, ZONE):
        box(page, sentence).press("Space")
    expect(page.locator("#choice")).to_contain_text("1 more comes along. 1 stays pending.")
    expect(page.get_by_role("list", name="What comes along")).to_contain_text(ZONE)
    expect(page.get_by_role("heading", name=ZONE).get_by_text("Comes along")).to_be_visible()
    assert to_publish(page) == [ZONE, MOVE]

    page.route("**/releases/cut/", lambda route: route.fulfill(body="Cut"))
    with page.expect_request("**/releases/cut/") as cut:
        page.get_by_role("button", name="Cut a release").click()
    sent = QueryDict(cut.value.post_data)
    assert (sent["name"], sent.getlist("only")) == ("Unstick", ["player_moves:1"])


def test_ticks_outlive_a_discard(page, drafts):
    retitle(8, "Mistake")
    page.goto(CHANGES)
    box(page, BRUCE).uncheck()
    expect(page.locator("#choice")).to_contain_text("3 of 4 things")
    page.get_by_role("button", name="Discard: NPC Mistake").click()
    expect(page.locator("#choice")).to_contain_text("2 of 3 things")
    assert to_publish(page) == [ZONE, MOVE]


def test_discarding_a_row_leaves_its_thing_open(page, drafts):
    page.goto(CHANGES)
    page.locator(".things summary").filter(has_text=ZONE).press("Enter")
    page.get_by_role("button", name="Discard the change to herbalist").first.click()
    expect(page.get_by_role("heading", name="Moss Hollow: 2 NPCs")).to_be_visible()
    expect(page.get_by_role("button", name="Discard the change to guide").first).to_be_visible()


def test_ticks_on_a_page_that_is_out_of_date_ship_nothing(page, drafts):
    page.goto(CHANGES)
    retitle(8, "Meanwhile")
    box(page, BRUCE).uncheck()
    expect(page.get_by_text("Something else has changed")).to_be_visible()
    expect(page.get_by_role("link", name="Publish…")).to_be_hidden()


def test_without_scripts_nothing_ships_until_the_page_has_said_what(scriptless, drafts):
    scriptless.goto(CHANGES)
    box(scriptless, BRUCE).uncheck()
    offers = scriptless.locator("#choice a, #choice button, #ship [name=name]").all()
    assert [offer.is_visible() for offer in offers] == [False] * 3
    scriptless.get_by_role("button", name="See what ships now").click()
    assert to_publish(scriptless) == [ZONE, MOVE]


def test_ticks_are_kept_from_page_to_page(scriptless, sample_game):
    with editing():
        for number in range(120):
            Config.objects.create(scope="server", path=f"n/{number}", value="1", type_id=2)
    scriptless.goto(CHANGES)
    box(scriptless, "server/n/3:").uncheck()
    scriptless.get_by_role("button", name="Next").click()
    box(scriptless, "server/n/70:").uncheck()
    scriptless.get_by_role("button", name="Previous").click()
    assert not box(scriptless, "server/n/3:").is_checked()
    assert "118 of 120 things" in scriptless.locator("#choice").inner_text()
    query = scriptless.get_by_role("link", name="Publish…").get_attribute("href").partition("?")[2]
    rest = from_request(QueryDict(query), pending.changes()).rest
    assert [change.after["path"] for change in rest] == ["n/3", "n/70"]


def test_nothing_ticked_offers_nothing(admin_client, drafts):
    text = admin_client.get(CHANGES, {"choosing": 1}).text
    assert "Nothing is ticked" in text
    assert "Publish…" not in text


def test_a_large_thing_has_pages_of_its_own(admin_client, drafts, monkeypatch):
    monkeypatch.setattr(listing, "_ROWS_PER_PAGE", 8)
    monkeypatch.setattr(listing, "PER_PAGE", 10)
    response = admin_client.get(CHANGES)
    zone = response.context["listed"][0]
    assert [len(each.entries) for each in response.context["listed"]] == [6, 1, 1]
    assert response.text.count("See all its rows") == 1
    pages = (admin_client.get(CHANGES, {"thing": zone.thing.id, "page": n}) for n in (1, 2))
    keys = {entry.change.key for each in pages for entry in each.context["listed"][0].entries}
    assert len(keys) == zone.row_count


def test_a_release_has_the_sentences_without_tick_boxes(admin_client, sample_game):
    retitle(5, "Bruce")
    text = admin_client.get(reverse("sync:release", args=[release().number])).text
    assert BRUCE in text
    assert "checkbox" not in text


def test_a_whole_thing_is_discarded_with_what_needs_it(admin_client, sample_game):
    retitle(5, "Bruce")
    kept, room = in_workspace(), add_zone()
    move_player(room.pk)
    done = admin_client.post(reverse("sync:discard"), {"thing": f"rooms:{room.pk}"}, follow=True)
    assert (in_workspace(), sentences(pending.changes())) == (kept, [BRUCE])
    assert f"({ZONE}; Move ImRoot" in done.text
    assert Action.objects.first().label == f"Discard “{ZONE}”"


def test_a_moved_players_pages_offer_to_publish_only_the_moves(admin_client, sample_game):
    edit(Config.objects.get(path="players/initialState/x"), value="401")
    offer, players = f'{reverse("sync:publish")}?only=player_moves"', "admin:players_player"
    assert offer not in admin_client.get(reverse(f"{players}_changelist")).text
    player = reverse(f"{players}_change", args=[move_player().player_id])
    assert offer in admin_client.get(reverse(f"{players}_changelist")).text
    assert offer in admin_client.get(player).text
    assert offer not in client_with("view_player").get(player).text
