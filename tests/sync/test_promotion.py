"""From dev to a production game whose ids differ: with `--to`, and by pulling it first."""

import io
import shutil

import pytest
from django.core.management import CommandError

from config.models import Config
from objects.models import GameObject
from reldens_admin.sync import pending, sources
from reldens_admin.sync.models import Release
from reldens_admin.sync.publish import files
from reldens_admin.sync.pull import pull
from rooms.models import ChangePoint, Room
from tests.support.games import edit, quiet
from tests.support.uploads import png
from tests.sync.helpers import (
    delete,
    everything,
    in_workspace,
    release,
    retitle,
    save_file,
)
from tests.sync.two_games import START, add_npc, by_key, publish_to, renumber, run, workspace_facts


def to_dev():
    return run("publish", "--yes", "--to", "dev")


def with_to(*options):
    rows = in_workspace()
    said = run("publish", "--yes", "--to", "prod", *options)
    assert in_workspace() == rows
    return said


def by_pulling(*options):
    run("pull", "prod", *options)
    return run("publish", "--yes")


@pytest.fixture(params=[with_to, by_pulling])
def promote(request, prod):
    return request.param


def named(key):
    return GameObject.objects.get(object_class_key=key)


def title_in(game, key):
    return game.database.query("SELECT title FROM objects WHERE object_class_key = %s", key)[0][0]


def test_a_new_npc_is_not_taken_for_the_one_that_has_its_id(dev, prod, promote):
    assert add_npc("twin-smith", 100).pk == prod.add_npc("twin-banker", 101)
    banker = prod.npc("twin-banker")
    to_dev()
    promote()
    edit(named("twin-smith"), title="Smith")
    promote()
    assert prod.npc("twin-banker") == banker
    assert prod.npc("twin-smith") == banker | {"title": "Smith", "tile": 100}


def test_a_reward_keeps_its_item_where_two_items_have_swapped_ids(dev, prod, promote):
    add_npc("twin", 100, "heal_potion_20")
    to_dev()
    promote()
    assert prod.npc("twin") == dev.npc("twin")
    assert prod.npc("twin")["drop"] == "heal_potion_20"


def test_a_game_that_has_half_of_a_release_gets_the_other_half(dev, prod, promote):
    for pk in (5, 8):
        retitle(pk, "Bruce")
    to_dev()
    prod.change_npc("npc_1", title="Bruce")
    promote()
    assert [title_in(prod, key) for key in ("npc_1", "npc_2")] == ["Bruce", "Bruce"]
    run("rollback", "--yes", "--to", "prod")
    assert [title_in(prod, key) for key in ("npc_1", "npc_2")] == ["Bruce", "Mamon"]


def test_an_older_dump_withdraws_nothing(dev, prod, promote):
    older = sources.read_sql([("old.sql", io.BytesIO(dev.database.dump()))], quiet)
    add_npc("twin", 100)
    to_dev()
    pull(older)
    run("pull", "dev")
    assert Release.objects.get().state == "applied"
    promote()
    assert prod.npc("twin") == dev.npc("twin")


def test_switching_between_the_two_after_a_renumbering_is_no_conflict(dev, prod, promote):
    add_npc("twin", 100)
    prod.add_npc("twin-banker", 101)
    to_dev()
    promote()
    for number, game in enumerate([dev, prod, dev, prod]):
        edit(named("twin"), title=f"Title {number}")
        run("pull", game.name)
        assert named("twin").pk == game.id_of("twin")
        assert len(pending.changes()) == 1
    to_dev()
    promote()
    assert prod.npc("twin") == dev.npc("twin") == by_key(workspace_facts())["npc", "twin"]


def test_ids_inside_text_are_the_games_own(dev, prod, promote):
    room = Room.from_row(Room.objects.get(pk=4).to_row() | {"id": None, "name": "harbour"})
    edit(room)
    with pytest.raises(CommandError, match="would bring 1 error"):
        with_to()
    save_file("maps/harbour.json", (dev.assets / "maps/reldens-town.json").read_bytes())
    edit(room, map_filename="harbour.json")
    edit(Config.objects.get(path=START), value=str(room.pk))
    prod.database.query(
        "INSERT INTO rooms (name, title, map_filename, scene_images) VALUES ('x', '', '', '')"
    )
    promote()
    assert prod.facts()["setting", START] == {"value": "harbour"}
    assert (prod.assets / "maps/harbour.json").exists()


