import pytest

from config.models import Config
from players.models import PlayerMove
from reldens_admin.sync.export import pending_sql
from rooms.models import Room
from tests.support.games import edit
from tests.sync.helpers import add_room, assert_stops, delete, editing, move_player

pytestmark = pytest.mark.usefixtures("sample_game")

FOREST, TOWN = 5, 4


def position(database):
    return database.query("SELECT room_id, x, y, dir FROM players_state")


@pytest.fixture(params=["39.8", "39.9"])
def either_version(request, game_database):
    """From 39.9, the game empties these references where it used to refuse the deletion."""
    keys = {
        "objects": "FK_objects_rooms",
        "players_state": "FK_player_state_rooms",
        "chat": "FK__scenes",
    }
    for table, key in keys.items() if request.param == "39.9" else ():
        game_database.load(f"""
            ALTER TABLE {table} DROP FOREIGN KEY {key}, MODIFY room_id INT UNSIGNED NULL;
            ALTER TABLE {table} ADD FOREIGN KEY (room_id) REFERENCES rooms (id) ON DELETE SET NULL;
        """)
    return game_database


def test_a_deleted_room_sends_its_players_to_the_start_and_keeps_its_chat(either_version):
    delete(Room.objects.get(pk=2))
    either_version.load("""
        UPDATE players_state SET room_id = 2, dir = 'up';
        UPDATE config SET value = '123' WHERE path = 'players/initialState/x';
        INSERT INTO chat (player_id, room_id, message, message_time) VALUES (1, 2, 'hi', NOW());
    """)
    either_version.load(pending_sql())
    assert position(either_version) == ((TOWN, 123, 345, "down"),)
    assert either_version.query("SELECT message, room_id FROM chat") == (("hi", None),)


@pytest.mark.parametrize(
    ("since_the_pull", "complaint"),
    [
        ("UPDATE audio SET room_id = 2 WHERE id = 3", "audio 3 still uses rooms 2"),
        ("INSERT INTO rooms_change_points VALUES (90, 3, 1, 2)", "points 90 still uses rooms 2"),
        ("INSERT INTO rooms_change_points VALUES (90, 2, 1, 3)", "points 90 still uses rooms 2"),
        ("UPDATE objects SET room_id = 2 WHERE id = 5", "objects 5 still uses rooms 2"),
        (
            "UPDATE config SET value = '2' WHERE path = 'players/initialState/room_id'",
            "rooms 2 is the starting room",
        ),
    ],
)
def test_a_room_that_is_still_needed_is_not_deleted(either_version, since_the_pull, complaint):
    delete(Room.objects.get(pk=2))
    either_version.query(since_the_pull)
    assert_stops(either_version, complaint)


def test_the_old_starting_room_can_go_in_the_migration_that_names_a_new_one(game_database):
    game_database.load("DELETE FROM audio WHERE room_id = 4; UPDATE players_state SET room_id = 4")
    edit(Config.objects.get(path="players/initialState/room_id"), value=str(add_room().pk))
    delete(Room.objects.get(pk=TOWN))
    game_database.load(pending_sql())
    assert position(game_database) == ((11, 400, 345, "down"),)
    game_database.load(pending_sql(down=True))
    assert position(game_database) == ((TOWN, 400, 345, "down"),)


def test_a_move_is_made_once_and_can_be_undone(game_database):
    start = position(game_database)
    move_player(add_room().pk)
    for _ in range(2):
        assert game_database.run(pending_sql()).stdout == b""
        assert position(game_database) == ((11, 64, 96, "up"),)
    game_database.load(pending_sql(down=True))
    assert position(game_database) == start


def test_a_player_who_has_moved_is_skipped_and_reported_and_blocks_nothing(game_database):
    move_player()
    edit(Room.objects.get(pk=FOREST), title="Woods")
    game_database.query("UPDATE players_state SET x = 1")
    assert b"Skipped players 1 (ImRoot)" in game_database.run(pending_sql()).stdout
    assert position(game_database) == ((FOREST, 1, 288, "down"),)
    assert game_database.query("SELECT title FROM rooms WHERE id = 5") == (("Woods",),)


def test_a_move_out_of_a_deleted_room_wins_over_the_starting_position(game_database):
    move_player()
    delete(Room.objects.get(pk=FOREST))
    game_database.load(pending_sql())
    assert position(game_database) == ((2, 64, 96, "up"),)


def test_a_move_gives_a_saved_state_to_a_player_who_has_none(game_database):
    game_database.query("DELETE FROM players_state")
    with editing():
        PlayerMove.objects.create(
            player_id=1, room_id=2, x=64, y=96, from_x=0, from_y=0, creates_state=1
        )
    game_database.load(pending_sql())
    assert position(game_database) == ((2, 64, 96, "down"),)
    game_database.load(pending_sql(down=True))
    assert position(game_database) == ()
