"""An item's icon, slot, effects and ground drop are one form."""

import io
import json

import pytest
from PIL import Image

from benchmarks.client import form_data
from items.models import Drop, Item, ItemGroup, Kind
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.workspace.models import Action, GameFile
from tests.support.games import edit
from tests.support.history import everything
from tests.support.pages import field_errors, read_form, submit, text_of
from tests.support.people import client_with
from tests.support.uploads import content_of, held, png

pytestmark = pytest.mark.usefixtures("sample_game")

ADD = f"{list_url(Item.table)}add/"
ICON, STRIP = png("blue", (32, 32)), png("green", (96, 32))


def url_of(key):
    return row_url(Item.table, Item.objects.get(key=key).pk)


@pytest.fixture
def hold(admin_client):
    return lambda content, name="from my desktop.png": held(admin_client, name, content)


@pytest.mark.parametrize(
    ("preset", "kind", "slot", "effects"),
    [
        ("potion", Kind.STACKING_USABLE, None, [("hp", "stats/hp", 1, "20", "statsBase/hp")]),
        ("equipment", Kind.EQUIPMENT, "weapon", [("atk", "stats/atk", 1, "5", None)]),
        ("currency", Kind.STACKING, None, []),
    ],
)
def test_a_preset_needs_only_a_name_and_an_icon(admin_client, hold, preset, kind, slot, effects):
    submit(admin_client, f"{ADD}?preset={preset}", label="Moon Dust", icon=hold(ICON))
    item = Item.objects.get(key="moon_dust")
    assert (item.type_id, item.group and item.group.key) == (kind, slot)
    columns = ("key", "property_key", "operation", "value", "maxProperty")
    assert list(item.modifiers.values_list(*columns)) == effects
    assert content_of("custom/items/moon_dust.png") == ICON
    assert content_of(f"custom/sprites/{item.drops.get().file}") == ICON
    assert Action.objects.count() == 1
    assert "No problems" in admin_client.get(url_of("moon_dust")).text


def test_a_name_whose_key_is_taken_gets_another(admin_client):
    submit(admin_client, f"{ADD}?preset=currency", label="Coins")
    assert Item.objects.filter(key="coins_copy", label="Coins").exists()


def test_the_verdict_sees_a_chosen_icon_and_keeps_nothing(admin_client, hold):
    before = everything()
    form = read_form(admin_client, ADD) | {"label": "Rope", "type": 3, "_dry_run": 1}
    assert "custom/items/rope.png" in admin_client.post(ADD, form).text
    assert "No problems" in admin_client.post(ADD, form | {"icon": hold(ICON)}).text
    assert everything() == before


def test_a_refused_form_keeps_its_files(admin_client, hold):
    values = {"label": "Rope", "type": 3, "icon": hold(ICON), "customData": '{"dropPercent":"x"}'}
    refused = submit(admin_client, ADD, **values)
    assert "from my desktop.png is ready" in refused.text
    assert not GameFile.objects.filter(path="custom/items/rope.png").exists()
    admin_client.post(ADD, form_data(refused.text) | {"customData": ""})
    assert content_of("custom/items/rope.png") == ICON


def test_a_new_icon_and_a_new_key_are_saved_together(admin_client, hold):
    Image.new("RGB", (8, 8), "red").save(photo := io.BytesIO(), "JPEG")
    old = content_of("custom/items/branch.png")
    submit(admin_client, url_of("branch"), key="twig", icon=hold(photo.getvalue(), "A.JPG"))
    assert Image.open(io.BytesIO(content_of("custom/items/twig.png"))).format == "PNG"
    assert content_of("custom/items/branch.png") == old


def test_a_sheet_gives_an_item_its_animation_on_use(admin_client, hold):
    edit(Item.objects.get(key="coins"), key="gold")
    submit(admin_client, url_of("gold"), use_sheet=hold(STRIP))
    data = json.loads(Item.objects.get(key="gold").customData)
    assert data["canBeDropped"]
    assert data["animationData"].items() >= {"frameWidth": 32, "start": 0, "end": 2}.items()
    assert content_of("custom/sprites/gold.png") == STRIP


def test_a_sheet_never_takes_the_place_of_a_classs_sprite(admin_client, hold):
    response = submit(admin_client, ADD, label="Warrior", type=3, use_sheet=hold(STRIP))
    assert "the class Warrior already uses" in field_errors(response)["use_sheet"]


def test_a_new_image_for_a_drop_sets_its_frames_and_spares_a_shared_file(admin_client, hold):
    shared = content_of("custom/sprites/axe.png")
    for content, last in ((STRIP, 2), (ICON, 0)):
        submit(admin_client, url_of("axe"), **{"drops-0-image": hold(content)})
        drop = Item.objects.get(key="axe").drops.get()
        assert (drop.file, json.loads(drop.extra_params)["end"]) == ("axe-drop.png", last)
        assert content_of("custom/sprites/axe-drop.png") == content
    assert content_of("custom/sprites/axe.png") == shared


def test_a_copys_drop_gets_a_key_of_its_own_with_its_image(admin_client, hold):
    admin_client.post(list_url(Item.table), {"action": "duplicate_selected", "_selected_action": 4})
    drops = Item.objects.get(key="axe_copy").drops
    submit(admin_client, row_url(Drop.table, drops.get().pk), image=hold(STRIP))
    assert (drops.get().asset_key, drops.get().file) == ("axe_copy-drop", "axe_copy-drop.png")


@pytest.mark.parametrize(
    ("name", "content", "kind", "reason"),
    [
        ("a.png", b"<svg/>", "image", "is not a PNG"),
        ("a.html", ICON, "image", "not named as an image"),
        ("a.mp3", ICON, "sound", "is damaged"),
        ("a.mid", b"ID3", "sound", "not named as a sound"),
    ],
    ids=["image", "image's name", "sound", "sound's name"],
)
def test_a_file_that_is_not_what_it_says_is_refused(admin_client, name, content, kind, reason):
    assert reason in held(admin_client, name, content, kind)["error"]


def test_only_the_note_of_a_checked_image_is_taken_for_an_icon(admin_client):
    for note in ("made up", held(admin_client, "a.mp3", b"ID3", "sound")):
        assert "again" in field_errors(submit(admin_client, url_of("axe"), icon=note))["icon"]


def test_a_slot_takes_an_icon(admin_client, hold):
    submit(admin_client, row_url(ItemGroup.table, 1), image=hold(ICON, "shield.png"))
    assert ItemGroup.objects.get(pk=1).files_name == "shield-2.png"
    assert content_of("custom/groups/shield-2.png") == ICON


def test_an_item_shows_who_sells_buys_and_drops_it(admin_client):
    assert "Sold by Gimly for 5 × coins Bought by Gimly for 2 × coins" in text_of(
        admin_client.get(url_of("axe"))
    )
    assert "Dropped by Tree × 3, at 100%" in text_of(admin_client.get(url_of("branch")))


def test_ignored_columns_are_folded_away_at_the_end_and_can_still_be_saved(admin_client):
    page = admin_client.get(url_of("axe")).text
    shown, _, folded = page.rpartition("<h2>Ignored by the game</h2>")
    assert shown.rpartition("<details")[2].startswith(' class="card">')
    assert 'name="qty_limit"' in folded
    submit(admin_client, url_of("axe"), qty_limit=3)
    assert Item.objects.get(key="axe").qty_limit == 3


def test_somebody_who_may_only_look_sees_the_item():
    client = client_with("view_item", "view_drop", "view_itemmodifier")
    assert "powerful weapon" in client.get(url_of("axe")).text
