"""Pages that follow from a table's declaration."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.client import form_data
from features.models import RewardEvent
from items.models import Item
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.tables import content_tables
from rooms.models import Room
from skills.models import EffectCondition, Level, LevelModifier, OwnerEffect
from tests.support.config import setting
from tests.support.games import edit
from tests.support.pages import field_errors, read_form, submit, text_of
from tests.support.people import client_with
from tests.support.uploads import content_of, png, upload

pytestmark = pytest.mark.usefixtures("sample_game")


@pytest.mark.parametrize("table", content_tables())
def test_every_table_has_a_list_a_search_and_forms(admin_client, table):
    model = content_tables()[table]
    assert admin_client.get(list_url(table), {"q": "a", "problems": "error"}).status_code == 200
    assert admin_client.get(f"{list_url(table)}add/").status_code == 200
    if row := model.objects.first():
        assert row_url(table, row.pk) in admin_client.get(list_url(table), {"all": ""}).text
        assert "Used by" in admin_client.get(row_url(table, row.pk)).text


def test_an_items_json_has_its_own_keys_and_not_a_rooms(admin_client):
    page = admin_client.get(row_url("items_item", 1)).text
    assert "canBeDropped" in page
    assert "allowGuest" not in page
    response = submit(admin_client, row_url("items_item", 1), customData='{"canBeDropped":"no"}')
    assert "canBeDropped" in field_errors(response)["customData"]


def test_an_item_shows_what_uses_it_by_id_by_key_and_inside_text(admin_client):
    groups = admin_client.get(row_url("items_item", 1)).context["used_by"]
    assert {group.label for group in groups} >= {"Prices (costs)", "Reward events (reward)"}
    groups = admin_client.get(row_url("items_item", 2)).context["used_by"]
    assert "Rewards (item)" in {group.label for group in groups}


def test_a_grandchilds_problem_counts_for_its_level_set_and_follows_a_move(admin_client):
    def badges():
        rows = admin_client.get(list_url("skills_levels_set")).context["cl"].result_list
        return {row.pk for row in rows if row.problem_counts["error"]}

    level = edit(Level(level_set_id=2, key=11, label="11", required_experience=9000))
    assert badges() == set()
    gain = edit(LevelModifier(level=level, property_key="stats/luck", operation_id=1, value="1"))
    assert badges() == {2}
    edit(level, level_set_id=1)
    assert badges() == {1}
    edit(gain, property_key="stats/hp")
    assert badges() == set()


def test_a_repair_works_on_any_tables_json(admin_client):
    edit(Item.objects.get(pk=1), customData='{"canBeDroped": true}')
    [problem] = admin_client.get(row_url("items_item", 1)).context["side"].stored
    address = {
        name: getattr(problem, name) for name in ("rule", "table", "row_id", "column", "key")
    }
    admin_client.post(reverse("workbench:repair", query=address))
    assert json.loads(Item.objects.get(pk=1).customData) == {"canBeDropped": True}


def test_a_date_is_stored_as_the_game_prints_it_or_else_refused(admin_client):
    url = row_url("rewards_events", 1)
    assert "2030-12-24" in field_errors(submit(admin_client, url, active_to="soon"))["active_to"]
    submit(admin_client, url, active_to="2030-12-24T18:00")
    assert RewardEvent.objects.get(pk=1).active_to == "2030-12-24 18:00:00"


def test_an_icon_is_uploaded_under_the_items_key_and_follows_a_rename(admin_client):
    rope = edit(Item(key="rope", label="Rope", type_id=3))
    assert (
        "there is no custom/items/rope.png" in admin_client.get(row_url(Item.table, rope.pk)).text
    )
    url = reverse("library:upload_implied", args=[Item.table, rope.pk])
    admin_client.post(
        url, {"path": "custom/items/rope.png", "image": upload("anything.png", png())}
    )
    assert "No problems" in admin_client.get(row_url(Item.table, rope.pk)).text
    edit(rope, key="cord")
    assert content_of("custom/items/cord.png") == png()


def test_an_animated_items_sprite_follows_a_rename():
    edit(Item.objects.get(key="axe"), key="hatchet")
    assert content_of("custom/sprites/hatchet.png") == content_of("custom/sprites/axe.png")


def test_a_key_that_is_no_file_name_takes_no_file_out_of_its_folder():
    before = GameFile.rows()
    edit(Item.objects.get(key="axe"), key="../../axe")
    assert GameFile.rows() == before


def test_a_renamed_room_is_renamed_in_the_settings_that_list_it():
    offered = edit(setting("client/rooms/selection/loginAvailableRooms"), value="x,reldens-town")
    edit(Room.objects.get(name="reldens-town"), name="city")
    offered.refresh_from_db()
    assert offered.value == "x,city"


def test_a_refused_save_writes_once_and_keeps_what_was_typed(admin_client):
    url = f"{list_url('items_item')}add/"
    modifier = {"key": "m", "property_key": "stats/luck", "operation": 1, "value": "7"}
    form = read_form(admin_client, url) | {"key": "rope", "label": "Rope", "type": 3}
    form |= {f"modifiers-0-{name}": value for name, value in modifier.items()}
    with CaptureQueriesContext(connection) as queries:
        response = admin_client.post(url, form | {"modifiers-TOTAL_FORMS": 1})
    assert sum('INSERT INTO "items_item"' in query["sql"] for query in queries) == 1
    assert response.context["add"]
    assert '"stats/luck", which players do not have' in text_of(response)
    again = form_data(response.text) | {"modifiers-0-property_key": "stats/hp"}
    assert admin_client.post(url, again).status_code == 302
    assert Item.objects.get(key="rope").modifiers.get().value == "7"


def test_a_taken_key_is_the_only_complaint(admin_client):
    response = submit(admin_client, row_url("items_item", 1), key="axe")
    assert field_errors(response)["__all__"] == "Nothing was saved."
    assert (
        "A file is named"
        in field_errors(submit(admin_client, row_url("items_item", 1), key="a/b"))["key"]
    )


def test_a_copy_may_share_its_originals_error(admin_client):
    edit(Item.objects.get(key="axe"), customData='{"canBeDropped":"no"}')
    admin_client.post(
        list_url("items_item"), {"action": "duplicate_selected", "_selected_action": 4}
    )
    assert Item.objects.get(key="axe_copy").modifiers.count() == 1


def test_deleting_a_part_needs_the_permission_for_all_below_it():
    effect = OwnerEffect.objects.get(skill__key="heal")
    edit(EffectCondition(skill_owner_effect=effect, property_key="stats/hp"))
    client = client_with("change_skill", "change_ownereffect", "delete_ownereffect")
    response = submit(
        client, row_url("skills_skill", effect.skill_id), **{"owner_effects-0-DELETE": "on"}
    )
    assert response.status_code == 403
    assert EffectCondition.objects.exists()
