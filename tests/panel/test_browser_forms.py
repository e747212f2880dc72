import re

import pytest
from playwright.sync_api import expect

from objects.models import GameObject
from reldens_admin.panel.links import row_url
from reldens_admin.sync import baseline
from tests.support.games import edit

ALFRED = 5


def save(page, message="successfully"):
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text(message)


def param(page, column, key):
    return page.locator(f"#field-{column} [name='rjf§{key}']")


@pytest.mark.parametrize(
    "text",
    [
        '\n{\r\n "z" : 1.0,\r\n "yFix":"6", "7":null,"options":{"1":{"label":"a","odd":[1]}}}  ',
        '{"randomMovement":true,"collisionType":3,"content":"","big":12345678901234567890}',
        "{broken",
        "[1]",
        "",
    ],
)
def test_editing_one_field_leaves_awkward_others_alone(page, sample_game, text):
    awkward = {"private_params": text, "client_key": " two\nlines ", "enabled": 2, "room_id": 999}
    alfred = edit(GameObject.objects.get(pk=ALFRED), **awkward)
    page.goto(row_url("objects", ALFRED))
    page.get_by_label("Title").fill("Alf")
    save(page)
    assert GameObject.rows(pk=ALFRED)[ALFRED] == alfred.to_row() | {"title": "Alf"}


@pytest.mark.parametrize(
    "text", [None, "", "{}", '{\r\n  "runOnAction": true,\r\n  "odd": 1.50\r\n}']
)
def test_setting_then_unsetting_a_key_leaves_no_trace(page, sample_game, text):
    edit(GameObject.objects.get(pk=ALFRED), private_params=text)
    for choice in ("false", "default"):
        page.goto(row_url("objects", ALFRED))
        param(page, "private_params", "collisionResponse").select_option(choice)
        save(page)
        stored = GameObject.objects.get(pk=ALFRED).private_params
        assert ("collisionResponse" in (stored or "")) == (choice == "false")
    assert stored == text


def test_a_bad_combination_gets_a_verdict_and_a_repair_before_it_is_saved(page, sample_game):
    trees = GameObject.objects.get(object_class_key="enemy_bot_b1")
    page.goto(row_url("objects", trees.pk))
    param(page, "private_params", "collisionType").select_option("2")
    param(page, "private_params", "hasState").select_option("false")
    check = page.locator("#verdict")
    expect(check).to_contain_text("This cannot be saved")
    expect(check).to_contain_text("never reach the room state")
    assert baseline.changes() == []

    check.get_by_role("button", name="Set hasState to true").click()
    expect(param(page, "private_params", "hasState")).to_have_value("true")
    expect(check).not_to_contain_text("This cannot be saved")
    save(page)
    trees.refresh_from_db()
    assert trees.private_params.endswith('120,"collisionType":2,"hasState":true}')


def test_the_verdict_shows_the_rooms_new_size(page, sample_game):
    page.goto(row_url("respawn", 5))
    page.get_by_label("Instances").fill("200")
    expect(page.locator("#verdict strong")).to_have_text(re.compile(r"34\.\d KB → 45\.\d KB"))


def test_the_tabs_keep_each_others_edits(page, sample_game):
    page.goto(row_url("objects", ALFRED))
    editor = page.locator("#field-private_params")
    editor.get_by_label("Shift down (px)").fill("4")
    editor.get_by_role("button", name="JSON").click()
    raw = editor.locator("textarea[name=private_params]")
    expect(raw).to_have_value('{"runOnAction":true,"playerVisible":true,"yFix":4}')
    raw.fill('{"yFix":9,"myPlugin":1}')
    editor.get_by_role("button", name="Form").click()
    expect(param(page, "private_params", "yFix")).to_have_value("9")
    expect(editor).to_contain_text("In the JSON tab: myPlugin")


def test_the_fields_follow_the_class(page, sample_game):
    page.goto(row_url("objects", ALFRED))
    expect(param(page, "private_params", "isAggressive")).to_have_count(0)
    page.get_by_label("Class", exact=True).select_option("multiple")
    param(page, "private_params", "childObjectType").select_option("4")
    expect(param(page, "private_params", "isAggressive")).to_be_visible()


