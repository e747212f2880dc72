import pytest
from django.core.management import CommandError
from django.urls import reverse

from config.editing import set_value
from reldens_admin.sync import environments, pending
from reldens_admin.sync.models import Release
from reldens_admin.workspace.loader import load_game
from tests.support.mysql import load_sample, new_database
from tests.support.people import client_with
from tests.sync.helpers import add_room, release, retitle
from tests.sync.two_games import START, renumber, run

PERCENT = "players/drop/percent"


def value(database, path):
    return [text for (text,) in database.query("SELECT value FROM config WHERE path = %s", path)]


def test_it_goes_alone_and_a_later_publish_takes_it_in_without_a_conflict(game, plugin):
    retitle(5, "Smith")
    release()
    set_value(f"server/{PERCENT}", 7, author="test")
    with plugin.answering() as got:
        assert "Live." in run("send", f"server/{PERCENT}", "--yes")
        assert value(game, PERCENT) == ["7"]
        assert game.query("SELECT id FROM objects WHERE title = 'Smith'") == ()
        assert "has that value already" in run("send", f"server/{PERCENT}", "--yes")
        assert (len(pending.changes()), Release.objects.count()) == (1, 1)
        run("publish", "--yes")
    assert [command["settings"] for command in got] == [[f"server/{PERCENT}"], []]
    assert pending.changes() == []


def test_an_id_in_the_value_becomes_the_other_games_own(game):
    with new_database() as prod:
        renumber(load_sample(prod), "rooms", {4: 5, 5: 4})
        run("connect", "prod", prod.url)
        set_value(f"server/{START}", 5, author="test")
        assert "needs a restart" in run("send", f"server/{START}", "--to", "prod", "--yes")
        assert value(prod, START) == ["4"]
        set_value("server/players/death/teleportToTown/roomId", add_room().pk, author="test")
        with pytest.raises(CommandError, match="names something that prod lacks"):
            run("send", "server/players/death/teleportToTown/roomId", "--to", "prod", "--yes")


def test_each_environment_has_a_send_all_switch_of_its_own(game, plugin, admin_client, status):
    for state in ("on", "off"):
        admin_client.post(f"{reverse('live:send')}?to=dev&send_all={state}")
        assert f"sendAll is {state} there" in status()
        assert not load_game().sends_all
    assert [command["reload"] for command in plugin.commands()] == [["config"]] * 2


def test_a_protected_environment_asks_for_its_name_and_a_permission(game, admin_client):
    environments.named("dev").update(is_protected=True)
    url = f"{reverse('live:send')}?to=dev&send_all=on"
    assert client_with("publish").post(url).status_code == 403
    seen = admin_client.post(url, follow=True).context["shipment"].fingerprint
    admin_client.post(url, {"fingerprint": seen, "typed": "prod"})
    assert value(game, "rooms/data/sendAll") == []
    admin_client.post(url, {"fingerprint": seen, "typed": "dev"})
    assert value(game, "rooms/data/sendAll") == ["1"]
