"""What players hold is counted at a pull, and cannot be deleted."""

import pytest

from reldens_admin.panel.links import list_url, row_url
from reldens_admin.sync.export import pending_sql, seed_sql
from reldens_admin.sync.pull import pull
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import Refused, UserError
from reldens_admin.workspace.lint import all_problems
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.models import Action, Holding
from reldens_admin.workspace.undo import undo
from skills.models import ClassPath, Stat
from tests.support.games import edit, read_game, shared
from tests.support.reader import read
from tests.sync.helpers import assert_stops, everything, publish, pull_from, read_dump

MORE_PLAYERS = """
    INSERT INTO players (id, user_id, name) VALUES (2, 1, 'Second'), (3, 1, 'Third');
    INSERT INTO skills_owners_class_path (class_path_id, owner_id, currentLevel)
    VALUES (2, 2, 1), (2, 3, 5);
"""
LUCK = "SELECT player_id, base_value, value FROM players_stats WHERE stat_id = 11 ORDER BY 1"


@pytest.fixture
def game(db, game_database):
    game_database.load(MORE_PLAYERS)
    pull_from(game_database)
    return game_database


def add_luck():
    return edit(Stat(key="luck", base_value=7))


def counts(rows):
    return {row[1:] for row in rows}


def test_a_dump_gives_the_same_counts_as_its_database(game):
    live = counts(Holding.objects.values_list())
    assert ("skills_owners_class_path.class_path_id", 2, 5, 1) in live
    assert counts(read_dump(game).tables[Holding.table]) == live


def test_a_pull_finds_the_players_whose_rows_are_missing_or_split(game):
    game.load("""
        INSERT INTO players (id, user_id, name) VALUES (4, 1, 'Fourth');
        DELETE FROM players_stats WHERE stat_id = 2;
        INSERT INTO items_inventory (owner_id, item_id, qty)
        VALUES (2, 1, 5), (2, 1, 6), (3, 1, 1), (3, 4, 1), (3, 4, 1);
    """)
    pull_from(game)
    assert counts(read_dump(game).tables[Holding.table]) == counts(Holding.objects.values_list())
    found = [problem.message.split(".")[0] for problem in all_problems(load_game())]
    assert {"3 players have no hp", "4 players have no mp"} < set(found)
    assert "1 player has no class at all, and cannot enter any room" in found
    assert [each for each in found if "several" in each] == ["1 player has several rows of coins"]


def test_deleting_says_how_many_players_hold_it_and_is_refused(game, admin_client):
    url = row_url(ClassPath.table, 2).replace("change", "delete")
    selection = {"action": "delete_selected", "_selected_action": [2, 3], "post": "yes"}
    for page in (
        admin_client.post(url, {"post": "yes"}),
        admin_client.post(list_url(ClassPath.table), selection),
    ):
        assert "2 players have the class “Sorcerer”" in page.text
    with pytest.raises(Refused, match="2 players have"), action("Delete", author="test"):
        ClassPath.objects.get(pk=2).delete()
    assert ClassPath.objects.count() == 5


def test_a_class_that_somebody_took_since_the_pull_stops_the_migration(game):
    with action("Delete", author="test"):
        ClassPath.objects.get(pk=3).delete()
    game.query("UPDATE skills_owners_class_path SET class_path_id = 3 WHERE owner_id = 3")
    assert_stops(game, "skills_owners_class_path still uses skills_class_path 3")


def test_a_new_stat_reaches_every_player_once_and_its_reverse_takes_it_back(game):
    before = everything(game)
    add_luck()
    game.load(pending_sql())
    game.query("UPDATE players_stats SET value = 3 WHERE stat_id = 11 AND player_id = 2")
    game.load(pending_sql())
    assert game.query(LUCK) == ((1, 7, 7), (2, 7, 3), (3, 7, 7))
    game.load(pending_sql(down=True))
    assert everything(game) == before


def test_a_migration_that_stops_gives_players_nothing(game):
    add_luck()
    game.query(
        "INSERT INTO stats (id, `key`, label, description, base_value) VALUES (11,'x','','',1)"
    )
    assert_stops(game, "is taken by a different row", "--force")


def test_a_seed_gives_players_the_stats_that_they_lack(game):
    add_luck()
    game.load(seed_sql())
    assert len(game.query(LUCK)) == 3


def test_a_published_stat_is_not_taken_from_its_players(game):
    luck, added = add_luck(), Action.objects.first()
    publish()
    with action("Delete", author="test"):
        Stat.objects.get(pk=luck.pk).delete()
    assert_stops(game, "players_stats still uses stats 11")
    undo(Action.objects.first(), author="test")
    pull_from(game)
    with pytest.raises(UserError, match="3 players have the stat “luck”"):
        undo(added, author="test")


def test_files_that_say_nothing_of_players_keep_the_counts(sample_game, tmp_path):
    before = list(Holding.objects.values_list())
    lines = shared("sample/dump.sql").read_text().split("\n--\n")
    (tmp_path / "rooms.sql").write_text(
        "\n".join(part for part in lines if "`rooms` (\n" in part or "INTO `rooms` " in part)
    )
    pull(read_game(tmp_path / "rooms.sql"))
    assert before
    assert list(Holding.objects.values_list()) == before


@pytest.mark.parametrize(
    ("sql", "holders"),
    [
        ("REPLACE INTO players_stats (player_id, stat_id) VALUES (1, 4), ('1', '4'), (2, 4);", 2),
        ("INSERT INTO `players_stats` (`STAT_ID`, `Player_Id`) VALUES (4, 1), (NULL, 2);", 1),
        (
            "INSERT INTO players_stats (player_id, stat_id) VALUES (1, 4); TRUNCATE players_stats;",
            0,
        ),
        ("INSERT INTO players_stats (player_id, stat_id) SELECT id, 4 FROM elsewhere;", 0),
        ("INSERT INTO players_stats VALUES (1, 1, 4, 100, 100);", 0),
        ("INSERT INTO players_stats (player_id, stat_id) VALUES (1, @stat), (1, 4), (2;", 1),
    ],
)
def test_no_statement_about_players_stops_a_pull(sql, holders):
    assert sum(row[-1] for row in read(sql).holdings.rows({}) or ()) == holders
