"""Finding players in the environment's database."""

from django.urls import reverse

from reldens_admin.panel.links import list_url, row_url
from reldens_admin.support.reading.search import MOST_FOUND
from reldens_admin.sync.models import Environment
from tests.support.games import shared
from tests.sync.two_games import run


def found(client, game, text):
    return [each.name for each in client.get(game.search_url, {"q": text}).context["found"]]


def test_it_finds_by_name_username_address_and_id(dev, admin_client):
    dev.query("INSERT INTO players (id, user_id, name) VALUES (9, 3, '100%_Zoë!')")
    expected = {
        " MIRA ": ["Mira", "Admiral"],
        "ad": ["Admiral", "Mira"],
        "hidden.bo@": ["100%_Zoë!", "Tom"],
        "4": ["Tom"],
        "cy": [None],
        **{text: ["100%_Zoë!"] for text in ("%", "_", "!", "Zoë")},
        **{text: [] for text in ("' OR 1 -- ", "\\", "😀", "9" * 30)},
        "": ["100%_Zoë!", "Tom", "Admiral", "Mira", "ImRoot"],
    }
    assert {text: found(admin_client, dev, text) for text in expected} == expected


def test_an_exact_name_is_first_however_many_contain_it(dev, admin_client):
    names = [*(f"Al{number}" for number in range(MOST_FOUND + 10)), "al"]
    for user_id, name in zip([1] * (len(names) - 1) + [4], names, strict=True):
        dev.query("INSERT INTO players (user_id, name) VALUES (%s, %s)", user_id, name)
    response = admin_client.get(dev.search_url, {"q": "AL"})
    assert response.context["found"][0].name == "al"
    assert f"More players match than these {MOST_FOUND}" in response.text


def test_text_that_no_name_can_hold_is_refused_with_the_cause(dev, admin_client):
    assert "at most 255 characters" in admin_client.get(dev.search_url, {"q": "x" * 300}).text
    assert "Null characters" in admin_client.get(dev.search_url, {"q": "a\0"}).text


def test_the_pulled_pages_lead_to_the_fresh_ones(dev, prod, admin_client):
    run("pull", "dev")
    assert admin_client.get(reverse("support:start")).url == dev.search_url
    listed = admin_client.get(list_url("players"), {"q": "mira"}).text
    assert f'<a href="{dev.url()}">Mira</a>' in listed
    assert f'href="{prod.search_url}?q=mira"' in listed
    assert f'href="{dev.url()}"' in admin_client.get(row_url("players", 2)).text


def test_a_workspace_with_only_a_dump_keeps_its_pages(db, admin_client):
    run("pull", shared("sample/dump.sql"))
    listed = admin_client.get(list_url("players")).text
    assert f'<a href="{row_url("players", 1)}">ImRoot</a>' in listed
    assert " now</a>" not in listed + admin_client.get(row_url("players", 1)).text
    assert "database is connected" in admin_client.get(reverse("support:start")).text
    search = reverse("support:search", args=[Environment.objects.get().pk])
    assert admin_client.get(search).status_code == 404
