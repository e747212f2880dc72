import json
import threading
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from reldens_admin.support.actions import performing
from tests.support.acting import items_of, stats_of
from tests.support.live import eventually

TOWN, HOUSE = "reldens-town", "reldens-house-1"
#: Just below the door of the house.
DOORSTEP = {"to": 4, "x": 400, "y": 345, "dir": "down"}
INDOORS = {"to": 2, "x": 548, "y": 615, "dir": "up"}
SKILLS = """
    SELECT s.key FROM skills_owners_class_path o
    JOIN skills_class_path_level_skills u ON u.class_path_id = o.class_path_id
    JOIN skills_levels l ON l.id = u.level_id AND l.key <= o.currentLevel
    JOIN skills_skill s ON s.id = u.skill_id WHERE o.owner_id = %s ORDER BY s.key
"""


@pytest.fixture
def server(reldens):
    """Calls the engine's own methods on an online player, as a fight or a drop would."""
    with (reldens.folder / "index.js").open("a") as index:
        index.write(f"require({json.dumps(str(Path(__file__).with_name('fate.cjs')))})(appServer);")

    def call(event, player_id, amount=0):
        url = f"http://127.0.0.1:{reldens.port}/fate/{event}/{player_id}/{amount}"
        with urlopen(url, timeout=30) as answer:
            return json.load(answer)

    return call


def act_on_everything(do):
    do("take", item="axe", quantity=1)
    do("give", item="coins", quantity=30)
    do("take", item="coins", quantity=5)
    do("give", item="spear", quantity=1)
    do("level", level=5)
    do("experience", amount=200)
    do("heal")
    do("role", role=7)


def assert_has_everything(ada, game_database):
    """Level 6 gives 70 of each, and the axe's 5% has gone."""
    items = [("coins", 25, False), ("spear", 1, False)]
    eventually(lambda: ada.known[1] == items)
    stats = stats_of(game_database, ada.id)
    assert (stats["hp"], stats["atk"]) == ((170, 170), (170, 170))
    eventually(lambda: ada.known[0] == stats)
    assert items_of(game_database, ada.id) == items
    expect(ada.level).to_contain_text("6")
    sql = "SELECT currentLevel, currentExp FROM skills_owners_class_path WHERE owner_id = %s"
    assert game_database.query(sql, ada.id) == ((6, 538),)
    assert game_database.query("SELECT role_id FROM users WHERE username = 'Ada'") == ((7,),)


def assert_it_lasts(ada, game_database):
    assert_has_everything(ada, game_database)
    assert ada.player.leave("up") == HOUSE
    ada.ask_for_stats()
    assert_has_everything(ada, game_database)
    ada.log_out()
    ada.log_in(HOUSE)
    assert_has_everything(ada, game_database)


def test_offline_each_action_holds_after_a_room_change_and_a_new_login(
    reldens, game_database, desk, member, server
):
    def do(slug, **fields):
        desk.open(ada.id, slug, **fields).confirm(says_offline="on")

    reldens.restart()
    ada = member("Ada").register("reldens-house-2")
    assert "Ada may be online" in desk.open(ada.id, "give", item="axe", quantity=1).refusal()
    ada.log_out()
    do("give", item="axe", quantity=1)
    ada.log_in("reldens-house-2")
    ada.equip("axe")
    server("hit", ada.id, 40)
    ada.log_out()

    act_on_everything(do)
    do("move", **DOORSTEP)
    ada.log_in()
    assert ada.player.position == (400, 345)
    assert_it_lasts(ada, game_database)


def test_online_each_action_shows_at_once_and_holds(channel, game_database, desk, member, server):
    def do(slug, **fields):
        assert desk.do(ada.id, slug, **fields).remark == ""

    channel.start()
    ada = member("Ada").register("reldens-house-2")
    at_first = server("look", ada.id)
    do("give", item="axe", quantity=1)
    eventually(lambda: ada.known[1])
    ada.equip("axe")
    server("hit", ada.id, 40)

    act_on_everything(do)
    assert_has_everything(ada, game_database)
    expect(ada.page.locator("#equipment-items .item-box")).to_have_count(0)
    expect(ada.page.locator("#inventory-items .item-box")).to_have_count(2)
    unlocked = game_database.query(SKILLS, ada.id)
    assert server("look", ada.id) == {"role": 7, "skills": [key for (key,) in unlocked]}
    assert len(unlocked) > len(at_first["skills"])

    desk.undoing(desk.do(ada.id, "level", level=10)).confirm()
    do("move", **DOORSTEP)
    ada.player.wait_for_room(TOWN)
    assert ada.player.position == (400, 345)
    assert_it_lasts(ada, game_database)
    assert "Reldens Admin:" not in channel.game.log


