import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.support.games import shared
from tests.support.stand_in import StandIn
from tests.sync.two_games import run


@pytest.fixture
def game(db, game_database):
    """The sample game, pulled with its assets, and then known as dev by MySQL alone."""
    run("pull", game_database.url, "--assets", shared("sample/assets"))
    run("connect", "dev", game_database.url)
    return game_database


@pytest.fixture
def plugin(game):
    return StandIn(game).start()


@pytest.fixture
def status(admin_client):
    """The words on an environment's card."""

    def read(to="dev"):
        html = admin_client.get(reverse("live:status"), {"to": to}).json()["html"]
        return " ".join(strip_tags(html).split())

    return read
