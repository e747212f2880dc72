import io
import json

import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from objects.models import GameObject, Respawn
from reldens_admin.panel.links import row_url
from reldens_admin.workspace import storage
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.models import Action, GameFile
from rooms.models import Room
from tests.support.editor import MapPage, map_url
from tests.support.history import delete, titled, unrecorded
from tests.support.scenes import tiled

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 2**31, 2**30, 2**29


@pytest.fixture
def view(page):
    return MapPage(page)


@pytest.fixture
def oak(editor):
    """An NPC in column 5, row 5 of the glade."""
    return GameObject.objects.get(pk=editor.add("npc", 55)["select"].removeprefix("object-"))


def tile_of(obj):
    return GameObject.objects.get(pk=obj.pk).tile_index


def png(image):
    content = io.BytesIO()
    image.save(content, "PNG")
    return content.getvalue()


def test_tiles_are_cut_from_their_tilesets_and_flipped_as_in_tiled(view, page, glade):
    # The second tile of a padded tileset has four coloured quarters; the other tileset is plain.
    padded = Image.new("RGB", (2 * 5 + 2 * 32 + 9, 2 * 5 + 32), "black")
    for number, colour in enumerate([RED, GREEN, BLUE, WHITE]):
        left, top = 5 + 32 + 9 + number % 2 * 16, 5 + number // 2 * 16
        padded.paste(colour, (left, top, left + 16, top + 16))
    size = {"tilewidth": 32, "tileheight": 32}
    tilesets = [
        {"firstgid": 1, "image": "plain.png"} | size,
        {"firstgid": 2, "image": "padded.png", "margin": 5, "spacing": 9} | size,
    ]
    data = [1, 3, 3 | FLIP_X, 3 | FLIP_Y, 3 | FLIP_DIAGONAL, 3 | FLIP_DIAGONAL | FLIP_X]
    tiles = tiled(width=6, height=1, tilesets=tilesets) | {"layers": [{"name": "a", "data": data}]}
    with action("Paint", author="test", guarded=False):
        storage.save_file("maps/plain.png", png(Image.new("RGB", (32, 32), BLUE)))
        storage.save_file("maps/padded.png", png(padded))
        storage.save_file("maps/glade.json", json.dumps(tiles).encode())

    view.open(glade)

    def quarters(column):
        screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        offsets = [(across, down) for down in (-0.4, 0.4) for across in (-0.4, 0.4)]
        return [screen.getpixel(view.point(column + x, y, size=(6, 1))) for x, y in offsets]

    assert [quarters(column) for column in range(6)] == [
        [BLUE] * 4,
        [RED, GREEN, BLUE, WHITE],
        [GREEN, RED, WHITE, BLUE],
        [BLUE, WHITE, RED, GREEN],
        [RED, BLUE, GREEN, WHITE],
        [BLUE, RED, WHITE, GREEN],
    ]
    page.get_by_text("Layers", exact=True).click()
    page.get_by_label("a", exact=True).uncheck()
    assert BLUE not in quarters(0)


def test_the_tile_under_the_pointer_stays_there_through_zooming_and_panning(view, page, glade):
    view.open(glade)
    readout, (x, y) = page.locator(".map output"), view.point(3, 6)
    page.mouse.move(x, y)
    expect(readout).to_contain_text("Tile 63 · column 3, row 6")
    zoom = page.locator(".map-zoom span").inner_text()

    page.mouse.wheel(0, -400)
    expect(page.locator(".map-zoom span")).not_to_have_text(zoom)
    page.mouse.down()
    page.mouse.move(x + 150, y - 100, steps=3)
    page.mouse.up()
    page.mouse.click(x + 150, y - 100)

    expect(page.locator("#inspector h2")).to_have_text("Tile 63")


def test_a_drag_is_undone_after_a_reload_and_redone(view, page, glade, oak):
    view.open(glade)
    view.drag((5, 5), (7, 6))
    view.expect_toast("Move Old Oak to tile 67")

    page.reload()
    page.get_by_role("button", name="Undo").click()
    view.expect_toast("Undo: Move")
    assert tile_of(oak) == 55
    page.keyboard.press("Control+Shift+Z")
    view.expect_toast("Redo: Move")
    assert tile_of(oak) == 67


def test_a_refused_drag_says_why_and_puts_the_thing_back(view, page, editor, glade, oak):
    editor.add("npc", 57, title="Elm")
    view.open(glade)
    view.drag((5, 5), (7, 5))
    view.expect_toast("Another object has this")

    page.keyboard.press("Escape")
    expect(page.locator("#inspector h2")).to_have_text("Glade")
    view.click(5, 5)
    expect(page.locator("#inspector h2")).to_have_text("Old Oak")


def test_the_keyboard_alone_selects_moves_duplicates_and_deletes(view, page, glade, oak):
    page.clock.install()
    view.open(glade)
    page.get_by_role("link", name="Old Oak").press("Enter")
    expect(view.map.locator("canvas")).to_be_focused()
    actions = Action.objects.count()

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    page.clock.resume()
    view.expect_toast("to tile 67")
    assert Action.objects.count() == actions + 1

    page.keyboard.press("Control+d")
    view.expect_toast("Duplicate Old Oak")
    page.keyboard.press("Delete")
    view.expect_toast("Delete Old Oak")
    assert list(glade.game_objects.all()) == [oak]


