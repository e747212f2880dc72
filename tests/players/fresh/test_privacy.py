"""What is never read, and what only some people may read."""

import re

from reldens_admin.support.reading.social import MESSAGES_SHOWN
from tests.support.people import client_with


def visit(client, game, *searches):
    pages = [client.get(game.search_url, {"q": text}) for text in ("", "ada", *searches)]
    return "".join(response.text for response in (*pages, client.get(game.url())))


def steady(text):
    """Without the time of the reading and the forms' tokens."""
    return re.sub(r"<time.*?</time>|\b\w{64}\b", "", text)


def test_no_statement_can_return_a_password_hash(dev, admin_client, statements):
    assert "the-hash" not in visit(admin_client, dev)
    assert any("FROM users" in sql for sql in statements)
    assert [sql for sql in statements if re.search(r"password|(?<!\()\*", sql)] == []


def test_without_the_permission_no_address_is_even_read(dev, statements):
    assert "hidden.ada" not in visit(client_with("view_player"), dev, "hidden")
    assert [sql for sql in statements if "email" in sql] == []
    assert "hidden.ada@example.com" in visit(client_with("view_player", "view_email"), dev)


def test_private_and_team_chat_take_their_own_permission(dev):
    assert "whispered" not in visit(client_with("view_player", "view_email"), dev)
    text = visit(client_with("view_player", "view_private_chat"), dev)
    assert re.findall("whispered[^<]*", text) == [
        "whispered to the team",
        "whispered back",
        "whispered to Tom",
    ]
    assert "notice" not in re.search('id="chat".*?</section>', text, re.S)[0]


def test_addresses_and_private_chat_change_nothing_that_the_others_see(dev):
    client = client_with("view_player")
    before = steady(visit(client, dev, "hidden", "other"))
    dev.query("UPDATE users SET email = CONCAT('other', id)")
    for kind, recipient in [(4, 4), (4, None), (8, None), (1, 4), (10, None)] * MESSAGES_SHOWN:
        dev.query("INSERT INTO chat VALUES (NULL, 2, 4, 'psst', %s, %s, NOW())", recipient, kind)
    assert steady(visit(client, dev, "hidden", "other")) == before
