import random

import pytest
from django.core.management import CommandError
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from config.models import Config
from objects.models import Asset, GameObject
from players.models import PlayerMove
from reldens_admin.sync import pending, rows
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.export.steps import plan
from reldens_admin.sync.models import Release
from reldens_admin.workspace.tables import content_tables
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import broken_links
from tests.sync.helpers import (
    NEW_NPC,
    add_enemy,
    delete,
    in_game,
    in_workspace,
    move_player,
    pull_from,
    release,
    retitle,
    unordered,
)
from tests.sync.random_edits import random_edits

DELETE_MILES = "DELETE FROM objects_assets WHERE object_id = 13; DELETE FROM objects WHERE id = 13"


def assert_conflicts(game, summary):
    before = in_workspace(), pending.changes()
    with pytest.raises(CommandError) as error:
        pull_from(game)
    assert summary in str(error.value)
    assert (in_workspace(), pending.changes()) == before


def assert_can_be_applied(game):
    game.load(pending_sql())
    assert in_game(game) == in_workspace()


def assert_kept(changes):
    """Every value that the winner wrote is there, though perhaps under another id."""
    for change in changes:
        if change.after:
            model = content_tables()[change.table]
            renumbered = {
                rows.id_column(change.table),
                *(link.column for link in rows.foreign_keys(change.table)),
            }
            columns = set(change.columns) - renumbered
            assert model.rows(**{model.columns()[c].attname: change.after[c] for c in columns})


def test_whatever_both_sides_do_the_merge_can_be_applied_to_the_game(game):
    start = game.dump().decode().partition("\n")[2]

    @settings(max_examples=12, phases=[Phase.generate], report_multiple_bugs=False)
    @given(st.integers(0, 10**6), st.sampled_from(["--ours", "--theirs"]))
    def check(seed, winner):
        rng = random.Random(seed)
        with transaction.atomic():
            random_edits(rng, 20)
            theirs, done = pending_sql(), {"--theirs": pending.changes()}
            transaction.set_rollback(True)
        game.load(start + theirs)
        with transaction.atomic():
            for _ in range(rng.randrange(3)):
                random_edits(rng, 6)
                release()
            random_edits(rng, 12)
            done["--ours"] = pending.unpublished()
            pull_from(game, winner)
            assert_kept(done[winner])
            assert broken_links() == []
            game.load("".join(r.up for r in Release.objects.waiting()) + pending_sql())
            assert unordered(in_game(game)) == unordered(in_workspace())
            pull_from(game)
            assert plan(pending.unpublished()) == []
            transaction.set_rollback(True)

    check()


def test_the_games_changes_come_in_and_local_edits_stay(game):
    retitle(5, "Bruce")
    game.load(f"UPDATE objects SET tile_index = 1, client_key = 'b' WHERE id = 5; {DELETE_MILES}")
    pull_from(game)
    assert GameObject.objects.filter(pk=5, title="Bruce", tile_index=1, client_key="b")
    assert not GameObject.objects.filter(pk=13)
    assert [change.columns for change in pending.changes()] == [["title"]]


def test_a_change_that_the_game_has_too_is_no_longer_pending(game):
    add_enemy()
    retitle(5, "Bruce")
    edit(Config(scope="server", path="a/b", value="1", type_id=3))
    game.load(pending_sql())
    pull_from(game)
    assert pending.changes() == []
    assert in_workspace() == in_game(game)


@pytest.mark.parametrize(("winner", "title"), [("--ours", "Bruce"), ("--theirs", "Edgar")])
def test_a_field_changed_on_both_sides_waits_for_a_choice(game, winner, title):
    edit(GameObject.objects.get(pk=5), title="Bruce", tile_index=1)
    game.query("UPDATE objects SET title = 'Edgar' WHERE id = 5")
    assert_conflicts(
        game, "objects 5 (npc_1): title is “Bruce” in the workspace and “Edgar” in the"
    )
    pull_from(game, winner)
    assert GameObject.objects.filter(pk=5, title=title, tile_index=1)
    assert_can_be_applied(game)


@pytest.mark.parametrize(("winner", "kept"), [("--ours", 1), ("--theirs", 0)])
def test_the_game_deleted_what_we_changed(game, winner, kept):
    retitle(13, "Kilometres")
    game.load(DELETE_MILES)
    assert_conflicts(game, "The game has no object npc_5, and the workspace changed it.")
    pull_from(game, winner)
    assert Asset.objects.filter(object__title="Kilometres").count() == kept
    assert_can_be_applied(game)


@pytest.mark.parametrize(("winner", "kept"), [("--ours", 0), ("--theirs", 4)])
def test_we_deleted_a_room_to_which_the_game_added(game, winner, kept):
    delete(Room.objects.get(pk=5))
    game.load(NEW_NPC.format(room=5))
    assert_conflicts(
        game, "rooms 5 (reldens-forest): the workspace deleted it, and the game changed"
    )
    pull_from(game, winner)
    assert Asset.objects.filter(object__room_id=5).count() == kept
    assert_can_be_applied(game)


