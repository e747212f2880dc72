import random

import pymysql
import pytest
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from config.models import Config
from objects.models import GameObject, ObjectStat, Reward
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.sources.database import Address
from reldens_admin.sync.sql.statements import split
from rooms.models import Room
from tests.support.games import edit
from tests.sync.helpers import (
    AWKWARD,
    add_enemy,
    add_room,
    assert_stops,
    delete,
    editing,
    everything,
    in_game,
    in_workspace,
    swap_tiles,
    unordered,
)
from tests.sync.random_edits import random_edits

pytestmark = pytest.mark.usefixtures("sample_game")


def assert_round_trip(database, compare=dict):
    start = in_game(database)
    up, down = pending_sql(), pending_sql(down=True)
    database.load(up)
    assert compare(in_game(database)) == compare(in_workspace())
    once = everything(database)
    database.load(up)
    assert everything(database) == once
    database.load(down)
    database.load(down)
    assert compare(in_game(database)) == compare(start)


def test_random_edits_reach_the_game_once_and_can_be_undone(game_database):
    @settings(max_examples=25, phases=[Phase.generate], report_multiple_bugs=False)
    @given(st.integers(0, 10**6))
    def check(seed):
        with transaction.atomic():
            random_edits(random.Random(seed), 25)
            assert_round_trip(game_database, compare=unordered)
            transaction.set_rollback(True)

    check()


def test_only_the_changed_columns_are_written(game_database):
    edit(Room.objects.get(pk=5), title=AWKWARD)
    game_database.query("UPDATE rooms SET server_url = 'theirs' WHERE id = 5")
    game_database.load(pending_sql())
    found = game_database.query("SELECT title, server_url FROM rooms WHERE id = 5")
    assert found == ((AWKWARD, "theirs"),)


def test_a_second_run_touches_no_row(game_database):
    swap_tiles(1, 4)
    game_database.load(pending_sql())
    game_database.query("UPDATE objects SET updated_at = '2020-01-01'")
    before = everything(game_database)
    game_database.load(pending_sql())
    assert everything(game_database) == before


def test_two_objects_swap_tiles(game_database):
    swap_tiles(1, 4)
    assert_round_trip(game_database)


def test_two_rows_swap_a_foreign_key_that_is_unique(game_database):
    with editing():
        edit(ObjectStat.objects.get(pk=1), stat_id=2)
        edit(ObjectStat.objects.get(pk=2), stat_id=1)
    assert_round_trip(game_database)


def test_a_new_room_takes_the_name_and_the_objects_of_a_deleted_one(game_database):
    with editing():
        cave = add_room("reldens-bots")
        edit(GameObject.objects.get(pk=2), room=cave)
        Room.objects.get(pk=8).delete()
    assert_round_trip(game_database)


def test_settings_are_found_by_scope_and_path_whatever_their_ids(game_database):
    game_database.query("UPDATE config SET id = id + 1000")
    edit(Config.objects.get(path="players/initialState/x"), value="7")
    edit(Config.objects.get(path="players/initialState/y"), path="players/initialState/z")
    delete(Config.objects.get(path="players/initialState/dir"))
    edit(Config(scope="server", path="rooms/data/sendAll", value="1", type_id=3))
    game_database.load(pending_sql())
    assert in_game(game_database) == in_workspace()


def test_a_setting_that_is_deleted_and_added_again_goes_last(game_database):
    delete(Config.objects.get(path="players/initialState/x"))
    edit(Config(scope="server", path="players/initialState/x", value="7", type_id=2))
    assert_round_trip(game_database)


@pytest.mark.parametrize("options", [(), ("--force",)])
@pytest.mark.parametrize("theirs", ["Other", "ALFRED", "Alfred ", "Álfred", None])
def test_drift_stops_it_and_names_the_row(game_database, theirs, options):
    edit(GameObject.objects.get(pk=5), title="Bruce")
    add_enemy()
    game_database.query("UPDATE objects SET title = %s WHERE id = 5", theirs)
    assert_stops(game_database, "objects 5 (npc_1): title has changed", *options)


