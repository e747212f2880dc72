import pytest

from reldens_admin.engine.versions import V39_8
from reldens_admin.sync import baseline
from reldens_admin.sync.pull import pull
from reldens_admin.sync.pull.clashes import WouldDiscard
from reldens_admin.sync.sources import Source
from reldens_admin.workspace.models import Action, GameFile, Workspace
from rooms.models import Room
from tests.support.games import EDGE, edit, read_game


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
