import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.client import form_data
from config.models import Config
from objects.models import Asset, GameObject, Reward
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.sync import baseline
from reldens_admin.sync.pull import pull
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.models import Action
from rooms.models import ReturnPoint, Room
from skills.models import Stat
from tests.support.games import EDGE, edit, read_game
from tests.support.pages import field_errors, read_form, submit
from tests.support.uploads import errors_of, said

pytestmark = pytest.mark.usefixtures("sample_game")
URL = "/reldens-admin/objects/gameobject/5/change/"


def alfred():
    return GameObject.objects.get(pk=5)


def test_a_new_error_is_refused_beside_its_field_with_the_fix(admin_client):
    response = submit(admin_client, URL, private_params='{"collisionType":3}')
    assert "Use the number 1" in field_errors(response)["private_params"]
    assert form_data(response.text)["private_params"] == '{"collisionType":3}'
    assert baseline.changes() == []


def test_an_error_in_a_child_row_is_refused_beside_that_rows_field(admin_client):
    response = submit(
        admin_client, row_url("objects", 6), **{"respawns-0-instances_limit": "99999"}
    )
    (formset,) = (
        i.formset
        for i in response.context["inline_admin_formsets"]
        if i.formset.prefix == "respawns"
    )
    assert "never opens" in formset.errors[0]["instances_limit"][0]


def test_blank_rows_suit_every_object_and_follow_a_pull(admin_client):
    def blank_rows(pk):
        page = admin_client.get(row_url("objects", pk)).text
        return "".join(re.findall("<template>.*?</template>", page, re.DOTALL))

    assert 'type="hidden" name="assets-__prefix__-object"' not in blank_rows(5)
    assert 'name="assets-__prefix__-asset_key"' in blank_rows(6)
    stat = f">{Stat.objects.first()}</option>"
    assert stat in blank_rows(6)
    pull(read_game(EDGE / "content.sql"), discard=True)
    assert stat not in blank_rows(GameObject.objects.first().pk)


def test_a_duplicate_is_refused_beside_its_field(admin_client):
    response = submit(admin_client, URL, object_class_key="NPC_2")
    assert "Another object" in field_errors(response)["object_class_key"]


def test_a_warning_shows_but_does_not_block(admin_client):
    response = submit(admin_client, URL, private_params='{"collisionType":4}')
    assert "has no state" in admin_client.get(response.url).text
    assert Action.objects.get().label == "Edit object npc_1"


def test_text_past_the_games_column_is_refused(admin_client):
    response = submit(admin_client, URL, client_params=f'{{"content":"{"é" * 33_000}"}}')
    assert "65,535 bytes" in field_errors(response)["client_params"]


def test_a_new_object_is_saved_with_its_sprite(admin_client):
    values = {"room": 4, "layer_name": "ground-collisions", "tile_index": 500, "class_type": 2}
    values |= {"object_class_key": "sign", "client_key": "sign", "assets-TOTAL_FORMS": 1}
    sprite = {"asset_key": "sign", "asset_file": "axe.png", "asset_type": "spritesheet"}
    sprite["extra_params"] = '{"frameWidth":8}'
    values |= {f"assets-0-{name}": value for name, value in sprite.items()}
    assert submit(admin_client, f"{list_url('objects')}add/", **values).status_code == 302
    sign = GameObject.objects.get(object_class_key="sign")
    assert (sign.title, sign.private_params, sign.assets.count()) == (None, None, 1)


def test_the_second_of_two_editors_sees_the_first_ones_change_and_keeps_their_own(admin_client):
    form = read_form(admin_client, URL)
    edit(alfred(), title="Theirs", tile_index=536, private_params='{"runOnAction":true,"xFix":1}')
    mine = {"title": "Mine", "private_params": '{"runOnAction":true,"playerVisible":true,"yFix":2}'}

    response = admin_client.post(URL, form | mine)
    assert "from “Alfred” to “Theirs”" in field_errors(response)["title"]
    assert alfred().title == "Theirs"

    assert admin_client.post(URL, form_data(response.text)).status_code == 302
    saved = alfred()
    assert (saved.title, saved.tile_index) == ("Mine", 536)
    assert saved.private_params == '{"runOnAction":true,"xFix":1,"yFix":2}'


def test_a_child_row_that_somebody_else_changed_or_deleted_is_left_to_them(admin_client):
    form = read_form(admin_client, URL)
    edit(Asset.objects.get(pk=3), asset_file="people-c-x2.png")
    with action("Delete", author="test", guarded=False):
        Asset.objects.get(pk=7).delete()
    assert admin_client.post(URL, form | {"title": "Alf"}).status_code == 302
    assert [asset.asset_file for asset in alfred().assets.all()] == ["people-c-x2.png"]


def test_editing_a_child_row_that_was_deleted_says_so(admin_client):
    form = read_form(admin_client, URL)
    with action("Delete", author="test", guarded=False):
        Asset.objects.get(pk=7).delete()
    response = admin_client.post(URL, form | {"assets-1-asset_key": "mine"})
    assert "Somebody deleted this row" in response.text
    assert form_data(response.text)["assets-1-asset_key"] == "mine"


