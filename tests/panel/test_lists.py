import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from objects.models import GameObject
from reldens_admin.panel.links import list_url, row_url
from tests.support.games import edit


def listed(response):
    return [str(row) for row in response.context["cl"].result_list]


@pytest.mark.parametrize("name", ["rooms", "objects", "respawn", "config", "players"])
def test_the_guides_addresses_open_the_lists(admin_client, sample_game, name):
    assert listed(admin_client.get(f"/reldens-admin/{name}", follow=True))


def test_the_rooms_list_shows_sizes_and_sorts_by_them(admin_client, sample_game):
    column = admin_client.get(list_url("rooms")).context["cl"].list_display.index("payload")
    response = admin_client.get(list_url("rooms"), {"o": f"-{column}"})
    assert listed(response)[:2] == ["reldens-bots-forest", "reldens-town"]
    assert f'<a href="{reverse("workbench:payload", args=[9])}">34.8 KB</a>' in response.text
    assert f'<a href="{reverse("editor:room", args=[9])}">reldens-bots-forest</a>' in response.text


def test_objects_can_be_filtered_by_room_and_by_problems(admin_client, sample_game):
    edit(GameObject.objects.get(pk=5), private_params='{"collisionType":3}')
    response = admin_client.get(list_url("objects"), {"room": 4, "problems": "error"})
    assert listed(response) == ["npc_1"]
    assert ">1 error<" in response.text


def test_a_row_shows_text_choices_and_blanks_and_its_link_keeps_the_search(
    admin_client, sample_game
):
    edit(GameObject.objects.get(pk=5), object_class_key="<i>", title=" ", tile_index=0)
    page = admin_client.get(list_url("objects"), {"q": "<i>"}).text
    link = f"{row_url('objects', 5)}?_changelist_filters=q%3D%253Ci%253E"
    assert f'<a href="{link}">&lt;i&gt;</a>' in page
    for column, text in {"title": "–", "room": "reldens-town", "tile_index": "0"}.items():
        assert f'<td class="field-{column}">{text}</td>' in page
    assert '"field-direction">Down<' in admin_client.get(list_url("rooms_return_points")).text


def test_an_object_with_no_room_is_listed_with_its_error(admin_client, sample_game):
    edit(GameObject.objects.get(pk=1), room_id=999)
    assert ">1 error<" in admin_client.get(list_url("objects"), {"q": "door_1"}).text


def test_a_lists_queries_do_not_grow_with_its_rows(admin_client, edge_game):
    def queries(**query):
        admin_client.get(list_url("objects"), query)
        with CaptureQueriesContext(connection) as captured:
            admin_client.get(list_url("objects"), query)
        return len(captured)

    assert queries(q="edge_100") == queries(q="edge")


@pytest.mark.parametrize("name", ["room", "id__in", "class_type__id__exact", "p"])
@pytest.mark.parametrize("value", ["9" * 30, "x", "\0"])
def test_nonsense_in_a_filter_is_no_server_error(admin_client, sample_game, name, value):
    assert admin_client.get(list_url("objects"), {name: value}).status_code in (200, 302)
