import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.panel.links import list_url, row_url
from rooms.models import Room
from tests.support.history import named
from tests.support.uploads import map_using, png

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("demo_game")]


def chosen(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_question_about_a_file_is_answered_without_uploading_again(page):
    page.goto(reverse("library:new_room"))
    content = json.dumps(map_using("lantern-bay.png")).encode()
    page.get_by_label("Map", exact=True).set_input_files(chosen("cave.json", content))
    page.get_by_label("Tilesets").set_input_files(chosen("lantern-bay.png", png()))
    page.get_by_role("button", name="Add the room").click()
    page.get_by_label("Keep both").check()
    page.get_by_role("button", name="Add the room").click()
    expect(page.get_by_text("Added cave.")).to_be_visible()
    assert Room.objects.get(name="cave").scene_images == "lantern-bay-2.png"


def test_an_uploaded_sheet_plays_the_frames_that_are_clicked(page):
    page.goto(reverse("library:upload_sprite"))
    page.get_by_label("Spritesheets").set_input_files(chosen("hero.png", png(size=(96, 128))))
    page.get_by_role("button", name="Upload").click()
    caption = page.locator(".sprite-preview output")
    expect(caption).to_contain_text("Frames 0 to 11, of 12")
    sheet = page.get_by_role("img", name="The sheet and its frames")
    frame = sheet.bounding_box()["width"] / 3
    for column in (0.5, 2.5):
        sheet.click(position={"x": column * frame, "y": 1.5 * frame})
    expect(caption).to_contain_text("Frames 3 to 5")
    page.get_by_label("Frame width").fill("500")
    expect(caption).to_contain_text("Give a frame size")


def test_an_objects_previews_play_and_follow_what_is_typed(page):
    page.goto(row_url("objects", named("redcap").pk))
    sprite = page.locator("[data-prefix=assets] .row")
    animation = page.locator("[data-prefix=animations] .row").nth(1)
    expect(animation.locator("output")).to_contain_text("Frames 3 to 5")
    player = animation.get_by_role("img", name="The animation").element_handle()
    first = player.evaluate("canvas => canvas.toDataURL()")
    page.wait_for_function("([canvas, first]) => canvas.toDataURL() !== first", arg=[player, first])

    animation.locator("[name$='§end']").fill("40")
    expect(animation.locator("output")).to_have_text("The last frame is 11.")
    sprite.locator("[name$='§frameWidth']").fill("16")
    expect(animation.locator("output")).to_have_text("The last frame is 23.")
    file = sprite.get_by_label("File")
    assert "door.png" in file.evaluate("input => [...input.list.options].map((o) => o.value)")
    file.fill("gone.png")
    expect(sprite.locator("output")).to_contain_text("There is no gone.png")


def test_a_param_is_set_on_the_objects_that_a_search_finds(page):
    page.goto(f"{list_url('objects')}?q=door")
    page.locator("#action-toggle").check()
    page.locator("select[name=action]").select_option("set_params")
    page.locator("button[name=index]").click()
    page.get_by_label("Resets after (ms)").fill("750")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Changed restartTime on 7 objects")).to_be_visible()
    assert '"restartTime":750' in named("door_7").client_params
