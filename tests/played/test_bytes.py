import json
import shutil
from pathlib import Path

import pytest
from django.urls import reverse

from config.editing import set_value
from objects.models import GameObject, Respawn
from reldens_admin.engine.checks import check_room
from reldens_admin.engine.config import COMPACT, SEND_ALL
from reldens_admin.workspace import loader
from rooms.models import Room
from tests.support.games import edit
from tests.support.live import Channel, eventually
from tests.support.wire import Wire

CROWDED = "reldens-bots-forest"
#: Each drops three items.
VICTIMS = [f"ground-respawn-area_5_{number}" for number in range(10)]
OTHER_ROOMS = ("reldens-town", "reldens-forest", "reldens-house-1", "reldens-gravity")
ROOM = "reldens.activeRoomEvents.room"
ACTIVE = 1
PROCESSOR = """appServer.configManager.configList.server.customClasses.sceneDataProcessor = {
    process: ({roomData, filter}) => ({...filter.buildFilteredData(roomData), season: 'winter'}),
};"""


def add_to_index(game, code):
    index, start = game.folder / "index.js", "appServer.createServers()"
    index.write_text(index.read_text().replace(start, f"{code}\n{start}"))


def join(game, room, **options):
    wire = Wire(**options)
    return game.join(room, prepare=wire), wire


def learn_of_the_script(game, database):
    eventually(lambda: Channel(game, database).report["client_script"])
    game.pull()


def preview(name):
    return check_room(loader.load_scene(Room.objects.get(name=name).pk)).payload


def cost_of_ten_kills(player, wire):
    """The bytes that the player gets until the last of them is back."""
    before = wire.total
    for key in VICTIMS:
        body = f"{ROOM}.state.bodies.get('{key}')"
        place = player.page.evaluate(f"`${{{body}.x}},${{{body}.y}}`")
        player.page.evaluate(f"{ROOM}.send('slay', '{key}')")
        # One at a time, since Colyseus would send kills that come together as one change.
        player.page.wait_for_function(f"`${{{body}.x}},${{{body}.y}}` !== '{place}'")
    player.page.wait_for_function(f"{body}.inState === {ACTIVE}")
    return wire.total - before


def test_the_crowded_room_takes_a_sixth_when_compact_and_all_are_drawn(
    reldens, game_database, tmp_path
):
    reldens.restart()
    player, stock = join(reldens, CROWDED)
    assert player.objects == []

    reldens.install_plugin()
    set_value(COMPACT, True, author=None)
    reldens.publish()
    player, compact = join(reldens, CROWDED)
    assert len(player.objects) == 300
    player.page.screenshot(path=tmp_path / "compact.png")
    learn_of_the_script(reldens, game_database)
    sizes = len(stock.scene_data), len(compact.scene_data), preview(CROWDED).bytes
    print("Stock, compact and previewed bytes:", *sizes)
    assert len(compact.scene_data) <= len(stock.scene_data) / 6
    assert preview(CROWDED).bytes == pytest.approx(len(compact.scene_data), rel=0.03)

    # Somebody whose browser has no script shares the room.
    unscripted, plain = join(reldens, CROWDED, runs_script=False)
    assert len(unscripted.objects) == 300
    assert plain.scene_data.decode() == player.scene_data
    assert "Reldens Admin:" not in reldens.log


def test_ten_kills_cost_a_fortieth_and_a_late_joiner_sees_what_they_left(reldens):
    shutil.copy(Path(__file__).parents[1] / "support/slayer.cjs", reldens.folder)
    add_to_index(reldens, "require('./slayer.cjs')(appServer);")
    edit(Respawn.objects.get(instances_limit=100), respawn_time=500)
    # An enemy that attacked the player would add bytes that are no part of a kill.
    for enemy in GameObject.objects.filter(room__name=CROWDED):
        peaceful = {"isAggressive": False, "startBattleOnHit": False}
        edit(enemy, private_params=json.dumps(json.loads(enemy.private_params) | peaceful))
    reldens.publish()
    stock = cost_of_ten_kills(*join(reldens, CROWDED))

    reldens.install_plugin()
    reldens.restart()
    player, wire = join(reldens, CROWDED, runs_script=False)
    first = json.loads(player.scene_data)["objectsAnimationsData"]
    cost = cost_of_ten_kills(player, wire)
    print("Bytes for ten kills, stock and with the plugin:", stock, cost)
    assert cost <= stock / 40
    assert len(player.objects) > 320

    late, _ = join(reldens, CROWDED, runs_script=False)
    assert len(late.objects) == len(player.objects)
    current = json.loads(late.scene_data)["objectsAnimationsData"]
    assert all(current[key] != first[key] for key in VICTIMS)
    assert sum(b'"objectsAnimationsData"' in frame for frame in wire.frames) == 1


def test_the_switch_needs_no_restart_and_other_rooms_previews_are_as_close(
    live, channel, admin_client
):
    channel.start()
    player, wire = join(live, "reldens-town")
    learn_of_the_script(live, channel.database)
    assert wire.scene_data.decode() == preview("reldens-town").text()
    player.page.close()

    admin_client.post(reverse("config:compact"), {"state": "on"})
    assert channel.publish()["state"] == "live"
    for name in OTHER_ROOMS:
        player, wire = join(live, name)
        payload = preview(name)
        print(name, payload.filtered_bytes, len(wire.scene_data), payload.bytes)
        assert payload.bytes == pytest.approx(len(wire.scene_data), rel=0.03)
        if not payload.scene.spawns:
            assert player.scene_data == payload.text()
        player.page.close()
    measured = {"bytes": len(wire.scene_data), "encoding": "compact"}
    eventually(lambda: channel.report["measured"].get(name) == measured)


def test_a_games_own_processor_still_applies_and_send_all_still_wins(live, channel):
    add_to_index(live, PROCESSOR)
    set_value(COMPACT, True, author=None)
    live.publish()
    player, wire = join(live, "reldens-town")
    assert len(wire.scene_data) < len(player.scene_data) / 2
    assert player.page.evaluate("reldens.activeRoomEvents.roomData.season") == "winter"

    set_value(SEND_ALL, True, author=None)
    assert channel.publish()["state"] == "live"
    player, wire = join(live, "reldens-town")
    assert wire.scene_data.decode() == preview("reldens-town").text(send_all=True)
