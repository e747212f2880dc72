"""The fresh page of a player, against the rows that real Reldens writes."""

from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.sync import environments
from tests.support.people import client_with


def say(player, text):
    if not player.page.locator("#chat-input").is_visible():
        player.page.locator("#chat-open").click()
    player.page.locator("#chat-input").fill(text)
    player.page.locator("#chat-send").click()
    expect(player.page.locator("#chat-ui")).to_contain_text(text.split()[-1])


def test_a_new_guest_is_seen_as_the_game_has_them(reldens, admin_client):
    reldens.restart()
    guest = reldens.join("reldens-town", player_class="Warrior")
    say(guest, "@Guest1 between-us")
    say(guest, "for-everybody")
    search = reverse("support:search", args=[environments.pulled().pk])
    (found,) = admin_client.get(search, {"q": "guest1"}).context["found"]

    def chat(response):
        return [
            (m.channel, m.recipient_name, m.text.strip()) for m in response.context["cards"]["chat"]
        ]

    response = admin_client.get(url := f"{search}{found.id}/")
    cards = response.context["cards"]
    assert response.context["left_out"] == {}
    assert {stat.key: stat.value for stat in cards["stats"]} == guest.page.evaluate(
        "reldens.playerData.stats"
    )
    assert (cards["class"].row.label, cards["class"].row.level) == ("Warrior", 1)
    assert cards["place"].saved.scene == guest.room
    assert cards["logins"][0].logout is None
    assert ">Guest</span>" in response.text
    assert chat(response) == [
        ("Room", None, "for-everybody"),
        ("Private", None, "between-us"),  # 39.8 loses a recipient who chose a room at login.
    ]
    assert chat(client_with("view_player").get(url)) == chat(response)[:1]
