import io
import shutil

import pytest

from objects.models import GameObject
from reldens_admin.engine.versions import V39_8
from reldens_admin.sync import baseline, environments, pending
from reldens_admin.sync.pull import pull
from reldens_admin.sync.pull.preconditions import WouldDiscard
from reldens_admin.sync.sources import read_sql
from reldens_admin.workspace.models import Action, GameFile, Workspace
from rooms.models import Room
from tests.support.games import EDGE, edit, quiet, read_game, shared
from tests.sync.helpers import delete, move_player


def only_settings():
    return read_game(shared("sample/seed/basic-config.sql"))


def edge():
    return read_game(EDGE / "content.sql")


@pytest.mark.parametrize(
    ("first", "reason"),
    [("demo_game", "replaces the demo game"), ("sample_game", "different game")],
)
def test_edits_are_neither_lost_nor_merged_into_another_game(request, db, first, reason):
    request.getfixturevalue(first)
    edit(Room.objects.first(), title="Mine")
    with pytest.raises(WouldDiscard, match=reason):
        pull(edge())
    assert Room.objects.filter(title="Mine")
    workspace = pull(edge(), discard=True)
    assert (workspace.is_demo, baseline.changes()) == (False, [])
    assert not any(
        [Room.objects.filter(title="Mine"), Action.objects.all(), GameFile.objects.all()]
    )


def test_an_untouched_demo_is_replaced_without_a_question(demo_game):
    assert not pull(edge()).is_demo


def test_another_game_is_not_connected_to_the_last_ones_database(game):
    assert environments.pulled_source()
    pull(edge(), discard=True)
    assert environments.pulled_source() is None


def test_a_version_that_was_named_outlasts_files_that_show_none(db):
    assert pull(edge()).version_assumed
    pull(edge(), version=V39_8)
    workspace = pull(edge())
    assert (workspace.version, workspace.version_assumed) == (V39_8, False)


@pytest.mark.parametrize("work", [lambda: delete(GameObject.objects.get(pk=13)), move_player])
def test_tables_that_the_files_leave_out_stay_with_their_changes(sample_game, work):
    work()
    before, notes = pending.changes(), []
    pull(only_settings(), tell=notes.append)
    assert Room.objects.count() == 9
    assert pending.changes() == before
    (note,) = notes
    assert "stay as they were" in note
    assert " rooms," in note
    assert "config" not in note


def test_another_game_asks_first_even_with_nothing_pending(sample_game):
    room = Room.objects.first()
    title = room.title
    edit(edit(room, title="Mine"), title=title)
    with pytest.raises(WouldDiscard, match="2 actions of the history"):
        pull(edge())
    assert Action.objects.count() == 2


def test_a_folder_of_maps_alone_leaves_the_sprites(sample_game, tmp_path):
    shutil.copytree(shared("sample/assets/maps"), tmp_path / "maps", copy_function=shutil.copyfile)
    notes = []
    pull(read_game(shared("sample/dump.sql"), assets=tmp_path), tell=notes.append)
    assert GameFile.objects.filter(path__startswith="custom/sprites/").count() == 21
    assert "assets/custom/sprites" in notes[0]


def test_an_early_39_9_is_known_by_its_quests_table(db):
    dump = shared("sample/dump.sql").read_bytes()
    quests = b"CREATE TABLE quests_progress (id int);\n-- Dump completed"
    copy = read_sql([("early.sql", io.BytesIO(dump.replace(b"-- Dump completed", quests)))], quiet)
    assert pull(copy).version_name == "39.9-early"
    assert 8 in Workspace.load().version.class_types