def test_a_level_that_the_panel_sets_gives_the_stats_of_earning_it(
    channel, game_database, desk, member, server
):
    game_database.load("""
        UPDATE skills_levels_modifiers SET operation = 5, value = 7 WHERE `key` = 'inc_def';
        UPDATE skills_levels_modifiers SET operation = 4, value = 1.1 WHERE `key` = 'inc_mp';
        UPDATE skills_levels_modifiers SET value = 30, maxProperty = 'statsBase/hp'
        WHERE property_key = 'stats/hp';
    """)
    channel.start()
    with channel.bots(TOWN, 3) as bots:
        bots.do("enter")
        bots.settled(1)
        ids = [pk for (pk,) in game_database.query("SELECT id FROM players WHERE id > 1")]
        earner, granted, promoted = ids
        server("experience", earner, 2570)
        desk.do(granted, "experience", amount=2570)
        desk.do(promoted, "level", level=10)
        sql = "SELECT currentLevel, currentExp FROM skills_owners_class_path WHERE owner_id > 1"
        assert game_database.query(sql) == ((10, 2570),) * 3
        earned = stats_of(game_database, earner)
        assert earned["def"] == (184, 184)
        assert stats_of(game_database, granted) == stats_of(game_database, promoted) == earned

        # It has no exit for them to push each other into.
        assert desk.page("move", players=ids, to=8, x=640, y=768, dir="up").confirm().remark == ""
        assert {bot["place"][0] for bot in bots.settled(2)} == {"reldens-bots"}
        sql = "SELECT DISTINCT room_id FROM players_state WHERE player_id > 1"
        assert game_database.query(sql) == ((8,),)


def test_what_happens_to_a_player_during_an_action_is_kept_too(
    channel, game_database, desk, member, server, monkeypatch
):
    channel.start()
    ada = member("Ada").register()
    desk.do(ada.id, "give", item="coins", quantity=10)
    pk, events = ada.id, [("hit", 30), ("coins", 7), ("experience", 5)]
    threads = [threading.Thread(target=server, args=(e, pk, amount)) for e, amount in events]
    record = performing._record

    def record_while_playing(*values):
        for thread in threads:
            thread.start()
            thread.join(0.3)
        return record(*values)

    with monkeypatch.context() as patch:
        patch.setattr(performing, "_record", record_while_playing)
        desk.do(ada.id, "level", level=2)
    for thread in threads:
        thread.join()
    ada.log_out()
    assert stats_of(game_database, ada.id)["hp"] == (80, 110)
    assert items_of(game_database, ada.id) == [("coins", 17, False)]
    sql = "SELECT currentLevel, currentExp FROM skills_owners_class_path WHERE owner_id = %s"
    assert game_database.query(sql, ada.id) == ((2, 105),)

    # A move while the player is choosing a character.
    ada.send_login()
    expect(ada.page.locator("#player-selector-form")).to_be_visible()
    desk.do(ada.id, "move", **INDOORS)
    ada.page.locator("#player-selector-form [type=submit]").click()
    assert "Please log in again" in ada.parting_words()
    ada.log_in(HOUSE)
    assert ada.player.position == (548, 615)

    # The panel fails with the hold in place, and the game goes on saving.
    with monkeypatch.context() as patch:
        patch.setattr(performing, "_record", lambda *values: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            desk.do(ada.id, "heal")
    server("hit", ada.id, 80)
    assert stats_of(game_database, ada.id)["hp"] == (0, 110)

    # A dead player cannot be sent to another room, so they are logged out.
    assert "gets it at the next login" in desk.do(ada.id, "move", **DOORSTEP).remark
    assert "Please log in again" in ada.parting_words()
    ada.log_in(TOWN)


def test_a_notice_a_kick_and_a_ban_reach_the_player(channel, game_database, desk, member, server):
    channel.start()
    assert "Nobody is online" in desk.page("notice", text="Hello").refusal()
    ada = member("Ada").register()
    desk.page("notice", text="Back at <b>five</b> & {{six}}").confirm()
    expect(ada.page.locator("#chat-ui")).to_contain_text("Notice: Back at <b>five</b> & {{six}}")

    desk.do(ada.id, "kick")
    assert ada.parting_words() == "You have been disconnected by the game's staff."
    assert "not online" in desk.open(ada.id, "kick").refusal()
    ada.log_in()

    desk.do(ada.id, "role", role=99)
    assert server("admin", ada.id) is True
    desk.do(ada.id, "ban")
    assert ada.parting_words() == "This account is banned."
    assert server("admin", ada.id) is False
    assert server("recover", ada.id) == {"mails": 0}
    channel.start()
    ada.send_login()
    expect(ada.page.locator("#login-form .response-error")).to_contain_text("is banned")

    desk.do(ada.id, "unban")
    ada.log_in()
    assert server("recoverDuringBan", ada.id) == {"mails": 1}
    assert game_database.query("SELECT status FROM users WHERE username = 'Ada'") == (("0",),)


def test_a_banned_guest_enters_no_room(channel, game_database, desk):
    channel.start()
    guest = channel.game.join(TOWN)
    game_database.query("UPDATE users SET status = '0' WHERE id > 1")
    for room in (TOWN, HOUSE, "room_game", "chat"):
        join = """async room => await reldens.gameClient.joinOrCreate(room, reldens.userData)
            ? "joined" : reldens.gameClient.lastErrorMessage"""
        assert guest.page.evaluate(join, room) == "This account is banned."