def test_a_different_row_with_a_new_rows_id_stops_it(game_database):
    room = add_room()
    game_database.query(
        "INSERT INTO rooms SET id = %s, name = 'x', title = '', map_filename = '', scene_images=''",
        room.pk,
    )
    assert_stops(game_database, "rooms 11 (cave) is taken by a different row")


def test_a_different_row_with_a_changed_rows_id_stops_it(game_database):
    edit(GameObject.objects.get(pk=5), title="Bruce")
    game_database.query("UPDATE objects SET object_class_key = 'other' WHERE id = 5")
    assert_stops(game_database, "objects 5 (npc_1) is missing or is a different row")


def test_a_different_room_with_the_id_that_a_new_object_refers_to_stops_it(game_database):
    add_enemy(room_id=5)
    game_database.query("UPDATE rooms SET name = 'desert' WHERE id = 5")
    assert_stops(game_database, "rooms 5 (reldens-forest) is missing or is a different row")


def test_a_row_that_has_changed_is_not_deleted(game_database):
    delete(GameObject.objects.get(pk=5))
    game_database.query("UPDATE objects SET title = 'Better' WHERE id = 5")
    assert_stops(game_database, "objects 5 (npc_1) has changed")


def test_what_the_running_game_writes_is_not_drift(game_database):
    delete(Reward.objects.get(pk=1))
    game_database.query("UPDATE rewards SET was_given = 1")
    game_database.load(pending_sql())
    assert game_database.query("SELECT id FROM rewards WHERE id = 1") == ()


@pytest.mark.parametrize("options", [(), ("--force",)])
@pytest.mark.parametrize("rule", ["RESTRICT", "CASCADE", "SET NULL"])
def test_a_row_that_a_plugins_table_uses_is_not_deleted(game_database, rule, options):
    game_database.query(
        "CREATE TABLE quests (giver INT UNSIGNED, "
        f"FOREIGN KEY (giver) REFERENCES objects (id) ON DELETE {rule})"
    )
    game_database.query("INSERT INTO quests VALUES (5)")
    delete(GameObject.objects.get(pk=5))
    assert_stops(game_database, "a row of quests still uses objects 5", *options)


def test_a_row_stays_locked_from_its_check_to_the_commit(game_database):
    edit(Room.objects.get(pk=5), title="Woods")
    checks = pending_sql().partition("-- If a check has failed")[0]
    with Address.parse(game_database.url).cursor() as cursor:
        for statement in split("checks", checks):
            cursor.execute(statement.text)
        with pytest.raises(pymysql.OperationalError):
            game_database.query("SELECT 1 FROM rooms WHERE id = 5 FOR UPDATE NOWAIT")


def test_a_write_that_fails_under_force_takes_the_others_with_it(game_database):
    edit(Room.objects.get(pk=5), title="Woods")
    edit(GameObject.objects.get(pk=8), object_class_key="wolf")
    game_database.query("UPDATE objects SET object_class_key = 'wolf' WHERE id = 5")
    assert_stops(game_database, "Duplicate entry 'wolf'", "--force")


def test_the_servers_own_modes_and_the_clients_charset_do_not_matter(game_database):
    edit(Room.objects.get(pk=5), title=AWKWARD, name=f"a\n{AWKWARD}")
    modes = "--init-command=SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'"
    result = game_database.run(pending_sql(), modes, "--default-character-set=latin1")
    assert result.stderr.count(b"ERROR") == 0
    assert in_game(game_database) == in_workspace()


def test_it_needs_only_the_privileges_to_read_and_write_rows(game_database):
    delete(Room.objects.get(pk=5))
    swap_tiles(1, 4)
    add_enemy(room_id=2)
    with game_database.account("SELECT, INSERT, UPDATE, DELETE") as limited:
        limited.load(pending_sql())
    assert in_game(game_database) == in_workspace()