def test_the_verdict_on_an_incomplete_form_names_the_field(admin_client):
    response = submit(admin_client, URL, layer_name="", _dry_run="1")
    assert "Layer: This field is required." in response.text


def test_deleting_an_object_hands_over_a_sprite_that_another_uses(admin_client):
    # Alfred's row holds the healer's sprite.
    admin_client.post(URL.replace("change", "delete"), {"post": "yes"})
    assert not GameObject.objects.filter(title="Alfred").exists()
    assert errors_of(Room.objects.get(name="reldens-town")) == []


def test_a_save_with_nothing_changed_says_so(admin_client):
    assert said(submit(admin_client, URL)).startswith("Nothing")


def test_deleting_from_the_list_is_one_action_with_the_child_rows(admin_client):
    selected = {"action": "delete_selected", "_selected_action": [1, 12], "post": "yes"}
    admin_client.post(list_url("objects"), selected)
    assert Action.objects.get().edits.filter(table="objects_assets").count() == 2


def test_a_pages_queries_do_not_grow_with_its_child_rows(admin_client):
    def queries_with_more_rewards():
        with action("Add", author="test"):
            for item in (1, 2, 3):
                Reward.objects.create(object_id=6, item_id=item, drop_rate=1, drop_quantity=1)
        admin_client.get(row_url("objects", 6))
        with CaptureQueriesContext(connection) as captured:
            assert read_form(admin_client, row_url("objects", 6))["rewards-3-item"] == "3"
        return len(captured)

    assert queries_with_more_rewards() == queries_with_more_rewards()


def test_the_verdict_on_an_unchanged_form_still_shows_the_rows_problems(admin_client):
    mistyped = edit(Config.objects.filter(type=3).first(), value="no")
    response = submit(admin_client, row_url("config", mistyped.pk), _dry_run="1")
    assert "which the engine reads as true" in response.text
    assert "This cannot be saved" not in response.text


def test_a_child_row_is_not_deleted_over_somebody_elses_change(admin_client):
    reward = edit(Reward(object_id=5, drop_rate=10, drop_quantity=1))
    form = read_form(admin_client, URL) | {"rewards-0-DELETE": "on"}
    edit(reward, drop_rate=20)
    response = admin_client.post(URL, form)
    assert "from “10” to “20”" in response.text
    assert alfred().rewards.exists()

    admin_client.post(URL, form_data(response.text))
    assert not alfred().rewards.exists()


def test_two_editors_of_one_dialog_each_keep_their_option(admin_client):
    def dialog(first, second):
        return json.dumps({"options": {"1": {"label": first}, "2": {"label": second}}})

    edit(alfred(), client_params=dialog("Yes", "No"))
    form = read_form(admin_client, URL)
    edit(alfred(), client_params=dialog("Theirs", "No"))
    response = admin_client.post(URL, form | {"client_params": dialog("Yes", "Mine")})
    assert form_data(response.text)["client_params"] == dialog("Theirs", "Mine")


def test_a_conflict_at_the_end_of_a_long_text_is_shown(admin_client):
    edit(alfred(), client_params=json.dumps({"content": "word " * 200, "frameEnd": 1}))
    form = read_form(admin_client, URL)
    edit(alfred(), client_params=json.dumps({"content": "word " * 200, "frameEnd": 22}))
    response = admin_client.post(URL, form | {"title": "Alf"})
    assert '"frameEnd": 22' in field_errors(response)["client_params"]


def test_the_verdict_warns_of_a_duplicate(admin_client):
    response = submit(admin_client, URL, object_class_key="NPC_2", _dry_run="1")
    assert "Another object has this key" in response.text


def test_a_blank_that_is_not_a_choice_survives_a_save(admin_client):
    point = edit(ReturnPoint.objects.first(), direction="")
    assert submit(admin_client, row_url("rooms", point.room_id), title="New").status_code == 302
    assert ReturnPoint.objects.get(pk=point.pk).direction == ""


@pytest.mark.parametrize("room", ["town", "9" * 30])
def test_a_choice_that_cannot_be_an_id_is_refused(admin_client, room):
    assert "valid choice" in field_errors(submit(admin_client, URL, room=room))["room"]


@pytest.mark.parametrize("from_list", [False, True])
def test_a_delete_stops_for_a_change_made_since_it_was_shown(admin_client, from_list):
    url = list_url("objects") if from_list else row_url("objects", 12).replace("change", "delete")
    chosen = {"action": "delete_selected", "_selected_action": 12}

    def confirmation():
        shown = admin_client.post(url, chosen) if from_list else admin_client.get(url)
        return form_data(shown.text)

    form = confirmation()
    edit(Asset.objects.get(object_id=12), asset_file="axe.png")
    assert "while you were deciding" in admin_client.post(url, form, follow=True).text
    assert GameObject.objects.filter(pk=12).exists()

    form = confirmation()
    edit(alfred(), title="Unrelated")
    admin_client.post(url, form)
    assert not GameObject.objects.filter(pk=12).exists()
