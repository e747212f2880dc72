import pytest
from django.core.management import CommandError

from items.models import Item
from objects.models import GameObject
from reldens_admin.sync import pending, releases
from reldens_admin.sync.models import Release, Reversal
from reldens_admin.sync.publish import database, files
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile
from rooms.models import Room
from tests.support.games import edit
from tests.support.uploads import png
from tests.sync.helpers import (
    delete,
    everything,
    in_game,
    in_workspace,
    move_player,
    publish,
    release,
    retitle,
    save_file,
)
from tests.sync.two_games import add_npc, publish_to, run

TOWN, NEW = "maps/reldens-town.json", "custom/sprites/new.png"


def roll_back(*options):
    return run("rollback", "--yes", *options)


def files_of(game):
    return {path: path.read_bytes() for path in game.folder.rglob("*") if path.is_file()}


def change_files():
    save_file(TOWN, GameFile.objects.get(path=TOWN).blob.read_bytes() + b"\n")
    save_file(NEW, png())


def assert_refused(game, complaint):
    before = everything(game.database)
    with pytest.raises(CommandError, match=complaint):
        roll_back("--to", game.name)
    assert everything(game.database) == before


@pytest.mark.parametrize("name", ["dev", "prod"])
def test_it_takes_back_the_last_release_with_its_files(dev, prod, name):
    game = {"dev": dev, "prod": prod}[name]
    retitle(5, "Stays")
    run("publish", "--yes", "--to", name)
    before = in_game(game.database), files_of(game)
    add_npc("twin", 100)
    delete(GameObject.objects.get(pk=8))
    change_files()
    run("publish", "--yes", "--to", name)
    after, rows = (in_game(game.database), files_of(game)), in_workspace()
    assert "Rolled back “Release 2" in roll_back("--to", name)
    assert (in_game(game.database), files_of(game)) == before
    assert (in_workspace(), pending.changes()) == (rows, [])
    run("publish", "--yes", "--to", name)
    assert (in_game(game.database), files_of(game)) == after


def test_a_release_that_is_rolled_back_everywhere_can_be_withdrawn(dev, prod):
    retitle(5, "Bruce")
    for name in ("dev", "prod"):
        run("publish", "--yes", "--to", name)
    roll_back()
    with pytest.raises(UserError, match="is in prod"):
        releases.withdraw(1)
    roll_back("--to", "prod")
    releases.withdraw(1)
    assert [change.columns for change in pending.changes()] == [["title"]]
    assert_refused(dev, "nothing to roll back")


def test_it_puts_back_the_games_own_value_that_the_release_won_against(dev, prod):
    retitle(5, "Bruce")
    prod.change_npc("npc_1", title="Edgar")
    run("publish", "--yes", "--to", "prod", "--ours")
    roll_back("--to", "prod")
    assert prod.database.query("SELECT title FROM objects WHERE id = 5") == (("Edgar",),)


@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        (
            "UPDATE objects SET title = 'Edgar' WHERE id = 5",
            r"objects 5 \(npc_1\): title is now “Edgar”",
        ),
        (
            "UPDATE objects SET title = 'Mine' WHERE id = 16",
            r"objects 16 \(twin\): the game changed it",
        ),
        (
            "UPDATE objects SET object_class_key = 'mine' WHERE id = 16",
            "no object twin. Its id is now mine's",
        ),
        ("UPDATE objects SET object_class_key = 'mine' WHERE id = 5", "no object npc_1"),
        ("INSERT INTO objects_stats VALUES (900, 16, 1, 1, 1)", r"objects_stats 900 \(twin/hp\)"),
        ("UPDATE rewards SET item_id = 7 WHERE id = 1", r"items_item 7 \(rope\).* rewards 1"),
        ("UPDATE items_inventory SET item_id = 7", "items_inventory still uses items_item 7"),
        ("UPDATE objects_assets SET asset_file = 'new.png' WHERE object_id = 13", r"new\.png"),
    ],
)
def test_it_names_the_row_with_which_the_game_has_built_on_the_release(dev, sql, complaint):
    dev.database.query("INSERT INTO items_inventory (owner_id, item_id, qty) VALUES (1, 1, 1)")
    retitle(5, "Bruce")
    add_npc("twin", 100)
    edit(Item(key="rope", label="Rope", type_id=3))
    save_file(NEW, png())
    publish()
    dev.database.query(sql)
    assert_refused(dev, complaint)
    assert (dev.assets / NEW).exists()


