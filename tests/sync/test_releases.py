import io
import zipfile

import pytest
from django.core.management import call_command

from config.models import Config
from objects.models import Asset, GameObject
from players.models import PlayerMove
from reldens_admin.sync import baseline, pending, releases, sources, zips
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.merge.conflicts import Choices, Conflicts, Side
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull import pull
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile
from tests.support.games import EDGE, edit, quiet, read_game, shared
from tests.sync.helpers import (
    NEW_NPC,
    THEIR_OBJECT,
    add_enemy,
    delete,
    in_game,
    in_workspace,
    move_player,
    publish,
    pull_from,
    read_dump,
    release,
    retitle,
    save_file,
)


def states():
    return [release.state for release in Release.objects.all()]


def add_idle_enemy():
    """Switched off, it brings no error that would stop a publish."""
    enemy = edit(add_enemy(), enabled=0)
    edit(Asset.objects.get(object=enemy), extra_params='{"frameWidth":32,"frameHeight":32}')
    return enemy


def zip_of(release):
    return zipfile.ZipFile(io.BytesIO(zips.as_zip(release.up, release.down, release.changes)))


def title():
    return GameObject.objects.get(pk=5).title


def test_a_release_takes_the_pending_changes_and_leaves_the_baseline(sample_game):
    retitle(5, "Bruce")
    assert (release().number, pending.changes(), len(baseline.changes())) == (1, [], 1)
    with pytest.raises(UserError, match="no pending changes"):
        release()
    retitle(5, "Alfred")
    (change,) = pending.changes()
    assert (change.before["title"], change.after["title"]) == ("Bruce", "Alfred")


def test_the_export_command_says_what_it_leaves_out(sample_game):
    retitle(5, "Bruce")
    release("Earlier")
    sql, said = io.StringIO(), io.StringIO()
    call_command("export", stdout=sql, stderr=said)
    assert "Bruce" not in sql.getvalue()
    assert "does nothing.\nIt leaves out “Release 1: Earlier”" in said.getvalue()


def test_release_then_pull_then_publish(game):
    retitle(5, "Bruce")
    move_player()
    sql = release().up
    retitle(8, "Pending")
    game.query("UPDATE objects SET tile_index = 1 WHERE id = 5")
    pull_from(game)
    assert (title(), states(), Release.objects.get().up) == ("Bruce", ["waiting"], sql)
    assert [change.row_id for change in pending.changes()] == [8]
    publish()
    assert (in_game(game), pending.unpublished()) == (in_workspace(), [])
    assert game.query("SELECT title, tile_index FROM objects WHERE id = 5") == (("Bruce", 1),)
    assert game.query("SELECT room_id FROM players_state") == ((2,),)


@pytest.mark.parametrize("count", [1, 2])
def test_a_pull_sees_the_releases_that_were_applied_by_hand(game, count):
    cut = []
    for name in ("One", "Two"):
        retitle(5, name)
        add_enemy(name)
        cut.append(release())
    retitle(5, "Three")
    game.load("".join(release.up for release in cut[:count]))
    pull_from(game)
    assert (title(), states()) == ("Three", ["applied"] * count + ["waiting"] * (2 - count))
    assert len(pending.changes()) == 1


def test_a_released_move_that_was_applied_by_hand_is_done(game):
    move_player()
    game.load(release().up)
    pull_from(game)
    assert (states(), pending.changes(), PlayerMove.objects.count()) == (["applied"], [], 0)


def test_cancelling_a_released_move_takes_the_player_back(game):
    move = move_player()
    release()
    delete(move)
    publish()
    assert game.query("SELECT room_id, x, dir FROM players_state") == ((5, 332, "down"),)
    assert pending.changes() == []


def test_a_release_whose_id_was_taken_is_rewritten(game):
    add_enemy()
    release()
    game.query(THEIR_OBJECT)
    assert "Download it again" in pull_from(game)
    assert pending.changes() == []
    game.load(Release.objects.get().up)
    assert in_game(game) == in_workspace()


@pytest.mark.parametrize(("winner", "expected"), [("--ours", "Bruce"), ("--theirs", "Edgar")])
def test_a_release_that_conflicts_keeps_waiting_and_nobody_is_asked_twice(game, winner, expected):
    retitle(5, "Bruce")
    retitle(8, "Kept")
    release()
    game.query("UPDATE objects SET title = 'Edgar' WHERE id = 5")
    pull_from(game, winner)
    pull_from(game)
    assert (title(), states(), pending.changes()) == (expected, ["waiting"], [])
    publish()
    found = game.query("SELECT title FROM objects WHERE id IN (5, 8) ORDER BY id")
    assert (found, states()) == (((expected,), ("Kept",)), ["applied"])


def test_a_release_that_the_games_keys_would_refuse_conflicts(game):
    miles = edit(GameObject.objects.get(pk=13), tile_index=7)
    release()
    edit(miles, tile_index=8)
    game.load(NEW_NPC.format(room=5))
    with pytest.raises(Conflicts, match="would have the same"):
        pull(read_dump(game))
    pull_from(game, "--theirs")
    game.load(Release.objects.get().up + pending_sql())
    assert in_game(game) == in_workspace()


