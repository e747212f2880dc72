import json

import pytest
from django.urls import reverse

from players import search
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.workspace import storage
from reldens_admin.workspace.actions import action
from rooms.models import Room
from tests.support.games import edit
from tests.support.queries import queries_for
from tests.support.scenes import tiled

STUCK = {"Walled", "Outside", "Lost", "Stateless", "Shut", "Mapless", "Visitor"}


def listed(client, table="players", **query):
    return set(map(str, client.get(list_url(table), query).context["cl"].result_list))


@pytest.mark.parametrize(
    ("reason", "expected"),
    [
        ("yes", STUCK),
        ("in_wall", {"Walled"}),
        ("off_map", {"Outside"}),
        ("no_room", {"Lost"}),
        ("no_state", {"Stateless"}),
        ("disabled", {"Shut"}),
        ("never_opens", {"Mapless"}),
        ("closed_to_guests", {"Visitor"}),
        ("banned", {"Outlaw"}),
    ],
)
def test_the_list_filters_by_obstacle(players, reader, reason, expected):
    assert listed(reader, stuck=reason) == expected


@pytest.mark.parametrize("kind", ["registered", "guest", "banned"])
def test_the_users_filter_agrees_with_the_account_column(players, reader, kind):
    changelist = reader.get(list_url("users")).context["cl"]
    shown = {str(user): changelist.model_admin.standing(user) for user in changelist.result_list}
    expected = {name for name, standing in shown.items() if standing.lower() == kind}
    assert expected
    assert listed(reader, "users", account=kind) == expected


def test_the_stuck_filter_follows_rooms_maps_and_pulls(players, add_players, reader):
    assert listed(reader, stuck="yes") == STUCK
    edit(Room.objects.get(name="shut"), customData=None)
    assert listed(reader, stuck="yes") == STUCK - {"Shut"}
    with action("Test", author="test", guarded=False):
        storage.save_file("maps/town.json", json.dumps(tiled({"collisions": [0]})).encode())
    assert listed(reader, stuck="in_wall") == {"Fine"}
    add_players({"Late": (1, "1", (1, 1, 1))})
    assert listed(reader, stuck="in_wall") == {"Fine", "Late"}


@pytest.mark.parametrize("many", [1, 1000], ids=["in the database", "in memory"])
def test_search_finds_any_part_of_a_name_or_a_username(players, reader, monkeypatch, many):
    monkeypatch.setattr(search, "_MANY", many)
    assert listed(reader, q=" LESS ") == {"Stateless", "Mapless"}
    assert listed(reader, q="u2") == {"Walled"}
    assert listed(reader, q="less", room=4) == {"Mapless"}
    assert listed(reader, q="%") == listed(reader, q=".*") == listed(reader, q="e\t1") == set()


def test_search_ignores_accents_and_sees_a_new_pull(players, add_players, reader):
    assert listed(reader, q="zoe") == set()
    add_players({"Zoë": (1, "1", None)})
    assert listed(reader, q="zoe") == {"Zoë"}


@pytest.mark.parametrize(
    ("name", "typed"), [("José", "José"), ("Jose", "José"), ("Андрей", "рей"), ("ガンダム", "ガン")]
)
def test_search_finds_a_common_name_with_accents(
    players, add_players, reader, monkeypatch, name, typed
):
    monkeypatch.setattr(search, "_MANY", 1)
    add_players({name: (1, "1", None)})
    assert listed(reader, q=typed) == {name}


def test_no_pages_query_count_grows_with_its_rows(players, add_players, admin_client):
    urls = [list_url("users"), *(list_url("players") + q for q in ("", "?stuck=yes", "?q=e"))]
    before = [queries_for(admin_client, url) for url in urls]
    add_players({f"Extra{n}": (1, "1", (n % 4, 300, 16)) for n in range(30)})
    assert [queries_for(admin_client, url) for url in urls] == before


def test_an_address_is_shown_and_searched_with_the_permission(players, admin_client):
    assert "secret2@example.com" in admin_client.get(list_url("users")).text
    assert "secret2@example.com" in admin_client.get(row_url("users", 2)).text
    assert listed(admin_client, "users", q="secret2@") == {"u2"}
    assert listed(admin_client, q="secret2@") == {"Walled"}


def test_no_page_shows_an_address_without_the_permission(players, reader):
    for table in ("users", "players"):
        for url in (list_url(table), row_url(table, 2), f"{list_url(table)}2/history/"):
            assert "secret" not in reader.get(url).text


def test_search_does_not_betray_an_address(players, reader):
    assert listed(reader, "users", q="secret") == listed(reader, q="secret") == set()
    query = {"app_label": "players", "model_name": "player", "field_name": "user"}
    for term, found in (("u2", 1), ("secret", 0)):
        answer = reader.get(reverse("admin:autocomplete"), query | {"term": term}).json()
        assert len(answer["results"]) == found


@pytest.mark.parametrize(
    ("table", "query"),
    [
        ("users", "email__startswith=s"),
        ("users", "email=secret2@example.com"),
        ("users", "_popup=1&_to_field=email"),
        ("players", "user__email__gt=s"),
    ],
)
def test_the_query_string_cannot_ask_about_an_address(players, reader, table, query):
    assert reader.get(f"{list_url(table)}?{query}").status_code == 400


def test_no_ordering_goes_by_the_address(players, reader):
    for column in range(7):
        changelist = reader.get(list_url("users"), {"o": column}).context["cl"]
        assert "email" not in str(changelist.queryset.query.order_by)


@pytest.mark.parametrize("name", ["q", "id__in", "room", "stuck", "move", "p", "to", "choose"])
def test_nonsense_in_the_query_string_is_no_server_error(players, admin_client, name):
    for url in (list_url("players"), reverse("players:move"), row_url("players", 1)):
        for value in ("", "\0", "-1", "\u0301"):
            assert admin_client.get(url, {name: value}).status_code < 500
