import pytest

from objects.models import GameObject
from reldens_admin.engine.versions import V39_8
from reldens_admin.sync import baseline, pending
from reldens_admin.sync.pull import pull
from reldens_admin.sync.pull.clashes import WouldDiscard
from reldens_admin.sync.sources import Source
from reldens_admin.workspace.models import Action, GameFile, Workspace
from rooms.models import Room
from tests.support.games import EDGE, edit, read_game, shared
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
    assert Source.remembered(Workspace.load())
    assert Source.remembered(pull(edge())) is None


def test_a_version_that_was_named_outlasts_files_that_show_none(db):
    assert pull(edge()).version_assumed
    pull(edge(), version=V39_8)
    workspace = pull(edge())
    assert (workspace.version, workspace.version_assumed) == (V39_8, False)


@pytest.mark.parametrize(
    ("work", "table"),
    [(lambda: delete(GameObject.objects.get(pk=13)), "objects"), (move_player, "players")],
)
def test_a_part_of_the_game_is_not_merged_with_changes_to_the_rest(sample_game, work, table):
    work()
    before = pending.changes()
    with pytest.raises(WouldDiscard, match=f"leaves out {table}"):
        pull(only_settings())
    assert pending.changes() == before


def test_a_pull_names_the_tables_that_the_files_leave_out(sample_game):
    notes = []
    pull(only_settings(), tell=notes.append)
    (note,) = notes
    assert "now empty" in note
    assert " rooms," in note
    assert "config" not in note
