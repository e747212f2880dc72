import re

import pytest
from django.utils.html import strip_tags

from config.models import Config
from players.models import Player
from reldens_admin.panel.links import list_url, row_url
from tests.support.games import edit


def text(response, section=None):
    html = response.text
    if section:
        html = re.search(rf'id="{section}".*?<dl(.*?)</dl>', html, re.DOTALL)[1].partition(">")[2]
    return " ".join(strip_tags(html.replace("</", " </")).split())


def page_of(client, player, **query):
    return client.get(row_url("players", player.pk), query)


def test_the_saved_row_stands_beside_the_login_state(players, reader):
    response = page_of(reader, players["Fine"])
    assert text(response, "saved-row") == "room_id 1 x 16 y 16 dir up scene never stored"
    assert text(response, "login-state") == "room_id 1 x 16 y 16 dir up scene town"


@pytest.mark.parametrize(
    ("name", "check"),
    [
        ("Fine", "accept the join."),
        ("Walled", "accept the join, but the player would be stuck. The position is on a tile"),
        ("Stateless", "refuse the join. With no saved state"),
        ("Lost", "refuse the join. The saved state names no room"),
        ("Mapless", "refuse the join. An error in the room"),
    ],
)
def test_the_page_gives_the_verdict_on_the_join(players, reader, name, check):
    assert f"The game would {check}" in text(page_of(reader, players[name]))


def test_choosing_a_room_is_shown_only_where_the_game_would_apply_it(players, reader):
    response = page_of(reader, players["Lost"], choose=1)
    assert text(response, "chosen-state") == "room_id 1 x 48 y 80 dir left scene town"
    assert "chosen-state" not in page_of(reader, players["Stateless"]).text
    edit(Config.objects.get(path="rooms/selection/allowOnLogin"), value="0")
    assert "chosen-state" not in page_of(reader, players["Lost"]).text


def test_a_users_page_lists_their_characters_as_text(players, reader):
    Player.objects.create(pk=50, user_id=2, name="<b>Second</b>")
    response = reader.get(row_url("users", 2))
    assert "Walled town 300, 16 Inside a wall" in text(response)
    assert "&lt;b&gt;Second" in response.text


def test_a_player_with_no_user_has_a_page(players, reader):
    orphan = Player.objects.create(pk=50, user_id=999, name="Orphan")
    assert "refuse the join" in text(page_of(reader, orphan))
    assert "Orphan" in reader.get(list_url("players")).text


@pytest.mark.parametrize("pk", [999, "abc", 10**30])
def test_an_unknown_player_is_not_found(players, reader, pk):
    assert reader.get(row_url("players", pk)).status_code == 404


def test_the_sample_games_player_can_join_and_the_page_dates_the_pull(sample_game, admin_client):
    shown = text(admin_client.get(row_url("players", 1)))
    assert "accept the join." in shown
    assert "scene reldens-forest" in shown
    assert f"{sample_game.pulled_at:%H:%M} UTC" in shown