def test_new_sprites_do_not_take_the_places_of_the_games(dev, prod, promote):
    add_npc("twin", 100)
    prod.add_npc("twin-banker", 101)
    prod.database.query(
        "UPDATE objects_assets SET object_asset_id = 15 WHERE asset_key = 'twin-banker'"
    )
    promote()
    sums = prod.database.query(
        "SELECT object_id + object_asset_id FROM objects_assets WHERE asset_key LIKE 'twin%'"
    )
    assert len(set(sums)) == 2


@pytest.mark.parametrize(("winner", "expected"), [("--ours", "Bruce"), ("--theirs", "Edgar")])
def test_a_field_changed_on_both_sides_writes_nothing_until_chosen(
    dev, prod, promote, winner, expected
):
    retitle(5, "Bruce")
    retitle(8, "Kept")
    to_dev()
    prod.change_npc("npc_1", title="Edgar")
    before = everything(prod.database)
    with pytest.raises(CommandError, match="“Bruce” in the workspace and “Edgar” in the game"):
        promote()
    assert everything(prod.database) == before
    promote(winner)
    assert [title_in(prod, key) for key in ("npc_1", "npc_2")] == [expected, "Kept"]
    assert title_in(dev, "npc_1") == "Bruce"


def test_a_thing_that_production_never_had_comes_whole_with_its_files(dev, prod, promote):
    dev.add_npc("twin", 100)
    (dev.assets / "custom/sprites/twin.png").write_bytes(png(size=(52, 71)))
    dev.database.query("UPDATE objects_assets SET asset_file = 'twin.png' WHERE asset_key = 'twin'")
    run("pull")
    edit(named("twin"), title="Smith")
    to_dev()
    with pytest.raises(CommandError, match="The game has no object twin"):
        promote()
    promote("--ours")
    assert prod.npc("twin") == dev.npc("twin")
    assert (prod.assets / "custom/sprites/twin.png").exists()


def test_an_edit_reaches_a_renamed_row_when_told_so_once(dev, prod, promote):
    retitle(8, "Bruce")
    to_dev()
    prod.change_npc("npc_2", object_class_key="healer")
    promote("--renamed", "npc_2=healer")
    assert title_in(prod, "healer") == "Bruce"


def test_a_pull_that_left_a_thing_out_is_not_asked_about_it_again(dev, prod):
    retitle(8, "Bruce")
    to_dev()
    prod.change_npc("npc_2", object_class_key="healer")
    by_pulling("--theirs")
    assert title_in(prod, "healer") == "Mamon"


def test_it_is_checked_against_productions_own_content(dev, prod):
    add_npc("twin", 100)
    to_dev()
    prod.add_npc("twin-banker", 101)
    prod.change_npc("twin-banker", client_key="twin")
    with pytest.raises(CommandError, match=r"would bring \d+ error.*twin"):
        with_to()


def test_a_deleted_exit_is_the_same_exit_there(dev, prod, promote):
    exit_ = ChangePoint.objects.filter(room=4).first()
    delete(exit_)
    promote()
    query = (
        "SELECT r.name, p.tile_index FROM rooms_change_points p JOIN rooms r ON r.id = p.room_id"
    )
    lost = set(dev.database.query(query)) - set(prod.database.query(query))
    assert lost == {("reldens-town", exit_.tile_index)}


def test_the_export_for_an_environment_is_what_a_publish_would_run(dev, prod):
    add_npc("twin", 100, "spear")
    release("One")
    edit(named("twin"), title="Smith")
    release("Two")
    prod.add_npc("twin-banker", 101)
    sql, start = run("export", "--to", "prod"), prod.facts()
    before = everything(dev.database)
    for options in ([], ["--force"]):
        assert b"is missing or is a different row" in dev.database.run(sql, *options).stderr
        assert everything(dev.database) == before
    prod.database.load(sql + sql)
    assert prod.npc("twin") == by_key(workspace_facts())["npc", "twin"]
    assert "nothing to publish" in with_to()
    for _ in range(2):
        run("rollback", "--yes", "--to", "prod")
    assert prod.facts() == start


