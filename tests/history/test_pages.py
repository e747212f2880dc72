import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from objects.models import ObjectStat
from reldens_admin.panel.history.views import PER_PAGE
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.models import Action, Edit
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import delete, named, unrecorded
from tests.support.races import just_before_the_lock

pytestmark = pytest.mark.usefixtures("demo_game")


def url(name, *args):
    return reverse(f"history:{name}", args=args)


def labels(client, **filters):
    return [a.label for a, _ in client.get(url("list"), filters).context["actions"]]


def rows_in_history(client, table, row_id):
    edits = client.get(url("row", table, row_id)).context["edits"]
    return [str(item["entry"].row) for item in edits]


def test_an_empty_history_says_what_to_do(admin_client):
    assert "Nothing has been edited yet" in admin_client.get(url("list")).text


def test_the_list_is_newest_first_and_filters_by_author_words_and_table(admin_client):
    delete(named("redcap"), author="first")
    delete(named("peddler"), author="second")
    assert labels(admin_client) == ["Delete peddler", "Delete redcap"]
    assert labels(admin_client, author="first") == ["Delete redcap"]
    assert labels(admin_client, q="PEDD") == ["Delete peddler"]
    assert labels(admin_client, table="respawn") == ["Delete redcap"]
    assert labels(admin_client, q="\0", page="x") == []


def test_the_history_of_an_object_includes_its_parts_even_deleted_ones(admin_client):
    redcap = named("redcap")
    edit(redcap.respawns.get(), instances_limit=3)
    edit(named("dewdrop").respawns.get(), instances_limit=4)
    delete(redcap.rewards.get())
    assert rows_in_history(admin_client, "objects", redcap.pk) == [
        "1 × Spores",
        "3 on respawn-area",
    ]


def test_the_history_of_a_room_includes_objects_that_have_left_and_their_parts(admin_client):
    innkeeper = named("innkeeper")
    inn = innkeeper.room_id
    edit(innkeeper.assets.get(), asset_key="cook")
    edit(innkeeper, room_id=1)
    edit(named("peddler"), title="Pedlar")
    assert rows_in_history(admin_client, "rooms", inn) == ["innkeeper", "cook"]


def test_a_deleted_row_still_has_a_history(admin_client):
    pk = named("door_2").pk
    delete(named("door_2"))
    assert "History of object door_2" in admin_client.get(url("row", "objects", pk)).text


@pytest.mark.parametrize("row", [("objects", 999), ("objects", 10**30), ("auth_user", 1)])
def test_a_row_that_never_was_has_no_history(admin_client, row):
    assert admin_client.get(url("row", *row)).status_code == 404


@pytest.mark.parametrize("name", ["action", "undo", "row"])
def test_a_large_action_takes_no_more_queries_than_a_small_one(admin_client, name):
    stat = ObjectStat.objects.first()

    def open_action_of(count):
        done = Action.objects.create(label="Many", author="test")
        rows = (stat.to_row() | {"id": 1000 + n} for n in range(count))
        changes = (Change("objects_stats", row["id"], row, None) for row in rows)
        Edit.objects.bulk_create(Edit(action=done, **vars(change)) for change in changes)
        args = ("objects", stat.object_id) if name == "row" else (done.pk,)
        admin_client.get(url(name, *args))
        with CaptureQueriesContext(connection) as queries:
            response = admin_client.get(url(name, *args))
        return response.text.count('class="entry"'), len(queries)

    (_, few), (shown, many) = open_action_of(2), open_action_of(200)
    assert (shown, many) == (PER_PAGE, few)


def test_a_viewer_reads_the_history_but_cannot_undo(client, django_user_model):
    done = delete(named("redcap"))
    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    client.force_login(viewer)
    pages = [url("list"), url("action", done.pk), url("row", "rooms", 3)]
    assert {client.get(address).status_code for address in pages} == {403}
    viewer.user_permissions.add(Permission.objects.get(codename="view_workspace"))
    for address in pages:
        text = client.get(address).text
        assert "redcap" in text
        assert "Undo" not in text
    assert client.post(url("undo", done.pk)).status_code == 403


def test_the_undo_page_names_the_errors_that_come_back_and_changes_nothing(admin_client):
    edit(unrecorded(named("peddler"), private_params='{"collisionType":3}'), private_params="{}")
    response = admin_client.get(url("undo", Action.objects.get().pk))
    assert [p.key for p in response.context["problems"] if p.is_error] == ["collisionType"]
    assert named("peddler").private_params == "{}"


def test_the_undo_page_offers_no_way_past_an_obstacle(admin_client):
    done = delete(named("redcap"))
    delete(Room.objects.get(name="whisper-wood"))
    text = admin_client.get(url("undo", done.pk)).text
    assert "Undo “Delete whisper-wood” first" in text
    assert "Undo anyway" not in text


def test_agreeing_to_overwrite_does_not_cover_work_done_after_the_page_was_shown(admin_client):
    edit(named("peddler"), title="Pedlar")
    address = url("undo", Action.objects.get().pk)
    edit(named("peddler"), title="Hawker")
    seen = admin_client.get(address).context["fingerprint"]
    edit(named("peddler"), title="Trader")
    admin_client.post(address, {"overwrite": seen})
    assert named("peddler").title == "Trader"


def test_agreeing_to_overwrite_does_not_cover_work_saved_at_the_same_moment(
    admin_client, monkeypatch
):
    edit(named("peddler"), title="Pedlar")
    address = url("undo", Action.objects.get().pk)
    edit(named("peddler"), title="Hawker")
    seen = admin_client.get(address).context["fingerprint"]
    just_before_the_lock(monkeypatch, lambda: edit(named("peddler"), title="Trader"))
    admin_client.post(address, {"overwrite": seen})
    assert named("peddler").title == "Trader"


def test_a_person_sees_what_an_undo_overwrites_and_goes_ahead(page):
    edit(named("peddler"), title="Pedlar")
    edit(named("peddler"), title="Hawker")
    page.goto(url("row", "objects", named("peddler").pk))
    page.get_by_role("link", name="Undo Test").last.click()
    expect(page.locator(".diff .after")).to_have_text("Hawker")
    page.get_by_role("button", name="Undo anyway").click()
    expect(page.get_by_role("status")).to_have_text("Undid “Test”.")
    assert named("peddler").title == "Peddler"