def test_it_refuses_over_a_new_key_that_the_workspace_knows_from_elsewhere(dev, prod):
    prod.add_npc("twin-banker", 101)
    add_npc("twin", 100)
    for game in (dev, prod):
        publish_to(game.name)
        game.change_npc("twin", object_class_key="mine")
    run("pull")
    assert_refused(prod, r"objects 17 \(mine\) has a new key")


def test_it_spares_a_file_that_has_changed_since(dev):
    change_files()
    publish()
    (dev.assets / TOWN).write_text("theirs")
    assert_refused(dev, r"reldens-town\.json has changed")


def test_it_keeps_the_games_other_edits_of_the_same_row(dev):
    retitle(5, "Bruce")
    publish()
    dev.change_npc("npc_1", enabled=0)
    roll_back()
    assert dev.database.query("SELECT title, enabled FROM objects WHERE id = 5") == (("Alfred", 0),)


def test_it_may_bring_back_the_error_that_the_release_mended(dev):
    dev.change_npc("npc_1", private_params='{"collisionType":3}')
    run("pull")
    edit(GameObject.objects.get(pk=5), private_params="{}")
    publish()
    roll_back()
    assert dev.database.query("SELECT private_params FROM objects WHERE id = 5")[0][0] != "{}"


def test_a_deleted_row_comes_back_with_a_plugins_column_as_that_game_had_it(dev, prod):
    prod.database.query("ALTER TABLE objects ADD mood TEXT")
    prod.change_npc("npc_2", mood="grim")
    delete(GameObject.objects.get(pk=8))
    run("publish", "--yes", "--to", "prod")
    roll_back("--to", "prod")
    assert prod.database.query("SELECT id FROM objects WHERE mood = 'grim'") == ((10,),)


def test_a_player_is_moved_in_the_pulled_game_alone_and_is_moved_back(dev, prod):
    start = [game.database.query("SELECT * FROM players_state") for game in (dev, prod)]
    move_player()
    run("publish", "--yes", "--to", "prod")
    publish()
    assert dev.database.query("SELECT room_id FROM players_state") == ((2,),)
    roll_back()
    now = [game.database.query("SELECT * FROM players_state") for game in (dev, prod)]
    assert [state[0][:5] for state in now] == [state[0][:5] for state in start]


def test_a_release_that_was_applied_by_hand_can_be_rolled_back(dev):
    before = in_game(dev.database)
    edit(Room.objects.get(pk=5), title="Woods")
    dev.database.load(release().up)
    roll_back()
    assert in_game(dev.database) == before


def test_another_workspaces_release_is_left_alone(dev):
    retitle(5, "Bruce")
    publish()
    Reversal.objects.all().delete()
    assert_refused(dev, "another workspace")


def test_a_retry_restores_the_files_and_takes_back_no_second_release(dev, monkeypatch):
    def fail(path, *args):
        raise OSError(28, "No space left on device", path)

    retitle(5, "Stays")
    publish()
    before = files_of(dev)
    change_files()
    publish()
    with monkeypatch.context() as patch:
        patch.setattr(files.storage, "write_atomically", fail)
        with pytest.raises(CommandError, match="Roll back again to finish"):
            roll_back()
    roll_back()
    assert files_of(dev) == before
    assert [release.state for release in Release.objects.all()] == ["applied", "waiting"]


def test_a_retry_of_a_rollback_with_no_files_takes_back_no_second_release(dev, monkeypatch):
    def unconfirmed(*args, real=database.run):
        real(*args)
        raise database.Unfinished("The game did not confirm it.")

    for title in ("Stays", "Goes"):
        retitle(5, title)
        publish_to("dev")
    with monkeypatch.context() as patch:
        patch.setattr(database, "run", unconfirmed)
        with pytest.raises(CommandError, match="Roll back again to finish"):
            run("rollback", "--yes")
    run("rollback", "--yes")
    assert dev.database.query("SELECT title FROM objects WHERE id = 5") == (("Stays",),)


def test_a_rollback_leaves_the_baseline_with_the_games_own_value(dev, prod):
    retitle(5, "Ours")
    publish_to("dev")
    prod.change_npc("npc_1", title="Theirs")
    publish_to("prod", "--ours")
    run("pull", "prod")
    run("rollback", "--yes")
    prod.database.load(Release.objects.get().up)
    assert prod.database.query("SELECT title FROM objects WHERE id = 5") == (("Ours",),)
