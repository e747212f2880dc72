"""What becomes of open rooms and their players, with no browser."""

import json

from objects.models import GameObject
from rooms.models import Room
from tests.support.games import edit
from tests.support.live import change_setting, digest, eventually
from tests.support.uploads import content_of

TOWN, FOREST = "reldens-town", "reldens-forest"


def kept(bots):
    return [[bot[key] for key in ("id", "place", "stats", "items")] for bot in bots]


def open_ground():
    """Points in the town, well apart, with no wall or exit near."""
    town = json.loads(content_of(f"maps/{TOWN}.json"))
    layers = [x for x in town["layers"] if "collisions" in x["name"] or "change" in x["name"]]
    for row in range(12, town["height"] - 3, 3):
        for column in range(2, town["width"] - 2, 2):
            near = [
                (row + y) * town["width"] + column + x for y in range(-1, 3) for x in (-1, 0, 1)
            ]
            if not any(layer["data"][tile] for layer in layers for tile in near):
                yield column * 32 + 16, row * 32 + 16


def test_fifty_publishes_and_rollbacks_lose_nothing_and_leak_nothing(channel, game_database):
    # Reldens hashes a password at every entry to a room, and there are a thousand entries here.
    with (channel.game.folder / "index.js").open("a") as index:
        index.write("require('@reldens/server-utils').Encryptor.iterations = 1;\n")
    channel.start()
    with channel.bots(TOWN, 20) as bots:
        for bot, place in zip(bots.do("look"), open_ground(), strict=False):
            sql = "UPDATE players_state SET x = %s, y = %s WHERE player_id = %s"
            game_database.query(sql, *place, bot["id"])
            sql = "INSERT INTO items_inventory (owner_id, item_id, qty) VALUES (%s, 1, %s)"
            game_database.query(sql, bot["id"], bot["id"])
        game_database.query("UPDATE players_stats SET value = value - player_id")
        bots.do("enter")
        bots.settled(1)
        # Their places are now newer than the database's.
        bots.do("walk")
        before = eventually(lambda: (one := kept(bots.rest())) == kept(bots.rest()) and one)
        assert len({tuple(place) for _, place, _, _ in before}) > 10
        assert all(items == [["coins", pk]] for pk, _, _, items in before)

        held = {}
        for step in range(1, 51):
            if step % 2:
                edit(GameObject.objects.get(client_key="people_town_1"), title=f"Alfred {step}")
                assert channel.publish()["state"] == "live"
            else:
                assert channel.roll_back()["state"] == "live"
            now = bots.settled(1 + step)
            assert kept(now) == before
            assert len({bot["instance"] for bot in now}) == 1
            if step in (10, 50):
                eventually(lambda: channel.probe()["rooms"].count(TOWN) == 1)
                held[step] = channel.probe(collect=1)
    assert held[50]["listeners"] == held[10]["listeners"]
    # A request or a query that is under way has a timer too.
    assert held[50]["timers"] <= held[10]["timers"] + 3
    assert held[50]["heap"] < held[10]["heap"] * 1.05
    assert "Reldens Admin:" not in channel.game.log


def test_only_the_rooms_that_a_release_names_are_made_again(channel):
    channel.start()
    with channel.bots(TOWN, 1) as townsfolk, channel.bots(FOREST, 1) as hunters:
        for bots in (townsfolk, hunters):
            bots.do("enter")
            bots.settled(1)
        held = channel.probe()
        for step in range(2, 7):
            edit(Room.objects.get(name=FOREST), title=f"Forest {step}")
            channel.publish()
            hunters.settled(step)
        assert townsfolk.do("look")[0]["joins"] == 1
        eventually(lambda: sorted(channel.probe()["rooms"]) == sorted(held["rooms"]))
        assert channel.probe()["listeners"] == held["listeners"]


