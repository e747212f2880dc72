import html
import re

import pytest
from django.urls import reverse

from benchmarks.client import form_data
from objects.models import Asset, GameObject
from reldens_admin.sync import baseline
from reldens_admin.workspace import lint, loader
from tests.support.games import edit

pytestmark = pytest.mark.usefixtures("sample_game")


def shown(client, **query):
    return client.get(reverse("workbench:problems"), query).context["problems"]


def repair_url(client, **query):
    page = client.get(reverse("workbench:problems"), query).text
    return html.unescape(re.search(r'href="([^"]+/repair/[^"]+)"', page)[1])


def test_problems_can_be_filtered_by_room_severity_and_rule(admin_client):
    assert {p.room_id for p in shown(admin_client, room=4)} == {4}
    assert {p.severity for p in shown(admin_client, severity="error")} == {"error"}
    assert [p.row_id for p in shown(admin_client, rule="solid-door")] == [1, 4]


def test_each_problem_links_to_a_field_that_exists(admin_client):
    edit(Asset.objects.get(pk=3), extra_params="{}")
    page = admin_client.get(reverse("workbench:problems")).text
    links = set(re.findall(r'href="([^"#]+/change/)#([^"]+)"', page))
    assert any(anchor.startswith("objects_assets-") for _, anchor in links)
    for url, anchor in links:
        assert f'id="{anchor}"' in admin_client.get(url).text


def test_a_repair_is_shown_before_it_is_applied(admin_client):
    url = repair_url(admin_client, rule="solid-door")
    assert "collisionResponse" in admin_client.get(url).text
    assert baseline.changes() == []

    admin_client.post(url)
    assert GameObject.objects.get(pk=1).private_params.endswith('6,"collisionResponse":false}')
    assert "That problem is gone" in admin_client.post(url, follow=True).text


def test_a_clashing_asset_is_renumbered(admin_client):
    # Now both this asset and Alfred's first add up to 8.
    healer = edit(Asset.objects.get(pk=7), object_id=1)
    admin_client.post(repair_url(admin_client, room=4, severity="error"))
    assert shown(admin_client, room=4, severity="error") == []
    assert Asset.objects.filter(asset_key__in=[healer.asset_key, "people_town_1"]).count() == 2


def test_a_warning_can_be_dismissed_and_brought_back(admin_client):
    def linted():
        problems = lint.all_problems(loader.load_game())
        return [p.row_id for p in problems if p.rule == "solid-door"]

    door = {"rule": "solid-door", "table": "objects", "row_id": 1}
    admin_client.post(reverse("workbench:dismiss"), door)
    assert [p.row_id for p in shown(admin_client, rule="solid-door")] == linted() == [4]
    assert [p.row_id for p in shown(admin_client, dismissed=1)] == [1]

    admin_client.post(reverse("workbench:dismiss"), door | {"restore": ""})
    assert linted() == [1, 4]


def test_an_error_cannot_be_dismissed(admin_client):
    error, _ = shown(admin_client, rule="sprites-all-alike")
    row = {"rule": error.rule, "table": error.table, "row_id": error.row_id}
    admin_client.post(reverse("workbench:dismiss"), row)
    assert len(shown(admin_client, rule="sprites-all-alike")) == 2


def test_home_shows_errors_the_heaviest_rooms_the_switch_and_the_source(admin_client):
    response = admin_client.get(reverse("admin:index"))
    assert response.context["heaviest"][0][0].name == "reldens-bots-forest"
    for text in ("reldens-bots", "sendAll", "dump.sql", "Reldens 39.8"):
        assert text in response.text


def test_a_filter_stays_chosen_when_it_has_no_problems_left(admin_client):
    page = admin_client.get(reverse("workbench:problems"), {"rule": "drop-chance"})
    assert form_data(page.text)["rule"] == "drop-chance"
