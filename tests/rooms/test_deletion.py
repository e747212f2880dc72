import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from objects.models import GameObject
from reldens_admin.engine.versions import ClassType
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.models import Action
from rooms.models import ChangePoint, Room
from tests.support.games import edit
from tests.support.history import named
from tests.support.pages import read_form
from tests.support.uploads import said

pytestmark = pytest.mark.usefixtures("demo_game")

TOWN, INN, WOOD, HOLLOW = 1, 2, 3, 4


def page_for(pk):
    return reverse("admin:rooms_room_delete", args=[pk])


def select(client, *pks, **more):
    data = {"action": "delete_selected", "_selected_action": pks} | more
    return client.post(reverse("admin:rooms_room_changelist"), data)


def uses(summary):
    return {group.label: group.count for group in summary["cascades"]}


def test_the_page_shows_what_goes_with_the_room_and_what_the_migration_will_do(admin_client):
    response = admin_client.get(page_for(WOOD))
    expected = {
        "Objects": 5,
        "Respawn areas": 2,
        "Change points": 4,
        "Return points": 2,
        "Change points (leads to)": 4,
        "Return points (coming from)": 2,
    }
    assert uses(response.context["deleted_objects"]).items() >= expected.items()
    assert "gloomcap-hollow: Exit on tile" in response.text
    for words in ("2 players", "starting position, in lantern-bay", "Chat", "exits or audio"):
        assert words in response.text


def test_confirming_deletes_the_room_and_the_exits_to_it_as_one_action(admin_client):
    admin_client.post(page_for(HOLLOW), {"post": "yes"})
    assert Action.objects.get().label == "Delete room gloomcap-hollow"
    assert not ChangePoint.objects.filter(next_room_id=HOLLOW).exists()
    assert not GameObject.objects.filter(room_id=HOLLOW).exists()


def test_a_selection_counts_the_exits_between_its_rooms_once(admin_client):
    found = uses(select(admin_client, WOOD, HOLLOW).context["deletable_objects"][0])
    assert found["Change points (leads to)"] == 2
    select(admin_client, WOOD, HOLLOW, post="yes")
    assert Room.objects.count() == 2


def test_the_starting_room_is_refused_alone_and_in_a_selection(admin_client):
    alone = admin_client.post(page_for(TOWN), {"post": "yes"})
    for response in (alone, select(admin_client, TOWN, INN, post="yes")):
        assert "server/players/initialState" in response.text
        assert 'name="post"' not in response.text
    assert Room.objects.count() == 4


def test_a_teleport_in_another_room_keeps_its_destination_from_being_deleted(admin_client):
    destinations = '{"destinations":{"1":{"room":"gloomcap-hollow","x":80,"y":624}}}'
    edit(named("innkeeper"), class_type_id=ClassType.TELEPORT, private_params=destinations)
    [obstacle] = admin_client.get(page_for(HOLLOW)).context["protected"]
    assert obstacle.examples[0][0] == "crooked-lantern: innkeeper"
    assert not select(admin_client, HOLLOW, INN).context["protected"]


def test_deleting_a_room_needs_the_permission_to_delete_its_objects(client, django_user_model):
    user = django_user_model.objects.create_user("mapper", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="rooms"))
    client.force_login(user)
    assert "objects" in client.get(page_for(WOOD)).context["perms_lacking"]
    assert client.post(page_for(WOOD), {"post": "yes"}).status_code == 403


def test_many_objects_add_no_queries_and_few_names(admin_client):
    def open_page():
        admin_client.get(page_for(WOOD))
        with CaptureQueriesContext(connection) as queries:
            return admin_client.get(page_for(WOOD)).text, len(queries)

    _, few = open_page()
    with action("Crowd", author="test", guarded=False):
        for number in range(40):
            GameObject.objects.create(room_id=WOOD, object_class_key=f"crate_{number:02}")
    text, many = open_page()
    assert many == few
    assert "and 37 more" in text


def test_a_room_is_not_deleted_over_a_change_made_while_deciding(admin_client):
    confirmation = read_form(admin_client, page_for(WOOD)) | {"post": "yes"}
    edit(named("redcap"), title="Redder")
    assert "while you were deciding" in said(admin_client.post(page_for(WOOD), confirmation))
    assert named("redcap").title == "Redder"