def test_a_broken_release_changes_nothing_and_the_one_that_mends_it_finishes_it(channel, live):
    channel.start()
    name = f"maps/{TOWN}.json"
    file = live.folder / "theme/default/assets" / name
    good = file.read_bytes()
    broken = json.dumps(json.loads(good) | {"layers": [None]}).encode()

    def publish(before, after, **steps):
        files = [{"path": name, "before": digest(before), "after": digest(after)}]
        return channel.ask("publish", after, files=files, rooms=[TOWN], when="now", **steps)

    with channel.bots(TOWN, 1) as bots:
        bots.do("enter")
        (bot,) = bots.settled(1)
        held = channel.probe()
        channel.database.query("UPDATE config SET value = 77 WHERE path = 'ui/uiTarget/x'")
        result = publish(good, broken, reload=["config", "rooms"])
        assert result["state"] == "failed"
        assert f"The room {TOWN} could not be made" in result["reason"]
        first = channel.last_command
        assert "is not valid JSON" in publish(broken, b"<map/>")["reason"]
        assert file.read_bytes() == good
        assert channel.setting("client/ui/uiTarget/x") == 10
        assert bots.do("look") == [bot]
        assert channel.probe()["rooms"] == held["rooms"]

        assert publish(b"<map/>", good + b" ")["state"] == "live"
        assert channel.result(first)["state"] == "live"
        assert channel.setting("client/ui/uiTarget/x") == 77
        assert kept(bots.settled(2)) == kept([bot])


def test_a_setting_that_the_game_copied_at_its_start_needs_a_restart(channel):
    channel.start()
    change_setting("client/map/tileData/width", "64")
    result = channel.publish()
    assert result["state"] == "restart"
    assert "client/map/tileData/width" in result["reason"]
    assert channel.roll_back()["state"] == "live"


def test_a_player_is_moved_to_another_room_unless_they_may_not_go_there(channel):
    channel.start()
    with channel.bots(TOWN, 1) as bots:
        bots.do("enter")
        (bot,) = bots.settled(1)

        def move(room, x=400, player_id=bot["id"]):
            return channel.ask("move", player_id=player_id, room=room, x=x, y=368)

        assert move("nowhere")["reason"] == "The game has no room nowhere. Publish it."
        assert "not on the map" in move(TOWN, x=99_999)["reason"]
        assert "Guests may not" in move("reldens-house-1-2d-floor")["reason"]
        assert move(TOWN, player_id=1)["state"] == "skipped"
        assert move("reldens-house-1")["state"] == "live"
        assert bots.settled(2)[0]["place"] == ["reldens-house-1", 400, 368]
        online = [{"player_id": bot["id"], "name": "town0", "room": "reldens-house-1"}]
        eventually(lambda: channel.report["online"] == online)


def test_a_room_that_is_rolled_back_closes(channel, glade):
    channel.start()
    channel.publish()
    with channel.bots("glade", 1) as bots:
        bots.do("enter")
        (bot,) = bots.settled(1)
        channel.ask("move", player_id=bot["id"], room=TOWN, x=400, y=368)
        bots.settled(2)
        assert "glade" in channel.probe()["rooms"]
        assert channel.roll_back()["state"] == "live"
        eventually(lambda: "glade" not in channel.probe()["rooms"])
        assert "glade" not in channel.setting("client/rooms/servers")
        assert channel.ask("publish", all_rooms=True, when="now")["state"] == "live"
        bots.settled(3)


def test_neither_a_room_that_scatters_nor_a_deleted_stat_costs_a_player_their_place(channel):
    channel.start()
    with channel.bots(TOWN, 1) as bots:
        bots.do("enter")
        (before,) = bots.settled(1)
        scatters = {"allowGuest": True, "joinInRandomPlace": True}
        scatters["joinInRandomPlaceGuestAlways"] = True
        sql = "UPDATE rooms SET customData = %s WHERE name = %s"
        channel.database.query(sql, json.dumps(scatters), TOWN)
        channel.database.query("DELETE FROM players_stats WHERE stat_id = 8")
        channel.database.query("DELETE FROM objects_stats WHERE stat_id = 8")
        channel.database.query("DELETE FROM stats WHERE id = 8 AND `key` = 'stamina'")
        channel.ask("publish", reload=["rooms", "stats"], rooms=[TOWN], when="now")
        (after,) = bots.settled(2)
        assert after["place"] == before["place"]
        assert before["stats"].keys() - after["stats"].keys() == {"stamina"}
        assert "stamina" not in channel.setting("client/players/initialStats")
        eventually(lambda: channel.probe()["rooms"].count(TOWN) == 1)
