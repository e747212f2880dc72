"""The game's own write is under way when the action starts, and commits while it waits."""

import threading
from contextlib import closing, contextmanager
from dataclasses import replace

import pymysql

from reldens_admin.engine.versions import V39_9
from reldens_admin.support.models import PlayerAction
from reldens_admin.sync.queries import GameDatabase
from reldens_admin.workspace.models import Workspace
from tests.support.acting import everything, items_of, stats_of
from tests.support.live import eventually
from tests.support.pages import text_of

HIT = "UPDATE players_stats SET value = value - 5 WHERE player_id = 2 AND stat_id IN (1, 3)"


@contextmanager
def uncommitted(game, sql):
    login = game.database.login | {"database": game.database.name}
    with closing(pymysql.connect(**login)) as connection:
        replace(game.database, connection=connection).query(sql)
        yield connection


@contextmanager
def racing(game, sql):
    waiting = "SELECT 1 FROM information_schema.PROCESSLIST WHERE db = DATABASE() AND info LIKE %s"

    def commit_once_awaited():
        eventually(lambda: game.query(f"{waiting} AND id <> CONNECTION_ID() AND time_ms > 40", "%"))
        connection.commit()

    with uncommitted(game, sql) as connection:
        thread = threading.Thread(target=commit_once_awaited)
        thread.start()
        yield
        thread.join()


def test_every_action_builds_on_what_the_game_wrote(dev, desk):
    def race(sql, slug, **fields):
        page = desk.open(2, slug, **fields)
        with racing(dev, sql):
            action = page.confirm()
        return action.subjects.get().changes[0]["before"]

    loot = "UPDATE items_inventory SET qty = qty + 7 WHERE item_id = 1"
    race(loot, "give", item="coins", quantity=50)
    race(loot, "take", item="coins", quantity=4)
    assert ("coins", 1260, False) in items_of(dev, 2)

    first = "INSERT INTO items_inventory (owner_id, item_id, qty) VALUES (2, 6, 1)"
    race(first, "give", item="magic_potion_20", quantity=2)
    assert [row[1] for row in items_of(dev, 2) if row[0] == "magic_potion_20"] == [3]

    race(HIT, "take", item="spear", quantity=1)
    race(HIT, "level", level=7)
    assert (stats_of(dev, 2)["hp"], stats_of(dev, 2)["atk"]) == ((55, 140), (132, 140))
    assert race(HIT, "heal") == {"value": 50, "base_value": 140}

    race("UPDATE skills_owners_class_path SET currentExp = 800", "experience", amount=10)
    assert dev.query("SELECT currentExp FROM skills_owners_class_path WHERE id = 2") == ((810,),)

    walk = "UPDATE players_state SET x = 410"
    assert race(walk, "move", to=4, x=1266, y=670, dir="up")["x"] == 410

    Workspace.objects.update(version_name=V39_9.name)
    recovery = "UPDATE users SET status = '1790000000000' WHERE id = 2"
    assert race(recovery, "role", role=5) == {"role_id": 1}
    assert race(recovery.replace("179", "180"), "ban") == {"status": "1800000000000"}
    assert race("UPDATE users SET played_time = 1", "unban") == {"status": "0"}
    assert dev.query("SELECT role_id, status, played_time FROM users WHERE id = 2") == (
        (5, "1", 1),
    )


def test_nothing_is_done_if_the_games_write_makes_it_another_action(dev, desk):
    page = desk.open(2, "take", item="axe", quantity=1)
    with racing(dev, "UPDATE items_inventory SET is_active = 1 WHERE item_id = 4"):
        refusal = page.refusal()
    assert "has changed since you saw it" in refusal
    assert "with the equipped one" in refusal
    assert ("axe", 1, True) in items_of(dev, 2)


def test_an_undo_sees_a_write_that_was_under_way(dev, desk):
    page = desk.undoing(desk.do(2, "heal"))
    with racing(dev, HIT):
        assert "this has changed since: HP" in page.refusal()
    assert stats_of(dev, 2)["hp"] == (115, 120)


def test_a_lock_that_lasts_stops_the_action_with_nothing_written(dev, desk):
    before, page = everything(dev), desk.open(2, "take", item="spear", quantity=1)
    with uncommitted(dev, HIT):
        response = page.send()
    assert (response.status_code, "did not answer" in text_of(response)) == (503, True)
    assert everything(dev) == before
    assert not PlayerAction.objects.exists()


def test_a_write_that_fails_halfway_leaves_nothing(dev, desk):
    dev.query("ALTER TABLE players_stats ADD CHECK (value <> 121)")
    before = everything(dev)
    response = desk.open(2, "take", item="spear", quantity=1).send()
    assert "CONSTRAINT" in text_of(response)
    assert everything(dev) == before
    assert not PlayerAction.objects.exists()


def test_a_commit_with_no_answer_is_recorded_as_not_confirmed(dev, desk, monkeypatch):
    def lose_connection(database):
        dev.query("KILL %s", database.cursor.connection.thread_id())
        database.cursor.connection.commit()

    page = desk.open(2, "heal")
    monkeypatch.setattr(GameDatabase, "commit", lose_connection)
    assert "it may not have happened" in text_of(desk.client.get(page.send().url))
    assert stats_of(dev, 2)["hp"] == (45, 120)