@pytest.mark.parametrize(("winner", "key"), [("--ours", "npc_5"), ("--theirs", "hermit")])
def test_both_sides_put_an_object_on_one_tile(game, winner, key):
    edit(GameObject.objects.get(pk=13), tile_index=7)
    game.load(NEW_NPC.format(room=5))
    assert_conflicts(game, "have the same room_id, layer_name, tile_index")
    pull_from(game, winner)
    assert GameObject.objects.get(tile_index=7).object_class_key == key
    assert_can_be_applied(game)


@pytest.mark.parametrize(("winner", "place"), [("--ours", (4, 258)), ("--theirs", (5, 535))])
def test_two_changes_to_one_row_that_together_take_anothers_tile_conflict(game, winner, place):
    game.query("UPDATE objects SET layer_name = 'forest-collisions' WHERE id = 5")
    pull_from(game)
    edit(GameObject.objects.get(pk=5), tile_index=258)
    game.query("UPDATE objects SET room_id = 5 WHERE id = 5")
    assert_conflicts(game, "would have the same room_id, layer_name, tile_index")
    pull_from(game, winner)
    assert GameObject.objects.values_list("room_id", "tile_index").get(pk=5) == place
    assert_can_be_applied(game)


def test_an_object_whose_new_room_is_deleted_goes_back_to_its_own_tile(game):
    columns = "id, name, title, map_filename, scene_images"
    game.query(f"INSERT INTO rooms ({columns}) VALUES (50, 'cave', '', '', '')")
    pull_from(game)
    edit(GameObject.objects.get(pk=5), room_id=50, tile_index=562, title="Bruce")
    game.query("DELETE FROM rooms WHERE id = 50")
    pull_from(game, "--theirs")
    found = GameObject.objects.values_list("room_id", "tile_index", "title").get(pk=5)
    assert found == (4, 535, "Bruce")
    assert_can_be_applied(game)


def test_an_edit_never_lands_on_a_different_row_with_the_same_id(game):
    edit(GameObject.objects.get(pk=13), enabled=0)
    game.load(f"{DELETE_MILES}; {NEW_NPC.format(room=2).replace('90', '13', 1).split(';')[0]}")
    assert_conflicts(game, "The game has no object npc_5")
    pull_from(game, "--ours")
    assert GameObject.objects.filter(pk=13, object_class_key="hermit", enabled=None)
    assert Asset.objects.filter(object__object_class_key="npc_5", object__enabled=0)
    assert_can_be_applied(game)


def test_a_new_key_in_the_game_is_simply_taken_if_the_row_was_not_edited_here(game):
    game.query("UPDATE objects SET object_class_key = 'butler' WHERE id = 5")
    pull_from(game)
    assert (in_workspace(), pending.changes()) == (in_game(game), [])


def test_an_edit_follows_a_rename_in_the_game_only_when_told_so(game):
    retitle(5, "Bruce")
    edit(Asset.objects.get(pk=3), asset_file="bruce.png")
    game.query("UPDATE objects SET object_class_key = 'butler' WHERE id = 5")
    assert_conflicts(game, "--renamed 'npc_1=KEY': It is one of these: butler")
    pull_from(game, "--renamed", "npc_1=butler")
    assert Asset.objects.get(asset_file="bruce.png", object__title="Bruce").object.pk == 5
    assert not GameObject.objects.filter(object_class_key="npc_1")
    assert_can_be_applied(game)


def test_a_deletion_asks_about_a_row_that_has_its_id_under_another_key(game):
    delete(GameObject.objects.get(pk=13))
    game.query("UPDATE objects SET object_class_key = 'ranger' WHERE id = 13")
    assert_conflicts(game, "The game has no object npc_5, and the workspace deleted it.")
    pull_from(game, "--ours")
    assert (in_workspace(), pending.changes()) == (in_game(game), [])


def test_the_games_row_goes_back_to_its_tile_when_ours_wins(game):
    edit(GameObject.objects.get(pk=5), tile_index=7)
    game.query("UPDATE objects SET tile_index = 7 WHERE id = 8")
    tile = GameObject.objects.get(pk=8).tile_index
    pull_from(game, "--ours")
    assert [GameObject.objects.get(pk=pk).tile_index for pk in (5, 8)] == [7, tile]
    assert_can_be_applied(game)


def test_swapped_keys_that_were_applied_by_hand_are_not_swapped_back(game):
    for pk, key in ((5, "spare"), (8, "npc_1"), (5, "npc_2")):
        edit(GameObject.objects.get(pk=pk), object_class_key=key)
    game.load(pending_sql())
    pull_from(game)
    assert (in_workspace(), pending.changes()) == (in_game(game), [])


def test_discard_takes_the_game_as_it_is(game):
    retitle(5, "Bruce")
    release()
    move_player()
    pull_from(game, "--discard")
    assert in_workspace() == in_game(game)
    assert (pending.changes(), Release.objects.get().state) == ([], "withdrawn")


def test_a_move_waits_until_the_player_is_elsewhere(game):
    move_player()
    pull_from(game)
    assert PlayerMove.objects.count() == 1
    game.query("UPDATE players_state SET x = 1")
    assert "ImRoot" in pull_from(game)
    assert pending.changes() == []
