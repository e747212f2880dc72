import io
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from objects.models import GameObject
from reldens_admin.engine.versions import V39_8
from reldens_admin.sync.export import seed_sql
from reldens_admin.sync.pull import pull
from reldens_admin.workbench.library.copies import duplicate_rooms
from reldens_admin.workspace.tables import content_tables
from rooms.models import ReturnPoint, Room
from tests.support.games import edit, read_game, shared
from tests.sync.helpers import (
    AWKWARD,
    add_enemy,
    editing,
    everything,
    in_game,
    in_workspace,
    read_dump,
    swap_tiles,
)

pytestmark = pytest.mark.usefixtures("sample_game")

PLAYERS_TABLES = {
    *("users", "users_locale", "users_login", "players", "players_state", "players_stats"),
    *("ads_played", "audio_player_config", "chat", "clan", "clan_members", "items_inventory"),
    *("rewards_events_state", "scores", "scores_detail", "skills_owners_class_path"),
}


def test_a_seed_applied_dumped_and_pulled_gives_the_same_rows(game_database):
    edit(GameObject.objects.get(pk=5), title=AWKWARD, private_params=None, client_params="")
    edit(GameObject.objects.get(pk=8), title="NULL", tile_index=None)
    expected = in_workspace()
    emptying = "".join(f"DELETE FROM {table};" for table in content_tables())
    game_database.load(f"SET foreign_key_checks = 0; {emptying}")
    game_database.load(seed_sql())
    pull(read_dump(game_database), discard=True)
    assert in_workspace() == expected


def test_a_seed_restores_every_content_table_of_the_sample_value_for_value(game_database):
    def values(table):
        """Every column that the game has, whether or not the panel declares it."""
        described = game_database.query(f"SHOW COLUMNS FROM {table}")
        left_out = {"created_at", "updated_at"} | ({"id"} if table == "config" else set())
        columns = ", ".join(f"HEX(`{name}`)" for name, *_ in described if name not in left_out)
        return Counter(game_database.query(f"SELECT {columns} FROM {table}"))

    tables = {name for (name,) in game_database.query("SHOW TABLES")} - PLAYERS_TABLES
    before = {table: values(table) for table in tables}
    assert sum(bool(rows) for table, rows in before.items() if table != "config") == 51
    assert tables == content_tables().keys()
    emptying = "".join(f"DELETE FROM {table};" for table in tables | PLAYERS_TABLES)
    game_database.load(f"SET foreign_key_checks = 0; {emptying}")
    game_database.load(seed_sql())
    assert {table: values(table) for table in tables} == before
    assert game_database.query("SELECT * FROM users") == ()


def test_reldens_own_seed_files_give_the_same_content_as_its_dump():
    expected = in_workspace()
    files = [shared(f"sample/seed/{name}.sql") for name in ("basic-config", "sample-data")]
    pull(read_game(*files), version=V39_8)
    assert in_workspace() == expected


def test_a_seed_of_an_unchanged_game_touches_nothing(game_database):
    game_database.load(
        "UPDATE objects SET updated_at = '2020-01-01'; UPDATE rewards SET was_given = 1"
    )
    before = everything(game_database)
    game_database.load(seed_sql())
    assert everything(game_database) == before


def test_a_seed_brings_rows_up_to_date_even_if_they_have_swapped_tiles(game_database):
    swap_tiles(1, 4)
    add_enemy()
    for _ in range(2):
        game_database.load(seed_sql())
        assert in_game(game_database) == in_workspace()


def test_a_seed_of_one_room_leaves_the_rest_alone(game_database):
    for room in Room.objects.all():
        edit(room, title="Renamed")
    add_enemy(room_id=5)
    game_database.load(seed_sql(["reldens-forest"]))
    assert game_database.query("SELECT id FROM rooms WHERE title = 'Renamed'") == ((5,),)
    assert in_game(game_database) | {"rooms": []} == in_workspace() | {"rooms": []}


@pytest.mark.parametrize("options", [(), ("--force",)])
@pytest.mark.parametrize(
    ("theirs", "complaint"),
    [
        ("UPDATE objects SET object_class_key = 'x' WHERE id = 6", "objects 6 is a different row"),
        ("UPDATE objects SET object_class_key = 'WOLF' WHERE id = 1", "objects 1 has the object_"),
        ("UPDATE rooms SET name = 'x' WHERE id = 4", "rooms 4 (reldens-town) is missing"),
    ],
)
def test_a_seed_never_overwrites_a_different_row(game_database, theirs, complaint, options):
    add_enemy("wolf", room_id=5)
    edit(GameObject.objects.get(pk=13), tile_index=1)
    game_database.query(theirs)
    before = everything(game_database)
    result = game_database.run(seed_sql(["reldens-forest"]), *options)
    assert complaint in result.stderr.decode()
    assert everything(game_database) == before


def test_the_command_writes_the_same_seed_each_time_with_no_players(tmp_path):
    out = io.StringIO()
    call_command("export", "--seed", stdout=out)
    call_command("export", "--seed", "-o", tmp_path / "seed.sql")
    assert (tmp_path / "seed.sql").read_text() == out.getvalue()
    assert "npc_1" in out.getvalue()
    assert "ImRoot" not in out.getvalue()


def test_the_command_names_an_unknown_room():
    with pytest.raises(CommandError, match="no room named nowhere"):
        call_command("export", "--seed", "--room", "nowhere")


def test_a_seed_replaces_the_parts_of_its_rooms_and_lists_its_files(game_database):
    with editing():
        duplicate_rooms({Room.objects.get(pk=10): {"name": "hut", "title": "Hut"}})
    game_database.load(sql := seed_sql())
    columns = "x, y, is_default FROM rooms_return_points WHERE room_id = 9 ORDER BY id"
    assert list(game_database.query(f"SELECT {columns}")) == list(
        ReturnPoint.objects.filter(room=9).order_by("pk").values_list("x", "y", "is_default")
    )
    assert "maps/hut.json" in sql


def test_a_seed_that_stops_over_a_renamed_room_says_what_to_do(game_database):
    edit(Room.objects.get(pk=4), name="city")
    assert "rename" in game_database.run(seed_sql()).stderr.decode().lower()