def test_each_click_on_one_place_selects_what_is_further_down(view, page, editor, glade):
    editor.add("door", 55, title="Gate")
    view.open(glade)
    for heading in ("Gate", "To whisper-wood", "Tile 55", "Gate"):
        view.click(5, 5)
        expect(page.locator("#inspector h2")).to_have_text(heading)


def test_a_click_while_a_form_is_open_changes_the_tile_and_keeps_what_was_typed(view, page, glade):
    view.open(glade)
    view.click(5, 5)
    view.choose("Standing NPC", "Elm", "peddler.png")
    view.click(6, 7)
    view.submit("Add Elm")
    assert glade.game_objects.get().tile_index == 76


def test_overlays_stay_as_they_were_left(view, page, glade):
    view.open(glade)
    page.get_by_label("Walls").uncheck()
    page.reload()
    view.wait_for_map()
    expect(page.get_by_label("Walls")).not_to_be_checked()


def test_a_room_whose_images_are_missing_can_still_be_edited(view, glade, oak):
    for path in ("maps/lantern-bay.png", "custom/sprites/peddler.png"):
        delete(GameFile.objects.get(path=path))
    view.open(glade)
    view.drag((5, 5), (4, 5))
    view.expect_toast("to tile 54")


def test_a_room_with_no_map_says_so_and_lists_its_objects(page, glade, oak):
    delete(GameFile.objects.get(path="maps/glade.json"))
    page.goto(map_url(glade))
    expect(page.locator(".map-message")).to_contain_text("There is no file maps/glade.json")
    page.get_by_role("link", name="Old Oak").click()
    expect(page.locator("#inspector h2")).to_have_text("Old Oak")


def test_an_objects_form_offers_layers_and_a_picker_and_leads_back_to_the_map(view, page, oak):
    page.goto(reverse("admin:objects_gameobject_change", args=[oak.pk]))
    page.locator("#id_layer_name + select").select_option("collisions")
    page.locator("#id_tile_index + button").click()
    view.click(2, 7)
    expect(page.locator("#id_tile_index")).to_have_value("72")
    page.get_by_role("button", name="Save and continue").click()
    page.get_by_role("link", name="Show on the map").click()

    expect(page.locator("#inspector dl")).to_contain_text("collisions")
    expect(page.locator("#inspector dl")).to_contain_text("72")


def test_a_newly_added_inline_row_has_a_picker(view, page, glade):
    page.goto(reverse("admin:rooms_room_change", args=[glade.pk]))
    inline = page.locator("[data-prefix=return_points]")
    inline.locator("summary").click()
    inline.get_by_role("button", name="Add return point").click()
    inline.get_by_role("button", name="Pick").click()
    view.click(2, 7)

    expect(page.locator("#id_return_points-0-x")).to_have_value(str(2 * 32 + 16))
    expect(page.locator("#id_return_points-0-y")).to_have_value(str(7 * 32 + 16))


def test_a_respawn_form_offers_the_areas_of_its_objects_room(page, demo_game):
    area = Respawn.objects.filter(object__room=Room.objects.get(name="whisper-wood")).first()
    page.goto(reverse("admin:objects_respawn_change", args=[area.pk]))
    options = page.locator("#id_layer + select option")
    expect(options).to_have_text(["respawn-area", "respawn-area-rocks"])


def test_the_picker_of_an_object_whose_room_is_gone_says_so(page, oak):
    unrecorded(oak, room_id=999)
    page.goto(reverse("admin:objects_gameobject_change", args=[oak.pk]))
    page.locator("#id_tile_index + button").click()
    expect(page.locator("dialog .map-message")).to_have_text("That room does not exist.")


def test_undo_on_the_map_takes_back_an_edit_made_on_the_form_first(view, page, glade):
    view.open(glade)
    view.click(5, 5)
    view.choose("Standing NPC", "Oak", "peddler.png")
    view.submit("Oak")
    page.goto(row_url("objects", titled("Oak").pk))
    page.get_by_label("Title").fill("Elm")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_be_visible()
    view.open(glade)
    for titles in (["Oak"], []):
        expect(undo := page.get_by_role("button", name="Undo")).to_be_enabled()
        with page.expect_response("**/undo/"):
            undo.press("Enter")
        assert list(glade.game_objects.values_list("title", flat=True)) == titles
        expect(page.locator(".editor")).to_have_attribute("aria-busy", "false")


def test_a_preset_that_has_been_typed_in_is_not_dropped_without_a_question(view, page, glade, oak):
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    view.open(glade)
    view.click(2, 7)
    view.choose("Standing NPC", "Elm", "peddler.png")
    page.keyboard.press("Escape")
    view.drag((5, 5), (6, 6))
    expect(page.get_by_role("textbox", name="Name")).to_have_value("Elm")
    assert questions