def test_an_older_dump_does_not_undo_what_was_published(game):
    older = read_dump(game)
    retitle(5, "Bruce")
    delete(GameObject.objects.get(pk=13))
    publish()
    expected = in_workspace()
    pull(older)
    assert (in_workspace(), states(), pending.changes()) == (expected, ["waiting"], [])


def test_an_older_dump_does_not_undo_releases_that_partly_cancel_out(game):
    older = read_dump(game)
    retitle(5, "Bruce")
    add_idle_enemy()
    publish()
    retitle(5, "Alfred")
    publish()
    move_player()
    publish()
    expected = in_workspace()
    pull(older)
    assert (in_workspace(), pending.changes()) == (expected, [])
    assert states() == ["waiting"] * 3


def test_a_dump_that_lacks_only_the_last_release_leaves_the_others_applied(game):
    for name in ("Bruce", "Alfred"):
        retitle(5, name)
        publish()
    older = read_dump(game)
    add_idle_enemy()
    publish()
    pull(older)
    assert states() == ["applied", "applied", "waiting"]


def test_an_older_dump_does_not_undo_two_releases_of_one_value(game):
    older = read_dump(game)
    for name in ("Bruce", "Edgar"):
        retitle(5, name)
        publish()
    pull(older)
    assert (title(), states(), pending.changes()) == ("Edgar", ["waiting", "waiting"], [])


@pytest.mark.parametrize(
    ("sql", "pk"),
    [("UPDATE objects SET title = 'Edgar' WHERE id = 5", 5), (NEW_NPC.format(room=5), 90)],
)
def test_a_dump_from_before_what_a_release_started_from_conflicts(game, sql, pk):
    older = read_dump(game)
    game.load(sql)
    pull_from(game)
    retitle(pk, "Bruce")
    publish()
    with pytest.raises(Conflicts):
        pull(older)
    pull(older, choices=Choices(otherwise=Side.OURS))
    assert GameObject.objects.get(pk=pk).title == "Bruce"


def test_a_dump_that_has_some_of_a_release_may_have_changed_the_rest(game):
    for pk in (5, 8, 10, 13):
        retitle(pk, "Bruce")
    publish()
    game.query("UPDATE objects SET title = 'Edgar' WHERE id IN (5, 8, 10)")
    pull(read_dump(game))
    assert (title(), states()) == ("Edgar", ["applied"])


def test_an_older_dump_does_not_undo_a_release_that_the_game_has_built_on(game):
    older = read_dump(game)
    for pk in (8, 5):
        retitle(pk, "Bruce")
    publish()
    game.query("UPDATE objects SET title = 'Edgar' WHERE id = 8")
    pull_from(game)
    pull(older)
    assert (title(), states()) == ("Bruce", ["waiting"])


def test_files_with_no_settings_say_nothing_of_releases(game):
    add_idle_enemy()
    retitle(5, "Bruce")
    publish()
    expected, rooms = in_workspace(), io.BytesIO(game.dump(f"--ignore-table={game.name}.config"))
    pull(sources.read_sql([("part.sql", rooms)], quiet))
    assert (states(), pending.changes(), in_workspace()) == (["applied"], [], expected)


def test_settings_alone_leave_the_rest_of_a_release_as_it_is(game):
    add_idle_enemy()
    retitle(5, "Bruce")
    publish()
    objects = in_workspace()["objects"]
    pull(read_game(shared("sample/seed/basic-config.sql")))
    assert (states(), pending.changes(), in_workspace()["objects"]) == (["waiting"], [], objects)


def test_another_server_that_uses_a_published_id_still_gets_the_release(game):
    add_idle_enemy()
    publish()
    game.load(Release.objects.get().down + THEIR_OBJECT)
    game.query("UPDATE objects SET id = 16 WHERE client_key = 'theirs'")
    game.query("INSERT INTO objects_assets VALUES (14, 16, 'spritesheet', 'a', 'a.png', NULL)")
    pull(read_dump(game))
    game.load(Release.objects.get(state="waiting").up)
    found = game.query("SELECT id, client_key FROM objects WHERE id > 15 ORDER BY id")
    assert (found, in_game(game)) == (((16, "theirs"), (17, "wolf")), in_workspace())


def test_another_server_that_differs_on_a_published_value_conflicts(game):
    retitle(5, "Bruce")
    add_idle_enemy()
    publish()
    game.load(Release.objects.get().down + "UPDATE objects SET title = 'Edgar' WHERE id = 5")
    with pytest.raises(Conflicts, match="“Bruce” in the workspace and “Edgar” in the game"):
        pull(read_dump(game))


def test_another_server_that_has_one_of_a_releases_changes_still_gets_the_rest(game):
    for pk in (5, 8, 13):
        retitle(pk, "Bruce")
    publish()
    game.load(Release.objects.get().down + "UPDATE objects SET title = 'Bruce' WHERE id = 5")
    pull(read_dump(game))
    assert (states(), [change.row_id for change in pending.unpublished()]) == (["waiting"], [8, 13])


