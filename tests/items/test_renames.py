"""A new key is carried to whatever names the old one."""

import json

import pytest

from audio.models import Marker, Sound
from audio.music import music_of
from features.models import ChatType, EventVideo, RewardEvent, Snippet
from items.models import Item
from objects.models import GameObject, Price
from reldens_admin.workspace.deletion import Deletion
from rooms.models import Room
from skills.models import ClassPath, Skill, Stat
from tests.support.games import edit
from tests.support.history import named
from tests.support.uploads import content_of

pytestmark = pytest.mark.usefixtures("sample_game")


def rename(model, old, new, column="key"):
    return edit(model.objects.get(**{column: old}), **{column: new})


def add_marker(key):
    return edit(Marker(audio=Sound.objects.get(audio_key="footstep"), marker_key=key))


def test_an_item_takes_along_its_icon_and_its_place_at_traders_in_events_and_in_ads():
    edit(named("npc_1"), private_params='{"rewards": [{"key":"coins","rate":5}]}')
    rename(Item, "coins", "gold")
    assert content_of("custom/items/gold.png") == content_of("custom/items/coins.png")
    assert {price.required_item_id for price in Price.objects.all()} == {"gold"}
    assert json.loads(RewardEvent.objects.first().event_data)["items"] == {"gold": 1}
    assert EventVideo.objects.first().event_data == '{"rewardItemKey":"gold","rewardItemQty":1}'
    assert named("npc_1").private_params == '{"rewards": [{"key":"gold","rate":5}]}'


def test_an_item_is_renamed_in_the_dialogs_that_offer_it():
    before = named("npc_4").client_params
    rename(Item, "axe", "hatchet")
    assert (
        named("npc_4").client_params == before.replace('"key":"axe"', '"key":"hatchet"') != before
    )


def test_a_room_keeps_its_music_and_its_ad():
    edit(EventVideo.objects.first(), event_key="reldens.activatedRoom_reldens-town")
    add_marker("reldens-forest")
    assert music_of(rename(Room, "reldens-town", "city", "name")).files_name == "reldens-town.mp3"
    assert music_of(rename(Room, "reldens-forest", "wood", "name")).audio_key == "footstep"
    assert EventVideo.objects.first().event_key == "reldens.activatedRoom_city"


def test_a_class_and_a_skill_keep_their_sounds():
    add_marker("i_fireball_bullet_left")
    rename(ClassPath, "warlock", "witch")
    rename(Skill, "fireball", "comet")
    keys = set(Marker.objects.values_list("marker_key", flat=True))
    assert {"r_witch_up", "witch_left", "i_comet_bullet_left"} <= keys
    assert not any("warlock" in key for key in keys)


def test_a_marker_stops_no_deletion():
    alfred = named("npc_1")
    add_marker(f"r_ground_{alfred.pk}_up")
    assert Deletion(GameObject, [alfred.pk]).obstacles == []


def test_snippets_follow_what_they_name_and_events_follow_their_snippets():
    for key in ("speed", "chat.tabs.teams", "rewards.dailyLogin"):
        edit(Snippet(locale_id=1, key=key, value="Text"))
    rename(Stat, "speed", "pace")
    rename(ChatType, "teams", "party")
    rename(Snippet, "rewards.dailyLogin", "gifts.daily")
    assert list(map(str, Snippet.objects.all())) == ["chat.tabs.party", "gifts.daily", "pace"]
    assert RewardEvent.objects.get(pk=1).label == "gifts.daily"
