import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from players import moves
from players.models import Player, PlayerMove
from reldens_admin.engine.login import State
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.undo import undo

SQUARE, CAVE = State(1, 48, 80, "left"), State(2, 16, 48, "up")


def move(*names, to=SQUARE):
    return moves.move(Player.objects.filter(name__in=names), to, author="test")


def waiting():
    return {str(row.player): row.state for row in PlayerMove.objects.all()}


def test_a_move_remembers_the_saved_state_and_leaves_it_alone(players):
    move("Lost", "Stateless")
    origins = PlayerMove.objects.order_by("pk").values_list(
        "from_room_id", "from_x", "from_y", "creates_state"
    )
    assert list(origins) == [(99, 16, 16, 0), (None, 0, 0, 1)]
    assert waiting() == {"Lost": SQUARE, "Stateless": SQUARE}
    assert players["Lost"].saved_state == State(99, 16, 16, "up")


def test_moving_again_replaces_the_move_and_can_be_undone(players):
    move("Lost")
    move("Lost", "Walled", to=CAVE)
    assert waiting() == {"Lost": CAVE, "Walled": CAVE}
    last = Action.objects.first()
    assert last.label == "Move 2 players to cave"
    assert {edit.row_id: edit.after for edit in last.edits.all()} == PlayerMove.rows()
    undo(last, author="test")
    assert waiting() == {"Lost": SQUARE}


@pytest.mark.parametrize(
    ("place", "reason"),
    [
        (State(1, 300, 16, "up"), "collisions layer"),
        (State(1, 16, 320, "up"), "outside"),
        (State(3, 16, 16, "up"), "disabled"),
        (State(4, 16, 16, "up"), "An error in the room"),
        (State(99, 16, 16, "up"), "no room"),
    ],
)
def test_nobody_is_moved_to_where_they_would_be_stuck(players, place, reason):
    with pytest.raises(UserError, match=reason):
        move("Lost", to=place)
    assert waiting() == {}


def test_guests_are_left_out_of_a_move_to_a_closed_room(players):
    assert move("Lost", "Visitor", to=CAVE) == moves.Outcome(moved=1, guests=1)
    assert waiting() == {"Lost": CAVE}
    with pytest.raises(UserError, match="guests"):
        move("Visitor", to=CAVE)


def test_more_players_than_the_limit_are_refused(players, monkeypatch):
    monkeypatch.setattr(moves, "MAX_MOVES", 2)
    move("Lost", "Fine")
    with pytest.raises(UserError, match="At most 2 players"):
        move("Lost", "Fine", "Shut")


def test_the_queries_of_a_move_do_not_grow_with_the_players(players):
    def count(*names):
        with CaptureQueriesContext(connection) as queries:
            move(*names)
        return len(queries)

    count("Fine")
    assert count("Lost", "Shut") == count("Walled", "Outside", "Visitor", "Mapless", "Outlaw")


def test_everyone_that_a_filter_finds_moves_at_once(players, admin_client):
    chosen = {"action": "move", "index": 0, "select_across": 1, "_selected_action": [2]}
    url = admin_client.post(f"{list_url('players')}?stuck=yes&room=1", chosen).url
    assert "Move 2 players" in admin_client.get(url).text
    done = admin_client.post(f"{url}&to=1", {"x": 48, "y": 80, "dir": "left"}, follow=True)
    assert "2 players will move to town" in done.text
    assert waiting() == {"Walled": SQUARE, "Outside": SQUARE}
    for value, count in (("waiting", 2), ("none", 7)):
        found = admin_client.get(list_url("players"), {"move": value})
        assert found.context["cl"].result_count == count


def test_a_refused_place_keeps_what_was_typed(players, admin_client):
    url = f"{reverse('players:move')}?id__in=1&to=1"
    response = admin_client.post(url, {"x": 301, "y": 16, "dir": "up"})
    assert "Nobody was moved" in response.text
    assert 'value="301"' in response.text


@pytest.mark.parametrize("query", ["id__in=999", "id__in=x", "id__in=1&to=99", "id__in=1&to=3"])
def test_an_address_that_names_nobody_or_no_room_says_so(players, admin_client, query):
    assert admin_client.get(f"{reverse('players:move')}?{query}").status_code == 422


def test_moves_are_cancelled_for_one_player_or_for_many(players, admin_client):
    move("Fine", "Walled", "Outside", "Lost")
    admin_client.post(reverse("players:cancel_move", args=[1]))
    chosen = {"action": "cancel_moves", "index": 0, "_selected_action": [2, 3, 5]}
    assert "Cancelled 2 moves" in admin_client.post(list_url("players"), chosen, follow=True).text
    assert waiting() == {"Lost": SQUARE}


def test_a_player_moves_to_a_return_point_or_a_clicked_tile(players, page):
    page.goto(row_url("players", players["Walled"].pk))
    page.get_by_role("link", name="Move", exact=True).click()
    page.get_by_role("button", name="From cave").click()
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.get_by_role("heading", name="Moving to town, at 112, 48")).to_be_visible()
    assert waiting() == {"Walled": State(1, 112, 48, "right")}

    page.get_by_role("link", name="Move", exact=True).click()
    page.locator("canvas[aria-busy=false]").wait_for()
    page.get_by_label("Room", exact=True).select_option(label="cave")
    page.wait_for_url("**to=2")
    canvas = page.locator("canvas[aria-busy=false]")
    box = canvas.bounding_box()
    canvas.click(position={"x": box["width"] / 2 + 5, "y": box["height"] / 2 + 5})
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.get_by_role("heading", name="Moving to cave, at 176, 176")).to_be_visible()


def test_the_ticked_players_move_to_the_default_return_point(players, page):
    page.goto(list_url("players"))
    for name in ("Lost", "Stateless"):
        page.get_by_label(f"Select {name}").check()
    page.locator("[name=action]").select_option(label="Move to a room")
    page.get_by_role("button", name="Go").click()
    page.locator("canvas[aria-busy=false]").wait_for()
    page.get_by_label("Room", exact=True).select_option(label="town")
    page.wait_for_url("**to=1")
    page.get_by_role("button", name="Move", exact=True).click()
    expect(page.get_by_text("2 players will move to town")).to_be_visible()
    assert waiting() == {"Lost": SQUARE, "Stateless": SQUARE}


def test_a_move_shows_under_changes_and_reaches_the_game(sample_game, game_database, admin_client):
    move("ImRoot", to=State(4, 400, 345, "left"))
    assert "ImRoot" in admin_client.get(reverse("sync:changes")).text
    game_database.load(admin_client.get(reverse("sync:changes_sql")).text)
    saved = game_database.query("SELECT room_id, x, y, dir FROM players_state")
    assert saved == ((4, 400, 345, "left"),)
