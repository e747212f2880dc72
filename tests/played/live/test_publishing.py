"""A player in the browser sees what the panel publishes, and never logs in again."""

import json

from audio.models import Sound
from features.models import Snippet
from items.models import Item
from objects.models import GameObject
from rooms.models import Room
from skills.models import ClassPath, Skill, Stat
from tests.played.conftest import Glade
from tests.support.games import edit
from tests.support.live import change_setting, eventually
from tests.support.uploads import content_of, png
from tests.sync.helpers import save_file

TOWN = "reldens-town"
#: A tile of grass beside the town's start.
BESIDE_THE_START = 11 * 48 + 14
RED, BLUE = [255, 0, 0], [0, 0, 255]


def rename(room, name):
    """The client looks for a map with the room's name."""
    save_file(f"maps/{name}.json", content_of(f"maps/{room.name}.json"))
    edit(room, name=name, map_filename=f"{name}.json")


def test_a_setting_an_npc_and_a_room_reach_a_player_in_the_town(
    channel, live, admin_client, make_glade
):
    channel.start()
    player = live.join(TOWN)
    place, instance = player.position, player.instance

    change_setting("client/ui/uiTarget/x", "77")
    assert channel.publish()["state"] == "live"
    player.page.wait_for_function("reldens.config.get('client/ui/uiTarget/x') === 77")
    assert player.instance == instance

    save_file("custom/sprites/smith.png", png("red", (156, 284)))
    town = Glade(admin_client, Room.objects.get(name=TOWN))
    town.place("npc", BESIDE_THE_START, "Smith", "smith.png", content="Hot work.")
    with player.room_made_again():
        assert channel.publish()["state"] == "live"
    assert player.position == place
    assert {"Alfred", "Smith"} <= set(player.objects)
    assert player.colour_of("Smith") == RED
    assert player.talk("Smith") == "Hot work."

    save_file("custom/sprites/smith.png", png("blue", (156, 284)))
    with player.room_made_again():
        channel.publish()
    assert player.colour_of("Smith") == BLUE

    glade = make_glade("glade")
    door = {"room": glade.room.pk, "tile_there": 95, "both_ways": "on"}
    town.place("door", 13 * 48 + 12, "Door", "door-a-x2.png", **door)
    with player.room_made_again():
        assert channel.publish()["state"] == "live"
    assert player.leave("down") == "glade"
    assert player.layers["ground"] == 100
    assert (player.logins, player.errors) == (1, [])


def test_a_room_that_a_player_has_been_in_is_drawn_anew_and_follows_a_new_name(
    channel, live, glade, make_glade
):
    cave = make_glade("cave")
    glade.place("link", 95, room=cave.room.pk, tile_there=95, both_ways="on")
    glade.place("npc", 53, "Oak", content="Fine weather.")
    channel.start()
    channel.publish()
    player = live.join("glade")
    assert player.leave("down") == "cave"

    tiled_map = json.loads(content_of("maps/glade.json"))
    tiled_map["layers"][0]["data"][:10] = [0] * 10
    save_file("maps/glade.json", json.dumps(tiled_map).encode())
    edit(GameObject.objects.get(title="Oak"), title="Ash")
    assert channel.publish()["state"] == "live"
    assert player.leave("down") == "glade"
    assert (player.layers["ground"], player.objects) == (90, ["Ash"])

    place = player.position
    rename(glade.room, "meadow")
    with player.room_made_again():
        assert channel.publish()["state"] == "live"
    assert (player.room, player.position, player.objects) == ("meadow", place, ["Ash"])

    rename(cave.room, "grotto")
    assert channel.publish("--when", "empty") == {"state": "waiting", "rooms": ["meadow"]}
    assert player.leave("down") == "grotto"
    eventually(lambda: channel.result(channel.last_command)["state"] == "live")
    assert (player.logins, player.errors) == (1, [])


def test_items_skills_classes_stats_audio_and_text_are_read_again(channel, live):
    channel.start()
    player = live.join(TOWN)
    edit(Item.objects.get(key="axe"), label="Hatchet")
    edit(Skill.objects.get(key="attackShort"), range=77)
    edit(ClassPath.objects.get(key="journeyman"), label="Wanderer")
    edit(Stat.objects.get(key="hp"), base_value=123)
    edit(Sound.objects.get(audio_key="footstep"), config='{"volume":0.5}')
    edit(Snippet(locale_id=1, key="hp", value="Vigour"))
    assert channel.publish("--when", "empty")["state"] in ("live", "waiting")
    player.page.wait_for_function("reldens.services.translator.t('hp') === 'Vigour'")
    assert channel.setting("inventory/items/axe")["label"] == "Hatchet"
    assert channel.setting("skills/skillsList/attackShort")["range"] == 77
    assert channel.setting("client/players/initialStats/hp")["base_value"] == 123
    given = player.page.evaluate("reldens.initialGameData")
    assert given["classesData"]["1"]["label"] == "Wanderer"
    assert given["audio"]["globalAudios"]["footstep"]["config"] == {"volume": 0.5}
    assert player.errors == []


def test_a_player_without_the_script_keeps_the_room_until_they_leave(channel, live):
    channel.start()
    player = live.join(TOWN, lambda page: page.route("**/reldens-admin.js", lambda r: r.abort()))
    instance = player.instance
    edit(GameObject.objects.get(title="Alfred"), title="Albert")
    assert channel.publish("--when", "now") == {"state": "waiting", "rooms": [TOWN]}
    assert player.instance == instance
    assert "Alfred" in player.objects
    player.page.context.close()
    eventually(lambda: channel.result(channel.last_command)["state"] == "live")
    assert "Albert" in live.join(TOWN).objects