def test_dialog_options_and_child_rows_can_be_added(page, sample_game):
    page.goto(row_url("objects", ALFRED))
    options = page.locator("#field-client_params .rjf-form-group", has_text="Dialog options").last
    options.locator(".rjf-add-button").click()
    param(page, "client_params", "options§0§label").fill("Bye")
    param(page, "client_params", "options§0§value").fill("1")
    page.get_by_role("button", name="Add sprite").click()
    page.locator("[name=assets-2-asset_key]").fill("hat")
    page.locator("[name=assets-2-asset_file]").fill("axe.png")
    page.locator("#id_assets-2-extra_params-pane [name='rjf§frameWidth']").fill("16")
    save(page)
    alfred = GameObject.objects.get(pk=ALFRED)
    assert alfred.client_params.endswith(',"options":{"1":{"label":"Bye","value":1}}}')
    assert alfred.assets.get(asset_key="hat").extra_params == '{"frameWidth":16}'


def open_with(page, **values):
    edit(GameObject.objects.get(pk=ALFRED), **values)
    page.goto(row_url("objects", ALFRED))


def saved_params(page, column):
    save(page)
    return getattr(GameObject.objects.get(pk=ALFRED), column)


@pytest.mark.parametrize("typed", ["-0.05", "10.01", "0"])
def test_a_number_is_saved_as_it_was_typed(page, sample_game, typed):
    open_with(page, private_params="{}")
    param(page, "private_params", "xFix").press_sequentially(typed)
    assert saved_params(page, "private_params") == f'{{"xFix":{typed}}}'


def test_a_mistyped_number_does_not_remove_its_key(page, sample_game):
    open_with(page, private_params='{"xFix":4}')
    number = param(page, "private_params", "xFix")
    number.press("End")
    number.press_sequentially("-")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(number).to_be_focused()
    page.locator("#field-private_params").get_by_role("button", name="JSON").click()
    expect(number).to_be_focused()
    assert GameObject.objects.get(pk=ALFRED).private_params == '{"xFix":4}'


def test_an_entry_keeps_its_own_unknown_keys_when_another_is_removed(page, sample_game):
    first, second = '"1":{"label":"a","value":1,"odd":1}', '"2":{"label":"b","value":2,"own":[2]}'
    open_with(page, client_params=f'{{"options":{{{first},{second}}}}}')
    page.locator("#field-client_params .rjf-remove-button").first.click()
    expect(param(page, "client_params", "options§1§label")).to_have_count(0)
    param(page, "client_params", "options§0§label").fill("c")
    assert saved_params(page, "client_params") == (
        '{"options":{"2":{"label":"c","value":2,"own":[2]}}}'
    )


def test_what_was_typed_survives_a_refusal(page, sample_game):
    open_with(page, client_params='{"positionFix":{"x":1,"odd":null}}')
    param(page, "client_params", "positionFix§y").fill("-2.5")
    param(page, "client_params", "content").fill("</textarea>\n🐉")
    page.locator("[data-prefix=respawns] summary").click()
    page.get_by_role("button", name="Add respawn area").click()
    page.locator("[name=respawns-0-instances_limit]").fill("3")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".errorlist")).to_contain_text("required")
    expect(page.locator("[name=respawns-0-instances_limit]")).to_have_value("3")
    page.locator("[name=respawns-0-DELETE]").check()
    assert saved_params(page, "client_params") == (
        '{"positionFix":{"x":1,"odd":null,"y":-2.5},"content":"</textarea>\\n🐉"}'
    )


def test_a_repair_waits_for_the_verdict_on_what_was_typed_since(page, sample_game):
    open_with(page, private_params='{"yFix":"6"}')
    param(page, "private_params", "xFix").fill("1")
    expect(page.locator("#verdict [data-repair]").first).to_be_enabled()
    assert param(page, "private_params", "xFix").evaluate("""(input) => {
        input.dispatchEvent(new Event("input", { bubbles: true }));
        return document.querySelector("#verdict [data-repair]").disabled;
    }""")


def test_leaving_asks_first_only_while_there_is_unsaved_work(page, sample_game):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.goto(row_url("objects", ALFRED))
    page.get_by_label("Title").click()
    page.keyboard.type("o")
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Show on the map").click(no_wait_after=True)
    save(page)
    assert asked == ["beforeunload"]
    assert GameObject.objects.get(pk=ALFRED).title == "Alfredo"
