"""A database that lacks something, or is slow or down."""

import socket

import pytest

from reldens_admin.panel.links import list_url
from reldens_admin.sync import queries
from tests.support.pages import text_of


@pytest.fixture
def own_port():
    """A loopback socket that refuses connections. After `listen()` it takes them, and is silent."""
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        yield server


def url_of(server):
    return f"mysql://game:s3cret@127.0.0.1:{server.getsockname()[1]}/game"


def assert_pulled_copy(response, cause):
    text = text_of(response)
    assert cause in text
    assert "This is the pulled copy" in text
    assert "As pulled from the game on" in text
    assert "ImRoot" in text
    assert "s3cret" not in text


def test_a_table_that_the_game_lacks_leaves_out_its_card_alone(dev, admin_client):
    dev.query("DROP TABLE scores, clan_members")
    dev.query("ALTER TABLE users DROP login_count")
    response = admin_client.get(dev.url())
    assert set(response.context["left_out"]) == {"account", "clan", "scores"}
    assert "Left out: scores. The database of dev says: Table" in text_of(response)
    assert 'id="scores"' not in response.text
    assert "Selling branches" in response.text


def test_an_account_needs_no_right_to_hashes_and_does_without_chat(dev, admin_client):
    with dev.database.account("SHOW VIEW") as limited:
        host = dev.query("SELECT SUBSTRING_INDEX(USER(), '@', -1)")[0][0]
        columns = "(id, username, email, role_id, status, created_at, played_time, login_count)"
        for table in {name for (name,) in dev.query("SHOW TABLES")} - {"chat"}:
            grant = f"GRANT SELECT {columns * (table == 'users')} ON {table} TO %s@%s"
            dev.query(grant, limited.name, host)
        dev.reach_at(limited.url)
        response = admin_client.get(dev.url())
        assert "Mira" in admin_client.get(dev.search_url, {"q": "ada"}).text
    assert list(response.context["left_out"]) == ["chat"]
    assert "command denied" in response.text


def test_a_database_that_is_down_gives_the_pulled_copy(dev, admin_client, own_port):
    dev.reach_at(url_of(own_port))
    assert_pulled_copy(admin_client.get(dev.url(1)), "Cannot connect")
    response = admin_client.get(dev.search_url, {"q": "root"}, follow=True)
    assert response.redirect_chain == [(f"{list_url('players')}?q=root", 302)]
    assert_pulled_copy(response, "Cannot connect")


def test_a_server_that_never_answers_gives_the_pulled_copy(dev, admin_client, own_port):
    own_port.listen()
    dev.reach_at(url_of(own_port))
    assert_pulled_copy(admin_client.get(dev.url(1)), "timed out")


def test_a_locked_table_gives_the_pulled_copy(dev, admin_client):
    dev.query("LOCK TABLES items_inventory WRITE")
    response = admin_client.get(dev.url(1))
    dev.query("UNLOCK TABLES")
    assert_pulled_copy(response, "The database of dev did not answer")


def test_many_slow_answers_count_as_one(dev, admin_client, monkeypatch):
    monkeypatch.setattr(queries, "PAGE_SECONDS", 0)
    assert_pulled_copy(admin_client.get(dev.url(1)), "answering too slowly")


def test_the_pulled_copy_never_stands_in_for_another_environment(prod, admin_client, own_port):
    prod.reach_at(url_of(own_port))
    for response in (admin_client.get(prod.url(1)), admin_client.get(prod.search_url)):
        assert "no pulled copy" in response.text
        assert "ImRoot" not in response.text