def test_a_file_for_one_game_never_edits_another_part_with_the_same_id(dev, prod):
    first, second = ChangePoint.objects.filter(room=2)[:2]
    for old, new in ((first.pk, 999), (second.pk, first.pk), (999, second.pk)):
        prod.database.query("UPDATE rooms_change_points SET id = %s WHERE id = %s", new, old)
    edit(first, next_room_id=3)
    assert b"is a different row" in prod.database.run(run("export")).stderr


def test_a_dump_stands_in_for_a_game_that_the_panel_cannot_reach(dev, prod, tmp_path):
    run("disconnect", "prod")
    (dump := tmp_path / "prod.sql").write_bytes(prod.database.dump())
    run("connect", "prod", dump)
    add_npc("twin", 100, "spear")
    with pytest.raises(CommandError, match="only SQL files"):
        with_to()
    prod.database.load(run("export", "--to", "prod"))
    assert prod.npc("twin")["drop"] == "spear"


def test_a_deletion_for_one_game_stops_in_another(dev, prod):
    renumber(prod.database, "rooms_change_points", {12: 90})
    delete(ChangePoint.objects.get(pk=12))
    release()
    result = prod.database.run(run("export", "--to", "dev"))
    assert b"exists under another id" in result.stderr


def test_ours_overrules_the_answer_of_an_earlier_pull(dev, prod):
    retitle(5, "Ours")
    publish_to("dev")
    prod.change_npc("npc_1", title="Theirs")
    run("pull", "prod", "--theirs")
    run("pull", "dev")
    publish_to("prod", "--ours")
    assert prod.database.query("SELECT title FROM objects WHERE id = 5") == (("Ours",),)


def test_a_file_reaches_a_game_that_lacks_its_whole_folder(dev, prod):
    shutil.rmtree(prod.assets / "audio")
    save_file("audio/footstep.mp3", (dev.assets / "audio/reldens-town.mp3").read_bytes())
    publish_to("prod", "--ours")
    assert (prod.assets / "audio/footstep.mp3").exists()


def test_a_file_that_changes_after_an_interrupted_publish_blocks_nothing(dev, prod, monkeypatch):
    def fail(*args):
        raise OSError(28, "No space left on device", "x")

    path = "custom/sprites/test-new.png"
    save_file(path, png())
    with monkeypatch.context() as patch:
        patch.setattr(files, "write", fail)
        with pytest.raises(CommandError, match="unfinished"):
            publish_to("prod")
    (prod.assets / path).write_bytes(png("blue"))
    run("pull", "prod", "--theirs")
    retitle(5, "Bruce")
    publish_to("prod")
    assert (title_in(prod, "npc_1"), (prod.assets / path).read_bytes()) == ("Bruce", png("blue"))


def test_a_release_with_files_that_was_applied_by_hand_is_finished_in_prod_too(dev, prod):
    path = "custom/sprites/test-new.png"
    save_file(path, png())
    release()
    prod.database.load(run("export", "--to", "prod"))
    publish_to("prod")
    assert (prod.assets / path).exists()


def test_a_file_that_only_the_game_has_is_drift_and_stays(dev, prod):
    (theirs := prod.assets / "custom/sprites/test-theirs.png").write_bytes(png())
    retitle(5, "Bruce")
    publish_to("prod")
    assert (title_in(prod, "npc_1"), theirs.exists()) == ("Bruce", True)
    assert "test-theirs.png is only in the game" in run("status")


def test_once_an_export_is_applied_its_reverse_is_a_rollback(dev, prod):
    retitle(5, "Bruce")
    release()
    prod.database.load(run("export", "--to", "prod"))
    with pytest.raises(CommandError, match="Use `rollback`"):
        run("export", "--to", "prod", "--down")