def test_a_dump_in_which_a_published_row_was_edited_has_the_release(game):
    enemy = add_idle_enemy()
    publish()
    game.query("UPDATE objects SET title = 'Grey' WHERE id = %s", enemy.pk)
    game.query("DELETE FROM respawn WHERE object_id = %s", enemy.pk)
    pull(read_dump(game))
    assert (in_workspace(), states()) == (in_game(game), ["applied"])


def test_a_release_that_waits_again_keeps_the_files_that_the_dump_cannot_show(game, tmp_path):
    (tmp_path / "maps").mkdir()
    pull_from(game, "--assets", tmp_path)
    older = read_dump(game)
    retitle(5, "Bruce")
    for content in (b"one", b"two"):
        save_file("maps/cave.json", content)
        publish()
    pull(older)
    archives = map(zip_of, Release.objects.waiting())
    assert [archive.read("assets/maps/cave.json") for archive in archives] == [b"one", b"two"]
    assert pending.changes() == []


def test_a_release_of_an_earlier_game_never_waits_again(game):
    retitle(5, "Bruce")
    publish()
    pull(read_game(EDGE / "content.sql"), discard=True)
    pull(read_dump(game), discard=True)
    game.query("UPDATE objects SET title = 'Alfred' WHERE id = 5")
    pull(read_dump(game))
    assert (title(), states()) == ("Alfred", ["former"])


def test_pulling_dumps_does_not_forget_where_a_release_was_published(game):
    older = read_dump(game)
    retitle(5, "Bruce")
    publish()
    pull(older)
    pull(read_dump(game))
    assert Release.objects.get().published_by == "command line"


def test_a_release_that_was_undone_by_hand_waits_again(game):
    retitle(5, "Bruce")
    publish()
    game.load(Release.objects.get().down)
    assert "waits again" in pull_from(game)
    assert (title(), states(), pending.changes()) == ("Bruce", ["waiting"], [])


def test_a_withdrawn_release_counts_again_once_the_game_has_it(game):
    retitle(5, "Bruce")
    sql = release().up
    releases.withdraw(1)
    game.load(sql)
    pull_from(game)
    assert (states(), pending.changes()) == (["applied"], [])


def test_releases_are_applied_by_hand_in_order_and_once(game):
    retitle(5, "Bruce")
    first = release("One").up
    retitle(8, "Edgar")
    second = release("Two").up
    assert b"Release 1: One must be applied first" in game.run(second).stderr
    game.load(first + second + "UPDATE objects SET title = 'Alfred' WHERE id = 5;" + first)
    assert game.query("SELECT title FROM objects WHERE id = 5") == (("Alfred",),)


def test_records_are_no_part_of_the_content(game):
    retitle(5, "Bruce")
    publish()
    pull_from(game)
    assert game.query("SELECT path FROM config WHERE scope = 'reldens-admin'") == (
        (f"releases/{Release.objects.get().uid}",),
    )
    assert not Config.objects.filter(scope="reldens-admin")
    with pytest.raises(UserError, match="own records"):
        edit(Config(scope="Reldens-Admin", path="releases/x", value="", type_id=1))


def test_files_that_were_forgotten_when_applying_by_hand_are_pending_again(game, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/old.json").write_text("{}")
    pull_from(game, "--assets", tmp_path)
    save_file("maps/cave.json", b"{}")
    game.load(release().up)
    assert "pending again" in pull_from(game, "--assets", tmp_path)
    assert (states(), [c.after["path"] for c in pending.changes()]) == (
        ["applied"],
        ["maps/cave.json"],
    )


def test_a_release_that_was_published_with_no_record_is_a_part_of_the_baseline(game):
    retitle(5, "Bruce")
    publish()
    game.query("DELETE FROM config WHERE scope = 'reldens-admin'")
    Release.objects.update(uid="", stored_patch=None)
    pull_from(game)
    assert (title(), states()) == ("Bruce", ["applied"])
    assert "nothing to publish" in publish()


def test_only_the_last_waiting_release_can_be_withdrawn(sample_game):
    for name in ("One", "Two"):
        retitle(5, name)
        release()
    with pytest.raises(UserError, match="Only the last"):
        releases.withdraw(1)
    releases.withdraw(2)
    assert [change.before["title"] for change in pending.changes()] == ["One"]
    assert release().number == 3


def test_the_zip_holds_both_migrations_and_both_versions_of_a_file(sample_game):
    path = "maps/reldens-town.json"
    old = GameFile.objects.get(path=path).blob.read_bytes()
    save_file(path, b"new")
    cut = release("Name\n'); DROP TABLE rooms; --")
    archive = zip_of(cut)
    assert {name: archive.read(name) for name in archive.namelist()} == {
        "up.sql": cut.up.encode(),
        "down.sql": cut.down.encode(),
        f"assets/{path}": b"new",
        f"assets-before/{path}": old,
    }


def test_a_releases_name_stays_text(game):
    retitle(5, "Bruce")
    game.load(release("Name\n'); DROP TABLE rooms; --").up)
    (record,) = read_dump(game).records.values()
    assert record.title == "Release 1: Name '); DROP TABLE rooms; --"
    assert in_game(game) == in_workspace()
